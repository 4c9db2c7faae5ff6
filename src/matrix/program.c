/*
 * program.c
 *		Computing what a matrix needs from a row of its source.
 *
 * A program holds the filter, event time, key and inputs, ready for the executor.  If they are all
 * built in (see expr/expression.c), it is kept with the matrix.  Otherwise each statement prepares
 * its own, so that changed functions and privileges take effect.  A program runs outside the
 * sandbox if its expressions are built in and read no setting, and no value has to be read back
 * from its text form (see text_form.c).
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "common/int.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/date.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "expr/expression.h"
#include "expr/sandbox.h"
#include "matrix/program.h"
#include "matrix/storable.h"
#include "matrix/text_form.h"
#include "window/zone.h"

/* One expression, ready to evaluate.  A bare column needs no executor. */
typedef struct Evaluator
{
	ExprState *state;	/* NULL for a column */
	int column;			/* from 0 */
	AimTextCheck check; /* how to validate the value, for a key column or an input */
} Evaluator;

/* The evaluators of all of a matrix's expressions over its source. */
struct AimProgram
{
	const AimMatrix *matrix;
	bool needs_sandbox;
	bool checks_key; /* true if a key column's values need validating */
	Oid time_type;	 /* invalid without an event_time */
	Evaluator filter;
	Evaluator time;
	Evaluator keys[AIM_MAX_KEY_COLUMNS];
	Evaluator inputs[FLEXIBLE_ARRAY_MEMBER]; /* as in AimMatrix */
};

static Evaluator
prepare_evaluator(Expr *expr)
{
	if (expr == NULL)
		return (Evaluator){0};
	if (IsA(expr, Var))
		return (Evaluator){.column = ((Var *) expr)->varattno - 1};
	return (Evaluator){.state = ExecInitExpr(expression_planner(expr), NULL)};
}

/* Choose how an evaluator's values are validated before they are stored. */
static void
prepare_check(AimProgram *program, Evaluator *evaluator, Oid type)
{
	evaluator->check = aim_text_form_check_for(type);
	program->needs_sandbox |= evaluator->check == AIM_TEXT_CHECK_ROUND_TRIP;
}

/*
 * Return the matrix's program, preparing it unless the matrix has one cached.  The result lasts at
 * least as long as the current memory context and the matrix both do.
 */
AimProgram *
aim_program_prepare(AimMatrix *matrix)
{
	const AimDefinition *definition = matrix->definition;
	MemoryContext caller = CurrentMemoryContext;
	AimProgram *program;
	AimSandbox sandbox;
	bool is_builtin;
	bool is_plain;

	if (likely(matrix->program != NULL))
		return matrix->program;

	is_builtin = aim_expression_is_builtin((Expr *) aim_definition_source_expressions(definition));
	is_plain = is_builtin && !aim_expression_reads_settings(
								 (Expr *) aim_definition_source_expressions(definition));
	if (is_builtin)
		MemoryContextSwitchTo(matrix->context);
	program = palloc0(offsetof(AimProgram, inputs) + matrix->ninputs * sizeof(Evaluator));
	program->matrix = matrix;
	program->needs_sandbox = !is_plain;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	program->filter = prepare_evaluator(definition->filter);
	program->time = prepare_evaluator(definition->event_time);
	if (definition->event_time != NULL)
		program->time_type = getBaseType(exprType((Node *) definition->event_time));
	for (int i = 0; i < matrix->key->ncolumns; i++)
	{
		program->keys[i] = prepare_evaluator(list_nth(definition->keys, i));
		prepare_check(program, &program->keys[i], matrix->key->scalars[i].type);
		program->checks_key |= program->keys[i].check != AIM_TEXT_CHECK_NONE;
	}
	for (int i = 1; i < matrix->ninputs; i++)
	{
		program->inputs[i] = prepare_evaluator(matrix->inputs[i].expr);
		if (matrix->inputs[i].scalar.form == AIM_FORM_OPAQUE)
			prepare_check(program, &program->inputs[i], matrix->inputs[i].scalar.type);
	}
	aim_sandbox_leave(&sandbox);

	MemoryContextSwitchTo(caller);
	if (is_builtin)
		matrix->program = program;
	return program;
}

