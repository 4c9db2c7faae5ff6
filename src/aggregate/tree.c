/*
 * tree.c
 *		The time tree: the contents of one accumulator's moving window.
 *
 * It is a copy-on-write B-tree of (time, partial state), ordered by time and then by arrival.  An
 * entry of an inner node has the first time, the size and the merged state of its child.  So a late
 * event, an eviction and a read from any time on each follow one path.  An eviction subtracts
 * nothing: what is left is merged again, so an evicted value leaves no rounding error.
 *
 * A node is an object.  Its references are the children and then the boxes, one for each entry that
 * it has room for, and its payload is a TreeNode.  A node that has one holder and is reached
 * through such nodes is changed in place, so a transaction copies each only once.
 *
 * Entries leave only at the left, so nodes need no rebalancing.  They mostly come at the right,
 * where a full node is left full rather than split in half.
 */
#include "postgres.h"

#include "aggregate/tree.h"

#define AIM_LEAF_ENTRIES 64
#define AIM_INNER_ENTRIES 16

typedef struct TreeNode
{
	uint16 height; /* 0 for a leaf */
	uint16 capacity;
	uint32 nentries;
	int64 words[FLEXIBLE_ARRAY_MEMBER];
} TreeNode;

/* An entry's words are its time, in an inner node its count and bytes, and then its state. */
enum
{
	ENTRY_TIME,
	ENTRY_COUNT, /* of the leaf entries below */
	ENTRY_BYTES,
	INNER_HEADER_WORDS
};

/* A node, opened. */
typedef struct View
{
	const AimTree *tree;
	AimObject *object;
	TreeNode *node;
	int header_words;
	int stride;
	AimRef *children; /* NULL in a leaf */
	AimRef *boxes;	  /* NULL if the state has none */
} View;

static inline int
header_words(int height)
{
	return height > 0 ? INNER_HEADER_WORDS : ENTRY_TIME + 1;
}

static inline View
open_node(const AimTree *tree, AimRef ref)
{
	View view = {tree, aim_object_at(tree->pool, ref)};

	view.node = aim_object_payload(view.object);
	view.header_words = header_words(view.node->height);
	view.stride = view.header_words + tree->acc->kind->nwords;
	if (view.node->height > 0)
		view.children = view.object->refs;
	if (tree->acc->kind->nwords == 0)
		view.boxes = view.object->refs + (view.children != NULL ? view.node->capacity : 0);
	return view;
}

static inline int64 *
entry_at(const View *view, int number)
{
	return view->node->words + number * view->stride;
}

static inline int
count_entries(const View *view)
{
	return (int) view->node->nentries;
}

/* Return the place of an entry's box.  It must not be used if the state has no box. */
static inline AimRef *
box_of(const View *view, int number)
{
	return view->object->refs + (view->children != NULL ? view->node->capacity : 0) + number;
}

static inline AimPartial
get_partial(const View *view, int number)
{
	return aim_partial_load(view->tree->acc->kind, view->tree->pool,
							entry_at(view, number) + view->header_words, box_of(view, number));
}

static inline void
set_partial(const View *view, int number, const AimPartial *partial)
{
	aim_partial_store(view->tree->acc->kind, view->tree->pool, partial,
					  entry_at(view, number) + view->header_words, box_of(view, number));
}

/* Merge the states of a node's entries from number "from" to before "end" into *into. */
static inline void
merge_entries(const View *view, int from, int end, AimPartial *into)
{
	const AimAccumulator *acc = view->tree->acc;

	if (acc->kind->merge_many != NULL)
	{
		acc->kind->merge_many(into, entry_at(view, from) + view->header_words, view->stride,
							  end - from);
		return;
	}
	for (int i = from; i < end; i++)
	{
		AimPartial partial = get_partial(view, i);

		acc->kind->merge(acc, into, &partial);
	}
}

