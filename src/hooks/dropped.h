/*
 * dropped.h
 *		Cleaning up after the objects that a command drops, or refusing the command.
 */
#ifndef AIM_HOOKS_DROPPED_H
#define AIM_HOOKS_DROPPED_H

#include "nodes/parsenodes.h"

extern void aim_dropped_before_tables(const DropStmt *command);
extern void aim_dropped_handle(const Node *command, bool is_restore);
extern void aim_dropped_before_objects(const DropStmt *command);

#endif
