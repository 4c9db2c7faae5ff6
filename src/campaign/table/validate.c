/*
 * validate.c
 *		Validating a row of aim_campaign when it is written.
 *
 * The table's trigger checks the writer's rights, resolves the names in the campaign's texts,
 * tries those as its owner, and assigns the id and the version.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "storage/lmgr.h"
#include "storage/sinval.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "campaign/table/action.h"
#include "campaign/table/changes.h"
#include "campaign/table/deparse.h"
#include "campaign/table/emit_list.h"
#include "campaign/table/history.h"
#include "campaign/table/owners.h"
#include "campaign/table/table.h"
#include "campaign/table/validate.h"
#include "compat.h"
#include "distributed/placement/placement.h"
#include "distributed/placement/shard.h"
#include "distributed/placement/share.h"
#include "expr/sandbox.h"
#include "expr/subquery.h"
#include "extension/extension.h"
#include "extension/ids.h"
#include "matrix/cache.h"
#include "matrix/restoring.h"
#include "matrix/rights.h"

/* A deformed row of aim_campaign, indexed by AimCampaignColumn. */
typedef struct Row
{
	Datum values[AIM_CAMPAIGN_NCOLUMNS];
	bool nulls[AIM_CAMPAIGN_NCOLUMNS];
} Row;

static bool last_was_restored;

static char *
text_of(const Row *row, AimCampaignColumn column)
{
	return TextDatumGetCString(row->values[column]);
}

static void
report_context(void *name)
{
	errcontext("campaign \"%s\"", (const char *) name);
}

/* Lock an object that a campaign uses, so that a DROP waits for us and then sees the campaign. */
static void
lock_object(Oid catalog, Oid object)
{
	if (object >= FirstNormalObjectId)
		LockDatabaseObject(catalog, object, 0, AccessShareLock);
}

static bool
lock_function(Oid function, void *context)
{
	lock_object(ProcedureRelationId, function);
	return false;
}

/* Lock every type, collation, operator and function of a part of an expression.  An AimNodeTest. */
static bool
lock_objects(Node *node, void *context)
{
	lock_object(TypeRelationId, exprType(node));
	lock_object(CollationRelationId, exprCollation(node));
	if (IsA(node, OpExpr))
		lock_object(OperatorRelationId, ((OpExpr *) node)->opno);
	else if (IsA(node, ScalarArrayOpExpr))
		lock_object(OperatorRelationId, ((ScalarArrayOpExpr *) node)->opno);
	else if (IsA(node, RowCompareExpr))
		for (int i = 0; i < list_length(((RowCompareExpr *) node)->opnos); i++)
			lock_object(OperatorRelationId, list_nth_oid(((RowCompareExpr *) node)->opnos, i));
	return check_functions_in_node(node, lock_function, NULL);
}

/* Raise an error if sharding keeps the condition from reading one of the other matrices. */
static void
check_neighbors(const AimMatrix *matrix, Expr *condition)
{
	ListCell *cell;

	foreach (cell, aim_condition_neighbors(condition))
	{
		const AimMatrix *other = aim_matrix_open(lfirst_oid(cell), AccessShareLock);
		AttrNumber attnos[AIM_MAX_KEY_COLUMNS] = {0};

		aim_condition_match_key(matrix, other, attnos);
		aim_shard_check_neighbor(matrix, other, attnos);
	}
}

/*
 * Raise an error if a subquery of a distributed matrix's campaign reads a relation of which a node
 * has only a part: a distributed matrix, or its source.
 */
static void
check_subqueries(const AimMatrix *matrix, Expr *condition)
{
	List *relids =
		aim_matrix_is_distributed(matrix) ? aim_subquery_base_relations((Node *) condition) : NIL;
	ListCell *other;
	ListCell *cell;

	foreach (other, relids != NIL ? aim_placement_matrices() : NIL)
	{
		foreach (cell, relids)
		{
			Oid relid = lfirst_oid(cell);

			if (relid == lfirst_oid(other) || aim_parts_matrix_of(relid) == lfirst_oid(other) ||
				relid == aim_parts_source_of(lfirst_oid(other)))
				aim_shard_refuse(psprintf("a subquery that reads \"%s\"", get_rel_name(relid)),
								 "It would run on a node, which has only its own shards' profiles, "
								 "and none of the rows of their source.");
		}
	}
}

