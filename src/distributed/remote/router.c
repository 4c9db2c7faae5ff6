/*
 * router.c
 *		Sending a statement's events to the nodes that have their keys.
 *
 * Only the filter and the key are evaluated here.  A row is sent once to each node on which any of
 * the source's matrices needs it.  A full message is sent at once, but the node only spools it.  As
 * on a single server, profiles are claimed when the statement ends, and that happens on one node
 * after another, in the order of the servers' OIDs.  So single statements cannot deadlock.
 *
 * An event message (AIM_REQUEST_EVENTS) has
 *
 * - a token for the statement, whether the message is its last for that node, the AimIngestMode,
 *   the statement's start time, the value of aim.campaigns, and what its caller wants;
 * - the number of matrices, and for each its uid, its fingerprints and the shards that the node
 *   should have, or only a uid of 0 if the node has none of them;
 * - rows, as in matrix/packed_row.c.  With several matrices, each row is preceded by a byte for
 *   each matrix, which says whether that matrix takes the row.
 *
 * The reply is 0 if a fingerprint differs, and then nothing was done.  Otherwise it is 1.  For the
 * last message there follow the warnings of campaigns, the number of history rows used, and
 * what caller_reply.c describes.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "campaign/match/matcher.h"
#include "distributed/placement/shard.h"
#include "distributed/remote/call.h"
#include "distributed/remote/caller_reply.h"
#include "distributed/remote/router.h"
#include "distributed/remote/sync.h"
#include "expr/clock.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "matrix/cache.h"
#include "matrix/packed_row.h"
#include "matrix/program.h"
#include "settings.h"
#include "store/handle.h"

#define AIM_NO_SHARD (-1)

/* One distributed matrix of the source. */
typedef struct Route
{
	AimMatrix *matrix;
	AimProgram *program;
	struct Outbox **outboxes; /* by shard; NULL until the shard has been locked */
} Route;

/* The rows that are waiting to be sent over one connection. */
typedef struct Outbox
{
	AimRouter *router;
	const AimNode *node; /* any matrix's node on that connection */
	StringInfoData rows;
	int64 last_row;	 /* the router's nrows when a row was last added */
	int last_row_at; /* the offset of that row */
} Outbox;

struct AimRouter
{
	MemoryContext context;
	ExprContext *econtext; /* its scan tuple is a slot for the source's rows */
	AimPacker *packer;
	int mode; /* an AimIngestMode */
	uint64 token;
	AimFiringDetail wanted; /* by the statement's caller; set for the last messages */
	int64 nrows;			/* rows routed so far */
	List *outboxes;
	int nroutes;
	Route routes[FLEXIBLE_ARRAY_MEMBER];
};

/*
 * Create a router for one statement's events to these locked matrices, which have one source.  It
 * lives in the current memory context.  "token" tells the statement from all others of the session.
 */
AimRouter *
aim_router_create(const List *matrices, ExprContext *econtext, uint64 token)
{
	AimRouter *router =
		palloc0(offsetof(AimRouter, routes) + list_length(matrices) * sizeof(Route));

	router->context = CurrentMemoryContext;
	router->econtext = econtext;
	router->packer = aim_packer_create(econtext->ecxt_scantuple->tts_tupleDescriptor);
	router->token = token;
	for (; router->nroutes < list_length(matrices); router->nroutes++)
	{
		AimMatrix *matrix = list_nth(matrices, router->nroutes);

		router->routes[router->nroutes] =
			(Route){matrix, aim_program_prepare(matrix),
					palloc0(matrix->definition->nshards * sizeof(Outbox *))};

		/* An attribute that is added later must not share an accumulator that has had events. */
		(void) aim_handle_draw_batch(aim_handle_open(matrix));
	}
	return router;
}

static inline bool
is_same_connection(const AimNode *a, const AimNode *b)
{
	return a->server == b->server && a->owner == b->owner;
}

/* Lock a shard, and return the outbox for the node that has it, creating that if need be. */
static Outbox *
open_outbox(AimRouter *router, const Route *route, int shard)
{
	const AimNode *node;
	MemoryContext caller;
	Outbox *outbox;
	ListCell *cell;

	aim_placement_lock_shard(shard, ShareLock);
	node = aim_placement_find(aim_placement_nodes(route->matrix->relid), shard);
	foreach (cell, router->outboxes)
		if (is_same_connection(((Outbox *) lfirst(cell))->node, node))
			return lfirst(cell);

	caller = MemoryContextSwitchTo(router->context);
	outbox = palloc(sizeof(Outbox));
	*outbox = (Outbox){router, node};
	initStringInfo(&outbox->rows);
	router->outboxes = lappend(router->outboxes, outbox);
	MemoryContextSwitchTo(caller);
	return outbox;
}

