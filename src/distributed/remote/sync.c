/*
 * sync.c
 *		Keeping the definitions and campaigns of nodes equal to the coordinator's.
 *
 * A change is sent to the nodes in the transaction that makes it.  They commit first, so a failure
 * can leave some ahead of the coordinator, and a restore can leave one behind.  A version counter
 * could not tell those cases from a rollback.  So a node keeps fingerprints (hashes) of the
 * definition and the campaigns that it was last sent.  Each event message carries those that the
 * node should have, and what differs is sent again in full.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "common/hashfn.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "campaign/table/changes.h"
#include "distributed/remote/call.h"
#include "distributed/remote/matrix_spec.h"
#include "distributed/remote/sync.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "store/barrier.h"

/* The fingerprints that are cached with a matrix.  0 means that one is not known. */
typedef struct AimFingerprintCache
{
	AimFingerprints known;
	uint64 campaign_changes; /* the matrix handle's, when the campaigns were read */
} AimFingerprintCache;

/* A node's reply to AIM_REQUEST_STATUS. */
typedef struct Status
{
	bool exists;
	AimFingerprints has;
	AimShape shape;
	int next_input;
	Bitmapset *held;
	int64 first_receipt; /* it can repeat the batches from this one to the last */
	int64 last_batch;
} Status;

/* Hash some bytes into a fingerprint, which is always positive. */
static int64
fingerprint_of(const char *data, Size size_bytes)
{
	return (int64) (hash_bytes_extended((const uint8 *) data, (int) size_bytes, 0) >> 1 | 1);
}

static AimFingerprintCache *
cache_of(AimMatrix *matrix)
{
	if (matrix->fingerprints == NULL)
		matrix->fingerprints = MemoryContextAllocZero(matrix->context, sizeof(AimFingerprintCache));
	return matrix->fingerprints;
}

/*
 * Return a select list of aim_campaign's columns, with these SQL expressions in place of "matrix"
 * and "owner".
 */
char *
aim_sync_campaign_columns_sql(const char *matrix_sql, const char *owner_sql)
{
	Relation table = table_open(aim_extension()->campaign_table, AccessShareLock);
	TupleDesc desc = RelationGetDescr(table);
	StringInfo sql = makeStringInfo();

	for (int i = 0; i < desc->natts; i++)
	{
		const char *name = NameStr(TupleDescAttr(desc, i)->attname);

		if (i > 0)
			appendStringInfoString(sql, ", ");
		if (strcmp(name, "matrix") == 0)
			appendStringInfoString(sql, matrix_sql);
		else
			appendStringInfoString(sql,
								   strcmp(name, "owner") == 0 ? owner_sql : quote_identifier(name));
	}
	table_close(table, AccessShareLock);
	return sql->data;
}

/*
 * Return a matrix's campaigns as the text of an aim_campaign[].  The owner is NULL where it is the
 * matrix's owner, who may have another name on a node.
 */
static char *
write_campaigns(const AimMatrix *matrix)
{
	const char *columns = aim_sync_campaign_columns_sql(
		"NULL", psprintf("NULLIF(owner, '%u')::regrole", matrix->owner));

	return linitial(linitial(
		aim_sql_run_privileged(psprintf("SELECT ARRAY(SELECT ROW(%s) FROM %s.aim_campaign WHERE "
										"matrix = '%u'::regclass ORDER BY id)",
										columns, aim_extension_schema_sql(), matrix->relid))));
}

/* Return the fingerprint of the matrix's spec, which is cached with the matrix. */
int64
aim_sync_definition_fingerprint(AimMatrix *matrix)
{
	AimFingerprints *known = &cache_of(matrix)->known;

	if (known->definition == 0)
	{
		const StringInfoData *spec = aim_matrix_spec_write(matrix);

		known->definition = fingerprint_of(spec->data, spec->len);
	}
	return known->definition;
}

/*
 * Return the cached fingerprint of a locked matrix's campaigns, or 0 if it is unknown or may be out
 * of date.
 */
static int64
cached_campaigns(AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimFingerprintCache *cache = cache_of(matrix);
	uint64 changes;

	aim_barrier_pass(handle);
	changes = aim_handle_get(handle, AIM_VARIABLE_CAMPAIGN_CHANGES);
	if (cache->campaign_changes != changes || aim_changes_exist())
		cache->known.campaigns = 0;
	cache->campaign_changes = changes;
	return cache->known.campaigns;
}

