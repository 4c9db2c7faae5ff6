/*
 * value.c
 *		An aim_state, opened: one attribute of one profile, outside any matrix.
 *
 * It has a layout and a version like any profile, and events and reads go through the code of a
 * matrix.  Only validation is written here, and merging in merge.c.
 *
 * No event is too late for a state, so one over a session keeps all the closed ones.
 *
 * An aggregate keeps a value open for all the rows of a group.  So the version lives in a pool that
 * frees what leaves the window, and garbage goes to the current memory context.  The values of all
 * groups share one context: a hash aggregate visits every context whenever it adds a group.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "aggregate/advance.h"
#include "aggregate/reading.h"
#include "aggregate/retention.h"
#include "aggregate/tree.h"
#include "state_type/value.h"

/* The only input after AIM_ALWAYS, and the only batch. */
#define VALUE_INPUT 1
#define VALUE_BATCH 1

/*
 * Return the pool in which to change a value's version.  An AimPool is big, so all values share one
 * struct, and the result is good only until the next call.
 */
AimPool *
aim_state_value_pool(const AimStateValue *value)
{
	static AimPool pool;

	pool.context = value->context;
	return &pool;
}

static inline AimTree
tree_of(const AimStateValue *value, const AimAccumulator *acc)
{
	return (AimTree){acc, aim_state_value_pool(value),
					 &aim_state_value_version(value)->refs[acc->extra]};
}

/* Return the attribute's nth accumulator, or NULL after its last. */
static const AimAccumulator *
nth_accumulator(const AimStateValue *value, int n)
{
	const AimAttribute *attribute = &value->attribute;

	if (n == AIM_MAX_AGGREGATE_ACCUMULATORS || attribute->aggregate->accumulators[n] == NULL)
		return NULL;
	return aim_layout_accumulator(value->layout, attribute->aggregate->accumulators[n],
								  attribute->at[n]);
}

/* Return the entry of the spec's aggregate for its arguments, or raise an error. */
static const AimAggregate *
find_aggregate(const AimStateSpec *spec, const AimArgument *arguments)
{
	const AimAggregate *aggregate = aim_aggregate_find(spec->function, arguments, &spec->window);

	if (aggregate == NULL)
	{
		aim_aggregate_check_window(spec->function, &spec->window);
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
				errmsg("aggregate %s does not take type %s", spec->function,
					   format_type_be(spec->type)));
	}
	return aggregate;
}

/* Build a new value's arguments, attribute and layout from its spec. */
static void
lay_out(AimStateValue *value)
{
	const AimStateSpec *spec = &value->spec;
	AimShape shape = {AIM_FIRST_ACCUMULATOR_WORD, AIM_FIRST_ACCUMULATOR_REF};
	int at[AIM_MAX_AGGREGATE_ACCUMULATORS] = {0};
	int extra[AIM_MAX_AGGREGATE_ACCUMULATORS] = {0};
	AimAttributeSpec attribute = {
		.arguments = value->arguments,
		.window = &spec->window,
		.filter = AIM_ALWAYS,
		.at = at,
		.extra = extra,
	};

	/* count() is only told whether there is a value. */
	value->arguments[0] = (AimArgument){
		.input = VALUE_INPUT,
		.scalar = aim_scalar_describe(spec->type == ANYOID ? BOOLOID : spec->type, -1),
	};
	attribute.aggregate = find_aggregate(spec, value->arguments);
	for (int i = 0;
		 i < AIM_MAX_AGGREGATE_ACCUMULATORS && attribute.aggregate->accumulators[i] != NULL; i++)
		aim_layout_give_places(&shape, attribute.aggregate->accumulators[i], &spec->window, &at[i],
							   &extra[i]);

	if (aim_window_is_session(&spec->window))
	{
		attribute.retention = shape.nrefs++;
		attribute.bounds = aim_layout_give_bounds(&shape);
	}

	value->layout = aim_layout_create(spec->zone, shape);
	if (!aim_layout_add_attribute(value->layout, &attribute, &value->attribute) ||
		!aim_layout_finish(value->layout))
		elog(ERROR, "accumulators of aim_state overlap");
}

/*
 * Create an open value without events, in the given context.  It needs an event before it can be
 * flattened.
 */
AimStateValue *
aim_state_value_create(const AimStateSpec *spec, MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);
	AimStateValue *value = palloc0(sizeof(AimStateValue));

	value->spec = *spec;
	value->context = context;
	lay_out(value);
	value->version =
		aim_version_clone(aim_state_value_pool(value), AIM_NO_REF, value->layout->shape);
	if (aim_window_is_session(&spec->window))
		aim_retention_set_length(&(AimRetention){value->layout, value->layout->groups,
												 aim_state_value_pool(value),
												 aim_state_value_version(value)},
								 PG_INT64_MAX);
	MemoryContextSwitchTo(caller);
	return value;
}

/*
 * Apply an event, whose input must be of the spec's type.  An event with a NULL input still moves
 * the window.  Raises an error if the time is infinite.
 */
