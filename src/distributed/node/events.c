/*
 * events.c
 *		Receiving the event messages that distributed/remote/router.c sends.
 *
 * All but the last message of a statement are only spooled.  When the last arrives, the events of
 * all go through the ordinary pipeline, as one statement.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "campaign/firing/fired.h"
#include "campaign/firing/repeats.h"
#include "campaign/match/matcher.h"
#include "distributed/node/node.h"
#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "matrix/packed_row.h"
#include "pipeline/statement.h"
#include "settings.h"

/*
 * The spooled messages of one statement of the coordinator.  If that statement fails, its last
 * message never comes, and these stay unread until the transaction ends.
 */
typedef struct SpooledEvents
{
	uint64 token;
	int nmessages;
	AimSpool spool;
} SpooledEvents;

/* What precedes the rows in an event message. */
typedef struct Header
{
	uint64 token;
	bool is_last;
	AimIngestMode mode;
	TimestampTz started_at;
	bool checks_campaigns;
	bool wants_repeats;
	bool is_current; /* all fingerprints agree with the shares' */
	List *routes;	 /* for each matrix of the router, its share here, or NULL */
	List *matrices;	 /* the same without the NULLs */
} Header;

/* In TopTransactionContext. */
static List *spooled_statements;
static List *warnings; /* of the running call, as rows for the reply */

static void
forget_spooled(void *unused)
{
	spooled_statements = NIL;
}

/* Return the SpooledEvents of the statement with this token, starting one if there is none. */
static SpooledEvents *
open_spooled(uint64 token)
{
	static MemoryContextCallback on_end = {forget_spooled};
	MemoryContext caller;
	ListCell *cell;
	SpooledEvents *spooled;

	foreach (cell, spooled_statements)
		if (((SpooledEvents *) lfirst(cell))->token == token)
			return lfirst(cell);

	if (spooled_statements == NIL)
		MemoryContextRegisterResetCallback(TopTransactionContext, &on_end);
	caller = MemoryContextSwitchTo(TopTransactionContext);
	spooled =
		spooled_statements != NIL && ((SpooledEvents *) llast(spooled_statements))->nmessages == 0
			? llast(spooled_statements)
			: NULL;
	if (spooled == NULL)
		spooled_statements = lappend(spooled_statements, spooled = palloc(sizeof(SpooledEvents)));
	*spooled = (SpooledEvents){token};
	MemoryContextSwitchTo(caller);
	return spooled;
}

/*
 * Read one matrix's part of a header, and lock and return its share.  Returns NULL if the matrix
 * has no shard on this node, and raises an error if the share lacks one that it should have.
 */
static AimMatrix *
read_matrix(StringInfo message, Header *header)
{
	int64 uid = pq_getmsgint64(message);
	AimOpenShare open;

	if (uid == 0)
		return NULL;
	open = aim_node_open(uid, RowExclusiveLock);
	header->is_current &= pq_getmsgint64(message) == open.share->has.definition;
	header->is_current &= pq_getmsgint64(message) == open.share->has.campaigns;
	if (!bms_is_subset(aim_message_get_set(message), open.share->held))
		aim_node_report_lack(open.matrix);
	if (header->matrices != NIL &&
		(list_member_ptr(header->matrices, open.matrix) ||
		 open.matrix->definition->source !=
			 ((AimMatrix *) linitial(header->matrices))->definition->source))
		aim_message_fail();
	header->matrices = lappend(header->matrices, open.matrix);
	return open.matrix;
}

/* Read and validate the header of an event message. */
static Header
read_header(StringInfo message)
{
	Header header = {pq_getmsgint64(message), .is_current = true};

	header.is_last = pq_getmsgbyte(message) != 0;
	header.mode = pq_getmsgbyte(message);
	header.started_at = pq_getmsgint64(message);
	header.checks_campaigns = pq_getmsgbyte(message) != 0;
	header.wants_repeats = pq_getmsgbyte(message) != 0;
	for (uint32 count = pq_getmsgint(message, sizeof(uint32)); count > 0; count--)
		header.routes = lappend(header.routes, read_matrix(message, &header));
	if (header.matrices == NIL || header.mode >= AIM_INGEST_BACKTEST ||
		!IS_VALID_TIMESTAMP(header.started_at))
		aim_message_fail();
	return header;
}