static void
merge_into_entry(const View *view, int number, const AimPartial *later)
{
	AimPartial partial = get_partial(view, number);

	view->tree->acc->kind->merge(view->tree->acc, &partial, later);
	set_partial(view, number, &partial);
}

/* Return how many of a node's entries have this time or an earlier one. */
static inline int
count_through(const View *view, TimestampTz time)
{
	int count = count_entries(view);

	while (count > 0 && entry_at(view, count - 1)[ENTRY_TIME] > time)
		count--;
	return count;
}

/* Return how many of a node's entries have an earlier time. */
static inline int
count_before(const View *view, TimestampTz time)
{
	int count = 0;

	while (count < count_entries(view) && entry_at(view, count)[ENTRY_TIME] < time)
		count++;
	return count;
}

/* Return the number of leaf entries in a node's subtree. */
static int64
count_below(const View *view)
{
	int64 count = 0;

	if (view->children == NULL)
		return count_entries(view);
	for (int i = 0; i < count_entries(view); i++)
		count += entry_at(view, i)[ENTRY_COUNT];
	return count;
}

/* Return the size of a node's subtree, with its boxes. */
static int64
bytes_below(const View *view)
{
	int64 size_bytes = view->object->size_bytes;

	for (int i = 0; (view->children != NULL || view->boxes != NULL) && i < count_entries(view); i++)
	{
		if (view->children != NULL)
			size_bytes += entry_at(view, i)[ENTRY_BYTES];
		if (view->boxes != NULL && view->boxes[i] != AIM_NO_REF)
			size_bytes += aim_object_at(view->tree->pool, view->boxes[i])->size_bytes;
	}
	return size_bytes;
}

/* Recompute an inner entry's time, count and bytes from its child, but not its state. */
static void
measure_child(const View *view, int number)
{
	View child = open_node(view->tree, view->children[number]);
	int64 *entry = entry_at(view, number);

	entry[ENTRY_TIME] = entry_at(&child, 0)[ENTRY_TIME];
	entry[ENTRY_COUNT] = count_below(&child);
	entry[ENTRY_BYTES] = bytes_below(&child);
}

/* Recompute all of an inner entry from its child. */
static void
summarize_child(const View *view, int number)
{
	View child = open_node(view->tree, view->children[number]);
	AimPartial partial = {0};

	measure_child(view, number);
	merge_entries(&child, 0, count_entries(&child), &partial);
	set_partial(view, number, &partial);
}

static AimRef
create_node(const AimTree *tree, int height, int capacity)
{
	int nwords = tree->acc->kind->nwords;
	int nrefs = capacity * ((height > 0) + (nwords == 0));
	AimRef ref = aim_object_clone(tree->pool, AIM_NO_REF, nrefs,
								  offsetof(TreeNode, words) +
									  capacity * (header_words(height) + nwords) * sizeof(int64));
	TreeNode *node = aim_object_payload(aim_object_at(tree->pool, ref));

	node->height = height;
	node->capacity = capacity;
	return ref;
}

/* Open a node for changing, after copying it if another version has it too. */
static inline View
own_node(const AimTree *tree, AimRef *place)
{
	aim_object_unshare(tree->pool, place);
	return open_node(tree, *place);
}

static inline void
move_refs(AimRef *to, AimRef *from, int count)
{
	AimRef moved[AIM_LEAF_ENTRIES];

	memcpy(moved, from, count * sizeof(AimRef));
	memset(from, 0, count * sizeof(AimRef));
	memcpy(to, moved, count * sizeof(AimRef));
}

/* Move entries, within a node or to another, onto places that refer to nothing.  Cannot fail. */
static void
move_entries(const View *to, int to_first, const View *from, int from_first, int count)
{
	memmove(entry_at(to, to_first), entry_at(from, from_first),
			count * from->stride * sizeof(int64));
	if (to->children != NULL && from->children != NULL)
		move_refs(to->children + to_first, from->children + from_first, count);
	if (to->boxes != NULL && from->boxes != NULL)
		move_refs(to->boxes + to_first, from->boxes + from_first, count);
}

