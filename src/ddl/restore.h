/*
 * restore.h
 *		Following a restore of only the data, or of only some tables.
 */
#ifndef AIM_RESTORE_H
#define AIM_RESTORE_H

#include "catalog/matrix.h"

extern void aim_restore_before_table(Oid relid);
extern void aim_restore_after_table(Oid relid);
extern void aim_restore_after_data(const AimMatrix *matrix);

#endif /* AIM_RESTORE_H */
