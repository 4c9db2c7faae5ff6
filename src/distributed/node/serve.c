/*
 * serve.c
 *		Answering a coordinator's calls.
 *
 * A call runs with the privileges of the role that has connected, so it can do nothing that this
 * role could not do by hand.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "storage/proc.h"
#include "utils/guc.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "ddl/redefine.h"
#include "distributed/node/backfill.h"
#include "distributed/node/coordinator.h"
#include "distributed/node/node.h"
#include "distributed/node/receipts.h"
#include "expr/sandbox.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/rights.h"
#include "pipeline/expire.h"

/* Whether the running call's SQL must not read under the snapshot that the transaction keeps. */
static bool needs_fresh_snapshot;

/*
 * Lock and return the share of the matrix with this uid.  Raises an error if there is none, or the
 * current role does not own it.
 */
static AimOpenShare
open_share(int64 uid, LOCKMODE lockmode)
{
	AimOpenShare open = {NULL, aim_share_find(uid)};

	if (open.share != NULL)
	{
		aim_relation_check_owner(open.share->matrix);
		open.matrix = aim_matrix_open(open.share->matrix, lockmode);

		/* Read its row again, since it may have changed while we waited for the lock. */
		open.share = aim_share_find(uid);
	}
	if (open.share == NULL || open.matrix->definition->uid != uid ||
		open.matrix->definition->kind != AIM_MATRIX_SHARE)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("this database has lost its share of the matrix"),
				errhint("Restore it, or drop the matrix."));
	return open;
}

/*
 * Lock and return the share of the matrix with this uid.  Raises an error as open_share() does, and
 * also if the share serves another coordinator.  A promoted standby takes the place of the old
 * coordinator with its first call that writes.
 */
AimOpenShare
aim_node_open(int64 uid, LOCKMODE lockmode)
{
	AimOpenShare open = open_share(uid, lockmode);

	aim_coordinator_check(open.share);
	if (lockmode != AccessShareLock || aim_share_allows_changes)
		aim_coordinator_record(open.share);
	return open;
}

/* Answer AIM_REQUEST_ADOPT, once the calls of the share's present coordinator have ended. */
static void
adopt(StringInfo request, StringInfo reply)
{
	int64 uid = pq_getmsgint64(request);

	if (aim_share_find(uid) != NULL)
		aim_coordinator_record(open_share(uid, AccessExclusiveLock).share);
}

/* Raise the error for a share that lacks a shard which its coordinator expects it to have. */
void
aim_node_report_lack(const AimMatrix *matrix)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("this node lacks a shard of matrix \"%s\"", matrix->name),
			errdetail("Its database and the coordinator's are of different times."));
}

/*
 * Answer AIM_REQUEST_SQL.  The statement runs under the sandbox's settings, under which the
 * coordinator has written its literals.
 */
static void
run_sql(StringInfo request, StringInfo reply)
{
	const AimShare *share = aim_share_find(pq_getmsgint64(request));
	const char *sql = aim_message_get_text(request);
	AimSandbox sandbox;

	if (share != NULL)
		aim_coordinator_check(share);
	aim_sandbox_enter_settings(&sandbox, session_timezone);
	aim_message_put_rows(reply, needs_fresh_snapshot ? aim_sql_run_fresh(sql) : aim_sql_run(sql));
	aim_sandbox_leave(&sandbox);
}

/* Answer AIM_REQUEST_CLOCK: set aim.clock for the rest of the transaction. */
static void
set_clock(StringInfo request, StringInfo reply)
{
	set_config_option("aim.clock", aim_message_get_text(request), PGC_USERSET, PGC_S_SESSION,
					  GUC_ACTION_LOCAL, true, 0, false);
}

/* Answer AIM_REQUEST_STATUS. */
static void
report_status(StringInfo request, StringInfo reply)
{
	int64 uid = pq_getmsgint64(request);
	bool exists = aim_share_find(uid) != NULL;
	AimOpenShare open;

	pq_sendbyte(reply, exists);
	if (!exists)
		return;
	open = aim_node_open(uid, AccessShareLock);
	pq_sendint64(reply, open.share->has.definition);
	pq_sendint64(reply, open.share->has.campaigns);
	pq_sendint16(reply, open.matrix->definition->shape.nwords);
	pq_sendint16(reply, open.matrix->definition->shape.nrefs);
	pq_sendint16(reply, open.matrix->definition->next_input);
	aim_message_put_set(reply, open.share->held);
	pq_sendint64(reply, aim_receipts_first(open.matrix));
	pq_sendint64(reply, aim_receipts_last(open.matrix));
}

/* Answer AIM_REQUEST_TIMERS: set the shards to check timers for, after any that are firing now. */
static void
set_timed(StringInfo request, StringInfo reply)
{
	AimShare *share = aim_node_open(pq_getmsgint64(request), AccessShareLock).share;

	aim_share_lock_timers(share->matrix, ExclusiveLock);
	share->timed = aim_message_get_set(request);
	aim_share_store(share);
}

