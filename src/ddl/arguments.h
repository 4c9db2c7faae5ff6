/*
 * arguments.h
 *		Reading the arguments of the functions that define things.
 */
#ifndef AIM_ARGUMENTS_H
#define AIM_ARGUMENTS_H

#include "fmgr.h"

extern Datum aim_argument(FunctionCallInfo fcinfo, int number, const char *name);
extern char *aim_argument_text(FunctionCallInfo fcinfo, int number, const char *name);
extern char *aim_argument_optional_text(FunctionCallInfo fcinfo, int number);
extern bool aim_argument_choice(FunctionCallInfo fcinfo, int number, const char *name,
								const char *no, const char *yes);
extern void aim_argument_refuse_if(bool given, const char *name);

#endif /* AIM_ARGUMENTS_H */
