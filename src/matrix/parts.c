/*
 * parts.c
 *		The relations that make up a matrix, and the triggers that connect them.
 *
 * The extension has no catalog table of matrices.  A matrix is made of ordinary objects, so that
 * pg_dump, renames and dependencies work for it as they do for anything else:
 *
 * - its *parts*: a view that holds the definition, the state and log tables, a foreign table
 *   that reads the state, and if it is asynchronous, its queue;
 * - its *tie*: a trigger on the matrix, whose WHEN clause names the parts as regclass constants.
 *   pg_dump restores a trigger after the data of all that it names.  A matrix is *whole* once it
 *   has its tie, and nothing is loaded before that;
 * - its *feeds*: a trigger on the source and on each partition, whose WHEN clause names the matrix.
 *   A heap table also has *relays*, row triggers for logical replication; see source/replica.c;
 * - its *trackers*: further triggers there, which see updates and deletions; see source/track.c;
 * - two *fences* on each of its tables; see persist/fence.c.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/relation.h"
#include "access/table.h"
#include "catalog/dependency.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_trigger.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/supportnodes.h"
#include "utils/fmgroids.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "extension/extension.h"
#include "matrix/parts.h"

/*
 * Read from "least" to "most" relation OIDs from a trigger's WHEN clause, and return their number.
 * Raises an error unless the clause is a call of "function" that begins with such regclass
 * constants.
 */
static int
read_relids(const Trigger *trigger, Oid function, Oid *relids, int least, int most)
{
	FuncExpr *call = trigger->tgqual != NULL ? stringToNode(trigger->tgqual) : NULL;
	bool valid = call != NULL && IsA(call, FuncExpr) && call->funcid == function &&
				 list_length(call->args) >= least;
	int count = valid ? Min(list_length(call->args), most) : 0;

	for (int i = 0; valid && i < count; i++)
	{
		const Const *argument = list_nth(call->args, i);

		valid = IsA(argument, Const) && argument->consttype == REGCLASSOID;
		if (valid)
			relids[i] = DatumGetObjectId(argument->constvalue);
	}
	if (!valid)
		ereport(ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
				errmsg("trigger \"%s\" was not made by aim_create_matrix()", trigger->tgname));
	return count;
}

/* Return the matrix's tie, or NULL if it has none.  The result points into the relcache. */
const Trigger *
aim_parts_tie(Relation matrix)
{
	Oid function;

	/* pg_upgrade creates a matrix before the extension has all its objects. */
	if (matrix->trigdesc == NULL)
		return NULL;

	function = aim_extension()->tie_function;
	for (int i = 0; matrix->trigdesc != NULL && i < matrix->trigdesc->numtriggers; i++)
		if (matrix->trigdesc->triggers[i].tgfoid == function)
			return &matrix->trigdesc->triggers[i];
	return NULL;
}

/* Fill in the OIDs of a matrix's parts from its tie.  Returns false if it has no tie. */
bool
aim_parts_find(Relation matrix, AimParts *parts)
{
	const Trigger *tie = aim_parts_tie(matrix);

	if (tie == NULL)
		return false;
	*parts = (AimParts){tie->tgoid};
	parts->count = read_relids(tie, aim_extension()->refers_function, parts->relids, AIM_PART_QUEUE,
							   AIM_NPARTS);
	return true;
}

/* Return a matrix's queue, or InvalidOid if it has none or is gone.  No lock is kept. */
Oid
aim_parts_queue_of(Oid matrix)
{
	Relation relation = try_relation_open(matrix, AccessShareLock);
	AimParts parts = {0};

	if (relation != NULL)
	{
		(void) aim_parts_find(relation, &parts);
		relation_close(relation, AccessShareLock);
	}
	return parts.relids[AIM_PART_QUEUE];
}

/*
 * Return the relation that a trigger is on, and set "*xmin" to the transaction that wrote its row.
 * Returns InvalidOid if there is no such trigger, or if "function" is valid and the trigger calls a
 * different one.
 */
