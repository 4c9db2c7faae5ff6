/*
 * rights.h
 *		What a role may do with a matrix, its source or another relation.
 */
#ifndef AIM_MATRIX_RIGHTS_H
#define AIM_MATRIX_RIGHTS_H

#include "matrix/matrix.h"

extern void aim_relation_check_owner(Oid relid);
extern void aim_relation_check_trigger(Oid relid);
extern bool aim_relation_stores_rows(Oid relid);
extern bool aim_role_sees_counters(Oid matrix, Oid role);
extern bool aim_role_reads_all(Oid relid, Oid role);
extern bool aim_role_deletes_all(Oid relid, Oid role);
extern void aim_matrix_check_closer(const AimMatrix *matrix, Oid owner);
extern bool aim_matrix_shows_firings(const AimMatrix *matrix, Oid role);

#endif