/* Make an empty entry at "number".  There must be room. */
static void
open_gap(const View *view, int number)
{
	Assert(view->node->nentries < view->node->capacity);
	move_entries(view, number + 1, view, number, count_entries(view) - number);
	memset(entry_at(view, number), 0, view->stride * sizeof(int64));
	view->node->nentries++;
}

static inline bool
is_full(const TreeNode *node)
{
	return node->nentries == node->capacity;
}

/*
 * Make room in a full root.  Most windows hold a few events, so a lone leaf starts small and is
 * widened.  Once it has the full size, a new root is put above it.
 */
static void
grow_root(const AimTree *tree)
{
	View old = own_node(tree, tree->root);
	bool widens = old.node->height == 0 && old.node->capacity < AIM_LEAF_ENTRIES;
	AimRef ref = widens
					 ? create_node(tree, 0, Min(old.node->capacity * 3 / 2 + 1, AIM_LEAF_ENTRIES))
					 : create_node(tree, old.node->height + 1, AIM_INNER_ENTRIES);
	View root = open_node(tree, ref);

	if (widens)
	{
		move_entries(&root, 0, &old, 0, count_entries(&old));
		root.node->nentries = old.node->nentries;
		aim_object_replace(tree->pool, tree->root, ref);
		return;
	}

	Assert(root.children != NULL);
	root.children[0] = *tree->root;
	root.node->nentries = 1;
	*tree->root = ref;
	summarize_child(&root, 0);
}

/* Move the last "count" entries of a full child to a new one after it.  The parent has room. */
static void
split_child(const View *parent, int number, int count)
{
	const AimTree *tree = parent->tree;
	View left = own_node(tree, &parent->children[number]);
	AimRef ref = create_node(tree, left.node->height, left.node->capacity);
	View right = open_node(tree, ref);

	open_gap(parent, number + 1);
	parent->children[number + 1] = ref;
	left.node->nentries -= count;
	right.node->nentries = count;
	move_entries(&right, 0, &left, count_entries(&left), count);
	summarize_child(parent, number);
	summarize_child(parent, number + 1);
}

/* Return the number of the child in which a time belongs. */
static inline int
choose_child(const View *view, TimestampTz time)
{
	int count = count_through(view, time);

	return Max(count - 1, 0);
}

/*
 * Insert an entry below a node that the caller alone holds and that is not full.  "rightmost" says
 * that no node lies to its right.
 *
 * Full nodes are split on the way down, so each node is in the tree from the moment it is made, and
 * an error leaves a tree that can still be released.
 */
static void
insert_below(const View *view, TimestampTz time, const AimPartial *partial, bool merge_equal,
			 bool rightmost)
{
	int number;
	View child;

	if (view->children == NULL)
	{
		number = count_through(view, time);
		if (merge_equal && number > 0 && entry_at(view, number - 1)[ENTRY_TIME] == time)
			merge_into_entry(view, number - 1, partial);
		else
		{
			open_gap(view, number);
			entry_at(view, number)[ENTRY_TIME] = time;
			set_partial(view, number, partial);
		}
		return;
	}

	number = choose_child(view, time);
	child = open_node(view->tree, view->children[number]);
	if (is_full(child.node))
	{
		bool appends = rightmost && number == count_entries(view) - 1 &&
					   count_through(&child, time) == count_entries(&child);

		split_child(view, number, appends ? 1 : count_entries(&child) / 2);
		number = choose_child(view, time);
	}

	child = own_node(view->tree, &view->children[number]);
	insert_below(&child, time, partial, merge_equal,
				 rightmost && number == count_entries(view) - 1);
	measure_child(view, number);
	merge_into_entry(view, number, partial);
}

/*
 * Insert an entry after all those with the same time.  With "merge_equal", merge the state into the
 * last of those instead, if there is one.  After an error the tree is good only for releasing.
 */
