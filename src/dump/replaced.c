/*
 * replaced.c
 *		Keeping the campaigns of a matrix that a restore drops and creates again.
 *
 * Campaigns are rows of the extension's tables, so a dump of one schema does not have them.  With
 * --clean it still drops their matrices.  What is not in a dump should survive its restore, so the
 * session keeps copies of the rows, and gives them to the next matrix that it creates under the
 * same name.  Even a parallel restore drops and creates all tables in one session.
 *
 * If the dump does have campaigns, they come later, and dump_insert.c replaces their namesakes.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "campaign/table/owners.h"
#include "campaign/table/table.h"
#include "compat.h"
#include "dump/replaced.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "extension/inserter.h"
#include "extension/relation.h"
#include "matrix/restoring.h"

/* A matrix that this session's restore has dropped. */
typedef struct Replaced
{
	MemoryContext context; /* holds this struct too */
	char *schema;
	char *name;
	Oid relid;
	Oid campaign_table; /* another one means that the extension has been replaced too */
	List *campaigns;	/* rows, as composite values */
	List *history;
} Replaced;

static List *replaced_matrices;

/* Take the entry with a name off the list, to be freed with the current memory context. */
static Replaced *
take_entry(const char *schema, const char *name)
{
	ListCell *cell;

	foreach (cell, replaced_matrices)
	{
		Replaced *entry = lfirst(cell);

		if (strcmp(entry->schema, schema) == 0 && strcmp(entry->name, name) == 0)
		{
			replaced_matrices = list_delete_cell(replaced_matrices, cell);
			MemoryContextSetParent(entry->context, CurrentMemoryContext);
			return entry;
		}
	}
	return NULL;
}

/*
 * Discard any campaigns that are kept under the name of a table that has just been dropped.  They
 * can only be from an earlier drop that was rolled back.
 */
void
aim_replaced_forget(const char *schema, const char *name)
{
	(void) take_entry(schema, name);
}

/* List copies of a matrix's rows in a table whose first column, and its index's, is the matrix. */
static List *
copy_rows(Oid relid, AimExtensionIndex index, Oid matrix)
{
	Relation table = table_open(relid, AccessShareLock);
	List *rows = NIL;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(matrix));
	scan = systable_beginscan(table, aim_extension_index(index), true, SnapshotSelf, 1, &key);
	while ((tuple = systable_getnext(scan)) != NULL)
		rows = lappend(rows,
					   DatumGetPointer(heap_copy_tuple_as_datum(tuple, RelationGetDescr(table))));
	systable_endscan(scan);
	table_close(table, AccessShareLock);
	return rows;
}

/* Keep the campaigns, and their history, of a matrix that a restore has just dropped. */
void
aim_replaced_keep(Oid relid, const char *schema, const char *name)
{
	const AimExtension *ours = aim_extension();
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim replaced matrix", ALLOCSET_SMALL_SIZES));
	Replaced *entry = palloc(sizeof(Replaced));

	entry->context = CurrentMemoryContext;
	entry->schema = pstrdup(schema);
	entry->name = pstrdup(name);
	entry->relid = relid;
	entry->campaign_table = ours->campaign_table;
	entry->campaigns = copy_rows(ours->campaign_table, AIM_CAMPAIGNS_BY_ID, relid);
	entry->history = copy_rows(ours->history_table, AIM_HISTORY_BY_NAME, relid);

	MemoryContextSwitchTo(TopMemoryContext);
	replaced_matrices = lappend(replaced_matrices, entry);
	MemoryContextSetParent(entry->context, TopMemoryContext);
	MemoryContextSwitchTo(caller);
}

/*
 * Return true if a campaign's row may be inserted for the new matrix, and keep its owner from being
 * dropped.  The current user must be able to become that role, as for any other insertion: the
 * campaign runs as its owner, and the types of the new columns decide which code that is.
 */
static bool
admit_campaign(const TupleTableSlot *campaign, Oid matrix)
{
	Oid owner = DatumGetObjectId(campaign->tts_values[AIM_CAMPAIGN_OWNER]);

	if (!member_can_set_role(GetUserId(), owner))
	{
		ereport(
			WARNING, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
			errmsg("campaign \"%s\" was dropped with matrix \"%s\"",
				   TextDatumGetCString(campaign->tts_values[AIM_CAMPAIGN_NAME]),
				   get_rel_name(matrix)),
			errdetail("To keep it, the role that restores must be able to SET ROLE to its owner."));
		return false;
	}
	aim_owners_hold(owner);
	return SearchSysCacheExists1(AUTHOID, ObjectIdGetDatum(owner));
}

/* Insert rows from copy_rows() for another matrix.  No trigger fires. */
static void
insert_rows(Oid relid, const List *rows, Oid matrix)
{
	AimInserter table;
	TupleTableSlot *slot;
	ListCell *cell;

	LockRelationOid(relid, RowExclusiveLock);
	table = aim_inserter_open(relid);
	slot = ExecInitExtraTupleSlot(table.estate, RelationGetDescr(table.target->ri_RelationDesc),
								  &TTSOpsVirtual);
	foreach (cell, rows)
	{
		ExecStoreHeapTupleDatum(PointerGetDatum(lfirst(cell)), slot);
		slot->tts_values[0] = ObjectIdGetDatum(matrix);
		if (relid == aim_extension()->campaign_table && !admit_campaign(slot, matrix))
			continue;
		simple_table_tuple_insert(table.target->ri_RelationDesc, slot);
		ExecInsertIndexTuples(table.target, slot, table.estate, false, false, NULL, NIL, false);
	}
	aim_inserter_close(&table);
}

/* Give the firings in aim_firing or aim_withheld that a dropped matrix has left to another. */
static void
move_firings(Oid table, Oid from, Oid to)
{
	aim_sql_run_privileged(
		psprintf("UPDATE %s SET matrix = '%u'::regclass WHERE matrix = '%u'::regclass",
				 aim_relation_sql(table), to, from));
}

/*
 * Give a matrix that a restore has just created the campaigns and firings of the one that it has
 * replaced, if any.  Like restored campaigns, they are not validated until they are first used.
 */
void
aim_replaced_hand_over(Oid relid)
{
	const Replaced *entry =
		take_entry(get_namespace_name(get_rel_namespace(relid)), get_rel_name(relid));

	if (entry == NULL || entry->campaign_table != aim_extension()->campaign_table)
		return;

	/* If the drop was rolled back, the old matrix lives on under another name. */
	if (SearchSysCacheExists1(RELOID, ObjectIdGetDatum(entry->relid)))
		return;

	aim_restoring_hold(relid);
	insert_rows(aim_extension()->campaign_table, entry->campaigns, relid);
	insert_rows(aim_extension()->history_table, entry->history, relid);
	CommandCounterIncrement();
	move_firings(aim_extension()->firing_table, entry->relid, relid);
	move_firings(aim_extension()->withheld_table, entry->relid, relid);
}