/* Return true if the caller must enter the matrix owner's sandbox to run the program. */
bool
aim_program_needs_sandbox(const AimProgram *program)
{
	return program->needs_sandbox;
}

/* Return the latest event time that max_ahead allows now, or infinity if there is no limit. */
TimestampTz
aim_program_latest_time(const AimProgram *program)
{
	int64 max_ahead_us = program->matrix->definition->max_ahead_us;
	TimestampTz latest;

	if (max_ahead_us == AIM_NO_MAX_AHEAD ||
		pg_add_s64_overflow(GetCurrentTimestamp(), max_ahead_us, &latest))
		return DT_NOEND;
	return latest;
}

/* Evaluate an expression on the context's scan tuple into *value.  Returns false for NULL. */
static inline bool
evaluate(const Evaluator *evaluator, ExprContext *econtext, Datum *value)
{
	bool isnull;

	if (evaluator->state == NULL)
	{
		*value = econtext->ecxt_scantuple->tts_values[evaluator->column];
		return !econtext->ecxt_scantuple->tts_isnull[evaluator->column];
	}
	*value = ExecEvalExpr(evaluator->state, econtext, &isnull);
	return !isnull;
}

/* Raise the error for an unacceptable event time.  "time" is a null pointer for NULL. */
static void
report_bad_time(const AimMatrix *matrix, const TimestampTz *time)
{
	const char *hint = "With on_bad_time => 'skip', such events are skipped and counted.";

	if (time == NULL)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("event time for matrix \"%s\" is null", matrix->name), errhint("%s", hint));
	if (TIMESTAMP_NOT_FINITE(*time))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("event time for matrix \"%s\" is infinite", matrix->name),
				errhint("%s", hint));
	if (!IS_VALID_TIMESTAMP(*time))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("event time for matrix \"%s\" is out of range", matrix->name),
				errhint("%s", hint));
	ereport(
		ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
		errmsg("event time for matrix \"%s\" is further ahead than max_ahead allows", matrix->name),
		errdetail("The time is %s.", timestamptz_to_str(*time)), errhint("%s", hint));
}

/*
 * Compute the event's time into output->time, which is left alone if the matrix has no event_time.
 * For a time that is NULL, out of range or after "latest", return false if the matrix skips such
 * events, and else raise an error.
 */
static inline bool
run_time(const AimProgram *program, ExprContext *econtext, TimestampTz latest,
		 AimProgramOutput *output)
{
	TimestampTz *time = &output->time;
	Datum value;
	bool known;

	if (!OidIsValid(program->time_type))
		return true;

	known = evaluate(&program->time, econtext, &value);
	if (likely(known))
	{
		*time = DatumGetTimestampTz(value);
		if (program->time_type == DATEOID)
		{
			int overflow;

			/* A date beyond the range of timestamps becomes infinite. */
			*time = date2timestamp_opt_overflow(DatumGetDateADT(value), &overflow);
		}
		if (program->time_type != TIMESTAMPTZOID)
			*time = aim_zone_from_local(*time, program->matrix->zone);
		if (likely(IS_VALID_TIMESTAMP(*time) && *time <= latest))
			return true;
	}

	if (!program->matrix->definition->skip_bad_time || output->refuses_bad_time)
		report_bad_time(program->matrix, known ? time : NULL);
	return false;
}

/* Append a boxed value, aligned, to the buffer for AimInputs.boxes, and return its offset. */
int64
aim_inputs_append_box(StringInfo boxes, const void *data, Size size_bytes)
{
	int offset;

	appendStringInfoSpaces(boxes, (int) MAXALIGN(boxes->len) - boxes->len);
	offset = boxes->len;
	appendBinaryStringInfoNT(boxes, data, (int) size_bytes);
	return offset;
}

/*
 * Compute the event's inputs, in the form of AimInputs.  Raises an error for a value that could not
 * be stored and loaded again.
 */
