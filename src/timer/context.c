/*
 * context.c
 *		What both halves of a timer check share: its campaigns, its clock and its match contexts.
 *
 * A timer's match context is an event's without the event, so the index, the executor and the
 * policy serve both.  The shared index only lists timers.  They are compiled for each check, since
 * which of them are due together changes from one to the next.
 */
#include "postgres.h"

#include "campaign/firing/policy.h"
#include "distributed/placement/shard.h"
#include "pipeline/neighbor.h"
#include "store/marks.h"
#include "store/newest.h"
#include "timer/context.h"
#include "settings.h"
#include "expr/clock.h"

/* List the campaigns of these ids that are still timers of that owner, and not off. */
static List *
find_campaigns(const AimIndex *index, const AimTimers *timers)
{
	List *campaigns = NIL;

	for (int i = 0; i < timers->count; i++)
	{
		const AimCampaign *campaign = aim_index_find_campaign(index, timers->ids[i]);

		if (campaign != NULL && campaign->check_every_us != AIM_ON_EVENTS &&
			campaign->mode != AIM_MODE_OFF && campaign->owner == timers->owner)
			campaigns = lappend(campaigns, unconstify(AimCampaign *, campaign));
	}
	return campaigns;
}

/*
 * Make a context for a binding of some timers, in the current memory context.  The caller must then
 * set its clock.  "local_targets" is as for aim_neighbors_open().
 */
AimTimerContext *
aim_timer_context_create(AimBinding *binding, List *campaigns, const List *local_targets)
{
	AimTimerContext *context = palloc0(sizeof(AimTimerContext));

	context->matrix = binding->desc->matrix;
	context->campaigns = campaigns;
	context->binding = binding;
	context->warnings.context = CurrentMemoryContext;
	context->neighbors = aim_neighbors_open(binding->desc, NULL, local_targets, false);
	if (context->neighbors != NIL)
		context->event = aim_matrix_event_slot(context->matrix);
	aim_reading_add_marks(aim_timer_context_input(context)->reading);
	aim_match_queue_begin(&context->queue, aim_match_queue_capacity(binding));
	return context;
}

/*
 * Set the time at which profiles are read.  "due_at" is as for aim_reading_set_due(), and "newest"
 * is the time of the matrix's newest event.
 */
void
aim_timer_context_set_clock(AimTimerContext *context, TimestampTz clock, TimestampTz due_at,
							TimestampTz newest)
{
	context->clock = clock;
	context->idle_through = aim_matrix_idle_through(context->matrix, newest);
	aim_reading_set_clock(aim_timer_context_input(context)->reading, clock);
	aim_match_desc_set_due(context->binding->desc, due_at);
}

/*
 * Return the instant on a matrix's clock at which some timers count as due, or DT_NOBEGIN for none.
 * aim.clock stands in for that instant too.  An event clock has it only if it has reached it, and
 * has not run ahead of the wall clock.
 */
static TimestampTz
find_due_time(const AimTimers *timers, TimestampTz clock)
{
	TimestampTz setting;

	if (aim_settings_clock(&setting))
		return setting;
	return timers->due_at <= clock && clock <= aim_clock_now() + USECS_PER_MINUTE ? timers->due_at
																				  : DT_NOBEGIN;
}

/*
 * Prepare to check some timers now, in the current memory context.  Returns NULL if there is
 * nothing to check: the timers are gone, an event clock has had no event, or the matrix's nodes do
 * the checking.  Otherwise the caller must close the index version in the end.
 *
 * Any claims must have been taken, so that the index version knows the campaigns of all marks.
 */
AimTimerContext *
aim_timer_context_begin(AimMatrix *matrix, AimStore *store, const AimTimers *timers)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimIndexVersion *index_version = aim_index_version_open(handle, matrix);
	List *campaigns = find_campaigns(&index_version->index, timers);
	TimestampTz newest = aim_newest_time(store, matrix);
	TimestampTz clock = aim_matrix_clock(matrix, newest);
	AimTimerContext *context;

	if (campaigns == NIL || clock == DT_NOBEGIN || aim_matrix_is_distributed(matrix))
	{
		aim_index_version_close(index_version);
		return NULL;
	}

	context = aim_timer_context_create(aim_binding_for_timers(matrix, campaigns), campaigns, NIL);
	context->store = store;
	context->index_version = index_version;
	context->pending = aim_pending_counts_open(handle, store);
	context->is_of_share = matrix->definition->kind == AIM_MATRIX_SHARE;
	if (context->is_of_share)
		context->share = aim_share_find(matrix->definition->uid);
	aim_timer_context_set_clock(context, clock, find_due_time(timers, clock), newest);
	return context;
}

