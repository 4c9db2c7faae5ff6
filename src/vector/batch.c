/*
 * batch.c
 *		The profiles of one stripe at a time, as vectors.
 *
 * Values come from the column cache where they can.  It has them as of each profile's last event,
 * so those whose period has ended are emptied here.  Otherwise they are read from the profiles, as
 * a cursor would, into arrays of our own.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "store/row.h"
#include "store/writes.h"
#include "vector/batch.h"

/* The column that says when each profile's last event was, and so which exist. */
#define AIM_TIME_COLUMN 0

/* With more of this transaction's own writes in a stripe, the cache is not worth using for it. */
#define AIM_FEW_OWN_WRITES (AIM_STRIPE_SLOTS / 8)

typedef struct Column
{
	AimColumnSource source;
	int64 horizon; /* a profile whose time is before it has the empty value */
	int64 empty;
	int64 *uncached;
	int64 *values; /* for the selection that has this generation */
	uint64 generation;
} Column;

typedef struct AimBatchSource
{
	List *columns;
	int *ids;
	AimCachedColumn *arrays; /* of the open stripe, by column */

	AimStore *store;
	AimViewpoint viewpoint;
	int64 idle_through; /* in the unit of the time column, as horizons are */
	bool uses_cache;
	uint64 *own_writes; /* a bit for each slot; NULL if there are none */
	AimRow row;
	MemoryContext scratch;

	bool is_pinned;
	int64 oldest;	  /* the earliest time in the stripe */
	int next_ejected; /* word */
} AimBatchSource;

static uint16 all_offsets[AIM_VECTOR_SIZE];

static Column *
column_at(const AimBatch *batch, int number)
{
	return list_nth(batch->source->columns, number);
}

/* It lives in the current memory context. */
AimBatch *
aim_batch_create(const AimMatrix *matrix)
{
	AimBatch *batch = palloc0(sizeof(AimBatch));

	batch->matrix = matrix;
	batch->kernels = aim_kernels_choose();
	batch->source = palloc0(sizeof(AimBatchSource));
	aim_batch_add_column(batch, &(AimColumnSource){AIM_SECONDS_COLUMN});
	return batch;
}

/* The number by which to load it. */
int
aim_batch_add_column(AimBatch *batch, const AimColumnSource *source)
{
	Column *column;
	ListCell *cell;

	foreach (cell, batch->source->columns)
		if (((Column *) lfirst(cell))->source.id == source->id)
			return foreach_current_index(cell);

	column = palloc(sizeof(Column));
	*column = (Column){*source, .horizon = PG_INT64_MIN};
	batch->source->columns = lappend(batch->source->columns, column);
	return list_length(batch->source->columns) - 1;
}

bool
aim_batch_can_cache(const AimBatch *batch)
{
	ListCell *cell;

	foreach (cell, batch->source->columns)
		if (!aim_stripe_can_cache(batch->matrix, &((Column *) lfirst(cell))->source))
			return false;
	return list_length(batch->source->columns) <= AIM_MAX_CACHED_COLUMNS;
}

/* Says whether they all fall on whole seconds. */
static bool
find_horizons(const AimBatch *batch, TimestampTz clock)
{
	const AimLayout *layout = batch->matrix->layout;
	const int64 *no_words = palloc0(layout->shape.nwords * sizeof(int64));
	bool are_whole = true;
	ListCell *cell;

	foreach (cell, clock != DT_NOBEGIN ? batch->source->columns : NIL)
	{
		Column *column = lfirst(cell);

		if (column->source.attribute == NULL)
			continue;
		column->horizon = aim_period_horizon(
			&layout->groups[column->source.attribute->group].window, layout->zone, clock);
		column->empty = aim_stripe_value(&column->source, no_words, 0);
		are_whole &= column->horizon == DT_NOBEGIN || column->horizon % USECS_PER_SEC == 0;
	}
	return are_whole;
}

/* Seconds take half the room, and mostly suffice. */
static void
choose_time_unit(AimBatch *batch)
{
	AimBatchSource *source = batch->source;
	const AimMatrix *matrix = batch->matrix;
	ListCell *cell;

	source->idle_through = source->viewpoint.idle_through;
	if (!find_horizons(batch, source->viewpoint.clock) || source->idle_through != DT_NOBEGIN)
	{
		aim_stripe_describe(matrix, matrix->attnos[matrix->key->ncolumns],
							&column_at(batch, AIM_TIME_COLUMN)->source);
		return;
	}
	foreach (cell, source->columns)
		if (((Column *) lfirst(cell))->horizon != DT_NOBEGIN)
			((Column *) lfirst(cell))->horizon /= USECS_PER_SEC;
}

static uint64 *
find_own_writes(const AimWriteSet *set, uint32 nslots)
{
	uint64 *bits = palloc0((Size) aim_stripes_count(nslots) * sizeof(uint64[AIM_STRIPE_BLOCKS]));

	for (const AimWrite *write = set->writes; write < set->writes + set->nwrites; write++)
		if (write->slot < nslots)
			bits[write->slot / AIM_BLOCK_SLOTS] |= aim_slot_bit(write->slot);
	return bits;
}

