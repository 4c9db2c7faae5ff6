/*
 * sample.c
 *		The planner's statistics for the columns of a matrix.
 *
 * Stored statistics would take seconds to gather for a wide matrix, and be wrong as soon as its
 * windows moved on, say at midnight.  But one column can be sampled from memory in a millisecond.
 * So each session draws its own samples, for the columns that its queries ask about, and has the
 * server's ANALYZE code turn them into pg_statistic rows.
 *
 * Only the profiles in memory are sampled, so planning reads no table and waits for no warm-up.  If
 * that is not all of them, the sample leans towards the busy ones.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/sysattr.h"
#include "access/table.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/pg_statistic.h"
#include "commands/vacuum.h"
#include "common/pg_prng.h"
#include "executor/tuptable.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/selfuncs.h"
#include "utils/syscache.h"

#include "compat.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "scan/access.h"
#include "scan/cursor.h"
#include "scan/sample.h"
#include "settings.h"
#include "shmem/monotonic.h"
#include "store/handle.h"
#include "store/status.h"

#define AIM_SAMPLE_ROWS 3000

/* With fewer values than this, a sample says nothing of the profiles that are not in memory. */
#define AIM_MIN_SAMPLE_ROWS 100

/* How many common values and histogram bounds a column gets. */
#define AIM_SAMPLE_TARGET 50

/* Samples are redrawn after this long, or after events for about this fraction of the profiles. */
#define AIM_SAMPLE_AGE_MS 60000
#define AIM_SAMPLE_CHURN 0.2

/* One session's statistics for one matrix. */
typedef struct AimSamples
{
	MemoryContext context; /* holds this too */
	int64 drawn_us;		   /* by the monotonic clock */
	TimestampTz clock;	   /* aim.clock, or 0 */
	int64 profiles;		   /* the matrix's counters at that time */
	int64 cached_profiles;
	int64 events;
	bool *is_drawn;						   /* by attno - 1 */
	HeapTuple rows[FLEXIBLE_ARRAY_MEMBER]; /* of pg_statistic; NULL if there are no statistics */
} AimSamples;

static get_relation_stats_hook_type previous_hook;

/* The callback through which compute_stats() reads the sample. */
static Datum
fetch_value(VacAttrStats *stats, int row, bool *isnull)
{
	*isnull = stats->exprnulls[row];
	return stats->exprvals[row];
}

/*
 * Sample a column into "stats", and return the number of values.  One slot is picked from each of
 * up to AIM_SAMPLE_ROWS equal ranges, with a fixed seed so that plans are stable.  Values larger
 * than a page are left out.
 */
static int
draw(const AimMatrix *matrix, Form_pg_attribute column, VacAttrStats *stats)
{
	AimCursor *cursor = aim_cursor_open_latest(aim_columns_choose(
		matrix, bms_make_singleton(column->attnum - FirstLowInvalidHeapAttributeNumber)));
	TupleTableSlot *slot = MakeSingleTupleTableSlot(matrix->tupdesc, &TTSOpsVirtual);
	uint64 nslots = aim_cursor_params(cursor)->nslots;
	uint64 nstrata = Min(nslots, AIM_SAMPLE_ROWS);
	pg_prng_state random;
	int count = 0;

	pg_prng_seed(&random, 0);
	stats->exprvals = palloc(nstrata * sizeof(Datum));
	stats->exprnulls = palloc(nstrata * sizeof(bool));
	for (uint64 i = 0; i < nstrata; i++)
	{
		aim_cursor_seek_slot(cursor, pg_prng_uint64_range(&random, i * nslots / nstrata,
														  (i + 1) * nslots / nstrata - 1));
		if (!aim_cursor_next(cursor, slot))
			continue;
		stats->exprvals[count] = slot_getattr(slot, column->attnum, &stats->exprnulls[count]);
		if (stats->exprnulls[count])
			count++;
		else if (datumGetSize(stats->exprvals[count], column->attbyval, column->attlen) <= BLCKSZ)
		{
			stats->exprvals[count] =
				datumCopy(stats->exprvals[count], column->attbyval, column->attlen);
			count++;
		}
	}
	aim_cursor_close(cursor);
	return count;
}

