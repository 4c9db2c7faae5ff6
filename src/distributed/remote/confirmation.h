/*
 * confirmation.h
 *		A node's note that its coordinator has committed the share's definition and campaigns.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_CONFIRMATION_H
#define AIM_DISTRIBUTED_REMOTE_CONFIRMATION_H

#include "distributed/placement/share.h"
#include "matrix/matrix.h"

extern void aim_confirmation_note(const AimMatrix *matrix, AimFingerprints fingerprints);
extern bool aim_confirmation_is_current(const AimMatrix *matrix);

#endif
