/*
 * index_scan.c
 *		Finding the profiles that may have some values of an indexed attribute, under a snapshot.
 *
 * The shared indexes know only the latest versions (lookup.c).  So a scan also reads the slots that
 * have changed since its snapshot.  If it is repeated, as in a nested loop, it enters those in a
 * local index, under the values that the snapshot sees.
 *
 * Where memory cannot say which profiles have changed, as on a standby, the first scan reads them
 * all.  The second does so once more, to enter all their keys in a local index for the rest.
 *
 * A local index ignores the predicate of the shared one, and holds only hashes.  So like that, it
 * may name more profiles than are wanted, but never fewer.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/nodeHash.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "expr/guard.h"
#include "scan/index_scan.h"
#include "scan/lookup.h"

/* With fewer changed slots than this, reading them each time costs less than indexing them. */
#define AIM_FEW_CHANGED 32

/* The profiles that have one hash in a local index. */
typedef struct Chain
{
	uint32 hash;
	char status;
	List *members; /* slot numbers, or AimKeys */
} Chain;

#define SH_PREFIX chains
#define SH_ELEMENT_TYPE Chain
#define SH_KEY_TYPE uint32
#define SH_KEY hash
#define SH_HASH_KEY(table, key) (key)
#define SH_EQUAL(table, a, b) ((a) == (b))
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

struct AimIndexScan
{
	const AimMatrix *matrix;
	int index;
	AimCursor *cursor;
	MemoryContext context;
	int64 nscans; /* calls of aim_index_scan_find() so far */

	/* A local index of the first "nchanged" of the view's changed slots. */
	chains_hash *changed;
	int nchanged;

	/* A local index of all keys. */
	int nfull_reads;
	chains_hash *keys; /* NULL unless it has been built, and fits in memory */
};

/* The arguments and result of compute_hash(). */
typedef struct Hashing
{
	const AimIndexScan *scan;
	bool has_value;
	uint32 hash;
} Hashing;

/* Prepare for scans of one secondary index through a cursor, in the current memory context. */
AimIndexScan *
aim_index_scan_begin(const AimMatrix *matrix, int index, AimCursor *cursor)
{
	AimIndexScan *scan = palloc(sizeof(AimIndexScan));

	*scan = (AimIndexScan){matrix, index, cursor, CurrentMemoryContext};
	return scan;
}

static int
column_of(const AimIndexScan *scan)
{
	return scan->matrix->columns[scan->matrix->secondaries[scan->index].attno - 1];
}

static bool
is_formula(const AimIndexScan *scan)
{
	const AimMatrix *matrix = scan->matrix;

	return matrix->attributes[column_of(scan) - aim_matrix_first_attribute(matrix)].aggregate ==
		   NULL;
}

/* Hash the indexed attribute of the cursor's profile.  This needs a guard only for a formula. */
static void
compute_hash(AimGuard *guard, void *arg)
{
	Hashing *hashing = arg;
	const AimMatrix *matrix = hashing->scan->matrix;
	const AimRow *row = aim_cursor_row(hashing->scan->cursor);
	Datum value;

	if (is_formula(hashing->scan))
		aim_guard_become(guard, matrix->owner, matrix->zone);
	hashing->has_value =
		aim_columns_read(matrix, column_of(hashing->scan), row->profile, row->key_word, &value);
	if (hashing->has_value)
		hashing->hash = aim_key_make(matrix->secondaries[hashing->scan->index].key, &value, 0).hash;
}

/*
 * Hash the indexed attribute of the cursor's profile, and return false if it is NULL.  A formula
 * that fails gives AIM_FAILED_HASH.  So does any in a parallel query, which cannot catch errors.
 */
static bool
hash_profile(const AimIndexScan *scan, uint32 *hash)
{
	MemoryContext caller = MemoryContextSwitchTo(aim_cursor_row_context(scan->cursor));
	Hashing hashing = {scan};

	if (!is_formula(scan))
		compute_hash(NULL, &hashing);
	else if (IsInParallelMode() || aim_guard_try(compute_hash, &hashing) != NULL)
		hashing = (Hashing){scan, true, AIM_FAILED_HASH};
	MemoryContextSwitchTo(caller);
	*hash = hashing.hash;
	return hashing.has_value;
}

static Chain *
enter_chain(chains_hash *chains, uint32 hash)
{
	bool found;
	Chain *chain = chains_insert(chains, hash, &found);

	if (!found)
		chain->members = NIL;
	return chain;
}

/* Append the members of a local index that have any of these hashes. */
static List *
add_members(List *members, chains_hash *chains, const List *hashes)
{
	ListCell *cell;

	foreach (cell, hashes)
	{
		const Chain *chain = chains_lookup(chains, lfirst_oid(cell));

		if (chain != NULL)
			members = list_concat(members, chain->members);
	}
	return members;
}

/* Enter in the local index those of the view's changed slots that it lacks. */
static void
index_changed(AimIndexScan *scan, const List *changed)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->context);

	if (scan->changed == NULL)
		scan->changed = chains_create(scan->context, list_length(changed), NULL);
	for (; scan->nchanged < list_length(changed); scan->nchanged++)
	{
		int slot = list_nth_int(changed, scan->nchanged);
		uint32 hash;

		aim_cursor_seek_slot(scan->cursor, slot);
		if (aim_cursor_advance(scan->cursor) && hash_profile(scan, &hash))
		{
			Chain *chain = enter_chain(scan->changed, hash);

			chain->members = lappend_int(chain->members, slot);
		}
	}
	MemoryContextSwitchTo(caller);
}

