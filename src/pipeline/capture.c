/*
 * capture.c
 *		Building the match contexts of events as they are applied.
 *
 * Campaigns are checked some events later, but must see the profiles as they were at the event.  So
 * a match context has images of them: of its own profile before and after the event, and of the
 * neighbors, the profiles of other matrices that conditions name.
 *
 * Most profiles take no other event before their match context is evaluated.  So the image after
 * the event reads the version itself, and is *detached*, or copied, only if another event comes.  A
 * small hash table finds the match context of a profile.  It has no chains: if two profiles collide
 * the earlier is detached, which is always safe.  The image of a late event is always a copy, since
 * some of its windows may be read at an earlier time.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "campaign/table/event_columns.h"
#include "matrix/row_image.h"
#include "pipeline/capture.h"
#include "pipeline/neighbor.h"

/* Several times the capacity of a match queue, so that collisions are rare. */
#define AIM_CAPTURE_BUCKETS 4096

struct AimCapture
{
	AimEventBuffer *buffer;
	AimTarget *target;
	AimMatchQueue *queue;
	AimMatcher *matcher; /* NULL for aim_replay(), which checks no campaign */
	AimClosing *closing; /* NULL unless campaigns can close profiles */
	bool borrows;		 /* can an image read the version itself? */
	List *neighbors;
	List *old_neighbors;		  /* those that are read before the event */
	const AimEventIds *event_ids; /* NULL unless firings are kept with their events' ids */
	AimMatchContext **current;	  /* of the event that is being applied, by grouping set */

	/* Positions in the queue, by position in the write set.  Stale ones are not cleared. */
	uint32 mask;
	uint32 buckets[FLEXIBLE_ARRAY_MEMBER];
};

/* Begin to queue a match context for each event that a target takes. */
AimCapture *
aim_capture_begin(AimEventBuffer *buffer, AimTarget *target, AimMatchQueue *queue)
{
	uint32 nbuckets =
		pg_nextpower2_32(Min(4 * buffer->nevaluated * target->nsets + 1, AIM_CAPTURE_BUCKETS));
	AimCapture *capture = palloc0(offsetof(AimCapture, buckets) + nbuckets * sizeof(uint32));

	capture->buffer = buffer;
	capture->target = target;
	capture->queue = queue;
	capture->borrows = aim_reading_can_borrow(target->desc->inputs[AIM_INPUT_PROFILE].reading);
	if (target->firing != NULL)
	{
		capture->matcher = &target->firing->matcher;
		capture->closing = target->firing->closing;
		if (buffer->mode == AIM_INGEST_LIVE)
			capture->event_ids = target->matrix->layout->event_ids;
	}
	capture->neighbors = aim_neighbors_open(target->desc, buffer, buffer->local_targets, false);
	capture->old_neighbors = aim_neighbors_open(target->desc, buffer, buffer->local_targets, true);
	capture->current = palloc(target->nsets * sizeof(AimMatchContext *));
	capture->mask = nbuckets - 1;
	return capture;
}

/* Return the last of our match contexts in the queue that is in this profile's bucket, or NULL. */
static inline AimMatchContext *
find_in_bucket(const AimCapture *capture, uint32 write)
{
	uint32 position = capture->buckets[write & capture->mask];
	AimMatchContext *match;

	if (position >= (uint32) list_length(capture->queue->contexts))
		return NULL;
	match = list_nth(capture->queue->contexts, (int) position);
	return ((match->write ^ write) & capture->mask) == 0 && match->matcher == capture->matcher
			   ? match
			   : NULL;
}

static inline void
detach(const AimCapture *capture, const AimMatchContext *match)
{
	aim_profile_image_detach(&capture->target->desc->inputs[AIM_INPUT_PROFILE],
							 &match->images[AIM_INPUT_PROFILE]);
}

