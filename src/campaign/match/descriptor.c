/*
 * descriptor.c
 *		What conditions see of an event: the columns that they name, and copies of the profiles.
 *
 * Campaigns are checked after a number of events have been applied, by when the profiles have
 * changed again.  So each event gets a *match context*, which holds an *image* of each profile as
 * it was at that event.  The *match descriptor* says which profiles and columns the images need.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "catalog/pg_type.h"
#include "parser/parse_coerce.h"
#include "storage/lmgr.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/match/descriptor.h"
#include "matrix/cache.h"
#include "persist/uncached.h"

/* A set of an input that is searched for a column of the event; see campaign/table/searches.c. */
typedef struct Search
{
	AimColumnRef column;
	const AimAttribute *attribute;
	AimSearch *ids; /* what the reading copies of it */
} Search;

static AimMatchInput *
add_input(AimMatchDesc *desc, Oid scope, AimMatrix *matrix)
{
	desc->inputs = repalloc(desc->inputs, (desc->ninputs + 1) * sizeof(AimMatchInput));
	desc->inputs[desc->ninputs] = (AimMatchInput){scope, matrix, matrix->serial};
	return &desc->inputs[desc->ninputs++];
}

/*
 * Make a match descriptor with no columns yet, in the current memory context.  The caller must stay
 * in that context while adding columns, until aim_match_desc_finish().
 */
AimMatchDesc *
aim_match_desc_create(AimMatrix *matrix)
{
	AimMatchDesc *desc = palloc(sizeof(AimMatchDesc));

	*desc = (AimMatchDesc){CurrentMemoryContext, matrix, true, .inputs = palloc(0)};
	add_input(desc, AIM_SCOPE_PROFILE, matrix);
	add_input(desc, AIM_SCOPE_OLD, matrix);
	return desc;
}

static AimMatchInput *
find_input(const AimMatchDesc *desc, AimColumnRef column)
{
	for (AimMatchInput *input = desc->inputs; input < desc->inputs + desc->ninputs; input++)
		if (input->scope == column.scope && input->is_old == column.is_old)
			return input;
	return NULL;
}

/*
 * Lock another matrix and add it as an input.  If it is gone, or an event cannot find a profile of
 * it, mark the descriptor as incomplete and return NULL.
 */
static AimMatchInput *
add_other(AimMatchDesc *desc, Oid relid, bool is_old)
{
	AimMatrix *other = aim_matrix_try_open(relid, AccessShareLock);
	AttrNumber attnos[AIM_MAX_KEY_COLUMNS] = {0};
	AimMatchInput *input;

	if (other == NULL || other->key->is_cube ||
		(is_old && other->definition->source != desc->matrix->definition->source) ||
		aim_condition_match_key(desc->matrix, other, attnos) != NULL)
	{
		desc->is_complete = false;
		return NULL;
	}

	input = add_input(desc, relid, other);
	input->is_old = is_old;
	memcpy(input->key_attnos, attnos, sizeof(attnos));
	input->key_scalars = palloc0(other->key->ncolumns * sizeof(AimScalar));
	for (int i = 0; i < other->key->ncolumns; i++)
		if (attnos[i] != InvalidAttrNumber)
			input->key_scalars[i] =
				aim_scalar_describe(get_atttype(desc->matrix->definition->source, attnos[i]), -1);
	return input;
}

static const AimAttribute *
attribute_of(const AimMatchInput *input, AimColumnRef column)
{
	return aim_condition_attribute(input->matrix, (AimColumnRef){AIM_SCOPE_PROFILE, column.attno});
}

/*
 * Return true if a column is still a set, and the event's column is still held as its values are.
 */
