/*
 * unchecked.c
 *		Leaving out the campaigns that name a window which could not be read.
 *
 * A window is unavailable to an event that is later than its lateness, or than what the profile has
 * retained; see aggregate/reading.c.  Every campaign that names it is then *unchecked* for that
 * event, even if another part of its condition would have decided.  So the count of unchecked
 * events does not depend on the index, or on the order in which a condition's parts run.  A pattern
 * is also unchecked for an event that is later than its WITHIN.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"

#include "campaign/match/unchecked.h"
#include "matrix/columns.h"

/* The campaigns of a block that name one window of one match input. */
typedef struct WindowUsers
{
	int input;
	int group;
	uint64 campaigns[AIM_BLOCK_WORDS];
} WindowUsers;

/* Return the attnos of an input's columns whose values depend on a group's window. */
Bitmapset *
aim_unchecked_dependent_columns(const AimMatchInput *input, int group)
{
	Bitmapset *attnos = NULL;

	for (int member = -1; (member = bms_next_member(input->attnos, member)) >= 0;)
	{
		const AimColumns *column = aim_columns_choose(input->matrix, bms_make_singleton(member));

		if (list_member_int(aim_reading_groups(aim_columns_reading(column, DT_NOBEGIN)), group))
			attnos = bms_add_member(attnos, member + FirstLowInvalidHeapAttributeNumber);
	}
	return attnos;
}

/* Set the bits of those of a block's campaigns that name one of some columns of an input. */
static void
find_users(const AimBlock *block, const AimMatchInput *input, const Bitmapset *attnos,
		   uint64 *campaigns)
{
	for (int bit = 0; bit < block->ncampaigns; bit++)
	{
		const AimBlockMember *member = aim_block_member(block, bit);
		const AimColumnRef *columns = aim_flat_at(block, member->columns);

		for (int i = 0; i < member->ncolumns; i++)
			if (columns[i].scope == input->scope && columns[i].is_old == input->is_old &&
				bms_is_member(columns[i].attno, attnos))
				campaigns[bit / 64] |= aim_bit(bit);
	}
}

/* Return an array with the WindowUsers of each block.  It is made once, and kept in the binding. */
static const WindowUsers *
users_of(AimBinding *binding, int input, int group)
{
	const AimMatchInput *from = &binding->desc->inputs[input];
	const Bitmapset *attnos;
	MemoryContext caller;
	WindowUsers *users;
	ListCell *cell;

	foreach (cell, binding->window_users)
	{
		users = lfirst(cell);
		if (users->input == input && users->group == group)
			return users;
	}
	attnos = aim_unchecked_dependent_columns(from, group);
	caller = MemoryContextSwitchTo(binding->desc->context);
	users = palloc(binding->nblocks * sizeof(WindowUsers));
	for (int i = 0; i < binding->nblocks; i++)
	{
		users[i] = (WindowUsers){input, group};
		find_users(binding->blocks[i].block, from, attnos, users[i].campaigns);
	}
	binding->window_users = lappend(binding->window_users, users);
	MemoryContextSwitchTo(caller);
	return users;
}

/* Return a match context's bitset of unchecked campaigns, after making it if need be. */
static uint64 *
unchecked_of(const AimBinding *binding, AimMatchContext *match)
{
	if (match->unchecked == NULL)
		match->unchecked = palloc0(sizeof(uint64) * AIM_BLOCK_WORDS * binding->nblocks);
	return match->unchecked;
}

/* Add the campaigns that name a window to a match context's unchecked ones. */
static void
add_users(AimBinding *binding, AimMatchContext *match, int input, int group)
{
	const WindowUsers *users = users_of(binding, input, group);
	uint64 *unchecked = unchecked_of(binding, match);

	for (int i = 0; i < binding->nblocks; i++)
		for (int word = 0; word < AIM_BLOCK_WORDS; word++)
			unchecked[i * AIM_BLOCK_WORDS + word] |= users[i].campaigns[word];
}

/* Add the patterns whose WITHIN is less than a match context's event is late. */
static void
add_patterns(const AimBinding *binding, AimMatchContext *match)
{
	ListCell *cell;

	if (match->time >= aim_time_before(aim_match_context_now(match), binding->shortest_within_us))
		return;
	foreach (cell, binding->patterns)
	{
		const AimStateful *pattern = lfirst(cell);

		if (pattern->summary.within_us > 0 &&
			match->time < aim_time_before(aim_match_context_now(match), pattern->summary.within_us))
			unchecked_of(binding, match)[pattern->position / 64] |= aim_bit(pattern->position);
	}
}

/*
 * Narrow a block's unchecked campaigns to those that are valid at the context's time, and that it
 * is for.  The others do not match in any case.  Those with on_change keep their match marks.
 */
static void
finish_block(const AimBlock *block, const uint64 *checked, AimMatchContext *match,
			 uint64 *unchecked)
{
	for (int word = 0; word < AIM_BLOCK_WORDS; word++)
	{
		if (checked != NULL)
			unchecked[word] &= checked[word];
		for (uint64 bits = unchecked[word] & (block->limited[word] | block->on_change[word]);
			 bits != 0; bits &= bits - 1)
		{
			int bit = word * 64 + pg_rightmost_one_pos64(bits);
			const AimCampaign *campaign = aim_block_campaign(block, bit);

			if (!aim_campaign_is_valid_at(campaign, match->time))
				unchecked[word] &= ~aim_bit(bit);
			else if (campaign->on_change)
				aim_match_context_keep_match(match, campaign->id);
		}
		for (uint64 bits = unchecked[word];
			 bits != 0 && match->event_id != NULL && match->failed == NULL; bits &= bits - 1)
			aim_match_context_note_failure(
				match, aim_block_campaign(block, word * 64 + pg_rightmost_one_pos64(bits)));
	}
}

/*
 * Find, count and report the campaigns that cannot be checked for a match context, and set its
 * "unchecked" if there may be any.  That is allocated in the current memory context.
 */
void
aim_unchecked_find(AimMatcher *matcher, AimMatchContext *match)
{
	AimBinding *binding = matcher->probe.binding;

	for (int input = 0; input < binding->desc->ninputs; input++)
	{
		const Bitmapset *groups = binding->desc->inputs[input].attnos != NULL
									  ? match->images[input].profile->unavailable
									  : NULL;

		for (int group = -1;
			 unlikely(groups != NULL) && (group = bms_next_member(groups, group)) >= 0;)
			add_users(binding, match, input, group);
	}
	if (unlikely(binding->patterns != NIL) && match->time < aim_match_context_now(match))
		add_patterns(binding, match);
	for (int i = 0; unlikely(match->unchecked != NULL) && i < binding->nblocks; i++)
	{
		uint64 *unchecked = match->unchecked + (Size) i * AIM_BLOCK_WORDS;

		CHECK_FOR_INTERRUPTS();
		finish_block(binding->blocks[i].block, aim_match_context_checked(match, i), match,
					 unchecked);
		aim_matcher_report_unchecked(matcher, i, unchecked);
	}
}