static bool
is_set(const Row *row, AimCampaignColumn column)
{
	return !row->nulls[column] && DatumGetBool(row->values[column]);
}

/*
 * Return the name of the column that has a campaign checked without an event, or NULL if none does.
 */
static const char *
timer_column(const Row *row)
{
	if (!row->nulls[AIM_CAMPAIGN_CHECK_EVERY])
		return "check_every";
	return !row->nulls[AIM_CAMPAIGN_AT_END_OF] ? "at_end_of" : NULL;
}

static bool
is_pattern(const Row *row)
{
	return !row->nulls[AIM_CAMPAIGN_PATTERN];
}

/*
 * Raise an error if on_update, closes_profile or "old_event" does not go with the matrix's
 * "follow".
 */
static void
check_updates(const AimMatrix *matrix, const Row *row, Expr *condition)
{
	ListCell *var;

	if (is_set(row, AIM_CAMPAIGN_CLOSES_PROFILE))
		aim_definition_refuse_if_following(matrix->definition, "closes_profile",
										   "A key has a profile for as long as it has rows.");
	if (is_set(row, AIM_CAMPAIGN_ON_UPDATE) && timer_column(row) != NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a timer cannot have on_update"),
				errdetail("A campaign with %s is checked without an event.", timer_column(row)));
	if (is_set(row, AIM_CAMPAIGN_ON_UPDATE) && !aim_matrix_follows_changes(matrix))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("on_update needs a matrix that follows changes, and \"%s\" does not",
					   matrix->name),
				errhint("Set its option \"follow\" to 'changes' with aim_alter_matrix()."));

	foreach (var, is_set(row, AIM_CAMPAIGN_ON_UPDATE) ? NIL : aim_condition_vars(condition))
		if (aim_var_column(lfirst(var)).scope == AIM_SCOPE_OLD_EVENT)
			ereport(ERROR, errcode(ERRCODE_INVALID_COLUMN_REFERENCE),
					errmsg("a condition can name \"old_event\" only with on_update"),
					errdetail("It is the row before an update."));
}

/* Raise an error if a campaign is to fail its writers' statements, and those do not check it. */
static void
check_on_error(const AimMatrix *matrix, const Row *row)
{
	if (aim_matrix_is_async(matrix) && !row->nulls[AIM_CAMPAIGN_ON_ERROR] &&
		strcmp(text_of(row, AIM_CAMPAIGN_ON_ERROR), "abort") == 0)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("on_error = 'abort' is not supported with async => true"),
				errdetail("An event's transaction has committed by the time that it is checked."));
}

/*
 * Parse and plan the resolved texts and look up the action as the campaign's owner, to raise now
 * the errors that the first event would meet.  Locks what they use.
 */
static void
try_as_owner(const AimMatrix *matrix, const Row *row, const AimCampaignTexts *texts)
{
	const char *action = texts->action;
	Oid owner = DatumGetObjectId(row->values[AIM_CAMPAIGN_OWNER]);
	AimSandbox sandbox;
	AimRule rule;
	Expr *condition;
	uint64 invalidations;

	aim_sandbox_enter(&sandbox, owner, matrix->zone);

	/* If we waited for a lock, its holder may have dropped or renamed the object: try again. */
	do
	{
		CHECK_FOR_INTERRUPTS();
		invalidations = SharedInvalidMessageCounter;
		rule = aim_rule_of_texts(matrix, texts, is_pattern(row));
		condition = rule.expr;
		aim_subquery_any_node((Node *) condition, lock_objects, NULL);
		if (action != NULL)
			lock_function(aim_action_find(action), NULL);
	} while (invalidations != SharedInvalidMessageCounter);

	aim_condition_check_rights(matrix, condition, owner);
	check_neighbors(matrix, condition);
	check_subqueries(matrix, condition);
	check_updates(matrix, row, condition);
	check_on_error(matrix, row);
	if (!row->nulls[AIM_CAMPAIGN_CHECK_EVERY])
		aim_condition_check_for_timer(matrix, condition, owner);
	if (!row->nulls[AIM_CAMPAIGN_AT_END_OF])
		aim_condition_check_without_event(matrix, condition, "at_end_of");
	if (is_set(row, AIM_CAMPAIGN_CLOSES_PROFILE))
		aim_matrix_check_closer(matrix, owner);
	expression_planner(aim_condition_replace_now(condition));
	if (OidIsValid(rule.emit_to))
		aim_emit_list_check_rights(rule.emit_to, rule.emit, owner);
	if (action != NULL)
		aim_action_check_rights(matrix, aim_action_find(action), owner);
	aim_sandbox_leave(&sandbox);
}

