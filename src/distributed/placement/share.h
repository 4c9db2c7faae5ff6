/*
 * share.h
 *		A node's share of a distributed matrix.
 */
#ifndef AIM_DISTRIBUTED_PLACEMENT_SHARE_H
#define AIM_DISTRIBUTED_PLACEMENT_SHARE_H

#include "nodes/bitmapset.h"

#include "matrix/matrix.h"

/* Fingerprints of what a coordinator has sent; see distributed/remote/sync.c. */
typedef struct AimFingerprints
{
	int64 definition;
	int64 campaigns;
} AimFingerprints;

/* A row of aim_share. */
typedef struct AimShare
{
	int64 uid; /* identifies the matrix on all its servers */
	Oid matrix;
	AimFingerprints has; /* of what it was last sent */
	Bitmapset *held;	 /* the shards whose profiles it has */
	Bitmapset *timed;	 /* those of them that it checks timers for */
	char *coordinator;	 /* see identity.c; NULL if it has left, or is from release 1.0 */
} AimShare;

/* True while this session runs a coordinator's request that changes a share. */
extern bool aim_share_allows_changes;

extern AimShare *aim_share_find(int64 uid);
extern List *aim_share_matrices(void);
extern void aim_share_store(const AimShare *share);
extern void aim_share_forget(Oid matrix);
extern void aim_share_lock_timers(Oid matrix, LOCKMODE lockmode);
extern void aim_share_refuse(const AimMatrix *matrix, const char *action);

#endif
