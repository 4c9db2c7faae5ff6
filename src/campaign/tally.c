/*
 * tally.c
 *		What a transaction has to add to its campaigns' counters.
 *
 * Counts are kept by the campaign's position in its index, and only for campaigns that have any,
 * so a small transaction pays nothing for the many that it did not match.
 */
#include "postgres.h"

#include "access/xact.h"
#include "mb/pg_wchar.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "campaign/tally.h"

typedef struct Entry
{
	uint32 position;
	char status;
	AimCounts counts;
} Entry;

#define SH_PREFIX entries
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE uint32
#define SH_KEY position
#define SH_HASH_KEY(table, key) ((key) *0x9E3779B1U)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

struct AimTally
{
	AimTally *outer;
	int level;
	entries_hash *entries;
};

static AimCounts *
enter(AimTally *tally, uint32 position)
{
	bool found;
	Entry *entry = entries_insert(tally->entries, position, &found);

	if (!found)
		entry->counts = (AimCounts){0};
	return &entry->counts;
}

/* The current subtransaction's counts for a campaign, good until the next call. */
AimCounts *
aim_tally_counts(AimTally **tally, uint32 position)
{
	int level = GetCurrentTransactionNestLevel();

	if (*tally == NULL || (*tally)->level != level)
	{
		AimTally *inner = MemoryContextAlloc(TopTransactionContext, sizeof(AimTally));

		*inner = (AimTally){*tally, level, entries_create(TopTransactionContext, 128, NULL)};
		*tally = inner;
	}
	return enter(*tally, position);
}

static void
set_last_error(AimCounts *counts, const char *message)
{
	if (counts->last_error != NULL)
		pfree(unconstify(char *, counts->last_error));
	counts->last_error = message;
}

void
aim_tally_error(AimTally **tally, uint32 position, const char *message)
{
	AimCounts *counts = aim_tally_counts(tally, position);
	char *kept = MemoryContextStrdup(TopTransactionContext, message);

	kept[pg_mbcliplen(kept, (int) strlen(kept), AIM_LAST_ERROR_BYTES - 1)] = '\0';
	counts->errors++;
	set_last_error(counts, kept);
}

static void
pop(AimTally **tally)
{
	AimTally *inner = *tally;

	*tally = inner->outer;
	entries_destroy(inner->entries);
	pfree(inner);
}

void
aim_tally_at_subcommit(AimTally **tally, int level)
{
	AimTally *inner = *tally;
	entries_iterator iterator;
	const Entry *entry;

	if (inner == NULL || inner->level != level)
		return;
	if (inner->outer == NULL || inner->outer->level != level - 1)
	{
		inner->level--;
		return;
	}

	entries_start_iterate(inner->entries, &iterator);
	while ((entry = entries_iterate(inner->entries, &iterator)) != NULL)
	{
		AimCounts *counts = enter(inner->outer, entry->position);

		counts->matches += entry->counts.matches;
		counts->firings += entry->counts.firings;
		counts->errors += entry->counts.errors;
		if (entry->counts.last_error != NULL)
			set_last_error(counts, entry->counts.last_error);
	}
	pop(tally);
}

void
aim_tally_at_abort(AimTally **tally, int level)
{
	while (*tally != NULL && (*tally)->level >= level)
		pop(tally);
}

void
aim_counter_add(AimCounter *counter, const AimCounts *counts)
{
	counter->matches += counts->matches;
	counter->firings += counts->firings;
	counter->errors += counts->errors;
	if (counts->last_error != NULL)
		strlcpy(counter->last_error, counts->last_error, sizeof(counter->last_error));
}

/* At commit.  "counters" is by position, and locked. */
void
aim_tally_add_to(const AimTally *tally, AimCounter *counters)
{
	entries_iterator iterator;
	const Entry *entry;

	if (tally == NULL)
		return;

	Assert(tally->outer == NULL);
	entries_start_iterate(tally->entries, &iterator);
	while ((entry = entries_iterate(tally->entries, &iterator)) != NULL)
		aim_counter_add(&counters[entry->position], &entry->counts);
}