/* Validate the column at_end_of, and that the row's columns go together. */
static void
check_kind(const Row *row)
{
	const AimWindow *period = !row->nulls[AIM_CAMPAIGN_AT_END_OF]
								  ? DatumGetAimWindow(row->values[AIM_CAMPAIGN_AT_END_OF])
								  : NULL;

	if (is_pattern(row) != row->nulls[AIM_CAMPAIGN_CONDITION])
		ereport(ERROR,
				errcode(is_pattern(row) ? ERRCODE_CHECK_VIOLATION : ERRCODE_NOT_NULL_VIOLATION),
				errmsg("a campaign must have either a condition or a pattern"));
	if (row->nulls[AIM_CAMPAIGN_EMIT] != row->nulls[AIM_CAMPAIGN_EMIT_TO])
		ereport(ERROR, errcode(ERRCODE_CHECK_VIOLATION),
				errmsg("a campaign must have both emit_to and emit, or neither"));
	if (is_pattern(row) && timer_column(row) != NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a pattern cannot have %s", timer_column(row)),
				errdetail("It is checked on events.  One that ends in NOT is also checked at its "
						  "time limit."));
	if (period != NULL && !row->nulls[AIM_CAMPAIGN_CHECK_EVERY])
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a campaign cannot have both check_every and at_end_of"));
	if (period != NULL && aim_window_kind(period) != &aim_tumbling_window &&
		!aim_window_is_session(period))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("at_end_of cannot be \"%s\"", aim_window_format(period)),
				errhint("Use a period such as 'tumbling 1 day', or a session such as 'session 30 "
						"minutes'."));
}

/* Validate the columns check_every and once_per. */
static void
check_timing(const Row *row)
{
	if (!row->nulls[AIM_CAMPAIGN_CHECK_EVERY] &&
		aim_interval_length_us(DatumGetIntervalP(row->values[AIM_CAMPAIGN_CHECK_EVERY])) <
			AIM_MIN_CHECK_EVERY_US)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("check_every must be at least %d milliseconds",
					   (int) (AIM_MIN_CHECK_EVERY_US / 1000)));

	if (!row->nulls[AIM_CAMPAIGN_ONCE_PER] &&
		!aim_window_kind(DatumGetAimWindow(row->values[AIM_CAMPAIGN_ONCE_PER]))->covers_time_range)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("once_per cannot be \"%s\"",
					   aim_window_format(DatumGetAimWindow(row->values[AIM_CAMPAIGN_ONCE_PER]))),
				errhint("Use a window of time, such as 'tumbling 1 day', 'sliding 24 hours' or "
						"'lifetime'."));
}

/*
 * Check that the user may write this row, and note that its matrix's campaigns change.  Returns the
 * matrix, locked, or NULL if it does not exist or is only partly restored.
 */
