/*
 * extension.c
 *		The OIDs of the extension's own objects.
 *
 * Objects are looked up in the extension's schema, never through search_path.  Their OIDs are
 * cached until any access method changes, as happens when the extension is dropped or created.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/index.h"
#include "catalog/pg_am.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "commands/defrem.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "extension/extension.h"
#include "shmem/area.h"

static const char *const index_names[] = {
	[AIM_CAMPAIGNS_BY_ID] = "aim_campaign_id_key",
	[AIM_CAMPAIGNS_BY_NAME] = "aim_campaign_pkey",
	[AIM_TIMERS_BY_ID] = "aim_campaign_timers_idx",
	[AIM_FIRINGS_BY_ID] = "aim_firing_pkey",
	[AIM_WITHHELD_BY_ID] = "aim_withheld_pkey",
	[AIM_HISTORY_BY_NAME] = "aim_campaign_history_pkey",
	[AIM_NODES_BY_MATRIX] = "aim_node_pkey",
	[AIM_SHARES_BY_MATRIX] = "aim_share_matrix_key",
	[AIM_CAMPAIGNS_NAMING_TYPES] = "aim_campaign_types_idx",
	[AIM_CAMPAIGNS_NAMING_MATRICES] = "aim_campaign_readers_idx",
};

/* The version of the SQL objects that this library works with, as in aim.control. */
#define AIM_SQL_VERSION "1.1"

static AimExtension extension;
static bool extension_known;
static bool known_to_be_current;

static void
invalidate_oids(Datum arg, int cache, uint32 hash)
{
	extension_known = known_to_be_current = false;
}

/* Register the callback that invalidates the cached OIDs. */
void
aim_extension_init(void)
{
	CacheRegisterSyscacheCallback(AMOID, invalidate_oids, (Datum) 0);
}

/* Return "oid", or raise an error about the object "name" if it is invalid. */
static Oid
require(Oid oid, const char *name)
{
	if (!OidIsValid(oid))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("\"%s\" of extension \"aim\" does not exist", name),
				errhint("The extension's objects cannot be renamed, or moved one by one."));
	return oid;
}

static Oid
find_relation(const char *name)
{
	return require(get_relname_relid(name, extension.schema), name);
}

/* Return the OID of a function in the extension's schema, or InvalidOid if there is none. */
static Oid
look_up_function(const char *name, const Oid *arguments, int count)
{
	return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
						   PointerGetDatum(buildoidvector(arguments, count)),
						   ObjectIdGetDatum(extension.schema));
}

/* Look up a function of the extension that has one argument, or none if "argument" is invalid. */
static Oid
find_function(const char *name, Oid argument)
{
	return require(look_up_function(name, &argument, OidIsValid(argument) ? 1 : 0), name);
}

/* Return true if any version of the extension is installed in this database. */
bool
aim_extension_is_installed(void)
{
	return extension_known || OidIsValid(get_am_oid("aim_matrix", true));
}

/* Return the extension's version in this database, or NULL if it is not installed. */
static char *
read_version(void)
{
	Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
	char *version = NULL;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;
	bool isnull;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("aim"));
	scan = systable_beginscan(catalog, ExtensionNameIndexId, true, NULL, 1, &key);
	if ((tuple = systable_getnext(scan)) != NULL)
		version = TextDatumGetCString(
			heap_getattr(tuple, Anum_pg_extension_extversion, RelationGetDescr(catalog), &isnull));
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return version;
}

/* Return true if the extension is installed here and updated to this library's version. */
bool
aim_extension_is_current(void)
{
	if (unlikely(!known_to_be_current))
	{
		const char *version = read_version();

		known_to_be_current = version != NULL && strcmp(version, AIM_SQL_VERSION) == 0;
	}
	return known_to_be_current;
}

/*
 * Raise an error unless the extension is updated to this library's version.  Any version passes
 * during pg_upgrade, which only carries the objects over.
 */
void
aim_extension_check_current(void)
{
	const char *version;

	if (likely(aim_extension_is_current()) || IsBinaryUpgrade)
		return;

	/* The restart has to come before the update. */
	aim_area_check_release();
	version = read_version();
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("extension \"aim\" has version %s in this database, but the library needs %s",
				   version != NULL ? version : "none", AIM_SQL_VERSION),
			errhint("Run ALTER EXTENSION aim UPDATE."));
}

/*
 * Return the OIDs of the extension's objects, from a cache that the function owns.  Raises an error
 * if one is missing.
 *
 * This must also work before ALTER EXTENSION UPDATE, so only the objects that every version
 * has are required.
 */
