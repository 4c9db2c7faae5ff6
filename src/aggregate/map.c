/*
 * map.c
 *		A copy-on-write ordered map from pairs of numbers to weights.
 *
 * It is a B-tree.  An item of an inner node has a lower bound on the keys of its child, and the
 * child's total weight, so that finding a rank follows one path too.  Keys are plain numbers: no
 * type's function is ever called here.  An entry exists while its weight is above zero, and may
 * have a box.
 *
 * A node is an object whose references are its children, or its boxes if the map has any.  As in
 * the time tree, a node that has a single holder and is reached through such nodes is changed in
 * place.  Unlike in the time tree, entries can leave anywhere, so siblings that have become small
 * are joined.
 */
#include "postgres.h"

#include "aggregate/map.h"

#define AIM_NODE_ITEMS 32

/* The most items that a join may leave.  Near full, a node would be split and joined by turns. */
#define AIM_JOINED_ITEMS (AIM_NODE_ITEMS * 3 / 4)

typedef struct NodeItem
{
	AimMapKey key;
	int64 weight;
} NodeItem;

typedef struct MapNode
{
	bool is_inner;
	int16 capacity;
	int32 nitems;
	NodeItem items[FLEXIBLE_ARRAY_MEMBER];
} MapNode;

/* A node, opened. */
typedef struct View
{
	MapNode *node;
	AimRef *refs;
	bool has_refs; /* one for each item that there is room for */
} View;

static inline View
open_node(const AimMap *map, AimRef ref)
{
	AimObject *object = aim_object_at(map->pool, ref);

	return (View){aim_object_payload(object), object->refs, object->nrefs > 0};
}

/* Open a node for changing, after copying it if another version has it too. */
static inline View
own_node(const AimMap *map, AimRef *place)
{
	aim_object_unshare(map->pool, place);
	return open_node(map, *place);
}

static inline int64
bytes_of(const AimMap *map, AimRef ref)
{
	return ref != AIM_NO_REF ? aim_object_at(map->pool, ref)->size_bytes : 0;
}

/*
 * Replace the object at *place with "successor", and take its own size off the totals.  It must be
 * a box, or a node whose children have moved elsewhere or gone.
 */
static void
discard(const AimMap *map, AimRef *place, AimRef successor)
{
	map->totals->size_bytes -= bytes_of(map, *place);
	aim_object_replace(map->pool, place, successor);
}

static AimRef
create_node(const AimMap *map, bool is_inner, bool has_refs, int capacity)
{
	AimRef ref = aim_object_clone(map->pool, AIM_NO_REF, has_refs ? capacity : 0,
								  offsetof(MapNode, items) + capacity * sizeof(NodeItem));
	MapNode *node = open_node(map, ref).node;

	node->is_inner = is_inner;
	node->capacity = (int16) capacity;
	map->totals->size_bytes += bytes_of(map, ref);
	return ref;
}

static inline bool
is_before(AimMapKey a, AimMapKey b)
{
	return a.major < b.major || (a.major == b.major && a.minor < b.minor);
}

