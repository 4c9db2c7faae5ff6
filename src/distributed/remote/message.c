/*
 * message.c
 *		The format of a coordinator's requests and a node's replies.
 *
 * A message is a bytea.  Anyone may send one, so it is read with the server's pq_getmsg functions,
 * which check bounds.  Text is not converted, since both databases have the same encoding.
 */
#include "postgres.h"

#include "access/xact.h"
#include "fmgr.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/proc.h"

#include "compat.h"
#include "distributed/remote/message.h"
#include "distributed/remote/query_snapshot.h"
#include "expr/sql.h"
#include "matrix/definition.h"

/* The offset of a request's flags: after the varlena header, protocol, kind and timeout. */
#define AIM_FLAGS_OFFSET (VARHDRSZ + 2 + (int) sizeof(int32))

/* Begin an empty message, in the current memory context. */
StringInfo
aim_message_begin(void)
{
	StringInfo message = palloc(sizeof(StringInfoData));

	pq_begintypsend(message);
	return message;
}

static void
put_identity(StringInfo request, const AimIdentity *identity)
{
	pq_sendint64(request, identity->system);
	pq_sendint32(request, identity->database);
	pq_sendbyte(request, identity->is_standby);
	pq_sendint32(request, identity->timeline);
	pq_sendint32(request, identity->promoted_from);
	pq_sendint64(request, identity->inode);
}

/* Read the identity that ends a request's header. */
AimIdentity
aim_message_get_identity(StringInfo request)
{
	AimIdentity identity;

	identity.system = pq_getmsgint64(request);
	identity.database = pq_getmsgint(request, sizeof(uint32));
	identity.is_standby = pq_getmsgbyte(request) != 0;
	identity.timeline = pq_getmsgint(request, sizeof(uint32));
	identity.promoted_from = pq_getmsgint(request, sizeof(uint32));
	identity.inode = pq_getmsgint64(request);
	return identity;
}

/* Begin a request.  The node runs it under READ COMMITTED, unless told to keep its snapshot. */
StringInfo
aim_message_request(AimRequestKind kind)
{
	StringInfo message = aim_message_begin();
	List *snapshots = aim_query_snapshot_announce();
	ListCell *cell;

	pq_sendbyte(message, AIM_PROTOCOL);
	pq_sendbyte(message, kind);
	pq_sendint32(message, LockTimeout);
	Assert(message->len == AIM_FLAGS_OFFSET);
	pq_sendbyte(message, IsolationUsesXactSnapshot() ? AIM_HEADER_REPEATABLE : 0);
	pq_sendint32(message, list_length(snapshots));
	foreach (cell, snapshots)
		pq_sendint32(message, lfirst_int(cell));
	list_free(snapshots);
	put_identity(message, aim_identity_own());
	return message;
}

/* Have the node run this request without replacing the snapshot that its transaction has. */
void
aim_message_keep_snapshot(StringInfo request)
{
	request->data[AIM_FLAGS_OFFSET] |= AIM_HEADER_KEEPS_SNAPSHOT;
}

/* Begin a request about the share with this uid. */
StringInfo
aim_message_request_for(AimRequestKind kind, int64 uid)
{
	StringInfo message = aim_message_request(kind);

	pq_sendint64(message, uid);
	return message;
}

/* Return a finished message as a bytea, which points into the message's buffer. */
Datum
aim_message_finish(StringInfo message)
{
	return PointerGetDatum(pq_endtypsend(message));
}

/* Copy a received bytea into the current memory context, as a message to read from. */
StringInfo
aim_message_open(Datum bytes)
{
	const bytea *value = DatumGetByteaPP(bytes);
	StringInfo message = makeStringInfo();

	appendBinaryStringInfo(message, VARDATA_ANY(value), (int) VARSIZE_ANY_EXHDR(value));
	return message;
}

/* Raise the error for a malformed message. */
void
aim_message_fail(void)
{
	ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION), errmsg("invalid message from aim"));
}

/* Append a string, which may be NULL, preceded by its length. */
void
aim_message_put_text(StringInfo message, const char *text)
{
	int size_bytes = text != NULL ? (int) strlen(text) : -1;

	pq_sendint32(message, size_bytes);
	if (text != NULL)
		pq_sendbytes(message, text, size_bytes);
}

/* Read a string that may be NULL, and verify its encoding. */
static char *
get_optional_text(StringInfo message)
{
	int size_bytes = (int) pq_getmsgint(message, sizeof(int32));
	const char *text;

	if (size_bytes == -1)
		return NULL;
	text = pq_getmsgbytes(message, size_bytes);
	pg_verifymbstr(text, size_bytes, false);
	return pnstrdup(text, size_bytes);
}

/* Read a string into the current memory context.  Raises an error if it is NULL or invalid. */
char *
aim_message_get_text(StringInfo message)
{
	char *text = get_optional_text(message);

	if (text == NULL)
		aim_message_fail();
	return text;
}

/* Append a set of shards. */
void
aim_message_put_set(StringInfo message, const Bitmapset *set)
{
	aim_message_put_text(message, aim_sql_from_set(set));
}

/* Read a set of shards. */
Bitmapset *
aim_message_get_set(StringInfo message)
{
	return aim_sql_to_set(aim_message_get_text(message), AIM_MAX_SHARDS);
}

/* Append rows as aim_sql_run() returns them: a list of lists of strings, which may be NULL. */
void
aim_message_put_rows(StringInfo message, const List *rows)
{
	ListCell *row;
	ListCell *value;

	pq_sendint32(message, list_length(rows));
	foreach (row, rows)
	{
		pq_sendint32(message, list_length(lfirst(row)));
		foreach (value, (List *) lfirst(row))
			aim_message_put_text(message, lfirst(value));
	}
}

/* Read what aim_message_put_rows() has written.  The caller must check each row's length. */
List *
aim_message_get_rows(StringInfo message)
{
	List *rows = NIL;

	for (uint32 nrows = pq_getmsgint(message, sizeof(int32)); nrows > 0; nrows--)
	{
		List *row = NIL;

		CHECK_FOR_INTERRUPTS();
		for (uint32 nvalues = pq_getmsgint(message, sizeof(int32)); nvalues > 0; nvalues--)
			row = lappend(row, get_optional_text(message));
		rows = lappend(rows, row);
	}
	return rows;
}