static Oid
find_trigger(Oid trigger, Oid function, TransactionId *xmin)
{
	Relation catalog = table_open(TriggerRelationId, AccessShareLock);
	Oid relid = InvalidOid;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_trigger_oid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(trigger));
	scan = systable_beginscan(catalog, TriggerOidIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (tuple != NULL)
	{
		Form_pg_trigger form = (Form_pg_trigger) GETSTRUCT(tuple);

		if (!OidIsValid(function) || form->tgfoid == function)
			relid = form->tgrelid;
		*xmin = HeapTupleHeaderGetXmin(tuple->t_data);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return relid;
}

static Oid
trigger_relation(Oid trigger, Oid function)
{
	TransactionId xmin;

	return find_trigger(trigger, function, &xmin);
}

/*
 * Return the transaction that made or last altered a tie.  Whatever a restore brought into the
 * matrix's tables had committed by then.  The result is invalid if the tie's row is frozen.
 */
FullTransactionId
aim_parts_tied_by(Oid tie)
{
	TransactionId xmin = InvalidTransactionId;
	FullTransactionId next;

	find_trigger(tie, InvalidOid, &xmin);
	if (!TransactionIdIsNormal(xmin))
		return InvalidFullTransactionId;
	next = ReadNextFullTransactionId();
	return FullTransactionIdFromU64(U64FromFullTransactionId(next) -
									(uint32) (XidFromFullTransactionId(next) - xmin));
}

/* Return the matrix whose tie this trigger is, or InvalidOid if it is not a tie. */
Oid
aim_parts_tied_matrix(Oid trigger)
{
	return trigger_relation(trigger, aim_extension()->tie_function);
}

/* Return true if the trigger with this OID exists.  This works after DROP EXTENSION too. */
bool
aim_parts_tie_exists(Oid tie)
{
	return OidIsValid(trigger_relation(tie, InvalidOid));
}

/* List the OIDs of the objects in one catalog that have a normal dependency on an object. */
static List *
dependents_in(Oid dependent_classid, Oid classid, Oid object)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	List *oids = NIL;
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(classid));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(object));
	scan = systable_beginscan(catalog, DependReferenceIndexId, true, NULL, 2, keys);
	while ((tuple = systable_getnext(scan)) != NULL)
	{
		Form_pg_depend form = (Form_pg_depend) GETSTRUCT(tuple);

		if (form->classid == dependent_classid && form->deptype == DEPENDENCY_NORMAL)
			oids = lappend_oid(oids, form->objid);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return oids;
}

/*
 * List, in OID order, the relations with a trigger that calls "function" and depends on an object.
 */
static List *
dependent_trigger_relations(Oid classid, Oid object, Oid function)
{
	List *relids = NIL;
	ListCell *trigger;

	foreach (trigger, dependents_in(TriggerRelationId, classid, object))
	{
		Oid relid = trigger_relation(lfirst_oid(trigger), function);

		if (OidIsValid(relid))
			relids = lappend_oid(relids, relid);
	}
	list_sort(relids, list_oid_cmp);
	list_deduplicate_oid(relids);
	return relids;
}

/* List the OIDs of the matrices that have this table as their source, without locking them. */
List *
aim_parts_matrices_of_source(Oid source)
{
	List *relids = dependents_in(RelationRelationId, RelationRelationId, source);
	ListCell *cell;

	foreach (cell, relids)
		if (!aim_relid_is_matrix(lfirst_oid(cell)))
			relids = foreach_delete_current(relids, cell);
	return relids;
}

/* Return the matrix that this relation is a part of, or InvalidOid. */
Oid
aim_parts_matrix_of(Oid part)
{
	List *matrices =
		dependent_trigger_relations(RelationRelationId, part, aim_extension()->tie_function);

	return matrices != NIL ? linitial_oid(matrices) : InvalidOid;
}

/*
 * Return a matrix's source, without locking either.  Returns InvalidOid if the matrix is not whole.
 */
Oid
aim_parts_source_of(Oid matrix)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	Oid source = InvalidOid;
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&keys[0], Anum_pg_depend_classid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(RelationRelationId));
	ScanKeyInit(&keys[1], Anum_pg_depend_objid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(matrix));
	scan = systable_beginscan(catalog, DependDependerIndexId, true, NULL, 2, keys);
	while ((tuple = systable_getnext(scan)) != NULL)
	{
		Form_pg_depend form = (Form_pg_depend) GETSTRUCT(tuple);

		if (form->refclassid == RelationRelationId && form->deptype == DEPENDENCY_NORMAL)
			source = form->refobjid;
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return source;
}