static VacAttrStats *
create_stats(Form_pg_attribute column)
{
	VacAttrStats *stats = palloc0(sizeof(VacAttrStats));

	aim_set_statistics_target(stats, AIM_SAMPLE_TARGET);
	stats->attrtypid = column->atttypid;
	stats->attrtypmod = column->atttypmod;
	stats->attrtype =
		(Form_pg_type) GETSTRUCT(SearchSysCacheCopy1(TYPEOID, ObjectIdGetDatum(column->atttypid)));
	stats->attrcollid = column->attcollation;
	stats->anl_context = CurrentMemoryContext;
	return stats;
}

/*
 * Fill in the columns of one of pg_statistic's slots.  std_typanalyze() always gives values of the
 * column's own type.
 */
static void
set_statistics_slot(const VacAttrStats *stats, int slot, Datum *values, bool *nulls)
{
	Form_pg_type type = stats->attrtype;
	Datum *numbers = palloc(stats->numnumbers[slot] * sizeof(Datum));

	values[Anum_pg_statistic_stakind1 - 1 + slot] = Int16GetDatum(stats->stakind[slot]);
	values[Anum_pg_statistic_staop1 - 1 + slot] = ObjectIdGetDatum(stats->staop[slot]);
	values[Anum_pg_statistic_stacoll1 - 1 + slot] = ObjectIdGetDatum(stats->stacoll[slot]);

	for (int i = 0; i < stats->numnumbers[slot]; i++)
		numbers[i] = Float4GetDatum(stats->stanumbers[slot][i]);
	values[Anum_pg_statistic_stanumbers1 - 1 + slot] = PointerGetDatum(construct_array(
		numbers, stats->numnumbers[slot], FLOAT4OID, sizeof(float4), true, TYPALIGN_INT));
	nulls[Anum_pg_statistic_stanumbers1 - 1 + slot] = stats->numnumbers[slot] == 0;

	values[Anum_pg_statistic_stavalues1 - 1 + slot] = PointerGetDatum(
		construct_array(stats->stavalues[slot], stats->numvalues[slot], stats->attrtypid,
						type->typlen, type->typbyval, type->typalign));
	nulls[Anum_pg_statistic_stavalues1 - 1 + slot] = stats->numvalues[slot] == 0;
}

/* Build a pg_statistic row from computed statistics.  It is never inserted. */
static HeapTuple
form_row(const VacAttrStats *stats)
{
	Relation catalog = table_open(StatisticRelationId, AccessShareLock);
	Datum values[Natts_pg_statistic] = {0};
	bool nulls[Natts_pg_statistic] = {0};
	HeapTuple row;

	values[Anum_pg_statistic_stanullfrac - 1] = Float4GetDatum(stats->stanullfrac);
	values[Anum_pg_statistic_stawidth - 1] = Int32GetDatum(stats->stawidth);
	values[Anum_pg_statistic_stadistinct - 1] = Float4GetDatum(stats->stadistinct);
	for (int slot = 0; slot < STATISTIC_NUM_SLOTS; slot++)
		set_statistics_slot(stats, slot, values, nulls);
	row = heap_form_tuple(RelationGetDescr(catalog), values, nulls);
	table_close(catalog, AccessShareLock);
	return row;
}

/*
 * Sample a column and return its pg_statistic row, in the samples' memory context, or NULL if the
 * sample is too small.
 */
static HeapTuple
analyze(const AimMatrix *matrix, AttrNumber attno, const AimSamples *samples)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim sample", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	Form_pg_attribute column = TupleDescAttr(matrix->tupdesc, attno - 1);
	VacAttrStats *stats = create_stats(column);
	int count = draw(matrix, column, stats);
	bool is_enough = samples->cached_profiles >= samples->profiles / 2
						 ? count > 0
						 : count >= AIM_MIN_SAMPLE_ROWS;
	HeapTuple row = NULL;

	if (is_enough && std_typanalyze(stats))
		stats->compute_stats(stats, fetch_value, count, (double) Max(samples->profiles, count));
	if (stats->stats_valid)
		row = form_row(stats);

	MemoryContextSwitchTo(samples->context);
	row = heap_copytuple(row);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	return row;
}