static inline void
run_inputs(const AimProgram *program, ExprContext *econtext, AimProgramOutput *output)
{
	const AimMatrix *matrix = program->matrix;

	output->values[AIM_ALWAYS] = 0;
	output->present[AIM_ALWAYS] = 1;
	for (int i = 1; i < matrix->ninputs; i++)
	{
		const AimScalar *scalar = &matrix->inputs[i].scalar;
		Datum value = 0;

		output->values[i] = 0;
		output->present[i] = output->present[matrix->inputs[i].filter] &&
							 evaluate(&program->inputs[i], econtext, &value);
		if (!output->present[i])
			continue;

		if (scalar->form == AIM_FORM_BOOLEAN)
			output->present[i] = DatumGetBool(value);
		else if (!aim_scalar_is_boxed(scalar))
			output->values[i] = aim_scalar_to_ordinal(scalar, value);
		else
		{
			const void *box = aim_scalar_box(scalar, &value);
			Size size_bytes = aim_scalar_box_bytes(scalar, box);

			if (unlikely(size_bytes > AIM_SURELY_STORABLE_BYTES))
				aim_storable_check_value(scalar->type, PointerGetDatum(box), size_bytes);
			if (unlikely(program->inputs[i].check != AIM_TEXT_CHECK_NONE))
				aim_text_form_check(program->inputs[i].check, scalar->type,
									aim_scalar_unbox(scalar, box));
			output->values[i] = aim_inputs_append_box(output->boxes, box, size_bytes);
		}
	}
}

/* Return true if the context's scan tuple passes the matrix's filter, or there is none. */
bool
aim_program_run_filter(const AimProgram *program, ExprContext *econtext)
{
	Datum passes;

	return program->matrix->definition->filter == NULL ||
		   (evaluate(&program->filter, econtext, &passes) && DatumGetBool(passes));
}

/*
 * Compute the event's key in each grouping set, filling only "keys" and "nulls" of the output.
 * Returns false if NULLs in the key keep the event out of every set.
 */
bool
aim_program_run_key(const AimProgram *program, ExprContext *econtext, AimProgramOutput *output)
{
	const AimKeyDesc *desc = program->matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];

	output->nulls = 0;
	for (int i = 0; i < desc->ncolumns && (output->nulls == 0 || desc->is_cube); i++)
		if (!evaluate(&program->keys[i], econtext, &values[i]))
			output->nulls |= aim_key_bit(i);
	return aim_key_make_all(desc, values, output->nulls, output->keys);
}

static void
check_key_columns(const AimProgram *program, AimKey key)
{
	const AimKeyDesc *desc = program->matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls = aim_key_deform(desc, key.word, values);

	for (int i = 0; i < desc->ncolumns; i++)
		if (!aim_key_is_null(nulls, i))
			aim_text_form_check(program->keys[i].check, desc->scalars[i].type, values[i]);
}

/* Raise an error if one of the event's keys could not be stored and loaded again. */
static void
check_images(const AimProgram *program, const AimProgramOutput *output)
{
	const AimKeyDesc *desc = program->matrix->key;

	for (int set = 0; set < desc->nsets; set++)
	{
		if (!aim_key_set_takes(desc, set, output->nulls))
			continue;
		if (aim_key_image(output->keys[set].word)->t_len > AIM_SURELY_STORABLE_BYTES)
			aim_storable_check_key(desc, output->keys[set]);
		if (unlikely(program->checks_key))
			check_key_columns(program, output->keys[set]);
	}
}

/*
 * Evaluate one event into "output", and return whether the matrix takes it.  The event is the
 * context's scan tuple, which must be fully deformed.  "latest_time" comes from
 * aim_program_latest_time().
 *
 * The caller presets output->time to the statement's time, and enters the sandbox if the program
 * needs it.  The keys' images and all garbage go to the current memory context.
 */
AimVerdict
aim_program_run(const AimProgram *program, ExprContext *econtext, TimestampTz latest_time,
				AimProgramOutput *output)
{
	const AimMatrix *matrix = program->matrix;

	if (!aim_program_run_filter(program, econtext))
		return AIM_VERDICT_FILTERED;

	if (!run_time(program, econtext, latest_time, output) ||
		!aim_program_run_key(program, econtext, output))
		return AIM_VERDICT_SKIPPED;
	if (!matrix->key->direct)
		check_images(program, output);

	run_inputs(program, econtext, output);
	return AIM_VERDICT_TAKEN;
}
