/*
 * readers.c
 *		Finding the columns of a matrix that campaigns name, without compiling those.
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

#include "campaign/table/lexer.h"
#include "campaign/table/readers.h"
#include "campaign/table/table.h"

typedef struct Search
{
	const AimMatrix *matrix;
	const char *schema;
	MemoryContext scratch;
	AimNamedColumns found;
} Search;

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

	while ((name = aim_lexer_next_name(&text)) != NULL)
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
