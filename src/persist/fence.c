/*
 * fence.c
 *		Keeping another database's rows out of the state and log tables.
 *
 * A subscription, or a data-only restore, would bring these rows along with the source's, which
 * count as they arrive.  So each table has a trigger that refuses them, its *fence*.  A whole
 * restore creates it after the data, and --disable-triggers switches it off along with the feeds.
 * We ourselves write below the executor.
 */
#include "postgres.h"

#include "commands/trigger.h"
#include "replication/logicalworker.h"
#include "utils/rel.h"

#include "catalog/extension.h"
#include "persist/fence.h"
#include "settings.h"

/*
 * A flush would collide with the rows that a restore is bringing.  The caller's RowExclusiveLock
 * keeps one from starting.
 */
void
aim_fence_check_flush(const AimMatrix *matrix, Relation state)
{
	Oid function = aim_extension()->fence_function;

	for (int i = 0; state->trigdesc != NULL && i < state->trigdesc->numtriggers; i++)
		if (state->trigdesc->triggers[i].tgfoid == function &&
			state->trigdesc->triggers[i].tgenabled == TRIGGER_DISABLED)
			ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
					errmsg("could not flush matrix \"%s\" while its data is being restored",
						   matrix->name),
					errhint("If no restore is running, enable the triggers of \"%s\".",
							RelationGetRelationName(state)));
}

PG_FUNCTION_INFO_V1(aim_fence);

Datum
aim_fence(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;

	if (!CALLED_AS_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("aim_fence() must be called as a trigger"));
	if (IsLogicalWorker())
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("cannot replicate into \"%s\", which is part of a matrix",
					   RelationGetRelationName(trigger->tg_relation)),
				errhint("Subscribe to a publication of the source alone."));
	if (aim_settings_restoring())
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("cannot restore data into \"%s\" while its matrix takes events",
					   RelationGetRelationName(trigger->tg_relation)),
				errhint("A data-only restore needs --disable-triggers."));

	return PointerGetDatum(TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple
																	  : trigger->tg_trigtuple);
}
