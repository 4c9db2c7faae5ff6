/*
 * disclosure.c
 *		What aim_explain() and aim_backtest() may show to a role that does not own the matrix.
 *
 * Such a role needs TRIGGER on the matrix, and the right to read all that the campaign names.  That
 * alone would still let it learn more than its own queries can, in three ways:
 *
 * - The campaign runs as its owner, for whom a view, a function or row security may give other
 *   rows.  Even whether the condition holds would tell of those.  Running it as the caller instead
 *   would lend the caller's rights to another role's code.  So such a campaign is refused.
 * - aim_explain() looks profiles up by their keys, and judges by their times and event ids, whether
 *   or not the condition names those.  So the caller must be able to read them.
 * - aim_explain() shows what the campaign has done for the profile before.  That is hidden from a
 *   role that may not see the firings.
 *
 * The rights to a backtest's histories are checked in backfill/histories.c.
 */
#include "postgres.h"

#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/rls.h"
#include "utils/syscache.h"

#include "campaign/table/condition.h"
#include "compat.h"
#include "expr/sandbox.h"
#include "expr/subquery.h"
#include "extension/extension.h"
#include "inspect/disclosure.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

/* The columns of aim_explain()'s result that we look at. */
enum
{
	EXPLAIN_KIND = 0,
	EXPLAIN_VALUE = 2,
	EXPLAIN_HOLDS = 3,
};

/*
 * Parse a campaign's condition or pattern as its owner, and check the rights to what it reads.
 * Both the owner and the current user need them: it runs as the one, and its results are shown to
 * the other.
 */
AimRule
aim_disclosure_parse_rule(const AimMatrix *matrix, const AimCampaign *campaign)
{
	AimSandbox sandbox;
	AimRule rule;

	aim_sandbox_enter(&sandbox, campaign->owner, matrix->zone);
	rule = aim_rule_of(matrix, campaign);
	aim_sandbox_leave(&sandbox);
	aim_condition_check_rights(matrix, rule.expr, campaign->owner);
	aim_condition_check_rights(matrix, rule.expr, GetUserId());
	return rule;
}

/* Return true if the current user owns the matrix, and so is not restricted here. */
static bool
owns(const AimMatrix *matrix)
{
	return has_privs_of_role(GetUserId(), matrix->owner);
}

/*
 * Return true if a function cannot pass on what only the role that runs it may read.  Of the
 * server's stable functions, those that run queries or read other sessions are not parallel safe.
 * Those that show settings are, but show more to some roles.
 *
 * That a function is immutable is believed only if it is written in C, which takes a superuser.
 */
static bool
is_same_for_all(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	Form_pg_proc form;
	bool is_same;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	form = (Form_pg_proc) GETSTRUCT(tuple);
	if (function < FirstNormalObjectId)
		is_same = form->provolatile != PROVOLATILE_VOLATILE &&
				  form->proparallel == PROPARALLEL_SAFE && function != F_CURRENT_SETTING_TEXT &&
				  function != F_CURRENT_SETTING_TEXT_BOOL && function != F_PG_SHOW_ALL_SETTINGS;
	else
		is_same = form->prosecdef ||
				  (form->provolatile == PROVOLATILE_IMMUTABLE && form->prolang == ClanguageId);
	ReleaseSysCache(tuple);
	return is_same;
}

/* For check_functions_in_node(): if a function may depend on the role, describe it in "*found". */
static bool
find_function(Oid function, void *found)
{
	if (function == aim_extension()->now_function ||
		function == aim_extension()->subquery_function || is_same_for_all(function))
		return false;
	*(char **) found = psprintf("function %s", format_procedure(function));
	return true;
}

/* An AimNodeTest: if a node runs code that may depend on the role, describe that in "*found". */
static bool
find_code(Node *node, void *found)
{
	/* A domain's constraints can call any function. */
	if (IsA(node, CoerceToDomain))
	{
		*(char **) found = psprintf("domain %s", format_type_be(exprType(node)));
		return true;
	}
	return check_functions_in_node(node, find_function, found);
}

/* Return true if no role's query gets rows from a relation that the current user's would not. */
static bool
shows_all_rows(Oid relid)
{
	return aim_relation_stores_rows(relid) && !OidIsValid(aim_parts_matrix_of(relid)) &&
		   check_enable_rls(relid, GetUserId(), true) != RLS_ENABLED;
}

/* List the OIDs of the relations that a campaign reads by queries of its own. */
static List *
list_queried(const AimMatrix *matrix, const AimCampaign *campaign, Expr *rule)
{
	List *relids = aim_subquery_relations((Node *) rule);
	bool reads_dimension = campaign->check_every_us != AIM_ON_EVENTS;
	ListCell *cell;

	foreach (cell, aim_condition_vars(rule))
		reads_dimension |= aim_var_column(lfirst(cell)).scope == AIM_SCOPE_DIMENSION;
	return reads_dimension && OidIsValid(matrix->definition->dimension)
			   ? lappend_oid(relids, matrix->definition->dimension)
			   : relids;
}

/*
 * Describe something in a campaign that may give the role which runs it more than the current user
 * can read, or return NULL.  A node's tables have privileges of their own, which we cannot check.
 */
