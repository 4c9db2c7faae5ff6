/*
 * concurrent.c
 *		aim_add_attribute_concurrently(): filling a new attribute while events flow.
 *
 * 1. The attribute is stored as pending (matrix/pending.c).  From that commit on, writers keep it.
 * 2. The source's keys are listed.  A key that is not among them has only rows that writers have
 *	  given to the attribute.
 * 3. The attribute is emptied and filled from the source (pipeline/recompute.c), for one batch of
 *	  keys in each transaction.  That changes nothing that a reader sees: a key is postponed if it
 *	  has no profile, or has rows that are newer than that (pipeline/backfill_filter.c).
 * 4. The postponed keys are filled, and the attribute gets its column, in one transaction.  Since a
 *	  fill begins by emptying, it does not matter what writers have done to those keys meanwhile.
 *
 * Only the first and the last step lock the matrix exclusively.  Both are short, since the call is
 * refused if the postponed keys have many rows.
 */
#include "postgres.h"

#include "access/transam.h"
#include "access/xact.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "storage/latch.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/tuplestore.h"
#include "utils/wait_event.h"

#include "ddl/attribute.h"
#include "ddl/attribute_parse.h"
#include "ddl/parts/feeds.h"
#include "ddl/redefine.h"
#include "distributed/placement/shard.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "extension/progress.h"
#include "history/scan.h"
#include "matrix/cache.h"
#include "matrix/key.h"
#include "matrix/pending.h"
#include "pipeline/recompute.h"
#include "shmem/fault.h"
#include "shmem/monotonic.h"

enum
{
	ARG_MATRIX,
	ARG_NAME,
	ARG_EXPRESSION,
	ARG_OVER,
	ARG_REPLACE,
};

#define AIM_CONCURRENT_FUNCTION "aim_add_attribute_concurrently()"

/* A batch has keys with about this many rows, if an index finds those. */
#define AIM_BATCH_ROWS 5000

/* Without an index each batch reads the whole source, so there are only about this many. */
#define AIM_UNINDEXED_BATCHES 32

/* The last step holds up all writers, and so reads no more rows than this. */
#define AIM_MAX_POSTPONED_ROWS 500000

/* The columns of the list of keys. */
enum
{
	KEY_WORD,  /* of a direct key */
	KEY_IMAGE, /* of any other */
	KEY_NROWS,
	KEY_NCOLUMNS
};

typedef struct Fill
{
	Oid relid;
	const char *name;
	bool can_be_stored;		/* see rehearse() */
	const AimKeyDesc *desc; /* while the keys are listed */

	/* The keys that no batch has had yet.  These outlast transactions. */
	Tuplestorestate *keys;
	TupleTableSlot *slot;
	int64 batch_rows;

	AimPostponed postponed;
} Fill;

/* Begin a step, in a transaction of its own.  Its memory goes with that. */
static void
begin_step(void)
{
	MemoryContextSwitchTo(CurTransactionContext);
	PushActiveSnapshot(GetTransactionSnapshot());
}

/* Commit a step, and go back to the procedure's memory context. */
static void
commit_step(MemoryContext procedure)
{
	PopActiveSnapshot();
	MemoryContextSwitchTo(procedure);
	SPI_commit();
}

/* Give a matrix's pending attribute its column.  "matrix" is the caller's own copy. */
static void
store_pending(const AimMatrix *matrix, const char *name)
{
	AimAttributeDefinition *attribute = matrix->definition->pending;

	if (attribute == NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("matrix \"%s\" was redefined while attribute \"%s\" was being filled",
					   matrix->name, name));
	matrix->definition->pending = NULL;
	aim_attribute_store(matrix, name, attribute);
}

/* Guarded work: do the last step, and then raise an error to undo it. */
static void
store_and_undo(AimGuard *guard, void *arg)
{
	Fill *fill = arg;

	store_pending(aim_redefine_copy(fill->relid), fill->name);
	fill->can_be_stored = true;
	elog(ERROR, "undoing a trial of the last step");
}

/*
 * Try the last step and undo it, so that its errors are raised before the long fill.  For example,
 * a campaign may not work with the attribute's new type.
 */
