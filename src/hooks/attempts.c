/*
 * attempts.c
 *		Refusing commands after which the values in patterns' attempts would mean something else.
 *
 * Those values are packed rows, as queued events are.  campaign/table/follow.c checks that a
 * column's new type is a wider one.  This file handles the changes that parsing the pattern again
 * would not reveal.
 */
#include "postgres.h"

#include "catalog/objectaddress.h"
#include "catalog/pg_class.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "campaign/table/condition.h"
#include "campaign/table/follow.h"
#include "hooks/attempts.h"
#include "matrix/dependents.h"

/* An AimPatternTest: do its attempts keep values from the column with this ObjectAddress? */
static bool
keeps_column(const AimMatrix *matrix, const AimPattern *pattern, const void *arg)
{
	const ObjectAddress *column = arg;
	ListCell *var;

	foreach (var, aim_pattern_kept_columns(pattern))
		if (lfirst_node(Var, var)->varattno == column->objectSubId &&
			aim_condition_relation(matrix, aim_var_column(lfirst(var)).scope) == column->objectId)
			return true;
	return false;
}

/*
 * Raise an error if a pattern of these matrices keeps values of a column that USING is about to
 * compute anew.
 */
void
aim_attempts_check_using(const List *matrices, Oid relid, AttrNumber attno)
{
	ObjectAddress column = {RelationRelationId, relid, attno};
	ListCell *matrix;

	foreach (matrix, matrices)
	{
		const char *name = aim_follow_find_pattern(lfirst_oid(matrix), keeps_column, &column);

		if (name != NULL)
			ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
					errmsg("cannot compute new values for column \"%s\" with USING",
						   get_attname(relid, attno, false)),
					errdetail("Campaign \"%s\" of matrix \"%s\" keeps its values in its attempts.",
							  name, get_rel_name(lfirst_oid(matrix))),
					errhint("Change or delete the campaign first."));
	}
}

/* An AimPatternTest: do its attempts keep values that contain the type with this OID? */
static bool
keeps_type(const AimMatrix *matrix, const AimPattern *pattern, const void *type)
{
	ListCell *cell;

	foreach (cell, pattern->values)
		if (aim_key_type_is_built_on(getBaseType(((AimPatternValue *) lfirst(cell))->var->vartype),
									 *(const Oid *) type))
			return true;
	return false;
}

/*
 * List the matrices whose patterns could get values of a type, with these dependents: from a
 * column, a cast or a function.
 */
static List *
list_candidates(Oid type, const List *dependents)
{
	AimMentionSearch search = {NIL, .only_types = true};
	List *matrices = NIL;
	ListCell *cell;

	foreach (cell, dependents)
	{
		const ObjectAddress *object = lfirst(cell);

		if (object->classId == TypeRelationId)
			search.names = lappend(search.names, format_type_be_qualified(object->objectId));
		else if (object->classId == ProcedureRelationId)
		{
			search.names = lappend(search.names, get_func_name(object->objectId));
			search.only_types = false;
		}
		else if (object->classId == RelationRelationId &&
				 object->objectId != get_typ_typrelid(type))
			matrices = list_concat_unique_oid(
				matrices, aim_dependents_find(RelationRelationId, object->objectId).matrices);
	}
	return list_concat_unique_oid(matrices, aim_mentions_find_matrices(&search));
}

/*
 * Raise an error if attempts may hold values of a type whose text a command has changed.
 * "dependents" lists the ObjectAddresses that depend on the type.
 */
void
aim_attempts_check_type(Oid type, const List *dependents)
{
	ListCell *matrix;

	foreach (matrix, list_candidates(type, dependents))
	{
		const char *name = aim_follow_find_pattern(lfirst_oid(matrix), keeps_type, &type);

		if (name != NULL)
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot change how values of type %s are written", format_type_be(type)),
					errdetail("Campaign \"%s\" of matrix \"%s\" keeps them in its attempts.", name,
							  get_rel_name(lfirst_oid(matrix))),
					errhint("Change or delete the campaign first."));
	}
}
