/*
 * pending_counts.c
 *		The counters of campaigns, and their budgets.
 *
 * Each subtransaction has its own counts, and only for campaigns that have any, so a small one pays
 * nothing for the many that it did not match.  They are added to the matrix handle's counters at
 * commit.
 *
 * A firing also goes to the store's spending, but at once, in one atomic step with the check of the
 * budget.  A rollback takes it off again.  So no one waits, and no budget is ever overdrawn.
 *
 * Notifications wait here too: the server would keep a page of memory for each subtransaction.
 *
 * Backtests and dry runs have local counts.  They enforce budgets, and record nothing else.
 */
#include "postgres.h"

#include "access/xact.h"
#include "commands/async.h"
#include "common/hashfn.h"
#include "mb/pg_wchar.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "campaign/counters/pending_counts.h"
#include "persist/budget.h"
#include "shmem/trie.h"

/* Under the lock of the matrix's AIM_ROOT_COUNTERS. */
typedef struct SharedCounter
{
	AimTrieNode node;
	AimCounter counter;
} SharedCounter;

typedef struct Counts
{
	int64 campaign;
	char status;
	int64 matches;
	int64 firings;
	int64 errors;
	int64 unchecked;
	char *last_error;		 /* may be NULL */
	pg_atomic_uint64 *spent; /* set if there are firings */
	SharedCounter *shared;	 /* set before commit */
} Counts;

#define SH_PREFIX counts
#define SH_ELEMENT_TYPE Counts
#define SH_KEY_TYPE int64
#define SH_KEY campaign
#define SH_HASH_KEY(table, key) ((uint32) (key) *0x9E3779B1U)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

typedef struct Channel
{
	const char *name;
	char status;
	int number; /* in AimPendingCounts.channels */
} Channel;

#define SH_PREFIX channels
#define SH_ELEMENT_TYPE Channel
#define SH_KEY_TYPE const char *
#define SH_KEY name
#define SH_HASH_KEY(table, key) string_hash(key, NAMEDATALEN)
#define SH_EQUAL(table, a, b) (strcmp(a, b) == 0)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

/* Outside subtransactions so many matches are only listed, as hashing is slow for one event. */
#define AIM_LISTED_MATCHES 320

/* How many counters' addresses a session remembers for a matrix, by the low bits of their ids. */
#define AIM_CACHED_COUNTERS 512

typedef struct Matches
{
	int64 campaign;
	int64 count;
	SharedCounter *shared; /* set before commit */
} Matches;

typedef struct Level
{
	AimUndoEntry undo;
	AimPendingCounts *pending;
	struct Level *outer; /* the previous level with counts for the same store, if any */
	counts_hash *counts; /* made when first needed */
	Bitmapset *notified; /* positions in AimPendingCounts.channels */
	int nlisted;
	Matches *listed; /* made when first needed, and only at level 1 */
} Level;

struct AimPendingCounts
{
	bool is_local;
	counts_hash *local;	   /* the firings of the campaigns with a budget; made when first needed */
	MemoryContext context; /* for that */
	const AimMatrix *matrix; /* for a dry run, whose counts begin with what has been spent */
	AimStore *store;

	/* The rest is for counts that are not local. */
	AimPendingCounts *next;
	AimMatrixHandle *handle;
	List *channels;					 /* their names */
	channels_hash *channels_by_name; /* made when first needed */
	Level *innermost;				 /* NULL if there are no counts; then the store may be gone */
};

static void roll_back_level(void *entry);
static bool merge_level(void *entry, int parent_level);

/* The Levels of all stores. */
AimUndoStack aim_pending_counts_undo = {.roll_back = roll_back_level, .merge = merge_level};

static AimPendingCounts *all_pending;

/* Return the root of a matrix's trie of SharedCounters. */
static inline AimSharedRoot *
root_of(const AimMatrixHandle *handle)
{
	return &handle->roots[AIM_ROOT_COUNTERS];
}

/* Return this transaction's counts for a store, creating them if need be. */
AimPendingCounts *
aim_pending_counts_open(AimMatrixHandle *handle, AimStore *store)
{
	AimPendingCounts *pending = all_pending;

	while (pending != NULL && pending->store != store)
		pending = pending->next;
	if (pending == NULL)
	{
		pending = MemoryContextAlloc(TopTransactionContext, sizeof(AimPendingCounts));
		*pending = (AimPendingCounts){.next = all_pending, .handle = handle, .store = store};
		all_pending = pending;
	}
	return pending;
}

/* Create local counts for a backtest, in the current memory context. */
AimPendingCounts *
aim_pending_counts_create_local(void)
{
	AimPendingCounts *pending = palloc(sizeof(AimPendingCounts));

	*pending = (AimPendingCounts){.is_local = true, .context = CurrentMemoryContext};
	return pending;
}

