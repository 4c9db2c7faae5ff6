/*
 * dry_default.c
 *		Computing a column's default without writing anything.
 *
 * In place of nextval() and of an identity stands the value that the sequence would give next.  A
 * default that may write in any other way is run as in a read-only transaction.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_sequence.h"
#include "commands/sequence.h"
#include "common/int.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "rewrite/rewriteHandler.h"
#include "utils/acl.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "compat.h"
#include "expr/guard.h"
#include "expr/subquery.h"
#include "source/dry_default.h"

/* An expression, and the column that gets its value. */
typedef struct Computation
{
	Node *expr;
	TupleTableSlot *row;
	int column;
	MemoryContext context;
} Computation;

/* Advance a sequence's value as nextval() would.  Returns false if it is at its end. */
static bool
advance(Oid sequence, int64 *value)
{
	HeapTuple tuple = SearchSysCache1(SEQRELID, ObjectIdGetDatum(sequence));
	FormData_pg_sequence form;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for sequence %u", sequence);
	form = *(Form_pg_sequence) GETSTRUCT(tuple);
	ReleaseSysCache(tuple);

	if (!pg_add_s64_overflow(*value, form.seqincrement, value) && *value >= form.seqmin &&
		*value <= form.seqmax)
		return true;
	*value = form.seqincrement > 0 ? form.seqmin : form.seqmax;
	return form.seqcycle;
}

/* Return the next value of a sequence as an expression of a type, or NULL if that is not known. */
static Node *
peek(Oid sequence, Oid type)
{
	Relation relation = table_open(sequence, AccessShareLock);
	bool is_known = relation->rd_rel->relkind == RELKIND_SEQUENCE &&
					(RelationIsPermanent(relation) || !RecoveryInProgress());
	int64 value = 0;

	if (is_known)
	{
		TupleTableSlot *slot = table_slot_create(relation, NULL);
		TableScanDesc scan = table_beginscan(relation, GetActiveSnapshot(), 0, NULL);
		bool isnull;

		is_known = table_scan_getnextslot(scan, ForwardScanDirection, slot);
		if (is_known)
			value = DatumGetInt64(slot_getattr(slot, SEQ_COL_LASTVAL, &isnull));
		if (is_known && DatumGetBool(slot_getattr(slot, SEQ_COL_CALLED, &isnull)))
			is_known = advance(sequence, &value);
		ExecDropSingleTupleTableSlot(slot);
		table_endscan(scan);
	}
	table_close(relation, NoLock);
	if (!is_known)
		return NULL;
	return coerce_to_target_type(NULL,
								 (Node *) makeConst(INT8OID, -1, InvalidOid, sizeof(int64),
													Int64GetDatum(value), false, true),
								 INT8OID, type, -1, COERCION_ASSIGNMENT, COERCE_IMPLICIT_CAST, -1);
}

/* Replace the calls of nextval() by their results, where the current user may make them. */
static Node *
replace_nextval(Node *node, void *unused)
{
	Node *next = NULL;

	if (node == NULL)
		return NULL;
	if (IsA(node, NextValueExpr))
		next = peek(((NextValueExpr *) node)->seqid, ((NextValueExpr *) node)->typeId);
	else if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcid == F_NEXTVAL)
	{
		const Const *name = linitial(((FuncExpr *) node)->args);

		if (IsA(name, Const) && !name->constisnull &&
			pg_class_aclcheck(DatumGetObjectId(name->constvalue), GetUserId(),
							  ACL_USAGE | ACL_UPDATE) == ACLCHECK_OK)
			next = peek(DatumGetObjectId(name->constvalue), INT8OID);
	}
	return next != NULL ? next : expression_tree_mutator(node, replace_nextval, NULL);
}

/* Return true if a function may write.  A user's stable one can, by calling a volatile one. */
static bool
may_write(Oid function, void *unused)
{
	char volatility = func_volatile(function);

	return volatility == PROVOLATILE_VOLATILE ||
		   (volatility == PROVOLATILE_STABLE && function >= FirstNormalObjectId);
}

static bool
is_writing(Node *node, void *unused)
{
	return IsA(node, NextValueExpr) || check_functions_in_node(node, may_write, NULL);
}

static void
compute(const Computation *computation)
{
	TupleTableSlot *row = computation->row;
	ExprContext *econtext = CreateStandaloneExprContext();
	bool isnull;

	econtext->ecxt_scantuple = row;
	row->tts_values[computation->column] = ExecEvalExpr(
		ExecInitExpr(expression_planner((Expr *) computation->expr), NULL), econtext, &isnull);
	row->tts_isnull[computation->column] = isnull;
}

/* Guarded work: compute a value, and let nothing write.  The subtransaction's end undoes that. */
static void
compute_read_only(AimGuard *guard, void *arg)
{
	MemoryContext caller = MemoryContextSwitchTo(((const Computation *) arg)->context);

	XactReadOnly = true;
	compute(arg);
	MemoryContextSwitchTo(caller);
}

/*
 * Set a column of a virtual row to its default or its generated value.  Returns false, and sets it
 * to NULL, if that would have to write or takes a privilege that the current user lacks.
 */
bool
aim_dry_default_compute(Relation table, TupleTableSlot *row, int column)
{
	Computation computation = {replace_nextval(build_column_default(table, column + 1), NULL), row,
							   column, CurrentMemoryContext};
	ErrorData *error = NULL;

	row->tts_isnull[column] = true;
	if (computation.expr == NULL)
		return true;
	if (aim_subquery_any_node(computation.expr, is_writing, NULL))
		error = aim_guard_catch(compute_read_only, &computation);
	else
		compute(&computation);
	if (error != NULL && error->sqlerrcode != ERRCODE_READ_ONLY_SQL_TRANSACTION &&
		error->sqlerrcode != ERRCODE_INSUFFICIENT_PRIVILEGE)
		ReThrowError(error);
	return error == NULL;
}
