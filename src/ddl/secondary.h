/*
 * secondary.h
 *		aim_create_index() and aim_drop_index()
 */
#ifndef AIM_DDL_SECONDARY_H
#define AIM_DDL_SECONDARY_H

#include "catalog/matrix.h"

extern void aim_secondaries_drop_users(const AimMatrix *matrix, AttrNumber attno);

#endif /* AIM_DDL_SECONDARY_H */