void
aim_tree_insert(const AimTree *tree, TimestampTz time, const AimPartial *partial, bool merge_equal)
{
	View root;

	if (*tree->root == AIM_NO_REF)
		*tree->root = create_node(tree, 0, 1);
	else if (is_full(open_node(tree, *tree->root).node))
		grow_root(tree);

	root = own_node(tree, tree->root);
	insert_below(&root, time, partial, merge_equal, true);
}

/*
 * Append entries to the last leaf below a node, for as long as they fit there and are in order.
 * Returns how many were appended.
 */
static int
append_below(const AimTree *tree, AimRef *place, const AimTreeEntry *entries, int count)
{
	View view = own_node(tree, place);
	int last = count_entries(&view) - 1;
	int done = 0;

	if (view.children != NULL)
	{
		done = append_below(tree, &view.children[last], entries, count);
		if (done > 0)
			summarize_child(&view, last);
		return done;
	}

	while (done < count && !is_full(view.node) &&
		   entries[done].time >= entry_at(&view, last)[ENTRY_TIME])
	{
		open_gap(&view, ++last);
		entry_at(&view, last)[ENTRY_TIME] = entries[done].time;
		set_partial(&view, last, &entries[done++].partial);
	}
	return done;
}

/*
 * Insert entries as aim_tree_insert() does, without merging any.  Entries that come in order, at
 * the end of the tree, update the inner nodes only once for each leaf.
 */
void
aim_tree_insert_many(const AimTree *tree, const AimTreeEntry *entries, int count)
{
	for (int done = 0; done < count;)
	{
		aim_tree_insert(tree, entries[done].time, &entries[done].partial, false);
		if (++done < count)
			done += append_below(tree, tree->root, entries + done, count - done);
	}
}

/* Do the work of aim_tree_retract(), or of aim_tree_empty_entry() if "removed" is NULL. */
static bool
retract_below(const AimTree *tree, AimRef *place, TimestampTz time, const AimPartial *removed,
			  const AimPartial *replacement)
{
	View view = own_node(tree, place);
	int number = choose_child(&view, time);
	AimPartial partial;
	bool is_exact;

	if (view.children != NULL)
	{
		is_exact = retract_below(tree, &view.children[number], time, removed, replacement);
		summarize_child(&view, number);
		return is_exact;
	}
	if (entry_at(&view, number)[ENTRY_TIME] != time)
		return false;
	partial = removed != NULL ? get_partial(&view, number) : (AimPartial){0};
	is_exact =
		removed == NULL || tree->acc->kind->retract(tree->acc, &partial, removed, replacement);
	set_partial(&view, number, &partial);
	return is_exact;
}

/*
 * Take an event out of the entry with this time, by the kind's retract(), and return whether that
 * is exact.  Returns false if there is no such entry.  The tree must have at most one for each
 * time.
 */
bool
aim_tree_retract(const AimTree *tree, TimestampTz time, const AimPartial *removed,
				 const AimPartial *replacement)
{
	return *tree->root != AIM_NO_REF && retract_below(tree, tree->root, time, removed, replacement);
}

/* Give the empty state to the entry with this time, if there is one.  There must be no second. */
void
aim_tree_empty_entry(const AimTree *tree, TimestampTz time)
{
	if (*tree->root != AIM_NO_REF)
		(void) retract_below(tree, tree->root, time, NULL, NULL);
}

static void
drop_first_entries(const View *view, int count)
{
	for (int i = 0; i < count; i++)
	{
		if (view->children != NULL)
			aim_object_replace(view->tree->pool, &view->children[i], AIM_NO_REF);
		if (view->boxes != NULL)
			aim_object_replace(view->tree->pool, &view->boxes[i], AIM_NO_REF);
	}
	view->node->nentries -= count;
	if (count > 0)
		move_entries(view, 0, view, count, count_entries(view));
}