static void
rehearse(Fill *fill)
{
	ErrorData *error = aim_guard_catch(store_and_undo, fill);

	if (!fill->can_be_stored || error->sqlerrcode != ERRCODE_INTERNAL_ERROR)
		ReThrowError(error);
}

static void
check_source(const AimMatrix *matrix)
{
	if (aim_matrix_is_distributed(matrix))
		aim_shard_refuse(AIM_CONCURRENT_FUNCTION,
						 "A batch's keys would have to be claimed on their nodes.");
	if (aim_table_access_method(matrix->definition->source) == aim_extension()->stream_am)
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("cannot fill an attribute from stream \"%s\"",
					   get_rel_name(matrix->definition->source)),
				errdetail("A stream keeps no rows."),
				errhint("Use aim_add_attribute(), with a table as its history."));
}

/*
 * Step 1: store the attribute as pending.  Returns false if there is nothing to fill: for a
 * formula, or an attribute that is complete already.
 */
static bool
add_pending(Fill *fill, const char *expression, const AimWindow *window, AimIfExists if_exists)
{
	const AimMatrix *matrix = aim_redefine_begin_politely(fill->relid, AIM_CONCURRENT_FUNCTION);
	AimAttributeDefinition *attribute = aim_attribute_parse(matrix, expression, window);

	if (aim_attribute_exists(matrix, fill->name, attribute, if_exists) &&
		(window == NULL || aim_matrix_follows_changes(matrix)))
		return false;
	if (window == NULL)
	{
		aim_attribute_store(matrix, fill->name, attribute);
		aim_attribute_publish(matrix);
		return false;
	}

	check_source(matrix);
	aim_attribute_place(matrix, fill->name, attribute, true);
	matrix->definition->pending = attribute;
	aim_pending_begin(fill->relid);
	aim_redefine_store(matrix);
	rehearse(fill);
	return true;
}

/* An AimKeyCountVisitor: add a key to the list. */
static void
list_key(AimKey key, int64 nrows, void *arg)
{
	Fill *fill = arg;
	Datum values[KEY_NCOLUMNS] = {UInt64GetDatum(key.word), 0, Int64GetDatum(nrows)};
	bool nulls[KEY_NCOLUMNS] = {[KEY_IMAGE] = fill->desc->direct};

	if (!fill->desc->direct)
		values[KEY_IMAGE] = PointerGetDatum(cstring_to_text_with_len(
			(char *) aim_key_image(key.word), (int) aim_key_image(key.word)->t_len));
	tuplestore_putvalues(fill->keys, fill->slot->tts_tupleDescriptor, values, nulls);
	fill->batch_rows += nrows;
	aim_progress_advance(AIM_PHASE_LISTING_KEYS, 1);
}

/* Step 2: list the source's keys, and choose how many rows a batch is to have. */
static void
list_keys(Fill *fill)
{
	const AimMatrix *matrix = aim_matrix_open(fill->relid, AccessShareLock);
	Oid source = matrix->definition->source;

	fill->desc = matrix->key;
	aim_history_list_keys(matrix, source, "true", list_key, fill);
	fill->batch_rows = aim_history_is_indexed(matrix, source)
						   ? AIM_BATCH_ROWS
						   : Max(fill->batch_rows / AIM_UNINDEXED_BATCHES, AIM_BATCH_ROWS);
}

/*
 * Take the next batch off the list, into the current memory context.  Returns its number of keys.
 */
static uint32
take_batch(const Fill *fill, const AimKeyDesc *desc, AimKey **keys)
{
	uint32 capacity = AIM_BATCH_ROWS;
	uint32 count = 0;

	*keys = palloc(capacity * sizeof(AimKey));
	for (int64 nrows = 0;
		 nrows < fill->batch_rows && tuplestore_gettupleslot(fill->keys, true, false, fill->slot);
		 ExecClearTuple(fill->slot))
	{
		const Datum *values = fill->slot->tts_values;
		uint64 word;

		slot_getallattrs(fill->slot);
		word = desc->direct ? DatumGetUInt64(values[KEY_WORD])
							: PointerGetDatum(TextDatumGetCString(values[KEY_IMAGE]));
		if (count == capacity)
			*keys = repalloc_huge(*keys, (capacity *= 2) * sizeof(AimKey));
		(*keys)[count++] = aim_key_of_word(desc, word);
		nrows += DatumGetInt64(values[KEY_NROWS]);
	}
	return count;
}

