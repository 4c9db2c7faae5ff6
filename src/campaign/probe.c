/*
 * probe.c
 *		The values of the index, for one sighting at a time.
 *
 * Quick values are read for every event.  The others are fetched when a conjunct that nothing else
 * has ruled out first asks for them.
 */
#include "postgres.h"

#include "campaign/probe.h"

/* It lives in the current memory context. */
AimProbe
aim_probe_create(AimBinding *binding, AimReader *reader)
{
	return (AimProbe){binding, reader, .words = palloc0(binding->nvalues * sizeof(int64)),
					  .states = palloc0(binding->nvalues),
					  .fetched = palloc(binding->nvalues * sizeof(int))};
}

static inline void
set_datum(AimProbe *probe, int number, Datum datum)
{
	const AimBoundValue *bound = &probe->binding->values[number];

	if (bound->value->spec->has_ordinals)
		probe->words[number] = aim_scalar_to_ordinal(&bound->scalar, datum);
	else if (bound->value->length == -1)
		probe->words[number] = (int64) PointerGetDatum(PG_DETOAST_DATUM(datum));
	else
		probe->words[number] = (int64) datum;
	probe->states[number] = AIM_VALUE_KNOWN;
}

static void
read_column(AimProbe *probe, int number)
{
	Datum datum;

	probe->states[number] = AIM_VALUE_NULL;
	if (aim_reader_read(probe->reader, &probe->binding->values[number].place, &datum))
		set_datum(probe, number, datum);
}

/* Read the quick values of a sighting, and keep them with it. */
void
aim_probe_read_quick(AimProbe *probe, AimSighting *sighting)
{
	const AimBinding *binding = probe->binding;
	int64 *words = sighting->quick_words =
		palloc(binding->nquick * (sizeof(int64) + sizeof(uint8)));
	uint8 *states = sighting->quick_states = (uint8 *) (words + binding->nquick);

	aim_reader_turn_to(probe->reader, sighting);
	for (int i = 0; i < binding->nquick; i++)
	{
		const AimBoundValue *bound = &binding->values[i];
		const AimAttribute *attribute = bound->attribute;
		bool known;
		Datum datum;

		words[i] = 0;
		if (attribute != NULL)
			known = attribute->aggregate->ordinal(
				attribute, sighting->views[bound->place.subject].profile->words, &words[i]);
		else if ((known =
					  !bound->is_missing && aim_reader_read(probe->reader, &bound->place, &datum)))
			words[i] = aim_scalar_to_ordinal(&bound->scalar, datum);
		states[i] = known ? AIM_VALUE_KNOWN : AIM_VALUE_NULL;
	}
}

/* Its quick values must have been read. */
void
aim_probe_turn_to(AimProbe *probe, AimSighting *sighting)
{
	aim_reader_turn_to(probe->reader, sighting);
	memcpy(probe->words, sighting->quick_words, probe->binding->nquick * sizeof(int64));
	memcpy(probe->states, sighting->quick_states, probe->binding->nquick);
	while (probe->nfetched > 0)
		probe->states[probe->fetched[--probe->nfetched]] = AIM_VALUE_UNREAD;
}

static void
compute(AimProbe *probe, int number)
{
	AimBoundValue *bound = &probe->binding->values[number];
	const AimValueSpec *spec = bound->value->spec;
	Datum datum;

	probe->is_computing = true;
	if (OidIsValid(spec->owner))
		aim_guard_become(probe->guard, spec->owner, probe->binding->scene->matrix->zone);
	if (bound->runnable == NULL)
		bound->runnable =
			aim_runnable_create(probe->binding->scene, stringToNode(spec->expression), spec->owner);

	probe->states[number] = spec->hides_zero_divisor ? AIM_VALUE_FAILED : AIM_VALUE_NULL;
	if (aim_reader_run(probe->reader, bound->runnable, &datum))
		set_datum(probe, number, datum);
	probe->is_computing = false;
}

/* If this raises an error, call aim_probe_recover() and try again. */
void
aim_probe_fetch(AimProbe *probe, int value)
{
	MemoryContext caller = MemoryContextSwitchTo(probe->reader->econtext->ecxt_per_tuple_memory);

	probe->fetched[probe->nfetched++] = value;
	if (aim_value_is_computed(probe->binding->values[value].value->spec))
		compute(probe, value);
	else
		read_column(probe, value);
	MemoryContextSwitchTo(caller);
}

/* Note that the value which was being computed has failed.  False if there was none. */
bool
aim_probe_recover(AimProbe *probe)
{
	if (!probe->is_computing)
		return false;
	probe->is_computing = false;
	probe->states[probe->fetched[probe->nfetched - 1]] = AIM_VALUE_FAILED;
	return true;
}

static int
follow_route(AimProbe *probe, const AimRoute *route, int *blocks)
{
	AimValue *value = route->value;
	AimValueState state = aim_probe_state(probe, value->number);
	int64 word = probe->words[value->number];
	int count = 0;

	for (; state == AIM_VALUE_FAILED && count < route->nstops; count++)
		blocks[count] = route->stops[count].block;
	if (state != AIM_VALUE_KNOWN)
		return count;

	for (int i = aim_route_count_begun(route, (AimCut){word}) - 1;
		 i >= 0 && !aim_value_is_past(value, word, route->stops[i].reach); i--)
		if (!aim_value_is_past(value, word, route->stops[i].span.high))
			blocks[count++] = route->stops[i].block;
	return count;
}

/*
 * List the numbers of the blocks in which something may match, but for plain ones, and say how many
 * there are.
 */
int
aim_probe_list_blocks(AimProbe *probe, int *blocks)
{
	int count = 0;
	ListCell *cell;

	foreach (cell, probe->binding->others)
		blocks[count++] = lfirst_int(cell);
	foreach (cell, probe->binding->routes)
		count += follow_route(probe, lfirst(cell), blocks + count);
	return count;
}
