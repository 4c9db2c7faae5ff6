/*
 * matrix.c
 *		A matrix's definition, checked and compiled.
 *
 * The matrix's owner can alter any of its parts.  What passes here is safe for the rest of the
 * code to rely on: every column has the type that its accumulators yield, and the tables have the
 * shape that we write.
 */
#include "postgres.h"

#include "access/relation.h"
#include "access/sysattr.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "expr/clock.h"
#include "extension/extension.h"
#include "matrix/key_index.h"
#include "matrix/matrix.h"
#include "matrix/pending.h"
#include "settings.h"
#include "window/zone.h"

static void
expect(Oid relid, bool condition, const char *problem)
{
	if (!condition)
		aim_definition_damaged(relid, problem);
}

static Form_pg_class
copy_class(Oid relid)
{
	HeapTuple tuple = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(relid));

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for relation %u", relid);
	return (Form_pg_class) GETSTRUCT(tuple);
}

/* Raise an error unless the relation's live columns have exactly these types, in order. */
static void
check_column_types(Oid relid, const Oid *types, int ntypes)
{
	int natts = copy_class(relid)->relnatts;
	int nmatched = 0;
	bool same = true;

	for (int attno = 1; same && attno <= natts; attno++)
	{
		Oid type = get_atttype(relid, (AttrNumber) attno);

		if (OidIsValid(type))
			same = nmatched < ntypes && type == types[nmatched++];
	}
	expect(relid, same && nmatched == ntypes, "Its columns differ.");
}

/* Validate a state, log or queue table, and return the OIDs of its indexes. */
static List *
check_table(Oid relid, const Oid *types, int ntypes)
{
	Relation table = relation_open(relid, AccessShareLock);
	List *indexes;

	expect(relid,
		   table->rd_rel->relkind == RELKIND_RELATION &&
			   table->rd_tableam == GetHeapamTableAmRoutine() && RelationIsPermanent(table),
		   "It is not a logged heap table.");
	expect(relid, RelationGetNumberOfAttributes(table) == ntypes, "Its columns differ.");
	check_column_types(relid, types, ntypes);
	indexes = RelationGetIndexList(table);
	relation_close(table, AccessShareLock);
	return indexes;
}

/* Raise an error unless an index on the matrix's state table is a key index. */
void
aim_matrix_check_index(const AimMatrix *matrix, Oid index)
{
	expect(matrix->parts.relids[AIM_PART_STATE], aim_key_index_matches(matrix->key, index),
		   "It has an index that is not the one on the matrix's key.");
}

/* Return true if an index is a plain btree on the first three columns of its table. */
static bool
is_queue_index(Oid relid)
{
	Relation index = index_open(relid, AccessShareLock);
	Form_pg_index form = index->rd_index;
	bool matches = index->rd_rel->relam == BTREE_AM_OID && form->indnatts == 3 &&
				   form->indnkeyatts == 3 && !form->indisunique && !form->indisexclusion &&
				   RelationGetIndexPredicate(index) == NIL;

	for (int i = 0; matches && i < form->indnatts; i++)
		matches = form->indkey.values[i] == i + 1 && index->rd_indoption[i] == 0 &&
				  index->rd_opfamily[i] < FirstNormalObjectId;
	index_close(index, AccessShareLock);
	return matches;
}

/* Validate the queue of an asynchronous matrix. */
static void
check_queue(Oid relid)
{
	static const Oid types[] = {INT4OID, TIMESTAMPTZOID, INT8OID, TIMESTAMPTZOID,
								INT4OID, INT4OID,		 BYTEAOID};
	ListCell *cell;

	foreach (cell, check_table(relid, types, lengthof(types)))
		expect(relid, is_queue_index(lfirst_oid(cell)),
			   "It has an index that is not the one on the order of its events.");
}

/*
 * Validate the owner and the columns of each part.  The tables may have no indexes but our own: we
 * write them below the executor, and so would not maintain any other.
 */
