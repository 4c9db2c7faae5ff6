/*
 * verify.h
 *		Checking a matrix's memory against itself and its tables.
 */
#ifndef AIM_VERIFY_H
#define AIM_VERIFY_H

#include "catalog/matrix.h"

extern void aim_verify_matrix(const AimMatrix *matrix);

#endif /* AIM_VERIFY_H */
