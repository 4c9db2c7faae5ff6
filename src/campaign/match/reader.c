/*
 * reader.c
 *		Reading the columns of match contexts, and running expressions over them.
 *
 * An ExprContext has room for three rows, and a condition may name any number.  So each column
 * becomes a parameter, which is fetched only if the expression gets as far as it.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "campaign/match/dimension.h"
#include "campaign/match/reader.h"
#include "expr/subquery_run.h"

/* The column that a parameter stands for. */
typedef struct Parameter
{
	AimPlace place;
	Oid type;
} Parameter;

struct AimPreparedExpr
{
	Expr *expr;
	ExprState *state; /* good only while the reader has this "generation" */
	uint64 generation;
	Parameter parameters[FLEXIBLE_ARRAY_MEMBER];
};

/* The cached value of a profile's column, which many conditions may read. */
typedef struct AimMemo
{
	uint64 turn; /* the reader's "turn" when it was read */
	NullableDatum datum;
} AimMemo;

static uint64 last_generation;

/* Make a reader in the current memory context.  "source" describes the events' tuples. */
AimReader *
aim_reader_create(AimMatchDesc *desc, TupleDesc source)
{
	AimReader *reader = palloc(sizeof(AimReader));

	*reader = (AimReader){desc,
						  NULL,
						  CreateStandaloneExprContext(),
						  .context = CurrentMemoryContext,
						  .source = source,
						  .generation = ++last_generation};
	return reader;
}

/* Make a match context the current one, and free what was read from the last. */
void
aim_reader_set_current(AimReader *reader, AimMatchContext *match_context)
{
	ResetExprContext(reader->econtext);
	reader->match_context = match_context;
	reader->turn++;
}

/*
 * Return a row of the current match context, deformed in "*slot".  "*turn" says when the slot was
 * filled, so that this is done once for each match context.
 */
static inline TupleTableSlot *
deform_row(AimReader *reader, MinimalTuple row, TupleTableSlot **slot, uint64 *turn)
{
	if (unlikely(*slot == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(reader->context);

		*slot = MakeSingleTupleTableSlot(reader->source, &TTSOpsMinimalTuple);
		MemoryContextSwitchTo(caller);
	}
	if (*turn != reader->turn)
	{
		slot_getallattrs(ExecStoreMinimalTuple(row, *slot, false));
		*turn = reader->turn;
	}
	return *slot;
}

/* Return the current match context's event in the reader's slot, with all columns deformed. */
TupleTableSlot *
aim_reader_event(AimReader *reader)
{
	return deform_row(reader, reader->match_context->event, &reader->event, &reader->event_turn);
}

/*
 * Read a column of the current match context into "*value", or return false if it is NULL.  A
 * formula or a column of the dimension can raise an error.
 */
bool
aim_reader_read(AimReader *reader, const AimPlace *place, Datum *value)
{
	const AimProfileImage *image = &reader->match_context->images[place->input];
	MemoryContext caller;
	bool known;

	switch (place->scope)
	{
		case AIM_SCOPE_EVENT:
			*value = aim_reader_event(reader)->tts_values[place->number - 1];
			return !reader->event->tts_isnull[place->number - 1];
		case AIM_SCOPE_OLD_EVENT:
			if (reader->match_context->old_event == NULL)
				return false;
			*value = deform_row(reader, reader->match_context->old_event, &reader->old_event,
								&reader->old_event_turn)
						 ->tts_values[place->number - 1];
			return !reader->old_event->tts_isnull[place->number - 1];
		case AIM_SCOPE_DIMENSION:
			return aim_dimension_read(reader->desc, reader->match_context,
									  (AttrNumber) place->number, value);
		case AIM_SCOPE_ATTEMPT:
			*value = reader->attempt->tts_values[place->number - 1];
			return !reader->attempt->tts_isnull[place->number - 1];
		case AIM_SCOPE_TIME:
			*value = TimestampTzGetDatum(place->number == AIM_TIME_NOW
											 ? aim_match_context_now(reader->match_context)
											 : reader->match_context->time);
			return true;
		default:
			caller = MemoryContextSwitchTo(reader->econtext->ecxt_per_tuple_memory);
			known = aim_columns_read(reader->desc->inputs[place->input].matrix, place->number,
									 image->profile, image->key_word, value);
			MemoryContextSwitchTo(caller);
			return known;
	}
}

/* Do the work of aim_reader_prepare() and aim_reader_prepare_condition(). */
static AimPreparedExpr *
prepare(const AimMatchDesc *desc, Expr *expr, Oid owner, bool is_condition)
{
	AimPreparedExpr *prepared;
	MemoryContext caller;
	Size size_bytes;
	List *vars;

	if (OidIsValid(owner))
		aim_condition_check_rights(desc->matrix, expr, owner);
	expr = aim_subquery_prepare(expr, is_condition);
	expr = expression_planner(aim_condition_parameterize(aim_condition_replace_now(expr), &vars));
	convert_saop_to_hashed_saop((Node *) expr);

	size_bytes = offsetof(AimPreparedExpr, parameters) + list_length(vars) * sizeof(Parameter);
	prepared = palloc0(size_bytes);
	for (int i = 0; i < list_length(vars); i++)
	{
		const Var *var = list_nth(vars, i);

		prepared->parameters[i].type = var->vartype;
		if (!aim_match_desc_locate(desc, aim_var_column(var), var->vartype,
								   &prepared->parameters[i].place))
			ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
					errmsg("a column has changed since the condition was compiled"),
					errhint("Update the campaign to have it compiled again."));
	}

	caller = MemoryContextSwitchTo(desc->context);
	prepared = memcpy(palloc(size_bytes), prepared, size_bytes);
	prepared->expr = copyObject(expr);
	MemoryContextSwitchTo(caller);
	return prepared;
}