/* Return true if a matrix, or its part in memory, has changed much since the samples. */
static bool
has_changed(const AimSamples *samples, const AimMatrixStatus *status)
{
	int64 nchanges = llabs(status->profiles - samples->profiles) + status->events - samples->events;
	int64 nmoved = llabs(status->cached_profiles - samples->cached_profiles);
	double slack = (double) Min(status->profiles - 1, AIM_SAMPLE_ROWS / 10);

	return (double) nchanges > (double) samples->profiles * AIM_SAMPLE_CHURN + slack ||
		   (double) nmoved > (double) samples->cached_profiles * AIM_SAMPLE_CHURN + slack;
}

/* Return this session's samples of a matrix, after emptying them if they are out of date. */
static AimSamples *
samples_of(AimMatrix *matrix, const AimMatrixStatus *status)
{
	AimSamples *samples = matrix->samples;
	int natts = matrix->tupdesc->natts;
	TimestampTz clock = 0;
	MemoryContext context;

	aim_settings_clock(&clock);
	if (samples != NULL && samples->clock == clock && !has_changed(samples, status) &&
		!aim_monotonic_has_passed(samples->drawn_us, AIM_SAMPLE_AGE_MS))
		return samples;

	matrix->samples = NULL;
	if (samples != NULL)
		MemoryContextDelete(samples->context);
	context = AllocSetContextCreate(matrix->context, "aim samples", ALLOCSET_DEFAULT_SIZES);
	samples =
		MemoryContextAllocZero(context, offsetof(AimSamples, rows) + natts * sizeof(HeapTuple));
	*samples = (AimSamples){.context = context,
							.drawn_us = aim_monotonic_us(),
							.clock = clock,
							.profiles = status->profiles,
							.cached_profiles = status->cached_profiles,
							.events = status->events,
							.is_drawn = MemoryContextAllocZero(context, natts)};
	return matrix->samples = samples;
}

/*
 * Return a column's pg_statistic row, sampling the column if need be.  Returns NULL for a matrix
 * that is not loaded and for a formula, since planning must neither load a matrix nor run an
 * expression that can fail.
 */
static HeapTuple
find_row(Oid relid, AttrNumber attno)
{
	AimMatrix *matrix = aim_matrix_try_open(relid, NoLock);
	AimMatrixStatus status;
	AimSamples *samples;
	int number;

	if (matrix == NULL || !aim_status_read(relid, &status) || !status.loaded)
		return NULL;
	number = matrix->columns[attno - 1] - aim_matrix_first_attribute(matrix);
	if (number >= 0 && matrix->attributes[number].aggregate == NULL)
		return NULL;

	samples = samples_of(matrix, &status);
	if (!samples->is_drawn[attno - 1])
		samples->rows[attno - 1] = analyze(matrix, attno, samples);
	samples->is_drawn[attno - 1] = true;
	return samples->rows[attno - 1];
}

/* Return true if a column is the whole key of a local matrix. */
static bool
is_whole_key(Oid relid, AttrNumber attno)
{
	const AimMatrix *matrix = aim_matrix_try_open(relid, NoLock);

	return matrix != NULL && !aim_matrix_is_distributed(matrix) && matrix->key->ncolumns == 1 &&
		   matrix->attnos[0] == attno;
}

/*
 * The get_relation_stats_hook.  acl_ok is set only if the role may read every row; otherwise the
 * planner passes the sampled values to leakproof functions alone.
 */
static bool
get_statistics(PlannerInfo *root, RangeTblEntry *rte, AttrNumber attno, VariableStatData *result)
{
	if (attno <= 0 || IsParallelWorker() || !aim_access_entry_is_matrix(rte) ||
		RecoveryInProgress())
		return previous_hook != NULL && previous_hook(root, rte, attno, result);

	result->statsTuple = heap_copytuple(find_row(rte->relid, attno));
	if (result->statsTuple == NULL)
		result->isunique = is_whole_key(rte->relid, attno);
	result->freefunc = heap_freetuple;
	result->acl_ok = rte->securityQuals == NIL && aim_role_reads_all(rte->relid, GetUserId());
	return true;
}

/* Install the statistics hook, when the library is loaded. */
void
aim_sample_init(void)
{
	previous_hook = get_relation_stats_hook;
	get_relation_stats_hook = get_statistics;
}
