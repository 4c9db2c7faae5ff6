/*
 * state_table.c
 *		The state table: each profile as of its last flush.
 *
 * A row is (batch, checksum, key, profile), where "batch" is the last one that the profile
 * includes.  The row with a null key is the header.  Rows are found by the key index
 * (matrix/key_index.c).  state_writer.c writes them.
 *
 * A big profile has further rows, its pieces (pieces.c).  Scans and lookups pass over those.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/fmgroids.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "aggregate/profile_size.h"
#include "compat.h"
#include "matrix/key_index.h"
#include "persist/damage.h"
#include "persist/pieces.h"
#include "persist/state_index.h"
#include "persist/state_table.h"

/* An entry of a local index: where a row with this hash of its key is. */
typedef struct LocalEntry
{
	uint32 hash;
	ItemPointerData tid;
} LocalEntry;

struct AimStateTableLookup
{
	const AimMatrix *matrix;
	Snapshot snapshot;
	MemoryContext context; /* in which the index scan allocates */
	Relation table;
	Relation index; /* NULL if none covers the snapshot */
	IndexScanDesc scan;
	TupleTableSlot *slot;
	bool may_have_unreadable; /* false once no row was found under AIM_KEY_INDEX_UNREADABLE */

	/* With no index, the first search for a key reads the table, and the second indexes it here. */
	bool has_searched;
	LocalEntry *entries; /* sorted; NULL until then */
	Size nentries;
};

/* What one lookup wants, and what it has found. */
typedef struct Search
{
	bool wants_header;
	AimKey key;				/* unless it wants the header */
	ItemPointerData except; /* a row that it does not want, if this is valid */
	AimStateTableRow *row;
	AimKey stored_key;
	int64 ncandidates; /* the number of rows that it has looked at */
} Search;

/* Start a scan of a matrix's state table.  Its lock is kept until the transaction ends. */
AimStateTableScan
aim_state_table_begin_scan(const AimMatrix *matrix, Snapshot snapshot)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_STATE], AccessShareLock);

	return (AimStateTableScan){matrix, table, table_beginscan(table, snapshot, 0, NULL)};
}

/* Start a scan that goes through the table's blocks in order, from "first" on. */
AimStateTableScan
aim_state_table_begin_scan_at(const AimMatrix *matrix, Snapshot snapshot, BlockNumber first)
{
	Relation table = table_open(matrix->parts.relids[AIM_PART_STATE], AccessShareLock);
	ItemPointerData range[2];

	ItemPointerSet(&range[0], first, FirstOffsetNumber);
	ItemPointerSet(&range[1], MaxBlockNumber, MaxOffsetNumber);
	return (AimStateTableScan){matrix, table,
							   table_beginscan_tidrange(table, snapshot, &range[0], &range[1])};
}

static void
check_form(const AimMatrix *matrix, const AimStateTableRow *row)
{
	if (row->is_malformed)
		aim_damage_report(matrix, AIM_PART_STATE, "A row has a null or a wrong batch number.");
}

/*
 * Read the next row into "*row", or return false at the end.  A malformed row is an error unless
 * the scan takes those.  The checksum is not verified here.
 */
bool
aim_state_table_next(AimStateTableScan *scan, AimStateTableRow *row)
{
	do
	{
		HeapTuple tuple = heap_getnext(scan->scan, ForwardScanDirection);

		if (tuple == NULL)
			return false;
		*row = aim_state_row_deform(scan->table, scan->scan->rs_snapshot, tuple);
	} while (row->is_piece && !scan->takes_malformed);

	if (!scan->takes_malformed)
		check_form(scan->matrix, row);
	return true;
}

/* End a scan of the state table. */
void
aim_state_table_end_scan(AimStateTableScan *scan)
{
	table_endscan(scan->scan);
	table_close(scan->table, NoLock);
}

/*
 * Verify a profile's row against its checksum, and decode its key, which may be AIM_LOST_KEY.  Call
 * this before aim_state_table_profile().  It may need the sandbox; see aim_codec_needs_sandbox().
 */
AimKey
aim_state_table_key(const AimMatrix *matrix, AimStateTableRow *row)
{
	AimDecoder decoder;
	AimKey key;

	aim_state_row_check(matrix, row);
	decoder = aim_decoder(matrix, AIM_PART_STATE, row->key);
	decoder.lacks_checksum = row->checksum.isnull;
	key = aim_decode_key(&decoder);
	aim_decode_end(&decoder);
	row->indexed =
		aim_key_is_lost(key) ? AIM_KEY_INDEX_UNREADABLE : aim_key_index_value(matrix->key, key);
	return key;
}

