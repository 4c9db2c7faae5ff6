/*
 * adopt.c
 *		aim_adopt_nodes(), which hands the nodes of a matrix over to a copy of their coordinator.
 */
#include "postgres.h"

#include "fmgr.h"
#include "miscadmin.h"
#include "tcop/utility.h"

#include "distributed/remote/call.h"
#include "distributed/remote/sync.h"
#include "extension/arguments.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

/* Have the exchanges with a locked node go on, and warn if batches are missing on either side. */
static void
resume_batches(const AimMatrix *matrix, const AimNode *node)
{
	int64 change = aim_sync_last_batch(node);

	if (change < 0 && !bms_is_empty(node->shards))
		ereport(WARNING,
				errmsg("server \"%s\" has lost events of matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errdetail("The number of batches that it lacks is " INT64_FORMAT
						  ".  It may repeat their firings.",
						  -change),
				errhint("Rebuild the profiles with aim_backfill()."));
	else if (change > 0 && !bms_is_empty(node->shards))
		ereport(WARNING,
				errmsg("server \"%s\" is ahead of this database for matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errdetail(
					"The number of batches that only it knows of is " INT64_FORMAT
					".  Their events may be missing here or count twice, and so may their firings.",
					change),
				errhint("Rebuild the profiles with aim_backfill()."));
}

PG_FUNCTION_INFO_V1(aim_adopt_nodes);

/* SQL function aim_adopt_nodes(): make this database the only one that a matrix's nodes serve. */
Datum
aim_adopt_nodes(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const AimMatrix *matrix;
	ListCell *cell;

	PreventCommandIfReadOnly("aim_adopt_nodes()");
	aim_relation_check_owner(relid);
	matrix = aim_matrix_open(relid, AccessExclusiveLock);
	if (!aim_matrix_is_distributed(matrix))
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("matrix \"%s\" is not distributed", matrix->name));

	foreach (cell, aim_placement_nodes(relid))
	{
		aim_placement_lock_node(lfirst(cell), true);
		aim_call(lfirst(cell), aim_message_request_for(AIM_REQUEST_ADOPT, matrix->definition->uid));
		resume_batches(matrix, lfirst(cell));
	}
	aim_sync_matrix(relid);
	PG_RETURN_VOID();
}
