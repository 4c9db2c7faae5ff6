/*
 * flush_big.c
 *		Storing a big profile by adding its changes.
 *
 * The changes are the key's records in the log, which the flush is about to trim.  They become new
 * pieces of the profile (pieces.c), so the flush reads neither the version nor its older pieces.
 * A stored read finds the records, and this file only writes them.
 *
 * The profile is written whole once its changes would pass a quarter of the bytes of its base.
 * That bounds both the time to load it, and the bytes that are written for each byte that changes.
 * It is also written whole if it has halved, or grown by half, if a record replaces or empties it,
 * and if one erases a value that its pieces may still have.
 */
#include "postgres.h"

#include "persist/batch.h"
#include "persist/flush_big.h"

/* The log's records for one key, from after one batch through another. */
typedef struct Changes
{
	const AimMatrix *matrix;
	uint64 after_batch;
	uint64 through_batch;
	AimPieces *pieces; /* their head is brought up to date, except for its counts */
	List *bodies;	   /* of the new pieces, as StringInfo */
	AimChangeBase previous;
	bool needs_rewrite;
} Changes;

/* An AimLogVisitor: encode a record as a change, or else note that it cannot be added. */
static void
gather_record(uint32 number, uint64 batch, const AimRecord *record, void *arg)
{
	Changes *changes = arg;
	AimHead *head = &changes->pieces->head;
	StringInfo body = changes->bodies != NIL ? llast(changes->bodies) : NULL;

	if (batch <= changes->after_batch || batch > changes->through_batch ||
		(changes->needs_rewrite |=
		 !aim_record_has_time(record->kind) || aim_batch_record_erases(changes->matrix, record)))
		return;

	if (body == NULL || body->len >= AIM_PIECE_BYTES)
	{
		body = palloc(sizeof(StringInfoData));
		aim_state_writer_begin_bytea(body);
		aim_encode_piece_format(body);
		changes->bodies = lappend(changes->bodies, body);
		changes->previous = (AimChangeBase){0};
		head->spare_bytes -= AIM_ROW_OVERHEAD_BYTES + (int64) VARSIZE_ANY(changes->pieces->key);
	}
	head->spare_bytes += body->len;
	aim_encode_change(body, changes->matrix, batch, record, &changes->previous);
	head->spare_bytes -= body->len;
	head->last_event_at = Max(head->last_event_at, aim_batch_record_time(changes->matrix, record));
	changes->needs_rewrite = head->spare_bytes < 0;
}

/*
 * Bring a key's row up to "batch" by adding its changes, and return true.  Returns false, and
 * writes nothing, if the profile must be written whole instead.  "size_bytes" is its size in memory
 * as of that batch, and the snapshot of "read" must see the log up to it.  "*tid" is as for
 * aim_state_writer_store().  Call this in the matrix's sandbox.
 */
bool
aim_flush_big_append(AimStateWriter *writer, AimStoredRead *read, AimKey key, uint64 batch,
					 int64 size_bytes, ItemPointer tid)
{
	AimStateTableEntry old = aim_state_writer_locate(writer, key, tid);
	AimHead *head = &old.pieces.head;
	Changes changes = {writer->matrix, old.batch, batch, &old.pieces};
	ListCell *cell;

	if (head->npieces == 0 || size_bytes < head->base_size_bytes / 2 ||
		size_bytes > head->base_size_bytes + head->base_size_bytes / 2)
		return false;
	if (old.batch > batch)
		return true;
	aim_stored_read_visit_log(read, key, gather_record, &changes);
	if (changes.needs_rewrite)
		return false;

	foreach (cell, changes.bodies)
		aim_state_writer_add_piece(writer, &old.pieces, lfirst(cell));
	head->size_bytes = size_bytes;
	aim_state_writer_write_head(writer, &old.pieces, batch, tid);
	aim_largest_remove(&writer->largest, old.pieces.key);
	aim_largest_add(&writer->largest, old.pieces.key, size_bytes);
	return true;
}