/* Sort slot numbers, and remove the duplicates. */
static List *
sort_slots(List *slots)
{
	int count = 0;

	list_sort(slots, list_int_cmp);
	for (int i = 0; i < list_length(slots); i++)
		if (count == 0 || list_nth_int(slots, i) != list_nth_int(slots, count - 1))
			lfirst_int(list_nth_cell(slots, count++)) = list_nth_int(slots, i);
	return list_truncate(slots, count);
}

/* Find the slots through the shared index.  Returns false if that cannot serve the snapshot. */
static bool
find_slots(AimIndexScan *scan, const List *hashes, List **slots)
{
	AimReadView *view = aim_cursor_view(scan->cursor);
	const List *changed;
	ListCell *cell;

	if (view == NULL || aim_read_view_has_expired(view) ||
		aim_cursor_may_be_overwritten(scan->cursor) || !aim_cursor_rewind(scan->cursor) ||
		!aim_lookup_begin(scan->matrix, aim_read_view_store(view)))
		return false;

	foreach (cell, hashes)
		if (lfirst_oid(cell) != AIM_FAILED_HASH)
			*slots = list_concat(*slots, aim_lookup_find(scan->matrix, aim_read_view_store(view),
														 scan->index, lfirst_oid(cell)));

	/* A slot that has left a chain before we looked at it is among these. */
	if (!aim_read_view_list_changed(view, &changed))
		return false;
	if (scan->nscans > 1 && list_length(changed) - scan->nchanged >= AIM_FEW_CHANGED)
		index_changed(scan, changed);
	if (scan->changed != NULL)
		*slots = add_members(*slots, scan->changed, hashes);
	for (int i = scan->nchanged; i < list_length(changed); i++)
		*slots = lappend_int(*slots, list_nth_int(changed, i));
	*slots = sort_slots(*slots);
	return true;
}

/* Copy the key of the cursor's profile into the current memory context. */
static AimKey *
copy_key(const AimIndexScan *scan)
{
	const AimRow *row = aim_cursor_row(scan->cursor);
	AimKey *key = palloc(sizeof(AimKey));

	*key = (AimKey){row->key_word, row->hash};
	if (!scan->matrix->key->direct)
		key->word = PointerGetDatum(heap_copy_minimal_tuple(aim_key_image(key->word), 0));
	return key;
}

/* Read all profiles, and list the keys of those that have any of these hashes. */
static List *
filter_keys(const AimIndexScan *scan, const List *hashes)
{
	chains_hash *wanted = chains_create(CurrentMemoryContext, list_length(hashes), NULL);
	List *keys = NIL;
	ListCell *cell;
	uint32 hash;

	foreach (cell, hashes)
		enter_chain(wanted, lfirst_oid(cell));
	aim_cursor_rewind(scan->cursor);
	while (aim_cursor_advance(scan->cursor))
		if (hash_profile(scan, &hash) && chains_lookup(wanted, hash) != NULL)
			keys = lappend(keys, copy_key(scan));
	return keys;
}

/* Read all profiles, and index their keys.  Returns NULL if that takes too much memory. */
static chains_hash *
index_keys(const AimIndexScan *scan)
{
	MemoryContext context =
		AllocSetContextCreate(scan->context, "aim local index", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	chains_hash *chains = chains_create(context, 256, NULL);
	Size limit_bytes = Max(get_hash_memory_limit(), (Size) maintenance_work_mem * 1024);
	uint32 hash;

	aim_cursor_rewind(scan->cursor);
	while (chains != NULL && aim_cursor_advance(scan->cursor))
	{
		Chain *chain;

		if (!hash_profile(scan, &hash))
			continue;
		chain = enter_chain(chains, hash);
		chain->members = lappend(chain->members, copy_key(scan));
		if (MemoryContextMemAllocated(context, false) > limit_bytes)
			chains = NULL;
	}
	MemoryContextSwitchTo(caller);
	if (chains == NULL)
		MemoryContextDelete(context);
	return chains;
}

/*
 * Return the profiles whose indexed attribute may have one of these hashes, which are stored as
 * OIDs.  The lists are made in the current memory context.  This changes "hashes", and leaves the
 * cursor anywhere.
 */
AimIndexMatches
aim_index_scan_find(AimIndexScan *scan, List *hashes)
{
	AimIndexMatches matches = {0};

	if (hashes == NIL)
		return matches;
	hashes = lappend_oid(hashes, AIM_FAILED_HASH);
	list_sort(hashes, list_oid_cmp);
	list_deduplicate_oid(hashes);
	scan->nscans++;

	if (scan->nfull_reads == 0 && find_slots(scan, hashes, &matches.slots))
		return matches;
	if (++scan->nfull_reads == 2)
		scan->keys = index_keys(scan);
	return (AimIndexMatches){.keys = scan->keys != NULL ? add_members(NIL, scan->keys, hashes)
														: filter_keys(scan, hashes)};
}
