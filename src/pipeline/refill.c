/*
 * refill.c
 *		Filling a claimed profile, or some of its windows, from the source again.
 *
 * The rows are read under a snapshot that is taken after the claim.  Every other transaction that
 * has changed the key's rows has then either committed, and the snapshot sees that, or it has yet
 * to claim the profile, and will correct it afterwards.  What is read is logged, so a replay needs
 * no source.
 *
 * recompute.c also rebuilds profiles from rows, but many keys at once, as a statement of its own.
 * That cannot begin while another is applying its events, which is when a correction needs this.
 * So here one key's rows go straight into the running batch, and mostly only those of some windows.
 */
#include "postgres.h"

#include "aggregate/places.h"
#include "matrix/row_image.h"
#include "pipeline/refill.h"
#include "pipeline/retain.h"
#include "shmem/fault.h"

/* The state of refilling one profile. */
typedef struct Refill
{
	AimTarget *target;
	AimKeyRows *rows;
	AimWrite *write;
	uint64 key_word;
	const Bitmapset *places; /* of the accumulators that are filled; NULL for all */
	HTAB *skipped;			 /* the rows to leave out, or NULL */
} Refill;

/* An AimEventVisitor: give an event to the profile. */
static void
add_event(TupleTableSlot *row, AimKey key, const AimInputs *inputs, void *arg)
{
	const Refill *refill = arg;
	AimTarget *target = refill->target;
	AimRecord record = {refill->places != NULL ? AIM_RECORD_PARTIAL : AIM_RECORD_EVENT, key.word,
						inputs->time, *inputs};

	if (refill->skipped != NULL &&
		aim_row_image_take(refill->skipped,
						   aim_row_image_digest(row, target->matrix->source_attnos)) != NULL)
		return;
	record.inputs.places = refill->places;
	if (refill->places == NULL && target->retention_us != NULL)
		aim_retain_before_event(&target->batch, target->retention_us, refill->write, &record);
	aim_batch_apply(&target->batch, refill->write, &record);
	aim_fault_at_step("refill");
}

/*
 * Rebuild a whole profile from the source's rows, without the changes in "later".  "row" is a slot
 * for the source's minimal tuples.
 */
void
aim_refill_profile(AimTarget *target, AimKeyRows *rows, const AimStale *stale, AimLaterRows later,
				   TupleTableSlot *row)
{
	Refill refill = {target, rows, &target->writes->writes[stale->write], stale->key_word,
					 .skipped = later.added};
	ListCell *cell;

	aim_batch_forget_events(&target->batch, refill.write, stale->key_word);
	aim_key_rows_visit(rows, stale->key_word, DT_NOBEGIN, add_event, &refill);

	refill.skipped = NULL;
	foreach (cell, later.removed)
	{
		slot_getallattrs(ExecStoreMinimalTuple(lfirst(cell), row, false));
		aim_key_rows_evaluate(rows, row, add_event, &refill);
	}
}

/* Return the groups whose contents depend on which of two times is a profile's last event's. */
static Bitmapset *
find_moved_groups(const AimLayout *layout, TimestampTz before, TimestampTz after)
{
	Bitmapset *groups = NULL;

	for (int i = 0; i < layout->ngroups; i++)
	{
		const AimWindow *window = &layout->groups[i].window;

		if (layout->groups[i].retention != AIM_NO_RETENTION || aim_window_kind(window)->decays ||
			aim_period_move_horizon(&(AimHorizon){0}, window, layout->zone, before) !=
				aim_period_move_horizon(&(AimHorizon){0}, window, layout->zone, after))
			groups = bms_add_member(groups, i);
	}
	return groups;
}

/* Return the time of the oldest event that some groups of an emptied profile have to be given. */
static TimestampTz
find_start(const Refill *refill, const Bitmapset *groups)
{
	const AimLayout *layout = refill->target->matrix->layout;
	AimPool *pool = &refill->target->writes->store->pool;
	TimestampTz start = DT_NOEND;

	for (int number = -1; start != DT_NOBEGIN && (number = bms_next_member(groups, number)) >= 0;)
	{
		const AimWindowGroup *group = &layout->groups[number];
		TimestampTz own =
			group->eviction == AIM_EVICT_BY_COUNT
				? aim_key_rows_nth_newest(refill->rows, refill->key_word, group->window.size)
				: aim_retention_held_from(&(AimRetention){
					  layout, group, pool, aim_object_at(pool, refill->write->version)});

		start = Min(start, own);
	}
	return start;
}

/* Empty one entry of some accumulators' trees, and give it its events again. */
static void
refill_entry(Refill *refill, const AimInexactEntry *entry)
{
	refill->places = entry->places;
	aim_batch_apply(&refill->target->batch, refill->write,
					&(AimRecord){AIM_RECORD_EMPTYING, refill->key_word,
								 .inputs.places = entry->places, .last_event_at = DT_NOBEGIN,
								 .entry_time = entry->period.start});
	aim_key_rows_visit_period(refill->rows, refill->key_word, entry->period, add_event, refill);
}

/*
 * Bring a stale profile's last_event_at and inexact windows in line with the source, which must
 * have no change that the profile has yet to take.  Only the rows that those windows hold are read.
 */
void
aim_refill_windows(AimTarget *target, AimKeyRows *rows, const AimStale *stale)
{
	const AimLayout *layout = target->matrix->layout;
	Refill refill = {target, rows, &target->writes->writes[stale->write], stale->key_word};
	TimestampTz before = aim_write_last_event_at(target->writes, refill.write);
	TimestampTz after =
		stale->has_lost_newest ? aim_key_rows_newest(rows, stale->key_word) : before;
	Bitmapset *groups = stale->inexact.groups;
	AimRecord emptying = {AIM_RECORD_EMPTYING, stale->key_word,
						  .last_event_at = after < before ? after : DT_NOBEGIN,
						  .entry_time = DT_NOBEGIN};
	ListCell *cell;

	if (after == DT_NOBEGIN)
	{
		aim_batch_forget_events(&target->batch, refill.write, stale->key_word);
		return;
	}
	if (after < before)
		groups = bms_union(groups, find_moved_groups(layout, before, after));

	emptying.inputs.places = refill.places = aim_places_of_groups(layout, groups);
	if (after < before || !bms_is_empty(groups))
		aim_batch_apply(&target->batch, refill.write, &emptying);
	if (!bms_is_empty(groups))
		aim_key_rows_visit(rows, stale->key_word, find_start(&refill, groups), add_event, &refill);

	foreach (cell, stale->inexact.entries)
		if (!bms_is_member(((AimInexactEntry *) lfirst(cell))->group, groups))
			refill_entry(&refill, lfirst(cell));
}