const AimExtension *
aim_extension(void)
{
	if (likely(extension_known))
		return &extension;

	extension.matrix_am = get_am_oid("aim_matrix", false);
	extension.stream_am = get_am_oid("aim_stream", false);
	extension.schema = get_func_namespace(
		GetSysCacheOid1(AMOID, Anum_pg_am_amhandler, ObjectIdGetDatum(extension.matrix_am)));
	extension.campaign_table = find_relation("aim_campaign");
	extension.campaign_sequence = find_relation("aim_campaign_id_seq");
	extension.firing_table = find_relation("aim_firing");
	extension.firing_sequence = find_relation("aim_firing_id_seq");
	extension.node_table = find_relation("aim_node");
	extension.share_table = find_relation("aim_share");
	extension.feed_function = find_function("aim_feed", InvalidOid);
	extension.tie_function = find_function("aim_tie", InvalidOid);
	extension.check_function = find_function("aim_check_campaign", InvalidOid);
	extension.send_function = find_function("aim_send_campaigns", InvalidOid);
	extension.fence_function = find_function("aim_fence", InvalidOid);
	extension.refers_function = find_function("aim_refers_to", ANYOID);
	extension.relay_function = find_function("aim_relay", ANYOID);
	extension.now_function = find_function("aim_now", InvalidOid);
	extension.track_function =
		look_up_function("aim_track", (Oid[]){REGCLASSOID, OIDOID, TIDOID, TIDOID}, 4);
	extension.record_function = look_up_function("aim_record_campaign", NULL, 0);
	extension.subquery_function = look_up_function("aim_subquery", (Oid[]){INTERNALOID}, 1);
	extension.withheld_table = get_relname_relid("aim_withheld", extension.schema);
	extension.history_table = get_relname_relid("aim_campaign_history", extension.schema);
	extension_known = true;
	return &extension;
}

/* Return the OID of the table aim_dump, or InvalidOid before the update that creates it. */
Oid
aim_extension_dump_table(void)
{
	return get_relname_relid("aim_dump", aim_extension()->schema);
}

/*
 * Return the OID of an index on one of the extension's tables.  The caller must have locked the
 * table.  The OID cannot be cached, since REINDEX CONCURRENTLY changes it.
 */
Oid
aim_extension_index(AimExtensionIndex index)
{
	aim_extension();
	return find_relation(index_names[index]);
}

/* Open one of the extension's indexes with AccessShareLock.  Lock its table first. */
Relation
aim_extension_open_index(AimExtensionIndex index)
{
	return index_open(aim_extension_index(index), AccessShareLock);
}

/*
 * Return true if the table of "index" has a row for this matrix, or any row at all if "matrix" is
 * invalid.  The index's first column must be "matrix".  The table is read as the server reads a
 * catalog, and no lock is kept.
 */
bool
aim_extension_has_rows(AimExtensionIndex index, Oid matrix)
{
	Relation table =
		table_open(IndexGetRelation(aim_extension_index(index), false), AccessShareLock);
	ScanKeyData key;
	SysScanDesc scan;
	bool found;

	ScanKeyInit(&key, get_attnum(RelationGetRelid(table), "matrix"), BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(matrix));
	scan = systable_beginscan(table, aim_extension_index(index), true, NULL,
							  OidIsValid(matrix) ? 1 : 0, &key);
	found = systable_getnext(scan) != NULL;
	systable_endscan(scan);
	table_close(table, AccessShareLock);
	return found;
}

/* Return true if "name" is that of an index in AimExtensionIndex. */
bool
aim_extension_has_index(const char *name)
{
	for (int i = 0; i < lengthof(index_names); i++)
		if (strcmp(name, index_names[i]) == 0)
			return true;
	return false;
}

/*
 * Look up all the extension's objects again, and raise an error if one is not found.  Call this
 * after something has been renamed or moved, so that the command fails and not the next session.
 */
void
aim_extension_check_names(void)
{
	extension_known = false;
	aim_extension();
	if (!aim_extension_is_current())
		return;
	require(aim_extension_dump_table(), "aim_dump");
	for (int i = 0; i < lengthof(index_names); i++)
		find_relation(index_names[i]);

	/* A missing object below rolls the command back, so its invalid OID must not stay cached. */
	extension_known = false;
	require(extension.track_function, "aim_track");
	require(extension.record_function, "aim_record_campaign");
	require(extension.subquery_function, "aim_subquery");
	require(extension.withheld_table, "aim_withheld");
	require(extension.history_table, "aim_campaign_history");
}

/* Return the name of the extension's schema, quoted for use in SQL. */
const char *
aim_extension_schema_sql(void)
{
	return quote_identifier(get_namespace_name(aim_extension()->schema));
}

/* Return true if a relation is one of the extension's tables or sequences. */
bool
aim_extension_has_relation(Oid relid)
{
	const AimExtension *ours = aim_extension();

	return relid == ours->campaign_table || relid == ours->campaign_sequence ||
		   relid == ours->history_table || relid == ours->firing_table ||
		   relid == ours->withheld_table || relid == ours->firing_sequence ||
		   relid == ours->node_table || relid == ours->share_table ||
		   relid == aim_extension_dump_table();
}