/* Decode a row's profile into a new, empty version.  aim_state_table_key() has verified the row. */
void
aim_state_table_profile(const AimMatrix *matrix, const AimStateTableRow *row, AimPool *pool,
						AimObject *version)
{
	AimDecoder decoder = aim_decoder(matrix, AIM_PART_STATE, row->body);
	AimHead head = aim_state_row_head(matrix, row);

	decoder.lacks_checksum = row->checksum.isnull;
	if (likely(head.npieces == 0))
		aim_decode_profile(&decoder, pool, version);
	else
		aim_pieces_read(
			&(AimPieces){matrix, row->snapshot, DatumGetByteaPP(row->key), row->indexed, head},
			pool, version);
}

/* Return the time of the last event in a row's profile.  aim_state_table_key() has verified it. */
TimestampTz
aim_state_table_last_event_at(const AimMatrix *matrix, const AimStateTableRow *row)
{
	AimDecoder decoder = aim_decoder(matrix, AIM_PART_STATE, row->body);
	AimHead head = aim_state_row_head(matrix, row);

	return head.npieces > 0 ? head.last_event_at : aim_decode_last_event_at(&decoder);
}

/*
 * Return the size of a local copy's profile, as aim.max_profile_size counts it.  A version that was
 * decoded has yet to get its key.
 */
int64
aim_state_table_size(const AimMatrix *matrix, const AimCopy *copy)
{
	AimObject *version = aim_object_at(&aim_local_pool, copy->version);
	Size size_bytes = aim_profile_size_measure(matrix->layout, &aim_local_pool, version);

	if (!matrix->key->direct && version->refs[AIM_REF_KEY] == AIM_NO_REF)
		size_bytes += sizeof(AimObject) + aim_key_image(copy->key_word)->t_len;
	return (int64) size_bytes;
}

/*
 * Prepare to find rows of a matrix's state table under an MVCC snapshot, which the caller keeps
 * registered.  The current memory context and resource owner must last until
 * aim_state_table_end_lookup().  The locks are kept until the transaction ends.
 */
AimStateTableLookup *
aim_state_table_begin_lookup(const AimMatrix *matrix, Snapshot snapshot)
{
	AimStateTableLookup *lookup = palloc(sizeof(AimStateTableLookup));
	Relation table = table_open(matrix->parts.relids[AIM_PART_STATE], AccessShareLock);

	*lookup = (AimStateTableLookup){
		.matrix = matrix,
		.snapshot = snapshot,
		.context = CurrentMemoryContext,
		.table = table,
		.index = aim_state_index_open_for_snapshot(matrix, table, snapshot),
		.may_have_unreadable = true,
	};
	if (lookup->index != NULL)
	{
		lookup->scan = index_beginscan(table, lookup->index, snapshot, NULL, 1, 0);
		lookup->slot = table_slot_create(table, NULL);
	}
	return lookup;
}

/* Return false if no index covers the snapshot, so that lookups must read the whole table. */
bool
aim_state_table_uses_index(const AimStateTableLookup *lookup)
{
	return lookup->index != NULL;
}

/*
 * Return true if a tuple is the one that a search wants, and leave its verified row in the search.
 * The row points into the tuple.
 */
static bool
is_wanted(const AimStateTableLookup *lookup, Search *search, HeapTuple tuple)
{
	const AimMatrix *matrix = lookup->matrix;
	AimStateTableRow *row = search->row;

	search->ncandidates++;
	*row = aim_state_row_deform(lookup->table, lookup->snapshot, tuple);
	check_form(matrix, row);
	if (row->is_piece || row->is_header != search->wants_header ||
		(ItemPointerIsValid(&search->except) && ItemPointerEquals(&search->except, &row->tid)))
		return false;
	if (row->is_header)
	{
		aim_state_row_check(matrix, row);
		return true;
	}
	search->stored_key = aim_state_table_key(matrix, row);
	return !aim_key_is_lost(search->stored_key) &&
		   aim_key_equal(matrix->key, search->key.word, search->stored_key.word);
}