/* Copy a profile into any match context that still reads its version, which is about to change. */
void
aim_capture_detach(AimCapture *capture, uint32 write)
{
	const AimMatchContext *match;

	if (capture->closing != NULL)
		return;
	match = find_in_bucket(capture, write);
	if (match != NULL && match->write == write)
		detach(capture, match);
}

/* Return true if the match contexts have images of other matrices' profiles before the event. */
bool
aim_capture_has_old_neighbors(const AimCapture *capture)
{
	return capture->old_neighbors != NIL;
}

/* Have the images that are taken next be those for a match context's event. */
static inline void
prepare_images(const AimCapture *capture, const AimMatchContext *match, bool may_be_late)
{
	const AimMatchDesc *desc = capture->target->desc;

	if (may_be_late)
		aim_match_desc_set_event(desc, match->time);
	if (unlikely(desc->has_searches))
		aim_match_desc_set_searches(
			desc, ExecStoreMinimalTuple(match->event, capture->buffer->slot, false));
}

/*
 * If the current event's match contexts need images of other matrices before the event, begin them
 * with those.  No target may have taken the event yet.  "entries" is as for aim_capture_after().
 */
void
aim_capture_old_neighbors(AimCapture *capture, AimEntry *const *entries)
{
	const AimTarget *target = capture->target;
	AimEntry *entry = entries[target - capture->buffer->targets];
	MemoryContext caller = MemoryContextSwitchTo(capture->queue->context);

	for (int set = 0; capture->old_neighbors != NIL && set < target->nsets;
		 set++, entry = aim_entry_next(target, entry))
	{
		TimestampTz last_event_at;

		if (entry->key_number == AIM_NO_KEY)
			continue;
		last_event_at = aim_write_last_event_at(target->writes, aim_entry_write(target, entry));
		capture->current[set] = aim_match_context_create(target->desc, entry->time,
														 &capture->buffer->next_event->tuple);
		prepare_images(capture, capture->current[set], true);
		aim_neighbors_capture(capture->old_neighbors, capture->current[set], capture->buffer->slot,
							  entries, Max(entry->time, last_event_at));
	}
	MemoryContextSwitchTo(caller);
}

/*
 * Begin the match context of one entry of the current event, which its profile has not taken yet.
 * Call aim_capture_old_neighbors() first.
 */
void
aim_capture_before(AimCapture *capture, const AimEntry *entry, int set, const AimInputs *inputs)
{
	const AimTarget *target = capture->target;
	TimestampTz last_event_at =
		aim_write_last_event_at(target->writes, aim_entry_write(target, entry));
	MemoryContext caller = MemoryContextSwitchTo(capture->queue->context);
	AimMatchContext *match = likely(capture->old_neighbors == NIL)
								 ? aim_match_context_create(target->desc, entry->time,
															&capture->buffer->next_event->tuple)
								 : capture->current[set];
	bool has_old = aim_match_desc_has_old(target->desc);
	AimEventId event_id;

	match->matcher = capture->matcher;
	match->write = entry->key_number;
	match->is_first = last_event_at == DT_NOBEGIN;
	if (capture->event_ids != NULL && aim_event_ids_entry_of(capture->event_ids, inputs, &event_id))
		match->event_id = memcpy(palloc(sizeof(AimEventId)), &event_id, sizeof(AimEventId));

	prepare_images(capture, match,
				   has_old || entry->time < last_event_at || capture->neighbors != NIL ||
					   !capture->borrows);
	if (has_old)
		match->images[AIM_INPUT_OLD] =
			aim_profile_image_claimed(&target->desc->inputs[AIM_INPUT_OLD], target->writes,
									  entry->key_number, entry->key_word, entry->time);
	capture->current[set] = match;
	MemoryContextSwitchTo(caller);
}

