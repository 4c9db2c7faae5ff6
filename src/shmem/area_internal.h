/*
 * area_internal.h
 *		The layout of the table of areas.
 */
#ifndef AIM_SHMEM_AREA_INTERNAL_H
#define AIM_SHMEM_AREA_INTERNAL_H

#include "shmem/area.h"

#define AIM_MAX_DATABASES 256

/* One database's entry in the table of areas. */
typedef struct AimDatabase
{
	Oid oid; /* invalid in an unused entry */
	dsa_handle handle;
	dsa_pointer root;
	volatile AimWorkerState worker_state; /* needs no lock */
	pg_atomic_uint32 nstores;
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes;
} AimDatabase;

/* The table of areas, and the memory that they take together. */
typedef struct AimCluster
{
	char release[16]; /* of the library that made it; stays the first field in every release */
	LWLock lock;	  /* protects "databases", except for their byte counts and worker states */
	int tranches[AIM_NTRANCHES];
	pg_atomic_uint64 refused_us;	 /* when an allocation last failed, by the monotonic clock */
	pg_atomic_uint64 system_full_us; /* when /dev/shm was last found full, by that clock */
	pg_atomic_uint64 system_limit_bytes; /* the limit that follows from that */
	pg_atomic_uint64 used_bytes;
	pg_atomic_uint64 cache_bytes; /* of the column caches; not part of used_bytes */
	Latch *volatile launcher;	  /* the permanent launcher's, or NULL; needs no lock */
	AimDatabase databases[AIM_MAX_DATABASES];
} AimCluster;

/* The table, once this process has attached to it. */
extern AimCluster *aim_area_cluster;

/* This database's entry and its area, once aim_area_root() has returned. */
extern AimDatabase *aim_area_database;
extern dsa_area *aim_area_dsa;

#endif
