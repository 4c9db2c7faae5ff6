/*
 * rights.c
 *		What a role may do with a matrix, its source or another relation.
 */
#include "postgres.h"

#include "catalog/objectaddress.h"
#include "catalog/pg_authid.h"
#include "catalog/pg_class.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"

#include "compat.h"
#include "matrix/rights.h"

/*
 * Raise an error unless the current user owns the relation.  Call this before taking a lock, so
 * that a role without rights cannot block the relation's users.
 */
void
aim_relation_check_owner(Oid relid)
{
	if (!object_ownercheck(RelationRelationId, relid, GetUserId()))
		aclcheck_error(ACLCHECK_NOT_OWNER, get_relkind_objtype(get_rel_relkind(relid)),
					   get_rel_name(relid));
}

/*
 * Raise an error unless the current user owns a matrix or may write its campaigns.  Like
 * aim_relation_check_owner(), this needs no lock.
 */
void
aim_relation_check_trigger(Oid relid)
{
	if (!object_ownercheck(RelationRelationId, relid, GetUserId()) &&
		pg_class_aclcheck(relid, GetUserId(), ACL_TRIGGER) != ACLCHECK_OK)
		aclcheck_error(ACLCHECK_NO_PRIV, get_relkind_objtype(get_rel_relkind(relid)),
					   get_rel_name(relid));
}

/*
 * Return true if a relation has rows of its own.  What a view or a foreign table returns can depend
 * on who reads it.
 */
bool
aim_relation_stores_rows(Oid relid)
{
	char kind = get_rel_relkind(relid);

	return kind == RELKIND_RELATION || kind == RELKIND_PARTITIONED_TABLE || kind == RELKIND_MATVIEW;
}

/* Return true if the role has a privilege on the relation, and false if that has been dropped. */
static bool
has_privilege(Oid relid, Oid role, AclMode privilege)
{
	bool is_missing = false;

	return pg_class_aclcheck_ext(relid, role, privilege, &is_missing) == ACLCHECK_OK;
}

/* Return true if the role may read every column of every row of the relation. */
bool
aim_role_reads_all(Oid relid, Oid role)
{
	return has_privilege(relid, role, ACL_SELECT) &&
		   check_enable_rls(relid, role, true) != RLS_ENABLED;
}

/* Return true if the role may delete every row of the relation. */
bool
aim_role_deletes_all(Oid relid, Oid role)
{
	return has_privilege(relid, role, ACL_DELETE) &&
		   check_enable_rls(relid, role, true) != RLS_ENABLED;
}

/*
 * Return true if the role may see the matrix's firings and its campaigns' errors.  Both reveal
 * something of a profile and of an event, so the role must be able to read all of the matrix and
 * all of its source.
 */
bool
aim_matrix_shows_firings(const AimMatrix *matrix, Oid role)
{
	return aim_role_reads_all(matrix->relid, role) &&
		   aim_role_reads_all(matrix->definition->source, role);
}

/*
 * Return true if the role may see how often a matrix's campaigns have matched, fired and failed:
 * if it may see all statistics, as pg_monitor may, or the campaigns, or their firings.  This needs
 * no lock.
 */
bool
aim_role_sees_counters(Oid matrix, Oid role)
{
	if (!aim_relid_is_matrix(matrix))
		return false;
	return has_privs_of_role(role, ROLE_PG_READ_ALL_STATS) ||
		   has_privilege(matrix, role, ACL_TRIGGER) ||
		   (aim_role_reads_all(matrix, role) &&
			aim_role_reads_all(aim_parts_source_of(matrix), role));
}

/* Raise an error unless a role may own a campaign with closes_profile, which deletes profiles. */
void
aim_matrix_check_closer(const AimMatrix *matrix, Oid owner)
{
	if (!aim_role_deletes_all(matrix->relid, owner))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", matrix->name),
				errdetail("With closes_profile, a campaign's owner must be able to delete any "
						  "profile."));
}