/*
 * Return the text of a matrix's campaigns, and set and cache its fingerprint.  Call
 * cached_campaigns() first, which records the count of changes that the cache is valid for.
 */
static char *
read_campaigns(AimMatrix *matrix, int64 *fingerprint)
{
	char *campaigns = write_campaigns(matrix);

	*fingerprint = fingerprint_of(campaigns, strlen(campaigns));
	cache_of(matrix)->known.campaigns = aim_changes_exist() ? 0 : *fingerprint;
	return campaigns;
}

/* Return the fingerprints that the nodes of a locked matrix should have now. */
AimFingerprints
aim_sync_fingerprints(AimMatrix *matrix)
{
	AimFingerprints wanted = {aim_sync_definition_fingerprint(matrix)};

	wanted.campaigns = cached_campaigns(matrix);
	if (wanted.campaigns == 0)
		pfree(read_campaigns(matrix, &wanted.campaigns));
	return wanted;
}

/*
 * Take the lock for changing a locked matrix's nodes, until the end of the transaction.  This waits
 * for any other transaction that is changing them: between its commit on a node and its commit
 * here, that node would seem to be out of step.
 */
void
aim_sync_lock(Oid relid)
{
	aim_handle_lock(relid, AIM_LOCK_NODES, false, true);
}

static Status
fetch_status(const AimNode *node)
{
	StringInfo reply = aim_call(node, aim_message_request_for(AIM_REQUEST_STATUS, node->uid));
	Status status = {pq_getmsgbyte(reply) != 0};

	if (!status.exists)
		return status;
	status.has.definition = pq_getmsgint64(reply);
	status.has.campaigns = pq_getmsgint64(reply);
	status.shape.nwords = (int) pq_getmsgint(reply, sizeof(uint16));
	status.shape.nrefs = (int) pq_getmsgint(reply, sizeof(uint16));
	status.next_input = (int) pq_getmsgint(reply, sizeof(uint16));
	status.held = aim_message_get_set(reply);
	status.first_receipt = pq_getmsgint64(reply);
	status.last_batch = pq_getmsgint64(reply);
	return status;
}

/* Raise the error for a node whose last batch, "theirs", is before this database's. */
void
aim_sync_report_lost_batches(const AimMatrix *matrix, const AimNode *node, int64 theirs, int64 ours)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("server \"%s\" has lost events of matrix \"%s\"", aim_placement_node_name(node),
				   matrix->name),
			errdetail("It had taken " INT64_FORMAT " batches, and now has " INT64_FORMAT ".", ours,
					  theirs),
			errhint("Recover it to a later point.  To go on without those events, call "
					"aim_adopt_nodes()."));
}

/* Ask a node for the state of its share.  Raises an error if it lacks a shard or a batch. */
static Status
ask_status(const AimMatrix *matrix, const AimNode *node)
{
	int64 last_batch = aim_matrix_is_async(matrix) ? aim_placement_last_batch(node) : 0;
	Status status = fetch_status(node);

	if (bms_is_empty(node->shards))
		return status;
	if (!status.exists)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("server \"%s\" has lost its share of matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errhint("Restore its database, or drop the matrix."));
	if (!bms_is_subset(node->shards, status.held))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("server \"%s\" lacks a shard of matrix \"%s\"",
					   aim_placement_node_name(node), matrix->name),
				errdetail("Its database and this one are of different times."));
	if (status.last_batch < last_batch)
		aim_sync_report_lost_batches(matrix, node, status.last_batch, last_batch);
	return status;
}

/*
 * Set the last batch that aim_node records for a locked node to the nearest number from which
 * exchanges can continue.  Returns by how many batches the node was ahead of this database, which
 * is negative if it was behind.
 */
int64
aim_sync_last_batch(const AimNode *node)
{
	Status status = fetch_status(node);
	int64 old = aim_placement_last_batch(node);
	int64 batch = bms_is_empty(node->shards)
					  ? status.last_batch
					  : Min(Max(old, status.first_receipt - 1), status.last_batch);

	if (batch != old)
		aim_placement_set_last_batch(node, batch);
	return status.last_batch - old;
}

