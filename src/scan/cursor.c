/*
 * cursor.c
 *		Reading a matrix's profiles as rows, from memory, its tables or its nodes.
 *
 * Between calls a cursor holds only a position and a private copy of one profile.  It holds no
 * LWLock or pin, so an idle cursor delays no writer.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "matrix/restoring.h"
#include "persist/load.h"
#include "persist/snapshot_read.h"
#include "persist/state_table.h"
#include "persist/warm_up.h"
#include "scan/cursor.h"
#include "store/barrier.h"
#include "store/newest.h"
#include "store/status.h"

/* The least row estimate for a matrix whose profiles this server has not counted. */
#define AIM_UNKNOWN_ROWS 100000

/* Which profiles a cursor returns. */
typedef enum Contents
{
	CONTENTS_SNAPSHOT, /* those that a snapshot sees */
	CONTENTS_LATEST,   /* the latest, as a writer would find them */
	CONTENTS_FLUSHED,  /* those that a snapshot sees in the state table */
	CONTENTS_REMOTE,   /* those that the nodes send */
} Contents;

/* What a cursor with CONTENTS_SNAPSHOT or CONTENTS_LATEST returns next. */
typedef enum Position
{
	POSITION_SLOTS,	 /* the profiles of the slots in [next_slot, end_slot) */
	POSITION_KEY,	 /* that of "key" */
	POSITION_STORED, /* the rest of a scan of the tables */
} Position;

struct AimCursor
{
	const AimMatrix *matrix;
	AimColumns *columns;
	MemoryContext scratch; /* for the current row */
	AimRow row;			   /* the current profile */
	AimScanParams params;  /* its slot count is as of the last rewind */

	/* One of these is set, according to "contents". */
	Contents contents;
	AimSnapshotRead *read;
	AimStore *store;
	AimStateTableScan state;
	AimFetch *fetch;

	Position position;
	uint32 next_slot;
	uint32 end_slot;
	AimKey key;
};

/*
 * Return the matrix that a scan of a locked relation should read, or NULL if the scan must return
 * no rows.  That is so, with a warning, for a matrix that lacks some of its parts.
 *
 * It is also so for pg_dump, which takes a matrix for a table although it is the state and log
 * tables that bring the profiles back.  A backup then depends on no formula, no load and no node.
 */
AimMatrix *
aim_cursor_matrix(Relation relation)
{
	AimMatrix *matrix;

	if (aim_session_is_dump())
		return NULL;

	matrix = aim_matrix_try_open(RelationGetRelid(relation), NoLock);
	if (matrix == NULL)
		ereport(WARNING, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("matrix \"%s\" is not whole, and reads as empty",
					   RelationGetRelationName(relation)));
	return matrix;
}

/* Return the rows that the last vacuum found in a matrix's state table, or -1 if there was none. */
static double
count_stored_rows(const AimMatrix *matrix)
{
	HeapTuple tuple =
		SearchSysCache1(RELOID, ObjectIdGetDatum(matrix->parts.relids[AIM_PART_STATE]));
	double count;

	if (!HeapTupleIsValid(tuple))
		return -1;
	count = ((Form_pg_class) GETSTRUCT(tuple))->reltuples;
	ReleaseSysCache(tuple);
	return count;
}

/* Estimate the number of profiles of a locked matrix for the planner, without loading it. */
double
aim_cursor_estimate_rows(Oid matrix)
{
	const AimMatrix *opened = aim_matrix_try_open(matrix, NoLock);
	AimMatrixStatus status;

	if (opened != NULL && aim_matrix_is_distributed(opened))
		return AIM_UNKNOWN_ROWS;
	aim_status_read(matrix, &status);

	/* The plan may be cached, and an empty matrix is unlikely to stay empty. */
	if (status.loaded)
		return status.profiles > 0 ? (double) status.profiles : AIM_FEW_PROFILES;
	return opened != NULL ? Max(count_stored_rows(opened), AIM_UNKNOWN_ROWS) : AIM_UNKNOWN_ROWS;
}

/*
 * Return true if a scan of a locked matrix is expected to read the tables, because its profiles do
 * not all fit in memory.  A matrix that is only warming up does not count: a scan completes that.
 */
