/*
 * retry.c
 *		Answering a repeated event whose row a unique index of its source keeps out.
 *
 * Such a row never reaches the matrices, so a plain INSERT could only fail.  aim_ingest() and
 * aim_decide() therefore add ON CONFLICT DO NOTHING, which also waits for a first attempt that has
 * yet to commit.  Only if a row was left out are the events looked up in their profiles, by dry
 * runs without campaigns.
 *
 * The server does not say which rows were left out.  So every event of the call must be known to
 * the matrices by then, as those that were just inserted are.  Otherwise the conflict is an error.
 *
 * The events are a row of the source, an array of those, or a jsonb, as their "type" says.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "matrix/cache.h"
#include "pipeline/dry_run.h"
#include "pipeline/statement.h"
#include "source/dry_row.h"
#include "source/retry.h"

/* The argument of look_up(). */
typedef struct Lookup
{
	const List *matrices;
	AimCaller *caller;
	TupleTableSlot *row;
	bool is_known; /* the result */
} Lookup;

/*
 * Open those of a source's locked matrices that answer in the writer's transaction.  Returns NIL
 * unless each of them keeps its answers, and keeps them on this server.
 */
static List *
open_answering(Relation source, const List *relids)
{
	Oid root = aim_relation_root(source);
	List *matrices = NIL;
	ListCell *cell;

	foreach (cell, relids)
	{
		AimMatrix *matrix = aim_matrix_open(lfirst_oid(cell), RowExclusiveLock);

		if (matrix->definition->source != root || aim_matrix_is_async(matrix))
			continue;
		if (matrix->layout->event_ids == NULL || aim_matrix_is_distributed(matrix))
			return NIL;
		matrices = lappend(matrices, matrix);
	}
	return matrices;
}

/*
 * Count a table's unique indexes.  Returns -1 if it has an index that ON CONFLICT would refuse, or
 * whose conflicts are no duplicates.
 */
static int
count_unique_indexes(Relation table)
{
	int count = 0;
	ListCell *cell;

	foreach (cell, RelationGetIndexList(table))
	{
		Relation index = index_open(lfirst_oid(cell), AccessShareLock);
		bool is_plain = index->rd_index->indimmediate && !index->rd_index->indisexclusion;

		count += index->rd_index->indisunique;
		index_close(index, AccessShareLock);
		if (!is_plain)
			return -1;
	}
	return count;
}

/*
 * Return true if a source has a unique index, and the matrices with these OIDs can answer repeats.
 */
bool
aim_retry_is_wanted(Relation source, const List *matrices)
{
	return count_unique_indexes(source) > 0 && open_answering(source, matrices) != NIL;
}

/*
 * Return true if nothing but a duplicate key can leave a row out of a source or its partitions, and
 * nothing changes a row on its way.
 */
bool
aim_retry_is_possible(Relation source)
{
	bool is_possible = source->rd_rules == NULL;
	ListCell *cell;

	foreach (cell, source->rd_rel->relkind == RELKIND_PARTITIONED_TABLE
					   ? find_all_inheritors(RelationGetRelid(source), AccessShareLock, NULL)
					   : list_make1_oid(RelationGetRelid(source)))
	{
		Relation table = table_open(lfirst_oid(cell), NoLock);

		is_possible &= count_unique_indexes(table) > 0 &&
					   (table->trigdesc == NULL || !table->trigdesc->trig_insert_before_row);
		table_close(table, NoLock);
	}
	return is_possible;
}

/* Return the number of events in a row, an array of rows or a jsonb. */
int
aim_retry_count_events(Oid type, Datum events)
{
	const ArrayType *array;

	if (type == JSONBOID)
	{
		const Jsonb *json = DatumGetJsonbP(events);

		return JB_ROOT_IS_OBJECT(json) ? 1 : (int) JB_ROOT_COUNT(json);
	}
	if (!type_is_array(type))
		return 1;
	array = DatumGetArrayTypeP(events);
	return ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
}

/* Return an array of the single events, each a row or a JSON object. */
static Datum *
split_events(Oid type, Datum events, int count)
{
	Datum *each = palloc(count * sizeof(Datum));
	Jsonb *json = type == JSONBOID ? DatumGetJsonbP(events) : NULL;

	if (json != NULL && !JB_ROOT_IS_OBJECT(json))
		for (int i = 0; i < count; i++)
			each[i] =
				JsonbPGetDatum(JsonbValueToJsonb(getIthJsonbValueFromContainer(&json->root, i)));
	else if (type_is_array(type))
		deconstruct_array(DatumGetArrayTypeP(events), get_element_type(type), -1, false,
						  TYPALIGN_DOUBLE, &each, NULL, &count);
	else
		each[0] = events;
	return each;
}

static void
look_up(void *arg)
{
	Lookup *lookup = arg;

	lookup->is_known = aim_dry_run_repeats(lookup->matrices, lookup->row, lookup->caller);
}

/*
 * Give a caller the first answers to its events, after its INSERT has left some out.  Returns 0, or
 * the number, from 1, of the first event that the matrices do not know.
 */
int
aim_retry_answer(AimCaller *caller, Oid source, const List *matrices, Oid type, Datum events)
{
	Relation table = table_open(source, NoLock);
	Lookup lookup = {open_answering(table, matrices), caller};
	int count = aim_retry_count_events(type, events);
	const Datum *each = split_events(type, events, count);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim retry", ALLOCSET_DEFAULT_SIZES);
	MemoryContext outer = MemoryContextSwitchTo(scratch);
	int nknown = 0;

	for (; lookup.matrices != NIL && nknown < count; nknown++)
	{
		CHECK_FOR_INTERRUPTS();
		MemoryContextReset(scratch);
		lookup.row = type == JSONBOID ? aim_dry_row_from_json(table, DatumGetJsonbP(each[nknown]),
															  lookup.matrices)
									  : aim_dry_row_from_datum(table, each[nknown]);
		aim_statement_run_exclusive(look_up, &lookup);
		if (!lookup.is_known)
			break;
	}
	MemoryContextSwitchTo(outer);
	MemoryContextDelete(scratch);
	table_close(table, NoLock);
	return nknown < count ? nknown + 1 : 0;
}