static bool
has_same_matrices(const AimEventBuffer *buffer, const List *matrices)
{
	for (int i = 0; i < list_length(matrices) && list_length(matrices) == buffer->ntargets; i++)
		if (((AimMatrix *) list_nth(matrices, i))->relid != buffer->targets[i].matrix->relid)
			return false;
	return list_length(matrices) == buffer->ntargets;
}

/*
 * Return the event buffer for a header's matrices, creating it if it is not among "buffers", the
 * statement's buffers so far.
 */
static AimEventBuffer *
open_buffer(const Header *header, CommandId statement, List **buffers, int64 *nused)
{
	AimEventBuffer *buffer;
	ListCell *cell;

	foreach (cell, *buffers)
		if (has_same_matrices(lfirst(cell), header->matrices))
			return lfirst(cell);

	buffer = aim_statement_event_buffer_for(statement, header->matrices);
	buffer->mode = header->mode;
	buffer->started_at = header->started_at;
	buffer->nused = nused;
	for (int i = 0; list_length(header->routes) > 1 && i < buffer->ntargets; i++)
		buffer->targets[i].takes = MemoryContextAlloc(buffer->context, AIM_CHUNK_EVENTS);
	*buffers = lappend(*buffers, buffer);
	return buffer;
}

/* Read the flags before a row, which say which of the matrices take it. */
static void
read_takers(StringInfo message, const Header *header, AimEventBuffer *buffer)
{
	AimTarget *target = buffer->targets;
	ListCell *cell;

	foreach (cell, header->routes)
	{
		bool takes = pq_getmsgbyte(message) != 0;

		if (lfirst(cell) != NULL && target->takes != NULL)
			(target++)->takes[buffer->nwaiting] = takes;
	}
}

/* Add the rest of a message's rows to an event buffer. */
static void
read_rows(StringInfo message, const Header *header, AimEventBuffer *buffer)
{
	TupleDesc desc = buffer->slot->tts_tupleDescriptor;
	AimPacker *packer = aim_packer_create(desc);
	TupleTableSlot *row = MakeSingleTupleTableSlot(desc, &TTSOpsVirtual);
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim batch", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	AimSandbox sandbox;

	aim_sandbox_enter_settings(&sandbox, buffer->targets->matrix->zone);
	while (message->cursor < message->len)
	{
		int start = message->cursor;

		if (list_length(header->routes) > 1)
			read_takers(message, header, buffer);
		aim_event_buffer_add(
			buffer, aim_packer_get_row(packer, aim_packer_signature(packer), message, row), 0);
		if (message->cursor == start)
			aim_message_fail();
		MemoryContextReset(scratch);
	}
	aim_sandbox_leave(&sandbox);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/* Spool the request from offset "start" on, preceded by its size. */
static void
spool_message(SpooledEvents *spooled, const StringInfoData *request, int start)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	int size_bytes = request->len - start;
	StringInfoData chunk;

	initStringInfo(&chunk);
	appendBinaryStringInfo(&chunk, (char *) &size_bytes, sizeof(size_bytes));
	appendBinaryStringInfo(&chunk, request->data + start, size_bytes);
	aim_spool_put(&spooled->spool, &chunk);
	if (chunk.data != NULL)
		pfree(chunk.data);
	spooled->nmessages++;
	MemoryContextSwitchTo(caller);
}

