/*
 * rebind.c
 *		Binding a definition to source columns that have another table or type.
 *
 * The expressions are parsed again, by the columns' names.  Where an input is then held in another
 * form, its attributes get new accumulators, and the stored profiles are converted.  Profiles and
 * campaigns are kept.
 *
 * A matrix that follows changes can also go back to a narrower type, as when a migration is rolled
 * back.  Nothing is converted then: the attributes concerned get new accumulators, and all are
 * rebuilt from the source.  Its key cannot, since marks outlive their key's rows, and so there may
 * be keys that no longer fit.
 */
#include "postgres.h"

#include "access/transam.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "aggregate/collection.h"
#include "aggregate/widen.h"
#include "ddl/attribute_parse.h"
#include "ddl/dimension.h"
#include "ddl/parts/assemble.h"
#include "ddl/parts/command.h"
#include "ddl/rebind.h"
#include "ddl/redefine.h"
#include "ddl/retype.h"
#include "distributed/placement/shard.h"
#include "expr/sandbox.h"
#include "extension/table_spec.h"
#include "matrix/cache.h"
#include "persist/convert.h"
#include "persist/flush.h"
#include "persist/load.h"

/* Return true if a matrix's key is computed from its source's column of this name. */
static bool
key_reads(const AimMatrix *matrix, const char *name)
{
	AttrNumber attno = get_attnum(matrix->definition->source, name);
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) matrix->definition->keys, 0))
		if (lfirst_node(Var, cell)->varattno == attno)
			return true;
	return false;
}

/* Raise an error unless a column that a matrix reads can go from one base type to another. */
void
aim_rebind_check_column(const AimMatrix *matrix, const char *name, AimColumnType old,
						AimColumnType new)
{
	bool is_narrower = aim_column_type_keeps_values(new, old);

	if (aim_column_type_keeps_values(old, new) ||
		(is_narrower && aim_matrix_follows_changes(matrix) && !key_reads(matrix, name)))
		return;
	ereport(
		ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
		errmsg("cannot change column \"%s\" from type %s to %s, as matrix \"%s\" reads it", name,
			   aim_table_spec_type_sql(old.type, old.typmod, old.collation),
			   aim_table_spec_type_sql(new.type, new.typmod, new.collation), matrix->name),
		is_narrower
			? errdetail("Only a matrix that follows changes can take a narrower type, and not "
						"for its key.")
			: errdetail("Only a wider integer, numeric or varchar, or text, keeps every value."));
}

/* The state of rebinding one matrix. */
typedef struct Rebinding
{
	const AimMatrix *old;
	AimMatrix *copy;	   /* its definition is being changed */
	Oid source;			   /* the new one */
	bool has_new_forms;	   /* is a key or an input held otherwise in memory? */
	bool has_other_digits; /* has a numeric column other decimal places? */
	bool has_other_values; /* may an expression give another result for the same row? */
	bool narrows;		   /* has a column a type that lacks some of its old values? */
} Rebinding;

/* Tree mutator: make each Var the column of the same name in the new source. */
static Node *
move_columns(Node *node, Rebinding *rebinding)
{
	if (node != NULL && IsA(node, Var))
	{
		Var *var = copyObject((Var *) node);
		const char *name = get_attname(rebinding->old->definition->source, var->varattno, false);
		AimColumnType old = aim_column_type_of((Expr *) var);
		AimColumnType new;

		var->varattno = var->varattnosyn = get_attnum(rebinding->source, name);
		if (var->varattno <= 0)
			ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
					errmsg("\"%s\" lacks the column \"%s\", which matrix \"%s\" reads",
						   get_rel_name(rebinding->source), name, rebinding->old->name));
		get_atttypetypmodcoll(rebinding->source, var->varattno, &new.type, &new.typmod,
							  &new.collation);
		new.type = getBaseTypeAndTypmod(new.type, &new.typmod);
		aim_rebind_check_column(rebinding->old, name, old, new);
		rebinding->narrows |= !aim_column_type_keeps_values(old, new);
		rebinding->has_other_digits |=
			old.type == NUMERICOID && old.typmod != new.typmod &&
			(new.typmod < 0 || aim_column_type_numeric_places(old.typmod) !=
								   aim_column_type_numeric_places(new.typmod));
		return (Node *) var;
	}
	return expression_tree_mutator(node, move_columns, rebinding);
}

/*
 * Callback of check_functions_in_node(): add a function to a list, unless it is sure to give the
 * same results as its namesake for a wider type.
 */
static bool
note_if_sensitive(Oid function, void *functions)
{
	static const char *const sensitive[] = {"int2shl", "int2shr", "int4shl", "int4shr",
											"to_bin",  "to_hex",  "to_oct"};
	bool is_sensitive = function >= FirstNormalObjectId;

	for (int i = 0; i < lengthof(sensitive); i++)
		is_sensitive |= strcmp(get_func_name(function), sensitive[i]) == 0;
	if (is_sensitive)
		*(List **) functions = lappend_oid(*(List **) functions, function);
	return false;
}

