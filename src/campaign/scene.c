/*
 * scene.c
 *		What conditions see of an event: the columns that they name, and copies of the profiles.
 *
 * Campaigns are checked after a number of events have been applied, by when the profiles have moved
 * on.  So each event gets a *sighting*, with copies of what the *scene* says is needed.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "catalog/pg_type.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/scene.h"
#include "catalog/cache.h"
#include "store/directory.h"
#include "store/row.h"

static AimSubject *
add_subject(AimScene *scene, Oid scope, AimMatrix *matrix)
{
	scene->subjects = repalloc(scene->subjects, (scene->nsubjects + 1) * sizeof(AimSubject));
	scene->subjects[scene->nsubjects] = (AimSubject){scope, matrix, matrix->serial};
	return &scene->subjects[scene->nsubjects++];
}

/* One with no columns yet.  The current memory context must stay so until it is finished. */
AimScene *
aim_scene_create(AimMatrix *matrix)
{
	AimScene *scene = palloc(sizeof(AimScene));

	*scene = (AimScene){CurrentMemoryContext, matrix, true, .subjects = palloc(0)};
	add_subject(scene, AIM_SCOPE_PROFILE, matrix);
	add_subject(scene, AIM_SCOPE_OLD, matrix);
	return scene;
}

static AimSubject *
find_subject(const AimScene *scene, Oid scope)
{
	for (AimSubject *subject = scene->subjects; subject < scene->subjects + scene->nsubjects;
		 subject++)
		if (subject->scope == scope)
			return subject;
	return NULL;
}

static AimSubject *
add_other(AimScene *scene, Oid relid)
{
	AimMatrix *other = aim_matrix_try_open(relid, AccessShareLock);
	AttrNumber attnos[AIM_MAX_KEY_COLUMNS] = {0};
	AimSubject *subject;

	if (other == NULL || other->key->is_cube ||
		aim_condition_match_key(scene->matrix, other, attnos) != NULL)
	{
		scene->is_complete = false;
		return NULL;
	}

	subject = add_subject(scene, relid, other);
	memcpy(subject->key_attnos, attnos, sizeof(attnos));
	subject->key_scalars = palloc0(other->key->ncolumns * sizeof(AimScalar));
	for (int i = 0; i < other->key->ncolumns; i++)
		if (attnos[i] != InvalidAttrNumber)
			subject->key_scalars[i] =
				aim_scalar_describe(get_atttype(scene->matrix->definition->source, attnos[i]), -1);
	return subject;
}

/* A column that does not exist is left out.  Another matrix gets locked. */
void
aim_scene_add_column(AimScene *scene, AimColumnRef column)
{
	AimSubject *subject;

	if (column.scope == AIM_SCOPE_DIMENSION)
		scene->dimension_attnos = bms_add_member(scene->dimension_attnos, column.attno);
	if (!aim_scope_is_profile(column.scope))
		return;

	subject = find_subject(scene, column.scope);
	if (subject == NULL)
		subject = add_other(scene, column.scope);
	if (subject != NULL && column.attno <= subject->matrix->tupdesc->natts &&
		subject->matrix->columns[column.attno - 1] >= 0)
		subject->attnos =
			bms_add_member(subject->attnos, column.attno - FirstLowInvalidHeapAttributeNumber);
}

void
aim_scene_finish(AimScene *scene)
{
	for (AimSubject *subject = scene->subjects; subject < scene->subjects + scene->nsubjects;
		 subject++)
		subject->reading =
			aim_columns_reading(aim_columns_choose(subject->matrix, subject->attnos), DT_NOBEGIN);
}

/* Lock the other matrices of a scene from an earlier statement.  False if it is no longer good. */
bool
aim_scene_lock(const AimScene *scene)
{
	for (int i = AIM_FIRST_OTHER_SUBJECT; i < scene->nsubjects; i++)
	{
		const AimMatrix *other = aim_matrix_try_open(scene->subjects[i].scope, AccessShareLock);

		if (other == NULL || other->serial != scene->subjects[i].serial)
			return false;
	}
	return scene->is_complete;
}

/*
 * False if sightings do not have the column, or not with that type, which may be left invalid.  DDL
 * that would bring this about has the index rebuilt, but event triggers can be switched off.
 */