static AimMatrix *
begin_change(const Row *row, bool is_restored)
{
	Oid relid = DatumGetObjectId(row->values[AIM_CAMPAIGN_MATRIX]);
	Oid owner = DatumGetObjectId(row->values[AIM_CAMPAIGN_OWNER]);
	AimMatrix *matrix;

	if (!superuser() && pg_class_aclcheck(relid, GetUserId(), ACL_TRIGGER) != ACLCHECK_OK)
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("Writing a matrix's campaigns takes TRIGGER on it."));

	/* The campaigns of a role that has been dropped would otherwise be beyond anyone's reach. */
	if (SearchSysCacheExists1(AUTHOID, ObjectIdGetDatum(owner)))
		check_can_set_role(GetUserId(), owner);

	matrix = aim_matrix_try_open(relid, AccessShareLock);
	if (matrix != NULL)
	{
		if (!is_restored)
			aim_share_refuse(matrix, "change the campaigns of");
		LockRelationOid(matrix->definition->source, AccessShareLock);
		aim_changes_note_rows(matrix);
	}
	return matrix;
}

/* Return true if there is an old row, and a text column is the same in both. */
static bool
is_unchanged(const Row *row, const Row *old, AimCampaignColumn column)
{
	if (old == NULL || row->nulls[column] || old->nulls[column])
		return old != NULL && row->nulls[column] == old->nulls[column];
	return strcmp(text_of(row, column), text_of(old, column)) == 0;
}

/* Return the resolved text of a typed column that an update has left alone, or else NULL. */
static const char *
kept_text(const Row *row, const Row *old, AimCampaignColumn typed, AimCampaignColumn resolved)
{
	return !row->nulls[typed] && is_unchanged(row, old, typed) ? text_of(old, resolved) : NULL;
}

/*
 * Fill in those texts of a row's rule that "texts" lacks: parse the typed ones under the user's
 * search_path, and write them with qualified names.
 */
static void
resolve_rule(const AimMatrix *matrix, const Row *row, AimCampaignTexts *texts)
{
	AimCampaignColumn typed = is_pattern(row) ? AIM_CAMPAIGN_PATTERN : AIM_CAMPAIGN_CONDITION;
	bool has_condition = texts->condition != NULL;
	AimCampaignTexts written;
	AimSandbox sandbox;
	AimRule rule;

	if (has_condition)
		aim_sandbox_enter_settings(&sandbox, matrix->zone);
	else
		aim_sandbox_enter_zone(&sandbox, matrix->zone);
	rule = aim_rule_parse(matrix, has_condition ? texts->condition : text_of(row, typed),
						  is_pattern(row), has_condition);
	aim_sandbox_leave(&sandbox);

	if (!row->nulls[AIM_CAMPAIGN_EMIT] && texts->emit == NULL)
	{
		aim_sandbox_enter_zone(&sandbox, matrix->zone);
		aim_rule_add_emit(&rule, matrix,
						  aim_emit_list_find_target(texts->emit_to != NULL
														? texts->emit_to
														: text_of(row, AIM_CAMPAIGN_EMIT_TO)),
						  text_of(row, AIM_CAMPAIGN_EMIT), false);
		aim_sandbox_leave(&sandbox);
	}

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	written = aim_deparse_rule(matrix, &rule);
	aim_sandbox_leave(&sandbox);
	if (!has_condition)
		texts->condition = written.condition;
	if (rule.emit != NIL)
	{
		texts->emit_to = written.emit_to;
		texts->emit = written.emit;
	}
}

static void
set_text(Row *row, AimCampaignColumn column, const char *text)
{
	row->nulls[column] = text == NULL;
	row->values[column] = text != NULL ? CStringGetTextDatum(text) : (Datum) 0;
}

static bool
is_off(const Row *row)
{
	return !row->nulls[AIM_CAMPAIGN_MODE] && strcmp(text_of(row, AIM_CAMPAIGN_MODE), "off") == 0;
}

/*
 * Return the attempts_version for a row that has its resolved texts.  The campaign's attempts are
 * dropped if they would mean something else now, or would miss events.
 */
