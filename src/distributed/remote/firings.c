/*
 * firings.c
 *		This transaction's firings on nodes, for aim_fired().
 *
 * As in campaign/firing/fired.c, only ranges of ids are kept.  The rows are fetched from the nodes
 * if the user asks for them.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "distributed/remote/call.h"
#include "distributed/remote/firings.h"
#include "extension/extension.h"

/* Consecutive ids that one node has given to firings. */
typedef struct IdRange
{
	const AimNode *node;
	int64 first;
	int64 last;
} IdRange;

/* Both are in TopTransactionContext.  "nodes" has the copies that the ranges point to. */
static List *id_ranges;
static List *nodes;

/* Return this transaction's copy of a node, which lacks the set of shards. */
static const AimNode *
keep_node(const AimNode *node)
{
	AimNode *kept;
	ListCell *cell;

	foreach (cell, nodes)
	{
		kept = lfirst(cell);
		if (kept->links[AIM_LINK_CALLS] == node->links[AIM_LINK_CALLS] &&
			kept->owner == node->owner)
			return kept;
	}
	kept = palloc(sizeof(AimNode));
	*kept = *node;
	kept->shards = NULL;
	nodes = lappend(nodes, kept);
	return kept;
}

/* Record that firings on a node got the ids from "first" to "last". */
void
aim_remote_firings_remember(const AimNode *node, int64 first, int64 last)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	IdRange *range = id_ranges != NIL ? llast(id_ranges) : NULL;

	node = keep_node(node);
	if (range == NULL || range->node != node || range->last != first - 1)
	{
		range = palloc(sizeof(IdRange));
		*range = (IdRange){node, first};
		id_ranges = lappend(id_ranges, range);
	}
	range->last = last;
	MemoryContextSwitchTo(caller);
}

/* Add the firings in some ranges of ids to the result, unless their matrix has been dropped. */
static void
return_ranges(const ReturnSetInfo *result, const AimNode *node, const char *ranges)
{
	if (get_rel_name(node->links[AIM_LINK_CALLS]) != NULL)
		aim_call_return_rows(
			result, aim_call_sql(node, result->setDesc->natts,
								 psprintf("SELECT f.* FROM (VALUES %s) r (low, high), LATERAL "
										  "(SELECT * FROM %s.aim_firing WHERE id BETWEEN low "
										  "AND high OFFSET 0) f ORDER BY id",
										  ranges, aim_extension_schema_sql())));
}

/*
 * Fetch the transaction's firings from the nodes, and add them to a set-returning function's
 * result.
 */
void
aim_remote_firings_return(const ReturnSetInfo *result)
{
	StringInfoData ranges;

	initStringInfo(&ranges);
	for (int i = 0; i < list_length(id_ranges); i++)
	{
		const IdRange *range = list_nth(id_ranges, i);
		const IdRange *next = i + 1 < list_length(id_ranges) ? list_nth(id_ranges, i + 1) : NULL;

		appendStringInfo(&ranges, "%s(" INT64_FORMAT ", " INT64_FORMAT ")",
						 ranges.len > 0 ? ", " : "", range->first, range->last);
		if (next == NULL || next->node != range->node)
		{
			return_ranges(result, range->node, ranges.data);
			resetStringInfo(&ranges);
		}
	}
}

/* Forget the transaction's ranges, when it ends. */
void
aim_remote_firings_at_end(void)
{
	id_ranges = nodes = NIL;
}
