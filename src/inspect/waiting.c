/*
 * waiting.c
 *		Counting the firings that wait for a consumer, for aim_stat_matrices.
 *
 * An index or a counter for this would slow down every firing, so aim_firing is read in full.  That
 * is done once for all matrices of a query, and not at all by a query that leaves these columns
 * out: the view has them in an outer join, which the planner then removes.
 */
#include "postgres.h"

#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/hsearch.h"
#include "utils/timestamp.h"

#include "distributed/remote/statistics.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "inspect/statistics.h"
#include "matrix/nowait.h"
#include "matrix/rights.h"

/* One matrix's rows in aim_firing. */
typedef struct FiringCount
{
	Oid matrix; /* the hash key */
	int64 count;
	TimestampTz oldest;
} FiringCount;

/* What one query has found in aim_firing. */
typedef struct FiringCounts
{
	bool is_known;	 /* false if the table was locked */
	HTAB *by_matrix; /* of FiringCount, for the matrices that have firings */
} FiringCounts;

/* Read aim_firing, and return a hash table of FiringCount in "context". */
static HTAB *
read_counts(MemoryContext context)
{
	const List *rows = aim_sql_run_privileged(
		psprintf("SELECT matrix::oid, count(*), min(fired_at) FROM %s.aim_firing GROUP BY 1",
				 aim_extension_schema_sql()));
	HASHCTL control = {.keysize = sizeof(Oid), .entrysize = sizeof(FiringCount), .hcxt = context};
	HTAB *by_matrix = hash_create("aim firing counts", Max(list_length(rows), 1), &control,
								  HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	ListCell *cell;

	foreach (cell, rows)
	{
		const List *row = lfirst(cell);
		Oid matrix = aim_sql_oid(row, 0);
		FiringCount *entry = hash_search(by_matrix, &matrix, HASH_ENTER, NULL);

		entry->count = aim_sql_number(row, 1);
		entry->oldest = DatumGetTimestampTz(
			DirectFunctionCall3(timestamptz_in, CStringGetDatum(lthird(row)),
								ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
	}
	return by_matrix;
}

/* Return the counts of aim_firing for the calling query.  The table is read at the first call. */
static const FiringCounts *
count_firings(FmgrInfo *function)
{
	FiringCounts *counts;

	if (function->fn_extra != NULL)
		return function->fn_extra;

	counts = MemoryContextAllocZero(function->fn_mcxt, sizeof(FiringCounts));
	counts->is_known = aim_nowait_lock_table(aim_extension()->firing_table);
	if (counts->is_known)
		counts->by_matrix = read_counts(function->fn_mcxt);
	function->fn_extra = counts;
	return counts;
}

/* Add a row to the result with the firings that a matrix has in this database. */
static void
return_own(const FiringCounts *counts, Oid relid, const ReturnSetInfo *result)
{
	const FiringCount *found = hash_search(counts->by_matrix, &relid, HASH_FIND, NULL);
	Datum values[] = {Int64GetDatum(found != NULL ? found->count : 0),
					  TimestampTzGetDatum(found != NULL ? found->oldest : 0)};
	bool nulls[] = {false, found == NULL};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(aim_firing_statistics);

/*
 * SQL function aim_firing_statistics(): return the number of a matrix's waiting firings and the
 * time of the oldest, in a row for this database and one for each node that answers.  There are no
 * rows if that would take a wait, or for a role that may not see the campaigns' counters.
 */
Datum
aim_firing_statistics(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	Oid relid = PG_GETARG_OID(0);
	const AimMatrix *distributed = NULL;
	const FiringCounts *counts;

	InitMaterializedSRF(fcinfo, 0);
	if (!aim_role_sees_counters(relid, GetUserId()))
		return (Datum) 0;
	counts = count_firings(fcinfo->flinfo);
	if (!counts->is_known)
		return (Datum) 0;

	if (aim_statistics_is_distributed(relid))
	{
		distributed = aim_statistics_open(relid);
		if (distributed == NULL)
			return (Datum) 0;
	}
	return_own(counts, relid, result);
	if (distributed != NULL)
		aim_remote_stats_firings(distributed, result);
	return (Datum) 0;
}
