/*
 * handle_internal.h
 *		The layout of what a matrix keeps in shared memory.
 */
#ifndef AIM_STORE_HANDLE_INTERNAL_H
#define AIM_STORE_HANDLE_INTERNAL_H

#include "access/transam.h"

#include "store/handle.h"

typedef struct AimSharedMatrix
{
	/* Under the area's lock. */
	dsa_pointer next;
	dsa_pointer store;		 /* invalid until it is loaded */
	AimSpecialSpace special; /* see AimMatrixStatus */

	Oid relid;
	Oid tie; /* so that a later matrix with the same OID is not taken for this one */

	/* For its next store; see AimCommitList.  Changed under an exclusive lock on the matrix. */
	FullTransactionId base_xid;

	pg_atomic_uint64 last_serial;
	pg_atomic_uint64 last_batch;

	/* Committed work since the server started. */
	pg_atomic_uint64 events;
	pg_atomic_uint64 late_events;
	pg_atomic_uint64 skipped_events;

	/* For the higher layers; see handle.h. */
	pg_atomic_uint64 variables[AIM_NVARIABLES];
	AimSharedRoot roots[AIM_NROOTS];
	AimSharedPool pool;
	bool is_distributed;
	int nsubqueues; /* their AimQueueCursors follow this struct */

	/* The transactions that are about to publish, by process number; see barrier.c. */
	pg_atomic_uint32 ncommitting;
	pg_atomic_uint32 committing[FLEXIBLE_ARRAY_MEMBER];
} AimSharedMatrix;

extern Size aim_handle_shared_bytes(int nsubqueues);
extern AimQueueCursor *aim_handle_cursors(AimSharedMatrix *shared);
extern dsa_pointer *aim_handle_find_link(Oid relid, Oid tie);
extern AimStore *aim_handle_attach_store(dsa_pointer pointer, const AimMatrix *matrix);

#endif
