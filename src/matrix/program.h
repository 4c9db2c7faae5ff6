/*
 * program.h
 *		Computing what a matrix needs from a row of its source.
 */
#ifndef AIM_MATRIX_PROGRAM_H
#define AIM_MATRIX_PROGRAM_H

#include "lib/stringinfo.h"
#include "nodes/execnodes.h"

#include "matrix/matrix.h"

typedef struct AimProgram AimProgram;

/* What a matrix does with an event. */
typedef enum AimVerdict
{
	AIM_VERDICT_TAKEN,
	AIM_VERDICT_FILTERED, /* it fails the matrix's filter */
	AIM_VERDICT_SKIPPED,  /* for a NULL key or a bad time */
} AimVerdict;

/* An evaluated event.  The caller provides the three arrays and the buffer. */
typedef struct AimProgramOutput
{
	AimKey *keys; /* by grouping set; filled only for the sets that take the event */
	AimKeyNulls nulls;
	TimestampTz time;
	int64 *values; /* this and the next two are as in AimInputs */
	uint8 *present;
	StringInfo boxes;
	bool refuses_bad_time; /* the caller sets this to overrule on_bad_time */
} AimProgramOutput;

extern AimProgram *aim_program_prepare(AimMatrix *matrix);
extern bool aim_program_needs_sandbox(const AimProgram *program);
extern TimestampTz aim_program_latest_time(const AimProgram *program);
extern AimVerdict aim_program_run(const AimProgram *program, ExprContext *econtext,
								  TimestampTz latest_time, AimProgramOutput *output);

extern bool aim_program_run_filter(const AimProgram *program, ExprContext *econtext);
extern bool aim_program_run_key(const AimProgram *program, ExprContext *econtext,
								AimProgramOutput *output);

extern int64 aim_inputs_append_box(StringInfo boxes, const void *data, Size size_bytes);

#endif
