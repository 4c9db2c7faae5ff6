/*
 * aggregate.c
 *		Finding an aggregate by name, arguments and window, and reading its result.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/string.h"
#include "lib/stringinfo.h"
#include "nodes/pg_list.h"
#include "nodes/value.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "aggregate/aggregate.h"
#include "aggregate/collection.h"

#define AIM_LIST_FAMILY(family) &(family),

static const AimFamily *const families[] = {AIM_FOR_EACH_FAMILY(AIM_LIST_FAMILY)};

/* Return the one AIM_WINDOWS_ class that a window is in. */
static uint32
window_class(const AimWindow *window)
{
	const AimWindowKind *kind = aim_window_kind(window);

	if (kind->decays)
		return AIM_WINDOWS_DECAYING;
	if (kind->aligned || !aim_window_moves(kind->eviction))
		return AIM_WINDOWS_PERIODIC;
	return AIM_WINDOWS_PER_EVENT;
}

/* A search among the entries of one name, for some classes of window */
typedef struct Search
{
	const char *name;
	uint32 windows;
	int family; /* the position of the next entry to look at */
	int entry;
} Search;

/* Return a search's next entry, or NULL after its last. */
static const AimAggregate *
next_entry(Search *search)
{
	for (; search->family < lengthof(families); search->family++, search->entry = 0)
	{
		const AimFamily *family = families[search->family];

		if ((family->windows & search->windows) == 0)
			continue;
		while (family->aggregates[search->entry].name != NULL)
		{
			const AimAggregate *entry = &family->aggregates[search->entry++];

			if (strcmp(entry->name, search->name) == 0)
				return entry;
		}
	}
	return NULL;
}

/*
 * Return the first entry with this name that takes one of these classes of window and passes the
 * test.  Return NULL if there is none.
 */
const AimAggregate *
aim_aggregate_first(const char *name, uint32 windows, AimAggregateTest test)
{
	Search search = {.name = name, .windows = windows};
	const AimAggregate *entry;

	while ((entry = next_entry(&search)) != NULL)
		if (test(entry))
			return entry;
	return NULL;
}

/*
 * Return some entry with this name, or NULL if there is no such aggregate.  The entry tells the
 * number and the kinds of the parameters, but its forms are not the only ones.
 */
const AimAggregate *
aim_aggregate_lookup(const char *name)
{
	return next_entry(&(Search){.name = name, .windows = AIM_WINDOWS_ANY});
}

static bool
takes_arguments(const AimAggregate *entry, const AimArgument *arguments)
{
	for (int i = 0; i < aim_aggregate_count_parameters(entry); i++)
		if (entry->parameters[i].kind != AIM_PARAMETER_CONSTANT &&
			(entry->parameters[i].forms & arguments[i].scalar.form) == 0)
			return false;
	return true;
}

/*
 * Return the entry with this name that takes the window and the forms of these arguments, or NULL
 * if there is none.  There must be an argument for each parameter.
 */
const AimAggregate *
aim_aggregate_find(const char *name, const AimArgument *arguments, const AimWindow *window)
{
	Search search = {.name = name, .windows = window_class(window)};
	const AimAggregate *entry;

	while ((entry = next_entry(&search)) != NULL)
		if (takes_arguments(entry, arguments))
			return entry;
	return NULL;
}

/* Return all the AimForms that an aggregate takes for one of its arguments, over a window. */
uint32
aim_aggregate_forms(const char *name, int number, const AimWindow *window)
{
	Search search = {.name = name, .windows = window_class(window)};
	const AimAggregate *entry;
	uint32 forms = 0;

	while ((entry = next_entry(&search)) != NULL)
		forms |= entry->parameters[number].forms;
	return forms;
}

static inline bool
is_distinct(const char *name)
{
	return pg_str_endswith(name, AIM_DISTINCT_SUFFIX);
}

/* Return the SQL text of a call, palloc'd, given the text between its parentheses. */
char *
aim_aggregate_format_call(const char *name, const char *arguments)
{
	if (is_distinct(name))
		return psprintf("%.*s(DISTINCT %s)", (int) (strlen(name) - strlen(AIM_DISTINCT_SUFFIX)),
						name, arguments);
	return psprintf("%s(%s)", name, arguments);
}

/* Return an aggregate's name as messages give it: "sum", or "count(DISTINCT ...)". */
const char *
aim_aggregate_display_name(const char *name)
{
	return is_distinct(name) ? aim_aggregate_format_call(name, "...") : name;
}

/*
 * Return for a hint the names of the aggregates that take one of these classes of window, as in
 * "count, sum or avg".  Unless "test" is NULL, an entry must also pass that.  DISTINCT aggregates
 * are left out.
 */
