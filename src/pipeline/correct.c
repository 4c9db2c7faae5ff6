/*
 * correct.c
 *		Applying updated and deleted rows to the profiles that a statement has claimed.
 *
 * A row is taken out of its profile by arithmetic where that is exact (aggregate/retract.c).  Where
 * it is not, the profile is *stale* until refill.c has read its rows again.  That is put off to the
 * end of the round, so that it happens once however many of the key's rows change.  But a campaign
 * must never see a stale window, so those that campaigns read are mended before each event that is
 * checked.
 */
#include "postgres.h"

#include "utils/inval.h"
#include "utils/snapmgr.h"

#include "aggregate/profile_size.h"
#include "aggregate/retract.h"
#include "expr/expression.h"
#include "persist/state_writer.h"
#include "pipeline/change_queue.h"
#include "pipeline/correct.h"
#include "pipeline/refill.h"
#include "pipeline/retain.h"

/* Each inexact entry takes a query.  Past this many in a profile, their whole windows are read. */
#define AIM_MAX_INEXACT_ENTRIES 16

/* The corrections of one target in one round. */
typedef struct AimCorrector
{
	MemoryContext context;
	bool rebuilds;		/* is every corrected profile rebuilt? */
	Bitmapset *watched; /* the groups that campaigns read */
	HTAB *stale;		/* of AimStale, by write */
	List *urgent;		/* the writes of those that campaigns may notice, some more than once */
	AimUnapplied *unapplied; /* made when first needed */
} AimCorrector;

/*
 * Return true if a row that is evaluated again is sure to give the event that its profile took.  It
 * may not if a function can change its mind, or if the row may have been skipped as too far ahead.
 */
static bool
can_retract(const AimDefinition *definition)
{
	return aim_expression_is_repeatable((Expr *) aim_definition_source_expressions(definition)) &&
		   !(definition->skip_bad_time && definition->max_ahead_us != AIM_NO_MAX_AHEAD);
}

/* Return the groups of a matrix that the campaigns of any of a buffer's targets read. */
static Bitmapset *
find_watched_groups(const AimEventBuffer *buffer, const AimMatrix *matrix)
{
	Bitmapset *groups = NULL;
	ListCell *cell;

	for (const AimTarget *target = buffer->targets; target < buffer->targets + buffer->ntargets;
		 target++)
		for (int i = 0; target->desc != NULL && i < target->desc->ninputs; i++)
			foreach (cell, target->desc->inputs[i].matrix->relid == matrix->relid
							   ? aim_reading_groups(target->desc->inputs[i].reading)
							   : NIL)
				groups = bms_add_member(groups, lfirst_int(cell));
	return groups;
}

/*
 * Prepare a target, whose round has begun, for corrections.  The current memory context must last
 * until the round ends.
 */
void
aim_correct_begin(const AimEventBuffer *buffer, AimTarget *target)
{
	target->corrector = palloc(sizeof(AimCorrector));
	*target->corrector = (AimCorrector){
		.context = CurrentMemoryContext,
		.rebuilds = buffer->is_distrusted || !can_retract(target->matrix->definition),
		.watched = find_watched_groups(buffer, target->matrix),
	};
}

/* Add a copy of an inexact entry to those of a profile, in the current memory context. */
static void
add_entry(AimInexact *inexact, const AimInexactEntry *entry)
{
	AimInexactEntry *copy;
	ListCell *cell;

	foreach (cell, inexact->entries)
	{
		AimInexactEntry *known = lfirst(cell);

		if (known->group == entry->group && known->period.start == entry->period.start)
		{
			known->places = bms_add_members(known->places, entry->places);
			return;
		}
	}
	if (list_length(inexact->entries) == AIM_MAX_INEXACT_ENTRIES)
	{
		inexact->groups = bms_add_member(inexact->groups, entry->group);
		return;
	}
	copy = palloc(sizeof(AimInexactEntry));
	*copy = (AimInexactEntry){entry->group, entry->period, bms_copy(entry->places)};
	inexact->entries = lappend(inexact->entries, copy);
}

static void
free_inexact(const AimInexact *inexact)
{
	ListCell *cell;

	foreach (cell, inexact->entries)
		bms_free(((AimInexactEntry *) lfirst(cell))->places);
	list_free_deep(inexact->entries);
	bms_free(inexact->groups);
}