/* Search the rows that the index has under one value.  Leaves no buffer pinned. */
static bool
search_index(AimStateTableLookup *lookup, Search *search, ScanKey value)
{
	MemoryContext caller = MemoryContextSwitchTo(lookup->context);
	bool found = false;

	index_rescan(lookup->scan, value, 1, NULL, 0);
	while (!found && index_getnext_slot(lookup->scan, ForwardScanDirection, lookup->slot))
	{
		MemoryContextSwitchTo(caller);
		CHECK_FOR_INTERRUPTS();
		found = is_wanted(lookup, search, ExecCopySlotHeapTuple(lookup->slot));
		MemoryContextSwitchTo(lookup->context);
	}

	/* This shows a table that has been restored twice, without a scan of it. */
	if (found && search->wants_header &&
		index_getnext_slot(lookup->scan, ForwardScanDirection, lookup->slot))
		aim_damage_report(lookup->matrix, AIM_PART_STATE, "There are two headers.");

	/* A rescan releases the scan's pins. */
	ExecClearTuple(lookup->slot);
	index_rescan(lookup->scan, value, 1, NULL, 0);
	MemoryContextSwitchTo(caller);
	return found;
}

static bool
search_value(AimStateTableLookup *lookup, Search *search, int64 value)
{
	ScanKeyData scan_key;

	ScanKeyInit(&scan_key, 1, BTEqualStrategyNumber, F_INT8EQ, Int64GetDatum(value));
	return search_index(lookup, search, &scan_key);
}

/* Search the whole table.  Only the row that is found stays in the current memory context. */
static bool
search_table(const AimStateTableLookup *lookup, Search *search)
{
	TableScanDesc scan =
		table_beginscan_strat(lookup->table, lookup->snapshot, 0, NULL, true, false);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim state lookup", ALLOCSET_DEFAULT_SIZES);
	bool found = false;
	HeapTuple tuple;

	while (!found && (tuple = heap_getnext(scan, ForwardScanDirection)) != NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(scratch);

		CHECK_FOR_INTERRUPTS();
		found = is_wanted(lookup, search, tuple);
		MemoryContextSwitchTo(caller);
		MemoryContextReset(scratch);
		if (found)
			is_wanted(lookup, search, heap_copytuple(tuple));
	}
	MemoryContextDelete(scratch);
	table_endscan(scan);
	return found;
}

/* Order entries by hash, and then as a scan of the table would find them. */
static int
compare_entries(const void *a, const void *b)
{
	LocalEntry first = *(const LocalEntry *) a;
	LocalEntry second = *(const LocalEntry *) b;

	if (first.hash != second.hash)
		return first.hash < second.hash ? -1 : 1;
	return ItemPointerCompare(&first.tid, &second.tid);
}

/* Read the whole table, and enter each profile's row in the lookup's local index. */
static void
build_local_index(AimStateTableLookup *lookup)
{
	AimStateTableScan scan = aim_state_table_begin_scan(lookup->matrix, lookup->snapshot);
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim state lookup", ALLOCSET_DEFAULT_SIZES));
	Size capacity = 64;
	LocalEntry *entries = MemoryContextAlloc(lookup->context, capacity * sizeof(LocalEntry));
	Size count = 0;
	AimStateTableRow row;

	for (; aim_state_table_next(&scan, &row); MemoryContextReset(CurrentMemoryContext))
	{
		CHECK_FOR_INTERRUPTS();
		if (row.is_header)
			continue;
		if (count == capacity)
		{
			capacity *= 2;
			entries = repalloc_huge(entries, capacity * sizeof(LocalEntry));
		}
		entries[count++] = (LocalEntry){aim_state_table_key(lookup->matrix, &row).hash, row.tid};
	}
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	aim_state_table_end_scan(&scan);

	qsort(entries, count, sizeof(LocalEntry), compare_entries);
	lookup->entries = entries;
	lookup->nentries = count;
}