/* Drop the first "count" leaf entries below a node, which has more than that. */
static void
evict_below(const AimTree *tree, AimRef *place, int64 count)
{
	View view = own_node(tree, place);
	int whole = 0;

	if (view.children == NULL)
	{
		drop_first_entries(&view, (int) count);
		return;
	}

	for (; entry_at(&view, whole)[ENTRY_COUNT] <= count; whole++)
		count -= entry_at(&view, whole)[ENTRY_COUNT];
	drop_first_entries(&view, whole);
	if (count > 0)
	{
		evict_below(tree, &view.children[0], count);
		summarize_child(&view, 0);
	}
}

/* Return how many leaf entries are before a time.  The tree must not be empty. */
static int64
rank_of(const AimTree *tree, TimestampTz time)
{
	View view = open_node(tree, *tree->root);
	int64 rank = 0;
	int count;

	while ((count = count_before(&view, time)) > 0 && view.children != NULL)
	{
		for (int i = 0; i < count - 1; i++)
			rank += entry_at(&view, i)[ENTRY_COUNT];
		view = open_node(tree, view.children[count - 1]);
	}
	return rank + count;
}

/*
 * Drop the entries before the horizon, and then the oldest until at most "most_entries" are left.
 * Return whether any were dropped.
 */
bool
aim_tree_evict(const AimTree *tree, TimestampTz horizon, int64 most_entries)
{
	int64 total = aim_tree_count(tree);
	int64 count = total > 0 ? rank_of(tree, horizon) : 0;
	View root;

	count = Max(count, total - most_entries);
	if (count == 0)
		return false;
	if (count == total)
	{
		aim_object_replace(tree->pool, tree->root, AIM_NO_REF);
		return true;
	}

	evict_below(tree, tree->root, count);
	while ((root = open_node(tree, *tree->root)).children != NULL && count_entries(&root) == 1)
	{
		aim_object_hold(tree->pool, root.children[0]);
		aim_object_replace(tree->pool, tree->root, root.children[0]);
	}
	return true;
}

static void
fold_below(const AimTree *tree, AimRef ref, TimestampTz horizon, AimPartial *into)
{
	View view = open_node(tree, ref);
	int first = count_before(&view, horizon);

	if (first > 0 && view.children != NULL)
		fold_below(tree, view.children[first - 1], horizon, into);
	merge_entries(&view, first, count_entries(&view), into);
}

/* Return the merged state of the entries from the horizon on. */
AimPartial
aim_tree_fold(const AimTree *tree, TimestampTz horizon)
{
	AimPartial partial = {0};

	if (*tree->root != AIM_NO_REF)
		fold_below(tree, *tree->root, horizon, &partial);
	return partial;
}

static void
fold_range_below(const AimTree *tree, AimRef ref, TimestampTz from, TimestampTz through,
				 AimPartial *into)
{
	View view = open_node(tree, ref);
	int first = count_before(&view, from);
	int end = count_through(&view, through);

	if (view.children == NULL)
		merge_entries(&view, first, end, into);
	else if (end > 0)
	{
		/* Only the children at the two ends can lie partly outside the range. */
		if (first > 0 && first < end)
			fold_below(tree, view.children[first - 1], from, into);
		if (first < end)
			merge_entries(&view, first, end - 1, into);
		fold_range_below(tree, view.children[end - 1], from, through, into);
	}
}

/* Return the merged state of the entries between two times, both included. */
AimPartial
aim_tree_fold_range(const AimTree *tree, TimestampTz from, TimestampTz through)
{
	AimPartial partial = {0};

	Assert(from <= through);
	if (*tree->root != AIM_NO_REF)
		fold_range_below(tree, *tree->root, from, through, &partial);
	return partial;
}

/* Return the time of the first entry from the horizon on, or DT_NOEND if there is none. */
TimestampTz
aim_tree_oldest(const AimTree *tree, TimestampTz horizon)
{
	TimestampTz oldest = DT_NOEND;

	for (AimRef ref = *tree->root; ref != AIM_NO_REF;)
	{
		View view = open_node(tree, ref);
		int count = count_before(&view, horizon);

		if (count < count_entries(&view))
			oldest = entry_at(&view, count)[ENTRY_TIME];
		ref = view.children != NULL && count > 0 ? view.children[count - 1] : AIM_NO_REF;
	}
	return oldest;
}