bool
aim_scene_locate(const AimScene *scene, AimColumnRef column, Oid type, AimPlace *place)
{
	*place = (AimPlace){column.scope, 0, column.attno};
	if (column.scope == AIM_SCOPE_TIME)
		return true;
	if (scene->is_timed && (column.scope == AIM_SCOPE_EVENT || column.scope == AIM_SCOPE_OLD))
		return false;
	if (column.scope == AIM_SCOPE_DIMENSION &&
		!bms_is_member(column.attno, scene->dimension_attnos))
		return false;

	if (aim_scope_is_profile(column.scope))
	{
		const AimSubject *subject = find_subject(scene, column.scope);

		if (subject == NULL ||
			!bms_is_member(column.attno - FirstLowInvalidHeapAttributeNumber, subject->attnos))
			return false;
		place->subject = (int) (subject - scene->subjects);
		place->number = subject->matrix->columns[column.attno - 1];
	}
	return !OidIsValid(type) ||
		   type == get_atttype(aim_condition_relation(scene->matrix, column.scope),
							   (AttrNumber) column.attno);
}

/* It and its glimpses are made in the current memory context.  The event is not copied. */
AimSighting *
aim_sighting_create(const AimScene *scene, TimestampTz time, MinimalTuple event)
{
	AimSighting *sighting =
		palloc(offsetof(AimSighting, glimpses) + scene->nsubjects * sizeof(AimGlimpse));

	*sighting = (AimSighting){.time = time, .event = event};
	return sighting;
}

/* The campaign matches, or has failed and so is left as it was. */
void
aim_sighting_keep_match(AimSighting *sighting, int64 campaign)
{
	MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(sighting));

	sighting->kept_matches =
		lappend(sighting->kept_matches, memcpy(palloc(sizeof(int64)), &campaign, sizeof(int64)));
	MemoryContextSwitchTo(caller);
}

bool
aim_sighting_keeps_match(const AimSighting *sighting, int64 campaign)
{
	ListCell *cell;

	foreach (cell, sighting->kept_matches)
		if (*(const int64 *) lfirst(cell) == campaign)
			return true;
	return false;
}

/* The key as the profile spells it. */
static AimGlimpse
glimpse_of(const AimSubject *subject, AimProfile *profile, uint64 key_word)
{
	return (AimGlimpse){profile, subject->matrix->key->direct
									 ? key_word
									 : PointerGetDatum(profile->boxes[AIM_REF_KEY].data)};
}

/* A version that has just taken an event.  The glimpse is good until that changes or goes. */
AimGlimpse
aim_glimpse_latest(const AimSubject *subject, AimPool *pool, AimObject *version, uint64 key_word)
{
	return glimpse_of(subject, aim_reading_borrow_latest(subject->reading, pool, version),
					  key_word);
}

/* Make such a glimpse last as long as its memory context. */
void
aim_glimpse_detach(const AimSubject *subject, const AimGlimpse *glimpse)
{
	Size size_bytes = subject->matrix->layout->shape.nwords * sizeof(int64);

	glimpse->profile->words =
		memcpy(MemoryContextAlloc(GetMemoryChunkContext(glimpse->profile), size_bytes),
			   glimpse->profile->words, size_bytes);
}

/* Any version, at the later of its last event and "at". */
AimGlimpse
aim_glimpse_at(const AimSubject *subject, AimPool *pool, AimObject *version, uint64 key_word,
			   TimestampTz at)
{
	AimProfile *profile = aim_profile_create(subject->matrix->layout->shape);

	aim_reading_set_clock(subject->reading, at);
	aim_reading_copy(subject->reading, pool, version, profile);
	return glimpse_of(subject, profile, key_word);
}

/* A profile as a query would find it, or an empty one. */
AimGlimpse
aim_glimpse_look_up(const AimSubject *subject, AimStore *store, AimKey key, TimestampTz at)
{
	uint32 slot = aim_directory_find(store, key);
	AimRow row = {subject->reading, aim_profile_create(subject->matrix->layout->shape)};

	/* The slot may have gone to another key since it was found. */
	aim_reading_set_clock(subject->reading, at);
	if (slot != AIM_NO_SLOT && aim_row_read(&row, store, slot) &&
		aim_key_equal(store->key, row.key_word, key.word))
		return (AimGlimpse){row.profile, row.key_word};
	return aim_glimpse_empty(subject, &key.word, at);
}

/* A profile with no events.  Its key, if it has one, is not copied. */
AimGlimpse
aim_glimpse_empty(const AimSubject *subject, const uint64 *key_word, TimestampTz at)
{
	AimProfile *profile = aim_profile_create(subject->matrix->layout->shape);

	profile->words[AIM_WORD_LAST_EVENT_AT] = at;
	profile->is_keyless = key_word == NULL;
	return (AimGlimpse){profile, key_word != NULL ? *key_word : 0};
}