bool
aim_cursor_exceeds_memory(const AimMatrix *matrix)
{
	AimMatrixStatus status;

	aim_status_read(matrix->relid, &status);
	return status.loaded && !status.is_complete && !aim_warm_up_precedes_scan(&status);
}

static AimCursor *
create_cursor(AimColumns *columns, Contents contents)
{
	AimCursor *cursor = palloc0(sizeof(AimCursor));

	cursor->matrix = columns->matrix;
	cursor->columns = columns;
	cursor->contents = contents;
	cursor->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim cursor", ALLOCSET_DEFAULT_SIZES);
	cursor->row.profile = aim_profile_create(cursor->matrix->layout->shape);
	return cursor;
}

/* Return the time of the newest event as of the last flush, from the state table's header row. */
static TimestampTz
flushed_newest(const AimCursor *cursor)
{
	return aim_newest_cap(
		cursor->matrix,
		aim_state_table_read_header(cursor->matrix, cursor->state.scan->rs_snapshot).newest);
}

/*
 * Fix the time at which the cursor reads windows, and the time before which profiles have expired.
 */
static void
set_clock(AimCursor *cursor)
{
	const AimDefinition *definition = cursor->matrix->definition;
	TimestampTz newest;

	if (!definition->event_clock && definition->idle_ttl_us == AIM_NO_IDLE_TTL)
		newest = DT_NOBEGIN;
	else if (cursor->contents == CONTENTS_SNAPSHOT)
		newest = aim_snapshot_read_newest(cursor->read);
	else if (cursor->contents == CONTENTS_LATEST)
		newest = aim_newest_time(cursor->store, cursor->matrix);
	else
		newest = flushed_newest(cursor);

	cursor->params.clock = aim_matrix_clock(cursor->matrix, newest);
	cursor->params.idle_through = aim_matrix_idle_through(cursor->matrix, newest);
	cursor->row.reading = aim_columns_reading(cursor->columns, cursor->params.clock);
}

static AimCursor *
open_on_nodes(AimColumns *columns, AimLink link, Snapshot snapshot)
{
	AimCursor *cursor = create_cursor(columns, CONTENTS_REMOTE);

	cursor->fetch = aim_fetch_open(columns, link, snapshot);
	return cursor;
}

/*
 * Open a cursor on the profiles that an MVCC snapshot sees, in the current memory context.  The
 * caller keeps the snapshot until it closes the cursor.  Unless the matrix is distributed, the
 * cursor returns nothing until it is rewound or sent somewhere.
 */
AimCursor *
aim_cursor_open(AimColumns *columns, Snapshot snapshot)
{
	bool is_distributed = aim_matrix_is_distributed(columns->matrix);
	AimCursor *cursor;

	/* A parallel worker could not see the events of its leader's transaction. */
	if (IsParallelWorker() && (is_distributed || !RecoveryInProgress()))
		ereport(ERROR, errcode(ERRCODE_INVALID_TRANSACTION_STATE),
				errmsg("cannot read matrix \"%s\" in a parallel worker", columns->matrix->name),
				errhint("Mark the function that reads it as PARALLEL RESTRICTED."));
	if (is_distributed)
		return open_on_nodes(columns, AIM_LINK_PROFILES, snapshot);

	cursor = create_cursor(columns, CONTENTS_SNAPSHOT);
	cursor->read = aim_snapshot_read_begin(cursor->matrix, snapshot);
	set_clock(cursor);
	return cursor;
}

/*
 * Open a cursor in a parallel worker, for use with aim_cursor_seek_slot().  The leader's cursor
 * must be scanning slots, and its transaction must not have changed the matrix.
 */
AimCursor *
aim_cursor_open_for_worker(AimColumns *columns, Snapshot snapshot, const AimScanParams *params)
{
	AimCursor *cursor = create_cursor(columns, CONTENTS_SNAPSHOT);

	cursor->read = aim_snapshot_read_begin_worker(cursor->matrix, snapshot, params->visible_stamp);
	cursor->params = *params;
	cursor->row.reading = aim_columns_reading(columns, params->clock);
	return cursor;
}

/*
 * Open a cursor on the latest profiles of a local matrix, on a primary.  It is for single slots and
 * keys, and finds only what is in memory.  Two profiles may be as of different moments.
 */
