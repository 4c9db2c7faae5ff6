/*
 * alter.c
 *		aim_drop_attribute() and aim_alter_matrix()
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/table/follow.h"
#include "campaign/table/mentions.h"
#include "campaign/table/recheck.h"
#include "compat.h"
#include "ddl/async.h"
#include "ddl/backfill.h"
#include "ddl/dimension.h"
#include "ddl/following.h"
#include "ddl/options.h"
#include "ddl/parts/feeds.h"
#include "ddl/redefine.h"
#include "ddl/secondary.h"
#include "ddl/source.h"
#include "distributed/ddl/distribute.h"
#include "distributed/placement/shard.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "matrix/cache.h"
#include "pipeline/expire.h"
#include "store/handle.h"

/* Raise an error if a formula names the attribute that is to be dropped. */
static void
check_no_formula_needs(const AimMatrix *matrix, AttrNumber attno)
{
	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttributeDefinition *attribute = list_nth(matrix->definition->attributes, i);
		Bitmapset *attnos = NULL;

		pull_varattnos((Node *) attribute->formula, 1, &attnos);
		if (bms_is_member(attno - FirstLowInvalidHeapAttributeNumber, attnos))
			ereport(
				ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
				errmsg("cannot drop attribute \"%s\" because formula \"%s\" names it",
					   get_attname(matrix->relid, attno, false),
					   get_attname(matrix->relid,
								   matrix->attnos[aim_matrix_first_attribute(matrix) + i], false)));
	}
}

PG_FUNCTION_INFO_V1(aim_drop_attribute);

/*
 * SQL function aim_drop_attribute(): remove an attribute, and the indexes that name it.  Raises an
 * error if a formula or campaign needs it.
 *
 * No profile is touched here: the worker later frees what the dropped accumulators hold.  Their
 * words and references in a version are never reused.
 */
Datum
aim_drop_attribute(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const char *name = aim_argument_attribute_name(fcinfo, 1, "name");
	bool if_exists = DatumGetBool(aim_argument(fcinfo, 2, "if_exists"));
	const AimMatrix *matrix = aim_redefine_begin(relid, "aim_drop_attribute()");
	AimDefinition *definition = matrix->definition;
	int number = aim_matrix_find_attribute(matrix, name);
	AimDdlChange change = {list_make1(pstrdup(name))};

	if (number < 0)
	{
		bool skip = if_exists && get_attnum(relid, name) == InvalidAttrNumber;

		ereport(skip ? NOTICE : ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("matrix \"%s\" has no attribute \"%s\"%s", matrix->name, name,
					   skip ? ", skipping" : ""));
		PG_RETURN_VOID();
	}

	check_no_formula_needs(matrix, get_attnum(relid, name));
	aim_secondaries_drop_users(matrix, get_attnum(relid, name));
	definition->attributes = list_delete_nth_cell(definition->attributes, number);
	aim_definition_drop_unused_inputs(definition);
	aim_redefine_store(matrix);
	aim_redefine_columns(matrix, psprintf("DROP COLUMN %s", quote_identifier(name)));
	aim_expire_note_dropped(aim_handle_open(matrix));
	aim_recheck_matrix(aim_matrix_open(relid, NoLock), &change);
	aim_recheck_readers(relid, &change);
	aim_distribute_changes(relid);
	PG_RETURN_VOID();
}

/*
 * Raise an error unless the current user can become the owner of every campaign that reads the
 * dimension.  Reading a table runs its row security policies, so pointing another role's campaign
 * at a new table would run the caller's code as that role.
 */
static void
check_owns_readers(const AimMatrix *matrix)
{
	ListCell *cell;

	foreach (cell, aim_mentions_find_campaigns(matrix->relid, list_make1("dimension")))
	{
		const AimCampaign *campaign = lfirst(cell);

		if (!member_can_set_role(GetUserId(), campaign->owner))
			ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
					errmsg("permission denied to change the dimension that campaign \"%s\" reads",
						   aim_campaign_name(campaign)),
					errdetail("That takes membership in the campaign's owner."));
	}
}