static bool
can_search(const AimMatchDesc *desc, const AimMatchInput *input, AimColumnRef column)
{
	const AimAttribute *attribute = attribute_of(input, column);
	Oid type = get_atttype(desc->matrix->definition->source, (AttrNumber) column.sought);

	return attribute != NULL && attribute->aggregate != NULL &&
		   attribute->aggregate->search != NULL && OidIsValid(type) &&
		   IsBinaryCoercible(getBaseType(type), attribute->arguments->scalar.type);
}

static void
add_search(AimMatchInput *input, AimColumnRef column)
{
	ListCell *cell;

	foreach (cell, input->searches)
		if (memcmp(&((Search *) lfirst(cell))->column, &column, sizeof(column)) == 0)
			return;
	input->searches = lappend(input->searches, palloc0(sizeof(Search)));
	((Search *) llast(input->searches))->column = column;
}

/*
 * Note that a condition reads a column, locking its matrix if that is another one.  A column that
 * does not exist is left out.
 */
void
aim_match_desc_add_column(AimMatchDesc *desc, AimColumnRef column)
{
	AimMatchInput *input;

	if (column.scope == AIM_SCOPE_DIMENSION)
		desc->dimension_attnos = bms_add_member(desc->dimension_attnos, column.attno);
	if (column.scope == AIM_SCOPE_RELATION)
	{
		LockRelationOid((Oid) column.attno, AccessShareLock);
		desc->relids = list_append_unique_oid(desc->relids, (Oid) column.attno);
	}
	if (!aim_scope_is_profile(column.scope))
		return;

	input = find_input(desc, column);
	if (input == NULL)
		input = add_other(desc, column.scope, column.is_old);
	if (input == NULL || column.attno > input->matrix->tupdesc->natts ||
		input->matrix->columns[column.attno - 1] < 0)
		return;
	input->attnos =
		bms_add_member(input->attnos, column.attno - FirstLowInvalidHeapAttributeNumber);
	if (column.sought != 0 && can_search(desc, input, column))
		add_search(input, column);
	else
		input->whole_attnos =
			bms_add_member(input->whole_attnos, column.attno - FirstLowInvalidHeapAttributeNumber);
}

/* Add an input's searches to its reading, but for those of the sets that this has whole. */
static void
begin_searches(AimMatchInput *input)
{
	ListCell *cell;

	foreach (cell, input->searches)
		if (aim_reading_has_search(input->reading,
								   attribute_of(input, ((Search *) lfirst(cell))->column)))
			input->searches = foreach_delete_current(input->searches, cell);
	foreach (cell, input->searches)
	{
		Search *search = lfirst(cell);

		search->attribute = attribute_of(input, search->column);
		search->ids = aim_reading_add_search(input->reading, search->attribute);
	}
}

/* Finish a descriptor whose columns have all been added: prepare to read each input's profiles. */
void
aim_match_desc_finish(AimMatchDesc *desc)
{
	for (AimMatchInput *input = desc->inputs; input < desc->inputs + desc->ninputs; input++)
	{
		input->reading =
			aim_columns_reading(aim_columns_choose(input->matrix, input->whole_attnos), DT_NOBEGIN);
		begin_searches(input);
		desc->has_searches |= input->searches != NIL;
	}
}

/*
 * Have the images that are taken from now on hold what this event needs of the sets that are
 * searched.  Leaves garbage in the current memory context.
 */
void
aim_match_desc_set_searches(const AimMatchDesc *desc, TupleTableSlot *event)
{
	ListCell *cell;

	for (const AimMatchInput *input = desc->inputs; input < desc->inputs + desc->ninputs; input++)
	{
		foreach (cell, input->searches)
		{
			const Search *search = lfirst(cell);
			const AimAttribute *attribute = search->attribute;
			NullableDatum value;

			value.value = slot_getattr(event, search->column.sought, &value.isnull);
			*search->ids = attribute->aggregate->search(
				input->matrix->layout->word_accumulators[attribute->at[0]], value);
		}
	}
}

