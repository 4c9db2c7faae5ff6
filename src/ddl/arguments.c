/*
 * arguments.c
 *		Reading the arguments of the functions that define things.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "ddl/arguments.h"

/* One that must not be NULL. */
Datum
aim_argument(FunctionCallInfo fcinfo, int number, const char *name)
{
	if (PG_ARGISNULL(number))
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("argument \"%s\" must not be null", name));
	return PG_GETARG_DATUM(number);
}

char *
aim_argument_text(FunctionCallInfo fcinfo, int number, const char *name)
{
	return TextDatumGetCString(aim_argument(fcinfo, number, name));
}

char *
aim_argument_optional_text(FunctionCallInfo fcinfo, int number)
{
	return PG_ARGISNULL(number) ? NULL : TextDatumGetCString(PG_GETARG_DATUM(number));
}

/* One of two words, in any case. */
bool
aim_argument_choice(FunctionCallInfo fcinfo, int number, const char *name, const char *no,
					const char *yes)
{
	const char *word = aim_argument_text(fcinfo, number, name);

	if (pg_strcasecmp(word, no) != 0 && pg_strcasecmp(word, yes) != 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for argument \"%s\": \"%s\"", name, word),
				errhint("It must be '%s' or '%s'.", no, yes));
	return pg_strcasecmp(word, yes) == 0;
}

void
aim_argument_refuse_if(bool given, const char *name)
{
	if (given)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("argument \"%s\" is not supported", name));
}
