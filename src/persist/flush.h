/*
 * flush.h
 *		Storing dirty profiles, so that the log can be trimmed.
 */
#ifndef AIM_PERSIST_FLUSH_H
#define AIM_PERSIST_FLUSH_H

#include "persist/log.h"
#include "store/keyset.h"
#include "xact/undo.h"

/* What a round does next. */
typedef enum AimFlushPhase
{
	AIM_FLUSH_KEYS,	   /* delete the rows whose keys did not survive storage by aim 1.0 */
	AIM_FLUSH_BACKLOG, /* store the backlog's profiles that are not in memory */
	AIM_FLUSH_SLOTS,   /* store the dirty slots */
	AIM_FLUSH_BIG,	   /* store those of them that had big profiles */
	AIM_FLUSH_LOG,	   /* store all profiles that the log names, as the backlog has grown */
	AIM_FLUSH_MEASURE, /* find the largest profiles anew */
	AIM_FLUSH_TRIM,
	AIM_FLUSH_OVER,
} AimFlushPhase;

/* One round, which may span transactions.  Its holder has the matrix's flush lock throughout. */
typedef struct AimFlushRound
{
	Oid tie; /* with "store_serial", tells if the matrix or its store was replaced */
	uint64 store_serial;
	AimLogListing listing;	/* the batches that it will trim */
	uint64 backlog_version; /* from before that listing */
	MemoryContext context;
	AimFlushPhase phase;

	/* The slots from "next_slot" to before "end_slot" are still to do. */
	uint32 next_slot;
	uint32 end_slot;
	List *big_slots;	 /* the numbers of those that are left for AIM_FLUSH_BIG */
	AimKeySet *big_keys; /* the keys that AIM_FLUSH_BIG has stored, or NULL */

	/* For a pass over the log: its rows, where it has come to, and the keys that it has stored. */
	AimLogListing pass;
	Oid log_file;
	Size next_row;
	AimKeySet *stored_keys; /* NULL before the pass */

	bool trusts_memory; /* make the header from memory; needs no writer running */
} AimFlushRound;

extern AimUndoStack aim_flush_undo;

extern void aim_flush_free_slots(const AimMatrix *matrix, AimStore *store);
extern AimFlushRound aim_flush_begin(const AimMatrix *matrix);
extern bool aim_flush_continue(AimFlushRound *round, const AimMatrix *matrix);
extern void aim_flush_matrix(const AimMatrix *matrix);
extern void aim_flush_and_unload(const AimMatrix *matrix);

extern int64 aim_flush_largest_bytes(const AimMatrix *matrix, AimStore *store);
extern bool aim_flush_is_pending(void);
extern void aim_flush_at_commit(void);

#endif
