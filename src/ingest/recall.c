/*
 * recall.c
 *		The profiles that one DELETE removes from a distributed matrix.
 *
 * The scan keeps each row that it reads, and numbers it in place of a ctid.  The nodes delete the
 * chosen ones when the statement ends.  It is too late then to check the WHERE clause again, so it
 * is a serialization failure if a column that was read has changed.  Both use the same clock.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "catalog/sandbox.h"
#include "catalog/shard.h"
#include "catalog/sql.h"
#include "compat.h"
#include "ingest/keyset.h"
#include "ingest/recall.h"
#include "remote/blueprint.h"
#include "remote/call.h"

typedef struct Seen
{
	MinimalTuple row;
	const Bitmapset *columns; /* those that were read, by number */
	bool doomed;
} Seen;

struct AimRecall
{
	MemoryContext context;
	const AimMatrix *matrix;
	AimKeySet *keys;
	List *seen; /* by the number of the key */
	TupleTableSlot *slot;
	Bitmapset *columns; /* of the running scan */
};

/* It lives in the current memory context. */
AimRecall *
aim_recall_create(const AimMatrix *matrix)
{
	AimRecall *recall = palloc(sizeof(AimRecall));

	*recall = (AimRecall){CurrentMemoryContext, matrix, aim_keyset_create(matrix->key), NIL,
						  MakeSingleTupleTableSlot(matrix->tupdesc, &TTSOpsMinimalTuple)};
	return recall;
}

static void
get_key_values(const AimMatrix *matrix, const TupleTableSlot *row, Datum *values)
{
	for (int i = 0; i < matrix->key->ncolumns; i++)
		values[i] = row->tts_values[matrix->attnos[i] - 1];
}

/* Those of the rows that follow.  They include the key. */
void
aim_recall_note_columns(AimRecall *recall, const AimColumns *columns)
{
	MemoryContext caller = MemoryContextSwitchTo(recall->context);

	recall->columns = NULL;
	for (int i = 0; i < columns->count; i++)
		recall->columns = bms_add_member(recall->columns, columns->numbers[i]);
	MemoryContextSwitchTo(caller);
}

/* Give it its ctid. */
void
aim_recall_note_row(AimRecall *recall, TupleTableSlot *row)
{
	MemoryContext caller = MemoryContextSwitchTo(recall->context);
	Datum values[AIM_MAX_KEY_COLUMNS];
	uint32 number;
	AimKey key;

	get_key_values(recall->matrix, row, values);
	key = aim_key_make(recall->matrix->key, values, 0);
	number = aim_keyset_add(recall->keys, &key);
	if (number == (uint32) list_length(recall->seen))
	{
		Seen *seen = palloc(sizeof(Seen));

		*seen = (Seen){ExecCopySlotMinimalTuple(row), recall->columns};
		recall->seen = lappend(recall->seen, seen);
	}
	ItemPointerSet(&row->tts_tid, number, FirstOffsetNumber);
	MemoryContextSwitchTo(caller);
}

static Seen *
seen_at(const AimRecall *recall, ItemPointer tid)
{
	if (ItemPointerGetBlockNumber(tid) >= (uint32) list_length(recall->seen))
		elog(ERROR, "profile to be deleted from \"%s\" was never read", recall->matrix->name);
	return list_nth(recall->seen, (int) ItemPointerGetBlockNumber(tid));
}

void
aim_recall_fetch_row(const AimRecall *recall, ItemPointer tid, TupleTableSlot *row)
{
	ExecCopySlot(row, ExecStoreMinimalTuple(seen_at(recall, tid)->row, recall->slot, false));
	row->tts_tid = *tid;
	row->tts_tableOid = recall->matrix->relid;
}

TM_Result
aim_recall_add(AimRecall *recall, ItemPointer tid)
{
	Seen *seen = seen_at(recall, tid);
	bool was_doomed = seen->doomed;

	seen->doomed = true;
	return was_doomed ? TM_SelfModified : TM_Ok;
}

/* The column's value in the slot, or without one its name. */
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
					aim_column_type_sql(type, typmod, column->attcollation));
}

/* The key, and then the other columns as one text, since not all types have an equality. */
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

static void
delete_on_node(const AimRecall *recall, const AimNode *node)
{
	StringInfo rows = makeStringInfo();
	const Bitmapset *columns = NULL;
	int64 count = 0;
	ListCell *cell;

	foreach (cell, recall->seen)
	{
		const Seen *seen = lfirst(cell);
		Datum values[AIM_MAX_KEY_COLUMNS];

		CHECK_FOR_INTERRUPTS();
		if (!seen->doomed)
			continue;
		slot_getallattrs(ExecStoreMinimalTuple(seen->row, recall->slot, false));
		get_key_values(recall->matrix, recall->slot, values);
		if (!bms_is_member(aim_shard_of_values(recall->matrix, values), node->shards))
			continue;

		if (count > 0 && (rows->len >= AIM_MESSAGE_BYTES || !bms_equal(columns, seen->columns)))
		{
			delete_rows(recall->matrix, node, columns, rows, count);
			count = 0;
		}
		columns = seen->columns;
		append_row(recall->matrix, columns, recall->slot, rows);
		count++;
	}
	if (count > 0)
		delete_rows(recall->matrix, node, columns, rows, count);
}

void
aim_recall_apply(const AimRecall *recall)
{
	AimSandbox sandbox;
	ListCell *cell;

	aim_placement_lock_shards(recall->matrix);
	aim_sandbox_enter(&sandbox, recall->matrix->owner, recall->matrix->zone);
	foreach (cell, aim_placement_nodes(recall->matrix->relid))
		delete_on_node(recall, lfirst(cell));
	aim_sandbox_leave(&sandbox);
}
