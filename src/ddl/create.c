/*
 * create.c
 *		aim_create_matrix(): turning its arguments into a definition, and that into a matrix.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "common/pg_prng.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"

#include "compat.h"
#include "ddl/async.h"
#include "ddl/dimension.h"
#include "ddl/following.h"
#include "ddl/keys.h"
#include "ddl/options.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/command.h"
#include "ddl/retype.h"
#include "ddl/source.h"
#include "distributed/ddl/distribute.h"
#include "distributed/ddl/servers.h"
#include "distributed/placement/shard.h"
#include "expr/parser.h"
#include "expr/sandbox.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "pipeline/recompute.h"
#include "window/zone.h"

enum
{
	ARG_NAME,
	ARG_SOURCE,
	ARG_KEY,
	ARG_EVENT_TIME,
	ARG_TIME_ZONE,
	ARG_FILTER,
	ARG_DIMENSION,
	ARG_CLOCK,
	ARG_MAX_AHEAD,
	ARG_ON_BAD_TIME,
	ARG_IDLE_TTL,
	ARG_EVENT_ID,
	ARG_EVENT_ID_TTL,
	ARG_IF_NOT_EXISTS,
	ARG_SERVERS,
	ARG_SHARDS,
	ARG_LATENESS,
	ARG_FOLLOW,
	ARG_ASYNC,
	ARG_REORDER,
};

/*
 * Read "servers" and "shards" into the definition.  Returns the OIDs of the servers, or NIL for a
 * local matrix.
 */
static List *
read_distribution(FunctionCallInfo fcinfo, AimDefinition *definition)
{
	int nshards = DatumGetInt32(aim_argument(fcinfo, ARG_SHARDS, "shards"));

	if (nshards < 1 || nshards > AIM_MAX_SHARDS)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("argument \"shards\" must be between 1 and %d", AIM_MAX_SHARDS));
	if (PG_ARGISNULL(ARG_SERVERS))
		return NIL;

	definition->kind = AIM_MATRIX_DISTRIBUTED;
	definition->nshards = nshards;
	definition->uid = pg_prng_int64(&pg_global_prng_state) & PG_INT64_MAX;
	aim_shard_check_definition(definition);
	return aim_servers_read(PG_GETARG_DATUM(ARG_SERVERS), nshards);
}

/*
 * Parse one expression over the source, and put its base type in *type.  Returns NULL, and leaves
 * *type alone, if "text" is NULL.
 */
static Expr *
parse_expression(Oid source, const char *what, const char *text, Oid *type)
{
	AimParser parser;
	Expr *expr;

	if (text == NULL)
		return NULL;

	aim_parser_begin_source(&parser, what, text, source);
	expr = aim_parser_transform(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	*type = getBaseType(exprType((Node *) expr));
	return expr;
}

static Expr *
parse_event_time(Oid source, const char *text)
{
	Oid type = InvalidOid;
	Expr *expr = parse_expression(source, "an event time", text, &type);

	if (expr != NULL && type != TIMESTAMPTZOID && type != TIMESTAMPOID && type != DATEOID)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("an event time cannot be of type %s", format_type_be(type)),
				errhint("Use timestamptz, timestamp or date. For seconds since 1970, write "
						"to_timestamp(column)."));
	return expr;
}

static Expr *
parse_filter(Oid source, const char *text)
{
	AimParser parser;
	Expr *expr;

	if (text == NULL)
		return NULL;

	aim_parser_begin_source(&parser, "a filter", text, source);
	expr = aim_parser_transform_boolean(&parser, aim_parser_raw_single(&parser));
	aim_parser_end(&parser);
	return expr;
}

/*
 * Parse the event_id expression, or return NULL if there is none.  Ids are compared by their bytes,
 * so only types for which that is right are allowed.
 */
static Expr *
parse_event_id(Oid source, const char *text)
{
	Oid type = InvalidOid;
	Expr *expr = parse_expression(source, "an event id", text, &type);

	if (expr != NULL && !aim_key_type_is_word(type) && type != UUIDOID && type != BYTEAOID &&
		type != TEXTOID && type != VARCHAROID)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("an event id cannot be of type %s", format_type_be(type)),
				errhint("Use an integer, uuid, text or bytea, or cast it to text."));
	return expr;
}

/*
 * Make the event_id expression, if there is one, an input of the definition, and reserve room in
 * each version for the ids that it remembers.
 */
static void
add_event_id(AimDefinition *definition, Expr *expr)
{
	AimInputDefinition *input;

	if (expr == NULL)
		return;

	input = palloc(sizeof(AimInputDefinition));
	*input = (AimInputDefinition){.id = definition->next_input++, .opaque = true, .expr = expr};
	definition->inputs = lappend(definition->inputs, input);
	definition->event_id = input->id;
	definition->shape =
		(AimShape){AIM_EVENT_IDS_WORD + 1, AIM_EVENT_IDS_REF + AIM_EVENT_IDS_GENERATIONS};
	aim_definition_place_id_clock(definition);
}

