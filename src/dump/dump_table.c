/*
 * dump_table.c
 *		The table aim_dump, through which pg_dump saves and restores the extension's own tables.
 *
 * Only a superuser could dump the tables of campaigns and firings, as they have row security, or
 * restore any of our tables and sequences.  So aim_dump is the extension's one configuration table.
 * It stores nothing.  A scan of it gives the rows of those tables that the role may see, and
 * dump_insert.c puts inserted rows back into them.
 *
 * A row has the name of its relation, and the text of each of its columns, with these exceptions:
 *
 * - a sequence has one column, its last value.  The sequences come first;
 * - a firing whose matrix has been dropped has NULL for that;
 * - a campaign has NULL for its owner if that is its matrix's, and so follows --no-owner.
 *
 * Dumps hold these rows, so every later release must be able to read them.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/objectaddress.h"
#include "catalog/pg_authid.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "compat.h"
#include "dump/dump_insert.h"
#include "expr/sandbox.h"
#include "extension/extension.h"
#include "extension/ids.h"
#include "extension/rowless.h"
#include "matrix/dependents.h"
#include "matrix/parts.h"
#include "matrix/restoring.h"
#include "matrix/rights.h"
#include "persist/privacy.h"

/* A scan of aim_dump, which reads the extension's sequences and tables one after another. */
typedef struct DumpScan
{
	TableScanDescData base;
	MemoryContext context;
	MemoryContext row_context;
	int next_relation; /* in the order of aim_dump_relation() */

	/* While a table is being read. */
	Relation table;
	TableScanDesc rows;
	TupleTableSlot *row;
	Oid last_matrix;		/* the matrix of the current row */
	bool shows_last_matrix; /* the cached result of shows_rows() for it */
} DumpScan;

/*
 * Return true if the role may read the tables that hold a matrix's profiles.  If it may not, its
 * dump must be leaving the matrix out.
 */
static bool
can_dump_profiles(Oid matrix, Oid role)
{
	ListCell *cell;

	if (!aim_privacy_shows_tables(matrix, role))
		return false;
	foreach (cell, aim_dependents_find(RelationRelationId, matrix).objects)
	{
		const ObjectAddress *object = lfirst(cell);

		if (object->classId == RelationRelationId && aim_privacy_covers(object->objectId))
			return pg_class_aclcheck(object->objectId, role, ACL_SELECT) == ACLCHECK_OK;
	}
	return false;
}

/*
 * Return true if the current role may see a matrix's rows in one of our tables.  This repeats the
 * tables' row security policies.  Raises an error if a dump would have the matrix but not those
 * rows.
 */
static bool
shows_rows(Oid table, Oid matrix)
{
	const AimExtension *ours = aim_extension();
	bool is_campaign = table == ours->campaign_table || table == ours->history_table;
	Oid role = GetUserId();
	Oid source;

	if (!aim_relid_is_matrix(matrix))
		return aim_dump_holds_firings(table) && has_bypassrls_privilege(role);
	if (has_bypassrls_privilege(role) || (!is_campaign && !aim_dump_holds_firings(table)))
		return true;
	if (is_campaign && (has_privs_of_role(role, ROLE_PG_READ_ALL_DATA) ||
						pg_class_aclcheck(matrix, role, ACL_TRIGGER) == ACLCHECK_OK))
		return true;

	source = aim_parts_source_of(matrix);
	if (!OidIsValid(source))
		return false;
	if (!is_campaign && aim_role_reads_all(matrix, role) && aim_role_reads_all(source, role))
		return true;

	/*
	 * FORCE ROW LEVEL SECURITY hides firings even from the owner of the matrix and its source.
	 * That owner could lift it, so its dump gets them.
	 */
	if (aim_session_is_dump() && object_ownercheck(RelationRelationId, matrix, role) &&
		object_ownercheck(RelationRelationId, source, role))
		return true;
	if (aim_session_is_dump() && can_dump_profiles(matrix, role))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied to dump the %s of matrix \"%s\"",
					   is_campaign ? "campaigns" : "firings", get_rel_name(matrix)),
				errhint("Dump as the owner of the matrix and its source, or as a member of "
						"pg_read_all_data."));
	return false;
}

