/*
 * binding.h
 *		Binding shared blocks to this session, so that events can be matched against them.
 */
#ifndef AIM_CAMPAIGN_MATCH_BINDING_H
#define AIM_CAMPAIGN_MATCH_BINDING_H

#include "campaign/index/route.h"
#include "campaign/index/version.h"
#include "campaign/match/reader.h"

/* An operand, and how this session reads or computes it. */
typedef struct AimBoundOperand
{
	AimOperand *operand;

	/* If the operand is a column. */
	bool is_missing; /* true if it is gone, or has changed its type */
	AimPlace place;
	const AimAttribute *attribute; /* set if its aggregate gives the ordinal directly */

	AimScalar scalar;		   /* if it has ordinals */
	AimPreparedExpr *prepared; /* if it is computed; made when first needed */
} AimBoundOperand;

/* A shared block, and what this session knows about it. */
typedef struct AimBoundBlock
{
	const AimBlock *block;
	int32 *operands;	 /* for each axis, its operand's number in the binding */
	bool is_one_of_many; /* if so, the block is unlikely to be in the CPU's cache */

	/* The campaigns that are left to the executor: all of them if a column is missing. */
	bool lacks_column;
	bool has_untrusted;
	uint64 untrusted[AIM_BLOCK_WORDS];

	AimPreparedExpr **conditions;	/* by bit; made when first needed */
	struct AimPreparedEmit **emits; /* likewise */
} AimBoundBlock;

/* A campaign that keeps attempts in profiles: a pattern, or one with at_end_of. */
typedef struct AimStateful
{
	const AimCampaign *campaign;
	int position; /* as in AimCandidate; for at_end_of, in "end_binding" or else -1 */
	AimPatternSummary summary;
	struct AimPreparedPattern *prepared; /* made when first needed; see steps.c */
	AimPeriod period; /* cache: that of the last event, for a tumbling at_end_of */
} AimStateful;

/* A set of blocks, ready for this session to match events against. */
typedef struct AimBinding
{
	uint64 serial; /* of the index version */
	AimMatchDesc *desc;
	int noperands;
	AimBoundOperand *operands;
	int neager; /* how many operands are eager; those come first */
	bool has_computed;
	bool closes_profiles;
	bool has_groups; /* these two are as in AimBlock */
	bool has_emit;
	AimIdSet delivered_groups;	   /* those with a campaign that has an action or emit */
	AimIdSet on_change;			   /* the live and shadow campaigns that have on_change */
	AimIdSet on_change_and_update; /* those of them that have on_update too */
	bool has_on_update;			   /* has any campaign? */
	uint64 *on_update_not_live; /* a bitset for each block; NULL unless there are such campaigns */
	AimIdSet on_update_shadows; /* the shadow campaigns among them */
	List *window_users;			/* see unchecked.c */

	/* The campaigns that keep attempts, each list as AimStateful in the order of their ids. */
	List *patterns;
	List *at_end;
	struct AimBinding *end_binding; /* of the latter, as if they were timers; may be NULL */
	int64 shortest_within_us;		/* the least WITHIN of any pattern, or PG_INT64_MAX */
	int64 shortest_absence_us;		/* likewise of those that end in NOT */

	int nblocks;
	AimBoundBlock *blocks;

	/* Each block is on a route, or has its number in one of two lists. */
	List *routes;
	List *batched;	/* probed for many events at once, as all their operands are eager */
	List *unrouted; /* the rest, which each event visits */
} AimBinding;

extern AimBinding *aim_binding_open(AimMatrixHandle *handle, AimMatrix *matrix,
									AimIndexVersion **index_version);
extern AimBinding *aim_binding_open_on_standby(AimMatrix *matrix);
extern AimBinding *aim_binding_for(AimMatrix *matrix, const List *campaigns);
extern AimBinding *aim_binding_for_timers(AimMatrix *matrix, const List *campaigns);
extern AimStateful *aim_binding_find_stateful(const AimBinding *binding, int64 id);

/* Return true if a profile can have something due for one of a binding's campaigns. */
static inline bool
aim_binding_has_deadlines(const AimBinding *binding)
{
	return binding->at_end != NIL || binding->shortest_absence_us != PG_INT64_MAX;
}

#endif
