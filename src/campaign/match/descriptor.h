/*
 * descriptor.h
 *		What conditions see of an event: the columns that they name, and copies of the profiles.
 */
#ifndef AIM_CAMPAIGN_MATCH_DESCRIPTOR_H
#define AIM_CAMPAIGN_MATCH_DESCRIPTOR_H

#include "campaign/match/id_set.h"
#include "campaign/table/condition.h"
#include "matrix/columns.h"
#include "store/writes.h"

#define AIM_INPUT_PROFILE 0
#define AIM_INPUT_OLD 1
#define AIM_FIRST_OTHER_INPUT 2

/* A profile that conditions read for each event: the new one, the old, or another matrix's. */
typedef struct AimMatchInput
{
	Oid scope;
	AimMatrix *matrix;
	uint64 serial;			 /* of "matrix", which a later transaction may find freed */
	Bitmapset *attnos;		 /* the columns that are read, offset as by pull_varattnos() */
	Bitmapset *whole_attnos; /* those of them that are not only searched */
	List *searches;			 /* see descriptor.c */
	AimReading *reading;

	bool is_old; /* true for another matrix's profile as it was before the event */

	/* For another matrix: see aim_condition_match_key(). */
	AttrNumber key_attnos[AIM_MAX_KEY_COLUMNS];
	AimScalar *key_scalars; /* the types of those columns */
} AimMatchInput;

/* All that some conditions read, other than the event's own columns. */
typedef struct AimMatchDesc
{
	MemoryContext context; /* holds the descriptor, and what is added to it later */
	AimMatrix *matrix;
	bool is_complete;  /* false if one of the other matrices could not be used */
	bool is_timed;	   /* true for timers, which have no event */
	bool has_searches; /* has any input? */
	Bitmapset *dimension_attnos;
	List *relids;			 /* the relations that subqueries and emit name */
	List *dimension_queries; /* see dimension.c */
	int ninputs;
	AimMatchInput *inputs;
} AimMatchDesc;

/* Where in a match context a column is. */
typedef struct AimPlace
{
	Oid scope;
	int input;	/* if it is of a profile */
	int number; /* the column number in a profile, else the attno */
} AimPlace;

/* The profile of one match input, as it was at one event. */
typedef struct AimProfileImage
{
	AimProfile *profile;
	uint64 key_word;
} AimProfileImage;

/* An event that has been applied, with all that its campaigns may read as it was just then. */
typedef struct AimMatchContext
{
	struct AimMatcher *matcher;
	uint32 write; /* in the matcher's write set */
	int number;	  /* its place among the matcher's contexts that are being evaluated */
	TimestampTz time;
	MinimalTuple event;		/* NULL for a timer, an absence and the end of a period */
	MinimalTuple old_event; /* for an update, the row before it; otherwise NULL */
	List *block_results;	/* what batched blocks have found; see evaluate.c */
	List *dimension_rows;	/* see dimension.c */
	AimIdSet kept_matches;	/* the on_change campaigns whose match marks may stay */
	uint64 *unchecked;		/* see unchecked.c: a bitset for each block, or NULL */
	uint64 *checked; /* likewise the campaigns that are checked, if not all of their kind are; else
						NULL */
	AimIdSet checked_ids;		/* those of them that have on_change */
	List *absences;				/* if set, all its AimCandidates, which need no evaluating */
	bool is_first;				/* is this the first event of its profile? */
	const AimEventId *event_id; /* the event's, if its firings are to be kept with that */
	const struct AimCampaign
		*failed; /* a live campaign that could not judge such an event, or NULL */
	AimProfileImage images[FLEXIBLE_ARRAY_MEMBER]; /* by match input */
} AimMatchContext;

extern AimMatchDesc *aim_match_desc_create(AimMatrix *matrix);
extern void aim_match_desc_add_column(AimMatchDesc *desc, AimColumnRef column);
extern void aim_match_desc_set_event(const AimMatchDesc *desc, TimestampTz time);
extern void aim_match_desc_set_searches(const AimMatchDesc *desc, TupleTableSlot *event);
extern void aim_match_desc_set_due(const AimMatchDesc *desc, TimestampTz due_at);
extern void aim_match_desc_finish(AimMatchDesc *desc);
extern bool aim_match_desc_lock(const AimMatchDesc *desc);
extern bool aim_match_desc_locate(const AimMatchDesc *desc, AimColumnRef column, Oid type,
								  AimPlace *place);

extern AimMatchContext *aim_match_context_create(const AimMatchDesc *desc, TimestampTz time,
												 MinimalTuple event);
extern void aim_match_context_keep_match(AimMatchContext *match_context, int64 campaign);
extern bool aim_match_context_keeps_match(AimMatchContext *match_context, int64 campaign);
extern AimProfileImage aim_profile_image_latest(const AimMatchInput *input, AimPool *pool,
												AimObject *version, uint64 key_word);
extern void aim_profile_image_detach(const AimMatchInput *input, const AimProfileImage *image);
extern AimProfileImage aim_profile_image_claimed(const AimMatchInput *input, const AimWriteSet *set,
												 uint32 write, uint64 key_word, TimestampTz at);
extern AimProfileImage aim_profile_image_of_key(const AimMatchInput *input, const AimWriteSet *set,
												uint32 write, uint64 key_word, TimestampTz at);
extern AimProfileImage aim_profile_image_look_up(const AimMatchInput *input, AimStore *store,
												 AimKey key, TimestampTz at);
extern AimProfileImage aim_profile_image_empty(const AimMatchInput *input, const uint64 *key_word,
											   TimestampTz at);

/* Return true if a condition reads the profile as it was before the event. */
static inline bool
aim_match_desc_has_old(const AimMatchDesc *desc)
{
	return desc->inputs[AIM_INPUT_OLD].attnos != NULL;
}

/* Return the time at which the profile is read, which is the value of aim_now(). */
static inline TimestampTz
aim_match_context_now(const AimMatchContext *match_context)
{
	return match_context->images[AIM_INPUT_PROFILE].profile->words[AIM_WORD_LAST_EVENT_AT];
}

#endif