char *
aim_aggregate_list(uint32 windows, AimAggregateTest test, const char *conjunction)
{
	StringInfo out = makeStringInfo();
	List *names = NIL;

	for (int i = 0; i < lengthof(families); i++)
	{
		if ((families[i]->windows & windows) == 0)
			continue;
		for (const AimAggregate *entry = families[i]->aggregates; entry->name != NULL; entry++)
			if (!is_distinct(entry->name) && (test == NULL || test(entry)))
				names = list_append_unique(names, makeString(pstrdup(entry->name)));
	}

	for (int i = 0; i < list_length(names); i++)
	{
		if (i > 0 && i == list_length(names) - 1)
			appendStringInfo(out, " %s ", conjunction);
		else if (i > 0)
			appendStringInfoString(out, ", ");
		appendStringInfoString(out, strVal(list_nth(names, i)));
	}
	return out->data;
}

/* Raise an error unless the aggregate takes the window for some type of input. */
void
aim_aggregate_check_window(const char *name, const AimWindow *window)
{
	if (next_entry(&(Search){.name = name, .windows = window_class(window)}) != NULL)
		return;

	ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
			errmsg("aggregate %s does not take window \"%s\"", aim_aggregate_display_name(name),
				   aim_window_format(window)),
			errhint("A %s window takes %s.", aim_window_kind(window)->keyword,
					aim_aggregate_list(window_class(window), NULL, "and")));
}

/* Return how many arguments an aggregate takes. */
int
aim_aggregate_count_parameters(const AimAggregate *aggregate)
{
	int count = 0;

	while (count < AIM_MAX_AGGREGATE_ARGUMENTS &&
		   aggregate->parameters[count].kind != AIM_PARAMETER_NONE)
		count++;
	return count;
}

/* Return whether the type of one of an aggregate's arguments must have a hash and an equality. */
bool
aim_aggregate_hashes(const AimAggregate *aggregate, int number)
{
	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && aggregate->accumulators[i] != NULL; i++)
	{
		const AimAccumulatorKind *kind = aggregate->accumulators[i];

		if (kind->main_argument == number && kind->collection != NULL && kind->collection->hashes)
			return true;
	}
	return false;
}

/* Return whether a type has the functions that an aggregate needs for one of its inputs. */
bool
aim_aggregate_takes_type(const AimAggregate *aggregate, int number, Oid type)
{
	const AimParameter *parameter = &aggregate->parameters[number];
	const TypeCacheEntry *entry =
		lookup_type_cache(type, TYPECACHE_EQ_OPR | TYPECACHE_HASH_PROC | TYPECACHE_CMP_PROC);

	if (parameter->kind != AIM_PARAMETER_INPUT)
		return true;
	if (aim_aggregate_hashes(aggregate, number) &&
		!(OidIsValid(entry->eq_opr) && OidIsValid(entry->hash_proc)))
		return false;
	return (!OidIsValid(parameter->type) || type == parameter->type) &&
		   (!parameter->sorts || OidIsValid(entry->cmp_proc)) &&
		   (!aggregate->gives_array || OidIsValid(get_array_type(type)));
}

/* Return whether a constant parameter can have this value.  NaN is never allowed. */
bool
aim_parameter_allows(const AimParameter *parameter, float8 constant)
{
	return constant >= parameter->lowest && constant <= parameter->highest &&
		   (parameter->type == FLOAT8OID || constant == rint(constant));
}

/* Return the type and the form of an aggregate's result for these arguments. */
AimScalar
aim_aggregate_result(const AimAggregate *aggregate, const AimArgument *arguments)
{
	const AimScalar *input = &arguments[0].scalar;

	if (aggregate->gives_array)
		return (AimScalar){.type = get_array_type(input->type),
						   .typmod = input->typmod,
						   .form = AIM_FORM_OPAQUE,
						   .length = -1};
	if (!OidIsValid(aggregate->result_type))
		return *input;
	if (aggregate->result_type == NUMERICOID && aggregate->ordinal != NULL)
		return aim_scalar_scaled(input->scale);
	return aim_scalar_describe(aggregate->result_type, -1);
}

/*
 * Set *value to an aggregate attribute's value in a profile, or return false if that is NULL.  The
 * value may point into the profile.
 */
bool
aim_attribute_read(const AimAttribute *attribute, const AimProfile *profile, Datum *value)
{
	int64 ordinal;

	if (attribute->aggregate->value != NULL)
		return attribute->aggregate->value(attribute, profile, value);
	if (!attribute->aggregate->ordinal(attribute, profile->words, &ordinal))
		return false;
	*value = aim_scalar_from_ordinal(&attribute->result, ordinal);
	return true;
}
