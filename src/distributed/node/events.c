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

#include "campaign/match/matcher.h"
#include "distributed/node/node.h"
#include "distributed/remote/caller_reply.h"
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
	AimFiringDetail wanted; /* by the statement's caller */
	bool is_current;		/* all fingerprints agree with the shares' */
	List *routes;			/* for each matrix of the router, its share here, or NULL */
	List *matrices;			/* the same without the NULLs */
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
	header.wanted = pq_getmsgbyte(message);
	for (uint32 count = pq_getmsgint(message, sizeof(uint32)); count > 0; count--)
		header.routes = lappend(header.routes, read_matrix(message, &header));
	if (header.matrices == NIL || header.mode >= AIM_INGEST_BACKTEST ||
		header.wanted > AIM_DETAIL_ROW || !IS_VALID_TIMESTAMP(header.started_at))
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

/* The argument of apply_statement(). */
typedef struct LastMessage
{
	StringInfo request; /* at its rows */
	StringInfo reply;
	const Header *header;
} LastMessage;

/*
 * Apply a statement's spooled messages and its last one, and reply with the warnings and the rows
 * used.
 */
static void
apply_statement(void *arg)
{
	const LastMessage *last = arg;
	CommandId statement = GetCurrentCommandId(true);
	List *buffers = NIL;
	int64 nused = 0;

	read_spooled(open_spooled(last->header->token), statement, &buffers, &nused);
	read_rows(last->request, last->header, open_buffer(last->header, statement, &buffers, &nused));
	aim_message_put_rows(last->reply, end_statement(statement, last->header->checks_campaigns));
	pq_sendint64(last->reply, nused);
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
	LastMessage last = {request, reply, &header};
	AimCaller caller;

	pq_sendbyte(reply, header.is_current);
	if (header.is_current && !header.is_last)
		spool_message(open_spooled(header.token), request, start);
	if (!header.is_current || !header.is_last)
		return;

	GetCurrentCommandId(true);
	CommandCounterIncrement();
	aim_caller_init(&caller, header.wanted);
	aim_caller_run(&caller, GetCurrentCommandId(true), apply_statement, &last);
	aim_caller_reply_put(reply, &caller);
}