/* Store a row of aim_dump in "slot": the name of "relid", and an array of its fields. */
static void
store_row(TupleTableSlot *slot, Oid relid, Datum *texts, bool *nulls, int count)
{
	slot->tts_values[0] = CStringGetTextDatum(get_rel_name(relid));
	slot->tts_values[1] = PointerGetDatum(
		construct_md_array(texts, nulls, 1, &count, (int[]){1}, TEXTOID, -1, false, TYPALIGN_INT));
	slot->tts_isnull[0] = slot->tts_isnull[1] = false;
	ExecStoreVirtualTuple(slot);
}

/* Store the open table's current row in "slot", as a row of aim_dump. */
static void
store_table_row(const DumpScan *scan, TupleTableSlot *slot)
{
	TupleDesc desc = RelationGetDescr(scan->table);
	Datum *texts = palloc0(desc->natts * sizeof(Datum));
	bool *nulls = palloc(desc->natts * sizeof(bool));
	bool has_matrix = aim_relid_is_matrix(scan->last_matrix);
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	for (int i = 0; i < desc->natts; i++)
	{
		Oid type = TupleDescAttr(desc, i)->atttypid;
		Datum value = slot_getattr(scan->row, i + 1, &nulls[i]);
		Oid output;
		bool is_varlena;

		nulls[i] |= type == REGCLASSOID && !has_matrix;
		nulls[i] |=
			type == REGROLEOID && DatumGetObjectId(value) == aim_relation_owner(scan->last_matrix);
		getTypeOutputInfo(type, &output, &is_varlena);
		if (!nulls[i])
			texts[i] = CStringGetTextDatum(OidOutputFunctionCall(output, value));
	}
	aim_sandbox_leave(&sandbox);
	store_row(slot, RelationGetRelid(scan->table), texts, nulls, desc->natts);
}

static void
close_table(DumpScan *scan)
{
	if (scan->table == NULL)
		return;
	ExecDropSingleTupleTableSlot(scan->row);
	table_endscan(scan->rows);
	table_close(scan->table, NoLock);
	scan->table = NULL;
}

/*
 * Move to the open table's next row that the role may see.  At the end, close the table and return
 * false.
 */
static bool
find_table_row(DumpScan *scan)
{
	Oid relid = RelationGetRelid(scan->table);
	AttrNumber attno = get_attnum(relid, "matrix");

	while (table_scan_getnextslot(scan->rows, ForwardScanDirection, scan->row))
	{
		bool isnull;
		Oid matrix = DatumGetObjectId(slot_getattr(scan->row, attno, &isnull));

		CHECK_FOR_INTERRUPTS();
		if (matrix != scan->last_matrix || !OidIsValid(matrix))
		{
			MemoryContext caller = MemoryContextSwitchTo(scan->row_context);

			scan->last_matrix = matrix;
			scan->shows_last_matrix = shows_rows(relid, matrix);
			MemoryContextSwitchTo(caller);
			MemoryContextReset(scan->row_context);
		}
		if (scan->shows_last_matrix)
			return true;
	}
	close_table(scan);
	return false;
}

/*
 * Move to the next row of aim_dump, and return the table or sequence that it comes from, or
 * InvalidOid at the end.  A sequence that was never used has no row.
 */
static Oid
find_row(DumpScan *scan)
{
	while (scan->table == NULL || !find_table_row(scan))
	{
		Oid relid = aim_dump_relation(scan->next_relation);

		if (!OidIsValid(relid))
			return InvalidOid;
		scan->next_relation++;
		if (get_rel_relkind(relid) == RELKIND_SEQUENCE)
		{
			if (aim_ids_last(relid) > 0)
				return relid;
			continue;
		}
		scan->table = table_open(relid, AccessShareLock);
		scan->rows = table_beginscan(scan->table, scan->base.rs_snapshot, 0, NULL);
		scan->row = table_slot_create(scan->table, NULL);
		scan->last_matrix = InvalidOid;
	}
	return RelationGetRelid(scan->table);
}

