/*
 * settings.c
 *		The aim.* configuration parameters.
 *
 * The library may be loaded at any time, so none of the parameters is PGC_POSTMASTER.
 */
#include "postgres.h"

#include <limits.h>

#include "miscadmin.h"
#include "utils/datetime.h"
#include "utils/guc.h"

#include "compat.h"
#include "settings.h"

int aim_max_memory_kb;
int aim_max_profile_size_kb;
int aim_flush_interval_ms;
int aim_flush_batch_size;
bool aim_campaigns_enabled;
bool aim_campaign_index_enabled;
bool aim_vectorized_scan_enabled;
bool aim_simd_enabled;

static char *clock_text;
static const TimestampTz *clock_value; /* NULL while aim.clock is empty */

/*
 * Parse a finite timestamp, and return false if the text is not one.  timestamptz_in() cannot be
 * used, since a check hook must not raise errors.
 */
static bool
parse_clock(const char *text, TimestampTz *result)
{
	char buffer[MAXDATELEN + MAXDATEFIELDS];
	char *fields[MAXDATEFIELDS];
	int types[MAXDATEFIELDS];
	int nfields;
	int kind;
	int offset;
	struct pg_tm tm;
	fsec_t fsec;
	DateTimeErrorExtra error;

	return ParseDateTime(text, buffer, sizeof(buffer), fields, types, MAXDATEFIELDS, &nfields) ==
			   0 &&
		   DecodeDateTime(fields, types, nfields, &kind, &tm, &fsec, &offset, &error) == 0 &&
		   kind == DTK_DATE && tm2timestamp(&tm, fsec, &offset, result) == 0;
}

/*
 * Format a time so that it reads the same under any TimeZone and DateStyle.  The result is
 * allocated for a setting to keep, and is NULL if memory has run out.
 */
static char *
format_clock(TimestampTz clock)
{
	char buffer[MAXDATELEN + 1];
	struct pg_tm tm;
	fsec_t fsec;

	(void) timestamp2tm(clock, NULL, &tm, &fsec, NULL, NULL);
	tm.tm_isdst = 0; /* or the offset is left out */
	EncodeDateTime(&tm, fsec, true, 0, NULL, USE_ISO_DATES, buffer);
	return guc_strdup(LOG, buffer);
}

/*
 * Check hook for aim.clock: parse the time into "extra", and rewrite the text in canonical form.
 *
 * The instant is fixed here, so that a later SET TimeZone does not move it.  The text is replaced
 * because a parallel worker parses it again, perhaps before it has taken on DateStyle.
 */
static bool
check_clock(char **newval, void **extra, GucSource source)
{
	TimestampTz clock;
	char *canonical;

	if (**newval == '\0')
		return true;
	if (!parse_clock(*newval, &clock))
	{
		GUC_check_errhint("Give a finite time such as '2024-03-01 12:00+00', or an empty string.");
		return false;
	}

	canonical = format_clock(clock);
	if (canonical == NULL)
		return false;
	guc_free(*newval);
	*newval = canonical;

	*extra = guc_malloc(LOG, sizeof(clock));
	if (*extra == NULL)
		return false;
	memcpy(*extra, &clock, sizeof(clock));
	return true;
}

static void
assign_clock(const char *newval, void *extra)
{
	clock_value = extra;
}

/* Define the parameters, and reserve the prefix "aim". */
void
aim_settings_init(void)
{
	DefineCustomIntVariable("aim.max_memory",
							"Sets the most shared memory that all matrices may take.", NULL,
							&aim_max_memory_kb, 4 * 1024 * 1024, 1024, INT_MAX, PGC_SUSET,
							GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomIntVariable("aim.max_profile_size",
							"Sets the most memory that one profile may take.", NULL,
							&aim_max_profile_size_kb, 2 * 1024 * 1024, 1, INT_MAX, PGC_SUSET,
							GUC_UNIT_KB, NULL, NULL, NULL);
	DefineCustomIntVariable(
		"aim.flush_interval", "Sets the longest time between flushes of a changed matrix.", NULL,
		&aim_flush_interval_ms, 10000, 10, INT_MAX, PGC_SIGHUP, GUC_UNIT_MS, NULL, NULL, NULL);
	DefineCustomIntVariable(
		"aim.flush_batch_size", "Sets how many profiles a flush stores in one step.", NULL,
		&aim_flush_batch_size, 2000, 1, 10000000, PGC_SIGHUP, 0, NULL, NULL, NULL);
	DefineCustomStringVariable("aim.clock", "Stands in for a matrix's clock in reads.", NULL,
							   &clock_text, "", PGC_USERSET, 0, check_clock, assign_clock, NULL);
	DefineCustomBoolVariable("aim.campaigns", "Checks events against campaigns.", NULL,
							 &aim_campaigns_enabled, true, PGC_SUSET, 0, NULL, NULL, NULL);
	DefineCustomBoolVariable("aim.enable_campaign_index", "Matches campaigns through their index.",
							 "When off, the executor runs every condition for every event.",
							 &aim_campaign_index_enabled, true, PGC_SUSET, GUC_NOT_IN_SAMPLE, NULL,
							 NULL, NULL);
	DefineCustomBoolVariable("aim.enable_vectorized_scan",
							 "Lets the planner scan matrices by their column cache.", NULL,
							 &aim_vectorized_scan_enabled, true, PGC_USERSET,
							 GUC_NOT_IN_SAMPLE | GUC_EXPLAIN, NULL, NULL, NULL);
	DefineCustomBoolVariable("aim.enable_simd", "Uses AVX2 instructions where the CPU has them.",
							 NULL, &aim_simd_enabled, true, PGC_USERSET, GUC_NOT_IN_SAMPLE, NULL,
							 NULL, NULL);
	MarkGUCPrefixReserved("aim");
}

/* If aim.clock is set, store its time in *clock and return true. */
bool
aim_settings_clock(TimestampTz *clock)
{
	if (clock_value == NULL)
		return false;
	*clock = *clock_value;
	return true;
}

/*
 * Unset aim.clock until aim_settings_resume_clock() is called with the result, or an error is
 * raised.  Code that runs for an event may read matrices, and the event's writer must not choose
 * the time at which it does.
 */
int
aim_settings_suspend_clock(void)
{
	int guc_level;

	if (likely(clock_value == NULL))
		return 0;
	guc_level = NewGUCNestLevel();
	set_config_option("aim.clock", "", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
	return guc_level;
}

/* Undo aim_settings_suspend_clock(). */
void
aim_settings_resume_clock(int guc_level)
{
	if (unlikely(guc_level != 0))
		AtEOXact_GUC(true, guc_level);
}
