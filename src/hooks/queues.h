/*
 * queues.h
 *		Keeping queued events readable when a command changes their source's columns or types.
 */
#ifndef AIM_HOOKS_QUEUES_H
#define AIM_HOOKS_QUEUES_H

#include "nodes/bitmapset.h"
#include "nodes/parsenodes.h"
#include "nodes/pg_list.h"

extern void aim_queues_before_retyping(const AlterTableStmt *command, Oid relid);
extern void aim_queues_after_drop(Oid relid, const Bitmapset *attnos);
extern void aim_queues_check_type(Oid type, const List *dependents);

#endif