static char *
find_dependence(const AimMatrix *matrix, const AimCampaign *campaign, Expr *rule, bool is_on_node)
{
	char *found = NULL;
	ListCell *cell;

	foreach (cell, list_queried(matrix, campaign, rule))
		if (is_on_node || !shows_all_rows(lfirst_oid(cell)))
			return psprintf("relation \"%s\"", get_rel_name(lfirst_oid(cell)));
	aim_subquery_any_node((Node *) rule, find_code, &found);
	return found;
}

/*
 * Raise an error if a campaign may read more, as the role that runs it, than the current user can.
 * A node runs it through the user mapping of the matrix's owner.
 */
static void
check_runs_alike(const AimMatrix *matrix, const AimCampaign *campaign, Expr *rule, bool is_on_node)
{
	Oid role = is_on_node ? matrix->owner : campaign->owner;
	const char *found;

	if (member_can_set_role(GetUserId(), role))
		return;
	found = find_dependence(matrix, campaign, rule, is_on_node);
	if (found != NULL)
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied to run campaign \"%s\"", aim_campaign_name(campaign)),
				errdetail("It runs as role \"%s\", to whom %s may show more than to you.",
						  GetUserNameFromId(role, false), found),
				is_on_node ? 0 : errhint("Try a copy of the campaign that you own."));
}

/* Raise an error unless the current user may backtest a campaign, whose rule is given. */
void
aim_disclosure_check_backtest(const AimMatrix *matrix, const AimCampaign *campaign, Expr *rule)
{
	if (!owns(matrix))
		check_runs_alike(matrix, campaign, rule, false);
}

/* Raise an error unless the current user may read a column in all rows of a relation. */
static void
check_column(Oid relid, AttrNumber attno)
{
	if (check_enable_rls(relid, GetUserId(), true) == RLS_ENABLED ||
		(pg_class_aclcheck(relid, GetUserId(), ACL_SELECT) != ACLCHECK_OK &&
		 pg_attribute_aclcheck(relid, attno, GetUserId(), ACL_SELECT) != ACLCHECK_OK))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for column \"%s\" of relation \"%s\"",
					   get_attname(relid, attno, false), get_rel_name(relid)),
				errdetail("aim_explain() reveals whether a key, its last_event_at or an event id "
						  "exists, so you must be able to read those in all rows."));
}

/* Raise an error unless the current user may read what a lookup in a matrix reveals. */
static void
check_lookup(const AimMatrix *matrix, bool has_event)
{
	Expr *event_id = has_event ? aim_definition_event_id(matrix->definition) : NULL;
	ListCell *cell;

	for (int column = 0; column < aim_matrix_first_attribute(matrix); column++)
		check_column(matrix->relid, matrix->attnos[column]);
	foreach (cell, pull_var_clause((Node *) event_id, 0))
		check_column(matrix->definition->source, lfirst_node(Var, cell)->varattno);
}

/*
 * Raise an error unless the current user may have a campaign explained, for a key or else for an
 * event.  The matrices that its rule names must be locked.
 */
void
aim_disclosure_check_explain(const AimMatrix *matrix, const AimCampaign *campaign, Expr *rule,
							 bool has_event)
{
	ListCell *cell;

	if (owns(matrix))
		return;
	check_runs_alike(matrix, campaign, rule, aim_matrix_is_distributed(matrix));
	check_lookup(matrix, has_event);
	foreach (cell, aim_condition_neighbors(rule))
		check_lookup(aim_matrix_open(lfirst_oid(cell), NoLock), has_event);
}

/* Return true if this kind of row of aim_explain() tells nothing of the profile's past matches. */
static bool
is_about_present(const char *kind)
{
	static const char *const kinds[] = {"predicate", "condition", "event",
										"validity",	 "budget",	  "holdout"};

	for (int i = 0; i < lengthof(kinds); i++)
		if (strcmp(kind, kinds[i]) == 0)
			return true;
	return false;
}

/*
 * Hide a profile's past matches in the finished result of aim_explain(), unless the current user
 * may see the matrix's firings.  Working on the result covers the rows from a node too.
 */
void
aim_disclosure_censor_explain(const AimMatrix *matrix, ReturnSetInfo *result)
{
	Tuplestorestate *full = result->setResult;
	MemoryContext caller;
	TupleTableSlot *row;

	if (owns(matrix) || aim_matrix_shows_firings(matrix, GetUserId()))
		return;

	caller = MemoryContextSwitchTo(result->econtext->ecxt_per_query_memory);
	result->setResult = tuplestore_begin_heap((result->allowedModes & SFRM_Materialize_Random) != 0,
											  false, work_mem);
	MemoryContextSwitchTo(caller);

	row = MakeSingleTupleTableSlot(result->setDesc, &TTSOpsMinimalTuple);
	while (tuplestore_gettupleslot(full, true, false, row))
	{
		const char *kind;

		slot_getallattrs(row);
		kind = TextDatumGetCString(row->tts_values[EXPLAIN_KIND]);
		if (strcmp(kind, "attempt") == 0)
			continue;
		if (!is_about_present(kind))
		{
			row->tts_values[EXPLAIN_VALUE] = CStringGetTextDatum("(hidden)");
			row->tts_isnull[EXPLAIN_VALUE] = false;
			row->tts_isnull[EXPLAIN_HOLDS] = true;
		}
		tuplestore_putvalues(result->setResult, result->setDesc, row->tts_values, row->tts_isnull);
	}
	ExecDropSingleTupleTableSlot(row);
	tuplestore_end(full);
}
