/*
 * dump_insert.c
 *		Putting the rows that are inserted into aim_dump back into the extension's tables.
 *
 * dump_table.c describes the rows.  Any role may insert into aim_dump, so each row is validated: a
 * campaign as for an ordinary INSERT, and for any other row the role must own the relations that it
 * names.  No trigger fires, as none does when a restore fills any other table.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "catalog/namespace.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "replication/logicalworker.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/regproc.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "campaign/table/history.h"
#include "campaign/table/table.h"
#include "campaign/table/validate.h"
#include "compat.h"
#include "dump/dump_insert.h"
#include "expr/sandbox.h"
#include "extension/extension.h"
#include "extension/ids.h"
#include "extension/inserter.h"
#include "matrix/parts.h"
#include "matrix/rights.h"
#include "persist/subscription.h"

/* A row of aim_dump, taken apart. */
typedef struct DumpRow
{
	Oid relid; /* the table or sequence that the row belongs in */
	int nfields;
	Datum *fields; /* of text */
	bool *nulls;
} DumpRow;

/*
 * The firing ids that this session's restore has reserved, by advancing the sequence: those greater
 * than own_ids_above, up to own_ids_through.
 */
static int64 own_ids_above;
static int64 own_ids_through;

/*
 * Return the OID of one of the relations that are dumped through aim_dump, counting from 0 in the
 * order of the dump.  Returns InvalidOid past the last.
 */
Oid
aim_dump_relation(int number)
{
	const AimExtension *ours = aim_extension();
	const Oid relids[] = {ours->campaign_sequence, ours->firing_sequence, ours->node_table,
						  ours->share_table,	   ours->campaign_table,  ours->history_table,
						  ours->firing_table,	   ours->withheld_table};

	return number < lengthof(relids) ? relids[number] : InvalidOid;
}

/* Return true for aim_firing and aim_withheld. */
bool
aim_dump_holds_firings(Oid relid)
{
	return relid == aim_extension()->firing_table || relid == aim_extension()->withheld_table;
}

/* Raise the error for a malformed row of aim_dump, with "problem" as its detail. */
pg_noreturn static void
refuse_row(const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid row for table \"aim_dump\""), errdetail_internal("%s", problem),
			errhint("Only the restore of a dump inserts into it, and needs the release of aim that "
					"made the dump, or a later one."));
}

static DumpRow
read_row(TupleTableSlot *slot)
{
	DumpRow row;
	Oid named;

	slot_getallattrs(slot);
	named = get_relname_relid(TextDatumGetCString(slot->tts_values[0]), aim_extension()->schema);
	for (int i = 0; (row.relid = aim_dump_relation(i)) != named && OidIsValid(row.relid);)
		i++;
	if (!OidIsValid(row.relid))
		refuse_row("Its relation is unknown.");
	deconstruct_array(DatumGetArrayTypeP(slot->tts_values[1]), TEXTOID, -1, false, TYPALIGN_INT,
					  &row.fields, &row.nulls, &row.nfields);
	return row;
}

/* Advance a sequence to the dump's last value.  It is never set back. */
static void
restore_sequence(const DumpRow *row)
{
	int64 last;
	int64 before;

	if (row->nfields != 1 || row->nulls[0])
		refuse_row("A sequence has one value.");
	last = pg_strtoint64(TextDatumGetCString(row->fields[0]));
	before = aim_ids_skip_past(row->relid, last);
	if (row->relid == aim_extension()->firing_sequence)
	{
		own_ids_above = before;
		own_ids_through = last;
	}
}

/*
 * Look up a relation by its qualified name, without a lock.  Returns InvalidOid if it is missing.
 */
static Oid
find_relation(const char *name)
{
	return RangeVarGetRelid(makeRangeVarFromNameList(stringToQualifiedNameList(name, NULL)), NoLock,
							true);
}