/* Tree walker: list the functions whose results may depend on the width of a type. */
static bool
list_sensitive(Node *node, List **functions)
{
	return node != NULL && (check_functions_in_node(node, note_if_sensitive, functions) ||
							expression_tree_walker(node, list_sensitive, functions));
}

/* Return true if list_sensitive() finds different functions in two expressions. */
static bool
differ_in_functions(Expr *old, Expr *new)
{
	List *before = NIL;
	List *after = NIL;

	list_sensitive((Node *) old, &before);
	list_sensitive((Node *) new, &after);
	return !equal(before, after);
}

/*
 * Parse an expression again over the new columns, and raise an error if its new type will not do.
 * Returns NULL for NULL.
 */
static Expr *
reparse(Rebinding *rebinding, Expr *old)
{
	Expr *new =
		aim_command_as_stored((Expr *) move_columns((Node *) old, rebinding), rebinding->source,
							  rebinding->old->owner, rebinding->old->zone);

	if (old != NULL &&
		!aim_column_type_keeps_values(aim_column_type_of(old), aim_column_type_of(new)) &&
		!(rebinding->narrows &&
		  aim_column_type_keeps_values(aim_column_type_of(new), aim_column_type_of(old))))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot change an expression of matrix \"%s\" from type %s to %s",
					   rebinding->old->name, format_type_be(exprType((Node *) old)),
					   format_type_be(exprType((Node *) new))));
	rebinding->has_other_values |= differ_in_functions(old, new);
	return new;
}

/*
 * Like reparse(), for a key's column.  Raises an error if the same row could then have another key,
 * and the matrix cannot be rebuilt.
 */
static Expr *
reparse_key(Rebinding *rebinding, Expr *old)
{
	Rebinding own = {rebinding->old, rebinding->copy, rebinding->source};

	reparse(&own, old);
	if ((own.has_other_values || (own.has_other_digits && !IsA(old, Var))) &&
		!aim_matrix_follows_changes(rebinding->old))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot change a type that the key of matrix \"%s\" is computed from",
					   rebinding->old->name),
				errdetail("The same value could then give another key."));
	return reparse(rebinding, old);
}

static bool
differ_in_form(const AimScalar *old, const AimScalar *new)
{
	return old->form != new->form || old->scale != new->scale;
}

/* Parse all of the definition's expressions over the source again, and note what has changed. */
static void
reparse_all(Rebinding *rebinding)
{
	AimDefinition *definition = rebinding->copy->definition;
	ListCell *cell;

	definition->event_time = reparse(rebinding, definition->event_time);
	definition->filter = reparse(rebinding, definition->filter);
	foreach (cell, definition->keys)
	{
		lfirst(cell) = reparse_key(rebinding, lfirst(cell));
		rebinding->has_new_forms |=
			get_typlen(exprType(lfirst(cell))) !=
			get_typlen(rebinding->old->key->scalars[foreach_current_index(cell)].type);
	}
	foreach (cell, definition->inputs)
	{
		AimInputDefinition *input = lfirst(cell);
		AimScalar old = aim_matrix_input_scalar(input);
		AimScalar new;

		input->expr = reparse(rebinding, input->expr);
		new = aim_matrix_input_scalar(input);
		rebinding->has_new_forms |= differ_in_form(&old, &new) || old.length != new.length;
	}
	definition->source = rebinding->source;
}

/*
 * Return true if the attribute with this number has an input that is now held in another form, or
 * whose new type may not take the values that are stored.
 */
static bool
needs_conversion(const Rebinding *rebinding, int number)
{
	const AimDefinition *definition = rebinding->copy->definition;
	const AimAttributeDefinition *attribute = list_nth(definition->attributes, number);

	for (int i = 0; i < attribute->narguments; i++)
	{
		const AimScalar *old = &rebinding->old->attributes[number].arguments[i].scalar;
		AimScalar new = aim_matrix_input_scalar(
			aim_definition_input(definition, attribute->arguments[i].input));

		if (differ_in_form(old, &new) ||
			(rebinding->narrows && (old->type != new.type || old->typmod != new.typmod)))
			return true;
	}
	return false;
}

/* Give new accumulators to an attribute that needs_conversion(). */
static void
place_anew(const Rebinding *rebinding, int number)
{
	const AimMatrix *old = rebinding->old;
	AimDefinition *definition = rebinding->copy->definition;
	AimAttributeDefinition *attribute = list_nth(definition->attributes, number);
	AimArgument arguments[AIM_MAX_AGGREGATE_ARGUMENTS] = {0};
	const AimAggregate *aggregate = aim_attribute_find_aggregate(definition, attribute, arguments);
	const AimCollectionKind *collection = aggregate->accumulators[0]->collection;

	if (aim_aggregate_hashes(aggregate, 0) && collection != NULL && !collection->holds_values &&
		arguments[0].scalar.type == NUMERICOID && !aim_matrix_follows_changes(old))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot convert attribute \"%s\" of matrix \"%s\"",
					   aim_matrix_column_name(old, aim_matrix_first_attribute(old) + number),
					   old->name),
				errdetail("It keeps hashes of numbers, which depend on their decimal places."),
				errhint("Drop it first, and add it again with a history."));

	memset(attribute->at, 0, sizeof(attribute->at));
	memset(attribute->extra, 0, sizeof(attribute->extra));
	for (int i = 0; i < AIM_MAX_AGGREGATE_ACCUMULATORS && aggregate->accumulators[i] != NULL; i++)
		aim_layout_give_places(&definition->shape, aggregate->accumulators[i], &attribute->window,
							   &attribute->at[i], &attribute->extra[i]);
}

