/*
 * access.h
 *		The aim_matrix access method.
 */
#ifndef AIM_ACCESS_H
#define AIM_ACCESS_H

#include "utils/relcache.h"

extern bool aim_access_is_matrix(Relation relation);

#endif /* AIM_ACCESS_H */
