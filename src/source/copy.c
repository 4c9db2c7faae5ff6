/*
 * copy.c
 *		Looking into the COPY that feeds a stream.
 *
 * Rows are evaluated some time after COPY has read them, when its own error context names a later
 * line.  So we note each row's line as it arrives, and report that instead.  COPY's state is found
 * through that same context, the only way to it that an access method has.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "commands/copy.h"
#include "commands/copyfrom_internal.h"
#include "mb/pg_wchar.h"
#include "parser/parse_coerce.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "pipeline/copy_context.h"
#include "source/copy.h"
#include "source/iso_time.h"

#define AIM_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Return the state of the COPY that is inserting into the stream, or NULL if the caller is none. */
static CopyFromState
running_copy(Relation stream)
{
	CopyFromState copy;

	if (error_context_stack == NULL || error_context_stack->callback != CopyFromErrorCallback)
		return NULL;
	copy = error_context_stack->arg;
	return copy->rel == stream ? copy : NULL;
}

/*
 * Have a COPY into the stream parse the rest of its timestamps with iso_time.c.  This cannot be
 * done at its start, since a stream learns of a COPY only when the first rows arrive.
 */
void
aim_copy_use_fast_path(Relation stream)
{
	CopyFromState copy = running_copy(stream);
	ListCell *cell;

	if (copy == NULL)
		return;
	foreach (cell, copy->attnumlist)
		aim_iso_time_substitute(&copy->in_functions[lfirst_int(cell) - 1]);
}

/*
 * Raise an error if the first row of a COPY begins with a byte-order mark.  COPY takes the mark for
 * the start of the first value.  No one could see that in a stream, and as a key it would make a
 * profile of its own.
 */
void
aim_copy_check_first_row(Relation stream, TupleTableSlot *row)
{
	CopyFromState copy = running_copy(stream);
	AttrNumber first;
	Datum value;
	bool isnull;
	Oid type;

	if (copy == NULL || copy->opts.binary || copy->opts.header_line != COPY_HEADER_FALSE ||
		copy->attnumlist == NIL ||
		(GetDatabaseEncoding() != PG_UTF8 && GetDatabaseEncoding() != PG_SQL_ASCII))
		return;

	first = (AttrNumber) linitial_int(copy->attnumlist);
	type = TupleDescAttr(RelationGetDescr(stream), first - 1)->atttypid;
	value = slot_getattr(row, first, &isnull);
	if (!isnull && (IsBinaryCoercible(type, TEXTOID) || IsBinaryCoercible(type, BPCHAROID)) &&
		strncmp(TextDatumGetCString(value), AIM_BYTE_ORDER_MARK, strlen(AIM_BYTE_ORDER_MARK)) == 0)
	{
		error_context_stack = aim_copy_skip_context(error_context_stack);
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("data for stream \"%s\" begins with a byte-order mark",
					   RelationGetRelationName(stream)),
				errdetail("COPY would take it for a part of the first value."),
				errhint("Remove the first three bytes, or save the file without the mark."));
	}
}

/* Return the line of a row that is inserted singly, or 0 if it does not come from COPY. */
uint64
aim_copy_current_line(Relation stream)
{
	CopyFromState copy = running_copy(stream);

	return copy != NULL ? copy->cur_lineno : 0;
}

/*
 * Return the line of the first of some rows that COPY inserts together, or 0 unless they are on
 * consecutive lines.  *last_line is where the rows before them ended, and is advanced; it starts at
 * 0.
 */
uint64
aim_copy_first_line(Relation stream, int nrows, uint64 *last_line)
{
	CopyFromState copy = running_copy(stream);
	uint64 first;

	if (copy == NULL)
		return 0;

	first = *last_line + 1;
	if (*last_line == 0 && copy->opts.header_line != COPY_HEADER_FALSE)
		first++;

	/* The last rows come after an attempt to read one more line, which leaves the buffer empty. */
	*last_line = copy->cur_lineno;
	if (!copy->opts.binary && copy->line_buf.len == 0 && *last_line == first + nrows)
		(*last_line)--;
	return *last_line == first + nrows - 1 ? first : 0;
}
