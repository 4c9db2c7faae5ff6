/*
 * verify_source.c
 *		Verifying that a matrix which follows changes agrees with its source.
 *
 * Both are read under one snapshot, so no writer is held up.  Each profile is built anew from its
 * rows, in local memory, and the two are compared as they read at its last event.
 */
#include "postgres.h"

#include <float.h>
#include <math.h>

#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "aggregate/advance.h"
#include "aggregate/collection.h"
#include "ddl/parts/feeds.h"
#include "expr/sandbox.h"
#include "extension/progress.h"
#include "history/key_rows.h"
#include "history/scan.h"
#include "inspect/verify_source.h"
#include "matrix/columns.h"
#include "persist/stored_read.h"
#include "pipeline/recompute.h"

/* Sums of floats depend on the order of their terms.  This allows for the precision of "real". */
#define AIM_FLOAT_TOLERANCE 1e-5

typedef struct Comparison
{
	AimMatrix *matrix;
	AimStoredRead *stored;
	AimKeyRows *rows;
	AimReading *reading;

	/* The profile that is being built. */
	AimPool pool;
	AimRef version;
	bool has_ties; /* do two of its events have the same time? */
} Comparison;

/* Raise the error that a key's profile differs from its rows. */
pg_noreturn static void
report(const AimMatrix *matrix, uint64 key_word, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
			errmsg("matrix \"%s\" differs from its source \"%s\"", matrix->name,
				   get_rel_name(matrix->definition->source)),
			errdetail("Profile (%s) %s.", aim_key_format(matrix->key, key_word), problem),
			errhint("aim_backfill() can rebuild it."));
}

static TimestampTz
last_event_at(AimPool *pool, AimRef version)
{
	return aim_store_profile_exists(version)
			   ? aim_version_words(aim_object_at(pool, version))[AIM_WORD_LAST_EVENT_AT]
			   : DT_NOBEGIN;
}

/* An AimEventVisitor: add an event to the profile that is being built. */
static void
add_event(TupleTableSlot *row, AimKey key, const AimInputs *inputs, void *arg)
{
	Comparison *comparison = arg;

	comparison->has_ties |= inputs->time <= last_event_at(&comparison->pool, comparison->version);
	aim_advance(comparison->matrix->layout, &comparison->pool,
				aim_object_at(&comparison->pool, comparison->version), AIM_MAX_BATCH, inputs);
}

/* Return true if an attribute's value can depend on the order of events that have the same time. */
static bool
depends_on_ties(const AimMatrix *matrix, const AimAttribute *attribute)
{
	const AimAccumulatorKind *kind = attribute->aggregate->accumulators[0];
	const AimWindowGroup *group = &matrix->layout->groups[attribute->group];

	return group->eviction == AIM_EVICT_BY_COUNT ||
		   (kind->collection != NULL && kind->collection->keeps_times) ||
		   ((kind->timed || kind->ntime_words > 0) && !aim_window_kind(&group->window)->decays);
}

/* Return true if two values of an attribute are equal.  Floats may differ by rounding. */
static bool
values_agree(const AimAttribute *attribute, Datum a, Datum b)
{
	TypeCacheEntry *type = lookup_type_cache(attribute->result.type, TYPECACHE_EQ_OPR_FINFO);

	if (datum_image_eq(a, b, type->typbyval, type->typlen))
		return true;
	if (attribute->result.form == AIM_FORM_FLOAT)
	{
		float8 left = aim_float_from_ordinal(aim_scalar_to_ordinal(&attribute->result, a));
		float8 right = aim_float_from_ordinal(aim_scalar_to_ordinal(&attribute->result, b));

		return fabs(left - right) <= AIM_FLOAT_TOLERANCE * Max(fabs(left), fabs(right)) + DBL_MIN;
	}

	/* An aggregate that compares its values may keep any of those that are equal. */
	return (attribute->result.form != AIM_FORM_OPAQUE ||
			attribute->aggregate->parameters[0].sorts) &&
		   OidIsValid(type->eq_opr) &&
		   DatumGetBool(
			   FunctionCall2Coll(&type->eq_opr_finfo, attribute->arguments[0].collation, a, b));
}