/*
 * Raise an error if a node lacks one of its shards or batches, as after a restore of just one
 * database.  A query would not notice, so a session asks before its first, and again whenever a
 * worker has failed to reach a node.  Nothing is asked in parallel mode, where no call can be made.
 */
void
aim_sync_confirm(const AimMatrix *matrix, AimNode *node)
{
	uint64 epoch = 1;

	if (IsInParallelMode())
		return;
	if (aim_matrix_is_async(matrix) && !RecoveryInProgress())
		epoch += aim_handle_get(aim_handle_open(matrix), AIM_VARIABLE_FORWARDING_FAILURES);
	if (node->confirmed_at != epoch)
		ask_status(matrix, node);
	node->confirmed_at = epoch;
}

/* Send a node the matrix's definition, unless it has it.  Returns its campaigns' fingerprint. */
static int64
send_definition(AimMatrix *matrix, const AimNode *node)
{
	Status status = ask_status(matrix, node);
	int64 wanted = aim_sync_definition_fingerprint(matrix);

	if (status.has.definition != wanted)
	{
		StringInfo request = aim_message_request_for(AIM_REQUEST_DEFINE, matrix->definition->uid);
		const StringInfoData *spec = aim_matrix_spec_write(matrix);

		pq_sendint64(request, wanted);
		pq_sendbytes(request, spec->data, spec->len);
		aim_call(node, request);
	}
	return status.has.campaigns;
}

/*
 * Bring a node's definition of a locked matrix up to date.  A node that has no shard yet gets a
 * share if it lacks one.
 */
void
aim_sync_definition(const AimNode *node)
{
	aim_sync_lock(node->matrix);
	send_definition(aim_matrix_open(node->matrix, NoLock), node);
}

/*
 * Bring a node's definition and campaigns of a locked matrix up to date.
 *
 * The same campaigns can have different texts, as after a change of log_timezone.  So whenever they
 * are sent, the cached fingerprint, which event messages will carry, is recomputed from that text.
 */
void
aim_sync_node(const AimNode *node)
{
	AimMatrix *matrix;
	StringInfo request;
	const char *campaigns = NULL;
	int64 wanted;
	int64 has;

	aim_sync_lock(node->matrix);
	matrix = aim_matrix_open(node->matrix, NoLock);
	has = send_definition(matrix, node);
	wanted = cached_campaigns(matrix);
	if (wanted == 0 || wanted != has)
		campaigns = read_campaigns(matrix, &wanted);
	if (wanted == has)
		return;

	request = aim_message_request_for(AIM_REQUEST_CAMPAIGNS, matrix->definition->uid);
	pq_sendint64(request, wanted);
	aim_message_put_text(request, campaigns);
	aim_call(node, request);
}

/* Raise the error for a node whose fingerprints still differ after AIM_MAX_SEND_ATTEMPTS. */
void
aim_sync_report_outdated(const AimNode *node)
{
	ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
			errmsg("could not bring the definitions and campaigns on server \"%s\" up to date",
				   aim_placement_node_name(node)));
}

/* Bring the definition and campaigns on all nodes of a locked matrix up to date. */
void
aim_sync_matrix(Oid relid)
{
	ListCell *cell;

	aim_sync_lock(relid);
	foreach (cell, aim_placement_nodes(relid))
		aim_sync_node(lfirst(cell));
}

/*
 * Before an attribute is added, reserve the profile offsets and input numbers that any node has
 * used.  A node that was ahead may have taken events into accumulators that this definition never
 * had, and a new attribute must not inherit those.  "matrix" is the caller's private copy.
 */
void
aim_sync_skip_places(const AimMatrix *matrix)
{
	AimDefinition *definition = matrix->definition;
	ListCell *cell;

	foreach (cell, aim_placement_nodes(matrix->relid))
	{
		Status status = ask_status(matrix, lfirst(cell));

		definition->shape.nwords = Max(definition->shape.nwords, status.shape.nwords);
		definition->shape.nrefs = Max(definition->shape.nrefs, status.shape.nrefs);
		definition->next_input = Max(definition->next_input, status.next_input);
	}
}
