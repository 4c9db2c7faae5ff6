/*
 * mentions.c
 *		Finding the campaigns whose texts mention a name.
 *
 * The server keeps no dependencies for a table's rows.  But a campaign's resolved texts name every
 * object that it needs, so a text search finds every campaign that DDL may affect, and perhaps some
 * more.  The search locks no matrix.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "campaign/table/mentions.h"
#include "campaign/table/table.h"
#include "extension/extension.h"

/* Return true if two adjacent characters belong to the same word. */
static bool
joins_word(char a, char b)
{
	return (isalnum((unsigned char) a) || a == '_') && (isalnum((unsigned char) b) || b == '_');
}

static const char *
skip_quotes(const char *text)
{
	return text + strspn(text, "\"'");
}

/* Return true if the text starts with the name, ignoring quotes, and a word ends there. */
static bool
starts_with_word(const char *text, const char *name)
{
	for (; *text == *name; text = skip_quotes(text + 1))
		if (*(name = skip_quotes(name + 1)) == '\0')
			return !joins_word(text[0], text[1]);
	return false;
}

/*
 * Return true if the text has the name as whole words.  The name may include a schema.  Deparsing
 * adds and doubles quotes, so all quotes are ignored.  Every text mentions an empty name.
 */
static bool
mentions(const char *text, const char *name)
{
	name = skip_quotes(name);
	for (const char *at = text; *name != '\0' && (at = strchr(at, *name)) != NULL; at++)
		if ((at == text || !joins_word(at[-1], at[0])) && starts_with_word(at, name))
			return true;
	return *name == '\0';
}

static bool
column_mentions(Relation table, HeapTuple row, AimCampaignColumn column, const List *names)
{
	bool isnull;
	Datum value = heap_getattr(row, (int) column + 1, RelationGetDescr(table), &isnull);
	bool found = false;
	char *string;

	if (isnull)
		return false;
	string = TextDatumGetCString(value);
	for (int i = 0; i < list_length(names) && !found; i++)
		found = mentions(string, list_nth(names, i));
	pfree(string);
	return found;
}

/*
 * Return true if a campaign's resolved texts mention one of the names.  A timer always counts as
 * mentioning "dimension", since it reads the dimension's keys.
 */
static bool
row_mentions(Relation table, HeapTuple row, const List *names)
{
	bool is_timer = !heap_attisnull(row, AIM_CAMPAIGN_CHECK_EVERY + 1, RelationGetDescr(table));

	for (int i = 0; is_timer && i < list_length(names); i++)
		if (mentions("dimension", list_nth(names, i)))
			return true;
	return column_mentions(table, row, AIM_CAMPAIGN_RESOLVED_CONDITION, names) ||
		   column_mentions(table, row, AIM_CAMPAIGN_RESOLVED_ACTION, names) ||
		   column_mentions(table, row, AIM_CAMPAIGN_RESOLVED_EMIT_TO, names) ||
		   column_mentions(table, row, AIM_CAMPAIGN_RESOLVED_EMIT, names);
}

/*
 * List the OIDs, in rising order, of the matrices with a campaign that mentions one of the names.
 *
 * This runs whenever any table is dropped, so a partial index lists the few campaigns that can name
 * a table or type.
 */
List *
aim_mentions_find_matrices(const AimMentionSearch *search)
{
	bool uses_index = search->only_types && aim_extension_is_current();
	List *matrices = NIL;
	Relation table;
	SysScanDesc scan;
	HeapTuple row;

	if (search->names == NIL)
		return NIL;

	CommandCounterIncrement();
	table = table_open(aim_extension()->campaign_table, AccessShareLock);
	scan = systable_beginscan(
		table, uses_index ? aim_extension_index(AIM_CAMPAIGNS_NAMING_TYPES) : InvalidOid,
		uses_index, NULL, 0, NULL);
	while ((row = systable_getnext(scan)) != NULL)
	{
		bool isnull;
		Oid matrix = DatumGetObjectId(
			heap_getattr(row, AIM_CAMPAIGN_MATRIX + 1, RelationGetDescr(table), &isnull));

		CHECK_FOR_INTERRUPTS();
		if ((matrices == NIL || llast_oid(matrices) != matrix) &&
			row_mentions(table, row, search->names))
			matrices = lappend_oid(matrices, matrix);
	}
	systable_endscan(scan);
	table_close(table, AccessShareLock);

	list_sort(matrices, list_oid_cmp);
	list_deduplicate_oid(matrices);
	return matrices;
}

/* List copies of a matrix's campaigns that mention one of the names, in the order of their ids. */
List *
aim_mentions_find_campaigns(Oid matrix, const List *names)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix, AccessShareLock);
	List *found = NIL;

	while (aim_campaign_scan_next(&scan))
		if (row_mentions(scan.table, scan.tuple, names))
			found = lappend(found, aim_campaign_scan_read(&scan));
	aim_campaign_scan_end(&scan);
	return found;
}
