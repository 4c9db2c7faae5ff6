/*
 * log_index.c
 *		Finding a key's records in the log, under a snapshot.
 *
 * A row of the log has the records of many keys, and a real index would slow every writer down.  So
 * a session that needs one builds its own: a hash table from the hash of a key to the places of its
 * records, 24 bytes for each.  It lists exactly the rows that one snapshot sees.
 *
 * A standby needs it for every query, and keeps it from one transaction to the next.  To bring it
 * up to a later snapshot, we look at each page of the log, but read only those that may have
 * changed: the page has a new LSN, or it had a row whose writer or deleter was still running.
 *
 * A primary needs it for old snapshots, and then frees it with the transaction.  It also needs it
 * for a backlog that has no shared index (store/backlog.c), and then keeps it for some seconds.
 * The shared index has the same entries (log_entry.h), but only for the rows that a restart found,
 * and it does not know which snapshots see those.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "persist/log.h"
#include "persist/log_entry.h"
#include "persist/log_index.h"
#include "shmem/monotonic.h"

#define AIM_NO_ENTRY PG_UINT32_MAX

/* An index is built anew once it has more dead entries than live ones, and at least this many. */
#define AIM_FEW_DEAD_ENTRIES 1024

/* For how long a primary keeps an index of AIM_SCOPE_LATEST that is not used. */
#define AIM_KEPT_MS 5000

/* With more records of one key than this, their memory is freed after each row. */
#define AIM_FEW_RECORDS 1000

/* A row of the log that is visible, or was. */
typedef struct Row
{
	AimLogRow place;
	TimestampTz newest; /* the latest event time in it */
	TransactionId xmin; /* tells it from a later row with the same TID */
	uint32 nrecords;
	AimLogWriters writers;
	bool is_live;
} Row;

/* A page of the log, as it was last read. */
typedef struct LogPage
{
	XLogRecPtr lsn;
	Buffer recent_buffer;
	bool is_settled; /* will all later snapshots see the same rows, until the page changes? */
	uint16 noffsets;
	uint32 *rows; /* the number of the live row at each offset, from 1, or AIM_NO_ENTRY */
} LogPage;

/* Where a snapshot stands among others. */
typedef struct Moment
{
	bool in_recovery;
	TransactionId xmax;
	int64 nrunning; /* below a given xmax, these only get fewer */
	CommandId command;
} Moment;

/* The effect of some rows on the event clock. */
typedef struct Clock
{
	bool rewinds;
	TimestampTz newest;
} Clock;

struct AimLogIndex
{
	MemoryContext context; /* holds this too */
	Oid log;
	Oid file;
	AimStoredScope scope;
	int64 used_us;	   /* when it was last opened, by the monotonic clock */
	bool is_cached;	   /* is it in the list of cached ones? */
	bool is_valid;	   /* false while it is being changed, and so after an error in that */
	bool has_own_rows; /* a rollback can hide those without changing the moment */
	int nusers;
	Moment moment;

	LogPage *pages;
	BlockNumber npages;
	uint32 pages_capacity;
	Row *rows;
	uint32 nrows;
	uint32 rows_capacity;
	AimLogEntry *entries;
	uint32 nentries;
	uint32 entries_capacity;
	uint32 *buckets; /* as many as there is room for entries */
	uint64 ndead;	 /* rows and entries */

	bool knows_clock;
	Clock clock; /* of the committed rows */
};

/* The arguments of refresh(). */
typedef struct Refresh
{
	AimLogIndex *index;
	const AimMatrix *matrix;
	Relation log;
	Snapshot snapshot;
	Snapshot committed;
} Refresh;

/* The last index of each log that this session has read, in TopMemoryContext. */
static List *cached;

/* Return an array with room for "needed" elements, doubling its capacity as often as it takes. */
static void *
reserve(const AimLogIndex *index, void *array, uint32 *capacity, uint64 needed, Size element_bytes)
{
	uint64 enlarged = Max(*capacity, 16);

	if (likely(needed <= *capacity))
		return array;
	while (enlarged < needed)
		enlarged *= 2;
	if (enlarged >= AIM_NO_ENTRY)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("log of a matrix is too big to be read under this snapshot"),
				errhint("Flush the matrix, and take a new snapshot."));

	array = array == NULL ? MemoryContextAllocHuge(index->context, enlarged * element_bytes)
						  : repalloc_huge(array, enlarged * element_bytes);
	*capacity = (uint32) enlarged;
	return array;
}