void
aim_state_value_add(AimStateValue *value, NullableDatum input, TimestampTz time)
{
	const AimScalar *scalar = &value->arguments[0].scalar;
	int64 values[VALUE_INPUT + 1] = {0};
	uint8 present[] = {[AIM_ALWAYS] = 1, [VALUE_INPUT] = !input.isnull};
	AimInputs inputs = {.values = values, .present = present, .time = time};

	if (!IS_VALID_TIMESTAMP(time))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("event time for aim_state is infinite"));

	if (!input.isnull && aim_scalar_is_boxed(scalar))
		inputs.boxes = aim_scalar_box(scalar, &input.value);
	else if (!input.isnull && scalar->form != AIM_FORM_BOOLEAN)
		values[VALUE_INPUT] = aim_scalar_to_ordinal(scalar, input.value);
	aim_advance(value->layout, aim_state_value_pool(value), aim_state_value_version(value),
				VALUE_BATCH, &inputs);
}

/* The bounds on a tree's entries, given the time of the newest event */
typedef struct TreeBounds
{
	TimestampTz horizon;
	TimestampTz newest;
	bool by_count;
	int64 most_entries;
} TreeBounds;

static TreeBounds
bounds_at(const AimStateSpec *spec, TimestampTz newest)
{
	bool by_count = aim_window_kind(&spec->window)->eviction == AIM_EVICT_BY_COUNT;

	return (TreeBounds){aim_period_horizon(&spec->window, spec->zone, newest), newest, by_count,
						by_count ? spec->window.size : PG_INT64_MAX};
}

static bool
partial_is_valid(const AimAccumulator *acc, const AimPartial *partial)
{
	return acc->kind->is_valid == NULL || (partial->words[0] == 0 && partial->words[1] == 0) ||
		   acc->kind->is_valid(acc, partial->words);
}

typedef struct TreeCheck
{
	const AimAccumulator *acc;
	const TreeBounds *bounds;
	bool valid;
} TreeCheck;

static void
check_entry(TimestampTz time, const AimPartial *partial, void *arg)
{
	TreeCheck *check = arg;

	if (time < check->bounds->horizon || time > check->bounds->newest ||
		!partial_is_valid(check->acc, partial))
		check->valid = false;
}

/*
 * Return whether the accumulators are in range, and hold no more than the window does at the last
 * event.
 */
static bool
accumulators_are_valid(const AimStateValue *value)
{
	AimObject *version = aim_state_value_version(value);
	TreeBounds bounds = bounds_at(&value->spec, aim_state_value_last_event_at(value));
	bool valid = true;
	const AimAccumulator *acc;

	for (int i = 0; valid && (acc = nth_accumulator(value, i)) != NULL; i++)
	{
		AimPartial partial = aim_accumulator_load(acc, &aim_local_pool, version);

		valid = partial_is_valid(acc, &partial);
		if (acc->kind->collection != NULL)
			continue;
		if (acc->has_tree)
		{
			AimTree tree = tree_of(value, acc);
			TreeCheck check = {acc, &bounds, valid};

			aim_tree_visit(&tree, check_entry, &check);
			valid = check.valid && aim_tree_count(&tree) <= bounds.most_entries;
		}
		else if (acc->eviction == AIM_EVICT_WHEN_FULL)
		{
			int64 nevents = aim_version_words(version)[acc->extra];

			valid = valid && nevents >= 1 && nevents <= acc->window_size;
		}
	}
	return valid;
}

/*
 * Return whether a value is one that events could have produced.  Unlike a matrix's stored profile,
 * it must have had an event, and must have no marks.
 */
bool
aim_state_value_is_valid(const AimStateValue *value)
{
	return aim_state_value_version(value)->refs[AIM_REF_MARKS] == AIM_NO_REF &&
		   IS_VALID_TIMESTAMP(aim_state_value_last_event_at(value)) &&
		   accumulators_are_valid(value);
}

/*
 * Set *numeric to the result at the later of "clock" and the last event.  Return false if the
 * result is NULL.
 */
bool
aim_state_value_read(const AimStateValue *value, TimestampTz clock, Datum *numeric)
{
	AimReading *reading = aim_reading_create(value->layout, clock);
	AimProfile *profile = aim_profile_create(value->layout->shape);
	Oid type = value->attribute.result.type;

	if (TIMESTAMP_IS_NOEND(clock))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("cannot read an aim_state at infinity"));

	aim_reading_add(reading, &value->attribute);
	aim_reading_copy(reading, &aim_local_pool, aim_state_value_version(value), profile);
	if (!aim_attribute_read(&value->attribute, profile, numeric))
		return false;

	if (type == INT8OID)
		*numeric = DirectFunctionCall1(int8_numeric, *numeric);
	else if (type == FLOAT4OID)
		*numeric = DirectFunctionCall1(float4_numeric, *numeric);
	else if (type == FLOAT8OID)
		*numeric = DirectFunctionCall1(float8_numeric, *numeric);
	return true;
}
