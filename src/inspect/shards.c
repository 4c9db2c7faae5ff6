/*
 * shards.c
 *		The function behind aim_shards.
 */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"

#include "compat.h"
#include "distributed/placement/placement.h"
#include "distributed/remote/statistics.h"
#include "matrix/cache.h"

/*
 * Add a row to the result for each of a node's shards.  Its number of profiles is NULL unless
 * "counts" is set and the node answers.
 */
static void
return_shards(const AimMatrix *matrix, const AimNode *node, bool counts,
			  const ReturnSetInfo *result)
{
	const int64 *profiles = counts ? aim_remote_stats_shards(matrix, node) : NULL;

	for (int shard = -1; (shard = bms_next_member(node->shards, shard)) >= 0;)
	{
		Datum values[] = {
			Int32GetDatum(shard),
			DirectFunctionCall1(namein, CStringGetDatum(aim_placement_node_name(node))),
			Int64GetDatum(profiles != NULL ? profiles[shard] : 0)};
		bool nulls[] = {false, false, profiles == NULL};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
}

PG_FUNCTION_INFO_V1(aim_describe_shards);

/*
 * aim_describe_shards(matrix regclass, counts boolean): return each shard with its server, and
 * optionally its number of profiles.  A matrix that is not distributed has no rows.
 */
Datum
aim_describe_shards(PG_FUNCTION_ARGS)
{
	const AimMatrix *matrix = aim_matrix_try_open(PG_GETARG_OID(0), AccessShareLock);
	ListCell *cell;

	InitMaterializedSRF(fcinfo, 0);
	if (matrix != NULL && aim_matrix_is_distributed(matrix))
		foreach (cell, aim_placement_nodes(matrix->relid))
			return_shards(matrix, lfirst(cell), PG_GETARG_BOOL(1),
						  (ReturnSetInfo *) fcinfo->resultinfo);
	return (Datum) 0;
}
