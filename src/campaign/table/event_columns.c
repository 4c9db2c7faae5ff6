/*
 * event_columns.c
 *		Finding the columns of a source that its matrix's campaigns name.
 *
 * An UPDATE concerns a matrix only if it changes a column that is read, and a dry run needs only
 * the defaults of such columns.  Like readers.c, this goes by the resolved texts, and compiles
 * nothing.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/varlena.h"

#include "campaign/table/changes.h"
#include "campaign/table/event_columns.h"
#include "campaign/table/lexer.h"
#include "campaign/table/table.h"

/* The result of aim_event_columns_for_update(), cached with the matrix. */
typedef struct AimUpdateColumns
{
	uint64 changes; /* aim_changes_anywhere() before they were found */
	Bitmapset *attnos;
	Bitmapset *live_attnos; /* without those that only campaigns name which are not live */
} AimUpdateColumns;

/* Add the source's columns that a text names, of an event or a step, to a set of attnos. */
static Bitmapset *
add_event_columns(Bitmapset *attnos, Oid source, const char *text)
{
	char *name;

	while ((name = aim_lexer_next_name(&text)) != NULL)
	{
		List *parts;

		if (SplitIdentifierString(name, '.', &parts) && list_length(parts) == 2 &&
			strcmp(linitial(parts), "old") != 0 && strcmp(linitial(parts), "new") != 0 &&
			strcmp(linitial(parts), "dimension") != 0 && get_attnum(source, lsecond(parts)) > 0)
			attnos = bms_add_member(attnos, get_attnum(source, lsecond(parts)));
	}
	return attnos;
}

/* Return true if a campaign of a matrix that is checked on events names a column of the source. */
bool
aim_event_columns_is_named(const AimMatrix *matrix, AttrNumber attno)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	Bitmapset *attnos = NULL;

	while (!bms_is_member(attno, attnos) && aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);

		if (aim_campaign_is_indexed(campaign))
			attnos = add_event_columns(attnos, matrix->definition->source,
									   aim_campaign_condition(campaign));
	}
	aim_campaign_scan_end(&scan);
	return bms_is_member(attno, attnos);
}

static void
find_update_columns(const AimMatrix *matrix, AimUpdateColumns *found)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);

	found->attnos = NULL;
	found->live_attnos = bms_copy(matrix->source_attnos);
	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign = aim_campaign_scan_peek(&scan);
		Bitmapset **attnos = campaign->mode == AIM_MODE_LIVE ? &found->live_attnos : &found->attnos;

		if (campaign->on_update && campaign->mode != AIM_MODE_OFF)
			*attnos = add_event_columns(*attnos, matrix->definition->source,
										aim_campaign_condition(campaign));
	}
	aim_campaign_scan_end(&scan);
	found->attnos = bms_add_members(found->attnos, found->live_attnos);
}

/* Return a matrix's AimUpdateColumns, found again if any campaign has changed. */
static const AimUpdateColumns *
update_columns_of(AimMatrix *matrix)
{
	AimUpdateColumns *cached = matrix->update_columns;
	uint64 changes = aim_changes_anywhere();

	if (unlikely(cached == NULL || cached->changes != changes))
	{
		MemoryContext scratch =
			AllocSetContextCreate(CurrentMemoryContext, "aim readers", ALLOCSET_SMALL_SIZES);
		MemoryContext caller = MemoryContextSwitchTo(scratch);
		AimUpdateColumns found;

		find_update_columns(matrix, &found);
		MemoryContextSwitchTo(matrix->context);
		if (cached == NULL)
			cached = palloc0(sizeof(AimUpdateColumns));
		if (!bms_equal(found.attnos, cached->attnos))
			cached->attnos = bms_copy(found.attnos);
		if (!bms_equal(found.live_attnos, cached->live_attnos))
			cached->live_attnos = bms_copy(found.live_attnos);
		cached->changes = changes;
		matrix->update_columns = cached;
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(scratch);
	}
	return cached;
}

/*
 * Return the attnos of the source's columns whose updates concern a matrix that follows changes:
 * those that it reads, and those that the conditions of its on_update campaigns name.
 */
const Bitmapset *
aim_event_columns_for_update(AimMatrix *matrix)
{
	return update_columns_of(matrix)->attnos;
}

/* Like aim_event_columns_for_update(), as if the matrix had only its live campaigns. */
const Bitmapset *
aim_event_columns_for_live_update(AimMatrix *matrix)
{
	return update_columns_of(matrix)->live_attnos;
}