/* Have the images that are taken from now on judge an event with this time, be it late. */
void
aim_match_desc_set_event(const AimMatchDesc *desc, TimestampTz time)
{
	for (int i = 0; i < desc->ninputs; i++)
		aim_reading_set_event(desc->inputs[i].reading, time);
}

/* Have the images that are taken from now on serve timers; see aim_reading_set_due(). */
void
aim_match_desc_set_due(const AimMatchDesc *desc, TimestampTz due_at)
{
	for (int i = 0; i < desc->ninputs; i++)
		aim_reading_set_due(desc->inputs[i].reading, due_at);
}

/*
 * Lock the relations of a descriptor that an earlier statement made.  Returns false if a matrix has
 * changed or is missing, in which case the descriptor must be made again.
 */
bool
aim_match_desc_lock(const AimMatchDesc *desc)
{
	for (int i = 0; i < list_length(desc->relids); i++)
		LockRelationOid(list_nth_oid(desc->relids, i), AccessShareLock);
	for (int i = AIM_FIRST_OTHER_INPUT; i < desc->ninputs; i++)
	{
		const AimMatrix *other = aim_matrix_try_open(desc->inputs[i].scope, AccessShareLock);

		if (other == NULL || other->serial != desc->inputs[i].serial)
			return false;
	}
	return desc->is_complete;
}

/*
 * Set "*place" to where a column is in the descriptor's match contexts.  Returns false if they lack
 * the column, or if "type" is valid and the column has another.  DDL that would cause this has the
 * index rebuilt, but event triggers can be switched off.
 */
bool
aim_match_desc_locate(const AimMatchDesc *desc, AimColumnRef column, Oid type, AimPlace *place)
{
	*place = (AimPlace){column.scope, 0, column.attno};
	if (column.scope == AIM_SCOPE_TIME || column.scope == AIM_SCOPE_ATTEMPT)
		return true;
	if (desc->is_timed && (column.scope == AIM_SCOPE_EVENT || column.scope == AIM_SCOPE_OLD_EVENT ||
						   column.scope == AIM_SCOPE_OLD))
		return false;
	if (column.scope == AIM_SCOPE_DIMENSION && !bms_is_member(column.attno, desc->dimension_attnos))
		return false;

	if (aim_scope_is_profile(column.scope))
	{
		const AimMatchInput *input = find_input(desc, column);

		if (input == NULL ||
			!bms_is_member(column.attno - FirstLowInvalidHeapAttributeNumber, input->attnos))
			return false;
		place->input = (int) (input - desc->inputs);
		place->number = input->matrix->columns[column.attno - 1];
	}
	return !OidIsValid(type) ||
		   type == get_atttype(aim_condition_relation(desc->matrix, column.scope),
							   (AttrNumber) column.attno);
}

/*
 * Make a match context in the current memory context.  The caller fills in its profile images, in
 * the same memory context.  The event is not copied.
 */
AimMatchContext *
aim_match_context_create(const AimMatchDesc *desc, TimestampTz time, MinimalTuple event)
{
	AimMatchContext *match_context =
		palloc(offsetof(AimMatchContext, images) + desc->ninputs * sizeof(AimProfileImage));

	*match_context = (AimMatchContext){.time = time, .event = event};
	return match_context;
}

/*
 * Note that an on_change campaign's mark on this profile may stay: the campaign still matches, or
 * it has raised an error or is unchecked, and so is left as it was.
 */
void
aim_match_context_keep_match(AimMatchContext *match_context, int64 campaign)
{
	aim_id_set_add(&match_context->kept_matches, campaign, GetMemoryChunkContext(match_context));
}

/* Return true if aim_match_context_keep_match() was called for this campaign. */
bool
aim_match_context_keeps_match(AimMatchContext *match_context, int64 campaign)
{
	return aim_id_set_contains(&match_context->kept_matches, campaign);
}

/*
 * Pair a profile with its key.  A key that is not stored in the word itself is taken from the
 * profile, since equal keys can be spelled differently.
 */
