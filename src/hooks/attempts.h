/*
 * attempts.h
 *		Refusing commands after which the values in patterns' attempts would mean something else.
 */
#ifndef AIM_HOOKS_ATTEMPTS_H
#define AIM_HOOKS_ATTEMPTS_H

#include "access/attnum.h"
#include "nodes/pg_list.h"

extern void aim_attempts_check_using(const List *matrices, Oid relid, AttrNumber attno);
extern void aim_attempts_check_type(Oid type, const List *dependents);

#endif