static void
check_parts(AimMatrix *matrix, const Oid *column_types)
{
	static const Oid state_types[] = {INT8OID, INT4OID, BYTEAOID, BYTEAOID};
	static const Oid log_types[] = {INT8OID, INT4OID, INT4OID, BYTEAOID};
	const Oid *relids = matrix->parts.relids;
	ListCell *cell;

	for (int part = 0; part < matrix->parts.count; part++)
		expect(relids[part], copy_class(relids[part])->relowner == matrix->owner,
			   "Its owner is not the matrix's.");
	matrix->key_indexes = check_table(relids[AIM_PART_STATE], state_types, lengthof(state_types));
	foreach (cell, matrix->key_indexes)
		aim_matrix_check_index(matrix, lfirst_oid(cell));
	expect(relids[AIM_PART_LOG],
		   check_table(relids[AIM_PART_LOG], log_types, lengthof(log_types)) == NIL,
		   "It has an index.");
	if (aim_matrix_is_async(matrix))
		check_queue(relids[AIM_PART_QUEUE]);

	/* Check <matrix>_stored without locking it: DDL and its readers lock it before the matrix. */
	check_column_types(relids[AIM_PART_STORED], column_types, matrix->ncolumns);
}

/* Build the maps between column numbers and attnos, which differ by dropped columns. */
static void
map_columns(AimMatrix *matrix, TupleDesc desc)
{
	matrix->attnos = palloc(desc->natts * sizeof(AttrNumber));
	matrix->columns = palloc(desc->natts * sizeof(int));
	for (int i = 0; i < desc->natts; i++)
	{
		matrix->columns[i] = TupleDescAttr(desc, i)->attisdropped ? -1 : matrix->ncolumns;
		if (matrix->columns[i] >= 0)
			matrix->attnos[matrix->ncolumns++] = (AttrNumber) (i + 1);
	}
}

/* Validate and describe the key, and put its columns' types at the start of "column_types". */
static void
compile_key(AimMatrix *matrix, TupleDesc desc, Oid *column_types)
{
	const List *keys = matrix->definition->keys;
	TupleDesc columns = CreateTemplateTupleDesc(list_length(keys));

	for (int i = 0; i < list_length(keys); i++)
	{
		column_types[i] = getBaseType(exprType(list_nth(keys, i)));
		expect(matrix->relid, aim_key_type_is_hashable(column_types[i]), "A key has no hash.");
		TupleDescCopyEntry(columns, (AttrNumber) (i + 1), desc, matrix->attnos[i]);
		expect(matrix->relid,
			   TupleDescAttr(columns, i)->attcollation == exprCollation(list_nth(keys, i)),
			   "A key's collation differs.");
	}
	matrix->key = aim_key_describe(columns, matrix->definition->sets);
}

/*
 * Return true if an input of this type may be held in opaque form: any real type that has no form
 * of its own, and boolean.  As an ordinal, false would be taken for an absent value.
 */
bool
aim_matrix_can_be_opaque(const AimScalar *scalar)
{
	return scalar->form == AIM_FORM_BOOLEAN ||
		   (scalar->form == AIM_FORM_OTHER && get_typtype(scalar->type) != TYPTYPE_PSEUDO);
}

/* Describe how an input's values are held.  A NULL "input" means the input AIM_ALWAYS. */
AimScalar
aim_matrix_input_scalar(const AimInputDefinition *input)
{
	AimScalar scalar;

	if (input == NULL)
		return aim_scalar_describe(BOOLOID, -1);
	scalar = aim_scalar_describe(exprType((Node *) input->expr), exprTypmod((Node *) input->expr));
	if (input->opaque && get_typtype(scalar.type) != TYPTYPE_PSEUDO)
	{
		scalar.form = AIM_FORM_OPAQUE;
		get_typlenbyval(scalar.type, &scalar.length, &scalar.by_value);
	}
	return scalar;
}

/* Return the position in matrix->inputs of the input with this id, which must be compiled. */
static int
input_position(const AimMatrix *matrix, int id)
{
	expect(matrix->relid,
		   id == AIM_ALWAYS ||
			   (id < matrix->definition->next_input && matrix->input_positions[id] != 0),
		   "An input is missing.");
	return matrix->input_positions[id];
}

/* Validate the definition's inputs, and fill in matrix->inputs and matrix->input_positions. */
static void
compile_inputs(AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;
	ListCell *cell;

	matrix->input_positions = palloc0(definition->next_input * sizeof(int));
	matrix->inputs = palloc0((list_length(definition->inputs) + 1) * sizeof(AimInput));
	matrix->inputs[matrix->ninputs++].scalar = aim_matrix_input_scalar(NULL);
	foreach (cell, definition->inputs)
	{
		const AimInputDefinition *input = lfirst(cell);
		AimScalar scalar = aim_matrix_input_scalar(input);

		expect(matrix->relid, scalar.form != AIM_FORM_OTHER, "No aggregate takes an input's type.");
		matrix->inputs[matrix->ninputs] =
			(AimInput){input->id, input_position(matrix, input->filter), input->expr, scalar};
		matrix->input_positions[input->id] = matrix->ninputs++;
	}
}

