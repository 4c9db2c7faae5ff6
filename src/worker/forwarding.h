/*
 * forwarding.h
 *		When a queue worker makes its exchanges with the nodes of a distributed matrix.
 */
#ifndef AIM_WORKER_FORWARDING_H
#define AIM_WORKER_FORWARDING_H

#include "matrix/matrix.h"

extern void aim_forwarding_list(const AimMatrix *matrix);
extern void aim_forwarding_keep_only(const List *relids);
extern long aim_forwarding_run(void);

#endif