/* Warn that a matrix's rows are skipped, unless the previous warning said the same. */
static void
report_left_out(const DumpRow *row, const char *matrix)
{
	static char *last_message;
	char *message =
		matrix != NULL
			? psprintf("skipping the rows of %s for matrix %s, which does not exist",
					   get_rel_name(row->relid), matrix)
			: "skipping the firings of dropped matrices, which only a superuser can restore";

	if (last_message != NULL && strcmp(message, last_message) == 0)
		return;
	ereport(WARNING, errmsg_internal("%s", message));
	message = MemoryContextStrdup(TopMemoryContext, message);
	if (last_message != NULL)
		pfree(last_message);
	last_message = message;
}

/*
 * Put the matrix that a row belongs to in *matrix, which is InvalidOid for the firing of a dropped
 * matrix.  Returns false, with a warning, if the row must be skipped, as when the dump was made
 * without its matrix.
 */
static bool
find_matrix(const DumpRow *row, Oid *matrix)
{
	int field = get_attnum(row->relid, "matrix") - 1;
	const char *name = row->nulls[field] ? NULL : TextDatumGetCString(row->fields[field]);

	*matrix = name != NULL ? find_relation(name) : InvalidOid;
	if (aim_relid_is_matrix(*matrix) ||
		(name == NULL && aim_dump_holds_firings(row->relid) && superuser()))
		return true;
	report_left_out(row, name);
	return false;
}

/*
 * Return the owner for a restored campaign: the role "name", or the matrix's owner if that is NULL.
 *
 * If the role is missing, or the current user cannot become it, the campaign's code must run as
 * someone else.  That is the matrix's owner, who has trusted the role with its writers, and not the
 * current user, who is often a superuser.  Only a user who cannot become that owner either gets the
 * campaign.
 */
static Oid
choose_owner(const char *name, Oid matrix, const char *campaign)
{
	Oid owner = name != NULL
					? get_role_oid(strVal(linitial(stringToQualifiedNameList(name, NULL))), true)
					: aim_relation_owner(matrix);
	Oid heir = aim_relation_owner(matrix);

	if (OidIsValid(owner) && member_can_set_role(GetUserId(), owner))
		return owner;
	if (!member_can_set_role(GetUserId(), heir))
		heir = GetUserId();
	if (name != NULL)
		ereport(WARNING,
				errmsg("campaign \"%s\" of matrix \"%s\" will run as role \"%s\"", campaign,
					   get_rel_name(matrix), GetUserNameFromId(heir, false)),
				OidIsValid(owner)
					? errdetail("The current user cannot SET ROLE to its owner %s.", name)
					: errdetail("Its owner %s does not exist.", name));
	return heir;
}

/* Return the name in a row of aim_campaign, for a message. */
static const char *
campaign_name(const DumpRow *row)
{
	return row->nulls[AIM_CAMPAIGN_NAME] ? "" : TextDatumGetCString(row->fields[AIM_CAMPAIGN_NAME]);
}

/* Convert a row's text fields into a tuple of its table, in "slot". */
static void
read_fields(const DumpRow *row, Oid matrix, TupleTableSlot *slot)
{
	for (int i = 0; i < row->nfields; i++)
	{
		Form_pg_attribute column = TupleDescAttr(slot->tts_tupleDescriptor, i);
		char *field = row->nulls[i] ? NULL : TextDatumGetCString(row->fields[i]);
		Oid input;
		Oid parameter;

		getTypeInputInfo(column->atttypid, &input, &parameter);
		slot->tts_isnull[i] = false;
		if (column->atttypid == REGROLEOID)
			slot->tts_values[i] = ObjectIdGetDatum(choose_owner(field, matrix, campaign_name(row)));
		else if (strcmp(NameStr(column->attname), "matrix") == 0)
			slot->tts_values[i] = ObjectIdGetDatum(matrix);
		else if (field == NULL)
			slot->tts_isnull[i] = true;
		else
			slot->tts_values[i] = OidInputFunctionCall(input, field, parameter, column->atttypmod);
	}
	ExecStoreVirtualTuple(slot);
}

/* Raise an error unless the current user owns every relation in a regclass column of the row. */
static void
check_owns_relations(const TupleTableSlot *slot)
{
	for (int i = 0; i < slot->tts_tupleDescriptor->natts; i++)
		if (TupleDescAttr(slot->tts_tupleDescriptor, i)->atttypid == REGCLASSOID &&
			!slot->tts_isnull[i])
			aim_relation_check_owner(DatumGetObjectId(slot->tts_values[i]));
}

