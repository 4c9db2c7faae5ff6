/*
 * caller_reply.c
 *		Passing what a statement has fired on a node to its caller on the coordinator.
 *
 * That part of a reply has whether an event was repeated, and three lists of rows: the summaries of
 * the repeats, those of the firings of a decision, and the whole rows of aim_firing.  It ends with
 * the first and the last id of each range of new firings.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "libpq/pqformat.h"
#include "utils/builtins.h"

#include "campaign/firing/id_ranges.h"
#include "campaign/firing/repeats.h"
#include "distributed/remote/caller_reply.h"
#include "distributed/remote/firings.h"
#include "distributed/remote/message.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "matrix/cache.h"

/* The columns of a summary. */
enum
{
	SUMMARY_MATRIX, /* its uid */
	SUMMARY_CAMPAIGN,
	SUMMARY_PRIORITY,
	SUMMARY_ID,
	SUMMARY_VERSION,
	SUMMARY_EVENT_TIME,
	SUMMARY_SCORE, /* these three may be NULL */
	SUMMARY_REWARD,
	SUMMARY_KEY,
	SUMMARY_NCOLUMNS
};

static char *
output_unless_null(PGFunction function, Datum value)
{
	return value != (Datum) 0 ? DatumGetCString(DirectFunctionCall1(function, value)) : NULL;
}

static void
put_summaries(StringInfo reply, const List *summaries)
{
	List *rows = NIL;
	ListCell *cell;

	foreach (cell, summaries)
	{
		const AimFiringSummary *summary = lfirst(cell);
		List *row = list_make5(
			psprintf(INT64_FORMAT, aim_matrix_open(summary->matrix, NoLock)->definition->uid),
			pstrdup(summary->campaign), psprintf("%d", summary->priority),
			psprintf(INT64_FORMAT, summary->id), psprintf("%d", summary->version));

		rows = lappend(rows,
					   list_concat(row, list_make4(psprintf(INT64_FORMAT, summary->event_time),
												   output_unless_null(numeric_out, summary->score),
												   output_unless_null(jsonb_out, summary->reward),
												   output_unless_null(jsonb_out, summary->key))));
	}
	aim_message_put_rows(reply, rows);
}

static void
put_firing_rows(StringInfo reply, AimCaller *caller)
{
	List *rows = NIL;
	TupleTableSlot *slot;
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	while ((slot = aim_caller_next_row(caller)) != NULL)
	{
		List *row = NIL;

		for (int column = 1; column <= AIM_FIRING_NCOLUMNS; column++)
			row = lappend(row, SPI_getvalue(ExecFetchSlotHeapTuple(slot, false, NULL),
											slot->tts_tupleDescriptor, column));
		rows = lappend(rows, row);
	}
	aim_sandbox_leave(&sandbox);
	aim_message_put_rows(reply, rows);
}

/* On a node, end a reply with what a caller has collected. */
void
aim_caller_reply_put(StringInfo reply, AimCaller *caller)
{
	ListCell *cell;

	pq_sendbyte(reply, caller->has_repeated);
	put_summaries(reply, aim_repeats_list(caller));
	put_summaries(reply, caller->fired);
	put_firing_rows(reply, caller);
	foreach (cell, caller->ids)
	{
		pq_sendint64(reply, ((AimIdRange *) lfirst(cell))->first);
		pq_sendint64(reply, ((AimIdRange *) lfirst(cell))->last);
	}
}

/* Return the matrix, of a list of them, whose uid a row of a reply begins with. */
const AimMatrix *
aim_caller_reply_find_matrix(const List *matrices, const List *row)
{
	ListCell *cell;

	foreach (cell, matrices)
		if (((const AimMatrix *) lfirst(cell))->definition->uid == aim_sql_number(row, 0))
			return lfirst(cell);
	aim_message_fail();
}

/* Read some summaries, and add them to one of a caller's lists. */
static void
take_summaries(StringInfo reply, const List *matrices, const AimCaller *caller, List **list)
{
	ListCell *cell;

	foreach (cell, aim_message_get_rows(reply))
	{
		List *row = lfirst(cell);
		AimEventId entry;
		const char *key;

		if (list_length(row) != SUMMARY_NCOLUMNS ||
			list_member_ptr(list_truncate(list_copy(row), SUMMARY_SCORE), NULL))
			aim_message_fail();
		entry = (AimEventId){
			.time = aim_sql_number(row, SUMMARY_EVENT_TIME),
			.firing_id = aim_sql_number(row, SUMMARY_ID),
			.version = (int32) aim_sql_number(row, SUMMARY_VERSION),
			.priority = (int32) aim_sql_number(row, SUMMARY_PRIORITY),
			.campaign = list_nth(row, SUMMARY_CAMPAIGN),
			.score = list_nth(row, SUMMARY_SCORE),
			.reward = list_nth(row, SUMMARY_REWARD),
		};
		key = list_nth(row, SUMMARY_KEY);
		aim_caller_append(
			caller, list,
			aim_repeats_summarize(&entry, aim_caller_reply_find_matrix(matrices, row)->relid,
								  key != NULL ? DirectFunctionCall1(jsonb_in, CStringGetDatum(key))
											  : (Datum) 0));
	}
}

/* On the coordinator, read the rest of a node's reply about some matrices into a caller. */
void
aim_caller_reply_take(StringInfo reply, const AimNode *node, const List *matrices,
					  AimCaller *caller)
{
	MemoryContext context;
	ListCell *cell;

	caller->has_repeated |= pq_getmsgbyte(reply) != 0;
	take_summaries(reply, matrices, caller, &caller->remote_repeats);
	take_summaries(reply, matrices, caller, &caller->fired);

	context = MemoryContextSwitchTo(caller->json.context);
	foreach (cell, aim_message_get_rows(reply))
	{
		if (list_length(lfirst(cell)) != AIM_FIRING_NCOLUMNS)
			aim_message_fail();
		caller->remote_rows = lappend(caller->remote_rows, lfirst(cell));
	}
	MemoryContextSwitchTo(context);

	while (reply->cursor < reply->len)
	{
		int64 first = pq_getmsgint64(reply);

		aim_remote_firings_remember(node, first, pq_getmsgint64(reply));
	}
}
