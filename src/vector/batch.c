/*
 * batch.c
 *		Reading the profiles of one stripe at a time as vectors.
 *
 * A scan adds the columns that it needs and calls aim_vector_batch_begin().  Then for each stripe
 * it opens the vector batch, narrows its selection, closes it, and takes the slots that were left
 * to the executor.
 *
 * Values come from the column cache where possible.  Except for moving windows, the cache has each
 * value as of its profile's last event.  So a value whose window has since moved past that event is
 * replaced here by that of an empty window.  A stripe that cannot use the cache is read from its
 * profiles, as a cursor would read it, into private arrays.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"

#include "compat.h"
#include "store/row.h"
#include "store/slot.h"
#include "store/writes.h"
#include "vector/batch.h"
#include "matrix/cache.h"

/* Column 0 is the time of each profile's last event.  It is AIM_NULL for a slot with no profile. */
#define AIM_TIME_COLUMN 0

/* A stripe in which this transaction has written more slots than this is read without the cache. */
#define AIM_FEW_OWN_WRITES (AIM_STRIPE_SLOTS / 8)

/* One column that the scan reads. */
typedef struct Column
{
	AimColumnSource source;
	int64 horizon;	   /* the start of its window at the scan's clock */
	int64 empty;	   /* its value for a profile with no event since then */
	int64 *uncached;   /* by offset, for a stripe read without the cache */
	int64 *values;	   /* the vector last loaded */
	uint64 generation; /* of the selection that it was loaded for */
} Column;

/* Where a vector batch's values come from. */
typedef struct AimVectorBatchSource
{
	List *columns;
	AimStripeRequest request;
	bool has_text;
	AimCachedColumn *arrays; /* of the open stripe, by column */

	AimReadView *view;
	AimStore *store;
	AimScanParams params;
	int64 idle_through; /* in the unit of the time column, as horizons are */
	bool uses_cache;
	uint64 *own_writes; /* bitmap of the slots this transaction wrote, or NULL */
	AimRow row;
	MemoryContext scratch;

	bool is_pinned;	   /* we hold the open stripe's lock */
	int64 oldest;	   /* no time in the stripe is earlier */
	int next_fallback; /* the next word of the fallback bitmap to look at */
} AimVectorBatchSource;

/* 0, 1, 2, ...: the selection that each stripe starts with. */
static uint16 all_offsets[AIM_VECTOR_SIZE];

static Column *
column_at(const AimVectorBatch *batch, int number)
{
	return list_nth(batch->source->columns, number);
}

/* Create a vector batch with only the time column, in the current memory context. */
AimVectorBatch *
aim_vector_batch_create(const AimMatrix *matrix)
{
	AimVectorBatch *batch = palloc0(sizeof(AimVectorBatch));

	batch->matrix = matrix;
	batch->kernels = aim_kernels_choose();
	batch->texts = aim_texts_create();
	batch->source = palloc0(sizeof(AimVectorBatchSource));
	aim_vector_batch_add_column(batch, &(AimColumnSource){AIM_SECONDS_COLUMN});
	return batch;
}

/* Add a column, unless it is there already, and return its number for aim_vector_batch_load(). */
int
aim_vector_batch_add_column(AimVectorBatch *batch, const AimColumnSource *source)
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

/* Return true if the column cache can hold all the columns that have been added. */
bool
aim_vector_batch_can_cache(const AimVectorBatch *batch)
{
	ListCell *cell;

	foreach (cell, batch->source->columns)
		if (!aim_column_source_can_cache(batch->matrix, &((Column *) lfirst(cell))->source))
			return false;
	return list_length(batch->source->columns) <= AIM_MAX_CACHED_COLUMNS;
}

/*
 * Set the horizon and the empty value of each window that does not move, for reading at "clock".
 * Returns true if all horizons fall on whole seconds.
 */
static bool
find_horizons(const AimVectorBatch *batch, TimestampTz clock)
{
	const AimLayout *layout = batch->matrix->layout;
	const int64 *no_words = palloc0(layout->shape.nwords * sizeof(int64));
	bool are_whole = true;
	ListCell *cell;

	foreach (cell, clock != DT_NOBEGIN ? batch->source->columns : NIL)
	{
		Column *column = lfirst(cell);

		if (column->source.attribute == NULL || column->source.moves)
			continue;
		column->horizon = aim_period_horizon(
			&layout->groups[column->source.attribute->group].window, layout->zone, clock);
		column->empty = column->source.is_text
							? AIM_NULL
							: aim_column_source_value(&column->source, no_words, 0);
		are_whole &= column->horizon == DT_NOBEGIN || column->horizon % USECS_PER_SEC == 0;
	}
	return are_whole;
}

