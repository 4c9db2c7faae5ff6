/*
 * options.h
 *		The options of a matrix that can be changed after it is made.
 */
#ifndef AIM_OPTIONS_H
#define AIM_OPTIONS_H

#include "catalog/definition.h"

/* A value is NULL for SQL's NULL. */
extern void aim_option_set_text(AimDefinition *definition, const char *option, const char *value);
extern void aim_option_set_interval(AimDefinition *definition, const char *option,
									const Interval *value);

#endif /* AIM_OPTIONS_H */
