/*
 * taken_rows.c
 *		Ending the attempts that have taken a row which has left its profile.
 *
 * An attempt keeps values of the rows that it has taken, and its firing would bring them back after
 * those were deleted.  So where a matrix follows changes, the attempt lists each row's time and a
 * digest of its identity: its primary key, or without one all its columns.
 *
 * A digest can go out of date unseen, by DDL or by an update of columns that the matrix does not
 * read.  The time cannot.  So a listed row is also taken for the one that has changed if it has the
 * same time, and the source has no row with its digest at that time.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/inval.h"
#include "utils/snapmgr.h"

#include "campaign/match/attempt_data.h"
#include "matrix/rights.h"
#include "matrix/row_image.h"
#include "pipeline/taken_rows.h"

/* A search for a key's rows of one instant. */
typedef struct Search
{
	const Bitmapset *identity;
	StringInfo digests; /* the result: an array of uint64 */
} Search;

/* An update or deletion of one of a profile's rows. */
typedef struct Correction
{
	AimTakenRows lookup;
	uint64 key_word;
	AimTakenRow old;
	AimTakenRow new;	 /* set only if it stays */
	bool stays;			 /* is the row still one of the profile's? */
	StringInfo siblings; /* from read_digests() for the old time; NULL until needed */
} Correction;

/* An AimEventVisitor: add a row's digest to the result of a Search. */
static void
add_digest(TupleTableSlot *row, AimKey key, const AimInputs *inputs, void *arg)
{
	const Search *search = arg;
	uint64 digest = aim_taken_row_of(row, search->identity, inputs->time).digest;

	appendBinaryStringInfoNT(search->digests, (const char *) &digest, sizeof(digest));
}

/* Return the digests of a claimed key's rows that have this time.  Call this in the sandbox. */
static StringInfo
read_digests(AimTakenRows *lookup, uint64 key_word, TimestampTz time)
{
	MemoryContext caller = CurrentMemoryContext;
	Search search = {lookup->identity, makeStringInfo()};

	if (lookup->rows == NULL)
	{
		AcceptInvalidationMessages();
		CommandCounterIncrement();
		PushActiveSnapshot(GetLatestSnapshot());
		lookup->rows = aim_key_rows_begin(unconstify(AimMatrix *, lookup->batch->matrix));
		aim_key_rows_add_columns(lookup->rows, lookup->identity);
	}
	aim_key_rows_visit_period(lookup->rows, key_word, (AimPeriod){time, time + 1}, add_digest,
							  &search);
	MemoryContextSwitchTo(caller);
	return search.digests;
}

/* End the reading of the source, if it has begun. */
void
aim_taken_rows_end(const AimTakenRows *lookup)
{
	MemoryContext caller = CurrentMemoryContext;

	if (lookup->rows == NULL)
		return;
	aim_key_rows_end(lookup->rows);
	PopActiveSnapshot();
	MemoryContextSwitchTo(caller);
}

/*
 * Give a claimed profile this list of attempts and no others.  Dropping all first has a flush write
 * a big profile whole, so that no stored piece keeps the old ones.
 */
static void
replace_attempts(AimBatch *batch, AimWrite *write, uint64 key_word, const StringInfoData *list)
{
	aim_batch_apply(batch, write, &(AimRecord){AIM_RECORD_ATTEMPTS, key_word});
	if (list->len > 0)
		aim_batch_apply(
			batch, write,
			&(AimRecord){AIM_RECORD_ATTEMPTS, key_word, .attempts = {list->data, list->len}});
}

/* Return true if a listed row, whose digest is not the corrected row's, may still be that row. */
static bool
may_be_corrected(Correction *correction, AimTakenRow row)
{
	const AimMatrix *matrix = correction->lookup.batch->matrix;

	if (row.time != correction->old.time || (correction->stays && row.time == correction->new.time))
		return false;
	if (correction->siblings == NULL)
	{
		if (!aim_role_reads_all(matrix->definition->source, matrix->owner))
			return true;
		aim_batch_enter_sandbox(correction->lookup.batch);
		correction->siblings = read_digests(&correction->lookup, correction->key_word, row.time);
		aim_taken_rows_end(&correction->lookup);
		aim_batch_leave_sandbox(correction->lookup.batch);
	}
	for (int at = 0; at < correction->siblings->len; at += sizeof(uint64))
		if (memcmp(correction->siblings->data + at, &row.digest, sizeof(uint64)) == 0)
			return false;
	return true;
}