static bool
has_same_value(TupleTableSlot *slot, HeapTuple tuple, const char *column)
{
	AttrNumber attno = get_attnum(aim_extension()->firing_table, column);
	Form_pg_attribute attribute = TupleDescAttr(slot->tts_tupleDescriptor, attno - 1);
	bool isnull;

	return datum_image_eq(slot->tts_values[attno - 1],
						  heap_getattr(tuple, attno, slot->tts_tupleDescriptor, &isnull),
						  attribute->attbyval, attribute->attlen);
}

/*
 * Return true if "tuple", a row of aim_firing or aim_withheld, is the very firing that is being
 * restored from "slot".  The old row is still there if its matrix was dropped to make way for the
 * restore.
 */
static bool
is_same_firing(TupleTableSlot *slot, HeapTuple tuple)
{
	AttrNumber attno = get_attnum(aim_extension()->firing_table, "matrix");
	bool isnull;
	Oid matrix = DatumGetObjectId(heap_getattr(tuple, attno, slot->tts_tupleDescriptor, &isnull));

	return (has_same_value(slot, tuple, "matrix") || !aim_relid_is_matrix(matrix)) &&
		   has_same_value(slot, tuple, "campaign") && has_same_value(slot, tuple, "fired_at");
}

/*
 * Decide the id of a restored firing, which keeps the dump's id where it can.  An earlier copy of
 * the same firing is deleted.  If a different firing has the id, the restored one gets a new id.
 *
 * An unused id may lie in a range that some session has reserved, whose insert would then fail.  So
 * only a superuser keeps the ids that the restore has not taken from the sequence itself.
 */
static void
choose_firing_id(Relation firings, TupleTableSlot *slot)
{
	Oid sequence = aim_extension()->firing_sequence;
	AimExtensionIndex index = RelationGetRelid(firings) == aim_extension()->firing_table
								  ? AIM_FIRINGS_BY_ID
								  : AIM_WITHHELD_BY_ID;
	int64 id = DatumGetInt64(slot->tts_values[0]);
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple other;
	bool keeps_id;

	ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_INT8EQ, Int64GetDatum(id));
	scan = systable_beginscan(firings, aim_extension_index(index), true, SnapshotSelf, 1, &key);
	other = systable_getnext(scan);
	if (other == NULL)
		keeps_id = (id > own_ids_above && id <= own_ids_through) || superuser();
	else if ((keeps_id = is_same_firing(slot, other)))
		simple_heap_delete(firings, &other->t_self);
	systable_endscan(scan);

	if (!keeps_id)
		slot->tts_values[0] = Int64GetDatum(aim_ids_reserve(sequence, 1));
	else if (id > own_ids_through)
		aim_ids_skip_past(sequence, id);
}

/*
 * Set the owner in a restored row of aim_node to the matrix's owner.  That column names the role
 * whose user mapping is used to drop the share.
 */
static void
set_node_owner(Oid matrix, TupleTableSlot *slot)
{
	const char *owner = GetUserNameFromId(aim_relation_owner(matrix), false);

	slot->tts_values[get_attnum(aim_extension()->node_table, "owner") - 1] =
		DirectFunctionCall1(namein, CStringGetDatum(owner));
	CacheInvalidateRelcacheByRelid(matrix);
}

/*
 * Delete the campaigns of a matrix that have the name or the id of the one being restored from
 * "slot", as those that replaced.c has kept may.  Only the matrix's owner, who could drop them with
 * it, may do so.
 */