static inline void
link_entry(AimLogIndex *index, uint32 number)
{
	uint32 *bucket = &index->buckets[index->entries[number].hash & (index->entries_capacity - 1)];

	index->entries[number].next = *bucket;
	*bucket = number;
}

/* Add an entry to the hash table, which is enlarged and rehashed if it is full. */
static void
add_entry(AimLogIndex *index, AimLogEntry entry)
{
	if (unlikely(index->nentries == index->entries_capacity))
	{
		index->entries = reserve(index, index->entries, &index->entries_capacity,
								 (uint64) index->nentries + 1, sizeof(AimLogEntry));
		if (index->buckets != NULL)
			pfree(index->buckets);
		index->buckets =
			MemoryContextAllocHuge(index->context, index->entries_capacity * sizeof(uint32));
		memset(index->buckets, 0xFF, index->entries_capacity * sizeof(uint32));
		for (uint32 number = 0; number < index->nentries; number++)
			link_entry(index, number);
	}
	index->entries[index->nentries] = entry;
	link_entry(index, index->nentries++);
}

/* Verify a row that has become visible, enter its records, and return its number. */
static uint32
add_row(const Refresh *refresh, HeapTuple tuple)
{
	AimLogIndex *index = refresh->index;
	TransactionId xmin = HeapTupleHeaderGetRawXmin(tuple->t_data);
	bool is_own = index->scope == AIM_SCOPE_OTHERS &&
				  TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetXmin(tuple->t_data));
	Row row = {.newest = DT_NOBEGIN,
			   .xmin = xmin,
			   .writers = is_own ? AIM_LOG_OWN : AIM_LOG_COMMITTED,
			   .is_live = true};
	AimDecoder decoder;
	AimLogEntry entry;

	aim_log_read_row(refresh->matrix, refresh->log, tuple, &row.place);
	decoder = aim_log_open_row(refresh->matrix, refresh->log, tuple, &row.place);
	while (row.place.part >= 0 && aim_log_entry_next(&decoder, index->nrows, &entry, &row.newest))
	{
		add_entry(index, entry);
		row.nrecords++;
	}

	if (row.place.part == AIM_REWIND_PART)
		index->knows_clock = false;
	index->has_own_rows |=
		TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetXmin(tuple->t_data));
	if (!is_own)
		index->clock.newest = Max(index->clock.newest, row.newest);
	index->rows =
		reserve(index, index->rows, &index->rows_capacity, (uint64) index->nrows + 1, sizeof(Row));
	index->rows[index->nrows] = row;
	return index->nrows++;
}

/* Forget the row whose number is in "*place", if any.  Its entries stay, and are skipped. */
static void
remove_row(AimLogIndex *index, uint32 *place)
{
	if (*place == AIM_NO_ENTRY)
		return;
	index->rows[*place].is_live = false;
	index->ndead += 1 + index->rows[*place].nrecords;
	index->knows_clock = false;
	*place = AIM_NO_ENTRY;
}

/* Return true if a later snapshot might judge a row otherwise, although its page is unchanged. */
static bool
is_unsettled(HeapTupleHeader header, Snapshot snapshot)
{
	TransactionId xmin = HeapTupleHeaderGetXmin(header);
	TransactionId xmax = HeapTupleHeaderGetRawXmax(header);

	if (TransactionIdIsCurrentTransactionId(xmin) || XidInMVCCSnapshot(xmin, snapshot))
		return true;
	if ((header->t_infomask & HEAP_XMAX_INVALID) != 0)
		return false;
	return (header->t_infomask & HEAP_XMAX_IS_MULTI) != 0 ||
		   TransactionIdIsCurrentTransactionId(xmax) || XidInMVCCSnapshot(xmax, snapshot);
}