/* Return true if an update has changed a column that concerns the target's live campaigns. */
static bool
concerns_live_campaigns(const AimCapture *capture, const AimMatchContext *match)
{
	TupleTableSlot *new = capture->buffer->slot;
	TupleTableSlot *old = MakeSingleTupleTableSlot(new->tts_tupleDescriptor, &TTSOpsMinimalTuple);
	AttrNumber changed;

	slot_getallattrs(ExecStoreMinimalTuple(match->old_event, old, false));
	slot_getallattrs(ExecStoreMinimalTuple(match->event, new, false));
	changed = aim_row_image_find_difference(
		old, new, aim_event_columns_for_live_update(capture->target->matrix));
	ExecDropSingleTupleTableSlot(old);
	return changed != InvalidAttrNumber;
}

/*
 * Like aim_capture_before(), for the new row of an update.  The target follows changes, and so has
 * one grouping set and no event_id.  A live campaign is not checked at an update that is a
 * correction only for the sake of others.
 */
void
aim_capture_before_update(AimCapture *capture, MinimalTuple old_row, const AimEntry *entry)
{
	const AimBinding *binding = capture->matcher->probe.binding;
	AimMatchContext *match;

	aim_capture_before(capture, entry, 0, NULL);
	match = capture->current[0];
	match->old_event = old_row;
	if (binding->on_update_not_live != NULL && !concerns_live_campaigns(capture, match))
	{
		match->checked = binding->on_update_not_live;
		match->checked_ids = binding->on_update_shadows;
	}
}

/* Add a complete match context to the queue. */
static inline void
enqueue(AimCapture *capture, AimMatchContext *match)
{
	AimMatchQueue *queue = capture->queue;

	/* A closing would free the version while later matches of the same context still read it. */
	if (capture->closing != NULL)
	{
		detach(capture, match);
		aim_closing_queued(capture->closing, match->write);
	}
	else
	{
		const AimMatchContext *earlier = find_in_bucket(capture, match->write);

		if (earlier != NULL && earlier->write != match->write)
			detach(capture, earlier);
		capture->buckets[match->write & capture->mask] = list_length(queue->contexts);
	}
	queue->contexts = lappend(queue->contexts, match);
}

/*
 * Complete and queue the match contexts of the current event, once all targets have taken it.
 * "entries" has the event's first entry for each target of the event buffer.
 */
void
aim_capture_after(AimCapture *capture, AimEntry *const *entries)
{
	const AimTarget *target = capture->target;
	const AimMatchInput *input = &target->desc->inputs[AIM_INPUT_PROFILE];
	AimEntry *entry = entries[target - capture->buffer->targets];
	MemoryContext caller = MemoryContextSwitchTo(capture->queue->context);

	for (int set = 0; set < target->nsets; set++, entry = aim_entry_next(target, entry))
	{
		AimMatchContext *match;
		AimPool *pool;
		AimObject *version;
		TimestampTz now;

		if (entry->key_number == AIM_NO_KEY)
			continue;
		match = capture->current[set];
		pool = &target->writes->store->pool;

		/* A rebuild leaves none if it has skipped the updated row, as too far ahead. */
		if (unlikely(!aim_store_profile_exists(aim_entry_write(target, entry)->version)))
			continue;
		version = aim_object_at(pool, aim_entry_write(target, entry)->version);
		now = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
		match->images[AIM_INPUT_PROFILE] =
			likely(entry->time == now && capture->borrows)
				? aim_profile_image_latest(input, pool, version, entry->key_word)
				: aim_profile_image_claimed(input, target->writes, entry->key_number,
											entry->key_word, now);
		if (capture->neighbors != NIL)
			aim_neighbors_capture(capture->neighbors, match, capture->buffer->slot, entries, now);
		enqueue(capture, match);
	}
	MemoryContextSwitchTo(caller);
}

/* Return false if the queue surely has no match context of an event of this profile. */
bool
aim_capture_may_be_queued(const AimCapture *capture, uint32 write)
{
	return find_in_bucket(capture, write) != NULL;
}
