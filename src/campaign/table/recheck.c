/*
 * recheck.c
 *		Refusing DDL that breaks a campaign.
 *
 * After a command we look for the campaigns that mention what it has changed, and parse them again.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_class.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "campaign/table/action.h"
#include "campaign/table/changes.h"
#include "campaign/table/condition.h"
#include "campaign/table/recheck.h"
#include "campaign/table/rule.h"
#include "expr/guard.h"
#include "matrix/cache.h"
#include "matrix/dependents.h"

/* The arguments and result of compile(). */
typedef struct Recheck
{
	const AimMatrix *matrix;
	const AimCampaign *campaign;
	AimRule rule;
} Recheck;

/* Raise the error that refuses a command because of the "problem" that it gives a campaign. */
void
aim_recheck_refuse(const AimMatrix *matrix, const AimCampaign *campaign, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
			errmsg("cannot make a change that breaks campaign \"%s\" of matrix \"%s\"",
				   aim_campaign_name(campaign), matrix->name),
			errdetail("After the change: %s.", problem),
			errhint("Change or delete the campaign first."));
}

/* Parse the condition and look up the action, as the campaign's owner.  Runs in a guard. */
static void
compile(AimGuard *guard, void *arg)
{
	Recheck *recheck = arg;
	const AimCampaign *campaign = recheck->campaign;

	aim_guard_become(guard, campaign->owner, recheck->matrix->zone);
	recheck->rule = aim_rule_of(recheck->matrix, campaign);
	if (campaign->action != 0)
		aim_action_find(aim_flat_at(campaign, campaign->action));
}

/*
 * Parse a campaign again after a command, and return its rule.  If that fails, refuse the command.
 * But return an empty rule if the owner is gone or lacks a privilege, which is not the command's
 * fault.
 */
AimRule
aim_recheck_campaign(const AimMatrix *matrix, const AimCampaign *campaign)
{
	Recheck recheck = {matrix, campaign};
	const ErrorData *error;

	CHECK_FOR_INTERRUPTS();
	if (!SearchSysCacheExists1(AUTHOID, ObjectIdGetDatum(campaign->owner)))
		return (AimRule){0};
	error = aim_guard_try(compile, &recheck);
	if (error != NULL && error->sqlerrcode != ERRCODE_INSUFFICIENT_PRIVILEGE)
		aim_recheck_refuse(matrix, campaign, error->message);
	return error == NULL ? recheck.rule : (AimRule){0};
}

static bool
is_among(const char *name, const List *names)
{
	ListCell *cell;

	foreach (cell, names)
		if (strcmp(name, lfirst(cell)) == 0)
			return true;
	return false;
}

static Oid
type_as_written(Node *argument)
{
	return exprType(strip_implicit_coercions(argument));
}

/*
 * Return true if a call may have resolved to another overload of a function that was just dropped;
 * "dropped" has the names.  A resolved text spells out its casts, so the sign of that is arguments
 * that do not fit the function's signature exactly.
 */
static bool
function_is_substitute(const FuncExpr *call, const List *dropped)
{
	Oid *types;
	int count;

	if (call->funcid < FirstNormalObjectId || !is_among(get_func_name(call->funcid), dropped))
		return false;
	get_func_signature(call->funcid, &types, &count);
	if (count != list_length(call->args))
		return true;
	for (int i = 0; i < count; i++)
		if (type_as_written(list_nth(call->args, i)) != types[i])
			return true;
	return false;
}

/*
 * Return true if an operator has the name of a dropped one, and its arguments do not fit its
 * signature exactly.  "left" is NULL for a prefix operator.
 */
static bool
operator_is_substitute(Oid opno, Node *left, Oid right_type, const List *dropped)
{
	Oid takes_left;
	Oid takes_right;

	if (opno < FirstNormalObjectId || !is_among(get_opname(opno), dropped))
		return false;
	op_input_types(opno, &takes_left, &takes_right);
	return (left != NULL && type_as_written(left) != takes_left) || right_type != takes_right;
}

/*
 * Return true if this node calls a function or operator in place of a dropped one.  No other kind
 * of node can hold a user's operator; see expr/parser.c.
 */
