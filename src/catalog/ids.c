/*
 * ids.c
 *		Drawing ids from the extension's sequences.
 *
 * nextval() would change what lastval() says, and an application that asks for the id of the row it
 * has just inserted would get that of a firing.  So we move the sequence with setval().
 */
#include "postgres.h"

#include "catalog/pg_authid.h"
#include "catalog/pg_class.h"
#include "common/int.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"

#include "catalog/ids.h"

/* NULL, for a sequence that has never been used, is more than DirectFunctionCall1() can take. */
static int64
last_value(Oid sequence)
{
	LOCAL_FCINFO(call, 1);
	Datum value;

	InitFunctionCallInfoData(*call, NULL, 1, InvalidOid, NULL, NULL);
	call->args[0] = (NullableDatum){ObjectIdGetDatum(sequence), false};
	value = pg_sequence_last_value(call);
	return call->isnull ? 0 : DatumGetInt64(value);
}

/* Move the sequence on by "count", from no lower than "floor", and give its new value. */
static int64
advance(Oid sequence, int64 floor, int count)
{
	Oid role;
	int security_context;
	int64 last;

	LockDatabaseObject(RelationRelationId, sequence, 1, ExclusiveLock);
	GetUserIdAndSecContext(&role, &security_context);
	SetUserIdAndSecContext(BOOTSTRAP_SUPERUSERID, security_context | SECURITY_LOCAL_USERID_CHANGE);

	last = last_value(sequence);
	if (pg_add_s64_overflow(Max(last, floor), count, &last))
		ereport(ERROR, errcode(ERRCODE_SEQUENCE_GENERATOR_LIMIT_EXCEEDED),
				errmsg("aim has run out of ids"));
	DirectFunctionCall2(setval_oid, ObjectIdGetDatum(sequence), Int64GetDatum(last));

	SetUserIdAndSecContext(role, security_context);
	UnlockDatabaseObject(RelationRelationId, sequence, 1, ExclusiveLock);
	return last;
}

/* The first of so many consecutive ids.  As with nextval(), a rollback does not give them back. */
int64
aim_ids_reserve(Oid sequence, int count)
{
	return advance(sequence, 0, count) - count + 1;
}

/* Never draw this id, or a lower one, from now on. */
void
aim_ids_pass(Oid sequence, int64 id)
{
	if (id > 0)
		advance(sequence, id, 0);
}