/* The cache is shared, and so must not see a definition that may yet be rolled back. */
static bool
may_have_redefined(const AimMatrix *matrix)
{
	LOCKTAG tag;

	SET_LOCKTAG_RELATION(tag, MyDatabaseId, matrix->relid);
	return LockHeldByMe(&tag, AccessExclusiveLock, false);
}

/* Does this transaction see the matrix otherwise than another process would? */
bool
aim_batch_is_private(const AimMatrix *matrix, const AimStore *store)
{
	return store->writes != NULL || may_have_redefined(matrix);
}

/* Call this once all columns have been added, in the batch's memory context. */
void
aim_batch_begin(AimBatch *batch, AimStore *store, const AimViewpoint *viewpoint)
{
	AimBatchSource *source = batch->source;
	int ncolumns = list_length(source->columns);
	AimReading *reading = aim_reading_create(batch->matrix->layout, viewpoint->clock);

	source->store = store;
	source->viewpoint = *viewpoint;
	source->uses_cache = aim_batch_can_cache(batch) && !may_have_redefined(batch->matrix);
	source->own_writes =
		store->writes != NULL ? find_own_writes(store->writes, viewpoint->nslots) : NULL;
	source->row = (AimRow){reading, aim_profile_create(batch->matrix->layout->shape)};
	source->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim batch", ALLOCSET_SMALL_SIZES);
	source->ids = palloc(ncolumns * sizeof(int));
	source->arrays = palloc(ncolumns * sizeof(AimCachedColumn));
	source->next_ejected = AIM_STRIPE_BLOCKS;
	choose_time_unit(batch);

	for (int i = 0; i < ncolumns; i++)
	{
		Column *column = column_at(batch, i);

		source->ids[i] = column->source.id;
		column->values = palloc(sizeof(int64[AIM_VECTOR_SIZE]));
		if (column->source.attribute != NULL)
			aim_reading_add(reading, column->source.attribute);
	}

	if (source->uses_cache)
		pg_atomic_write_u64(&store->shared->last_scan_at, GetCurrentTimestamp());
	for (int i = 0; all_offsets[AIM_VECTOR_SIZE - 1] == 0; i++)
		all_offsets[i] = i;
}

static void
read_profile(AimBatch *batch, int offset)
{
	AimBatchSource *source = batch->source;
	const AimRow *row = &source->row;
	bool exists = aim_row_read(&source->row, source->store, batch->first_slot + offset) &&
				  !aim_slot_is_reborn(row->born, source->viewpoint.reaps) &&
				  row->profile->last_event_at != DT_NOBEGIN;
	ListCell *cell;

	foreach (cell, source->columns)
	{
		Column *column = lfirst(cell);

		/* A profile's first word is the time at which it is read. */
		const int64 *words =
			column->source.attribute != NULL ? row->profile->words : &row->profile->last_event_at;

		column->uncached[offset] =
			exists ? aim_stripe_value(&column->source, words, row->key_word) : AIM_NULL;
	}
}

static void
read_profiles(AimBatch *batch)
{
	AimBatchSource *source = batch->source;
	MemoryContext caller = MemoryContextSwitchTo(source->scratch);

	for (int i = 0; i < list_length(source->columns); i++)
	{
		Column *column = column_at(batch, i);

		if (column->uncached == NULL)
			column->uncached =
				MemoryContextAlloc(GetMemoryChunkContext(batch), sizeof(int64[AIM_VECTOR_SIZE]));
		source->arrays[i] = (AimCachedColumn){column->uncached, sizeof(int64)};
	}
	for (int offset = 0; offset < batch->count; offset++)
		read_profile(batch, offset);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(source->scratch);
	batch->counts.uncached += batch->count;
}

/* A slot is born before its version is published, so it is enough to look after refreshing. */
static bool
pin(AimBatch *batch, uint32 stripe, const uint64 *own_writes)
{
	AimBatchSource *source = batch->source;
	int64 nrefreshed = 0;
	uint32 born;

	if (!source->uses_cache ||
		(own_writes != NULL &&
		 pg_popcount((const char *) own_writes, sizeof(batch->ejected)) > AIM_FEW_OWN_WRITES) ||
		!aim_stripe_pin(batch->matrix, source->store, stripe, source->ids,
						list_length(source->columns), source->arrays, &nrefreshed))
		return false;

	born = pg_atomic_read_u32(&aim_store_stripe(source->store, stripe)->born);
	if (unlikely(aim_slot_is_reborn(born, source->viewpoint.reaps)))
	{
		aim_stripe_unpin(source->store, stripe);
		return false;
	}
	for (int i = 0; i < list_length(source->columns); i++)
		aim_prefetch_range(source->arrays[i].data, (Size) source->arrays[i].width * batch->count);
	batch->counts.cached += batch->count;
	batch->counts.refreshed += Min(nrefreshed, batch->count);
	return true;
}