static int32
attempts_version_of(const Row *row, const Row *old)
{
	uint32 version;
	bool keeps;

	if (old == NULL)
		return 0;
	version = DatumGetUInt32(old->values[AIM_CAMPAIGN_ATTEMPTS_VERSION]);
	if (is_pattern(old))
		keeps = is_unchanged(row, old, AIM_CAMPAIGN_RESOLVED_CONDITION);
	else if (!old->nulls[AIM_CAMPAIGN_AT_END_OF])
		keeps = !row->nulls[AIM_CAMPAIGN_AT_END_OF] &&
				aim_window_equal(DatumGetAimWindow(row->values[AIM_CAMPAIGN_AT_END_OF]),
								 DatumGetAimWindow(old->values[AIM_CAMPAIGN_AT_END_OF]));
	else
		return (int32) version;

	if (!keeps || is_off(row) != is_off(old))
		version = (version + 1) & AIM_PATTERN_VERSION_MASK;
	else if (is_pattern(row) && !is_unchanged(row, old, AIM_CAMPAIGN_RESOLVED_EMIT))
		version += AIM_EMIT_VERSION_STEP;
	return (int32) (version & PG_INT32_MAX);
}

/*
 * Validate a row's condition, action and emit, and set the columns that aim maintains: the id, the
 * resolved texts and attempts_version.  "old" is NULL unless the row keeps the id of an existing
 * campaign.
 */
static void
complete_row(const AimMatrix *matrix, Row *row, const Row *old)
{
	ErrorContextCallback context = {error_context_stack, report_context,
									text_of(row, AIM_CAMPAIGN_NAME)};
	AimCampaignTexts texts = {
		kept_text(row, old, is_pattern(row) ? AIM_CAMPAIGN_PATTERN : AIM_CAMPAIGN_CONDITION,
				  AIM_CAMPAIGN_RESOLVED_CONDITION),
		kept_text(row, old, AIM_CAMPAIGN_ACTION, AIM_CAMPAIGN_RESOLVED_ACTION),
		kept_text(row, old, AIM_CAMPAIGN_EMIT_TO, AIM_CAMPAIGN_RESOLVED_EMIT_TO),
	};
	bool is_new_action = texts.action == NULL && !row->nulls[AIM_CAMPAIGN_ACTION];
	bool is_new_rule;

	if (texts.emit_to != NULL)
		texts.emit = kept_text(row, old, AIM_CAMPAIGN_EMIT, AIM_CAMPAIGN_RESOLVED_EMIT);
	is_new_rule = texts.condition == NULL || (texts.emit == NULL && !row->nulls[AIM_CAMPAIGN_EMIT]);

	error_context_stack = &context;
	if (is_new_rule)
		resolve_rule(matrix, row, &texts);
	if (is_new_action)
		texts.action = aim_action_resolve(text_of(row, AIM_CAMPAIGN_ACTION));

	/* It must be possible to switch off a campaign that no longer works. */
	if (is_new_rule || is_new_action || !is_off(row))
		try_as_owner(matrix, row, &texts);
	error_context_stack = context.previous;

	set_text(row, AIM_CAMPAIGN_RESOLVED_CONDITION, texts.condition);
	set_text(row, AIM_CAMPAIGN_RESOLVED_ACTION, texts.action);
	set_text(row, AIM_CAMPAIGN_RESOLVED_EMIT_TO, texts.emit_to);
	set_text(row, AIM_CAMPAIGN_RESOLVED_EMIT, texts.emit);
	row->nulls[AIM_CAMPAIGN_ATTEMPTS_VERSION] = false;
	row->values[AIM_CAMPAIGN_ATTEMPTS_VERSION] = Int32GetDatum(attempts_version_of(row, old));
	row->nulls[AIM_CAMPAIGN_ID] = false;
	row->values[AIM_CAMPAIGN_ID] =
		old != NULL ? old->values[AIM_CAMPAIGN_ID]
					: Int64GetDatum(aim_ids_reserve(aim_extension()->campaign_sequence, 1));
}

/* Return true if two rows differ in a column that users write. */
static bool
differs(TupleDesc desc, const Row *row, const Row *old)
{
	for (AimCampaignColumn column = 0; column < AIM_CAMPAIGN_NCOLUMNS; column++)
		if (!aim_campaign_column_is_maintained(column) &&
			(row->nulls[column] != old->nulls[column] ||
			 (!row->nulls[column] && !datum_image_eq(row->values[column], old->values[column],
													 TupleDescAttr(desc, column)->attbyval,
													 TupleDescAttr(desc, column)->attlen))))
			return true;
	return false;
}