/*
 * Return a palloc'd copy of a private matrix that has the inputs which have been added to its
 * definition since it was compiled.  It is good only for aim_program_prepare().
 */
AimMatrix *
aim_matrix_with_new_inputs(const AimMatrix *matrix)
{
	AimMatrix *copy = palloc(sizeof(AimMatrix));

	*copy = *matrix;
	copy->context = CurrentMemoryContext;
	copy->program = NULL;
	copy->ninputs = 0;
	compile_inputs(copy);
	return copy;
}

/* Compile an aggregate attribute, and add its window and accumulators to the layout. */
static void
compile_attribute(AimMatrix *matrix, const AimAttributeDefinition *definition,
				  AimAttribute *attribute)
{
	AimArgument *arguments = palloc0(AIM_MAX_AGGREGATE_ARGUMENTS * sizeof(AimArgument));
	AimAttributeSpec spec = {
		.arguments = arguments,
		.window = &definition->window,
		.filter = input_position(matrix, definition->filter),
		.since_batch = definition->since_batch,
		.at = definition->at,
		.extra = definition->extra,
		.retention = definition->retention,
		.bounds = definition->bounds,
	};

	for (int i = 0; i < definition->narguments; i++)
	{
		int position = input_position(matrix, definition->arguments[i].input);

		arguments[i] = (AimArgument){
			.input = position,
			.scalar = matrix->inputs[position].scalar,
			.collation = exprCollation((Node *) matrix->inputs[position].expr),
			.constant = definition->arguments[i].constant,
		};
	}

	spec.aggregate = aim_aggregate_find(definition->aggregate, arguments, &definition->window);
	expect(matrix->relid, spec.aggregate != NULL, "An aggregate is unknown.");
	for (int i = 0; i < definition->narguments; i++)
		expect(matrix->relid, aim_aggregate_takes_type(spec.aggregate, i, arguments[i].scalar.type),
			   "An input has no hash, or no order.");
	expect(matrix->relid, aim_layout_add_attribute(matrix->layout, &spec, attribute),
		   "Two attributes disagree about a cell.");
}

/*
 * Validate a formula and note its result type.  A formula may name only the columns before its own,
 * so formulas form no cycle.
 */
static void
compile_formula(AimMatrix *matrix, int number, Expr *formula)
{
	AttrNumber own = matrix->attnos[aim_matrix_first_attribute(matrix) + number];
	Bitmapset *attnos = NULL;

	pull_varattnos((Node *) formula, 1, &attnos);
	expect(matrix->relid,
		   matrix->definition->matrix == matrix->relid &&
			   bms_next_member(attnos, own - FirstLowInvalidHeapAttributeNumber - 1) < 0,
		   "A formula names what it may not.");
	matrix->attributes[number].result =
		aim_scalar_describe(exprType((Node *) formula), exprTypmod((Node *) formula));
}

/* If the matrix has an event_id, add the state that finds duplicates to its layout. */
static void
compile_event_id(AimMatrix *matrix)
{
	int position = input_position(matrix, matrix->definition->event_id);
	const AimScalar *scalar = &matrix->inputs[position].scalar;

	if (position == AIM_ALWAYS)
		return;
	expect(matrix->relid,
		   scalar->form == AIM_FORM_OPAQUE &&
			   (!scalar->by_value || aim_key_type_is_word(scalar->type)),
		   "The event id has a wrong type.");
	matrix->layout->event_ids = aim_event_ids_create(
		position, scalar, matrix->definition->event_id_ttl_us, matrix->definition->event_id_clock);
}