/* Return whether another node checks this key's timers.  Its marks must then be left alone. */
static bool
is_on_other_node(const AimTimerContext *context, uint64 key_word)
{
	return context->is_of_share &&
		   (context->share == NULL ||
			!bms_is_member(aim_shard_of_key(context->matrix, key_word), context->share->timed));
}

/*
 * Make a match context for a profile image that was read at the timer's clock.  It is queued if the
 * profile exists for a reader, or the dimension lists its key.  Otherwise it is returned only for
 * the sake of its marks.  Call this in the queue's memory context.
 */
AimMatchContext *
aim_timer_context_queue(AimTimerContext *context, AimMatcher *matcher, AimProfileImage image,
						bool is_listed)
{
	AimMatchContext *match = aim_match_context_create(context->binding->desc, context->clock, NULL);
	bool exists = image.profile->last_event_at > context->idle_through;

	if (!exists && image.profile->last_event_at != DT_NOBEGIN)
	{
		AimBox marks = image.profile->boxes[AIM_REF_MARKS];

		image = aim_profile_image_empty(aim_timer_context_input(context), &image.key_word,
										context->clock);
		image.profile->boxes[AIM_REF_MARKS] = marks;
	}
	match->matcher = matcher;
	match->images[AIM_INPUT_PROFILE] = image;
	if (is_on_other_node(context, image.key_word))
	{
		image.profile->boxes[AIM_REF_MARKS] = (AimBox){0};
		return match;
	}
	if (!exists && !is_listed)
		return match;

	if (context->neighbors != NIL)
	{
		match->event = aim_neighbors_event_of_key(context->matrix, context->event, image.key_word);
		aim_neighbors_capture(context->neighbors, match, context->event, NULL,
							  aim_match_context_now(match));
		match->event = NULL;
	}
	context->queue.contexts = lappend(context->queue.contexts, match);
	return match;
}

/*
 * Count the match marks of an evaluated match context whose campaigns no longer match.  Unless
 * "marks" is NULL it gets their ids, in rising order, and must have room for one of each campaign.
 */
int
aim_timer_context_ended_matches(const AimTimerContext *context, AimMatchContext *match,
								int64 *marks)
{
	AimBox held = aim_match_context_marks(match);
	int count = 0;

	for (int i = list_length(context->campaigns) - 1; held.data != NULL && i >= 0; i--)
	{
		const AimCampaign *campaign = list_nth(context->campaigns, i);
		int64 id = campaign->id;

		if (!aim_campaign_can_fire(campaign) || aim_marks_find(held, aim_match_mark(id)) == NULL ||
			aim_match_context_keeps_match(match, id))
			continue;
		if (marks != NULL)
			marks[count] = aim_match_mark(id);
		count++;
	}
	return count;
}

/*
 * Fire the queue's matches into a sink, and clear the queue.  "matches" lists the match contexts of
 * a batch's profiles that have been made since it was last cleared, queued or not.  They lose the
 * match marks of the campaigns that no longer match.
 */
void
aim_timer_context_fire(AimTimerContext *context, AimBatch *batch, const List *matches,
					   AimSink *sink)
{
	int64 *marks =
		MemoryContextAlloc(context->queue.context, list_length(context->campaigns) * sizeof(int64));
	bool is_sandboxed = false;
	ListCell *cell;

	aim_fire_queue(&context->queue, sink);
	foreach (cell, matches)
	{
		AimMatchContext *match = lfirst(cell);
		int count = aim_timer_context_ended_matches(context, match, marks);

		if (count == 0)
			continue;
		if (!is_sandboxed)
			aim_batch_enter_sandbox(batch);
		is_sandboxed = true;
		aim_fire_clear_marks(batch, match->write, match->images[AIM_INPUT_PROFILE].key_word,
							 aim_match_context_now(match), marks, count);
	}
	if (is_sandboxed)
		aim_batch_leave_sandbox(batch);
	aim_match_queue_clear(&context->queue);
}