/*
 * Give a row its version, which is the old one if nothing has changed.  "old" is as for
 * complete_row().
 */
static void
set_version(TupleDesc desc, Row *row, const Row *old)
{
	int32 version = old != NULL ? DatumGetInt32(old->values[AIM_CAMPAIGN_VERSION]) : 0;

	if (old == NULL || differs(desc, row, old))
		version =
			aim_campaign_history_next_version(DatumGetObjectId(row->values[AIM_CAMPAIGN_MATRIX]),
											  row->values[AIM_CAMPAIGN_NAME], version);
	row->values[AIM_CAMPAIGN_VERSION] = Int32GetDatum(version);
	row->nulls[AIM_CAMPAIGN_VERSION] = false;
}

/* Return false if a required column is NULL.  A NOT NULL constraint will refuse such a row. */
static bool
has_needed_columns(const Row *row)
{
	return !row->nulls[AIM_CAMPAIGN_MATRIX] && !row->nulls[AIM_CAMPAIGN_NAME] &&
		   !row->nulls[AIM_CAMPAIGN_OWNER];
}

/* Validate all of a new row but its condition and action.  Returns what begin_change() does. */
static AimMatrix *
begin_row(const Row *row, bool is_restored)
{
	AimMatrix *matrix;

	/* Unlike the old owner, the new one must exist: its OID could be given to anyone later. */
	check_can_set_role(GetUserId(), DatumGetObjectId(row->values[AIM_CAMPAIGN_OWNER]));
	aim_owners_hold(DatumGetObjectId(row->values[AIM_CAMPAIGN_OWNER]));
	matrix = begin_change(row, is_restored);
	check_kind(row);
	check_timing(row);
	if (!row->nulls[AIM_CAMPAIGN_NOTIFY])
		aim_campaign_parse_channel(text_of(row, AIM_CAMPAIGN_NOTIFY));
	return matrix;
}

/*
 * Validate a row of aim_campaign that comes from a dump.  It keeps its id, which the stored marks
 * refer to.  Its matrix may be only partly restored and its owner may have no privileges yet, so
 * its condition and action are not validated until they are first used.
 */
void
aim_campaign_validate_restored(const Datum *values, const bool *nulls)
{
	Row row;

	memcpy(row.values, values, sizeof(row.values));
	memcpy(row.nulls, nulls, sizeof(row.nulls));
	if (!has_needed_columns(&row) || nulls[AIM_CAMPAIGN_ID])
		return;
	begin_row(&row, true);
	aim_restoring_hold(DatumGetObjectId(values[AIM_CAMPAIGN_MATRIX]));
	aim_ids_skip_past(aim_extension()->campaign_sequence, DatumGetInt64(values[AIM_CAMPAIGN_ID]));
}

/* Return true if the last change that aim_campaign's trigger saw was a row from a dump. */
bool
aim_campaign_last_was_restored(void)
{
	return last_was_restored;
}