/* Fill in the definition from the arguments, and return the names of the key's columns. */
static List *
read_arguments(FunctionCallInfo fcinfo, AimDefinition *definition, pg_tz *zone)
{
	Oid source = definition->source;
	AimSandbox sandbox;
	List *names;
	Expr *event_id;
	ListCell *cell;

	definition->time_zone = pstrdup(pg_get_timezone_name(zone));
	aim_option_set_text(definition, "clock", aim_argument_optional_text(fcinfo, ARG_CLOCK));
	aim_option_set_text(definition, "on_bad_time",
						aim_argument_optional_text(fcinfo, ARG_ON_BAD_TIME));
	aim_option_set_text(definition, "follow", aim_argument_optional_text(fcinfo, ARG_FOLLOW));
	aim_option_set_interval(definition, "max_ahead",
							aim_argument_optional_interval(fcinfo, ARG_MAX_AHEAD));
	aim_option_set_interval(definition, "idle_ttl",
							aim_argument_optional_interval(fcinfo, ARG_IDLE_TTL));
	aim_option_set_interval(definition, "event_id_ttl",
							aim_argument_optional_interval(fcinfo, ARG_EVENT_ID_TTL));
	aim_option_set_interval(definition, "lateness",
							aim_argument_optional_interval(fcinfo, ARG_LATENESS));
	definition->is_async = DatumGetBool(aim_argument(fcinfo, ARG_ASYNC, "async"));
	aim_option_set_interval(definition, "reorder",
							aim_argument_optional_interval(fcinfo, ARG_REORDER));
	definition->next_input = AIM_ALWAYS + 1;
	definition->shape = (AimShape){AIM_FIRST_ACCUMULATOR_WORD, AIM_FIRST_ACCUMULATOR_REF};

	aim_sandbox_enter_zone(&sandbox, zone);
	names = aim_keys_parse(definition, aim_argument_text(fcinfo, ARG_KEY, "key"));
	definition->event_time =
		parse_event_time(source, aim_argument_optional_text(fcinfo, ARG_EVENT_TIME));
	definition->filter = parse_filter(source, aim_argument_optional_text(fcinfo, ARG_FILTER));
	event_id = parse_event_id(source, aim_argument_optional_text(fcinfo, ARG_EVENT_ID));
	aim_sandbox_leave(&sandbox);

	foreach (cell, definition->keys)
		lfirst(cell) = aim_command_as_stored(lfirst(cell), source, GetUserId(), zone);
	definition->event_time =
		aim_command_as_stored(definition->event_time, source, GetUserId(), zone);
	definition->filter = aim_command_as_stored(definition->filter, source, GetUserId(), zone);
	add_event_id(definition, aim_command_as_stored(event_id, source, GetUserId(), zone));
	if (!PG_ARGISNULL(ARG_DIMENSION))
		aim_dimension_set(definition, PG_GETARG_OID(ARG_DIMENSION), names);
	return names;
}

/*
 * Return the name of the first argument in which an existing matrix differs from the wanted one, or
 * NULL if none does.  The lists of servers are not compared, since the matrix may have been
 * rebalanced.
 */
static const char *
find_difference(const AimMatrix *matrix, const AimDefinition *wanted, const List *key_names)
{
	const AimDefinition *found = matrix->definition;

	if (found->source != wanted->source)
		return "source";
	if (!equal(found->keys, wanted->keys) || !equal(found->sets, wanted->sets))
		return "key";
	for (int i = 0; i < list_length(key_names); i++)
		if (get_attnum(matrix->relid, list_nth(key_names, i)) != matrix->attnos[i])
			return "key";
	if (!equal(found->event_time, wanted->event_time))
		return "event_time";
	if (strcmp(found->time_zone, wanted->time_zone) != 0)
		return "time_zone";
	if (!equal(found->filter, wanted->filter))
		return "filter";
	if (found->dimension != wanted->dimension)
		return "dimension";
	if (found->event_clock != wanted->event_clock)
		return "clock";
	if (found->max_ahead_us != wanted->max_ahead_us)
		return "max_ahead";
	if (found->idle_ttl_us != wanted->idle_ttl_us)
		return "idle_ttl";
	if (!equal(aim_definition_event_id(found), aim_definition_event_id(wanted)))
		return "event_id";
	if (found->kind != wanted->kind)
		return "servers";
	if (found->nshards != wanted->nshards)
		return "shards";
	if (found->event_id_ttl_us != wanted->event_id_ttl_us)
		return "event_id_ttl";
	if (found->lateness_us != wanted->lateness_us)
		return "lateness";
	if (found->is_async != wanted->is_async)
		return "async";
	if (found->reorder_us != wanted->reorder_us)
		return "reorder";

	/* A script of 1.0 names no "follow", and may be run again on the matrices that it made. */
	if (found->follow != wanted->follow && wanted->follow != AIM_FOLLOW_UNSET)
		return "follow";
	return found->skip_bad_time != wanted->skip_bad_time ? "on_bad_time" : NULL;
}

/*
 * Handle a name that is taken: give a notice if "if_not_exists" is set and the relation is a matrix
 * with the wanted definition, and else raise an error.
 */
