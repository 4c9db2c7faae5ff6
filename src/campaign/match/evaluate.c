/*
 * evaluate.c
 *		Finding the campaigns that match each match context of a queue.
 *
 * As events are applied, their match contexts gather in a queue.  They are then evaluated together,
 * in three passes.  The index finds the candidates (here), the executor decides those that the
 * index could not (residual.c), and the caller's receiver gets the matches in order.  So many
 * events share one subtransaction, where one is needed at all.
 *
 * The matches of campaigns that only count are never looked at one by one; see bit_counters.c.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "campaign/match/block_probe.h"
#include "campaign/match/evaluate.h"
#include "campaign/match/residual.h"
#include "campaign/match/unchecked.h"

/* Candidates are decided and passed on once there are this many. */
#define AIM_MANY_CANDIDATES 16384

/* What a batched block has found for a match context.  Kept only if it has candidates. */
typedef struct BlockResult
{
	int block;
	AimBlockMatch result;
} BlockResult;

static inline void
count_matches(AimMatcher *matcher, int block, const uint64 *matches)
{
	if (unlikely(matcher->counts[block] == NULL))
		matcher->counts[block] = aim_bit_counters_create(matcher->context);
	aim_bit_counters_add(matcher->counts[block], matches);
}

static inline void
add_candidate(AimMatchQueue *queue, AimCandidate candidate)
{
	if (unlikely(queue->ncandidates == queue->candidates_capacity))
	{
		queue->candidates_capacity *= 2;
		queue->candidates =
			repalloc(queue->candidates, queue->candidates_capacity * sizeof(AimCandidate));
	}
	queue->candidates[queue->ncandidates++] = candidate;
}

/*
 * Add the live and shadow campaigns that a block says match, and all that it is unsure of, to the
 * queue.
 */
static void
add_candidates(AimMatchQueue *queue, AimMatchContext *match, int number,
			   const AimBlockMatch *result)
{
	const AimBlock *block = match->matcher->probe.binding->blocks[number].block;

	for (int word = 0; word < AIM_BLOCK_WORDS; word++)
	{
		queue->any_unsure |= result->unsure[word] != 0;
		for (uint64 bits = (result->sure[word] & block->can_fire[word]) | result->unsure[word];
			 bits != 0; bits &= bits - 1)
		{
			int bit = word * 64 + pg_rightmost_one_pos64(bits);

			add_candidate(queue, (AimCandidate){match, aim_block_member(block, bit)->id,
												number * AIM_BLOCK_CAMPAIGNS + bit,
												(result->unsure[word] & aim_bit(bit)) != 0
													? AIM_OUTCOME_UNSURE
													: AIM_OUTCOME_SURE});
		}
	}
}

static inline bool
has_candidates(const AimBlock *block, const AimBlockMatch *result)
{
	uint64 any = 0;

	for (int word = 0; word < AIM_BLOCK_WORDS; word++)
		any |= (result->sure[word] & block->can_fire[word]) | result->unsure[word];
	return any != 0;
}

/* Take the campaigns that are not checked for a match context out of what a block has found. */
static inline void
leave_out(const AimMatchContext *match, int number, AimBlockMatch *result)
{
	const uint64 *checked = aim_match_context_checked(match, number);

	aim_unchecked_leave_out(match, number, result);
	for (int word = 0; unlikely(checked != NULL) && word < AIM_BLOCK_WORDS; word++)
	{
		result->sure[word] &= checked[word];
		result->unsure[word] &= checked[word];
	}
}

/* Count a batched block's matches for a match context, and keep them if any is a candidate. */
static void
keep_block_result(AimMatchContext *match, int number, AimBlockMatch *result)
{
	BlockResult *kept;

	leave_out(match, number, result);
	count_matches(match->matcher, number, result->sure);
	if (!has_candidates(match->matcher->probe.binding->blocks[number].block, result))
		return;
	kept = palloc(sizeof(BlockResult));
	*kept = (BlockResult){number, *result};
	match->block_results = lappend(match->block_results, kept);
}

