/*
 * nowait.h
 *		Opening a matrix or a table only if that takes no wait.
 */
#ifndef AIM_MATRIX_NOWAIT_H
#define AIM_MATRIX_NOWAIT_H

#include "matrix/matrix.h"

extern bool aim_nowait_lock_table(Oid relid);
extern AimMatrix *aim_nowait_open_matrix(Oid relid);

#endif