static bool
is_substitute(Node *node, const List *dropped)
{
	const OpExpr *operation = (OpExpr *) node;
	const ScalarArrayOpExpr *list = (ScalarArrayOpExpr *) node;
	const RowCompareExpr *rows = (RowCompareExpr *) node;

	switch (nodeTag(node))
	{
		case T_FuncExpr:
			return function_is_substitute((FuncExpr *) node, dropped);
		case T_OpExpr:
			return operator_is_substitute(
				operation->opno,
				list_length(operation->args) > 1 ? linitial(operation->args) : NULL,
				type_as_written(llast(operation->args)), dropped);
		case T_ScalarArrayOpExpr:
			return operator_is_substitute(
				list->opno, linitial(list->args),
				get_base_element_type(type_as_written(lsecond(list->args))), dropped);
		case T_RowCompareExpr:
			for (int i = 0; i < list_length(rows->opnos); i++)
				if (operator_is_substitute(list_nth_oid(rows->opnos, i), list_nth(rows->largs, i),
										   type_as_written(list_nth(rows->rargs, i)), dropped))
					return true;
			return false;
		default:
			return false;
	}
}

static bool
calls_substitute(Node *node, List *dropped)
{
	return node != NULL && (is_substitute(node, dropped) ||
							expression_tree_walker(node, calls_substitute, dropped));
}

/* Return true if the campaign, with the same condition, already failed before the command. */
static bool
was_broken(const AimCampaign *campaign, const AimDdlChange *change)
{
	ListCell *cell;

	foreach (cell, change->broken)
	{
		const AimCampaign *broken = lfirst(cell);

		if (broken->id == campaign->id &&
			strcmp(aim_campaign_condition(broken), aim_campaign_condition(campaign)) == 0)
			return true;
	}
	return false;
}

/* Recheck one matrix's campaigns that mention one of the names.  Locks it only if there are any. */
static void
recheck_mentions_in(Oid relid, const List *names, const AimDdlChange *change)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim recheck", ALLOCSET_DEFAULT_SIZES);
	MemoryContext scratch = AllocSetContextCreate(context, "aim condition", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	const List *campaigns = aim_mentions_find_campaigns(relid, names);
	const AimMatrix *matrix = campaigns != NIL ? aim_matrix_try_open(relid, AccessShareLock) : NULL;

	MemoryContextSwitchTo(scratch);
	for (int i = 0; matrix != NULL && i < list_length(campaigns); i++)
	{
		const AimCampaign *campaign = list_nth(campaigns, i);
		Expr *condition;

		CHECK_FOR_INTERRUPTS();
		condition =
			was_broken(campaign, change) ? NULL : aim_recheck_campaign(matrix, campaign).expr;
		if (change->dropped_functions != NIL &&
			calls_substitute((Node *) condition, change->dropped_functions))
			aim_recheck_refuse(matrix, campaign,
							   "another function would take the place of one that it calls");
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}

/* Raise an error if a change has broken a campaign of any matrix. */
void
aim_recheck_mentions(const AimDdlChange *change)
{
	ListCell *cell;

	foreach (cell, aim_mentions_find_matrices(&change->search))
		recheck_mentions_in(lfirst_oid(cell), change->names, change);
}

/*
 * Recheck a matrix's campaigns, and have them compiled again, after a change to the columns of the
 * matrix, its source or its dimension.  The caller has locked the matrix.
 */
void
aim_recheck_matrix(const AimMatrix *matrix, const AimDdlChange *change)
{
	List *names = list_copy(change->names);
	ListCell *cell;

	/*
	 * Also recheck every campaign that reads another matrix: that matrix's profile is found by
	 * source columns that the condition does not name.
	 */
	foreach (cell, aim_parts_all_matrices())
	{
		char *name = get_rel_name(lfirst_oid(cell));

		if (name != NULL && lfirst_oid(cell) != matrix->relid)
			names = lappend(names, psprintf(".%s.", name));
	}
	aim_changes_note_ddl(matrix);
	recheck_mentions_in(matrix->relid, names, change);
}

/*
 * Recheck the campaigns that read "relid" as another matrix or as their dimension, and have them
 * compiled again, after a change to its columns.
 */
void
aim_recheck_readers(Oid relid, const AimDdlChange *change)
{
	bool is_matrix = aim_matrix_try_open(relid, AccessShareLock) != NULL;
	AimMentionSearch search = {
		list_make1(is_matrix ? psprintf(".%s.", get_rel_name(relid)) : "dimension")};
	ListCell *cell;

	foreach (cell, is_matrix ? aim_mentions_find_matrices(&search)
							 : aim_dependents_find(RelationRelationId, relid).matrices)
	{
		const AimMatrix *reader = NULL;

		if (lfirst_oid(cell) != relid &&
			aim_mentions_find_campaigns(lfirst_oid(cell), search.names) != NIL)
			reader = aim_matrix_try_open(lfirst_oid(cell), AccessShareLock);
		if (reader == NULL || (!is_matrix && reader->definition->dimension != relid))
			continue;
		recheck_mentions_in(reader->relid, is_matrix ? search.names : change->names, change);
		aim_changes_note_ddl(reader);
	}
}
