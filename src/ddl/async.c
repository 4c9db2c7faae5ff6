/*
 * async.c
 *		What an asynchronous matrix cannot have, and switching between the two kinds.
 */
#include "postgres.h"

#include "campaign/table/recheck.h"
#include "campaign/table/table.h"
#include "ddl/async.h"
#include "ddl/parts/assemble.h"
#include "distributed/placement/shard.h"
#include "expr/expression.h"
#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "persist/queue.h"
#include "pipeline/dequeue.h"

/* Raise an error if "async" or "reorder" does not go with the rest of a definition. */
void
aim_async_check(const AimDefinition *definition)
{
	if (definition->reorder_us != AIM_NO_REORDER && !definition->is_async)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("\"reorder\" needs async => true"),
				errdetail("Events are held in the queue of an asynchronous matrix."));
	if (!definition->is_async)
		return;
	aim_definition_refuse_if_following(
		definition, "async", "A correction reads the source, which is ahead of the queue.");
	if (!aim_expression_is_repeatable((Expr *) aim_definition_source_expressions(definition)))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg(
				"an expression that can depend on the session is not supported with async => true"),
			errdetail(
				"A queued event is computed later, by another process.  So a definition cannot use "
				"current_setting(), session_user, or a function of yours that is not IMMUTABLE."),
			errhint("Put the value into a column of the source, for example by its DEFAULT."));
}

/* Raise an error if one of a matrix's campaigns could not work once the matrix is asynchronous. */
static void
check_campaigns(const AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);

	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (campaign->mode != AIM_MODE_OFF && campaign->aborts_on_error)
			aim_recheck_refuse(matrix, campaign,
							   "on_error = 'abort' is not supported with async => true");
	}
	aim_campaign_scan_end(&scan);
}

/*
 * Bring a matrix's queue in line with a change of its options, before the new definition is stored.
 * "copy" is the caller's own, from aim_redefine_begin(), and "old" is the definition that it had.
 */
void
aim_async_follow_options(const AimMatrix *copy, const AimDefinition *old)
{
	const AimDefinition *new = copy->definition;
	AimSandbox sandbox;

	if (old->is_async && !new->is_async && aim_matrix_is_distributed(copy))
		aim_shard_refuse("switching async off", "If that commit failed half way, some nodes would "
												"no longer know which events they have had.");

	/* Events that are not reordered would come before the held ones. */
	if (old->is_async && (!new->is_async ||
						  (old->reorder_us != AIM_NO_REORDER && new->reorder_us == AIM_NO_REORDER)))
		aim_dequeue_drain(aim_matrix_open(copy->relid, NoLock));

	aim_sandbox_enter_settings(&sandbox, copy->zone);
	if (new->is_async && !old->is_async)
	{
		check_campaigns(copy);
		aim_assemble_add_queue(copy);
	}
	else if (old->is_async && !new->is_async)
		aim_assemble_drop_queue(copy);
	else if (new->is_async)
		aim_queue_rewind(copy);
	aim_sandbox_leave(&sandbox);
}