/*
 * Create local counts for a dry run, which begin with what the matrix's campaigns have spent.
 * "store" is NULL on a standby.
 */
AimPendingCounts *
aim_pending_counts_create_dry(const AimMatrix *matrix, AimStore *store)
{
	AimPendingCounts *pending = aim_pending_counts_create_local();

	pending->matrix = matrix;
	pending->store = store;
	return pending;
}

/* Return where local counts have the firings of a campaign, good until the next call. */
static int64 *
local_firings(AimPendingCounts *pending, int64 campaign)
{
	Counts *counts;
	bool found;

	if (pending->local == NULL)
		pending->local = counts_create(pending->context, 2, NULL);
	counts = counts_insert(pending->local, campaign, &found);
	if (!found)
		counts->firings = pending->matrix != NULL
							  ? aim_budget_spent(pending->matrix, pending->store, campaign)
							  : 0;
	return &counts->firings;
}

/* Return a level's counts for a campaign, adding zeroed ones if it has none. */
static Counts *
enter(Level *level, int64 campaign)
{
	bool found;
	Counts *counts;

	if (level->counts == NULL)
		level->counts = counts_create(TopTransactionContext, 2, NULL);
	counts = counts_insert(level->counts, campaign, &found);
	if (!found)
		*counts = (Counts){campaign, counts->status};
	return counts;
}

/* Return the current subtransaction's level, creating it if need be. */
static Level *
current_level(AimPendingCounts *pending)
{
	int number = GetCurrentTransactionNestLevel();

	if (pending->innermost == NULL || pending->innermost->undo.level != number)
	{
		Level *level = MemoryContextAlloc(TopTransactionContext, sizeof(Level));

		*level = (Level){.pending = pending, .outer = pending->innermost};
		aim_undo_push(&aim_pending_counts_undo, &level->undo);
		pending->innermost = level;
	}
	return pending->innermost;
}

/* Return the current subtransaction's counts for a campaign, good until the next call. */
static Counts *
counts_of(AimPendingCounts *pending, int64 campaign)
{
	return enter(current_level(pending), campaign);
}

/* Add to a campaign's count of matches. */
void
aim_pending_counts_matches(AimPendingCounts *pending, int64 campaign, int64 count)
{
	Level *level;

	if (pending->is_local)
		return;
	level = current_level(pending);
	if (level->undo.level > AIM_TOP_LEVEL || level->nlisted == AIM_LISTED_MATCHES)
	{
		enter(level, campaign)->matches += count;
		return;
	}
	if (level->listed == NULL)
		level->listed =
			MemoryContextAlloc(TopTransactionContext, AIM_LISTED_MATCHES * sizeof(Matches));
	level->listed[level->nlisted++] = (Matches){campaign, count};
}

/* Add to the count of the events and profiles for which a campaign could not be checked. */
void
aim_pending_counts_unchecked(AimPendingCounts *pending, int64 campaign, int64 count)
{
	if (!pending->is_local)
		counts_of(pending, campaign)->unchecked += count;
}

static void
set_last_error(Counts *counts, char *message)
{
	if (counts->last_error != NULL)
		pfree(counts->last_error);
	counts->last_error = message;
}

/* Count an error of a campaign, and keep the start of its message as the last error. */
void
aim_pending_counts_error(AimPendingCounts *pending, int64 campaign, const char *message)
{
	Counts *counts;
	char *kept;

	if (pending->is_local)
		return;
	counts = counts_of(pending, campaign);
	kept = MemoryContextStrdup(TopTransactionContext, message);
	kept[pg_mbcliplen(kept, (int) strlen(kept), AIM_LAST_ERROR_BYTES - 1)] = '\0';
	counts->errors++;
	set_last_error(counts, kept);
}

/* Like counts_of(), but also look up the shared count of what the campaign has spent. */
static Counts *
counts_with_spending(AimPendingCounts *pending, int64 campaign)
{
	Counts *counts = counts_of(pending, campaign);

	if (counts->spent == NULL)
		counts->spent = aim_spending_counter(pending->store, campaign);
	return counts;
}

/* Note that a channel is to be notified at commit.  The current level must exist. */
static void
note_channel(AimPendingCounts *pending, const char *name)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	Channel *channel;
	bool found;

	if (pending->channels_by_name == NULL)
		pending->channels_by_name = channels_create(TopTransactionContext, 2, NULL);
	channel = channels_insert(pending->channels_by_name, name, &found);
	if (!found)
	{
		channel->name = pstrdup(name);
		channel->number = list_length(pending->channels);
		pending->channels = lappend(pending->channels, unconstify(char *, channel->name));
	}
	pending->innermost->notified = bms_add_member(pending->innermost->notified, channel->number);
	MemoryContextSwitchTo(caller);
}

