/*
 * expire.h
 *		Freeing the profiles that are past their idle_ttl.
 */
#ifndef AIM_PIPELINE_EXPIRE_H
#define AIM_PIPELINE_EXPIRE_H

#include "matrix/matrix.h"
#include "store/handle.h"

/* How far a pass over a matrix's profiles has come.  It starts zeroed. */
typedef struct AimExpiryPosition
{
	uint32 next_slot;
	bool is_past_memory;
	BlockNumber next_block; /* of the state table */
	uint64 stored_through;	/* AIM_VARIABLE_EXPIRED_THROUGH after that scan, or 0 */
	bool prunes;	/* does it look at all profiles, for what they hold of dropped attributes? */
	bool frees_ids; /* is this the pass for the event ids that have been left behind? */
} AimExpiryPosition;

extern bool aim_expire_is_wanted(const AimMatrix *matrix);
extern bool aim_expire_idle(AimMatrix *matrix, AimExpiryPosition *position, int limit);
extern void aim_expire_all_idle(AimMatrix *matrix);
extern void aim_expire_note_dropped(AimMatrixHandle *handle);

#endif