/*
 * Set the columns' horizons, and choose the unit of the time column.  Seconds take half the room of
 * microseconds in the cache, and suffice if all horizons are whole seconds and no idle_ttl applies.
 */
static void
choose_time_unit(AimVectorBatch *batch)
{
	AimVectorBatchSource *source = batch->source;
	const AimMatrix *matrix = batch->matrix;
	ListCell *cell;

	source->idle_through = source->params.idle_through;
	if (!find_horizons(batch, source->params.clock) || source->idle_through != DT_NOBEGIN)
	{
		aim_column_source_describe(matrix, matrix->attnos[matrix->key->ncolumns],
								   &column_at(batch, AIM_TIME_COLUMN)->source);
		return;
	}
	foreach (cell, source->columns)
		if (((Column *) lfirst(cell))->horizon != DT_NOBEGIN)
			((Column *) lfirst(cell))->horizon /= USECS_PER_SEC;
}

/* Return a bitmap, of whole stripes, of the slots below "nslots" that are in the write set. */
static uint64 *
find_own_writes(const AimWriteSet *set, uint32 nslots)
{
	uint64 *bits = palloc0((Size) aim_stripes_count(nslots) * sizeof(uint64[AIM_STRIPE_GROUPS]));

	for (const AimWrite *write = set->writes; write < set->writes + set->nwrites; write++)
		if (write->slot < nslots)
			bits[write->slot / AIM_GROUP_SLOTS] |= aim_slot_bit(write->slot);
	return bits;
}

/*
 * Return true if this transaction may have changed the matrix's profiles or definition, so that a
 * parallel worker would not see what it sees.
 */
bool
aim_vector_batch_is_private(const AimMatrix *matrix, const AimStore *store)
{
	return store->writes != NULL || aim_matrix_may_be_redefined(matrix);
}

/*
 * Prepare to read stripes through a view.  Call this once, after all columns have been added, in
 * the vector batch's memory context.
 */
void
aim_vector_batch_begin(AimVectorBatch *batch, AimReadView *view, const AimScanParams *params)
{
	AimStore *store = aim_read_view_store(view);
	AimVectorBatchSource *source = batch->source;
	int ncolumns = list_length(source->columns);
	AimReading *reading = aim_reading_create(batch->matrix->layout, params->clock);

	source->view = view;
	source->store = store;
	source->params = *params;
	source->uses_cache =
		aim_vector_batch_can_cache(batch) && !aim_matrix_may_be_redefined(batch->matrix);
	source->own_writes =
		store->writes != NULL ? find_own_writes(store->writes, params->nslots) : NULL;
	source->row = (AimRow){reading, aim_profile_create(batch->matrix->layout->shape)};
	source->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim vector batch", ALLOCSET_SMALL_SIZES);
	source->request =
		(AimStripeRequest){palloc(ncolumns * sizeof(int)), ncolumns, false, params->clock};
	source->arrays = palloc(ncolumns * sizeof(AimCachedColumn));
	source->next_fallback = AIM_STRIPE_GROUPS;
	choose_time_unit(batch);

	for (int i = 0; i < ncolumns; i++)
	{
		Column *column = column_at(batch, i);

		source->request.ids[i] = column->source.id;
		source->request.any_moves |= column->source.moves;
		source->has_text |= column->source.is_text;
		column->values = palloc(sizeof(int64[AIM_VECTOR_SIZE]));
		if (column->source.attribute != NULL)
			aim_reading_add(reading, column->source.attribute);
	}

	if (source->uses_cache)
		aim_stripes_note_scan(store);
	for (int i = 0; all_offsets[AIM_VECTOR_SIZE - 1] == 0; i++)
		all_offsets[i] = i;
}

/* Return the value of a text column, given its accumulator's box. */
static int64
code_of(const AimVectorBatch *batch, AimBox box)
{
	return box.data != NULL ? aim_texts_encode(batch->texts, aim_column_source_text(box))
							: AIM_NULL;
}

/*
 * Read one slot's profile into each column's private array.  A slot with no profile gets AIM_NULL.
 * So does one whose version memory lacks, which is left to the executor.
 */
static void
read_profile(AimVectorBatch *batch, int offset)
{
	AimVectorBatchSource *source = batch->source;
	const AimRow *row = &source->row;
	AimViewResult result =
		aim_read_view_read(source->view, &source->row, batch->first_slot + offset);
	bool exists = result == AIM_VIEW_FOUND && row->profile->last_event_at != DT_NOBEGIN;
	ListCell *cell;

	if (unlikely(result != AIM_VIEW_FOUND && result != AIM_VIEW_NO_PROFILE))
		aim_vector_batch_fall_back(batch, offset);
	foreach (cell, source->columns)
	{
		Column *column = lfirst(cell);

		/*
		 * The copy's first word is the time at which it is read, so take the event time from
		 * elsewhere.
		 */
		const int64 *words =
			column->source.attribute != NULL ? row->profile->words : &row->profile->last_event_at;

		if (!exists)
			column->uncached[offset] = AIM_NULL;
		else if (column->source.is_text)
			column->uncached[offset] =
				code_of(batch, row->profile->boxes[column->source.attribute->at[0]]);
		else
			column->uncached[offset] =
				aim_column_source_value(&column->source, words, row->key_word);
	}
}

