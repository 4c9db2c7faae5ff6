/*
 * event_ids.h
 *		The ids of the events that a profile has recently taken, and what those events fired.
 */
#ifndef AIM_AGGREGATE_EVENT_IDS_H
#define AIM_AGGREGATE_EVENT_IDS_H

#include "nodes/pg_list.h"

#include "aggregate/tree.h"

/* A matrix with an event_id has these places before those of any accumulator. */
#define AIM_EVENT_IDS_WORD AIM_FIRST_ACCUMULATOR_WORD
#define AIM_EVENT_IDS_REF AIM_FIRST_ACCUMULATOR_REF
#define AIM_EVENT_IDS_GENERATIONS 2

/* Such a matrix also has this many words for the clocks of its ids, where its definition says. */
#define AIM_EVENT_IDS_CLOCK_WORDS 3

/* How a matrix keeps event ids. */
typedef struct AimEventIds
{
	int64 ttl_us;
	int clock_word; /* the first of the AIM_EVENT_IDS_CLOCK_WORDS */
	AimAccumulator generations[AIM_EVENT_IDS_GENERATIONS]; /* the newer one first */
} AimEventIds;

/* The firing_id of an entry which says that its campaign could not judge the event. */
#define AIM_NO_FIRING 0

/* An entry among a profile's ids: an event that it has taken, or one firing of such an event. */
typedef struct AimEventId
{
	const void *id; /* a box of the event_id's type */
	TimestampTz time;
	TimestampTz arrived_at;	 /* DT_NOBEGIN if release 1.0 took the event */
	bool bypassed_campaigns; /* did it come with a history, or while aim.campaigns was off? */

	/* The rest is zero in the event's own entry. */
	int64 firing_id;
	int32 version; /* these are what the campaign had then */
	int32 priority;
	const char *campaign; /* its name */
	const char *score;	  /* as the text of a numeric; NULL if it had none */
	const char *reward;	  /* likewise, of a jsonb */
} AimEventId;

/* What a profile knows of the checks of an event. */
typedef struct AimAnswer
{
	bool is_unknown; /* true if the event bypassed the campaigns, or release 1.0 took it */
	List *firings;	 /* of AimEventId */
} AimAnswer;

typedef void (*AimEventIdVisitor)(const AimEventId *entry, void *arg);

extern AimEventIds *aim_event_ids_create(int input, const AimScalar *scalar, int64 ttl_us,
										 int clock_word);
extern bool aim_event_ids_entry_of(const AimEventIds *ids, const AimInputs *inputs,
								   AimEventId *entry);

/* These only read, so the version may be shared. */
extern bool aim_event_ids_contains(const AimEventIds *ids, AimPool *pool, AimObject *version,
								   const AimInputs *inputs, bool is_gone);
extern AimAnswer aim_event_ids_answer(const AimEventIds *ids, AimPool *pool, AimObject *version,
									  const AimInputs *inputs);
extern bool aim_event_ids_exist(const AimEventIds *ids, const AimObject *version);
extern bool aim_event_ids_are_recent(const AimEventIds *ids, AimObject *version, TimestampTz now);
extern void aim_event_ids_visit(const AimEventIds *ids, AimPool *pool, AimObject *version,
								AimEventIdVisitor visit, void *arg);
extern List *aim_event_ids_copy(const AimEventIds *ids, AimPool *pool, AimObject *version);
extern bool aim_event_ids_lack(const AimEventIds *ids, AimPool *pool, AimObject *version,
							   const AimEventId *entry);
extern TimestampTz aim_event_ids_newest(const AimEventIds *ids, AimObject *version);

/* The caller alone must hold the version. */
extern void aim_event_ids_remember(const AimEventIds *ids, AimPool *pool, AimObject *version,
								   const AimInputs *inputs);
extern void aim_event_ids_add(const AimEventIds *ids, AimPool *pool, AimObject *version,
							  const AimEventId *entry);
extern void aim_event_ids_set_newest(const AimEventIds *ids, AimObject *version,
									 TimestampTz newest);
extern void aim_event_ids_reset_profile(const AimEventIds *ids, AimPool *pool, AimObject *version);
extern void aim_event_ids_move_back(const AimEventIds *ids, AimPool *pool, AimObject *version,
									TimestampTz time, TimestampTz arrived_at);

#endif
