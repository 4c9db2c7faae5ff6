/*
 * delete.c
 *		The profiles that one DELETE removes from a distributed matrix.
 *
 * The scan keeps each row that it reads, and gives it a number as its ctid.  The nodes delete the
 * chosen rows when the statement ends.  It is too late then to recheck the WHERE clause, so a
 * change to any column that the scan has read is a serialization failure.  The scan and the
 * deletion use the same clock, so that time alone changes no column.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "distributed/remote/delete.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/table_spec.h"
#include "store/keyset.h"

/* A profile as the scan first read it. */
typedef struct ScannedRow
{
	MinimalTuple row;
	const Bitmapset *columns; /* those that were read, by number */
	bool is_deleted;		  /* the executor has asked to delete it */
} ScannedRow;

struct AimRemoteDelete
{
	MemoryContext context;
	const AimMatrix *matrix;
	AimKeySet *keys;
	List *scanned; /* of ScannedRow, by its key's number in "keys" */
	TupleTableSlot *slot;
	Bitmapset *columns; /* those that the running scan reads */
};

/* Create the state for one DELETE from one matrix, in the current memory context. */
AimRemoteDelete *
aim_remote_delete_create(const AimMatrix *matrix)
{
	AimRemoteDelete *remote_delete = palloc(sizeof(AimRemoteDelete));

	*remote_delete =
		(AimRemoteDelete){CurrentMemoryContext, matrix, aim_keyset_create(matrix->key), NIL,
						  MakeSingleTupleTableSlot(matrix->tupdesc, &TTSOpsMinimalTuple)};
	return remote_delete;
}

static void
get_key_values(const AimMatrix *matrix, const TupleTableSlot *row, Datum *values)
{
	for (int i = 0; i < matrix->key->ncolumns; i++)
		values[i] = row->tts_values[matrix->attnos[i] - 1];
}

/* Record which columns the rows noted from here on have.  They must include the key. */
void
aim_remote_delete_note_columns(AimRemoteDelete *remote_delete, const AimColumns *columns)
{
	MemoryContext caller = MemoryContextSwitchTo(remote_delete->context);

	remote_delete->columns = NULL;
	for (int i = 0; i < columns->count; i++)
		remote_delete->columns = bms_add_member(remote_delete->columns, columns->numbers[i]);
	MemoryContextSwitchTo(caller);
}

/* Keep a row that the scan has read, unless its key is known already, and set the slot's ctid. */
void
aim_remote_delete_note_row(AimRemoteDelete *remote_delete, TupleTableSlot *row)
{
	MemoryContext caller = MemoryContextSwitchTo(remote_delete->context);
	Datum values[AIM_MAX_KEY_COLUMNS];
	uint32 number;
	AimKey key;

	get_key_values(remote_delete->matrix, row, values);
	key = aim_key_make(remote_delete->matrix->key, values, 0);
	number = aim_keyset_add(remote_delete->keys, &key);
	if (number == (uint32) list_length(remote_delete->scanned))
	{
		ScannedRow *scanned = palloc(sizeof(ScannedRow));

		*scanned = (ScannedRow){ExecCopySlotMinimalTuple(row), remote_delete->columns};
		remote_delete->scanned = lappend(remote_delete->scanned, scanned);
	}
	ItemPointerSet(&row->tts_tid, number, FirstOffsetNumber);
	MemoryContextSwitchTo(caller);
}

static ScannedRow *
scanned_at(const AimRemoteDelete *remote_delete, ItemPointer tid)
{
	if (ItemPointerGetBlockNumber(tid) >= (uint32) list_length(remote_delete->scanned))
		elog(ERROR, "profile to be deleted from \"%s\" was never read",
			 remote_delete->matrix->name);
	return list_nth(remote_delete->scanned, (int) ItemPointerGetBlockNumber(tid));
}

/* Copy the kept row with this ctid into a slot, for RETURNING or a recheck. */
void
aim_remote_delete_fetch_row(const AimRemoteDelete *remote_delete, ItemPointer tid,
							TupleTableSlot *row)
{
	ExecCopySlot(row, ExecStoreMinimalTuple(scanned_at(remote_delete, tid)->row,
											remote_delete->slot, false));
	row->tts_tid = *tid;
	row->tts_tableOid = remote_delete->matrix->relid;
}

/* Mark the row with this ctid for deletion.  Returns TM_SelfModified if it was marked already. */
TM_Result
aim_remote_delete_add(AimRemoteDelete *remote_delete, ItemPointer tid)
{
	ScannedRow *scanned = scanned_at(remote_delete, tid);
	bool was_deleted = scanned->is_deleted;

	scanned->is_deleted = true;
	return was_deleted ? TM_SelfModified : TM_Ok;
}

