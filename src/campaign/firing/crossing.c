/*
 * crossing.c
 *		Trying an on_change campaign again within the statement in which its delivery fails.
 *
 * If the action or emit of a new match fails, the next match is to fire in its place.  But whether
 * it fails is known only after the statement's events have been applied.  So while the first match
 * of a crossing is queued, the later ones are queued too, as *retries*.  deliver.c tries each only
 * if the one before has failed.
 */
#include "postgres.h"

#include "campaign/firing/crossing.h"

typedef struct Key
{
	int64 campaign;
	int64 write;
} Key;

typedef struct Latest
{
	Key key;
	AimCrossing *crossing;
} Latest;

/*
 * Note that a campaign has a new match for the profile at a position in the write set.  "context"
 * must last until the matches have been delivered.
 */
void
aim_crossing_begin(AimCrossings *crossings, MemoryContext context, uint32 write, int64 campaign)
{
	HASHCTL control = {.keysize = sizeof(Key), .entrysize = sizeof(Latest), .hcxt = context};
	Latest *latest;
	bool found;

	if (crossings->latest == NULL)
		crossings->latest =
			hash_create("aim crossings", 16, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	latest = hash_search(crossings->latest, &(Key){campaign, write}, HASH_ENTER, &found);
	if (found && latest->crossing->nqueued == 0)
	{
		*latest->crossing = (AimCrossing){0};
		return;
	}
	if (found)
		latest->crossing->is_over = true;
	latest->crossing = MemoryContextAllocZero(context, sizeof(AimCrossing));
}

/* Return a campaign's latest crossing for a profile, or NULL if none has begun. */
AimCrossing *
aim_crossing_find(const AimCrossings *crossings, uint32 write, int64 campaign)
{
	const Latest *latest;

	if (crossings->latest == NULL)
		return NULL;
	latest = hash_search(crossings->latest, &(Key){campaign, write}, HASH_FIND, NULL);
	return latest != NULL ? latest->crossing : NULL;
}