/* Fill the columns' private arrays with the whole stripe, without using the column cache. */
static void
read_profiles(AimVectorBatch *batch)
{
	AimVectorBatchSource *source = batch->source;
	MemoryContext caller = MemoryContextSwitchTo(source->scratch);

	for (int i = 0; i < list_length(source->columns); i++)
	{
		Column *column = column_at(batch, i);

		if (column->uncached == NULL)
			column->uncached =
				MemoryContextAlloc(GetMemoryChunkContext(batch), sizeof(int64[AIM_VECTOR_SIZE]));
		source->arrays[i] = (AimCachedColumn){column->uncached, sizeof(int64), AIM_NULL};
	}
	for (int offset = 0; offset < batch->count; offset++)
		read_profile(batch, offset);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(source->scratch);
	batch->counts.uncached += batch->count;
}

/*
 * Lock a stripe and get its columns from the column cache.  Returns false, with no lock held, if
 * the stripe must be read from its profiles instead.
 */
static bool
pin(AimVectorBatch *batch, uint32 stripe, const uint64 *own_writes)
{
	AimVectorBatchSource *source = batch->source;
	int64 nrefreshed = 0;

	if (!source->uses_cache ||
		(own_writes != NULL &&
		 pg_popcount((const char *) own_writes, sizeof(batch->fallback)) > AIM_FEW_OWN_WRITES) ||
		!aim_stripe_pin(batch->matrix, source->store, stripe, &source->request, source->arrays,
						&nrefreshed))
		return false;

	batch->counts.cached += batch->count;
	batch->counts.refreshed += Min(nrefreshed, batch->count);
	return true;
}

/*
 * Remove from the selection the slots that have no profile or an expired one, and those that are
 * already left to the executor.
 */
static void
select_profiles(AimVectorBatch *batch, bool any_fallback)
{
	AimVectorBatchSource *source = batch->source;
	const int64 *times;
	int count = 0;

	source->oldest = source->arrays[AIM_TIME_COLUMN].earliest;
	if (source->oldest > source->idle_through && !any_fallback)
		return;

	times = aim_vector_batch_load(batch, AIM_TIME_COLUMN);
	for (int i = 0; i < batch->count; i++)
	{
		batch->selection[count] = i;
		count += times[i] > source->idle_through &&
				 (batch->fallback[i / AIM_GROUP_SLOTS] & aim_slot_bit(i)) == 0;
	}
	aim_vector_batch_set_count(batch, count);
}

/*
 * Start on a stripe, with all its profiles selected.  The cache has the latest committed versions.
 * So when it is used, the slots that this transaction has written, and those that have changed
 * since the snapshot, are left to the executor instead.
 *
 * The stripe's LWLock may be held until aim_vector_batch_close().
 */
void
aim_vector_batch_open(AimVectorBatch *batch, uint32 stripe)
{
	AimVectorBatchSource *source = batch->source;
	const uint64 *own_writes =
		source->own_writes != NULL ? source->own_writes + (Size) stripe * AIM_STRIPE_GROUPS : NULL;
	bool any_fallback = own_writes != NULL;

	batch->first_slot = stripe * AIM_STRIPE_SLOTS;
	batch->count = (int) Min(source->params.nslots - batch->first_slot, AIM_STRIPE_SLOTS);
	batch->generation++;
	memcpy(batch->selection, all_offsets, sizeof(all_offsets));
	memset(batch->fallback, 0, sizeof(batch->fallback));
	source->next_fallback = 0;

	source->is_pinned = pin(batch, stripe, own_writes);
	if (source->has_text)
		aim_texts_open_stripe(
			batch->texts, source->is_pinned ? aim_stripe_dictionary(source->store, stripe) : NULL);
	if (!source->is_pinned)
		read_profiles(batch);
	else if (own_writes != NULL)
		memcpy(batch->fallback, own_writes, sizeof(batch->fallback));
	if (source->is_pinned)
	{
		any_fallback |= aim_read_view_mark_changed(source->view, stripe, batch->fallback);
		any_fallback |= aim_stripe_mark_uncached(source->store, stripe, batch->fallback);
	}
	select_profiles(batch, any_fallback);
}

/* Return true if the selection is the stripe's first slots. */
static inline bool
has_no_gaps(const AimVectorBatch *batch)
{
	return batch->count == 0 || batch->selection[batch->count - 1] == batch->count - 1;
}

