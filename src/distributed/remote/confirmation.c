/*
 * confirmation.c
 *		A node's note that its coordinator has committed the share's definition and campaigns.
 *
 * An exchange makes the note, and the node's queue worker applies no events without it.  It is kept
 * only in shared memory.
 */
#include "postgres.h"

#include "common/hashfn.h"

#include "distributed/remote/confirmation.h"
#include "store/handle.h"

/* Return one number, which is not 0, for both fingerprints. */
static uint64
combine(AimFingerprints fingerprints)
{
	return hash_combine64(fingerprints.definition, fingerprints.campaigns) | 1;
}

/*
 * Note that the coordinator has committed the definition and the campaigns with these fingerprints.
 * A node commits a change first, and so cannot otherwise know that it will last.
 */
void
aim_confirmation_note(const AimMatrix *matrix, AimFingerprints fingerprints)
{
	aim_handle_set(aim_handle_open(matrix), AIM_VARIABLE_CONFIRMED, combine(fingerprints));
}

/* Return true if aim_confirmation_note() has been called for what a locked share has now. */
bool
aim_confirmation_is_current(const AimMatrix *matrix)
{
	const AimShare *share = aim_share_find(matrix->definition->uid);

	return share != NULL &&
		   aim_handle_get(aim_handle_open(matrix), AIM_VARIABLE_CONFIRMED) == combine(share->has);
}