/* Give a page's array of rows an element for each of so many offsets. */
static void
extend_offsets(const AimLogIndex *index, LogPage *page, OffsetNumber noffsets)
{
	if (noffsets <= page->noffsets)
		return;
	page->rows = page->rows == NULL ? MemoryContextAlloc(index->context, noffsets * sizeof(uint32))
									: repalloc(page->rows, noffsets * sizeof(uint32));
	while (page->noffsets < noffsets)
		page->rows[page->noffsets++] = AIM_NO_ENTRY;
}

/*
 * Compare a pinned page with what the index has of it.  Rows that are no longer visible are
 * removed, and copies of those that have become visible are returned.
 */
static List *
compare_page(const Refresh *refresh, LogPage *page, Buffer buffer)
{
	AimLogIndex *index = refresh->index;
	Page contents = BufferGetPage(buffer);
	List *added = NIL;
	OffsetNumber noffsets;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	noffsets = PageGetMaxOffsetNumber(contents);
	extend_offsets(index, page, noffsets);
	page->lsn = BufferGetLSNAtomic(buffer);
	page->is_settled = RelationNeedsWAL(refresh->log);

	for (OffsetNumber offset = FirstOffsetNumber; offset <= page->noffsets; offset++)
	{
		uint32 *place = &page->rows[offset - 1];
		ItemId item = offset <= noffsets ? PageGetItemId(contents, offset) : NULL;
		HeapTupleData tuple = {.t_tableOid = RelationGetRelid(refresh->log)};
		bool is_own;

		if (item == NULL || !ItemIdIsNormal(item))
		{
			remove_row(index, place);
			continue;
		}
		tuple.t_data = (HeapTupleHeader) PageGetItem(contents, item);
		tuple.t_len = ItemIdGetLength(item);
		ItemPointerSet(&tuple.t_self, BufferGetBlockNumber(buffer), offset);
		is_own = TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetXmin(tuple.t_data));
		page->is_settled &= !is_unsettled(tuple.t_data, refresh->snapshot);

		if (!HeapTupleSatisfiesVisibility(&tuple, is_own ? refresh->snapshot : refresh->committed,
										  buffer))
			remove_row(index, place);
		else if (*place == AIM_NO_ENTRY ||
				 index->rows[*place].xmin != HeapTupleHeaderGetRawXmin(tuple.t_data))
		{
			remove_row(index, place);
			added = lappend(added, heap_copytuple(&tuple));
		}
	}
	LockBuffer(buffer, BUFFER_LOCK_UNLOCK);
	return added;
}

/* Bring the index up to date with one page of the log.  Returns true if that made any garbage. */
static bool
refresh_page(const Refresh *refresh, BlockNumber block)
{
	LogPage *page = &refresh->index->pages[block];
	List *added = NIL;
	ListCell *cell;

	if (!BufferIsValid(page->recent_buffer) ||
		!ReadRecentBuffer(refresh->log->rd_locator, MAIN_FORKNUM, block, page->recent_buffer))
		page->recent_buffer = ReadBuffer(refresh->log, block);
	if (!page->is_settled || page->lsn != BufferGetLSNAtomic(page->recent_buffer))
		added = compare_page(refresh, page, page->recent_buffer);
	ReleaseBuffer(page->recent_buffer);

	foreach (cell, added)
	{
		HeapTuple tuple = lfirst(cell);

		page->rows[ItemPointerGetOffsetNumber(&tuple->t_self) - 1] = add_row(refresh, tuple);
	}
	return added != NIL;
}