/* Append an attempt to a list as a correction leaves it, if at all.  Returns true if it differs. */
static bool
correct_attempt(Correction *correction, const AimAttempt *attempt, StringInfo list)
{
	AimBox rows = aim_attempt_taken_rows(attempt);
	AimAttempt *copy = NULL;

	for (int i = 0; i < aim_taken_rows_count(rows); i++)
	{
		AimTakenRow row = aim_taken_rows_get(rows, i);
		AimTakenRow moved = correction->new;

		if (row.digest != correction->old.digest && !may_be_corrected(correction, row))
			continue;
		if (!correction->stays)
			return true;

		/* A row that was not known for sure keeps its digest, and so stays in doubt. */
		if (row.digest != correction->old.digest)
			moved.digest = row.digest;
		if (moved.time == row.time && moved.digest == row.digest)
			continue;
		if (copy == NULL)
			copy = memcpy(palloc(offsetof(AimAttempt, data) + attempt->size_bytes), attempt,
						  offsetof(AimAttempt, data) + attempt->size_bytes);
		aim_taken_rows_set(aim_attempt_taken_rows(copy), i, moved);
	}
	aim_attempts_append(list, attempt, aim_attempt_data(copy != NULL ? copy : attempt));
	return copy != NULL;
}

/* Return true if one of a list of attempts lists a row. */
static bool
has_taken_rows(AimBox attempts)
{
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
		if (aim_attempt_taken_rows(attempt).size_bytes > 0)
			return true;
	return false;
}

/*
 * Drop the attempts that have taken a row which is deleted, or moved out of its profile.  If the
 * row stays there, they follow it.  "new" is the entry of the row after "old_row", or NULL.  None
 * of the profile's events may be waiting to be checked.  Leaves garbage in the current memory
 * context.
 */
void
aim_taken_rows_correct(const AimEventBuffer *buffer, AimTarget *target, const AimEntry *old,
					   AimEvent *old_row, const AimEntry *new)
{
	AimWrite *write = aim_entry_write(target, old);
	AimBox attempts = aim_write_attempts(target->writes, write);
	Correction correction = {.lookup.batch = &target->batch, .key_word = old->key_word};
	bool has_changed = false;
	StringInfoData list;
	TupleTableSlot *row;

	if (likely(!has_taken_rows(attempts)))
		return;
	row = MakeSingleTupleTableSlot(buffer->slot->tts_tupleDescriptor, &TTSOpsMinimalTuple);
	correction.lookup.identity = aim_row_image_identity(buffer->source);
	correction.old = aim_taken_row_of(ExecStoreMinimalTuple(&old_row->tuple, row, false),
									  correction.lookup.identity, old->time);
	correction.stays = (new != NULL) && (new->key_number == old->key_number);
	if (correction.stays)
		correction.new = aim_taken_row_of(
			ExecStoreMinimalTuple(&aim_chunk_next_event(old_row)->tuple, row, false),
			correction.lookup.identity, new->time);

	initStringInfo(&list);
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
		has_changed |= correct_attempt(&correction, attempt, &list);
	if (has_changed)
		replace_attempts(&target->batch, write, old->key_word, &list);
	pfree(list.data);
}

/*
 * Drop those attempts of a claimed profile that have taken a row from a time for which its key now
 * has none.  This is for rows that have gone unseen, as by TRUNCATE.  Call it in the sandbox, and
 * aim_taken_rows_end() after the last profile.  Leaves garbage in the current memory context.
 */
void
aim_taken_rows_verify(AimTakenRows *lookup, AimWrite *write, uint64 key_word)
{
	AimBox attempts = aim_write_attempts(lookup->batch->writes, write);
	bool has_changed = false;
	StringInfoData list;

	if (likely(!has_taken_rows(attempts)))
		return;
	initStringInfo(&list);
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
	{
		AimBox rows = aim_attempt_taken_rows(attempt);
		bool stays = true;

		for (int i = 0; stays && i < aim_taken_rows_count(rows); i++)
			stays = read_digests(lookup, key_word, aim_taken_rows_get(rows, i).time)->len > 0;
		if (stays)
			aim_attempts_append(&list, attempt, aim_attempt_data(attempt));
		has_changed |= !stays;
	}
	if (has_changed)
		replace_attempts(lookup->batch, write, key_word, &list);
}
