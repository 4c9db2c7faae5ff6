/*
 * cache.h
 *		Each session's cache of compiled matrices.
 */
#ifndef AIM_CACHE_H
#define AIM_CACHE_H

#include "catalog/matrix.h"
#include "compat.h"

extern void aim_cache_init(void);
extern AimMatrix *aim_matrix_try_open(Oid relid, LOCKMODE lockmode);
extern AimMatrix *aim_matrix_open(Oid relid, LOCKMODE lockmode);
pg_noreturn extern void aim_matrix_report_missing(Oid relid);
extern void aim_matrix_check_owner(Oid relid);
extern bool aim_role_reads_all(Oid relid, Oid role);
extern bool aim_role_deletes_all(Oid relid, Oid role);
extern bool aim_matrix_shows_firings(const AimMatrix *matrix, Oid role);

#endif /* AIM_CACHE_H */
