/*
 * tree.h
 *		The time tree: the contents of one accumulator's moving window.
 */
#ifndef AIM_AGGREGATE_TREE_H
#define AIM_AGGREGATE_TREE_H

#include "aggregate/accumulator.h"

/*
 * A handle on a tree.  To change the tree, the caller alone must hold the version in which "root"
 * lies.
 */
typedef struct AimTree
{
	const AimAccumulator *acc;
	AimPool *pool;
	AimRef *root;
} AimTree;

/* An entry that is to be inserted. */
typedef struct AimTreeEntry
{
	TimestampTz time;
	AimPartial partial;
} AimTreeEntry;

typedef void (*AimTreeVisitor)(TimestampTz time, const AimPartial *partial, void *arg);

extern void aim_tree_insert(const AimTree *tree, TimestampTz time, const AimPartial *partial,
							bool merge_equal);
extern void aim_tree_insert_many(const AimTree *tree, const AimTreeEntry *entries, int count);
extern bool aim_tree_evict(const AimTree *tree, TimestampTz horizon, int64 most_entries);
extern void aim_tree_empty_entry(const AimTree *tree, TimestampTz time);
extern bool aim_tree_retract(const AimTree *tree, TimestampTz time, const AimPartial *removed,
							 const AimPartial *replacement);

/* These only read, so the version may be shared.  Boxes in results may point into the tree. */
extern AimPartial aim_tree_fold(const AimTree *tree, TimestampTz horizon);
extern AimPartial aim_tree_fold_range(const AimTree *tree, TimestampTz from, TimestampTz through);
extern TimestampTz aim_tree_oldest(const AimTree *tree, TimestampTz horizon);
extern bool aim_tree_has_between(const AimTree *tree, TimestampTz from, TimestampTz before);
extern void aim_tree_visit(const AimTree *tree, AimTreeVisitor visit, void *arg);
extern void aim_tree_visit_range(const AimTree *tree, TimestampTz from, TimestampTz through,
								 AimTreeVisitor visit, void *arg);
extern int64 aim_tree_count(const AimTree *tree);
extern Size aim_tree_bytes(const AimTree *tree);
extern bool aim_tree_is_sound(const AimTree *tree);

#endif
