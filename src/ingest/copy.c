/*
 * copy.c
 *		Looking into the COPY that feeds a stream.
 *
 * Rows are evaluated some time after COPY has read them, when its own error context names a later
 * line.  So we note each row's line as it arrives, and report that instead.  COPY's state is found
 * through that same context, the only way to it that an access method has.
 */
#include "postgres.h"

#include "commands/copy.h"
#include "commands/copyfrom_internal.h"

#include "ingest/copy.h"
#include "ingest/iso_time.h"

static CopyFromState
running_copy(Relation stream)
{
	CopyFromState copy;

	if (error_context_stack == NULL || error_context_stack->callback != CopyFromErrorCallback)
		return NULL;
	copy = error_context_stack->arg;
	return copy->rel == stream ? copy : NULL;
}

/* Have the rest of its input read faster.  A stream hears of a COPY only with its first rows. */
void
aim_copy_hasten(Relation stream)
{
	CopyFromState copy = running_copy(stream);
	ListCell *cell;

	if (copy == NULL)
		return;
	foreach (cell, copy->attnumlist)
		aim_iso_time_substitute(&copy->in_functions[lfirst_int(cell) - 1]);
}

/* The line of a row that is handed over alone, or 0 if it does not come from COPY. */
uint64
aim_copy_current_line(Relation stream)
{
	CopyFromState copy = running_copy(stream);

	return copy != NULL ? copy->cur_lineno : 0;
}

/*
 * The line of the first of some rows that are handed over together, if they are on consecutive
 * lines, and else 0.  "last_line" is where the rows before them ended; it starts at 0.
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

/* A stack of error contexts without that of COPY at its top. */
ErrorContextCallback *
aim_copy_skip_context(ErrorContextCallback *stack)
{
	return stack != NULL && stack->callback == CopyFromErrorCallback ? stack->previous : stack;
}