/*
 * Take one firing from a campaign's budget, count it, and queue its notification.  Returns false,
 * with nothing done, if the budget is spent.
 */
bool
aim_pending_counts_firing(AimPendingCounts *pending, const AimCampaign *campaign)
{
	Counts *counts;
	uint64 spent;

	if (pending->is_local)
		return campaign->budget == AIM_NO_BUDGET ||
			   (*local_firings(pending, campaign->id))++ < campaign->budget;

	counts = counts_with_spending(pending, campaign->id);
	spent = pg_atomic_read_u64(counts->spent);
	do
	{
		if (spent >= (uint64) campaign->budget)
			return false;
	} while (!pg_atomic_compare_exchange_u64(counts->spent, &spent, spent + 1));
	counts->firings++;
	if (campaign->channel != 0)
		note_channel(pending, aim_flat_at(campaign, campaign->channel));
	return true;
}

/* Return whether a campaign has budget left.  Another session may take it at any moment. */
bool
aim_pending_counts_has_budget(AimPendingCounts *pending, const AimCampaign *campaign)
{
	if (campaign->budget == AIM_NO_BUDGET)
		return true;
	if (pending->is_local)
		return *local_firings(pending, campaign->id) < campaign->budget;
	return pg_atomic_read_u64(counts_with_spending(pending, campaign->id)->spent) <
		   (uint64) campaign->budget;
}

typedef void (*CountsVisitor)(Counts *counts, void *arg);

static inline void
visit_counts(const Level *level, CountsVisitor visit, void *arg)
{
	counts_iterator iterator;
	Counts *counts;

	if (level == NULL || level->counts == NULL)
		return;
	counts_start_iterate(level->counts, &iterator);
	while ((counts = counts_iterate(level->counts, &iterator)) != NULL)
		visit(counts, arg);
}

static void
collect_spent(Counts *counts, void *spending)
{
	if (counts->firings > 0)
		aim_spending_add(spending, (AimSpent){counts->campaign, counts->firings});
}

/* Write to each matrix's log how often its campaigns have fired in this transaction. */
static void
log_spending(void)
{
	for (const AimPendingCounts *pending = all_pending; pending != NULL; pending = pending->next)
	{
		AimSpending spending = {0};

		visit_counts(pending->innermost, collect_spent, &spending);
		if (spending.count > 0)
			aim_budget_log(pending->handle, pending->store, &spending);
	}
}

/*
 * Return a campaign's committed counts, or zeros if it has none.  The caller has passed the
 * barrier.
 */
AimCounter
aim_pending_counts_read(AimMatrixHandle *handle, int64 campaign)
{
	const SharedCounter *shared;
	AimCounter counter = {0};

	LWLockAcquire(&root_of(handle)->lock, LW_SHARED);
	shared = aim_trie_find(&handle->pool, root_of(handle)->ref, campaign);
	if (shared != NULL)
		counter = shared->counter;
	LWLockRelease(&root_of(handle)->lock);
	return counter;
}

/* Release the counter of a deleted campaign, so that another campaign can use it. */
void
aim_pending_counts_forget(AimMatrixHandle *handle, int64 campaign)
{
	SharedCounter *shared;

	LWLockAcquire(&root_of(handle)->lock, LW_EXCLUSIVE);
	shared = aim_trie_find(&handle->pool, root_of(handle)->ref, campaign);
	if (shared != NULL)
		shared->node.id = 0;
	LWLockRelease(&root_of(handle)->lock);
}

/* Free what a store's innermost level holds, and make the level around it the innermost. */
static void
leave_level(Level *level)
{
	level->pending->innermost = level->outer;
	if (level->counts != NULL)
		counts_destroy(level->counts);
	bms_free(level->notified);
}

/*
 * A CountsVisitor: add a campaign's counts to those of the outer level.  The inner ones are left
 * empty, so that an error halfway cannot have a firing given back twice.
 */
static void
move_out(Counts *inner, void *level)
{
	Counts *outer = enter(level, inner->campaign);

	outer->matches += inner->matches;
	outer->firings += inner->firings;
	outer->errors += inner->errors;
	outer->unchecked += inner->unchecked;
	if (inner->spent != NULL)
		outer->spent = inner->spent;
	if (inner->last_error != NULL)
		set_last_error(outer, inner->last_error);
	*inner = (Counts){inner->campaign, inner->status};
}