static void
check_existing(Oid relid, bool if_not_exists, const AimDefinition *wanted, const List *key_names)
{
	const AimMatrix *matrix = if_not_exists ? aim_matrix_try_open(relid, AccessShareLock) : NULL;
	const char *difference;

	if (matrix == NULL)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_TABLE),
				errmsg("relation \"%s\" already exists", get_rel_name(relid)));

	difference = find_difference(matrix, wanted, key_names);
	if (difference != NULL)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_TABLE),
				errmsg("matrix \"%s\" already exists with a different definition", matrix->name),
				errdetail("It differs in \"%s\".", difference));
	ereport(NOTICE, errcode(ERRCODE_DUPLICATE_TABLE),
			errmsg("matrix \"%s\" already exists, skipping", matrix->name));
}

/*
 * Return the column list for a new matrix's CREATE TABLE: the keys and last_event_at.
 */
static char *
columns_sql(const AimDefinition *definition, const List *key_names)
{
	StringInfo sql = makeStringInfo();

	for (int i = 0; i < list_length(key_names); i++)
	{
		AimColumnType type = aim_column_type_of(list_nth(definition->keys, i));

		appendStringInfo(
			sql, "%s, ",
			aim_command_column_sql(list_nth(key_names, i), type.type, type.typmod, type.collation));
	}
	appendStringInfoString(sql, "last_event_at timestamptz");
	return sql->data;
}

/*
 * Fill a new matrix from the rows of its source, if it follows changes.  If "follow" was not given
 * and the source keeps rows, give a notice of how updates and deletions will be treated.
 */
static void
begin_following(AimMatrix *matrix)
{
	Oid source = matrix->definition->source;

	if (aim_matrix_follows_changes(matrix))
		aim_recompute_all(matrix, source, AIM_INGEST_BACKFILL);
	else if (matrix->definition->follow == AIM_FOLLOW_UNSET &&
			 aim_table_access_method(source) != aim_extension()->stream_am)
		ereport(NOTICE,
				errmsg("updates of the columns that matrix \"%s\" reads will be refused, and "
					   "deletions ignored",
					   matrix->name),
				errhint("With follow => 'changes' both correct its profiles.  With follow => "
						"'inserts' both are ignored."));
}

PG_FUNCTION_INFO_V1(aim_create_matrix);

/*
 * SQL function aim_create_matrix(): create a matrix without attributes, and return its OID.  The
 * caller must own the source.
 */
Datum
aim_create_matrix(PG_FUNCTION_ARGS)
{
	RangeVar *name = makeRangeVarFromNameList(
		stringToQualifiedNameList(aim_argument_text(fcinfo, ARG_NAME, "name"), NULL));
	AimDefinition definition = {DatumGetObjectId(aim_argument(fcinfo, ARG_SOURCE, "source"))};
	pg_tz *zone = aim_zone_lookup(aim_argument_text(fcinfo, ARG_TIME_ZONE, "time_zone"));
	bool if_not_exists = DatumGetBool(aim_argument(fcinfo, ARG_IF_NOT_EXISTS, "if_not_exists"));
	AimSandbox sandbox;
	List *key_names;
	List *servers;
	Oid schema;
	Oid relid;

	PreventCommandIfReadOnly("aim_create_matrix()");
	aim_extension_check_current();
	aim_relation_check_owner(definition.source);
	aim_source_check(definition.source);
	key_names = read_arguments(fcinfo, &definition, zone);
	servers = read_distribution(fcinfo, &definition);

	/* Two migrations that run at once take turns here, and the second finds the matrix. */
	LockRelationOid(definition.source, ShareUpdateExclusiveLock);
	schema = RangeVarGetAndCheckCreationNamespace(name, NoLock, &relid);
	if (name->relpersistence == RELPERSISTENCE_TEMP)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a matrix cannot be temporary"));
	if (OidIsValid(relid))
	{
		check_existing(relid, if_not_exists, &definition, key_names);
		PG_RETURN_OID(relid);
	}

	aim_async_check(&definition);
	aim_following_check(&definition, GetUserId(), zone);

	/* This follows the test for an existing matrix, since release 1.0 allowed such matrices. */
	if (servers != NIL && !definition.is_async && definition.event_id == AIM_ALWAYS)
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("a distributed matrix needs async => true or an event_id"),
				errdetail("If a server fails during COMMIT, only some nodes may have the events. "
						  "Without ids, sending them again would count those twice."),
				errhint("If writers need an answer, name a column that identifies each event, as "
						"in event_id => 'id'."));

	aim_sandbox_enter_settings(&sandbox, zone);
	relid = aim_assemble_matrix(schema, name->relname, columns_sql(&definition, key_names),
								aim_definition_query(&definition));
	if (definition.is_async)
		aim_assemble_add_queue(aim_matrix_open(relid, NoLock));
	aim_sandbox_leave(&sandbox);
	if (servers != NIL)
		aim_distribute_matrix(relid, servers);
	begin_following(aim_matrix_open(relid, NoLock));
	PG_RETURN_OID(relid);
}
