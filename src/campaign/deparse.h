/*
 * deparse.h
 *		Writing a condition as text.
 */
#ifndef AIM_DEPARSE_H
#define AIM_DEPARSE_H

#include "campaign/condition.h"

extern char *aim_deparse_condition(const AimMatrix *matrix, Expr *condition);

#endif /* AIM_DEPARSE_H */