static inline int
count_before(const MapNode *node, AimMapKey key)
{
	int low = 0;
	int high = node->nitems;

	while (low < high)
	{
		int middle = (low + high) / 2;

		if (is_before(node->items[middle].key, key))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * Return the number of the child in which a key belongs, or in a leaf that of the first item that
 * is not before the key.
 */
static inline int
locate(const MapNode *node, AimMapKey key)
{
	int number = count_before(node, key);

	if (node->is_inner && number > 0 &&
		(number == node->nitems || is_before(key, node->items[number].key)))
		number--;
	return number;
}

/* Return the total weight of a node's first items. */
static int64
weigh(const MapNode *node, int nitems)
{
	int64 weight = 0;

	for (int i = 0; i < nitems; i++)
		weight += node->items[i].weight;
	return weight;
}

/* Return the item that stands for a node in its parent. */
static NodeItem
summarize(const MapNode *node)
{
	return (NodeItem){node->items[0].key, weigh(node, node->nitems)};
}

/* Insert an item, taking over the hold on its reference.  There must be room. */
static void
insert_item(View view, int number, NodeItem item, AimRef ref)
{
	int after = view.node->nitems++ - number;

	Assert(view.node->nitems <= view.node->capacity);
	memmove(&view.node->items[number + 1], &view.node->items[number], after * sizeof(NodeItem));
	view.node->items[number] = item;
	if (view.has_refs)
	{
		memmove(&view.refs[number + 1], &view.refs[number], after * sizeof(AimRef));
		view.refs[number] = ref;
	}
}

static void
delete_item(const AimMap *map, View view, int number)
{
	int after = --view.node->nitems - number;

	memmove(&view.node->items[number], &view.node->items[number + 1], after * sizeof(NodeItem));
	if (view.has_refs)
	{
		discard(map, &view.refs[number], AIM_NO_REF);
		memmove(&view.refs[number], &view.refs[number + 1], after * sizeof(AimRef));
		view.refs[view.node->nitems] = AIM_NO_REF;
	}
}

/* Move a node's items from "first" on to the end of another. */
static void
move_items(View to, View from, int first)
{
	int count = from.node->nitems - first;

	memcpy(&to.node->items[to.node->nitems], &from.node->items[first], count * sizeof(NodeItem));
	if (from.has_refs)
	{
		memcpy(&to.refs[to.node->nitems], &from.refs[first], count * sizeof(AimRef));
		memset(&from.refs[first], 0, count * sizeof(AimRef));
	}
	to.node->nitems += count;
	from.node->nitems = first;
}

static inline bool
is_full(const AimMap *map, AimRef ref)
{
	const MapNode *node = open_node(map, ref).node;

	return node->nitems == node->capacity;
}

/*
 * Make room in a full root.  Most maps are small, so a lone leaf starts with one item and doubles.
 * Once it has the full size, a new root is put above it.
 */
static void
grow_root(const AimMap *map)
{
	View old = own_node(map, map->root);
	AimRef ref;

	if (old.node->capacity < AIM_NODE_ITEMS)
	{
		ref = create_node(map, false, old.has_refs, old.node->capacity * 2);
		move_items(open_node(map, ref), old, 0);
		discard(map, map->root, ref);
		return;
	}

	ref = create_node(map, true, true, AIM_NODE_ITEMS);
	insert_item(open_node(map, ref), 0, summarize(old.node), *map->root);
	*map->root = ref;
}

/* Move the upper half of a full child to a new child after it.  The parent must have room. */
static void
split_child(const AimMap *map, View parent, int number)
{
	View left = own_node(map, &parent.refs[number]);
	AimRef ref = create_node(map, left.node->is_inner, left.has_refs, AIM_NODE_ITEMS);
	View right = open_node(map, ref);

	move_items(right, left, AIM_NODE_ITEMS / 2);
	insert_item(parent, number + 1, summarize(right.node), ref);
	parent.node->items[number].weight -= parent.node->items[number + 1].weight;
}

/* Join a child with the next, if there are both and they are small enough. */
static void
join_children(const AimMap *map, View parent, int number)
{
	View left;

	if (number < 0 || number + 1 >= parent.node->nitems ||
		open_node(map, parent.refs[number]).node->nitems +
				open_node(map, parent.refs[number + 1]).node->nitems >
			AIM_JOINED_ITEMS)
		return;

	left = own_node(map, &parent.refs[number]);
	move_items(left, own_node(map, &parent.refs[number + 1]), 0);
	parent.node->items[number].weight += parent.node->items[number + 1].weight;
	delete_item(map, parent, number + 1);
}

/*
 * Add to a key's weight, creating its entry if need be.  If "boxed", return the place of the
 * entry's box, and else NULL.
 *
 * Full nodes are split on the way down, so each node is in the tree from the moment it is made, and
 * an error leaves a tree that can still be released.
 */
static AimRef *
raise_weight(const AimMap *map, AimMapKey key, int64 weight, bool boxed)
{
	View view;
	int number;

	if (*map->root == AIM_NO_REF)
		*map->root = create_node(map, false, boxed, 1);
	else if (is_full(map, *map->root))
		grow_root(map);

	for (view = own_node(map, map->root); view.node->is_inner;
		 view = own_node(map, &view.refs[number]))
	{
		number = locate(view.node, key);
		if (is_before(key, view.node->items[number].key))
			view.node->items[number].key = key;
		if (is_full(map, view.refs[number]))
		{
			split_child(map, view, number);
			number = locate(view.node, key);
		}
		view.node->items[number].weight += weight;
	}

	Assert(view.has_refs == boxed);
	number = locate(view.node, key);
	if (number == view.node->nitems || is_before(key, view.node->items[number].key))
	{
		insert_item(view, number, (NodeItem){key, 0}, AIM_NO_REF);
		map->totals->nentries++;
	}
	view.node->items[number].weight += weight;
	map->totals->weight += weight;
	return boxed ? &view.refs[number] : NULL;
}

/* Subtract from the weight of an existing key in a subtree, and drop what reaches zero. */
static void
lower_below(const AimMap *map, AimRef *place, AimMapKey key, int64 weight)
{
	View view = own_node(map, place);
	int number = locate(view.node, key);
	NodeItem *item = &view.node->items[number];

	Assert(number < view.node->nitems && item->weight >= weight);
	if (view.node->is_inner)
		lower_below(map, &view.refs[number], key, weight);

	item->weight -= weight;
	if (item->weight == 0)
	{
		map->totals->nentries -= !view.node->is_inner;
		delete_item(map, view, number);
	}
	if (view.node->is_inner)
	{
		join_children(map, view, number);
		join_children(map, view, number - 1);
	}
}

/* Subtract from the weight of an existing key, and drop roots that are no longer needed. */
static void
lower_weight(const AimMap *map, AimMapKey key, int64 weight)
{
	View root;

	lower_below(map, map->root, key, weight);
	map->totals->weight -= weight;

	while ((root = open_node(map, *map->root)).node->is_inner && root.node->nitems == 1)
	{
		aim_object_hold(map->pool, root.refs[0]);
		discard(map, map->root, root.refs[0]);
	}
	if (root.node->nitems == 0)
		discard(map, map->root, AIM_NO_REF);
}

/*
 * Add "weight" to a key's weight.  A positive one needs a map without boxes.  A negative one works
 * in any map, but must not exceed what the key has; at zero the entry is removed.
 */
void
aim_map_add(const AimMap *map, AimMapKey key, int64 weight)
{
	if (weight > 0)
		raise_weight(map, key, weight, false);
	else
		lower_weight(map, key, -weight);
}

/*
 * Add to a key's weight in a map with boxes, and return the place of the entry's box.  The place is
 * valid until the map next changes, and holds AIM_NO_REF for a new entry.
 */
AimRef *
aim_map_add_boxed(const AimMap *map, AimMapKey key, int64 weight)
{
	return raise_weight(map, key, weight, true);
}

/*
 * Replace the box at a place from aim_map_add_boxed(), taking over the caller's hold on the new
 * one.
 */
void
aim_map_set_box(const AimMap *map, AimRef *place, AimRef box)
{
	map->totals->size_bytes += bytes_of(map, box);
	discard(map, place, box);
}

static bool
seek_below(const AimMap *map, AimRef ref, AimMapKey key, AimMapEntry *entry)
{
	View view = open_node(map, ref);

	/* No node is empty, so the second child that is tried has an entry. */
	for (int i = locate(view.node, key); i < view.node->nitems; i++)
	{
		if (!view.node->is_inner)
		{
			*entry = (AimMapEntry){view.node->items[i].key, view.node->items[i].weight,
								   view.has_refs ? view.refs[i] : AIM_NO_REF};
			return true;
		}
		if (seek_below(map, view.refs[i], key, entry))
			return true;
	}
	return false;
}

/* Fetch the first entry that is not before a key.  Return false if there is none. */
bool
aim_map_seek(const AimMap *map, AimMapKey key, AimMapEntry *entry)
{
	return *map->root != AIM_NO_REF && seek_below(map, *map->root, key, entry);
}

/* Fetch the entry after *entry, which may have been removed since.  Return false at the end. */
bool
aim_map_next(const AimMap *map, AimMapEntry *entry)
{
	AimMapKey key = entry->key;

	if (key.minor < PG_INT64_MAX)
		return aim_map_seek(map, (AimMapKey){key.major, key.minor + 1}, entry);
	return key.major < PG_INT64_MAX &&
		   aim_map_seek(map, (AimMapKey){key.major + 1, PG_INT64_MIN}, entry);
}

/* Return the total weight of the entries before a key. */
int64
aim_map_weight_before(const AimMap *map, AimMapKey key)
{
	int64 weight = 0;

	for (AimRef ref = *map->root; ref != AIM_NO_REF;)
	{
		View view = open_node(map, ref);
		int number = locate(view.node, key);

		weight += weigh(view.node, number);
		ref = view.node->is_inner ? view.refs[number] : AIM_NO_REF;
	}
	return weight;
}

/*
 * Return the first key at which the weights add up to "rank", which is from 1 to the map's weight.
 */
AimMapKey
aim_map_select(const AimMap *map, int64 rank)
{
	Assert(rank >= 1 && rank <= map->totals->weight);

	for (AimRef ref = *map->root;;)
	{
		View view = open_node(map, ref);
		int number = 0;

		while (view.node->items[number].weight < rank)
			rank -= view.node->items[number++].weight;
		if (!view.node->is_inner)
			return view.node->items[number].key;
		ref = view.refs[number];
	}
}

/* Fetch the last entry that is before a key.  Return false if there is none. */
bool
aim_map_seek_before(const AimMap *map, AimMapKey key, AimMapEntry *entry)
{
	int64 rank = aim_map_weight_before(map, key);

	return rank > 0 && aim_map_seek(map, aim_map_select(map, rank), entry);
}