/* Read the eager operands of a matcher's match contexts, and probe its batched blocks for all. */
static void
probe_batched_blocks(const List *contexts, AimMatcher *matcher)
{
	AimBinding *binding = matcher->probe.binding;
	AimMatchContext **own = palloc(list_length(contexts) * sizeof(AimMatchContext *));
	AimBlockMatch *results;
	int count = 0;
	ListCell *cell;

	foreach (cell, contexts)
		if (((AimMatchContext *) lfirst(cell))->matcher == matcher &&
			likely(((AimMatchContext *) lfirst(cell))->absences == NIL))
			own[count++] = lfirst(cell);
	if (count == 0)
		return;
	for (int i = 0; i < count; i++)
		aim_unchecked_find(matcher, own[i]);
	aim_probe_read_eager(&matcher->probe, own, count);
	if (!matcher->uses_index)
		return;

	results = palloc(count * sizeof(AimBlockMatch));
	foreach (cell, binding->batched)
	{
		CHECK_FOR_INTERRUPTS();
		aim_block_probe_batch(&matcher->probe.eager, &binding->blocks[lfirst_int(cell)], results);
		for (int i = 0; i < count; i++)
			keep_block_result(own[i], lfirst_int(cell), &results[i]);
	}
}

/* Leave some of a block's campaigns to the executor, or all if "which" is NULL. */
static void
bypass_index(const AimBlock *block, const uint64 *which, TimestampTz time, AimBlockMatch *result)
{
	for (int bit = 0; bit < block->ncampaigns; bit++)
	{
		const AimCampaign *campaign = aim_block_campaign(block, bit);

		if (which != NULL && (which[bit / 64] & aim_bit(bit)) == 0)
			continue;
		result->sure[bit / 64] &= ~aim_bit(bit);
		result->unsure[bit / 64] &= ~aim_bit(bit);
		if (aim_campaign_is_indexed(campaign) && aim_campaign_is_valid_at(campaign, time))
			result->unsure[bit / 64] |= aim_bit(bit);
	}
}

/* Probe one block for a match context.  If this raises an error, it has had no effect. */
static inline void
visit_block(AimMatchQueue *queue, AimMatchContext *match, int number)
{
	AimMatcher *matcher = match->matcher;
	const AimBoundBlock *bound = &matcher->probe.binding->blocks[number];
	bool is_asked = matcher->uses_index && !bound->lacks_column;
	AimBlockMatch result;

	if (!is_asked || !aim_block_probe(&matcher->probe, bound, &result))
	{
		if (likely(is_asked && !bound->has_untrusted))
			return;
		result = (AimBlockMatch){0};
	}
	if (unlikely(!is_asked || bound->has_untrusted))
		bypass_index(bound->block, is_asked ? bound->untrusted : NULL, match->time, &result);

	leave_out(match, number, &result);
	count_matches(matcher, number, result.sure);
	add_candidates(queue, match, number, &result);
}

static inline bool
is_all_batched(const AimMatcher *matcher)
{
	const AimBinding *binding = matcher->probe.binding;

	return matcher->uses_index && list_length(binding->batched) == binding->nblocks;
}

/* List the blocks that the current match context has to probe alone, and return their number. */
static int
list_visits(AimMatcher *matcher)
{
	if (likely(matcher->uses_index))
		return aim_probe_list_blocks(&matcher->probe, matcher->visits);
	for (int i = 0; i < matcher->probe.binding->nblocks; i++)
		matcher->visits[i] = i;
	return matcher->probe.binding->nblocks;
}

/*
 * Find the candidates of the next match contexts, until there are many or no context is left.  If
 * this is called again after an error, it goes on from where it was.
 */
