/*
 * shards.c
 *		Copying shards out of a share and into it, and removing them.
 *
 * No writer is at work on a shard that is being copied, since the coordinator has locked it.  But
 * the transaction that copies it may itself have applied queued events.
 * Profiles travel as the log records that the new node then writes.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "distributed/node/node.h"
#include "distributed/placement/shard.h"
#include "expr/sandbox.h"
#include "persist/batch.h"
#include "persist/load.h"
#include "persist/snapshot_read.h"
#include "persist/uncached.h"
#include "store/barrier.h"
#include "store/claim.h"
#include "store/keyset.h"
#include "store/row.h"

/* A pass over a share's profiles. */
typedef struct Pass
{
	const AimMatrix *matrix;
	AimMatrixHandle *handle;
	AimStore *store;
	AimSandbox sandbox; /* entered throughout, to encode and decode keys and values */
	MemoryContext caller;
	MemoryContext scratch; /* current throughout */

	/* These are set if it changes profiles. */
	AimWriteSet *writes;
	AimBatch batch;
} Pass;

static void
begin_pass(Pass *pass, const AimMatrix *matrix)
{
	*pass = (Pass){matrix, aim_handle_open(matrix)};
	pass->store = aim_load_store(pass->handle, matrix);
	aim_barrier_pass(pass->handle);
	aim_sandbox_enter(&pass->sandbox, matrix->owner, matrix->zone);
	pass->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "aim shard", ALLOCSET_DEFAULT_SIZES);
	pass->caller = MemoryContextSwitchTo(pass->scratch);
}

/* Claim the profiles, and begin a batch.  Returns the position of each in the write set. */
static uint32 *
claim(Pass *pass, AimClaim *claims, uint32 count)
{
	MemoryContext scratch = MemoryContextSwitchTo(pass->caller);
	uint32 *writes = palloc_extended(count * sizeof(uint32), MCXT_ALLOC_HUGE);

	pass->writes = aim_writes_open(pass->handle, pass->store);
	aim_claim_keys(pass->writes, claims, count, writes);
	aim_uncached_fetch(pass->matrix, pass->writes);
	aim_batch_begin(&pass->batch, pass->matrix, pass->writes);
	aim_batch_enter_sandbox(&pass->batch);
	MemoryContextSwitchTo(scratch);
	return writes;
}

static void
end_pass(Pass *pass)
{
	MemoryContextSwitchTo(pass->caller);
	if (pass->writes != NULL)
	{
		aim_batch_leave_sandbox(&pass->batch);
		aim_batch_end(&pass->batch);
	}
	aim_sandbox_leave(&pass->sandbox);
	MemoryContextDelete(pass->scratch);
}

/* The arguments of add_if_wanted(). */
typedef struct Selection
{
	const AimMatrix *matrix;
	const Bitmapset *shards;
	bool is_inside; /* are the keys of those shards wanted, or those of all others? */
	AimKeySet *keys;
} Selection;

/* An AimKeyVisitor: add a key to a Selection, if its shard is one that is wanted. */
static void
add_if_wanted(AimKey key, TimestampTz last_event_at, void *arg)
{
	const Selection *selection = arg;

	if (bms_is_member(aim_shard_of_key(selection->matrix, key.word), selection->shards) ==
		selection->is_inside)
		aim_keyset_add(selection->keys, &key);
}

/* Return the keys of the profiles that are inside some shards, or else outside them. */
static AimClaim *
select_keys(const AimMatrix *matrix, const Bitmapset *shards, bool is_inside, uint32 *count)
{
	Selection selection = {matrix, shards, is_inside, aim_keyset_create(matrix->key)};
	AimSandbox sandbox;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	aim_snapshot_read_visit_keys(matrix, add_if_wanted, &selection);
	aim_sandbox_leave(&sandbox);
	return aim_keyset_finish(selection.keys, count);
}

/* The keys of the shard that is being exported. */
static struct
{
	MemoryContext context; /* a child of TopTransactionContext; NULL if there is no export */
	MemoryContextCallback at_end;
	Oid relid;
	int shard;
	const AimClaim *keys;
	uint32 nkeys;
} exported;

static void
forget_export(void *unused)
{
	exported.context = NULL;
}

static void
begin_export(const AimMatrix *matrix, int shard)
{
	MemoryContext caller;

	if (exported.context != NULL)
		MemoryContextDelete(exported.context);
	exported.context =
		AllocSetContextCreate(TopTransactionContext, "aim export", ALLOCSET_DEFAULT_SIZES);
	exported.at_end = (MemoryContextCallback){forget_export};
	MemoryContextRegisterResetCallback(exported.context, &exported.at_end);

	exported.relid = InvalidOid;
	caller = MemoryContextSwitchTo(exported.context);
	exported.keys = select_keys(matrix, bms_make_singleton(shard), true, &exported.nkeys);
	MemoryContextSwitchTo(caller);
	exported.relid = matrix->relid;
	exported.shard = shard;
}

/*
 * Answer a request for the profiles of a shard, from a given position on.  The reply has as many as
 * fit in a message, and the position to go on from in this transaction, or 0 after the last.
 */