/* Lock the matrix for one batch, as a writer would. */
static AimMatrix *
open_for_batch(const Fill *fill)
{
	Oid source = aim_parts_source_of(fill->relid);
	AimMatrix *matrix;

	if (OidIsValid(source))
		aim_feeds_lock_tree(source, AccessShareLock);

	matrix = aim_matrix_open(fill->relid, RowExclusiveLock);

	/*
	 * A crash abandons the attribute, so a batch waits for the disk only if queued events may fire.
	 */
	if (!aim_matrix_is_async(matrix))
		set_config_option("synchronous_commit", "off", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_LOCAL,
						  true, 0, false);
	return matrix;
}

/*
 * If other transactions have written since a batch began, rest for as long as it took.  Then the
 * fill has a processor, and its keys, for at most half of the time.
 */
static void
yield_to_writers(int64 began_us, TransactionId next_xid)
{
	int64 took_ms = (aim_monotonic_us() - began_us) / 1000;

	/* The batch has taken one id, and a flush may have taken another. */
	if (ReadNextTransactionId() - next_xid <= 2)
		return;
	(void) WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, took_ms,
					 WAIT_EVENT_PG_SLEEP);
	ResetLatch(MyLatch);
	CHECK_FOR_INTERRUPTS();
}

/* Raise an error if too much has been left to the last step. */
static void
check_postponed(const Fill *fill, const AimMatrix *matrix)
{
	if (fill->postponed.nrows > AIM_MAX_POSTPONED_ROWS)
		ereport(
			ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("cannot add an attribute to matrix \"%s\" concurrently while it is far behind "
				   "its source",
				   matrix->name),
			errdetail("More than %d rows belong to keys that have no profile, or an older one.",
					  AIM_MAX_POSTPONED_ROWS),
			errhint("First call aim_backfill() with \"keys\", for one range of them at a time."));
}

/*
 * Step 3: fill the attribute, for one batch of keys in each transaction.  Keys that writers have
 * claimed are tried again before the next batch.
 */
static void
fill_batches(Fill *fill)
{
	MemoryContext procedure = CurrentMemoryContext;
	MemoryContext batch =
		AllocSetContextCreate(procedure, "aim batch of keys", ALLOCSET_DEFAULT_SIZES);
	AimKey *keys = NULL;
	uint32 nkeys = 0;
	bool is_done = false;

	while (!is_done)
	{
		TransactionId next_xid = ReadNextTransactionId();
		int64 began_us = aim_monotonic_us();
		AimMatrix *matrix;

		begin_step();
		matrix = open_for_batch(fill);
		if (fill->postponed.keys == NULL)
		{
			MemoryContextSwitchTo(procedure);
			fill->postponed.keys = aim_keyset_create(matrix->key);
			MemoryContextSwitchTo(CurTransactionContext);
		}
		aim_keyset_set_desc(fill->postponed.keys, matrix->key);
		if (nkeys == 0)
		{
			MemoryContextReset(batch);
			MemoryContextSwitchTo(batch);
			nkeys = take_batch(fill, matrix->key, &keys);
			MemoryContextSwitchTo(CurTransactionContext);
		}
		is_done = nkeys == 0;
		if (!is_done)
		{
			uint32 nleft = aim_recompute_pending(matrix, keys, nkeys, &fill->postponed);

			check_postponed(fill, matrix);
			aim_progress_advance(AIM_PHASE_FILLING_KEYS, nkeys - nleft);
			nkeys = nleft;
		}
		commit_step(procedure);
		aim_fault_at_step("attribute batch");
		yield_to_writers(began_us, next_xid);
	}
}