static void
make_way_for_campaign(Relation campaigns, Oid matrix, const TupleTableSlot *slot)
{
	static const struct
	{
		AimExtensionIndex index;
		AimCampaignColumn column;
		RegProcedure equals;
	} ways[] = {{AIM_CAMPAIGNS_BY_NAME, AIM_CAMPAIGN_NAME, F_TEXTEQ},
				{AIM_CAMPAIGNS_BY_ID, AIM_CAMPAIGN_ID, F_INT8EQ}};

	if (!object_ownercheck(RelationRelationId, matrix, GetUserId()))
		return;
	for (int i = 0; i < lengthof(ways); i++)
	{
		ScanKeyData keys[2];
		SysScanDesc scan;
		HeapTuple other;

		ScanKeyInit(&keys[0], AIM_CAMPAIGN_MATRIX + 1, BTEqualStrategyNumber, F_OIDEQ,
					ObjectIdGetDatum(matrix));
		ScanKeyEntryInitialize(&keys[1], 0, (AttrNumber) (ways[i].column + 1),
							   BTEqualStrategyNumber, InvalidOid, DEFAULT_COLLATION_OID,
							   ways[i].equals, slot->tts_values[ways[i].column]);
		scan = systable_beginscan(campaigns, aim_extension_index(ways[i].index), true, SnapshotSelf,
								  lengthof(keys), keys);
		other = systable_getnext(scan);
		if (other != NULL)
			simple_heap_delete(campaigns, &other->t_self);
		systable_endscan(scan);
	}
}

/* Validate one row and insert it into its table, unless its matrix is missing. */
static void
restore_table_row(const DumpRow *row, const AimInserter *table, TupleTableSlot *slot)
{
	const AimExtension *ours = aim_extension();
	Oid matrix;

	if (row->nfields != slot->tts_tupleDescriptor->natts)
		refuse_row("It has not as many fields as its table has columns.");
	if (!find_matrix(row, &matrix))
		return;
	read_fields(row, matrix, ExecClearTuple(slot));

	if (row->relid == ours->campaign_table)
		aim_campaign_validate_restored(slot->tts_values, slot->tts_isnull);
	else
		check_owns_relations(slot);
	if (row->relid == ours->node_table)
		set_node_owner(matrix, slot);

	ExecConstraints(table->target, slot, table->estate);
	if (row->relid == ours->campaign_table)
		make_way_for_campaign(table->target->ri_RelationDesc, matrix, slot);
	if (row->relid == ours->history_table && aim_campaign_history_has_row(slot))
		return;
	if (aim_dump_holds_firings(row->relid))
		choose_firing_id(table->target->ri_RelationDesc, slot);
	simple_table_tuple_insert(table->target->ri_RelationDesc, slot);
	ExecInsertIndexTuples(table->target, slot, table->estate, false, false, NULL, NIL, false);
}

/* Restore the leading rows that belong to the same table, and return how many there were. */
static int
restore_table_rows(const DumpRow *rows, int nrows)
{
	AimInserter table;
	TupleTableSlot *slot;
	int count;

	LockRelationOid(rows->relid, RowExclusiveLock);
	table = aim_inserter_open(rows->relid);
	slot = table_slot_create(table.target->ri_RelationDesc, &table.estate->es_tupleTable);
	for (count = 0; count < nrows && rows[count].relid == rows->relid; count++)
	{
		CHECK_FOR_INTERRUPTS();
		restore_table_row(&rows[count], &table, slot);
	}
	aim_inserter_close(&table);
	return count;
}

/*
 * Restore rows that are being inserted into aim_dump, each into its own table or sequence.  Raises
 * an error for a malformed or forbidden row, and skips with a warning one whose matrix is missing.
 */
void
aim_dump_insert(Relation dump, TupleTableSlot **slots, int nslots)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim restore", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	DumpRow *rows = palloc(nslots * sizeof(DumpRow));
	AimSandbox sandbox;

	if (IsLogicalWorker() && nslots > 0)
		aim_subscription_refuse(RelationGetRelid(dump));
	for (int i = 0; i < nslots; i++)
		rows[i] = read_row(slots[i]);

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	for (int done = 0; done < nslots;)
	{
		if (get_rel_relkind(rows[done].relid) == RELKIND_SEQUENCE)
			restore_sequence(&rows[done++]);
		else
			done += restore_table_rows(&rows[done], nslots - done);
	}
	aim_sandbox_leave(&sandbox);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}
