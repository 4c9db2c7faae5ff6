/*
 * scene.h
 *		What conditions see of an event: the columns that they name, and copies of the profiles.
 */
#ifndef AIM_SCENE_H
#define AIM_SCENE_H

#include "campaign/condition.h"
#include "catalog/columns.h"
#include "store/store.h"

#define AIM_SUBJECT_PROFILE 0
#define AIM_SUBJECT_OLD 1
#define AIM_FIRST_OTHER_SUBJECT 2

/* A profile that conditions read. */
typedef struct AimSubject
{
	Oid scope;
	AimMatrix *matrix;
	uint64 serial;	   /* of that, which may be gone in a later transaction */
	Bitmapset *attnos; /* offset as by pull_varattnos() */
	AimReading *reading;

	/* For another matrix: see aim_condition_match_key(). */
	AttrNumber key_attnos[AIM_MAX_KEY_COLUMNS];
	AimScalar *key_scalars; /* of those columns */
} AimSubject;

typedef struct AimScene
{
	MemoryContext context; /* holds it, and what is added to it later */
	AimMatrix *matrix;
	bool is_complete; /* were all the other matrices there? */
	bool is_timed;	  /* then there is no event */
	Bitmapset *dimension_attnos;
	List *dimension_queries; /* see dimension.c */
	int nsubjects;
	AimSubject *subjects;
} AimScene;

/* Where in a sighting a column is. */
typedef struct AimPlace
{
	Oid scope;
	int subject; /* if it is of a profile */
	int number;	 /* the column number in a profile, else the attno */
} AimPlace;

/* A subject, for one event. */
typedef struct AimGlimpse
{
	AimProfile *profile;
	uint64 key_word;
} AimGlimpse;

/* An event that has been applied, with all that its campaigns may read, as it was just then. */
typedef struct AimSighting
{
	struct AimMatcher *matcher;
	uint32 write; /* in the matcher's write set */
	int number;	  /* among its matcher's that are being settled */
	TimestampTz time;
	MinimalTuple event;	  /* NULL for a timer */
	List *findings;		  /* see settle.c */
	List *dimension_rows; /* see dimension.c */
	List *kept_matches;	  /* for timers: the campaigns whose match marks may stay */
	AimGlimpse glimpses[FLEXIBLE_ARRAY_MEMBER]; /* by subject */
} AimSighting;

extern AimScene *aim_scene_create(AimMatrix *matrix);
extern void aim_scene_add_column(AimScene *scene, AimColumnRef column);
extern void aim_scene_finish(AimScene *scene);
extern bool aim_scene_lock(const AimScene *scene);
extern bool aim_scene_locate(const AimScene *scene, AimColumnRef column, Oid type, AimPlace *place);

extern AimSighting *aim_sighting_create(const AimScene *scene, TimestampTz time,
										MinimalTuple event);
extern void aim_sighting_keep_match(AimSighting *sighting, int64 campaign);
extern bool aim_sighting_keeps_match(const AimSighting *sighting, int64 campaign);
extern AimGlimpse aim_glimpse_latest(const AimSubject *subject, AimPool *pool, AimObject *version,
									 uint64 key_word);
extern void aim_glimpse_detach(const AimSubject *subject, const AimGlimpse *glimpse);
extern AimGlimpse aim_glimpse_at(const AimSubject *subject, AimPool *pool, AimObject *version,
								 uint64 key_word, TimestampTz at);
extern AimGlimpse aim_glimpse_look_up(const AimSubject *subject, AimStore *store, AimKey key,
									  TimestampTz at);
extern AimGlimpse aim_glimpse_empty(const AimSubject *subject, const uint64 *key_word,
									TimestampTz at);

static inline bool
aim_scene_has_old(const AimScene *scene)
{
	return scene->subjects[AIM_SUBJECT_OLD].attnos != NULL;
}

/* R, the time at which the profile is read. */
static inline TimestampTz
aim_sighting_now(const AimSighting *sighting)
{
	return sighting->glimpses[AIM_SUBJECT_PROFILE].profile->words[AIM_WORD_LAST_EVENT_AT];
}

#endif /* AIM_SCENE_H */