static AimProfile *
read_version(const Comparison *comparison, AimPool *pool, AimRef version)
{
	AimProfile *profile = aim_profile_create(comparison->matrix->layout->shape);

	aim_reading_copy(comparison->reading, pool, aim_object_at(pool, version), profile);
	return profile;
}

/* Raise an error unless a stored profile, which has events, is what the key's rows give. */
static void
compare_profile(Comparison *comparison, const AimCopy *copy)
{
	const AimMatrix *matrix = comparison->matrix;
	const AimProfile *expected;
	const AimProfile *actual;

	comparison->pool = (AimPool){.context = CurrentMemoryContext};
	comparison->version = aim_version_clone(&comparison->pool, AIM_NO_REF, matrix->layout->shape);
	comparison->has_ties = false;
	aim_key_rows_visit(comparison->rows, copy->key_word, DT_NOBEGIN, add_event, comparison);
	if (last_event_at(&comparison->pool, comparison->version) !=
		last_event_at(&aim_local_pool, copy->version))
		report(matrix, copy->key_word, "has a last_event_at that is not that of its rows");

	expected = read_version(comparison, &comparison->pool, comparison->version);
	actual = read_version(comparison, &aim_local_pool, copy->version);
	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttribute *attribute = &matrix->attributes[i];
		Datum values[2];
		bool is_known;

		if (attribute->aggregate == NULL ||
			(comparison->has_ties && depends_on_ties(matrix, attribute)))
			continue;
		is_known = aim_attribute_read(attribute, expected, &values[0]);
		if (is_known != aim_attribute_read(attribute, actual, &values[1]) ||
			(is_known && !values_agree(attribute, values[0], values[1])))
			report(
				matrix, copy->key_word,
				psprintf("has another value of \"%s\"",
						 aim_matrix_column_name(matrix, aim_matrix_first_attribute(matrix) + i)));
	}
}

/* Compare every stored profile with its rows. */
static void
compare_profiles(Comparison *comparison)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim verify", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	AimStoredProfile profile;
	AimKey key;

	aim_stored_read_rewind(comparison->stored);
	for (; aim_stored_read_next(comparison->stored, &key, &profile); MemoryContextReset(scratch))
	{
		if (last_event_at(&aim_local_pool, profile.copy.version) != DT_NOBEGIN)
			compare_profile(comparison, &profile.copy);
		if (aim_store_profile_exists(profile.copy.version))
			aim_progress_advance(AIM_PHASE_COMPARING_SOURCE, 1);
	}
	MemoryContextSwitchTo(caller);
}

/* An AimKeyCountVisitor: raise an error if a key of the source has events, but no profile. */
static void
check_has_profile(AimKey key, int64 nrows, void *arg)
{
	const Comparison *comparison = arg;

	if (last_event_at(&aim_local_pool, aim_stored_read_key(comparison->stored, key).version) ==
			DT_NOBEGIN &&
		aim_key_rows_newest(comparison->rows, key.word) != DT_NOBEGIN)
		report(comparison->matrix, key.word, "is missing");
}

/* Compare a locked matrix with its source, and raise an error at the first difference. */
void
aim_verify_source(AimMatrix *matrix)
{
	Comparison comparison = {matrix,
							 .reading = aim_columns_reading(aim_columns_all(matrix), DT_NOBEGIN)};
	AimSandbox sandbox;
	Snapshot snapshot;

	/* TRUNCATE would not respect the snapshot. */
	aim_feeds_lock_tree(matrix->definition->source, AccessShareLock);
	aim_recompute_check_source_unused(matrix->relid);
	aim_stored_read_lock_tables(matrix);
	snapshot = RegisterSnapshot(GetLatestSnapshot());
	PushActiveSnapshot(snapshot);
	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	comparison.stored = aim_stored_read_begin(matrix, snapshot, AIM_SCOPE_ALL);
	comparison.rows = aim_key_rows_begin(matrix);

	compare_profiles(&comparison);
	aim_history_list_keys(matrix, matrix->definition->source, "true", check_has_profile,
						  &comparison);

	aim_key_rows_end(comparison.rows);
	aim_stored_read_end(comparison.stored);
	aim_sandbox_leave(&sandbox);
	PopActiveSnapshot();
	UnregisterSnapshot(snapshot);
}
