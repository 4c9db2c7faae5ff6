/*
 * readers.c
 *		Finding the columns that campaigns name, without compiling those.
 *
 * A matrix's writers must know which of its windows any campaign reads.  That includes timers and
 * the campaigns of other matrices, which are not in its index.  To parse those would lock their
 * matrices, so this goes by their resolved texts, where deparse.c spells each column in one way.  A
 * type or function with a column's name is taken for that column, which only wastes some memory.
 */
#include "postgres.h"

#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/varlena.h"

#include "campaign/table/changes.h"
#include "campaign/table/readers.h"
#include "campaign/table/table.h"

typedef struct Search
{
	const AimMatrix *matrix;
	const char *schema;
	MemoryContext scratch;
	AimNamedColumns found;
} Search;

/* The result of aim_readers_update_columns(), cached with the matrix. */
typedef struct AimUpdateColumns
{
	uint64 changes; /* aim_changes_anywhere() before they were found */
	Bitmapset *attnos;
	Bitmapset *live_attnos; /* without those that only campaigns name which are not live */
} AimUpdateColumns;

/* Return the end of the literal or quoted name that starts at "text", or of its part before ''. */
static const char *
skip_quoted(const char *text)
{
	const char *end = strchr(text + 1, *text);

	return end != NULL ? end + 1 : text + strlen(text);
}

/* Return the end of the name, qualified or not, that starts at "text".  It may be empty. */
static const char *
skip_name(const char *text)
{
	while (isalnum((unsigned char) *text) || (*text != '\0' && strchr("_.\"", *text) != NULL))
		text = *text == '"' ? skip_quoted(text) : text + 1;
	return text;
}

/*
 * Return a copy of the next name in a condition that is not a function's, and move "*text" past it.
 * Returns NULL at the end.
 */
static char *
next_name(const char **text)
{
	while (**text != '\0')
	{
		const char *start = *text;

		*text = skip_name(start);
		if (*text == start)
			*text = *start == '\'' ? skip_quoted(start) : start + 1;
		else if (**text != '(')
			return pnstrdup(start, *text - start);
	}
	return NULL;
}

/*
 * Return the matrix's column that a name stands for, or NULL.  "is_own" is true in its campaigns.
 */
static const char *
column_of(const Search *search, char *name, bool is_own)
{
	List *parts;

	if (!SplitIdentifierString(name, '.', &parts))
		return NULL;
	if (list_length(parts) == 4 && strcmp(linitial(parts), "old") == 0)
		parts = list_delete_first(parts);
	if (list_length(parts) == 3)
		return strcmp(linitial(parts), search->schema) == 0 &&
					   strcmp(lsecond(parts), search->matrix->name) == 0
				   ? llast(parts)
				   : NULL;
	return is_own && (list_length(parts) == 1 || strcmp(linitial(parts), "old") == 0 ||
					  strcmp(linitial(parts), "new") == 0)
			   ? llast(parts)
			   : NULL;
}

/* Return a text with all of a campaign's expressions. */
static const char *
text_of(const AimCampaign *campaign)
{
	AimCampaignTexts texts = aim_campaign_texts(campaign);

	return texts.emit != NULL ? psprintf("%s, %s", texts.condition, texts.emit) : texts.condition;
}

/* Add the matrix's columns that a campaign names to the result. */
static void
search_campaign(Search *search, const AimCampaign *campaign, bool is_own)
{
	Bitmapset **attnos = campaign->check_every_us == AIM_ON_EVENTS ? &search->found.by_events
																   : &search->found.by_timers;
	MemoryContext caller = MemoryContextSwitchTo(search->scratch);
	const char *text = text_of(campaign);
	char *name;

	while ((name = next_name(&text)) != NULL)
	{
		const char *column = column_of(search, name, is_own);
		AttrNumber attno =
			column != NULL ? get_attnum(search->matrix->relid, column) : InvalidAttrNumber;

		MemoryContextSwitchTo(caller);
		if (attno > 0)
			*attnos = bms_add_member(*attnos, attno - FirstLowInvalidHeapAttributeNumber);
		MemoryContextSwitchTo(search->scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextReset(search->scratch);
}

/*
 * Search the campaigns of a scan that are not off, and end it.  Only own or others' are taken.  An
 * own one with at_end_of reads the profile before it moves on, and so is left out.
 */
static void
search_scan(Search *search, AimCampaignScan scan, bool are_own)
{
	while (aim_campaign_scan_next(&scan))
	{
		const AimCampaign *campaign;

		if ((aim_campaign_scan_matrix(&scan) == search->matrix->relid) != are_own)
			continue;
		campaign = aim_campaign_scan_peek(&scan);
		if (campaign->mode != AIM_MODE_OFF && !(are_own && campaign->has_at_end_of))
			search_campaign(search, campaign, are_own);
	}
	aim_campaign_scan_end(&scan);
}

/*
 * Find the columns of a matrix that its timers and the campaigns of other matrices name.  If
 * "with_indexed" is set, also search its other campaigns, of which there may be very many.
 */
AimNamedColumns
aim_readers_find_columns(const AimMatrix *matrix, bool with_indexed)
{
	Search search = {
		.matrix = matrix,
		.schema = get_namespace_name(get_rel_namespace(matrix->relid)),
		.scratch = AllocSetContextCreate(CurrentMemoryContext, "aim readers", ALLOCSET_SMALL_SIZES),
	};

	search_scan(&search,
				with_indexed ? aim_campaign_scan_begin(matrix->relid, AccessShareLock)
							 : aim_campaign_scan_begin_timers(matrix->relid),
				true);
	search_scan(&search, aim_campaign_scan_begin_readers(), false);
	MemoryContextDelete(search.scratch);
	return search.found;
}

/* Add the source's columns that a text names, of an event or a step, to a set of attnos. */
static Bitmapset *
add_event_columns(Bitmapset *attnos, Oid source, const char *text)
{
	char *name;

	while ((name = next_name(&text)) != NULL)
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
aim_readers_name_event_column(const AimMatrix *matrix, AttrNumber attno)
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
aim_readers_update_columns(AimMatrix *matrix)
{
	return update_columns_of(matrix)->attnos;
}

/* Like aim_readers_update_columns(), as if the matrix had only its live campaigns. */
const Bitmapset *
aim_readers_live_update_columns(AimMatrix *matrix)
{
	return update_columns_of(matrix)->live_attnos;
}
