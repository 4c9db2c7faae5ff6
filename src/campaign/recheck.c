/*
 * recheck.c
 *		Refusing DDL that breaks a campaign.
 *
 * A campaign is a row, for which the server keeps no dependencies.  But its resolved text spells
 * out all that it needs.  So after a command we look for the texts that mention what it has
 * changed, and parse them again.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "access/transam.h"
#include "nodes/nodeFuncs.h"

#include "campaign/action.h"
#include "campaign/condition.h"
#include "campaign/edition.h"
#include "campaign/guard.h"
#include "campaign/recheck.h"
#include "catalog/cache.h"

typedef struct Recheck
{
	const AimMatrix *matrix;
	const AimCampaign *campaign;
	Expr *condition;
} Recheck;

static bool
joins_word(char a, char b)
{
	return (isalnum((unsigned char) a) || a == '_') && (isalnum((unsigned char) b) || b == '_');
}

/* Quotes in a name are doubled in the text, so only what comes before the first is looked for. */
static bool
mentions(const char *text, const char *name)
{
	size_t length = strcspn(name, "\"'");

	for (const char *at = text; length > 0 && (at = strchr(at, *name)) != NULL; at++)
		if (strncmp(at, name, length) == 0 && (at == text || !joins_word(at[-1], at[0])) &&
			!joins_word(at[length - 1], at[length]))
			return true;
	return length == 0;
}

static bool
campaign_mentions(const AimCampaign *campaign, const List *names)
{
	ListCell *name;

	foreach (name, names)
		if (mentions(aim_campaign_condition(campaign), lfirst(name)) ||
			(campaign->action != 0 &&
			 mentions(aim_flat_at(campaign, campaign->action), lfirst(name))))
			return true;
	return false;
}

/* A matrix's campaigns that may refer to something with one of the names.  All mention "". */
List *
aim_recheck_find_mentions(Oid matrix, const List *names)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix, AccessShareLock);
	List *found = NIL;

	while (aim_campaign_scan_next(&scan))
		if (campaign_mentions(aim_campaign_scan_peek(&scan), names))
			found = lappend(found, aim_campaign_scan_read(&scan));
	aim_campaign_scan_end(&scan);
	return found;
}

void
aim_recheck_refuse(const AimMatrix *matrix, const AimCampaign *campaign, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
			errmsg("cannot make a change that breaks campaign \"%s\" of matrix \"%s\"",
				   aim_campaign_name(campaign), matrix->name),
			errdetail("After the change: %s.", problem),
			errhint("Change or delete the campaign first."));
}

static void
compile(AimGuard *guard, void *arg)
{
	Recheck *recheck = arg;
	const AimCampaign *campaign = recheck->campaign;

	aim_guard_become(guard, campaign->owner, recheck->matrix->zone);
	recheck->condition = aim_condition_parse(recheck->matrix, aim_campaign_condition(campaign));
	if (campaign->action != 0)
		aim_action_find(aim_flat_at(campaign, campaign->action));
}

/* Give its condition, or NULL if that fails for its owner, which is no fault of the command. */
Expr *
aim_recheck_campaign(const AimMatrix *matrix, const AimCampaign *campaign)
{
	Recheck recheck = {matrix, campaign};
	const ErrorData *error;

	CHECK_FOR_INTERRUPTS();
	if (!SearchSysCacheExists1(AUTHOID, ObjectIdGetDatum(campaign->owner)))
		return NULL;
	error = aim_guard_try(compile, &recheck);
	if (error != NULL && error->sqlerrcode != ERRCODE_INSUFFICIENT_PRIVILEGE)
		aim_recheck_refuse(matrix, campaign, error->message);
	return error == NULL ? recheck.condition : NULL;
}

static bool
takes_exactly(Oid function, const List *arguments)
{
	Oid *types;
	int count;

	get_func_signature(function, &types, &count);
	for (int i = 0; i < list_length(arguments); i++)
		if (count != list_length(arguments) ||
			exprType(strip_implicit_coercions(list_nth(arguments, i))) != types[i])
			return false;
	return count == list_length(arguments);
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

/*
 * A resolved text spells its casts out, so a call that does not fit exactly may be of a stand-in.
 */
static bool
calls_stand_in(Node *node, List *dropped)
{
	const FuncExpr *call = (FuncExpr *) node;
	const OpExpr *operation = (OpExpr *) node;

	if (node == NULL)
		return false;
	if (IsA(node, FuncExpr) && call->funcid >= FirstNormalObjectId &&
		is_among(get_func_name(call->funcid), dropped) && !takes_exactly(call->funcid, call->args))
		return true;
	if (IsA(node, OpExpr) && operation->opno >= FirstNormalObjectId &&
		is_among(get_opname(operation->opno), dropped) &&
		!takes_exactly(operation->opfuncid, operation->args))
		return true;
	return expression_tree_walker(node, calls_stand_in, dropped);
}

/* Says whether there were any.  If so, the matrix is locked. */
static bool
recheck_mentions_in(Oid relid, const List *names, List *dropped_functions)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim recheck", ALLOCSET_DEFAULT_SIZES);
	MemoryContext scratch = AllocSetContextCreate(context, "aim condition", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	const List *campaigns = aim_recheck_find_mentions(relid, names);
	const AimMatrix *matrix = campaigns != NIL ? aim_matrix_try_open(relid, AccessShareLock) : NULL;

	MemoryContextSwitchTo(scratch);
	for (int i = 0; matrix != NULL && i < list_length(campaigns); i++)
	{
		Expr *condition = aim_recheck_campaign(matrix, list_nth(campaigns, i));

		if (dropped_functions != NIL && calls_stand_in((Node *) condition, dropped_functions))
			aim_recheck_refuse(matrix, list_nth(campaigns, i),
							   "another function would take the place of one that it calls");
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return matrix != NULL;
}

/*
 * Things with these names have been dropped or renamed.  Some may be of dropped functions or
 * operators.
 */
void
aim_recheck_mentions(const List *names, List *dropped_functions)
{
	ListCell *cell;

	foreach (cell, aim_parts_all_matrices())
		recheck_mentions_in(lfirst_oid(cell), names, dropped_functions);
}

/* The columns of a locked matrix, or of its source or dimension, have changed. */
void
aim_recheck_matrix(const AimMatrix *matrix)
{
	aim_edition_redefine(matrix);
	recheck_mentions_in(matrix->relid, list_make1(""), NIL);
}

/*
 * The columns of a relation have changed, which campaigns may read as another matrix or a
 * dimension.
 */
void
aim_recheck_readers(Oid relid)
{
	bool is_matrix = aim_matrix_try_open(relid, AccessShareLock) != NULL;
	ListCell *cell;

	foreach (cell, aim_parts_all_matrices())
	{
		const AimMatrix *reader;

		if (lfirst_oid(cell) == relid ||
			!recheck_mentions_in(lfirst_oid(cell),
								 list_make1(is_matrix ? get_rel_name(relid) : "dimension"), NIL))
			continue;
		reader = aim_matrix_open(lfirst_oid(cell), NoLock);
		if (is_matrix || reader->definition->dimension == relid)
			aim_edition_redefine(reader);
	}
}