/* Return a column's value in the slot as a typed SQL literal, or if "slot" is NULL, its name. */
static const char *
column_sql(const AimMatrix *matrix, int number, const TupleTableSlot *slot)
{
	int at = matrix->attnos[number] - 1;
	Form_pg_attribute column = TupleDescAttr(matrix->tupdesc, at);
	int32 typmod = column->atttypmod;
	Oid type = getBaseTypeAndTypmod(column->atttypid, &typmod);
	Oid function;
	bool is_varlena;

	if (slot == NULL)
		return quote_identifier(aim_matrix_column_name(matrix, number));
	getTypeOutputInfo(type, &function, &is_varlena);
	return psprintf("%s::%s",
					slot->tts_isnull[at]
						? "NULL"
						: quote_literal_cstr(OidOutputFunctionCall(function, slot->tts_values[at])),
					aim_table_spec_type_sql(type, typmod, column->attcollation));
}

/*
 * Append a row constructor: the key columns, then the other "columns" together as one text, since
 * not all types have an equality operator.  It has the slot's values, or if "slot" is NULL, the
 * columns' names.
 */
static void
append_row(const AimMatrix *matrix, const Bitmapset *columns, const TupleTableSlot *slot,
		   StringInfo rows)
{
	int nkeys = matrix->key->ncolumns;

	appendStringInfoString(rows, rows->len > 0 ? ", (" : "(");
	for (int i = 0; i < nkeys; i++)
		appendStringInfo(rows, "%s, ", column_sql(matrix, i, slot));
	appendStringInfoString(rows, "ROW(0");
	for (int i = nkeys - 1; (i = bms_next_member(columns, i)) >= 0;)
		appendStringInfo(rows, ", %s", column_sql(matrix, i, slot));
	appendStringInfoString(rows, ")::text)");
}

/*
 * Delete the profiles that equal "rows" on a node, and reset that buffer.  Raises a serialization
 * failure unless there were "count" of them.
 */
static void
delete_rows(const AimMatrix *matrix, const AimNode *node, const Bitmapset *columns, StringInfo rows,
			int64 count)
{
	StringInfo names = makeStringInfo();
	const List *result;

	append_row(matrix, columns, NULL, names);
	aim_call_pass_clock(node, true);
	result = aim_call_sql(node, 1,
						  psprintf("WITH deleted AS (DELETE FROM %s WHERE %s IN (VALUES %s) "
								   "RETURNING 1) SELECT count(*) FROM deleted",
								   aim_relation_sql(matrix->relid), names->data, rows->data));
	if (list_length(result) != 1 || aim_sql_number(linitial(result), 0) != count)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("could not serialize access due to a concurrent change of matrix \"%s\"",
					   matrix->name));
	resetStringInfo(rows);
}

/* Delete the marked rows that are in a node's shards, in statements of a bounded size. */
static void
delete_on_node(const AimRemoteDelete *remote_delete, const AimNode *node)
{
	StringInfo rows = makeStringInfo();
	const Bitmapset *columns = NULL;
	int64 count = 0;
	ListCell *cell;

	foreach (cell, remote_delete->scanned)
	{
		const ScannedRow *scanned = lfirst(cell);
		Datum values[AIM_MAX_KEY_COLUMNS];

		CHECK_FOR_INTERRUPTS();
		if (!scanned->is_deleted)
			continue;
		slot_getallattrs(ExecStoreMinimalTuple(scanned->row, remote_delete->slot, false));
		get_key_values(remote_delete->matrix, remote_delete->slot, values);
		if (!bms_is_member(aim_shard_of_values(remote_delete->matrix, values), node->shards))
			continue;

		if (count > 0 && (rows->len >= AIM_MESSAGE_BYTES || !bms_equal(columns, scanned->columns)))
		{
			delete_rows(remote_delete->matrix, node, columns, rows, count);
			count = 0;
		}
		columns = scanned->columns;
		append_row(remote_delete->matrix, columns, remote_delete->slot, rows);
		count++;
	}
	if (count > 0)
		delete_rows(remote_delete->matrix, node, columns, rows, count);
}

/* Delete all marked rows on their nodes, at the end of the statement. */
void
aim_remote_delete_apply(const AimRemoteDelete *remote_delete)
{
	AimSandbox sandbox;
	ListCell *cell;

	aim_placement_lock_shards(remote_delete->matrix);
	aim_sandbox_enter(&sandbox, remote_delete->matrix->owner, remote_delete->matrix->zone);
	foreach (cell, aim_placement_nodes(remote_delete->matrix->relid))
		delete_on_node(remote_delete, lfirst(cell));
	aim_sandbox_leave(&sandbox);
}
