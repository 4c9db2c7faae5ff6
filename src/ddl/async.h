/*
 * async.h
 *		What an asynchronous matrix cannot have, and switching between the two kinds.
 */
#ifndef AIM_DDL_ASYNC_H
#define AIM_DDL_ASYNC_H

#include "matrix/definition.h"
#include "matrix/matrix.h"

extern void aim_async_check(const AimDefinition *definition);
extern void aim_async_follow_options(const AimMatrix *copy, const AimDefinition *old);

#endif
