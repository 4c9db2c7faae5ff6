/*
 * placement.h
 *		Where the shards of a distributed matrix are.
 */
#ifndef AIM_DISTRIBUTED_PLACEMENT_PLACEMENT_H
#define AIM_DISTRIBUTED_PLACEMENT_PLACEMENT_H

#include "nodes/bitmapset.h"
#include "utils/snapshot.h"

#include "matrix/matrix.h"

/* A node's links: the foreign tables for its view aim_call, its share, and <share>_stored. */
typedef enum AimLink
{
	AIM_LINK_CALLS,
	AIM_LINK_PROFILES,
	AIM_LINK_STORED,
} AimLink;

#define AIM_NLINKS (AIM_LINK_STORED + 1)

/* One server of one distributed matrix: a row of aim_node. */
typedef struct AimNode
{
	Oid matrix;
	Oid owner; /* whose user mapping is used */
	Oid server;
	int64 uid; /* the matrix's */
	Oid links[AIM_NLINKS];
	Bitmapset *shards;	 /* the shards that are placed on it */
	bool is_settled;	 /* if not, it may also have stale copies of other shards */
	int64 followed;		 /* a fingerprint; see distributed/ddl/distribute.c */
	uint64 confirmed_at; /* see aim_sync_confirm() */
} AimNode;

extern List *aim_placement_read(const AimMatrix *matrix);
extern List *aim_placement_read_under(const AimMatrix *matrix, Snapshot snapshot);
extern List *aim_placement_nodes(Oid relid);
extern const AimNode *aim_placement_find(const List *nodes, int shard);
extern Bitmapset *aim_placement_moved(const List *before, const List *after);
extern List *aim_placement_matrices(void);
extern bool aim_placement_is_alike(const AimMatrix *a, const AimMatrix *b);
extern char *aim_placement_node_name(const AimNode *node);

extern void aim_placement_store(const AimMatrix *matrix, const AimNode *node);
extern void aim_placement_remove(const AimNode *node);
extern bool aim_placement_lock_node(const AimNode *node, bool wait);
extern int64 aim_placement_last_batch(const AimNode *node);
extern void aim_placement_set_last_batch(const AimNode *node, int64 batch);

extern void aim_placement_forget(Oid matrix);
extern void aim_placement_lock_shard(int shard, LOCKMODE lockmode);
extern bool aim_placement_has_locked_shard(int shard);
extern void aim_placement_lock_shards(const AimMatrix *matrix);

#endif
