/*
 * coordinator.c
 *		Serving only the coordinator that a share belongs to.
 *
 * This guards against mistakes, and is no check of privileges: a caller says itself who it is.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/lsyscache.h"

#include "distributed/node/coordinator.h"
#include "expr/sql.h"
#include "extension/extension.h"
#include "store/handle.h"

AimIdentity aim_coordinator_caller;

/* Return true unless the caller is a copy of a share's coordinator. */
bool
aim_coordinator_is_caller(const AimShare *share)
{
	return share->coordinator == NULL ||
		   aim_identity_compare(&aim_coordinator_caller, share->coordinator) != AIM_KINSHIP_COPY;
}

/* Raise an error if the caller is a copy of a share's coordinator. */
void
aim_coordinator_check(const AimShare *share)
{
	if (!aim_coordinator_is_caller(share))
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("this node serves another coordinator of matrix \"%s\"",
				   get_rel_name(share->matrix)),
			errdetail("The calling database is a copy of that one, or has been replaced by it."),
			errhint("If this node is to serve the calling database instead, call aim_adopt_nodes() "
					"there.  "
					"A copy that has nodes of its own needs ALTER SERVER first."));
}

/*
 * Make the caller a locked share's coordinator.  If another call is doing that, leave it to that
 * one, whose transaction may be long.
 */
void
aim_coordinator_record(AimShare *share)
{
	char *caller = aim_identity_text(&aim_coordinator_caller);

	if (aim_coordinator_caller.is_standby ||
		(share->coordinator != NULL && strcmp(share->coordinator, caller) == 0) ||
		!aim_handle_lock(share->matrix, AIM_LOCK_COORDINATOR, false, false))
		return;
	share->coordinator = caller;
	aim_sql_run_privileged(
		psprintf("UPDATE %s.aim_share SET coordinator = '%s' WHERE uid = " INT64_FORMAT,
				 aim_extension_schema_sql(), caller, share->uid));
	ForceSyncCommit();
}