static void
ask_index(AimGuard *guard, void *arg)
{
	AimMatchQueue *queue = arg;

	for (; queue->next_context < list_length(queue->contexts) &&
		   (queue->has_begun_context || queue->ncandidates < AIM_MANY_CANDIDATES);
		 queue->next_context++)
	{
		AimMatchContext *match = list_nth(queue->contexts, queue->next_context);
		AimMatcher *matcher = match->matcher;
		ListCell *cell;

		CHECK_FOR_INTERRUPTS();
		if (unlikely(match->absences != NIL))
		{
			foreach (cell, match->absences)
				add_candidate(queue, *(const AimCandidate *) lfirst(cell));
			continue;
		}
		matcher->probe.guard = guard;
		if (!queue->has_begun_context)
		{
			foreach (cell, match->block_results)
				add_candidates(queue, match, ((BlockResult *) lfirst(cell))->block,
							   &((BlockResult *) lfirst(cell))->result);
			if (!is_all_batched(matcher))
				aim_probe_set_current(&matcher->probe, match);
			queue->has_begun_context = true;
			queue->nvisits = -1;
			queue->next_visit = 0;
		}
		if (queue->nvisits < 0)
			queue->nvisits = list_visits(matcher);
		for (; queue->next_visit < queue->nvisits; queue->next_visit++)
			visit_block(queue, match, matcher->visits[queue->next_visit]);
		matcher->ncounted++;
		queue->has_begun_context = false;
	}
}

/*
 * Call ask_index() in a subtransaction.  An error in computing an operand is no campaign's error
 * yet, as its condition may never get that far.  So the operand is left to the executor.
 */
static void
ask_index_guarded(AimMatchQueue *queue)
{
	ErrorData *error;

	while ((error = aim_guard_try(ask_index, queue)) != NULL)
	{
		if (!queue->has_begun_context ||
			!aim_probe_recover(&((AimMatchContext *) list_nth(queue->contexts, queue->next_context))
									->matcher->probe))
			ReThrowError(error);
		FreeErrorData(error);
		aim_match_queue_recover(queue);
	}
}

/*
 * Probe the batched blocks, which runs no user code.  Returns whether the other blocks have
 * computed operands, and so can raise errors.
 */
static bool
prepare_match_contexts(AimMatchQueue *queue)
{
	const List *contexts = queue->contexts;
	List *matchers = NIL;
	bool computes = false;
	ListCell *cell;

	foreach (cell, contexts)
	{
		AimMatcher *matcher = ((AimMatchContext *) lfirst(cell))->matcher;

		if (matchers == NIL || matcher != llast(matchers))
			matchers = list_append_unique_ptr(matchers, matcher);
	}

	foreach (cell, matchers)
	{
		AimMatcher *matcher = lfirst(cell);

		computes |= matcher->probe.binding->has_computed;
		queue->has_patterns |= matcher->probe.binding->patterns != NIL;
		queue->has_emit |= matcher->probe.binding->has_emit;
		if (matcher->ncounted + list_length(contexts) >= 1 << AIM_COUNT_SLICES)
			aim_matcher_count(matcher);
		probe_batched_blocks(contexts, matcher);
	}
	return computes;
}

/*
 * Check the match contexts of a queue against their campaigns, count the matches, and pass those of
 * live and shadow campaigns to "receive".  The caller clears the queue afterwards.
 */
void
aim_match_queue_evaluate(AimMatchQueue *queue, AimMatchReceiver receive, void *arg)
{
	MemoryContext caller = MemoryContextSwitchTo(queue->context);
	bool computes = prepare_match_contexts(queue);

	while (queue->next_context < list_length(queue->contexts))
	{
		if (computes)
			ask_index_guarded(queue);
		else
			ask_index(NULL, queue);
		if (queue->any_unsure)
			aim_residuals_decide(queue);
		if (queue->ncandidates > 0 || queue->has_patterns)
			receive(queue->candidates, queue->ncandidates, arg);
		queue->ncandidates = 0;
		queue->any_unsure = false;
	}
	MemoryContextSwitchTo(caller);
}
