/*
 * caller.h
 *		Collecting a statement's firings for the function that runs it.
 */
#ifndef AIM_CAMPAIGN_FIRING_CALLER_H
#define AIM_CAMPAIGN_FIRING_CALLER_H

#include "utils/tuplesort.h"

#include "campaign/firing/firing.h"

/* What a decision needs of a firing, and what is kept of one for a repeated event. */
typedef struct AimFiringSummary
{
	Oid matrix;
	const char *campaign;
	int32 priority;
	Datum score;  /* a numeric, or 0 */
	Datum reward; /* a jsonb, or 0 */

	/* These are set only for a repeat. */
	int64 id;
	int32 version;
	TimestampTz event_time;
	Datum key; /* a jsonb */
} AimFiringSummary;

/* A function that runs a statement, and what that has fired. */
typedef struct AimCaller
{
	AimFiringDetail wants; /* AIM_DETAIL_SUMMARY for a decision */
	CommandId statement;
	AimJsonBuilder json; /* its context holds all the rest */
	List *ids;			 /* the statement's, as in id_ranges.c */

	/* For a decision. */
	bool has_event; /* true once some matrix has taken the event, or its filter has rejected it */

	List *fired;		  /* of AimFiringSummary */
	List *feature_relids; /* the matrices whose attributes it wants */
	Datum *features;	  /* a jsonb for each of those, or 0 until the event has been applied */

	/* The firings of the events that were repeated; see repeats.c. */
	bool has_repeated;
	List *repeats;
	List *remote_repeats;

	/* For AIM_DETAIL_ROW. */
	Tuplesortstate *rows;
	TupleTableSlot *slot;
	bool is_sorted;
	List *remote_rows; /* those of nodes, as in aim_call_sql() */
} AimCaller;

extern void aim_caller_init(AimCaller *caller, AimFiringDetail wants);
extern void aim_caller_run(AimCaller *caller, CommandId statement, void (*work)(void *arg),
						   void *arg);
extern AimCaller *aim_caller_of(CommandId statement);
extern void aim_caller_note_id(AimCaller *caller, int64 id);
extern void aim_caller_append(const AimCaller *caller, List **list,
							  const AimFiringSummary *summary);
extern void aim_caller_add(AimCaller *caller, const AimFiring *firing);
extern TupleTableSlot *aim_caller_next_row(AimCaller *caller);
extern void aim_caller_return_rows(AimCaller *caller, const ReturnSetInfo *result);

#endif