static AimProfileImage
image_of(const AimMatchInput *input, AimProfile *profile, uint64 key_word)
{
	return (AimProfileImage){profile, input->matrix->key->direct
										  ? key_word
										  : PointerGetDatum(profile->boxes[AIM_REF_KEY].data)};
}

/*
 * Return an image of a version that has just taken an event.  The image borrows the version's
 * words, so it is good only until the version changes or is freed.
 */
AimProfileImage
aim_profile_image_latest(const AimMatchInput *input, AimPool *pool, AimObject *version,
						 uint64 key_word)
{
	return image_of(input, aim_reading_borrow_latest(input->reading, pool, version), key_word);
}

/* Copy the words that an image has borrowed, so that it lasts as long as its memory context. */
void
aim_profile_image_detach(const AimMatchInput *input, const AimProfileImage *image)
{
	Size size_bytes = input->matrix->layout->shape.nwords * sizeof(int64);

	image->profile->words =
		memcpy(MemoryContextAlloc(GetMemoryChunkContext(image->profile), size_bytes),
			   image->profile->words, size_bytes);
}

/*
 * Return a copied image of a claimed profile, read at the later of its last event and "at", or an
 * empty one if the key has no profile.  "write" is its position in the write set.
 */
AimProfileImage
aim_profile_image_claimed(const AimMatchInput *input, const AimWriteSet *set, uint32 write,
						  uint64 key_word, TimestampTz at)
{
	AimPool *pool = &set->store->pool;
	AimRef version = set->writes[write].version;
	AimProfile *profile;

	if (!aim_store_profile_exists(version))
		return aim_profile_image_empty(input, &key_word, at);

	profile = aim_profile_create(input->matrix->layout->shape);
	aim_reading_set_clock(input->reading, at);
	aim_reading_copy(input->reading, pool, aim_object_at(pool, version), profile);
	return image_of(input, profile, key_word);
}

/*
 * Like aim_profile_image_claimed(), for a profile that exists, but copy only its key, and read it
 * at "at".
 */
AimProfileImage
aim_profile_image_of_key(const AimMatchInput *input, const AimWriteSet *set, uint32 write,
						 uint64 key_word, TimestampTz at)
{
	AimPool *pool = &set->store->pool;
	AimBox key =
		aim_box_at(pool, aim_object_at(pool, set->writes[write].version)->refs[AIM_REF_KEY]);
	AimProfile *profile = aim_profile_create(input->matrix->layout->shape);

	profile->last_event_at = aim_write_last_event_at(set, &set->writes[write]);
	profile->words[AIM_WORD_LAST_EVENT_AT] = at;
	if (key.data != NULL)
		profile->boxes[AIM_REF_KEY] =
			(AimBox){memcpy(palloc(key.size_bytes), key.data, key.size_bytes), key.size_bytes};
	return image_of(input, profile, key_word);
}

/* Return an image of a key's profile as a writer would find it, or an empty one if it has none. */
AimProfileImage
aim_profile_image_look_up(const AimMatchInput *input, AimStore *store, AimKey key, TimestampTz at)
{
	AimRow row = {input->reading, aim_profile_create(input->matrix->layout->shape)};

	aim_reading_set_clock(input->reading, at);
	if (aim_uncached_read_key(input->matrix, store, &row, key))
		return (AimProfileImage){row.profile, row.key_word};
	return aim_profile_image_empty(input, &key.word, at);
}

/*
 * Return an image of a profile with no events.  "key_word" is NULL if it has no key either; a key
 * is not copied.
 */
AimProfileImage
aim_profile_image_empty(const AimMatchInput *input, const uint64 *key_word, TimestampTz at)
{
	AimProfile *profile = aim_reading_empty(input->reading, at);

	profile->is_keyless = key_word == NULL;
	return (AimProfileImage){profile, key_word != NULL ? *key_word : 0};
}
