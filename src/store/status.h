/*
 * status.h
 *		Reading a matrix's gauges and counters, without locking it.
 */
#ifndef AIM_STORE_STATUS_H
#define AIM_STORE_STATUS_H

#include "store/handle.h"

/* What can be said of a matrix without locking it. */
typedef struct AimMatrixStatus
{
	Oid relid;
	Oid tie;
	bool loaded;	  /* does it have a store? */
	bool is_complete; /* see aim_store_is_complete() */
	bool has_backlog;
	bool wants_flush; /* because memory is full */
	int64 evicted_us; /* when a profile was last evicted, by the monotonic clock */
	int64 profiles;
	int64 cached_profiles;
	int64 dirty_profiles;
	int64 vacant_slots;
	int64 memory_bytes;
	int64 pool_bytes;	   /* part of memory_bytes: that of the slots and the profiles */
	int64 cache_bytes;	   /* part of memory_bytes */
	int64 secondary_bytes; /* part of memory_bytes */
	int64 backlog_bytes;   /* part of memory_bytes */
	int64 free_bytes;	   /* the part that is unused, but that only this matrix can use */
	int64 retained_bytes;  /* the part of free_bytes that replaced versions take for now */
	int64 log_bytes;
	int64 events;
	int64 late_events;
	int64 skipped_events;
	bool is_distributed;
	AimQueueStatus queue; /* of its first subqueue */
	uint64 variables[AIM_NVARIABLES];
	AimSpecialSpace special;	   /* the worker's; see aim_status_write_special() */
	AimSpecialSpace store_special; /* a copy of aim_store_special(), which may be torn */
} AimMatrixStatus;

extern List *aim_status_list(void);
extern bool aim_status_read(Oid relid, AimMatrixStatus *status);
extern void aim_status_write_special(const AimMatrixStatus *status);

#endif