AimCursor *
aim_cursor_open_latest(AimColumns *columns)
{
	AimCursor *cursor = create_cursor(columns, CONTENTS_LATEST);
	AimMatrixHandle *handle = aim_handle_open(cursor->matrix);

	cursor->store = aim_load_store(handle, cursor->matrix);
	aim_barrier_pass(handle);
	cursor->params.nslots = aim_store_nslots(cursor->store);
	set_clock(cursor);
	return cursor;
}

/*
 * Open a cursor on the profiles that a snapshot sees in the state table, without the log.  For a
 * distributed matrix those are its nodes' state tables.  It starts at the first.
 */
AimCursor *
aim_cursor_open_flushed(AimColumns *columns, Snapshot snapshot)
{
	AimCursor *cursor;

	if (aim_matrix_is_distributed(columns->matrix))
		return open_on_nodes(columns, AIM_LINK_STORED, snapshot);
	cursor = create_cursor(columns, CONTENTS_FLUSHED);
	cursor->state = aim_state_table_begin_scan(cursor->matrix, snapshot);
	set_clock(cursor);
	return cursor;
}

/* End the cursor's scan, and free its current row. */
void
aim_cursor_close(AimCursor *cursor)
{
	if (cursor->contents == CONTENTS_SNAPSHOT)
		aim_snapshot_read_end(cursor->read);
	else if (cursor->contents == CONTENTS_FLUSHED)
		aim_state_table_end_scan(&cursor->state);
	else if (cursor->contents == CONTENTS_REMOTE)
		aim_fetch_close(cursor->fetch);
	MemoryContextDelete(cursor->scratch);
}

/* Return the cursor's reader of remote rows, or NULL unless it reads from nodes. */
AimFetch *
aim_cursor_fetch(const AimCursor *cursor)
{
	return cursor->fetch;
}

/* Return the view through which the cursor reads memory, or NULL if it has none. */
AimReadView *
aim_cursor_view(const AimCursor *cursor)
{
	return cursor->contents == CONTENTS_SNAPSHOT ? aim_snapshot_read_view(cursor->read) : NULL;
}

/* Return the cursor's clock, and the slots that its scan covers. */
const AimScanParams *
aim_cursor_params(const AimCursor *cursor)
{
	return &cursor->params;
}

/* Return true if this transaction may have changed one of its versions that the cursor sees. */
bool
aim_cursor_may_be_overwritten(const AimCursor *cursor)
{
	return aim_snapshot_read_may_be_overwritten(cursor->read);
}

/*
 * Make the cursor return all its profiles, from the start.  Returns true if they come from slots.
 * The caller may then pick among those with aim_cursor_seek_slot().
 */
bool
aim_cursor_rewind(AimCursor *cursor)
{
	AimReadView *view = aim_cursor_view(cursor);

	Assert(cursor->contents != CONTENTS_LATEST);
	if (cursor->contents == CONTENTS_REMOTE)
		aim_fetch_rewind(cursor->fetch, NIL);
	else if (cursor->contents == CONTENTS_FLUSHED)
		table_rescan(cursor->state.scan, NULL);
	else if (!aim_snapshot_read_begin_scan(cursor->read))
		cursor->position = POSITION_STORED;
	else
	{
		cursor->position = POSITION_SLOTS;
		cursor->next_slot = 0;
		cursor->end_slot = cursor->params.nslots = aim_store_nslots(aim_read_view_store(view));
		cursor->params.visible_stamp = aim_read_view_visible_stamp(view);
		return true;
	}
	return false;
}

/* Make the cursor return only the profile in one slot, or nothing for AIM_NO_SLOT. */
void
aim_cursor_seek_slot(AimCursor *cursor, uint32 number)
{
	cursor->position = POSITION_SLOTS;
	cursor->next_slot = number;
	cursor->end_slot = number == AIM_NO_SLOT ? number : number + 1;
}

/* Make the cursor return only one key's profile.  The caller keeps the key. */
void
aim_cursor_seek_key(AimCursor *cursor, AimKey key)
{
	cursor->position = POSITION_KEY;
	cursor->key = key;
}

/* Make the cursor return profiles that idle_ttl has expired, too. */
void
aim_cursor_include_expired(AimCursor *cursor)
{
	cursor->params.idle_through = DT_NOBEGIN;
}