/* Return whether any entry is at or after the time "from", and before the time "before". */
bool
aim_tree_has_between(const AimTree *tree, TimestampTz from, TimestampTz before)
{
	return from < before && *tree->root != AIM_NO_REF &&
		   rank_of(tree, before) > rank_of(tree, from);
}

static void
visit_below(const AimTree *tree, AimRef ref, TimestampTz from, TimestampTz through,
			AimTreeVisitor visit, void *arg)
{
	View view = open_node(tree, ref);
	int first = count_before(&view, from);
	int end = count_through(&view, through);

	if (view.children != NULL)
	{
		for (int i = Max(first - 1, 0); i < end; i++)
			visit_below(tree, view.children[i], from, through, visit, arg);
		return;
	}

	for (int i = first; i < end; i++)
	{
		AimPartial partial = get_partial(&view, i);

		visit(entry_at(&view, i)[ENTRY_TIME], &partial, arg);
	}
}

/* Visit in order the entries between two times, both included. */
void
aim_tree_visit_range(const AimTree *tree, TimestampTz from, TimestampTz through,
					 AimTreeVisitor visit, void *arg)
{
	if (*tree->root != AIM_NO_REF)
		visit_below(tree, *tree->root, from, through, visit, arg);
}

/* Visit all entries in order. */
void
aim_tree_visit(const AimTree *tree, AimTreeVisitor visit, void *arg)
{
	aim_tree_visit_range(tree, DT_NOBEGIN, DT_NOEND, visit, arg);
}

/* Return the number of entries. */
int64
aim_tree_count(const AimTree *tree)
{
	View root;

	if (*tree->root == AIM_NO_REF)
		return 0;
	root = open_node(tree, *tree->root);
	return count_below(&root);
}

/* Return the memory that a tree takes in its pool, with its boxes. */
Size
aim_tree_bytes(const AimTree *tree)
{
	View root;

	if (*tree->root == AIM_NO_REF)
		return 0;
	root = open_node(tree, *tree->root);
	return bytes_below(&root);
}

/*
 * Check a subtree for aim_tree_is_sound().  *latest is the time of the leaf entry before the
 * subtree, and is moved on to that of its last.
 */
static bool
is_sound_below(const AimTree *tree, AimRef ref, int height, TimestampTz *latest)
{
	View view = open_node(tree, ref);

	if (view.node->height != height || view.node->nentries == 0 ||
		view.node->nentries > view.node->capacity ||
		aim_object_payload_bytes(view.object) !=
			offsetof(TreeNode, words) + view.node->capacity * view.stride * sizeof(int64))
		return false;

	for (int i = 0; i < count_entries(&view); i++)
	{
		const int64 *entry = entry_at(&view, i);
		View child;

		if (entry[ENTRY_TIME] < *latest)
			return false;
		*latest = entry[ENTRY_TIME];
		if (view.children == NULL)
			continue;

		if (view.children[i] == AIM_NO_REF ||
			!is_sound_below(tree, view.children[i], height - 1, latest))
			return false;
		child = open_node(tree, view.children[i]);
		if (entry[ENTRY_TIME] != entry_at(&child, 0)[ENTRY_TIME] ||
			entry[ENTRY_COUNT] != count_below(&child) || entry[ENTRY_BYTES] != bytes_below(&child))
			return false;
	}
	return true;
}

/*
 * Return whether the entries are in order, and each inner entry has its child's time, count and
 * bytes.  States are not checked.
 */
bool
aim_tree_is_sound(const AimTree *tree)
{
	TimestampTz latest = DT_NOBEGIN;

	return *tree->root == AIM_NO_REF ||
		   is_sound_below(tree, *tree->root, open_node(tree, *tree->root).node->height, &latest);
}
