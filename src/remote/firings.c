/*
 * firings.c
 *		This transaction's firings on nodes.
 *
 * As in campaign/fired.c only runs of ids are kept, and the rows are fetched if anyone asks for
 * them.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "catalog/extension.h"
#include "remote/call.h"
#include "remote/firings.h"

/* A statement's firings on one node. */
typedef struct Fired
{
	CommandId statement;
	AimNode node; /* without its shards */
	StringInfoData ranges;
} Fired;

/* In TopTransactionContext. */
static List *fired;

/* The node gave these ids to firings. */
void
aim_remote_firings_remember(const AimNode *node, CommandId statement, int64 first, int64 last)
{
	Fired *latest = fired != NIL ? llast(fired) : NULL;

	if (latest == NULL || latest->statement != statement || latest->node.server != node->server ||
		latest->node.owner != node->owner)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

		latest = palloc(sizeof(Fired));
		*latest = (Fired){statement, *node};
		latest->node.shards = NULL;
		initStringInfo(&latest->ranges);
		fired = lappend(fired, latest);
		MemoryContextSwitchTo(caller);
	}
	appendStringInfo(&latest->ranges, "%s(" INT64_FORMAT ", " INT64_FORMAT ")",
					 latest->ranges.len > 0 ? ", " : "", first, last);
}

/* Add those of a statement, or of all if it is invalid, to a result of aim_fired_return(). */
void
aim_remote_firings_return(FunctionCallInfo fcinfo, CommandId statement)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;

	for (int i = 0; i < list_length(fired); i++)
	{
		const Fired *some = list_nth(fired, i);

		if ((statement != InvalidCommandId && some->statement != statement) ||
			get_rel_name(some->node.links[AIM_LINK_CALLS]) == NULL)
			continue;
		aim_call_return_rows(
			result, aim_call_sql(&some->node, result->setDesc->natts,
								 psprintf("SELECT f.* FROM (VALUES %s) r (low, high), LATERAL "
										  "(SELECT * FROM %s.aim_firing WHERE id BETWEEN low "
										  "AND high OFFSET 0) f ORDER BY id",
										  some->ranges.data, aim_extension_schema_sql())));
	}
}

void
aim_remote_firings_at_end(void)
{
	fired = NIL;
}