static void
compile_secondaries(AimMatrix *matrix)
{
	const List *definitions = matrix->definition->secondaries;

	matrix->nsecondaries = list_length(definitions);
	matrix->secondaries = palloc(matrix->nsecondaries * sizeof(AimSecondary));
	for (int i = 0; i < matrix->nsecondaries; i++)
	{
		const AimSecondaryDefinition *index = list_nth(definitions, i);
		TupleDesc column = CreateTemplateTupleDesc(1);

		expect(matrix->relid,
			   matrix->definition->matrix == matrix->relid &&
				   aim_key_type_is_hashable(index->attribute->vartype),
			   "An index is on what it may not be.");
		TupleDescCopyEntry(column, 1, matrix->tupdesc, index->attribute->varattno);
		matrix->secondaries[i] = (AimSecondary){index->attribute->varattno,
												aim_key_describe(column, NIL), index->predicate};
	}
}

static void
check_event_expressions(const AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;

	if (definition->event_time != NULL)
	{
		Oid type = getBaseType(exprType((Node *) definition->event_time));

		expect(matrix->relid, type == TIMESTAMPTZOID || type == TIMESTAMPOID || type == DATEOID,
			   "The event time is not a time.");
	}
	if (definition->filter != NULL)
		expect(matrix->relid, getBaseType(exprType((Node *) definition->filter)) == BOOLOID,
			   "The filter is not a condition.");
}

/* Leave a pending attribute out of the definition, if no session is filling it any more. */
static void
drop_abandoned(AimMatrix *matrix)
{
	if (matrix->definition->pending == NULL || aim_pending_is_alive(matrix->relid))
		return;
	matrix->definition->pending = NULL;
	aim_definition_drop_unused_inputs(matrix->definition);
	matrix->had_pending = true;
}

/* Find the source's columns that the matrix reads, and check what corrections rely on. */
static void
compile_follow(AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) aim_definition_source_expressions(definition), 0))
		matrix->source_attnos =
			bms_add_member(matrix->source_attnos, lfirst_node(Var, cell)->varattno);

	expect(matrix->relid,
		   definition->follow != AIM_FOLLOW_CHANGES ||
			   (definition->event_time != NULL && definition->sets == NIL &&
				definition->event_id == AIM_ALWAYS && definition->kind == AIM_MATRIX_LOCAL),
		   "It cannot follow changes.");
}

/*
 * Read, validate and compile a locked matrix into the current memory context.  Returns NULL if the
 * matrix is not whole, and raises an error if it is damaged.  Most callers want aim_matrix_open(),
 * which caches the result.
 *
 * The key's description goes into "key_context", which must last for the transaction: a store keeps
 * a pointer to it, and may need that at commit.
 */
AimMatrix *
aim_matrix_compile(Relation relation, MemoryContext key_context)
{
	static uint64 last_serial;
	AimMatrix *matrix = palloc0(sizeof(AimMatrix));
	Oid *column_types;
	int nkeys;

	if (!aim_parts_find(relation, &matrix->parts))
		return NULL;
	aim_extension_check_current();

	matrix->context = CurrentMemoryContext;
	matrix->relid = RelationGetRelid(relation);
	matrix->serial = ++last_serial;
	matrix->name = pstrdup(RelationGetRelationName(relation));
	matrix->owner = relation->rd_rel->relowner;
	matrix->definition = aim_definition_read(matrix->parts.relids[AIM_PART_DEFINITION]);
	matrix->definition->is_async = matrix->parts.count > AIM_PART_QUEUE;
	drop_abandoned(matrix);
	matrix->zone = aim_zone_lookup(matrix->definition->time_zone);
	matrix->layout = aim_layout_create(matrix->zone, matrix->definition->shape);
	matrix->layout->lateness_us = matrix->definition->lateness_us;
	matrix->nattributes = list_length(matrix->definition->attributes);
	matrix->attributes = palloc0(matrix->nattributes * sizeof(AimAttribute));
	matrix->formulas = palloc0(matrix->nattributes * sizeof(struct AimFormula *));
	check_event_expressions(matrix);

	matrix->tupdesc = CreateTupleDescCopy(RelationGetDescr(relation));
	map_columns(matrix, matrix->tupdesc);
	nkeys = list_length(matrix->definition->keys);
	expect(matrix->relid,
		   nkeys <= AIM_MAX_KEY_COLUMNS && matrix->ncolumns == nkeys + 1 + matrix->nattributes,
		   "Its columns differ.");
	column_types = palloc(matrix->ncolumns * sizeof(Oid));
	MemoryContextSwitchTo(key_context);
	compile_key(matrix, matrix->tupdesc, column_types);
	MemoryContextSwitchTo(matrix->context);
	column_types[nkeys] = TIMESTAMPTZOID;

	compile_inputs(matrix);
	compile_event_id(matrix);
	for (int i = 0; i < matrix->nattributes; i++)
	{
		const AimAttributeDefinition *attribute = list_nth(matrix->definition->attributes, i);

		if (attribute->formula != NULL)
			compile_formula(matrix, i, attribute->formula);
		else
			compile_attribute(matrix, attribute, &matrix->attributes[i]);
		column_types[nkeys + 1 + i] = matrix->attributes[i].result.type;
	}
	if (matrix->definition->pending != NULL)
	{
		compile_attribute(matrix, matrix->definition->pending, &(AimAttribute){0});
		matrix->layout->pending_since_batch = matrix->definition->pending->since_batch;
	}
	expect(matrix->relid, aim_layout_finish(matrix->layout), "Its cells overlap.");

	check_column_types(matrix->relid, column_types, matrix->ncolumns);
	compile_secondaries(matrix);
	compile_follow(matrix);
	matrix->definition->matrix = matrix->relid;
	check_parts(matrix, column_types);
	return matrix;
}

