/*
 * plan_cache.c
 *		The plans of SQL that is written for campaigns, by its text.
 *
 * The caller writes the text with the current names, under the sandbox's search_path.  So a plan
 * whose names have changed is not asked for again, and the server itself replans the others as
 * needed.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "utils/memutils.h"

#include "expr/plan_cache.h"

/* If there are more plans than this at the end of a transaction, all are dropped. */
#define AIM_MAX_CACHED_PLANS 4096

typedef struct Entry
{
	const char *key; /* the OIDs of the parameters' types, and the text */
	SPIPlanPtr plan;
	char status;
} Entry;

#define SH_PREFIX plans
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE const char *
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key), (int) strlen(key))
#define SH_EQUAL(table, a, b) (strcmp(a, b) == 0)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

static plans_hash *plans;

/*
 * Return the generic plan for a statement, which is good until the end of the transaction.  The
 * caller is connected to SPI.
 */
SPIPlanPtr
aim_plan_cache_get(const char *sql, int nparameters, Oid *types)
{
	StringInfo key = makeStringInfo();
	const Entry *entry;
	SPIPlanPtr plan;
	bool found;

	for (int i = 0; i < nparameters; i++)
		appendStringInfo(key, "%u ", types[i]);
	appendStringInfoString(key, sql);
	if (plans == NULL)
		plans = plans_create(
			AllocSetContextCreate(CacheMemoryContext, "aim plans", ALLOCSET_SMALL_SIZES), 8, NULL);
	if ((entry = plans_lookup(plans, key->data)) != NULL)
		return entry->plan;

	plan = SPI_prepare_cursor(sql, nparameters, types, CURSOR_OPT_GENERIC_PLAN);
	if (plan == NULL || SPI_keepplan(plan) != 0)
		elog(ERROR, "could not prepare \"%s\": %s", sql, SPI_result_code_string(SPI_result));
	plans_insert(plans, MemoryContextStrdup(plans->ctx, key->data), &found)->plan = plan;
	return plan;
}

/* Drop all plans if there are too many.  Call this when a transaction has ended. */
void
aim_plan_cache_at_end(void)
{
	plans_iterator iterator;
	const Entry *entry;

	if (likely(plans == NULL || plans->members <= AIM_MAX_CACHED_PLANS))
		return;
	plans_start_iterate(plans, &iterator);
	while ((entry = plans_iterate(plans, &iterator)) != NULL)
		SPI_freeplan(entry->plan);
	MemoryContextDelete(plans->ctx);
	plans = NULL;
}