void
aim_node_export(StringInfo request, StringInfo reply)
{
	const AimMatrix *matrix = aim_node_open(pq_getmsgint64(request), AccessShareLock).matrix;
	int shard = (int) pq_getmsgint(request, sizeof(int32));
	uint32 next = pq_getmsgint(request, sizeof(uint32));
	StringInfo records = makeStringInfo();
	StringInfo body = makeStringInfo();
	Pass pass;

	if (next == 0 && shard >= 0 && shard < matrix->definition->nshards)
		begin_export(matrix, shard);
	if (exported.context == NULL || exported.relid != matrix->relid || exported.shard != shard)
		aim_message_fail();

	begin_pass(&pass, matrix);
	for (; next < exported.nkeys && records->len < AIM_MESSAGE_BYTES; next++)
	{
		AimKey key = {exported.keys[next].word, exported.keys[next].hash};
		AimRef version;

		CHECK_FOR_INTERRUPTS();
		MemoryContextReset(pass.scratch);
		version = aim_uncached_copy_version(matrix, pass.store, key);
		if (!aim_store_profile_exists(version))
			continue;
		resetStringInfo(body);
		aim_encode_profile(body, matrix->layout, version);
		aim_encode_record(records, matrix,
						  &(AimRecord){AIM_RECORD_PROFILE, key.word, .profile = body->data,
									   .profile_bytes = body->len},
						  NULL);
	}
	pq_sendint32(reply, next < exported.nkeys ? next : 0);
	pq_sendbytes(reply, records->data, records->len);
	end_pass(&pass);
}

/* Answer a request to store profiles that another node has exported, and to hold their shard. */
void
aim_node_import(StringInfo request, StringInfo reply)
{
	AimOpenShare open = aim_node_open(pq_getmsgint64(request), RowExclusiveLock);
	uint32 shard = pq_getmsgint(request, sizeof(uint32));
	const uint8 *start = (const uint8 *) request->data + request->cursor;
	AimDecoder decoder = {open.matrix, AIM_PART_LOG, start, start + request->len - request->cursor,
						  .layout = open.matrix->layout};
	AimKeySet *keys = aim_keyset_create(open.matrix->key);
	List *records = NIL;
	AimClaim *claims;
	uint32 *writes;
	uint32 count;
	AimRecord record;
	AimKey key;
	Pass pass;

	if (shard >= (uint32) open.matrix->definition->nshards)
		aim_message_fail();

	begin_pass(&pass, open.matrix);
	while (aim_decode_record(&decoder, &record, &key))
	{
		if (record.kind != AIM_RECORD_PROFILE || aim_key_is_lost(key) ||
			aim_keyset_add(keys, &key) != (uint32) list_length(records))
			aim_message_fail();
		records = lappend(records, memcpy(palloc(sizeof(record)), &record, sizeof(record)));
	}
	claims = aim_keyset_finish(keys, &count);
	writes = claim(&pass, claims, count);
	for (int i = 0; i < list_length(records); i++)
	{
		CHECK_FOR_INTERRUPTS();
		aim_batch_apply(&pass.batch, &pass.writes->writes[writes[i]], list_nth(records, i));
	}
	end_pass(&pass);

	open.share->held = bms_add_member(open.share->held, (int) shard);
	aim_share_store(open.share);
}

/*
 * Answer a request to hold only certain shards, and remove the profiles of all others.  A removal
 * brings the profile into memory.  So unless all are there, this gives up just one shard, and
 * replies with a byte if the request has to be repeated in another transaction.
 */
void
aim_node_keep(StringInfo request, StringInfo reply)
{
	AimOpenShare open = aim_node_open(pq_getmsgint64(request), RowExclusiveLock);
	Bitmapset *shards = aim_message_get_set(request);
	const Bitmapset *stale;
	AimClaim *claims;
	uint32 *writes;
	uint32 count;
	Pass pass;

	if (bms_equal(shards, open.share->held))
		return;
	if (!bms_is_empty(open.share->held) && !bms_is_subset(shards, open.share->held))
		aim_node_report_lack(open.matrix);

	stale = bms_difference(open.share->held, shards);
	if (bms_membership(stale) == BMS_MULTIPLE &&
		!aim_store_is_complete(aim_load_store(aim_handle_open(open.matrix), open.matrix)))
	{
		shards = bms_del_member(bms_copy(open.share->held), bms_next_member(stale, -1));
		pq_sendbyte(reply, true);
	}

	claims = select_keys(open.matrix, shards, false, &count);
	begin_pass(&pass, open.matrix);
	writes = claim(&pass, claims, count);
	for (const AimClaim *other = claims; other < claims + count; other++)
	{
		CHECK_FOR_INTERRUPTS();
		aim_batch_apply(&pass.batch, &pass.writes->writes[writes[other->number]],
						&(AimRecord){AIM_RECORD_REMOVAL, other->word});
		MemoryContextReset(pass.scratch);
	}
	end_pass(&pass);

	open.share->held = shards;
	aim_share_store(open.share);
}