static inline bool
next_in_slots(AimCursor *cursor)
{
	while (cursor->next_slot < cursor->end_slot)
	{
		uint32 number = cursor->next_slot++;

		CHECK_FOR_INTERRUPTS();
		if (cursor->contents == CONTENTS_SNAPSHOT
				? aim_snapshot_read_slot(cursor->read, &cursor->row, number)
				: aim_row_read(&cursor->row, cursor->store, number) == AIM_PRESENT)
			return true;
		MemoryContextReset(cursor->scratch);
	}
	return false;
}

/* Decode a row of the state table into the cursor.  Returns false if its key cannot be read. */
static bool
decode_flushed(AimCursor *cursor, AimStateTableRow *row)
{
	const AimMatrix *matrix = cursor->matrix;
	bool sandboxed = aim_codec_needs_sandbox(matrix);
	AimSandbox sandbox;
	AimObject *version;
	AimKey key;

	if (sandboxed)
		aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	key = aim_state_table_key(matrix, row);
	version = aim_object_at(&aim_local_pool,
							aim_version_clone(&aim_local_pool, AIM_NO_REF, matrix->layout->shape));
	aim_state_table_profile(matrix, row, &aim_local_pool, version);
	if (sandboxed)
		aim_sandbox_leave(&sandbox);

	aim_reading_copy(cursor->row.reading, &aim_local_pool, version, cursor->row.profile);
	cursor->row.key_word = key.word;
	cursor->row.hash = key.hash;
	return !aim_key_is_lost(key);
}

static bool
next_flushed(AimCursor *cursor)
{
	AimStateTableRow row;

	while (aim_state_table_next(&cursor->state, &row))
		if (!row.is_header && decode_flushed(cursor, &row))
			return true;
	return false;
}

/* Read the next profile, whether or not it has expired.  Call this in the scratch context. */
static inline bool
next_profile(AimCursor *cursor)
{
	if (cursor->contents == CONTENTS_FLUSHED)
		return next_flushed(cursor);
	if (cursor->position == POSITION_SLOTS)
		return next_in_slots(cursor);
	if (cursor->position == POSITION_STORED)
		return aim_snapshot_read_next_stored(cursor->read, &cursor->row);
	aim_cursor_seek_slot(cursor, AIM_NO_SLOT);
	if (cursor->contents == CONTENTS_LATEST)
		return aim_row_read_key(&cursor->row, cursor->store, cursor->key) == AIM_PRESENT;
	return aim_snapshot_read_key(cursor->read, &cursor->row, cursor->key);
}

/*
 * Move a cursor that does not read from nodes to its next profile, and return false if there is
 * none.  This computes no column.
 */
bool
aim_cursor_advance(AimCursor *cursor)
{
	MemoryContext caller = MemoryContextSwitchTo(cursor->scratch);
	bool found;

	do
	{
		MemoryContextReset(cursor->scratch);
		found = next_profile(cursor);
	} while (found && cursor->row.profile->last_event_at <= cursor->params.idle_through);
	MemoryContextSwitchTo(caller);
	return found;
}

/*
 * Store the next profile in a virtual slot of the matrix's row type, and return false if there is
 * none.  Columns that were not chosen are NULL, and the ctid is not set.  The row is valid until
 * the cursor is next used.
 */
bool
aim_cursor_next(AimCursor *cursor, TupleTableSlot *slot)
{
	MemoryContext caller;

	ExecClearTuple(slot);
	if (cursor->contents == CONTENTS_REMOTE)
		return aim_fetch_next(cursor->fetch, slot);
	if (!aim_cursor_advance(cursor))
		return false;

	caller = MemoryContextSwitchTo(cursor->scratch);
	memset(slot->tts_isnull, true, slot->tts_tupleDescriptor->natts);
	aim_columns_fill(cursor->columns, cursor->row.profile, cursor->row.key_word, slot);
	slot->tts_tableOid = cursor->matrix->relid;
	MemoryContextSwitchTo(caller);
	return true;
}

/* Return the cursor's current profile. */
const AimRow *
aim_cursor_row(const AimCursor *cursor)
{
	return &cursor->row;
}

/* Return the memory context that lasts for as long as the cursor's current profile. */
MemoryContext
aim_cursor_row_context(const AimCursor *cursor)
{
	return cursor->scratch;
}