/* Add the rows of a statement's spooled messages to its event buffers, and empty the spool. */
static void
read_spooled(SpooledEvents *spooled, CommandId statement, List **buffers, int64 *nused)
{
	StringInfoData buffer;
	char *chunk;

	initStringInfo(&buffer);
	while ((chunk = aim_spool_take(&spooled->spool, &buffer)) != NULL)
	{
		StringInfoData message = {chunk + sizeof(int), *(int *) chunk};
		Header header = read_header(&message);

		read_rows(&message, &header, open_buffer(&header, statement, buffers, nused));
	}
	list_free_deep(spooled->spool.held);
	spooled->nmessages = 0;
}

/* The aim_matcher_warning_hook: keep a campaign's error for the reply, instead of warning here. */
static void
note_warning(const AimMatrix *matrix, const char *campaign, const ErrorData *error)
{
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);

	warnings = lappend(warnings, list_make4(psprintf(INT64_FORMAT, matrix->definition->uid),
											pstrdup(campaign), psprintf("%d", error->sqlerrcode),
											pstrdup(error->message)));
	MemoryContextSwitchTo(caller);
}

/* Apply the statement's events, and return the warnings of campaigns as rows. */
static List *
end_statement(CommandId statement, bool checks_campaigns)
{
	bool was_enabled = aim_campaigns_enabled;
	List *given;

	aim_campaigns_enabled &= checks_campaigns;
	aim_matcher_warning_hook = note_warning;
	PG_TRY();
	{
		aim_statement_end(statement);
	}
	PG_FINALLY();
	{
		aim_campaigns_enabled = was_enabled;
		aim_matcher_warning_hook = NULL;
		given = warnings;
		warnings = NIL;
	}
	PG_END_TRY();
	return given;
}

/* Return the firings of the events that were repeated, as rows for the reply. */
static List *
list_repeats(AimRepeats *repeats)
{
	List *rows = NIL;
	ListCell *cell;

	foreach (cell, aim_repeats_list(repeats))
	{
		const AimRepeat *repeat = lfirst(cell);
		List *row = list_make5(
			psprintf(INT64_FORMAT, aim_matrix_open(repeat->matrix, NoLock)->definition->uid),
			psprintf(INT64_FORMAT, repeat->id), psprintf(INT64_FORMAT, repeat->event_time),
			pstrdup(repeat->campaign),
			DatumGetCString(DirectFunctionCall1(jsonb_out, repeat->key)));

		rows = lappend(rows, repeat->reward != NULL ? lappend(row, pstrdup(repeat->reward)) : row);
	}
	return rows;
}

/* Append a range of consecutive firing ids to the reply. */
static void
put_id_range(int64 first, int64 last, void *reply)
{
	pq_sendint64(reply, first);
	pq_sendint64(reply, last);
}

/*
 * Answer AIM_REQUEST_EVENTS: spool the message, or if it is its statement's last, apply all of the
 * statement's events.  Nothing is done if a fingerprint differs.  distributed/remote/router.c
 * describes the message and the reply.
 */
void
aim_node_take_events(StringInfo request, StringInfo reply)
{
	int start = request->cursor;
	Header header = read_header(request);
	List *buffers = NIL;
	int64 nused = 0;
	AimRepeats repeats;
	CommandId statement;
	ListCell *cell;

	pq_sendbyte(reply, header.is_current);
	if (header.is_current && !header.is_last)
		spool_message(open_spooled(header.token), request, start);
	if (!header.is_current || !header.is_last)
		return;

	GetCurrentCommandId(true);
	CommandCounterIncrement();
	statement = GetCurrentCommandId(true);
	read_spooled(open_spooled(header.token), statement, &buffers, &nused);
	read_rows(request, &header, open_buffer(&header, statement, &buffers, &nused));

	aim_repeats_init(&repeats, statement);
	foreach (cell, header.wants_repeats ? buffers : NIL)
		((AimEventBuffer *) lfirst(cell))->repeats = &repeats;
	aim_message_put_rows(reply, end_statement(statement, header.checks_campaigns));
	pq_sendint64(reply, nused);
	aim_message_put_rows(reply, list_repeats(&repeats));
	aim_fired_visit(statement, put_id_range, reply);
}