/* Add a committing subtransaction's counts to its parent's.  False if the parent has none. */
static bool
merge_level(void *entry, int parent_level)
{
	Level *inner = entry;
	Level *outer = inner->outer;

	if (outer == NULL || outer->undo.level != parent_level)
		return false;
	visit_counts(inner, move_out, outer);
	outer->notified = bms_join(outer->notified, inner->notified);
	inner->notified = NULL;
	leave_level(inner);
	return true;
}

/* Undo counts that are rolled back. */
static void
give_back(Counts *counts, void *arg)
{
	if (counts->firings > 0)
		pg_atomic_fetch_sub_u64(counts->spent, counts->firings);
	set_last_error(counts, NULL);
}

/* Drop a subtransaction's counts, and give its firings back to their budgets. */
static void
roll_back_level(void *entry)
{
	Level *level = entry;

	visit_counts(level, give_back, NULL);
	leave_level(level);
	pfree(level);
}

/* Return the session's cache of the addresses of a matrix's counters, which never move. */
static SharedCounter **
cache_of(AimMatrixHandle *handle)
{
	return aim_handle_root_cache(handle, AIM_ROOT_COUNTERS,
								 AIM_CACHED_COUNTERS * sizeof(SharedCounter *));
}

/* Return a campaign's counter, adding one if need be.  The caller holds the root's lock. */
static inline SharedCounter *
counter_of(AimMatrixHandle *handle, SharedCounter **cache, int64 campaign)
{
	SharedCounter **place = &cache[(uint64) campaign % AIM_CACHED_COUNTERS];

	if (*place == NULL || (*place)->node.id != campaign)
		*place = aim_trie_find(&handle->pool, root_of(handle)->ref, campaign);
	if (*place == NULL)
		*place =
			aim_trie_add(&handle->pool, &root_of(handle)->ref, campaign, sizeof(SharedCounter));
	return *place;
}

static void
find_counter(Counts *counts, void *handle)
{
	counts->shared = counter_of(handle, cache_of(handle), counts->campaign);
}

static void
find_counters(const Level *level, AimMatrixHandle *handle)
{
	SharedCounter **cache = cache_of(handle);

	for (int i = 0; i < level->nlisted; i++)
		level->listed[i].shared = counter_of(handle, cache, level->listed[i].campaign);
	visit_counts(level, find_counter, handle);
}

static void
add_to_counter(Counts *counts, void *arg)
{
	AimCounter *counter = &counts->shared->counter;

	if (counts->shared->node.id != counts->campaign)
		return;
	counter->matches += counts->matches;
	counter->firings += counts->firings;
	counter->errors += counts->errors;
	counter->unchecked += counts->unchecked;
	if (counts->last_error != NULL)
		strlcpy(counter->last_error, counts->last_error, sizeof(counter->last_error));
}

static void
add_to_counters(const Level *level, AimMatrixHandle *handle)
{
	for (int i = 0; i < level->nlisted; i++)
		if (level->listed[i].shared->node.id == level->listed[i].campaign)
			level->listed[i].shared->counter.matches += level->listed[i].count;
	visit_counts(level, add_to_counter, NULL);
}

/* Call "visit" for the top level of each store, holding the lock on its matrix's counters. */
static inline void
visit_all_locked(void (*visit)(const Level *level, AimMatrixHandle *handle))
{
	for (const AimPendingCounts *pending = all_pending; pending != NULL; pending = pending->next)
	{
		if (pending->innermost == NULL)
			continue;
		Assert(pending->innermost->outer == NULL);
		LWLockAcquire(&root_of(pending->handle)->lock, LW_EXCLUSIVE);
		visit(pending->innermost, pending->handle);
		LWLockRelease(&root_of(pending->handle)->lock);
	}
}

/*
 * Do the part of a commit that can fail: log the spending, send the notifications of the campaigns
 * that have fired, and find or make the shared counters.
 */
void
aim_pending_counts_before_commit(void)
{
	log_spending();
	for (const AimPendingCounts *pending = all_pending; pending != NULL; pending = pending->next)
		for (int i = -1; pending->innermost != NULL &&
						 (i = bms_next_member(pending->innermost->notified, i)) >= 0;)
			Async_Notify(list_nth(pending->channels, i), NULL);
	visit_all_locked(find_counters);
}

/* Add the transaction's counts to the shared counters.  Cannot fail. */
void
aim_pending_counts_at_commit(void)
{
	visit_all_locked(add_to_counters);
	while (aim_undo_pop(&aim_pending_counts_undo) != NULL)
		;
}

/* Forget the pending counts of a transaction that has ended, whose memory is about to be freed. */
void
aim_pending_counts_at_end(void)
{
	all_pending = NULL;
}