/*
 * Plan an expression for running over a descriptor's match contexts.  If "owner" is valid, call
 * this in that role's sandbox, and its rights are checked.  The result lives as long as the
 * descriptor; garbage goes to the current memory context.
 */
AimPreparedExpr *
aim_reader_prepare(const AimMatchDesc *desc, Expr *expr, Oid owner)
{
	return prepare(desc, expr, owner, false);
}

/* Like aim_reader_prepare(), for a boolean that may be false where it should be NULL. */
AimPreparedExpr *
aim_reader_prepare_condition(const AimMatchDesc *desc, Expr *expr, Oid owner)
{
	return prepare(desc, expr, owner, true);
}

static NullableDatum
read_memoized(AimReader *reader, const AimPlace *place)
{
	AimMemo *memo = &reader->memos[place->input][place->number];

	if (memo->turn != reader->turn)
	{
		memo->datum.isnull = !aim_reader_read(reader, place, &memo->datum.value);
		memo->turn = reader->turn;
	}
	return memo->datum;
}

/* The executor's hook for fetching a parameter: read the column that it stands for. */
static ParamExternData *
fetch_parameter(ParamListInfo list, int id, bool speculative, ParamExternData *result)
{
	AimReader *reader = list->paramFetchArg;
	const Parameter *parameter = &reader->running->parameters[id - 1];
	NullableDatum datum;

	if (aim_scope_is_profile(parameter->place.scope))
		datum = read_memoized(reader, &parameter->place);
	else
		datum.isnull = !aim_reader_read(reader, &parameter->place, &datum.value);
	*result = (ParamExternData){datum.value, datum.isnull, 0, parameter->type};
	return result;
}

/* Set up what running expressions needs.  Done on first use, since most statements run none. */
static void
set_up_executor(AimReader *reader)
{
	MemoryContext caller = MemoryContextSwitchTo(reader->context);
	ParamListInfo list = makeParamList(0);

	list->paramFetch = fetch_parameter;
	list->paramFetchArg = reader;
	list->numParams = PG_INT32_MAX;
	reader->econtext->ecxt_param_list_info = list;

	reader->memos = palloc(reader->desc->ninputs * sizeof(AimMemo *));
	for (int i = 0; i < reader->desc->ninputs; i++)
		reader->memos[i] = palloc0(reader->desc->inputs[i].matrix->ncolumns * sizeof(AimMemo));
	reader->states_context =
		AllocSetContextCreate(reader->context, "aim expressions", ALLOCSET_DEFAULT_SIZES);
	reader->econtext->ecxt_per_query_memory = reader->states_context;
	MemoryContextSwitchTo(caller);
}

/*
 * Evaluate an expression for the current match context into "*value", or return false if it is
 * NULL.  Call this in the sandbox that the expression was planned in.
 */
bool
aim_reader_run(AimReader *reader, AimPreparedExpr *prepared, Datum *value)
{
	bool isnull;

	if (unlikely(reader->states_context == NULL))
		set_up_executor(reader);
	if (prepared->generation != reader->generation)
	{
		MemoryContext caller = MemoryContextSwitchTo(reader->states_context);

		prepared->state = ExecInitExpr(prepared->expr, NULL);
		prepared->generation = reader->generation;
		MemoryContextSwitchTo(caller);
	}
	reader->running = prepared;
	*value = ExecEvalExprSwitchContext(prepared->state, reader->econtext, &isnull);
	return !isnull;
}

/*
 * Discard all the executor's states after an error, since what a function has cached may point into
 * the subtransaction that was rolled back.
 */
void
aim_reader_recover(AimReader *reader)
{
	reader->generation = ++last_generation;
	reader->econtext->ecxt_callbacks = NULL;
	if (reader->states_context != NULL)
		MemoryContextReset(reader->states_context);
}