/* Make an index list the rows that a snapshot sees.  It has those of an earlier one, or none. */
static void
refresh(const Refresh *refresh)
{
	AimLogIndex *index = refresh->index;
	BlockNumber nblocks = RelationGetNumberOfBlocks(refresh->log);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim log page", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	index->is_valid = false;
	index->pages = reserve(index, index->pages, &index->pages_capacity, nblocks, sizeof(LogPage));
	while (index->npages < nblocks)
		index->pages[index->npages++] = (LogPage){0};

	/* A vacuum may have cut off some pages, which may come back. */
	for (LogPage *page = index->pages + nblocks; page < index->pages + index->npages; page++)
	{
		for (; page->noffsets > 0; page->noffsets--)
			remove_row(index, &page->rows[page->noffsets - 1]);
		page->is_settled = false;
	}

	for (BlockNumber block = 0; block < nblocks; block++)
	{
		CHECK_FOR_INTERRUPTS();
		if (refresh_page(refresh, block))
			MemoryContextReset(scratch);
	}
	index->is_valid = true;
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

static Moment
moment_of(Snapshot snapshot)
{
	return (Moment){snapshot->takenDuringRecovery, snapshot->xmax,
					snapshot->takenDuringRecovery ? snapshot->subxcnt : (int64) snapshot->xcnt,
					snapshot->curcid};
}

/*
 * Return true if an index is known to be right for a snapshot.  One that is kept on a primary never
 * is, since a snapshot does not show that this session's own transaction has ended.
 */
static bool
is_current(const AimLogIndex *index, Moment moment)
{
	return index->scope != AIM_SCOPE_LATEST && index->moment.in_recovery == moment.in_recovery &&
		   index->moment.xmax == moment.xmax && index->moment.nrunning == moment.nrunning &&
		   index->moment.command == moment.command;
}

/* Return true if a snapshot sees every transaction that another one sees. */
static bool
is_no_earlier(Moment moment, Moment other)
{
	return moment.in_recovery == other.in_recovery &&
		   (TransactionIdFollows(moment.xmax, other.xmax) ||
			(moment.xmax == other.xmax && moment.nrunning <= other.nrunning));
}

static void
free_if_unused(AimLogIndex *index)
{
	if (!index->is_cached && index->nusers == 0)
		MemoryContextDelete(index->context);
}

static void
uncache(AimLogIndex *index)
{
	cached = list_delete_ptr(cached, index);
	index->is_cached = false;
	free_if_unused(index);
}

/* Make an empty index for a log, and cache it. */
static AimLogIndex *
create_index(Relation log, AimStoredScope scope)
{
	MemoryContext context =
		AllocSetContextCreate(TopMemoryContext, "aim log index", ALLOCSET_DEFAULT_SIZES);
	AimLogIndex *index = MemoryContextAlloc(context, sizeof(AimLogIndex));
	MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);

	*index = (AimLogIndex){.context = context,
						   .log = RelationGetRelid(log),
						   .file = log->rd_locator.relNumber,
						   .scope = scope,
						   .is_cached = true};
	cached = lappend(cached, index);
	MemoryContextSwitchTo(caller);
	return index;
}

/*
 * Return the cached index of a log if it is right for a snapshot, or can be brought up to it.  If
 * it cannot, drop it from the cache and return NULL.
 */
static AimLogIndex *
find_index(Relation log, AimStoredScope scope, Moment moment)
{
	ListCell *cell;

	foreach (cell, cached)
	{
		AimLogIndex *index = lfirst(cell);

		if (index->log != RelationGetRelid(log) || index->scope != scope)
			continue;
		if (index->is_valid && index->file == log->rd_locator.relNumber &&
			(is_current(index, moment) ||
			 (index->nusers == 0 &&
			  (scope == AIM_SCOPE_LATEST || is_no_earlier(moment, index->moment)) &&
			  index->ndead <=
				  ((uint64) index->nrows + index->nentries + AIM_FEW_DEAD_ENTRIES) / 2)))
			return index;
		uncache(index);
		break;
	}
	return NULL;
}

/* A memory context callback: end one use of an index, and free it if nothing else keeps it. */
static void
release_index(void *arg)
{
	AimLogIndex *index = arg;

	index->nusers--;
	free_if_unused(index);
}

/*
 * Return an index of the rows of a matrix's log that an MVCC snapshot sees.  It can be used until
 * the current memory context is reset.  For AIM_SCOPE_OTHERS, "committed" is the same snapshot
 * without this transaction's own changes, so that the rows which its own flush has deleted still
 * count.  For the other scopes the two are one, and all rows count as AIM_LOG_COMMITTED.
 *
 * Call this and the functions below in the matrix's sandbox if the codec needs it.
 */
