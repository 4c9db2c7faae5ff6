/*
 * keys.h
 *		The "key" argument of aim_create_matrix(), from text and back.
 */
#ifndef AIM_KEYS_H
#define AIM_KEYS_H

#include "catalog/matrix.h"

extern List *aim_keys_parse(AimDefinition *definition, const char *text);
extern char *aim_keys_format(const AimMatrix *matrix);

#endif /* AIM_KEYS_H */
