/*
 * formula.h
 *		Attributes that are computed from other columns when they are read.
 */
#ifndef AIM_FORMULA_H
#define AIM_FORMULA_H

#include "catalog/columns.h"

extern AimColumns *aim_formula_columns(const AimMatrix *matrix, int attribute);
extern Expr *aim_formula_plain_expression(const AimMatrix *matrix, int attribute);
extern bool aim_formula_read(const AimMatrix *matrix, int attribute, const AimProfile *profile,
							 uint64 key_word, Datum *value);

#endif /* AIM_FORMULA_H */