/*
 * Return a column's values for the current selection.  The array is overwritten when the column is
 * loaded again after the selection has changed.
 */
const int64 *
aim_vector_batch_load(AimVectorBatch *batch, int number)
{
	const AimVectorBatchSource *source = batch->source;
	Column *column = column_at(batch, number);

	if (column->generation == batch->generation)
		return column->values;

	column->generation = batch->generation;
	if (has_no_gaps(batch))
		batch->kernels->widen(batch->count, source->arrays[number], column->values);
	else
		batch->kernels->gather(batch->count, source->arrays[number], batch->selection,
							   column->values);

	if (source->is_pinned && column->source.is_text)
		aim_texts_recode(batch->texts, batch->count, column->values);
	if (source->is_pinned && column->horizon > source->oldest)
		batch->kernels->expire(batch->count, aim_vector_batch_load(batch, AIM_TIME_COLUMN),
							   column->horizon, column->empty, column->values);
	return column->values;
}

/* Leave to the executor each selected slot whose value is AIM_UNUSUAL. */
static void
mark_unusual(AimVectorBatch *batch, const int64 *values)
{
	for (int i = 0; i < batch->count; i++)
		if (values[i] == AIM_UNUSUAL)
			aim_vector_batch_fall_back(batch, batch->selection[i]);
}

/*
 * Narrow the selection to the profiles for which a boolean vector is true.  Those for which it is
 * AIM_UNUSUAL are left to the executor.
 */
void
aim_vector_batch_keep(AimVectorBatch *batch, const int64 *truth)
{
	if (unlikely(batch->kernels->flag_true(batch->count, truth, batch->flags)))
		mark_unusual(batch, truth);
	aim_vector_batch_keep_flagged(batch);
}

/* Narrow the selection to the profiles whose element of batch->flags is 1. */
void
aim_vector_batch_keep_flagged(AimVectorBatch *batch)
{
	aim_vector_batch_set_count(
		batch, batch->kernels->select(batch->count, batch->flags, batch->selection));
}

/*
 * Narrow the selection to the profiles for which a column is [NOT] BETWEEN low AND high, straight
 * from its cached array.  Returns false, with nothing done, if it must be loaded as a vector.
 */
bool
aim_vector_batch_keep_between(AimVectorBatch *batch, int column, AimRange range, bool negated)
{
	AimCachedColumn array = batch->source->arrays[column];

	if (array.width == sizeof(int64) || !has_no_gaps(batch) ||
		column_at(batch, column)->source.is_text ||
		column_at(batch, column)->horizon > batch->source->oldest ||
		batch->kernels->flag_cached(batch->count, range, negated, array, batch->flags))
		return false;
	aim_vector_batch_keep_flagged(batch);
	return true;
}

/*
 * Move the profiles whose value is AIM_UNUSUAL from the selection to the executor.  Returns true if
 * there were any, in which case vectors computed earlier no longer line up with the selection.
 */
bool
aim_vector_batch_fall_back_unusual(AimVectorBatch *batch, const int64 *values)
{
	int count = 0;

	if (likely(!batch->kernels->has_unusual(batch->count, values)))
		return false;

	mark_unusual(batch, values);
	for (int i = 0; i < batch->count; i++)
		if (values[i] != AIM_UNUSUAL)
			batch->selection[count++] = batch->selection[i];
	aim_vector_batch_set_count(batch, count);
	return true;
}

/* Leave all selected profiles to the executor, and empty the selection. */
void
aim_vector_batch_fall_back_all(AimVectorBatch *batch)
{
	for (int i = 0; i < batch->count; i++)
		aim_vector_batch_fall_back(batch, batch->selection[i]);
	aim_vector_batch_set_count(batch, 0);
}

/*
 * Release the open stripe's lock, if it is held.  The slots left to the executor remain to be
 * taken.
 */
void
aim_vector_batch_close(AimVectorBatch *batch)
{
	if (batch->source->is_pinned)
		aim_stripe_unpin(batch->source->store, batch->first_slot / AIM_STRIPE_SLOTS);
	batch->source->is_pinned = false;
}

/*
 * Return the next slot of the last stripe that was left to the executor, or AIM_NO_SLOT if none
 * remains.
 */
uint32
aim_vector_batch_take_fallback(AimVectorBatch *batch)
{
	for (int *word = &batch->source->next_fallback; *word < AIM_STRIPE_GROUPS; (*word)++)
	{
		uint64 bits = batch->fallback[*word];

		if (bits == 0)
			continue;
		batch->fallback[*word] &= bits - 1;
		batch->counts.fallback++;
		return batch->first_slot + *word * AIM_GROUP_SLOTS + pg_rightmost_one_pos64(bits);
	}
	return AIM_NO_SLOT;
}
