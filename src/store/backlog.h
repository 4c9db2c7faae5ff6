/*
 * backlog.h
 *		The changes that are only in the log, and an index of them by key.
 */
#ifndef AIM_STORE_BACKLOG_H
#define AIM_STORE_BACKLOG_H

#include "store/log_place.h"
#include "store/store.h"

/* What aim_backlog_find() returns. */
typedef struct AimBacklogRecord
{
	AimLogRow row;
	AimLogEntry entry;
} AimBacklogRecord;

/* The arguments of aim_backlog_create(). */
typedef struct AimBacklogContents
{
	Oid file; /* the log's, which the TIDs are true of */
	const AimLogRow *rows;
	Size nrows;
	AimLogEntry *entries; /* in the order of replay */
	Size nentries;
} AimBacklogContents;

extern void aim_backlog_create(AimStore *store, const AimBacklogContents *contents);
extern void aim_backlog_extend(AimStore *store);
extern uint64 aim_backlog_version(AimStore *store);
extern bool aim_backlog_exists(AimStore *store);
extern void aim_backlog_clear(AimStore *store, uint64 version);
extern bool aim_backlog_find(AimStore *store, Oid file, uint32 hash, uint64 after_batch,
							 AimBacklogRecord **records, Size *count);
extern void aim_backlog_free_index(AimStore *store);

#endif
