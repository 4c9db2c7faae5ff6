/*
 * statistics.h
 *		The functions behind aim_stat_matrices and aim_stat_campaigns.
 */
#ifndef AIM_INSPECT_STATISTICS_H
#define AIM_INSPECT_STATISTICS_H

#include "matrix/matrix.h"

extern const AimMatrix *aim_statistics_open(Oid relid);
extern bool aim_statistics_is_distributed(Oid relid);

#endif
