/*
 * privileges.c
 *		Checking that the current user may see a matrix's firings.
 *
 * A firing has values of both its profile and its event, so that takes SELECT on the matrix and on
 * its source.  Functions that return firings raise an error without it, and row security hides the
 * rows of the tables.
 */
#include "postgres.h"

#include "fmgr.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "campaign/firing/privileges.h"
#include "matrix/cache.h"
#include "matrix/rights.h"

static void
check_select(Oid relid)
{
	if (SearchSysCacheExists1(RELOID, ObjectIdGetDatum(relid)) &&
		!aim_role_reads_all(relid, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("Seeing firings takes SELECT on the matrix and on its source."),
				errhint("A plain INSERT adds events without returning firings."));
}

/*
 * Raise an error unless the current user may see a matrix's firings.  To return none instead would
 * make a missing grant read as "nothing fired".
 */
void
aim_privileges_check_firings(Oid matrix, Oid source)
{
	check_select(matrix);
	check_select(source);
}

PG_FUNCTION_INFO_V1(aim_shows_firings);

/* aim_shows_firings(matrix regclass): the test of aim_firing's row security. */
Datum
aim_shows_firings(PG_FUNCTION_ARGS)
{
	Oid relid = PG_GETARG_OID(0);
	const AimMatrix *matrix = NULL;
	bool dropped = false;

	if (pg_class_aclcheck_ext(relid, GetUserId(), ACL_SELECT, &dropped) == ACLCHECK_OK)
		matrix = aim_matrix_try_open(relid, AccessShareLock);
	PG_RETURN_BOOL(matrix != NULL && aim_matrix_shows_firings(matrix, GetUserId()));
}