/* Return the route's node on the outbox's connection, or NULL if none of its shards is there. */
static const AimNode *
node_for_route(const Outbox *outbox, const Route *route)
{
	ListCell *cell;

	foreach (cell, aim_placement_nodes(route->matrix->relid))
		if (is_same_connection(lfirst(cell), outbox->node) &&
			!bms_is_empty(((AimNode *) lfirst(cell))->shards))
			return lfirst(cell);
	return NULL;
}

/* Build an event message of the outbox's rows, with the current fingerprints. */
static StringInfo
write_message(const Outbox *outbox, bool is_last)
{
	const AimRouter *router = outbox->router;
	StringInfo request = aim_message_request(AIM_REQUEST_EVENTS);

	pq_sendint64(request, router->token);
	pq_sendbyte(request, is_last);
	pq_sendbyte(request, router->mode);
	pq_sendint64(request, aim_clock_now());
	pq_sendbyte(request, aim_campaigns_enabled);
	pq_sendbyte(request, router->wanted);

	pq_sendint32(request, router->nroutes);
	for (const Route *route = router->routes; route < router->routes + router->nroutes; route++)
	{
		const AimNode *node = node_for_route(outbox, route);
		AimFingerprints wanted;

		pq_sendint64(request, node != NULL ? route->matrix->definition->uid : 0);
		if (node == NULL)
			continue;
		wanted = aim_sync_fingerprints(aim_matrix_open(node->matrix, NoLock));
		pq_sendint64(request, wanted.definition);
		pq_sendint64(request, wanted.campaigns);
		aim_message_put_set(request, node->shards);
	}
	pq_sendbytes(request, outbox->rows.data, outbox->rows.len);
	return request;
}

/*
 * Send the outbox's rows, empty it, and return the reply after its first byte.
 *
 * If a fingerprint differs, the message is sent again.  The first mismatch is usually a change of
 * campaigns that has just committed, so the node is synced only from the second on.
 */
static StringInfo
send_message(Outbox *outbox, bool is_last)
{
	const AimRouter *router = outbox->router;

	for (int attempt = 0; attempt < AIM_MAX_SEND_ATTEMPTS; attempt++)
	{
		StringInfo reply = aim_call(outbox->node, write_message(outbox, is_last));

		if (pq_getmsgbyte(reply) != 0)
		{
			resetStringInfo(&outbox->rows);
			return reply;
		}

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; attempt > 0 && i < router->nroutes; i++)
			if (node_for_route(outbox, &router->routes[i]) != NULL)
				aim_sync_node(node_for_route(outbox, &router->routes[i]));
	}
	aim_sync_report_outdated(outbox->node);
}

/*
 * Set shards[i] to the shard of rows[i] for one matrix, or to AIM_NO_SHARD if its filter rejects
 * the row, and open the outboxes needed.  An event with a NULL key goes to shard 0, to be counted
 * as skipped there.  Returns false if all are like that.
 */
static bool
find_shards(AimRouter *router, const Route *route, MinimalTuple *rows, int count, int *shards)
{
	ExprContext *econtext = router->econtext;
	bool sandboxed = aim_program_needs_sandbox(route->program);
	int nkeyless = 0;
	AimSandbox sandbox;

	if (sandboxed)
		aim_sandbox_enter(&sandbox, route->matrix->owner, route->matrix->zone);
	for (int i = 0; i < count; i++)
	{
		AimKey key;
		AimProgramOutput output = {&key};

		CHECK_FOR_INTERRUPTS();
		slot_getallattrs(ExecStoreMinimalTuple(rows[i], econtext->ecxt_scantuple, false));
		if (!aim_program_run_filter(route->program, econtext))
			shards[i] = AIM_NO_SHARD;
		else if (aim_program_run_key(route->program, econtext, &output))
			shards[i] = aim_shard_of_key(route->matrix, key.word);
		else
		{
			shards[i] = 0;
			nkeyless++;
		}
	}
	if (sandboxed)
		aim_sandbox_leave(&sandbox);

	for (int i = 0; i < count; i++)
		if (shards[i] != AIM_NO_SHARD && unlikely(route->outboxes[shards[i]] == NULL))
			route->outboxes[shards[i]] = open_outbox(router, route, shards[i]);
	return nkeyless < count;
}

/* Add the current row to an outbox, unless it is there already, and flag it for this route. */
static inline void
pack_row(AimRouter *router, Outbox *outbox, int route)
{
	if (outbox->last_row != router->nrows)
	{
		outbox->last_row = router->nrows;
		outbox->last_row_at = outbox->rows.len;
		for (int i = 0; router->nroutes > 1 && i < router->nroutes; i++)
			pq_sendbyte(&outbox->rows, false);
		aim_packer_put_row(router->packer, &outbox->rows, router->econtext->ecxt_scantuple);
	}
	if (router->nroutes > 1)
		outbox->rows.data[outbox->last_row_at + route] = true;
}

