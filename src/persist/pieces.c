/*
 * pieces.c
 *		The further rows of the state table that hold a big profile.
 *
 * A big profile's own row is only a *head*.  Its *pieces* are rows with the same key bytes, whose
 * "batch" is -1, -2 and so on.  The first ones are its *base*: the profile as it was when it was
 * last written whole.  The others hold its *changes*, the log records that it has taken since.
 * README says why that is safe, and flush_big.c when the base is written anew.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/fmgroids.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "compat.h"
#include "persist/batch.h"
#include "persist/damage.h"
#include "persist/pieces.h"
#include "persist/state_index.h"
#include "persist/state_row.h"

/* Append the row in "slot" to a list of AimPiece, if it is one of these pieces. */
static List *
add_if_piece(List *found, const AimPieces *pieces, Relation table, TupleTableSlot *slot)
{
	AimStateTableRow row =
		aim_state_row_deform(table, pieces->snapshot, ExecFetchSlotHeapTuple(slot, false, NULL));
	const bytea *key = row.is_piece ? DatumGetByteaPP(row.key) : NULL;
	AimPiece *piece;

	CHECK_FOR_INTERRUPTS();
	if (key == NULL || VARSIZE_ANY_EXHDR(key) != VARSIZE_ANY_EXHDR(pieces->key) ||
		memcmp(VARDATA_ANY(key), VARDATA_ANY(pieces->key), VARSIZE_ANY_EXHDR(key)) != 0)
		return found;

	piece = palloc(sizeof(AimPiece));
	*piece = (AimPiece){-(int64) row.batch, slot->tts_tid};
	return lappend(found, piece);
}

static List *
search_index(const AimPieces *pieces, Relation table, Relation index, TupleTableSlot *slot)
{
	IndexScanDesc scan = index_beginscan(table, index, pieces->snapshot, NULL, 1, 0);
	List *found = NIL;
	ScanKeyData value;

	ScanKeyInit(&value, 1, BTEqualStrategyNumber, F_INT8EQ, Int64GetDatum(pieces->indexed));
	index_rescan(scan, &value, 1, NULL, 0);
	while (index_getnext_slot(scan, ForwardScanDirection, slot))
		found = add_if_piece(found, pieces, table, slot);
	index_endscan(scan);
	return found;
}

static List *
search_table(const AimPieces *pieces, Relation table, TupleTableSlot *slot)
{
	TableScanDesc scan = table_beginscan_strat(table, pieces->snapshot, 0, NULL, true, false);
	List *found = NIL;

	while (table_scan_getnextslot(scan, ForwardScanDirection, slot))
		found = add_if_piece(found, pieces, table, slot);
	table_endscan(scan);
	return found;
}

static int
compare_pieces(const ListCell *a, const ListCell *b)
{
	int64 left = ((const AimPiece *) lfirst(a))->number;
	int64 right = ((const AimPiece *) lfirst(b))->number;

	return (left > right) - (left < right);
}

/*
 * Return a list of AimPiece with a profile's pieces, in order.  The state table is read whole if
 * the key index has fewer than the head says, as when the key was unreadable while it was built.
 */
List *
aim_pieces_list(const AimPieces *pieces, Relation table)
{
	Relation index = aim_state_index_open_for_snapshot(pieces->matrix, table, pieces->snapshot);
	TupleTableSlot *slot = table_slot_create(table, NULL);
	List *found = NIL;

	if (index != NULL)
	{
		found = search_index(pieces, table, index, slot);
		index_close(index, NoLock);
	}
	if (list_length(found) < pieces->head.npieces)
		found = search_table(pieces, table, slot);
	ExecDropSingleTupleTableSlot(slot);
	list_sort(found, compare_pieces);
	return found;
}

/* Fetch and verify a piece, and return a decoder for a copy of its contents. */
static AimDecoder
open_piece(const AimPieces *pieces, Relation table, const AimPiece *piece)
{
	HeapTupleData tuple = {.t_self = piece->tid};
	AimStateTableRow row;
	AimDecoder decoder;
	Buffer buffer;

	if (!heap_fetch(table, pieces->snapshot, &tuple, &buffer, false))
		elog(ERROR, "row of \"%s\" has vanished", RelationGetRelationName(table));
	row = aim_state_row_deform(table, pieces->snapshot, heap_copytuple(&tuple));
	ReleaseBuffer(buffer);
	if (!aim_state_row_is_intact(&row))
		aim_damage_report_checksum(pieces->matrix, AIM_PART_STATE, &piece->tid);

	decoder = aim_decoder(pieces->matrix, AIM_PART_STATE, row.body);
	decoder.lacks_checksum = row.checksum.isnull;
	aim_decode_piece_format(&decoder);
	return decoder;
}

/* Replay all records of a piece of changes on a version. */
static void
replay_changes(AimDecoder *decoder, AimPool *pool, AimObject *version)
{
	uint64 batch = 0;
	AimRecord record;

	while (aim_decode_change(decoder, &batch, &record))
		aim_batch_replay_version(decoder->matrix, pool, version, batch, &record);
}

/*
 * Decode a profile's base into a new, empty version, and replay its changes on that.  It may need
 * the sandbox; see aim_codec_needs_sandbox().
 */
void
aim_pieces_read(const AimPieces *pieces, AimPool *pool, AimObject *version)
{
	Relation table = table_open(pieces->matrix->parts.relids[AIM_PART_STATE], AccessShareLock);
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim pieces", ALLOCSET_DEFAULT_SIZES);
	MemoryContext scratch = AllocSetContextCreate(context, "aim piece", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	List *found = aim_pieces_list(pieces, table);
	bool is_whole = list_length(found) == pieces->head.npieces;
	ListCell *cell;

	foreach (cell, found)
		is_whole &= ((const AimPiece *) lfirst(cell))->number == foreach_current_index(cell) + 1;
	if (!is_whole)
		aim_damage_report(pieces->matrix, AIM_PART_STATE,
						  "A piece of a big profile is missing, or is there twice.");

	/* The local pool would allocate among the garbage of each piece. */
	if (pool == &aim_local_pool)
	{
		pool = palloc0(sizeof(AimPool));
		pool->context = caller;
	}

	MemoryContextSwitchTo(scratch);
	foreach (cell, found)
	{
		AimDecoder decoder = open_piece(pieces, table, lfirst(cell));

		CHECK_FOR_INTERRUPTS();
		if (foreach_current_index(cell) < pieces->head.nbase)
			aim_decode_profile(&decoder, pool, version);
		else
			replay_changes(&decoder, pool, version);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	table_close(table, NoLock);
}
