/*
 * redefine.h
 *		Locking a matrix to change its definition, and storing the result.
 */
#ifndef AIM_DDL_REDEFINE_H
#define AIM_DDL_REDEFINE_H

#include "matrix/matrix.h"

extern AimMatrix *aim_redefine_begin(Oid relid, const char *function);
extern AimMatrix *aim_redefine_begin_caught_up(Oid relid, const char *function);
extern AimMatrix *aim_redefine_begin_history(Oid relid, const char *function);
extern void aim_redefine_note_id_ttl(const AimMatrix *matrix);
extern void aim_redefine_store(const AimMatrix *matrix);
extern void aim_redefine_remove_abandoned(const AimMatrix *matrix, const char *command);
extern void aim_redefine_columns(const AimMatrix *matrix, const char *action_sql);
extern AimMatrix *aim_redefine_begin_politely(Oid relid, const char *function);
extern AimMatrix *aim_redefine_copy(Oid relid);
extern void aim_redefine_renew_stamp(const AimMatrix *matrix);

#endif