/* Return the position of the first entry of the local index whose hash is not below this one. */
static Size
find_first_entry(const AimStateTableLookup *lookup, uint32 hash)
{
	Size low = 0;
	Size high = lookup->nentries;

	while (low < high)
	{
		Size middle = low + (high - low) / 2;

		if (lookup->entries[middle].hash < hash)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Search for a key in a table that has no usable index.  Leaves no buffer pinned. */
static bool
search_unindexed(AimStateTableLookup *lookup, Search *search)
{
	bool found = false;

	if (!lookup->has_searched)
	{
		lookup->has_searched = true;
		return search_table(lookup, search);
	}
	if (lookup->entries == NULL)
		build_local_index(lookup);

	for (Size i = find_first_entry(lookup, search->key.hash);
		 !found && i < lookup->nentries && lookup->entries[i].hash == search->key.hash; i++)
	{
		HeapTupleData tuple = {.t_self = lookup->entries[i].tid};
		HeapTuple copy;
		Buffer buffer;

		CHECK_FOR_INTERRUPTS();
		if (!heap_fetch(lookup->table, lookup->snapshot, &tuple, &buffer, false))
			continue;
		copy = heap_copytuple(&tuple);
		ReleaseBuffer(buffer);
		found = is_wanted(lookup, search, copy);
	}
	return found;
}

/*
 * Find and verify the row whose key equals "key", or return false.  Sets "*stored_key" to the key
 * as the row spells it.  Both results are in the current memory context, along with some garbage,
 * and no buffer stays pinned.  It may need the sandbox; see aim_codec_needs_sandbox().
 */
bool
aim_state_table_find(AimStateTableLookup *lookup, AimKey key, AimStateTableRow *row,
					 AimKey *stored_key)
{
	Search search = {.key = key, .row = row};
	bool found = lookup->index != NULL
					 ? search_value(lookup, &search, aim_key_index_value(lookup->matrix->key, key))
					 : search_unindexed(lookup, &search);

	/* The key may have been unreadable when its row was indexed; see key_hash.c. */
	if (!found && lookup->index != NULL && lookup->may_have_unreadable)
	{
		search.ncandidates = 0;
		found = search_value(lookup, &search, AIM_KEY_INDEX_UNREADABLE);
		lookup->may_have_unreadable = search.ncandidates > 0;
	}
	*stored_key = search.stored_key;
	return found;
}

/* Return true if the key index finds another row with a row's key. */
bool
aim_state_table_has_duplicate(AimStateTableLookup *lookup, const AimStateTableRow *row, AimKey key)
{
	AimStateTableRow other;
	Search search = {.key = key, .except = row->tid, .row = &other};

	return lookup->index != NULL &&
		   search_value(lookup, &search, aim_key_index_value(lookup->matrix->key, key));
}

/*
 * Return true if a lookup of a row's key finds another row.  Two keys of aim 1.0 can read back as
 * one; see unreadable.c.
 */
bool
aim_state_table_is_shadowed(AimStateTableLookup *lookup, const AimStateTableRow *row, AimKey key)
{
	ItemPointerData tid = row->tid;
	AimStateTableRow found;
	AimKey stored_key;

	return lookup->index != NULL && aim_state_table_find(lookup, key, &found, &stored_key) &&
		   !ItemPointerEquals(&found.tid, &tid);
}

/* Find and verify the header row as aim_state_table_find() does a profile's, or return false. */
bool
aim_state_table_find_header(AimStateTableLookup *lookup, AimStateTableRow *row)
{
	Search search = {.wants_header = true, .row = row};
	ScanKeyData scan_key;

	if (lookup->index == NULL)
		return search_table(lookup, &search);
	ScanKeyEntryInitialize(&scan_key, SK_ISNULL | SK_SEARCHNULL, 1, InvalidStrategy, InvalidOid,
						   InvalidOid, InvalidOid, (Datum) 0);
	return search_index(lookup, &search, &scan_key);
}

/* Return the header, in the current memory context.  If there is none, it is empty. */
AimHeader
aim_state_table_header(AimStateTableLookup *lookup)
{
	AimStateTableRow row;
	AimDecoder decoder;

	if (!aim_state_table_find_header(lookup, &row))
		return (AimHeader){DT_NOBEGIN, .largest = {AIM_UNMEASURED}};
	decoder = aim_decoder(lookup->matrix, AIM_PART_STATE, row.body);
	return aim_decode_header(&decoder);
}

/* Like aim_state_table_header(), for a caller that has no other lookups to do. */
AimHeader
aim_state_table_read_header(const AimMatrix *matrix, Snapshot snapshot)
{
	AimStateTableLookup *lookup = aim_state_table_begin_lookup(matrix, snapshot);
	AimHeader header = aim_state_table_header(lookup);

	aim_state_table_end_lookup(lookup);
	return header;
}

/* End a series of lookups, and free it.  The rows that it found stay valid. */
void
aim_state_table_end_lookup(AimStateTableLookup *lookup)
{
	if (lookup->index != NULL)
	{
		ExecDropSingleTupleTableSlot(lookup->slot);
		index_endscan(lookup->scan);
		index_close(lookup->index, NoLock);
	}
	if (lookup->entries != NULL)
		pfree(lookup->entries);
	table_close(lookup->table, NoLock);
	pfree(lookup);
}
