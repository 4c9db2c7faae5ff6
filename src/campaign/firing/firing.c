/*
 * firing.c
 *		Making the rows of aim_firing.
 */
#include "postgres.h"

#include "executor/tuptable.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#include "campaign/firing/firing.h"
#include "compat.h"
#include "extension/extension.h"

/*
 * Return what goes before a column's name in a firing's "attributes": nothing for the profile's
 * own, "old", another matrix's name, or both.  That name has its schema only if it would be
 * ambiguous without.
 */
static const char *
qualifier_of(const AimMatchDesc *desc, const AimPlace *place, const AimColumnRef *columns,
			 int ncolumns)
{
	const AimMatrix *matrix = desc->inputs[place->input].matrix;
	bool is_ambiguous =
		strcmp(matrix->name, desc->matrix->name) == 0 || strcmp(matrix->name, "old") == 0;
	const char *name;

	if (!aim_scope_is_other_matrix(place->scope))
		return place->scope == AIM_SCOPE_OLD ? "old" : NULL;

	for (int i = 0; i < ncolumns; i++)
		if (aim_scope_is_other_matrix(columns[i].scope) && columns[i].scope != place->scope)
			is_ambiguous |= strcmp(get_rel_name(columns[i].scope), matrix->name) == 0;
	name = is_ambiguous ? aim_relation_sql(matrix->relid) : matrix->name;
	return desc->inputs[place->input].is_old ? psprintf("old.%s", name) : name;
}

/*
 * Build the JSON object of the attributes that a campaign's condition names, but for sets that it
 * only searches.
 */
static Datum
attributes_to_json(AimJsonBuilder *json, AimReader *reader, const AimBlock *block, int bit)
{
	const AimBlockMember *member = aim_block_member(block, bit);
	const AimColumnRef *columns = aim_flat_at(block, member->columns);
	List *fields = NIL;

	for (int i = 0; i < member->nshown; i++)
	{
		const AimMatrix *matrix;
		AimPlace place;

		if (!aim_scope_is_profile(columns[i].scope) || columns[i].sought != 0 ||
			!aim_match_desc_locate(reader->desc, columns[i], InvalidOid, &place))
			continue;
		matrix = reader->desc->inputs[place.input].matrix;
		if (place.number >= aim_matrix_first_attribute(matrix))
			fields = lappend(fields, aim_json_field(reader->desc, place,
													qualifier_of(reader->desc, &place, columns,
																 member->nshown)));
	}
	return aim_json_from_fields(json, reader, aim_json_sort_fields(fields), NULL);
}

/* Fill in the key, the event and the attributes of a match's row. */
static void
add_json(AimFiringBuilder *builder, const AimCandidate *candidate, Datum *values)
{
	const AimPatternMatch *found = candidate->found;
	AimReader *reader = builder->reader;

	if (builder->key_json == (Datum) 0)
	{
		aim_reader_set_current(reader, candidate->match);
		builder->key_json = aim_json_from_key(builder->json, reader->desc->matrix->key,
											  candidate->match->images[AIM_INPUT_PROFILE].key_word);
	}
	if (builder->event_json == (Datum) 0 && candidate->match->event != NULL)
	{
		const TupleTableSlot *event = aim_reader_event(reader);

		builder->event_json = aim_json_from_row(builder->json, event->tts_tupleDescriptor,
												event->tts_values, event->tts_isnull);
	}

	values[AIM_FIRING_KEY] = builder->key_json;
	values[AIM_FIRING_EVENT] =
		found != NULL && found->event != (Datum) 0 ? found->event : builder->event_json;
	values[AIM_FIRING_ATTRIBUTES] =
		found != NULL
			? found->measures
			: attributes_to_json(builder->json, reader, aim_candidate_block(candidate)->block,
								 aim_candidate_bit(candidate));
}

/*
 * Make the firing of a match, which is not withheld, in the current memory context.  For
 * AIM_DETAIL_ROW, call this in the matrix's sandbox.
 */
AimFiring *
aim_firing_make(AimFiringBuilder *builder, int64 id, const AimCandidate *candidate,
				AimFiringDetail detail)
{
	const AimCampaign *campaign = aim_candidate_campaign(candidate);
	const AimMatchContext *match = candidate->match;
	AimFiring *firing = palloc(sizeof(AimFiring));
	Datum *values = firing->values;

	*firing = (AimFiring){.campaign = campaign,
						  .is_of_insert = match->event != NULL && match->old_event == NULL};
	values[AIM_FIRING_ID] = Int64GetDatum(id);
	values[AIM_FIRING_MATRIX] = ObjectIdGetDatum(match->matcher->matrix->relid);
	values[AIM_FIRING_CAMPAIGN] = CStringGetTextDatum(aim_campaign_name(campaign));
	if (campaign->reward != 0)
		values[AIM_FIRING_REWARD] = PointerGetDatum(aim_flat_at(campaign, campaign->reward));
	values[AIM_FIRING_EVENT_TIME] = TimestampTzGetDatum(match->time);
	values[AIM_FIRING_VERSION] = Int32GetDatum(campaign->version);
	if (detail == AIM_DETAIL_ROW)
	{
		values[AIM_FIRING_FIRED_AT] = TimestampTzGetDatum(GetCurrentTimestamp());
		add_json(builder, candidate, values);
	}
	return firing;
}

/* Store a firing in a slot as a virtual tuple.  Any further columns of the slot are NULL. */
TupleTableSlot *
aim_firing_store(const AimFiring *firing, TupleTableSlot *slot)
{
	static const AimFiringColumn json_columns[] = {AIM_FIRING_REWARD, AIM_FIRING_KEY,
												   AIM_FIRING_EVENT, AIM_FIRING_ATTRIBUTES};

	ExecStoreAllNullTuple(slot);
	memcpy(slot->tts_values, firing->values, sizeof(firing->values));
	memset(slot->tts_isnull, false, AIM_FIRING_NCOLUMNS);
	for (int i = 0; i < lengthof(json_columns); i++)
		slot->tts_isnull[json_columns[i]] = firing->values[json_columns[i]] == (Datum) 0;

	/* One that release 1.0 has left on a node has no version. */
	slot->tts_isnull[AIM_FIRING_VERSION] = DatumGetInt32(firing->values[AIM_FIRING_VERSION]) == 0;
	return slot;
}

/* Return a copy of the descriptor of aim_firing's rows. */
TupleDesc
aim_firing_row_type(void)
{
	return lookup_rowtype_tupdesc_copy(get_rel_type_id(aim_extension()->firing_table), -1);
}

/* Convert a firing to a value of type aim_firing. */
Datum
aim_firing_to_datum(const AimFiring *firing)
{
	return ExecFetchSlotHeapTupleDatum(
		aim_firing_store(firing, MakeSingleTupleTableSlot(aim_firing_row_type(), &TTSOpsVirtual)));
}
