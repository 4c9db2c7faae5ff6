/*
 * cache.h
 *		Each session's cache of compiled matrices.
 */
#ifndef AIM_MATRIX_CACHE_H
#define AIM_MATRIX_CACHE_H

#include "compat.h"
#include "matrix/matrix.h"

extern void aim_cache_init(void);
extern AimMatrix *aim_matrix_try_open(Oid relid, LOCKMODE lockmode);
extern AimMatrix *aim_matrix_open(Oid relid, LOCKMODE lockmode);
extern void aim_matrix_lock_all(const List *relids, LOCKMODE lockmode);
extern bool aim_matrix_may_be_redefined(const AimMatrix *matrix);
pg_noreturn extern void aim_matrix_report_missing(Oid relid);

#endif