static const AimAccumulator *
accumulator_of(const AimMatrix *matrix, int attribute, int n)
{
	const AimAttribute *compiled = &matrix->attributes[attribute];

	/* A count that only the wider type needs is made from the first accumulator. */
	if (compiled->aggregate->accumulators[n] == NULL)
		n = 0;
	if (compiled->aggregate->accumulators[n] == NULL)
		elog(ERROR, "an aggregate has no accumulator");
	return aim_layout_accumulator(matrix->layout, compiled->aggregate->accumulators[n],
								  compiled->at[n]);
}

/* Convert the stored accumulators of the attributes whose numbers are in "converted". */
static void
convert(const AimMatrix *old, const AimMatrix *new, const Bitmapset *converted)
{
	List *widenings = NIL;

	for (int number = -1; (number = bms_next_member(converted, number)) >= 0;)
	{
		for (int n = 0; n < AIM_MAX_AGGREGATE_ACCUMULATORS &&
						new->attributes[number].aggregate->accumulators[n] != NULL;
			 n++)
		{
			widenings = lappend(widenings, palloc(sizeof(AimWidening)));
			*(AimWidening *) llast(widenings) =
				(AimWidening){accumulator_of(new, number, n), accumulator_of(old, number, n),
							  new->attributes[number].group};
		}
	}
	aim_convert_profiles(old, new, widenings);
}

/* Flush a matrix under its old definition, and take it out of memory. */
static void
unload(const AimMatrix *old)
{
	if (aim_load_store(aim_handle_open(old), old)->writes != NULL)
		ereport(ERROR, errcode(ERRCODE_ACTIVE_SQL_TRANSACTION),
				errmsg("cannot change the types that matrix \"%s\" reads in a transaction that has "
					   "changed its profiles",
					   old->name),
				aim_matrix_is_async(old) ? errhint("Call aim_catch_up() and commit first.")
										 : errhint("Commit first."));
	aim_flush_and_unload(old);
}

static bool
has_other_key_types(const Rebinding *rebinding)
{
	ListCell *cell;

	foreach (cell, rebinding->copy->definition->keys)
		if (aim_column_type_of(lfirst(cell)).type !=
			rebinding->old->key->scalars[foreach_current_index(cell)].type)
			return true;
	return false;
}

/*
 * Store the changed definition.  The index on the state table names the key's types, and may be
 * built anew.
 */
static void
store(const Rebinding *rebinding)
{
	bool needs_index = has_other_key_types(rebinding);
	AimSandbox sandbox;
	ListCell *cell;

	aim_retype_store(rebinding->copy);
	if (!needs_index)
		return;
	aim_sandbox_enter_settings(&sandbox, rebinding->old->zone);
	foreach (cell, rebinding->old->key_indexes)
		aim_command_run(psprintf("DROP INDEX %s", aim_relation_sql(lfirst_oid(cell))));
	aim_assemble_key_index(aim_redefine_copy(rebinding->old->relid));
	aim_sandbox_leave(&sandbox);
}

/*
 * Bind a matrix to the columns that "source" has now, and store the result.  "old" and "copy" are
 * two private copies of it from before the change, and the second is changed.  Returns true if the
 * matrix follows changes and must be rebuilt: an expression may now give other values.
 */
bool
aim_rebind(const AimMatrix *old, AimMatrix *copy, Oid source)
{
	Rebinding rebinding = {old, copy, source};
	Bitmapset *converted = NULL;
	List *key_names = NIL;
	bool rebuilds;

	reparse_all(&rebinding);
	if (aim_matrix_is_distributed(old) &&
		(rebinding.has_new_forms || has_other_key_types(&rebinding)))
		aim_shard_refuse("changing the type of a key or an input",
						 "The nodes would have to convert their profiles.");
	for (int i = 0; i < old->key->ncolumns; i++)
		key_names = lappend(key_names, pstrdup(aim_matrix_column_name(old, i)));
	aim_dimension_set(copy->definition, old->definition->dimension, key_names);

	for (int number = 0; number < old->nattributes; number++)
	{
		if (!needs_conversion(&rebinding, number))
			continue;
		place_anew(&rebinding, number);
		converted = bms_add_member(converted, number);
	}
	rebuilds = (rebinding.has_other_digits || rebinding.has_other_values || rebinding.narrows) &&
			   aim_matrix_follows_changes(old);

	if (rebinding.has_new_forms || rebinding.narrows)
		unload(old);
	store(&rebinding);
	if (converted != NULL && !rebuilds)
		convert(old, aim_matrix_open(old->relid, NoLock), converted);
	return rebuilds;
}
