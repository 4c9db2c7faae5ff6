/*
 * direct.c
 *		Inserting one row into a stream without starting the executor on a plan.
 *
 * For a single event, running a planned INSERT costs as much as all that aim does with the event.
 * Where the plan would add nothing, the row goes to the access method the short way.
 */
#include "postgres.h"

#include "access/xact.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/rel.h"

#include "catalog/extension.h"
#include "catalog/inserter.h"
#include "ingest/direct.h"
#include "ingest/statement.h"

/* Would an INSERT by the current role come to the same? */
bool
aim_direct_is_possible(Relation source)
{
	if (!aim_is_stream(source) || source->rd_rules != NULL || source->rd_rel->relrowsecurity ||
		XactReadOnly ||
		pg_class_aclcheck(RelationGetRelid(source), GetUserId(), ACL_INSERT) != ACLCHECK_OK)
		return false;

	for (int i = 0; source->trigdesc != NULL && i < source->trigdesc->numtriggers; i++)
		if (source->trigdesc->triggers[i].tgfoid != aim_extension()->feed_function)
			return false;
	return true;
}

/* One whole statement.  The stream is locked, and the row is of its type. */
void
aim_direct_insert(Oid stream, Datum row)
{
	AimInserter inserter = aim_inserter_open(stream);
	CommandId statement = inserter.estate->es_output_cid;
	TupleTableSlot *slot =
		table_slot_create(inserter.target->ri_RelationDesc, &inserter.estate->es_tupleTable);

	ExecStoreHeapTupleDatum(PointerGetDatum(DatumGetHeapTupleHeader(row)), slot);
	ExecSimpleRelationInsert(inserter.target, inserter.estate, slot);
	aim_inserter_close(&inserter);
	aim_statement_end(statement);
	CommandCounterIncrement();
}
