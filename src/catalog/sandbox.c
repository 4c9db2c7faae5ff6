/*
 * sandbox.c
 *		Running a user's code as its owner, under fixed settings.
 *
 * Whoever inserts an event, or the worker, ends up running expressions and type I/O that someone
 * else chose.  That code must neither gain the caller's rights nor depend on the caller's
 * settings.  After an error there is no need to leave: aborting restores role and settings.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/guc.h"
#include "utils/syscache.h"

#include "catalog/sandbox.h"

/*
 * What changes how a name is resolved, how a value is written and read back, or what a query sees.
 */
static const struct
{
	const char *name;
	const char *value;
} fixed_settings[] = {
	{"search_path", "pg_catalog, pg_temp"},
	{"DateStyle", "ISO, MDY"},
	{"IntervalStyle", "postgres"},
	{"extra_float_digits", "1"},
	{"bytea_output", "hex"},
	{"lc_monetary", "C"},
	{"array_nulls", "on"},
	{"quote_all_identifiers", "off"},
	{"standard_conforming_strings", "on"},
	{"transform_null_equals", "off"},
	{"timezone_abbreviations", "Default"},
	{"xmlbinary", "base64"},
	{"xmloption", "content"},
	{"row_security", "on"},
};

static void
fix_setting(const char *name, const char *value)
{
	if (strcmp(GetConfigOption(name, false, false), value) != 0)
		set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

/* Fix only the time zone: for reading what the caller has just typed. */
void
aim_sandbox_enter_zone(AimSandbox *sandbox, pg_tz *zone)
{
	GetUserIdAndSecContext(&sandbox->outer_role, &sandbox->outer_security_context);
	sandbox->guc_level = NewGUCNestLevel();
	if (zone != session_timezone)
		fix_setting("TimeZone", pg_get_timezone_name(zone));
}

/* Fix the settings, but keep the role: for SQL that we write on the caller's behalf. */
void
aim_sandbox_enter_settings(AimSandbox *sandbox, pg_tz *zone)
{
	aim_sandbox_enter_zone(sandbox, zone);
	for (int i = 0; i < lengthof(fixed_settings); i++)
		fix_setting(fixed_settings[i].name, fixed_settings[i].value);
}

void
aim_sandbox_enter(AimSandbox *sandbox, Oid role, pg_tz *zone)
{
	if (!SearchSysCacheExists1(AUTHOID, ObjectIdGetDatum(role)))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("role with OID %u does not exist", role));

	aim_sandbox_enter_settings(sandbox, zone);
	SetUserIdAndSecContext(role, sandbox->outer_security_context | SECURITY_LOCAL_USERID_CHANGE |
									 SECURITY_RESTRICTED_OPERATION);
}

/* Also undoes any SET that the code ran. */
void
aim_sandbox_leave(const AimSandbox *sandbox)
{
	AtEOXact_GUC(false, sandbox->guc_level);
	SetUserIdAndSecContext(sandbox->outer_role, sandbox->outer_security_context);
}