/* Leave out the slots that have no profile, and those that are ejected already. */
static void
select_profiles(AimBatch *batch, bool any_ejected)
{
	AimBatchSource *source = batch->source;
	const int64 *times;
	int count = 0;

	source->oldest = batch->kernels->lowest(batch->count, source->arrays[AIM_TIME_COLUMN]);
	if (source->oldest > source->idle_through && !any_ejected)
		return;

	times = aim_batch_load(batch, AIM_TIME_COLUMN);
	for (int i = 0; i < batch->count; i++)
	{
		batch->selection[count] = i;
		count += times[i] > source->idle_through &&
				 (batch->ejected[i / AIM_BLOCK_SLOTS] & aim_slot_bit(i)) == 0;
	}
	aim_batch_set_count(batch, count);
}

/* Select all profiles of a stripe.  Until the batch is closed, an LWLock may be held. */
void
aim_batch_open(AimBatch *batch, uint32 stripe)
{
	AimBatchSource *source = batch->source;
	const uint64 *own_writes =
		source->own_writes != NULL ? source->own_writes + (Size) stripe * AIM_STRIPE_BLOCKS : NULL;

	batch->first_slot = stripe * AIM_STRIPE_SLOTS;
	batch->count = (int) Min(source->viewpoint.nslots - batch->first_slot, AIM_STRIPE_SLOTS);
	batch->generation++;
	memcpy(batch->selection, all_offsets, sizeof(all_offsets));
	memset(batch->ejected, 0, sizeof(batch->ejected));
	source->next_ejected = 0;

	source->is_pinned = pin(batch, stripe, own_writes);
	if (!source->is_pinned)
		read_profiles(batch);
	else if (own_writes != NULL)
		memcpy(batch->ejected, own_writes, sizeof(batch->ejected));
	select_profiles(batch, own_writes != NULL);
}

/* A column's vector, good until the selection changes and it is loaded again. */
const int64 *
aim_batch_load(AimBatch *batch, int number)
{
	const AimBatchSource *source = batch->source;
	Column *column = column_at(batch, number);

	if (column->generation == batch->generation)
		return column->values;

	column->generation = batch->generation;
	if (batch->count == 0 || batch->selection[batch->count - 1] == batch->count - 1)
		batch->kernels->widen(batch->count, source->arrays[number], column->values);
	else
		batch->kernels->gather(batch->count, source->arrays[number], batch->selection,
							   column->values);

	if (source->is_pinned && column->horizon > source->oldest)
		batch->kernels->expire(batch->count, aim_batch_load(batch, AIM_TIME_COLUMN),
							   column->horizon, column->empty, column->values);
	return column->values;
}

static void
mark_unusual(AimBatch *batch, const int64 *values)
{
	for (int i = 0; i < batch->count; i++)
		if (values[i] == AIM_UNUSUAL)
			aim_batch_eject(batch, batch->selection[i]);
}

/* Keep the profiles for which a boolean vector is true, and eject those for which it is unusual. */
void
aim_batch_keep(AimBatch *batch, const int64 *truth)
{
	if (unlikely(batch->kernels->has_unusual(batch->count, truth)))
		mark_unusual(batch, truth);
	aim_batch_set_count(batch, batch->kernels->select(batch->count, truth, batch->selection));
}

/* Says whether there were any, so that the selection has changed. */
bool
aim_batch_eject_unusual(AimBatch *batch, const int64 *values)
{
	int count = 0;

	if (likely(!batch->kernels->has_unusual(batch->count, values)))
		return false;

	mark_unusual(batch, values);
	for (int i = 0; i < batch->count; i++)
		if (values[i] != AIM_UNUSUAL)
			batch->selection[count++] = batch->selection[i];
	aim_batch_set_count(batch, count);
	return true;
}

void
aim_batch_eject_all(AimBatch *batch)
{
	for (int i = 0; i < batch->count; i++)
		aim_batch_eject(batch, batch->selection[i]);
	aim_batch_set_count(batch, 0);
}

void
aim_batch_close(AimBatch *batch)
{
	if (batch->source->is_pinned)
		aim_stripe_unpin(batch->source->store, batch->first_slot / AIM_STRIPE_SLOTS);
	batch->source->is_pinned = false;
}

/* The next slot that was ejected from the last stripe, or AIM_NO_SLOT. */
uint32
aim_batch_take_ejected(AimBatch *batch)
{
	for (int *word = &batch->source->next_ejected; *word < AIM_STRIPE_BLOCKS; (*word)++)
	{
		uint64 bits = batch->ejected[*word];

		if (bits == 0)
			continue;
		batch->ejected[*word] &= bits - 1;
		batch->counts.ejected++;
		return batch->first_slot + *word * AIM_BLOCK_SLOTS + pg_rightmost_one_pos64(bits);
	}
	return AIM_NO_SLOT;
}