/* List the OIDs of all whole matrices of the database, in order, without locking them. */
List *
aim_parts_all_matrices(void)
{
	Oid function = aim_extension()->tie_function;

	return dependent_trigger_relations(ProcedureRelationId, function, function);
}

/* Return true if a trigger that calls aim_feed() is a tracker.  Only those pass it an argument. */
bool
aim_feed_is_tracker(const Trigger *feed)
{
	return feed->tgnargs > 0;
}

/* Return true if a trigger that calls aim_feed() is a relay. */
bool
aim_feed_is_relay(const Trigger *feed)
{
	return TRIGGER_FOR_ROW(feed->tgtype) && !aim_feed_is_tracker(feed);
}

/* A parsed WHEN clause, cached by aim_feed_matrix(). */
typedef struct Memo
{
	char *clause;
	Oid when; /* the function that it calls */
	Oid matrix;
} Memo;

/*
 * Return the matrix that a feed, relay or tracker names, or InvalidOid for any other trigger. Every
 * statement on a source calls this, so a small cache saves parsing the WHEN clause.
 */
Oid
aim_feed_matrix(const Trigger *trigger)
{
	static Memo memos[64];
	Memo *memo = &memos[trigger->tgoid % lengthof(memos)];
	const AimExtension *ours = aim_extension();
	Oid when = ours->refers_function;
	Oid matrix;
	char *clause;

	if (trigger->tgfoid != ours->feed_function)
		return InvalidOid;
	if (TRIGGER_FOR_ROW(trigger->tgtype))
		when = aim_feed_is_tracker(trigger) ? ours->track_function : ours->relay_function;

	if (memo->when == when && trigger->tgqual != NULL && strcmp(memo->clause, trigger->tgqual) == 0)
		return memo->matrix;

	read_relids(trigger, when, &matrix, 1, 1);
	clause = MemoryContextStrdup(TopMemoryContext, trigger->tgqual);
	if (memo->clause != NULL)
		pfree(memo->clause);
	*memo = (Memo){clause, when, matrix};
	return matrix;
}

/* List the OIDs of the matrices that a relation's triggers feed, in order. */
List *
aim_feed_matrices(Relation source)
{
	List *matrices = NIL;

	/* Fill the cache of OIDs first: its catalog lookups can rebuild the trigger descriptor. */
	aim_extension();

	for (int i = 0; source->trigdesc != NULL && i < source->trigdesc->numtriggers; i++)
	{
		const Trigger *trigger = &source->trigdesc->triggers[i];
		Oid matrix = aim_feed_is_tracker(trigger) ? InvalidOid : aim_feed_matrix(trigger);

		if (OidIsValid(matrix))
			matrices = lappend_oid(matrices, matrix);
	}
	list_sort(matrices, list_oid_cmp);
	list_deduplicate_oid(matrices);
	return matrices;
}

/* List the OIDs of the relations that feed a matrix: its source, and any partitions. */
List *
aim_feed_relations(Oid matrix)
{
	return dependent_trigger_relations(RelationRelationId, matrix, aim_extension()->feed_function);
}

PG_FUNCTION_INFO_V1(aim_refers_to);

/*
 * SQL function aim_refers_to(): return true.  A trigger or view calls it only so that the server
 * records a dependency on the arguments, and dumps them.
 */
Datum
aim_refers_to(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(true);
}

PG_FUNCTION_INFO_V1(aim_refers_to_support);

/*
 * Planner support function for aim_refers_to(): replace the call with a constant true.  So a role
 * that writes to a source needs no EXECUTE privilege on the function.
 */
Datum
aim_refers_to_support(PG_FUNCTION_ARGS)
{
	const Node *request = (Node *) PG_GETARG_POINTER(0);

	PG_RETURN_POINTER(IsA(request, SupportRequestSimplify) ? makeBoolConst(true, false) : NULL);
}