/* Note what a correction has left inexact in a profile. */
static void
note_stale(AimCorrector *corrector, AimStale news)
{
	MemoryContext caller = MemoryContextSwitchTo(corrector->context);
	HASHCTL control = {
		.keysize = sizeof(uint32), .entrysize = sizeof(AimStale), .hcxt = corrector->context};
	bool is_watched = bms_overlap(news.inexact.groups, corrector->watched);
	AimStale *stale;
	ListCell *cell;
	bool found;

	if (corrector->stale == NULL)
		corrector->stale =
			hash_create("aim stale profiles", 16, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	stale = hash_search(corrector->stale, &news.write, HASH_ENTER, &found);
	if (!found)
		*stale = (AimStale){news.write, news.key_word};
	stale->inexact.groups = bms_add_members(stale->inexact.groups, news.inexact.groups);
	foreach (cell, news.inexact.entries)
	{
		add_entry(&stale->inexact, lfirst(cell));
		is_watched |= bms_is_member(((AimInexactEntry *) lfirst(cell))->group, corrector->watched);
	}
	stale->has_lost_newest |= news.has_lost_newest;
	stale->is_whole |= news.is_whole;

	if (news.is_whole || news.has_lost_newest || is_watched)
		corrector->urgent = lappend_int(corrector->urgent, (int) news.write);
	MemoryContextSwitchTo(caller);
}

static AimRecord
record_of(const AimTarget *target, const AimChunk *chunk, AimEntry *entry, AimRecordKind kind)
{
	return (AimRecord){kind,
					   entry->key_word,
					   entry->time,
					   {entry->values, aim_entry_present(target, entry),
						(const char *) chunk + chunk->boxes, entry->time}};
}

/*
 * Return true if a retraction must be applied and logged.  One that changes nothing need not,
 * unless the profile is big: its stored pieces may still have the event.
 */
static bool
is_needed(const AimTarget *target, const AimWrite *write, const AimRecord *record)
{
	const AimLayout *layout = target->matrix->layout;
	AimPool *pool = &target->writes->store->pool;
	AimObject *version = aim_object_at(pool, write->version);

	return aim_retract_has_effect(layout, pool, version, &record->inputs, record->replacement) ||
		   (aim_batch_record_erases(target->matrix, record) &&
			aim_profile_size_measure(layout, pool, version) > AIM_BIG_BYTES);
}

/* Take an event out of its profile, and put in "replacement" if that is not NULL. */
static void
retract(AimTarget *target, const AimChunk *chunk, AimEntry *entry, AimEntry *replacement)
{
	AimWrite *write = aim_entry_write(target, entry);
	TimestampTz last_event_at = aim_write_last_event_at(target->writes, write);
	AimRecord record = record_of(target, chunk, entry, AIM_RECORD_RETRACTION);
	AimRecord other;
	AimStale stale = {entry->key_number, entry->key_word,
					  .has_lost_newest = replacement == NULL && entry->time == last_event_at,
					  .is_whole = target->corrector->rebuilds || entry->time > last_event_at};

	if (replacement != NULL)
	{
		other = record_of(target, chunk, replacement, AIM_RECORD_EVENT);
		record.replacement = &other.inputs;
	}
	record.inexact = &stale.inexact;
	if (!stale.is_whole && is_needed(target, write, &record))
		aim_batch_apply(&target->batch, write, &record);
	if (stale.is_whole || stale.has_lost_newest || stale.inexact.groups != NULL ||
		stale.inexact.entries != NIL)
		note_stale(target->corrector, stale);
}

/* Add a corrected row's event to its profile, or note that the profile must be rebuilt. */
static void
add(AimTarget *target, const AimChunk *chunk, AimEntry *entry)
{
	AimRecord record = record_of(target, chunk, entry, AIM_RECORD_EVENT);

	if (target->corrector->rebuilds)
	{
		note_stale(target->corrector,
				   (AimStale){entry->key_number, entry->key_word, .is_whole = true});
		return;
	}
	if (target->retention_us != NULL)
		aim_retain_before_event(&target->batch, target->retention_us,
								aim_entry_write(target, entry), &record);
	aim_batch_apply_queued(&target->batch, aim_entry_write(target, entry), &record);
}

/*
 * Apply one correction: take the event "old" out of its profile, and add "new" to its own.  Either
 * may be NULL.  Leaves garbage in the current memory context.
 */
void
aim_correct_apply(AimTarget *target, const AimChunk *chunk, AimEntry *old, AimEntry *new)
{
	if (old != NULL && new != NULL && old->key_number == new->key_number && old->time == new->time)
	{
		retract(target, chunk, old, new);
		return;
	}

	/*
	 * In this order, moving a key's newest row to a later time leaves no doubt about last_event_at.
	 */
	if (new != NULL)
		add(target, chunk, new);
	if (old != NULL)
		retract(target, chunk, old, NULL);
}

/* Mend a stale profile, to be as it should after the buffer's rows before "position". */
static void
mend_profile(const AimEventBuffer *buffer, AimTarget *target, AimKeyRows *rows,
			 const AimStale *stale, uint64 position)
{
	AimCorrector *corrector = target->corrector;
	TupleTableSlot *row =
		MakeSingleTupleTableSlot(buffer->slot->tts_tupleDescriptor, &TTSOpsMinimalTuple);
	AimLaterRows later = {0};

	if (position < buffer->nevaluated)
	{
		MemoryContext caller = MemoryContextSwitchTo(corrector->context);

		if (corrector->unapplied == NULL)
			corrector->unapplied = aim_unapplied_create(buffer, (int) (target - buffer->targets));
		MemoryContextSwitchTo(caller);
		later = aim_unapplied_find(corrector->unapplied, stale->write, position, row);
	}
	if (stale->is_whole || later.added != NULL)
		aim_refill_profile(target, rows, stale, later, row);
	else
		aim_refill_windows(target, rows, stale);
}

/* Mend those of a target's profiles in a list of writes that are still stale. */
static void
mend(const AimEventBuffer *buffer, AimTarget *target, const List *writes, uint64 position)
{
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext scratch;
	AimKeyRows *rows;
	ListCell *cell;

	aim_change_queue_distrust(buffer->source);

	/* A partition may have been attached since this transaction locked the source. */
	AcceptInvalidationMessages();
	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	aim_batch_enter_sandbox(&target->batch);
	rows = aim_key_rows_begin(target->matrix);
	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim refill", ALLOCSET_DEFAULT_SIZES);

	foreach (cell, writes)
	{
		uint32 write = (uint32) lfirst_int(cell);
		const AimStale *stale = hash_search(target->corrector->stale, &write, HASH_FIND, NULL);

		if (stale == NULL)
			continue;
		MemoryContextSwitchTo(scratch);
		mend_profile(buffer, target, rows, stale, position);
		MemoryContextReset(scratch);
		free_inexact(&stale->inexact);
		hash_search(target->corrector->stale, &write, HASH_REMOVE, NULL);
	}

	aim_key_rows_end(rows);
	aim_batch_leave_sandbox(&target->batch);
	PopActiveSnapshot();
	MemoryContextSwitchTo(caller);
}

/*
 * Refill the stale profiles that campaigns could notice, in all of a buffer's targets.  The rows
 * before "position" have been applied.
 */
void
aim_correct_mend_watched(AimEventBuffer *buffer, uint64 position)
{
	for (AimTarget *target = buffer->targets; target < buffer->targets + buffer->ntargets; target++)
	{
		if (target->corrector == NULL || target->corrector->urgent == NIL ||
			(target->desc == NULL && !target->is_neighbor))
			continue;
		mend(buffer, target, target->corrector->urgent, position);
		list_free(target->corrector->urgent);
		target->corrector->urgent = NIL;
	}
}

/* Mend all of a target's stale profiles. */
static void
mend_stale(const AimEventBuffer *buffer, AimTarget *target)
{
	HTAB *profiles = target->corrector->stale;
	const AimStale *stale;
	HASH_SEQ_STATUS status;
	List *writes = NIL;

	if (profiles == NULL || hash_get_num_entries(profiles) == 0)
		return;
	hash_seq_init(&status, profiles);
	while ((stale = hash_seq_search(&status)) != NULL)
		writes = lappend_int(writes, (int) stale->write);
	mend(buffer, target, writes, aim_event_buffer_position(buffer));
}

/* Mend the stale profiles of all a buffer's targets, whatever campaigns name of them. */
void
aim_correct_mend_all(AimEventBuffer *buffer)
{
	for (AimTarget *target = buffer->targets; target < buffer->targets + buffer->ntargets; target++)
		if (target->corrector != NULL)
			mend_stale(buffer, target);
}

/* Mend all of a target's stale profiles, at the end of its round. */
void
aim_correct_end(const AimEventBuffer *buffer, AimTarget *target)
{
	mend_stale(buffer, target);
	target->corrector = NULL;
}