AimLogIndex *
aim_log_index_open(const AimMatrix *matrix, Relation log, AimStoredScope scope, Snapshot snapshot,
				   Snapshot committed)
{
	MemoryContextCallback *callback = palloc(sizeof(MemoryContextCallback));
	Moment moment = moment_of(snapshot);
	AimLogIndex *index = find_index(log, scope, moment);

	if (index == NULL)
		index = create_index(log, scope);
	*callback = (MemoryContextCallback){.func = release_index, .arg = index};
	MemoryContextRegisterResetCallback(CurrentMemoryContext, callback);
	index->nusers++;

	if (!index->is_valid || index->has_own_rows || !is_current(index, moment))
		refresh(&(Refresh){index, matrix, log, snapshot, committed});
	index->moment = moment;
	index->used_us = aim_monotonic_us();
	return index;
}

/* At the end of a transaction, free the cached indexes that a later one is unlikely to use. */
void
aim_log_index_at_end(void)
{
	for (int i = list_length(cached) - 1; i >= 0 && !RecoveryInProgress(); i--)
	{
		AimLogIndex *index = list_nth(cached, i);

		if (index->scope != AIM_SCOPE_LATEST ||
			aim_monotonic_has_passed(index->used_us, AIM_KEPT_MS))
			uncache(index);
	}
}

/* A row of the log that is being read in its pinned buffer. */
typedef struct OpenRow
{
	uint32 number;
	Buffer buffer; /* invalid if none is open */
	AimDecoder decoder;
} OpenRow;

static void
close_row(OpenRow *open)
{
	if (BufferIsValid(open->buffer))
		ReleaseBuffer(open->buffer);
	open->buffer = InvalidBuffer;
}

/* Decode the record of an entry, opening its row unless that is the open one. */
static void
read_entry(const AimLogIndex *index, const AimMatrix *matrix, Relation log,
		   const AimLogEntry *entry, OpenRow *open, AimRecord *record, AimKey *key)
{
	if (!BufferIsValid(open->buffer) || open->number != entry->row)
	{
		HeapTupleData tuple = {.t_self = index->rows[entry->row].place.tid};

		close_row(open);
		if (!heap_fetch(log, SnapshotAny, &tuple, &open->buffer, false))
			elog(ERROR, "row of \"%s\" has vanished", RelationGetRelationName(log));
		open->number = entry->row;
		open->decoder = aim_log_reopen_row(matrix, log, &tuple);
	}
	aim_log_entry_read(&open->decoder, entry, record, key);
}

/* Order entries as their records are to be replayed.  Those of one row were added in that order. */
static int
compare_entries(const void *a, const void *b, void *arg)
{
	const AimLogIndex *index = arg;
	uint32 numbers[] = {*(const uint32 *) a, *(const uint32 *) b};
	int order = aim_log_compare_rows(&index->rows[index->entries[numbers[0]].row].place,
									 &index->rows[index->entries[numbers[1]].row].place);

	return order != 0 ? order : (numbers[0] > numbers[1]) - (numbers[0] < numbers[1]);
}

/* Append to "numbers" the live entries of some writers that have a hash. */
static void
find_entries(const AimLogIndex *index, uint32 hash, AimLogWriters writers, StringInfo numbers)
{
	for (uint32 number = index->buckets[hash & (index->entries_capacity - 1)];
		 number != AIM_NO_ENTRY; number = index->entries[number].next)
	{
		const AimLogEntry *entry = &index->entries[number];

		if (entry->hash != hash || !index->rows[entry->row].is_live ||
			index->rows[entry->row].writers != writers)
			continue;
		if (numbers->data == NULL)
			initStringInfo(numbers);
		appendBinaryStringInfo(numbers, (const char *) &number, sizeof(number));
	}
}

/* Return a copy of a key's word.  "kept" is 0, or an earlier copy that may serve again. */
static uint64
keep_key(const AimKeyDesc *desc, uint64 kept, uint64 word)
{
	MinimalTuple image = aim_key_image(word);

	if (desc->direct)
		return word;
	if (kept != 0 && aim_key_images_identical(aim_key_image(kept), image))
		return kept;
	return PointerGetDatum(memcpy(palloc(image->t_len), image, image->t_len));
}