/* Return the name of the column with this column number.  The matrix owns the string. */
const char *
aim_matrix_column_name(const AimMatrix *matrix, int column)
{
	return NameStr(TupleDescAttr(matrix->tupdesc, matrix->attnos[column] - 1)->attname);
}

/* Return the number of the secondary index on a column, or -1 if there is none. */
int
aim_matrix_find_secondary(const AimMatrix *matrix, AttrNumber attno)
{
	int number = matrix->nsecondaries - 1;

	while (number >= 0 && matrix->secondaries[number].attno != attno)
		number--;
	return number;
}

/* Return the number of the attribute with this name, or a negative number if there is none. */
int
aim_matrix_find_attribute(const AimMatrix *matrix, const char *name)
{
	AttrNumber attno = get_attnum(matrix->relid, name);

	return attno > 0 ? matrix->columns[attno - 1] - aim_matrix_first_attribute(matrix) : -1;
}

/*
 * Return the attno of the first attribute that reads the same accumulators with the same aggregate
 * as "attno" does, and so always has the same value.  For a key, last_event_at or a formula, that
 * is "attno" itself.
 */
AttrNumber
aim_matrix_first_equivalent(const AimMatrix *matrix, AttrNumber attno)
{
	int own = matrix->columns[attno - 1] - aim_matrix_first_attribute(matrix);
	const AimAttribute *attributes = matrix->attributes;

	for (int number = 0; number < own && attributes[own].aggregate != NULL; number++)
		if (attributes[number].aggregate == attributes[own].aggregate &&
			memcmp(attributes[number].at, attributes[own].at, sizeof(attributes->at)) == 0)
			return matrix->attnos[aim_matrix_first_attribute(matrix) + number];
	return attno;
}

/*
 * Make a slot for minimal tuples of the matrix's source.  This locks the source until the end of
 * the transaction.
 */
TupleTableSlot *
aim_matrix_event_slot(const AimMatrix *matrix)
{
	Relation source = relation_open(matrix->definition->source, AccessShareLock);
	TupleDesc desc = CreateTupleDescCopy(RelationGetDescr(source));

	relation_close(source, NoLock);
	return MakeSingleTupleTableSlot(desc, &TTSOpsMinimalTuple);
}

/*
 * Return the time at which this session reads the matrix: aim.clock if that is set, else "newest",
 * the time of the newest event, if the matrix goes by event time, else the statement's time.
 */
TimestampTz
aim_matrix_clock(const AimMatrix *matrix, TimestampTz newest)
{
	TimestampTz clock;

	if (aim_settings_clock(&clock))
		return clock;
	return matrix->definition->event_clock ? newest : aim_clock_now();
}

/*
 * Return whether a time is before the matrix's oldest attribute was added.  The clock has then more
 * likely been set back by mistake than corrected, as when a machine has lost its date.
 */
bool
aim_matrix_is_younger_than(const AimMatrix *matrix, TimestampTz time)
{
	TimestampTz oldest = DT_NOEND;
	ListCell *cell;

	foreach (cell, matrix->definition->attributes)
	{
		const AimAttributeDefinition *attribute = lfirst(cell);

		if (attribute->formula == NULL)
			oldest = Min(oldest, attribute->since_time);
	}
	return oldest != DT_NOEND && time < oldest;
}
