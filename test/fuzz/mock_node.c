/*
 * mock_node.c
 *		A stand-in for postgres_fdw, which connects to nothing.
 *
 * A coordinator calls a node by inserting a request into a foreign table.  Here the reply comes
 *from the SQL function answer() of messages.sql.
 */
#include "postgres.h"

#include "foreign/fdwapi.h"
#include "utils/builtins.h"

static TupleTableSlot *
insert_request(EState *estate, ResultRelInfo *table, TupleTableSlot *slot, TupleTableSlot *planned)
{
	Datum answer = DirectFunctionCall1(regprocin, CStringGetDatum("public.answer"));
	bool isnull;
	Datum reply = OidFunctionCall1(DatumGetObjectId(answer), slot_getattr(slot, 1, &isnull));

	ExecClearTuple(slot);
	slot->tts_values[0] = reply;
	slot->tts_isnull[0] = false;
	return ExecStoreVirtualTuple(slot);
}

PG_FUNCTION_INFO_V1(aim_fuzz_fdw_handler);

/* The wrapper's handler.  Its tables cannot be read. */
Datum
aim_fuzz_fdw_handler(PG_FUNCTION_ARGS)
{
	FdwRoutine *routine = makeNode(FdwRoutine);

	routine->ExecForeignInsert = insert_request;
	PG_RETURN_POINTER(routine);
}