/*
 * Show "visit" each record that some writers have logged for a key, in order.  Leaves garbage in
 * the current memory context.
 */
void
aim_log_index_visit(const AimLogIndex *index, const AimMatrix *matrix, Relation log, AimKey key,
					AimLogWriters writers, AimLogVisitor visit, void *arg)
{
	StringInfoData found = {0};
	OpenRow open = {.buffer = InvalidBuffer};
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext decoded = caller;
	uint64 kept_key = 0;
	const uint32 *numbers;
	Size count;

	if (index->nentries > 0)
		find_entries(index, key.hash, writers, &found);
	numbers = (const uint32 *) found.data;
	count = found.len / sizeof(uint32);
	if (count > 1)
		qsort_arg(found.data, count, sizeof(uint32), compare_entries,
				  unconstify(AimLogIndex *, index));
	if (count > AIM_FEW_RECORDS)
		decoded = AllocSetContextCreate(caller, "aim log records", ALLOCSET_DEFAULT_SIZES);

	for (Size i = 0; i < count; i++)
	{
		const AimLogEntry *entry = &index->entries[numbers[i]];
		AimRecord record;
		AimKey logged;
		bool has_key;

		CHECK_FOR_INTERRUPTS();
		if (decoded != caller && entry->row != open.number)
			MemoryContextReset(decoded);
		MemoryContextSwitchTo(decoded);
		read_entry(index, matrix, log, entry, &open, &record, &logged);
		has_key = !aim_key_is_lost(logged) && aim_key_equal(matrix->key, key.word, logged.word);
		MemoryContextSwitchTo(caller);
		if (!has_key)
			continue;
		if (decoded != caller)
			record.key_word = kept_key = keep_key(matrix->key, kept_key, logged.word);
		visit(numbers[i], index->rows[entry->row].place.batch, &record, arg);
	}
	close_row(&open);
	if (decoded != caller)
		MemoryContextDelete(decoded);
}

/* Return the number of entries, which includes those of rows that are no longer visible. */
uint32
aim_log_index_count(const AimLogIndex *index)
{
	return index->nentries;
}

/*
 * Decode the key of an entry, in the current memory context.  Returns false unless its record is
 * one of AIM_LOG_COMMITTED.
 */
bool
aim_log_index_key(const AimLogIndex *index, const AimMatrix *matrix, Relation log, uint32 number,
				  AimKey *key)
{
	const AimLogEntry *entry = &index->entries[number];
	OpenRow open = {.buffer = InvalidBuffer};
	AimRecord record;

	if (!index->rows[entry->row].is_live || index->rows[entry->row].writers != AIM_LOG_COMMITTED)
		return false;
	read_entry(index, matrix, log, entry, &open, &record, key);
	close_row(&open);
	return !aim_key_is_lost(*key);
}

/* Work out what the rows of some writers do to the event clock. */
static Clock
find_clock(const AimLogIndex *index, AimLogWriters writers)
{
	const Row *end = index->rows + index->nrows;
	Clock clock = {false, DT_NOBEGIN};
	uint64 rewound_by = 0;

	for (const Row *row = index->rows; row < end; row++)
		if (row->is_live && row->writers == writers && row->place.part == AIM_REWIND_PART)
			rewound_by = Max(rewound_by, row->place.batch);
	for (const Row *row = index->rows; row < end; row++)
		if (row->is_live && row->writers == writers && row->place.batch >= rewound_by)
			clock.newest = Max(clock.newest, row->newest);
	clock.rewinds = rewound_by > 0;
	return clock;
}

/* Return the event clock after the records of some writers, given what it was before them. */
TimestampTz
aim_log_index_newest(AimLogIndex *index, AimLogWriters writers, TimestampTz before)
{
	Clock clock;

	if (writers == AIM_LOG_COMMITTED && !index->knows_clock)
	{
		index->clock = find_clock(index, writers);
		index->knows_clock = true;
	}
	clock = writers == AIM_LOG_COMMITTED ? index->clock : find_clock(index, writers);
	return clock.rewinds ? clock.newest : Max(before, clock.newest);
}