/* Validate an inserted or updated row, and return the tuple to store.  "old" is NULL on insert. */
static HeapTuple
validate_row(Relation table, HeapTuple tuple, const Row *old)
{
	bool is_maintained[AIM_CAMPAIGN_NCOLUMNS];
	AimMatrix *matrix;
	Row row = {0};
	Row sent;

	aim_campaign_deform(table, tuple, row.values, row.nulls);
	if (!has_needed_columns(&row))
		return tuple;

	/* A dump of 1.0 inserts straight into aim_campaign. */
	last_was_restored = old == NULL && aim_session_is_restore() && !row.nulls[AIM_CAMPAIGN_ID] &&
						!row.nulls[AIM_CAMPAIGN_RESOLVED_CONDITION];
	if (last_was_restored)
	{
		aim_campaign_validate_restored(row.values, row.nulls);
		return tuple;
	}

	matrix = begin_row(&row, false);
	if (matrix == NULL)
		aim_matrix_report_missing(DatumGetObjectId(row.values[AIM_CAMPAIGN_MATRIX]));
	if (matrix->definition->kind != AIM_MATRIX_LOCAL && !row.nulls[AIM_CAMPAIGN_BUDGET])
		aim_shard_refuse("a budget", "It counts the firings of all shards.");
	if (matrix->definition->kind != AIM_MATRIX_LOCAL && !aim_matrix_is_async(matrix) &&
		!row.nulls[AIM_CAMPAIGN_EMIT])
		aim_shard_refuse("emit without async => true",
						 "A commit that failed half way would lose its rows.");

	/* A row from a coordinator keeps its id and resolved texts, like an unchanged old row. */
	if (matrix->definition->kind == AIM_MATRIX_SHARE && !row.nulls[AIM_CAMPAIGN_ID] &&
		!row.nulls[AIM_CAMPAIGN_RESOLVED_CONDITION] &&
		row.nulls[AIM_CAMPAIGN_ACTION] == row.nulls[AIM_CAMPAIGN_RESOLVED_ACTION] &&
		row.nulls[AIM_CAMPAIGN_EMIT] == row.nulls[AIM_CAMPAIGN_RESOLVED_EMIT] &&
		row.nulls[AIM_CAMPAIGN_EMIT] == row.nulls[AIM_CAMPAIGN_RESOLVED_EMIT_TO])
	{
		sent = row;
		old = &sent;
	}
	if (old != NULL && old->values[AIM_CAMPAIGN_MATRIX] != row.values[AIM_CAMPAIGN_MATRIX])
		old = NULL;
	complete_row(matrix, &row, old);
	if (old != &sent)
		set_version(RelationGetDescr(table), &row, old);
	for (AimCampaignColumn column = 0; column < AIM_CAMPAIGN_NCOLUMNS; column++)
		is_maintained[column] = aim_campaign_column_is_maintained(column);
	return heap_modify_tuple(tuple, RelationGetDescr(table), row.values, row.nulls, is_maintained);
}

/*
 * Note that every matrix's campaigns may have changed, after aim_campaign was truncated or written
 * with its row trigger disabled.
 */
void
aim_campaign_outdate_all(void)
{
	ListCell *cell;

	aim_owners_hold_all();
	foreach (cell, aim_parts_all_matrices())
	{
		const AimMatrix *matrix = aim_matrix_try_open(lfirst_oid(cell), AccessShareLock);

		if (matrix != NULL)
			aim_changes_note_rows(matrix);
	}
}

PG_FUNCTION_INFO_V1(aim_check_campaign);

/*
 * The trigger function of aim_campaign.  Before a change, it checks the user's rights and validates
 * and completes the new row.  After a statement that can leave a role with no campaigns, it lets
 * that role be dropped again.
 */
Datum
aim_check_campaign(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;
	Row old;

	if (!CALLED_AS_TRIGGER(fcinfo) ||
		RelationGetRelid(trigger->tg_relation) != aim_extension()->campaign_table)
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_check_campaign() must be a trigger on aim_campaign"));

	if (TRIGGER_FIRED_AFTER(trigger->tg_event))
	{
		aim_owners_release();
		return PointerGetDatum(NULL);
	}
	last_was_restored = false;
	if (TRIGGER_FIRED_BY_TRUNCATE(trigger->tg_event))
	{
		aim_campaign_outdate_all();
		return PointerGetDatum(NULL);
	}
	if (TRIGGER_FIRED_BY_INSERT(trigger->tg_event))
		return PointerGetDatum(validate_row(trigger->tg_relation, trigger->tg_trigtuple, NULL));

	aim_campaign_deform(trigger->tg_relation, trigger->tg_trigtuple, old.values, old.nulls);
	begin_change(&old, false);
	if (TRIGGER_FIRED_BY_DELETE(trigger->tg_event))
		return PointerGetDatum(trigger->tg_trigtuple);
	return PointerGetDatum(validate_row(trigger->tg_relation, trigger->tg_newtuple, &old));
}