static bool
scan_getnextslot(TableScanDesc base, ScanDirection direction, TupleTableSlot *slot)
{
	DumpScan *scan = (DumpScan *) base;
	MemoryContext caller = MemoryContextSwitchTo(scan->context);
	Oid relid;

	if (!ScanDirectionIsForward(direction))
		aim_rowless_refuse(base->rs_rd, "backward scans");
	ExecClearTuple(slot);
	MemoryContextReset(scan->row_context);
	relid = find_row(scan);

	MemoryContextSwitchTo(scan->row_context);
	if (scan->table != NULL)
		store_table_row(scan, slot);
	else if (OidIsValid(relid))
		store_row(slot, relid,
				  (Datum[]){CStringGetTextDatum(psprintf(INT64_FORMAT, aim_ids_last(relid)))}, NULL,
				  1);
	MemoryContextSwitchTo(caller);
	return OidIsValid(relid);
}

/*
 * Raise an error unless the relation is the table aim_dump.  Anyone can give a table this access
 * method, but the code relies on the columns that ours has.
 */
static void
check_is_ours(Relation relation)
{
	if (RelationGetRelid(relation) != aim_extension_dump_table())
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("access method \"aim_dump\" is only for the table of that name"));
}

static TableScanDesc
scan_begin(Relation relation, Snapshot snapshot, int nkeys, ScanKey keys,
		   ParallelTableScanDesc parallel, uint32 flags)
{
	DumpScan *scan = palloc0(sizeof(DumpScan));

	if ((flags & SO_TYPE_ANALYZE) == 0)
		check_is_ours(relation);
	if (parallel != NULL)
		aim_rowless_refuse(relation, "parallel scans");
	scan->base = (TableScanDescData){.rs_rd = relation, .rs_snapshot = snapshot, .rs_flags = flags};
	scan->context = CurrentMemoryContext;
	scan->row_context = AllocSetContextCreate(scan->context, "aim dump", ALLOCSET_DEFAULT_SIZES);
	return &scan->base;
}

static void
scan_rescan(TableScanDesc base, ScanKey keys, bool set_params, bool allow_strategy, bool allow_sync,
			bool allow_pagemode)
{
	close_table((DumpScan *) base);
	((DumpScan *) base)->next_relation = 0;
}

static void
scan_end(TableScanDesc base)
{
	close_table((DumpScan *) base);
	MemoryContextDelete(((DumpScan *) base)->row_context);
	aim_rowless_routine.scan_end(base);
}

static void
multi_insert(Relation relation, TupleTableSlot **slots, int nslots, CommandId cid, int options,
			 struct BulkInsertStateData *bulk)
{
	check_is_ours(relation);
	aim_dump_insert(relation, slots, nslots);
}

static void
tuple_insert(Relation relation, TupleTableSlot *slot, CommandId cid, int options,
			 struct BulkInsertStateData *bulk)
{
	multi_insert(relation, &slot, 1, cid, options, bulk);
}

PG_FUNCTION_INFO_V1(aim_dump_handler);

/* Handler of the table access method aim_dump: a rowless table with its own scan and insert. */
Datum
aim_dump_handler(PG_FUNCTION_ARGS)
{
	static TableAmRoutine routine;

	routine = aim_rowless_routine;
	routine.scan_begin = scan_begin;
	routine.scan_end = scan_end;
	routine.scan_rescan = scan_rescan;
	routine.scan_getnextslot = scan_getnextslot;
	routine.tuple_insert = tuple_insert;
	routine.multi_insert = multi_insert;
	PG_RETURN_POINTER(&routine);
}