/* Add rows to their outboxes.  "shards" has the result of find_shards() for each route in turn. */
static void
pack_rows(AimRouter *router, MinimalTuple *rows, int count, const int *shards)
{
	bool sandboxed = aim_packer_needs_sandbox(router->packer);
	AimSandbox sandbox;

	if (sandboxed)
		aim_sandbox_enter(&sandbox, router->routes->matrix->owner, router->routes->matrix->zone);
	for (int i = 0; i < count; i++)
	{
		router->nrows++;
		slot_getallattrs(ExecStoreMinimalTuple(rows[i], router->econtext->ecxt_scantuple, false));
		for (int route = 0; route < router->nroutes; route++)
			if (shards[route * count + i] != AIM_NO_SHARD)
				pack_row(router, router->routes[route].outboxes[shards[route * count + i]], route);
	}
	if (sandboxed)
		aim_sandbox_leave(&sandbox);
}

/*
 * Route some rows of the source, and send the outboxes that are full.  "mode" is an AimIngestMode.
 * This leaks into the current memory context, which the caller should reset.  Returns false if all
 * matrices will skip all rows for NULL keys.
 */
bool
aim_router_add(AimRouter *router, MinimalTuple *rows, int count, int mode)
{
	bool any_key = false;
	int *shards = palloc((Size) router->nroutes * count * sizeof(int));
	ListCell *cell;

	router->mode = mode;
	for (int i = 0; i < router->nroutes; i++)
		any_key |= find_shards(router, &router->routes[i], rows, count, shards + (Size) i * count);
	pack_rows(router, rows, count, shards);

	foreach (cell, router->outboxes)
		if (((Outbox *) lfirst(cell))->rows.len >= AIM_MESSAGE_BYTES)
			send_message(lfirst(cell), false);
	return any_key;
}

static int
compare_outboxes(const ListCell *a, const ListCell *b)
{
	const AimNode *left = ((const Outbox *) lfirst(a))->node;
	const AimNode *right = ((const Outbox *) lfirst(b))->node;

	if (left->server != right->server)
		return left->server < right->server ? -1 : 1;
	return (left->owner > right->owner) - (left->owner < right->owner);
}

/*
 * Report a node's warning about a campaign to our client, unless the campaign is among "warned"
 * already.  The row has the matrix's uid, the campaign, an error code and a message.
 */
static void
repeat_warning(const List *matrices, uint64 token, const List *row, List **warned)
{
	ErrorData error;
	String *name;

	if (list_length(row) != 4 || list_member_ptr(row, NULL))
		aim_message_fail();
	error = (ErrorData){.sqlerrcode = (int) aim_sql_number(row, 2), .message = lfourth(row)};
	name = makeString(psprintf("%s %s", (char *) linitial(row), (char *) lsecond(row)));
	if (error.sqlerrcode == ERRCODE_WARNING)
		aim_matcher_warn_unchecked(aim_caller_reply_find_matrix(matrices, row), lsecond(row), false,
								   token);
	else if (!list_member(*warned, name))
	{
		aim_matcher_warn(aim_caller_reply_find_matrix(matrices, row), lsecond(row), &error, false);
		*warned = lappend(*warned, name);
	}
}

/*
 * Send a statement's last messages, which make the nodes apply its events, and pass on their
 * firings.  Returns the number of history rows that they used.
 */
int64
aim_router_finish(const List *routers, CommandId statement)
{
	List *outboxes = NIL;
	AimCaller *caller = aim_caller_of(statement);
	List *matrices = NIL;
	List *warned = NIL;
	AimCaller none;
	int64 nused = 0;
	ListCell *cell;

	if (caller == NULL)
		aim_caller_init(caller = &none, AIM_DETAIL_NONE);
	foreach (cell, routers)
	{
		AimRouter *router = lfirst(cell);

		router->wanted = caller->wants;
		for (int i = 0; i < router->nroutes; i++)
			matrices = lappend(matrices, router->routes[i].matrix);
		outboxes = list_concat(outboxes, router->outboxes);
	}
	list_sort(outboxes, compare_outboxes);

	foreach (cell, outboxes)
	{
		Outbox *outbox = lfirst(cell);
		const ListCell *next = lnext(outboxes, cell);
		bool is_last = next == NULL || compare_outboxes(cell, next) != 0;
		StringInfo reply = send_message(outbox, is_last);
		ListCell *row;

		if (!is_last)
			continue;
		foreach (row, aim_message_get_rows(reply))
			repeat_warning(matrices, outbox->router->token, lfirst(row), &warned);
		nused += pq_getmsgint64(reply);
		aim_caller_reply_take(reply, outbox->node, matrices, caller);
	}
	return nused;
}
