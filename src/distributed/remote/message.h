/*
 * message.h
 *		The format of a coordinator's requests and a node's replies.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_MESSAGE_H
#define AIM_DISTRIBUTED_REMOTE_MESSAGE_H

#include "libpq/pqformat.h"
#include "nodes/bitmapset.h"
#include "nodes/pg_list.h"

#include "compat.h"
#include "distributed/placement/identity.h"

/*
 * The kinds of request.  Each request has a header of AIM_PROTOCOL, the kind, lock_timeout, the
 * flags below, the count and numbers of the snapshots in use, and the caller's identity.  The
 * comments here list what follows the header, and after "->" the reply.  Integers are in network
 * byte order.
 */
typedef enum AimRequestKind
{
	AIM_REQUEST_SQL,	/* uid, text -> rows */
	AIM_REQUEST_CLOCK,	/* the value of aim.clock for the rest of the transaction */
	AIM_REQUEST_STATUS, /* uid -> whether it exists; fingerprints, shape, next input, shards, first
						   and last receipt */
	AIM_REQUEST_DEFINE, /* uid, fingerprint, and what matrix_spec.c writes */
	AIM_REQUEST_CAMPAIGNS, /* uid, fingerprint, the text of an aim_campaign[] */
	AIM_REQUEST_EVENTS,	   /* see router.c */
	AIM_REQUEST_EMPTY,	   /* uid: empty all profiles, before a backfill */
	AIM_REQUEST_KEEP,	   /* uid, shards: remove other profiles; a byte if some remain */
	AIM_REQUEST_TIMERS,	   /* uid, shards: check timers for just those */
	AIM_REQUEST_EXPORT,	   /* uid, shard, first slot -> next slot, or 0 at the end; records */
	AIM_REQUEST_IMPORT,	   /* uid, shard, records */
	AIM_REQUEST_DROP,	   /* uid -> whether the share has stayed, for another coordinator */
	AIM_REQUEST_LEAVE,	   /* uid -> whether the share has stayed, for its firings */
	AIM_REQUEST_EXCHANGE,  /* see exchange.c */
	AIM_REQUEST_AWAIT,	   /* uid: wait while the share's worker applies a long backlog */
	AIM_REQUEST_ADOPT,	   /* uid: serve the caller from now on */
	AIM_REQUEST_FILLED,	   /* uid: end the backfill that AIM_REQUEST_EMPTY began */
} AimRequestKind;

/* The flags in a request's header. */
#define AIM_HEADER_KEEPS_SNAPSHOT 0x01 /* the node must not replace its transaction's snapshot */
#define AIM_HEADER_REPEATABLE 0x02	   /* the coordinator is above READ COMMITTED */

/*
 * The protocol's version; a node refuses any other.  It also covers what messages carry: the
 * columns of aim_campaign and aim_firing, the text of a definition, the log's records, the rows of
 * a queue, and which shard a key belongs to.
 */
#define AIM_PROTOCOL 2

/* Events and profiles travel in pieces of about this size. */
#define AIM_MESSAGE_BYTES (1024 * 1024)

extern StringInfo aim_message_begin(void);
extern StringInfo aim_message_request(AimRequestKind kind);
extern StringInfo aim_message_request_for(AimRequestKind kind, int64 uid);
extern AimIdentity aim_message_get_identity(StringInfo request);
extern void aim_message_keep_snapshot(StringInfo request);
extern Datum aim_message_finish(StringInfo message);
extern StringInfo aim_message_open(Datum bytes);

extern void aim_message_put_text(StringInfo message, const char *text);
extern char *aim_message_get_text(StringInfo message);
extern void aim_message_put_set(StringInfo message, const Bitmapset *set);
extern Bitmapset *aim_message_get_set(StringInfo message);
extern void aim_message_put_rows(StringInfo message, const List *rows);
extern List *aim_message_get_rows(StringInfo message);
pg_noreturn extern void aim_message_fail(void);

#endif