/* The handler of each AimRequestKind. */
static const struct
{
	void (*answer)(StringInfo request, StringInfo reply);
	bool changes_share; /* it alters the share itself, and must commit durably */
} kinds[] = {
	[AIM_REQUEST_SQL] = {run_sql, false},
	[AIM_REQUEST_CLOCK] = {set_clock, false},
	[AIM_REQUEST_STATUS] = {report_status, false},
	[AIM_REQUEST_DEFINE] = {aim_node_define, true},
	[AIM_REQUEST_CAMPAIGNS] = {aim_node_take_campaigns, true},
	[AIM_REQUEST_EVENTS] = {aim_node_take_events, false},
	[AIM_REQUEST_EMPTY] = {aim_node_empty, true},
	[AIM_REQUEST_KEEP] = {aim_node_keep, true},
	[AIM_REQUEST_TIMERS] = {set_timed, true},
	[AIM_REQUEST_EXPORT] = {aim_node_export, false},
	[AIM_REQUEST_IMPORT] = {aim_node_import, true},
	[AIM_REQUEST_DROP] = {aim_node_drop, true},
	[AIM_REQUEST_LEAVE] = {aim_node_leave, true},
	[AIM_REQUEST_EXCHANGE] = {aim_node_exchange, false},
	[AIM_REQUEST_AWAIT] = {aim_node_await, false},
	[AIM_REQUEST_ADOPT] = {adopt, true},
	[AIM_REQUEST_FILLED] = {aim_node_end_backfill, true},
};

/* The session state that a call overrides while it runs. */
typedef struct CallSettings
{
	bool allows_changes;
	int lock_timeout_ms;
	int isolation;
	bool needs_fresh_snapshot;
	AimIdentity caller;
} CallSettings;

/* Put a call's settings into effect, and return the previous ones. */
static CallSettings
apply_settings(CallSettings settings)
{
	CallSettings before = {aim_share_allows_changes, LockTimeout, XactIsoLevel,
						   needs_fresh_snapshot, aim_coordinator_caller};

	aim_share_allows_changes = settings.allows_changes;
	LockTimeout = settings.lock_timeout_ms;
	XactIsoLevel = settings.isolation;
	needs_fresh_snapshot = settings.needs_fresh_snapshot;
	aim_coordinator_caller = settings.caller;
	return before;
}

/*
 * Read the rest of a request's header.  Take the snapshots that it lists, and return the settings
 * that the request is to run under.
 *
 * The coordinator's lock_timeout applies here because nothing else ends a deadlock across nodes.
 * postgres_fdw never asks for READ COMMITTED, without which two actions that update the same row
 * would fail, so we switch to it.  That replaces the transaction's snapshot, and the coordinator
 * says when it must not be done; see distributed/remote/snapshot.c.  A DELETE of a READ COMMITTED
 * transaction must then still find the profiles that its scan has read.
 */
static CallSettings
read_settings(StringInfo request, bool changes_share)
{
	int timeout_ms = (int) pq_getmsgint(request, sizeof(int32));
	int flags = pq_getmsgbyte(request);
	bool repeats = (flags & AIM_HEADER_REPEATABLE) != 0 || IsolationIsSerializable();
	bool keeps_snapshot = (flags & AIM_HEADER_KEEPS_SNAPSHOT) != 0 || repeats;
	List *numbers = NIL;

	for (uint32 count = pq_getmsgint(request, sizeof(int32)); count > 0; count--)
		numbers = lappend_int(numbers, (int) pq_getmsgint(request, sizeof(int32)));
	aim_node_keep_snapshots(numbers,
							repeats ? AIM_NODE_SNAPSHOT_TRANSACTION : AIM_NODE_SNAPSHOT_LATEST);

	return (CallSettings){changes_share, timeout_ms > 0 ? timeout_ms : LockTimeout,
						  keeps_snapshot ? XactIsoLevel : XACT_READ_COMMITTED,
						  keeps_snapshot && !repeats, aim_message_get_identity(request)};
}

/* Check a request's protocol, run its handler, and return the reply as a bytea. */
static Datum
answer(StringInfo request)
{
	StringInfo reply = aim_message_begin();
	int protocol = pq_getmsgbyte(request);
	CallSettings before;
	int kind;

	if (protocol != AIM_PROTOCOL)
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("coordinator has a release of aim that this node does not understand"),
			errdetail("It uses protocol %d, and this node protocol %d.", protocol, AIM_PROTOCOL));
	kind = pq_getmsgbyte(request);
	if (kind >= lengthof(kinds))
		aim_message_fail();
	aim_extension_check_current();

	/* The coordinator will count on such a change, whatever synchronous_commit says here. */
	if (kinds[kind].changes_share)
		ForceSyncCommit();

	before = apply_settings(read_settings(request, kinds[kind].changes_share));
	PG_TRY();
	{
		PushActiveSnapshot(GetTransactionSnapshot());
		kinds[kind].answer(request, reply);
		PopActiveSnapshot();
	}
	PG_FINALLY();
	{
		apply_settings(before);
	}
	PG_END_TRY();
	return aim_message_finish(reply);
}

PG_FUNCTION_INFO_V1(aim_serve);

/*
 * The INSTEAD OF INSERT trigger on aim_call: answer the request in the new row, and return a row
 * with the reply, which the caller reads with RETURNING.
 */
Datum
aim_serve(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;
	TupleDesc desc = CALLED_AS_TRIGGER(fcinfo) ? RelationGetDescr(trigger->tg_relation) : NULL;
	Datum message;
	bool isnull;

	if (desc == NULL || !TRIGGER_FIRED_INSTEAD(trigger->tg_event) || desc->natts != 1 ||
		TupleDescAttr(desc, 0)->atttypid != BYTEAOID)
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_serve() must be a trigger on aim_call"));

	message = heap_getattr(trigger->tg_trigtuple, 1, desc, &isnull);
	if (isnull)
		aim_message_fail();
	message = answer(aim_message_open(message));
	return PointerGetDatum(heap_form_tuple(desc, &message, &isnull));
}