/* Make the table "name" the matrix's dimension, or none if it is NULL; then recheck campaigns. */
static void
alter_dimension(const AimMatrix *matrix, const char *name)
{
	Oid relid = name != NULL
					? DatumGetObjectId(DirectFunctionCall1(regclassin, CStringGetDatum(name)))
					: InvalidOid;
	List *key_names = NIL;

	for (int i = 0; i < matrix->key->ncolumns; i++)
		key_names = lappend(key_names, NameStr(TupleDescAttr(matrix->key->tupdesc, i)->attname));
	if (relid != matrix->definition->dimension)
		check_owns_readers(matrix);
	aim_dimension_set(matrix->definition, relid, key_names);
	aim_redefine_store(matrix);
	aim_recheck_matrix(aim_matrix_open(matrix->relid, NoLock),
					   &(AimDdlChange){list_make1("dimension")});
}

/*
 * Return true if a change of options may have changed which rows of the source count as events.  A
 * matrix that follows changes must then be rebuilt.
 */
static bool
takes_other_rows(const AimDefinition *old, const AimDefinition *new)
{
	return old->follow != new->follow ||
		   (old->skip_bad_time && (!new->skip_bad_time || old->max_ahead_us != new->max_ahead_us));
}

/* Change an option other than the source and the dimension. */
static void
alter_option(AimMatrix *matrix, const char *option, const char *value)
{
	AimDefinition old = *matrix->definition;
	List *campaigns = strcmp(option, "async") == 0 ? aim_follow_save(matrix->relid) : NIL;
	AimSandbox sandbox;

	aim_redefine_note_id_ttl(matrix);
	aim_option_set_text(matrix->definition, option, value);
	aim_shard_check_definition(matrix->definition);
	aim_async_check(matrix->definition);
	aim_following_check(matrix->definition, matrix->owner, matrix->zone);

	aim_async_follow_options(matrix, &old);

	if (matrix->definition->idle_ttl_us != old.idle_ttl_us)
	{
		aim_option_check_windows(matrix);

		/* Free the profiles that expired under the old idle_ttl, or they could come back. */
		aim_expire_all_idle(aim_matrix_open(matrix->relid, NoLock));
	}
	aim_redefine_store(matrix);
	aim_follow_check(campaigns);

	if (matrix->definition->follow != old.follow)
	{
		aim_following_check_campaigns(matrix);
		aim_sandbox_enter_settings(&sandbox, matrix->zone);
		aim_feeds_sync(matrix);
		aim_sandbox_leave(&sandbox);
	}
	if (aim_matrix_follows_changes(matrix) && takes_other_rows(&old, matrix->definition))
		aim_backfill_all(matrix, matrix->definition->source);
}

PG_FUNCTION_INFO_V1(aim_alter_matrix);

/* SQL function aim_alter_matrix(): change one option of a matrix. */
Datum
aim_alter_matrix(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	const char *option = aim_argument_text(fcinfo, 1, "option");
	const char *value = aim_argument_optional_text(fcinfo, 2);
	AimMatrix *matrix;

	/* Following changes only adds triggers, so the source can be read meanwhile. */
	if (strcmp(option, "follow") == 0)
		aim_feeds_lock_source(relid, value != NULL && pg_strcasecmp(value, "changes") == 0
										 ? ShareRowExclusiveLock
										 : AccessExclusiveLock);
	else if (strcmp(option, "source") == 0)
		aim_feeds_lock_source(relid, AccessExclusiveLock);
	if (strcmp(option, "async") == 0 || (strcmp(option, "reorder") == 0 && value == NULL))
		matrix = aim_redefine_begin_caught_up(relid, "aim_alter_matrix()");
	else
		matrix = aim_redefine_begin(relid, "aim_alter_matrix()");

	if (strcmp(option, "dimension") == 0)
		alter_dimension(matrix, value);
	else if (strcmp(option, "source") == 0)
		aim_source_replace(
			matrix, DatumGetObjectId(DirectFunctionCall1(
						regclassin, CStringGetDatum(aim_argument_text(fcinfo, 2, "value")))));
	else
		alter_option(matrix, option, value);
	aim_distribute_changes(relid);
	PG_RETURN_VOID();
}