/* Fill the postponed keys.  The matrix is locked exclusively. */
static void
fill_postponed(const Fill *fill)
{
	uint32 nkeys;
	const AimClaim *postponed = aim_keyset_finish(fill->postponed.keys, &nkeys);
	AimKey *keys = palloc_extended(nkeys * sizeof(AimKey), MCXT_ALLOC_HUGE);

	for (uint32 i = 0; i < nkeys; i++)
		keys[i] = (AimKey){postponed[i].word, postponed[i].hash};

	/* A transaction that has an id does not wait for the queue worker, which is locked out. */
	(void) GetTopTransactionId();
	while (nkeys > 0)
		nkeys = aim_recompute_pending(aim_matrix_open(fill->relid, NoLock), keys, nkeys, NULL);
}

/* Steps 2 to 4: list the keys, fill the pending attribute, and give it its column. */
static void
fill_and_store(Fill *fill)
{
	MemoryContext procedure = CurrentMemoryContext;
	const AimMatrix *matrix;

	aim_progress_set_phase(AIM_PHASE_LISTING_KEYS, AIM_UNKNOWN_TOTAL);
	aim_fault_at_step("attribute pending");
	begin_step();
	list_keys(fill);
	commit_step(procedure);

	aim_progress_set_phase(AIM_PHASE_FILLING_KEYS, aim_progress_done());
	fill_batches(fill);

	aim_progress_set_phase(AIM_PHASE_ADDING_COLUMN, AIM_UNKNOWN_TOTAL);
	begin_step();
	matrix = aim_redefine_begin_politely(fill->relid, AIM_CONCURRENT_FUNCTION);
	fill_postponed(fill);
	store_pending(matrix, fill->name);
	aim_attribute_publish(matrix);
	aim_fault_at_step("attribute complete");
	commit_step(procedure);
}

static void
create_key_list(Fill *fill)
{
	TupleDesc desc = CreateTemplateTupleDesc(KEY_NCOLUMNS);

	TupleDescInitBuiltinEntry(desc, KEY_WORD + 1, "word", INT8OID, -1, 0);
	TupleDescInitBuiltinEntry(desc, KEY_IMAGE + 1, "image", TEXTOID, -1, 0);
	TupleDescInitBuiltinEntry(desc, KEY_NROWS + 1, "nrows", INT8OID, -1, 0);
	fill->slot = MakeSingleTupleTableSlot(desc, &TTSOpsMinimalTuple);
	fill->keys = tuplestore_begin_heap(false, true, work_mem);
}

PG_FUNCTION_INFO_V1(aim_add_attribute_concurrently);

/* The procedure aim_add_attribute_concurrently().  It commits as it goes. */
Datum
aim_add_attribute_concurrently(PG_FUNCTION_ARGS)
{
	Fill fill = {DatumGetObjectId(aim_argument(fcinfo, ARG_MATRIX, "matrix")),
				 aim_argument_attribute_name(fcinfo, ARG_NAME, "name")};
	const char *expression = aim_argument_text(fcinfo, ARG_EXPRESSION, "expression");
	bool replaces = DatumGetBool(aim_argument(fcinfo, ARG_REPLACE, "replace"));
	bool shows_progress = aim_progress_begin(AIM_COMMAND_ADD_CONCURRENTLY, fill.relid);
	MemoryContext procedure;
	bool is_pending;

	aim_arguments_check_can_commit(fcinfo, AIM_CONCURRENT_FUNCTION);
	SPI_connect_ext(SPI_OPT_NONATOMIC);
	procedure = CurrentMemoryContext;

	begin_step();
	is_pending = add_pending(&fill, expression,
							 PG_ARGISNULL(ARG_OVER) ? NULL : PG_GETARG_AIM_WINDOW(ARG_OVER),
							 replaces ? AIM_IF_EXISTS_REPLACE : AIM_IF_EXISTS_FAIL);
	commit_step(procedure);

	if (is_pending)
	{
		/* After an error the server releases the lock, but it would keep the list's file. */
		create_key_list(&fill);
		PG_TRY();
		{
			fill_and_store(&fill);
		}
		PG_FINALLY();
		{
			tuplestore_end(fill.keys);
		}
		PG_END_TRY();
		aim_pending_end(fill.relid);
	}
	SPI_finish();
	aim_progress_end(shows_progress);
	PG_RETURN_VOID();
}
