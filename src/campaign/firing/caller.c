/*
 * caller.c
 *		Collecting a statement's firings for the function that runs it.
 *
 * aim_ingest() and aim_check() want the rows, and aim_decide() only a summary of each firing.  They
 * get those whether or not aim_firing keeps them.  A statement that has no such caller collects
 * nothing.
 */
#include "postgres.h"

#include "catalog/pg_operator.h"
#include "miscadmin.h"
#include "utils/datum.h"

#include "campaign/firing/caller.h"
#include "campaign/firing/id_ranges.h"

/* The caller of the innermost statement that has one, or NULL. */
static AimCaller *innermost;

/* Set up a caller that has no firings yet.  It keeps them in the current memory context. */
void
aim_caller_init(AimCaller *caller, AimFiringDetail wants)
{
	*caller = (AimCaller){.wants = wants, .json.context = CurrentMemoryContext};
}

/* Call "work", and collect the firings of the statement with this command id, which it runs. */
void
aim_caller_run(AimCaller *caller, CommandId statement, void (*work)(void *arg), void *arg)
{
	AimCaller *outer = innermost;

	caller->statement = statement;
	innermost = caller;
	PG_TRY();
	{
		work(arg);
	}
	PG_FINALLY();
	{
		innermost = outer;
	}
	PG_END_TRY();
}

/* Return the caller of a statement, or NULL if it has none. */
AimCaller *
aim_caller_of(CommandId statement)
{
	return innermost != NULL && innermost->statement == statement ? innermost : NULL;
}

/* Note that the caller's statement has given out a firing id. */
void
aim_caller_note_id(AimCaller *caller, int64 id)
{
	caller->ids = aim_id_ranges_add(caller->ids, id, caller->json.context);
}

static Datum
copy_unless_null(Datum value)
{
	return value != (Datum) 0 ? datumCopy(value, false, -1) : value;
}

/* Append a copy of a summary to one of a caller's lists. */
void
aim_caller_append(const AimCaller *caller, List **list, const AimFiringSummary *summary)
{
	MemoryContext context = MemoryContextSwitchTo(caller->json.context);
	AimFiringSummary *copy = palloc(sizeof(AimFiringSummary));

	*copy = *summary;
	copy->campaign = pstrdup(summary->campaign);
	copy->score = copy_unless_null(summary->score);
	copy->reward = copy_unless_null(summary->reward);
	copy->key = copy_unless_null(summary->key);
	*list = lappend(*list, copy);
	MemoryContextSwitchTo(context);
}

/* Add a firing's row.  They are sorted by id, since those with an action fire after later ones. */
static void
add_row(AimCaller *caller, const AimFiring *firing)
{
	if (caller->rows == NULL)
	{
		MemoryContext context = MemoryContextSwitchTo(caller->json.context);

		caller->slot = MakeSingleTupleTableSlot(aim_firing_row_type(), &TTSOpsMinimalTuple);
		caller->rows = tuplesort_begin_heap(caller->slot->tts_tupleDescriptor, 1,
											(AttrNumber[]){AIM_FIRING_ID + 1},
											(Oid[]){Int8LessOperator}, (Oid[]){InvalidOid},
											(bool[]){false}, work_mem, NULL, TUPLESORT_NONE);
		MemoryContextSwitchTo(context);
	}
	tuplesort_puttupleslot(caller->rows, aim_firing_store(firing, caller->slot));
}

/* Take a firing of the caller's statement, if the caller wants it. */
void
aim_caller_add(AimCaller *caller, const AimFiring *firing)
{
	const AimCampaign *campaign = firing->campaign;

	if (firing->withheld != AIM_NOT_WITHHELD)
		return;
	if (caller->wants == AIM_DETAIL_ROW)
		add_row(caller, firing);
	else if (caller->wants == AIM_DETAIL_SUMMARY && firing->is_of_insert)
	{
		AimFiringSummary summary = {
			.matrix = DatumGetObjectId(firing->values[AIM_FIRING_MATRIX]),
			.campaign = aim_campaign_name(campaign),
			.priority = campaign->priority,
			.reward = firing->values[AIM_FIRING_REWARD],
		};

		if (campaign->score != 0)
			summary.score = PointerGetDatum(aim_flat_at(campaign, campaign->score));
		aim_caller_append(caller, &caller->fired, &summary);
	}
}

/* Once the statement has ended, return its next row of type aim_firing, or NULL after the last. */
TupleTableSlot *
aim_caller_next_row(AimCaller *caller)
{
	if (caller->rows == NULL)
		return NULL;
	if (!caller->is_sorted)
		tuplesort_performsort(caller->rows);
	caller->is_sorted = true;
	if (tuplesort_gettupleslot(caller->rows, true, false, caller->slot, NULL))
		return caller->slot;
	tuplesort_end(caller->rows);
	caller->rows = NULL;
	return NULL;
}

/* Add the rows that the statement has fired on this server to a set-returning function's result. */
void
aim_caller_return_rows(AimCaller *caller, const ReturnSetInfo *result)
{
	TupleTableSlot *row;

	while ((row = aim_caller_next_row(caller)) != NULL)
	{
		CHECK_FOR_INTERRUPTS();
		tuplestore_puttupleslot(result->setResult, row);
	}
}
