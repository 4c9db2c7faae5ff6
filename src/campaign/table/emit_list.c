/*
 * emit_list.c
 *		Parsing a campaign's emit_to and emit.
 *
 * The select list becomes a list of TargetEntry in the order of the target's columns.  Each has its
 * column's number as resno, so that it follows a rename, and is coerced to that column's type.
 *
 * A node does not have the target.  There the items of a resolved list keep their order and types.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "nodes/makefuncs.h"
#include "parser/parse_target.h"
#include "parser/parsetree.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/syscache.h"

#include "campaign/table/condition.h"
#include "campaign/table/emit_list.h"
#include "compat.h"
#include "extension/extension.h"

/*
 * Return the relation that emit_to names under the current search_path, and lock it.  Raises an
 * error if a campaign cannot insert into it.
 */
Oid
aim_emit_list_find_target(const char *name)
{
	Oid relid = RangeVarGetRelid(makeRangeVarFromNameList(stringToQualifiedNameList(name, NULL)),
								 AccessShareLock, false);
	char kind = get_rel_relkind(relid);
	const char *problem = NULL;

	if (kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE &&
		kind != RELKIND_FOREIGN_TABLE && kind != RELKIND_VIEW)
		problem = "It is not a table.";
	else if (aim_relid_is_matrix(relid))
		problem = "It is a matrix. Emit to its source.";
	else if (OidIsValid(aim_parts_matrix_of(relid)) || aim_extension_has_relation(relid))
		problem = "It belongs to aim itself.";
	else if (get_rel_persistence(relid) == RELPERSISTENCE_TEMP)
		problem = "It is temporary.";

	if (problem != NULL)
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("cannot emit to \"%s\"", get_rel_name(relid)),
				errdetail_internal("%s", problem));
	return relid;
}

/* Return the number of the target's column that an item of the select list is for. */
static AttrNumber
find_column(const AimParser *parser, Oid target, const ResTarget *item)
{
	const char *name = item->name != NULL ? item->name : FigureIndexColname(item->val);
	HeapTuple column = name != NULL ? SearchSysCacheAttName(target, name) : NULL;
	Form_pg_attribute form = column != NULL ? (Form_pg_attribute) GETSTRUCT(column) : NULL;
	AttrNumber attno;

	if (name == NULL)
		ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
				errmsg("a value to emit must name its column"),
				errhint("Write \"expression AS column\"."),
				parser_errposition(parser->pstate, item->location));
	if (form == NULL || form->attnum <= 0)
		ereport(
			ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("column \"%s\" of relation \"%s\" does not exist", name, get_rel_name(target)),
			parser_errposition(parser->pstate, item->location));
	if (form->attgenerated || form->attidentity == ATTRIBUTE_IDENTITY_ALWAYS)
		ereport(ERROR, errcode(ERRCODE_GENERATED_ALWAYS),
				errmsg("cannot emit a value for generated column \"%s\"", name),
				parser_errposition(parser->pstate, item->location));
	attno = form->attnum;
	ReleaseSysCache(column);
	return attno;
}

/* Analyze an item of the select list for a target, and return "entries" with it added. */
static List *
add_for_target(List *entries, AimParser *parser, Oid target, const ResTarget *item)
{
	AttrNumber attno = find_column(parser, target, item);
	char *name = get_attname(target, attno, false);
	int position = 0;

	while (position < list_length(entries) &&
		   list_nth_node(TargetEntry, entries, position)->resno < attno)
		position++;
	if (get_tle_by_resno(entries, attno) != NULL)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
				errmsg("column \"%s\" is emitted more than once", name),
				parser_errposition(parser->pstate, item->location));
	return list_insert_nth(
		entries, position,
		makeTargetEntry(aim_parser_transform_assigned(parser, item->val, target, attno), attno,
						name, false));
}

/*
 * Analyze an item of the select list, and return "entries" with it added.  "target" is invalid on a
 * node.
 */
List *
aim_emit_list_add(List *entries, AimParser *parser, Oid target, const ResTarget *item)
{
	if (OidIsValid(target))
		return add_for_target(entries, parser, target, item);
	return lappend(entries, makeTargetEntry(
								aim_parser_transform(parser, item->val),
								(AttrNumber) (list_length(entries) + 1),
								item->name != NULL ? item->name : FigureColname(item->val), false));
}

/* Parse the select list of a campaign with a condition; see aim_condition_parse(). */
List *
aim_emit_list_parse(const AimMatrix *matrix, Oid target, const char *text, bool is_resolved)
{
	List *entries = NIL;
	AimParser parser;
	ListCell *cell;

	aim_condition_begin(&parser, "emit", matrix, text, is_resolved);
	foreach (cell, aim_parser_raw_list(&parser))
		entries = aim_emit_list_add(entries, &parser, target, lfirst(cell));
	aim_parser_end(&parser);
	return entries;
}

/* Raise an error unless a role may insert into these columns of a target. */
void
aim_emit_list_check_rights(Oid target, const List *entries, Oid role)
{
	ListCell *cell;

	foreach (cell, pg_class_aclcheck(target, role, ACL_INSERT) == ACLCHECK_OK ? NIL : entries)
		if (pg_attribute_aclcheck(target, lfirst_node(TargetEntry, cell)->resno, role,
								  ACL_INSERT) != ACLCHECK_OK)
			ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
					errmsg("permission denied for table %s", get_rel_name(target)),
					errdetail("A campaign's owner must be able to insert what it emits."));
}
