/*
 * key_rows.c
 *		Reading the events of one key at a time from a source.
 *
 * This is for a matrix that follows changes, which has one grouping set and an event_time.  The
 * queries read only the columns that the matrix does, and go through the index of source_index.c.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "history/key_rows.h"
#include "history/query.h"
#include "matrix/program.h"

struct AimKeyRows
{
	const AimMatrix *matrix;
	const AimProgram *program;
	const Bitmapset *attnos; /* the columns that are read */
	TupleTableSlot *row;
	ExprContext *econtext;

	/*
	 * A source may have local times.  They are compared with an instant plus "offset_us", which is
	 * a day too little unless the zone's offset is fixed.
	 */
	bool has_local_times;
	bool is_approximate;
	int64 offset_us;

	/* Each is prepared when first needed. */
	SPIPlanPtr all;
	SPIPlanPtr since;
	SPIPlanPtr within;
	SPIPlanPtr nth_newest;

	/* Those of the running query. */
	AimEventVisitor visit;
	void *arg;
};

/*
 * Prepare to read under the active snapshot, and connect to SPI.  The caller is in the matrix's
 * sandbox, and stays there until aim_key_rows_end().
 */
AimKeyRows *
aim_key_rows_begin(AimMatrix *matrix)
{
	AimKeyRows *rows;
	long offset_seconds;

	aim_query_fix_settings(matrix->definition);
	aim_query_set("jit", "off");
	SPI_connect();

	rows = palloc(sizeof(AimKeyRows));
	*rows = (AimKeyRows){
		.matrix = matrix,
		.program = aim_program_prepare(matrix),
		.attnos = matrix->source_attnos,
		.row = MakeSingleTupleTableSlot(aim_matrix_event_slot(matrix)->tts_tupleDescriptor,
										&TTSOpsVirtual),
		.econtext = CreateStandaloneExprContext(),
		.has_local_times =
			getBaseType(exprType((Node *) matrix->definition->event_time)) != TIMESTAMPTZOID,
	};
	if (rows->has_local_times)
	{
		rows->is_approximate = !pg_get_timezone_offset(matrix->zone, &offset_seconds);
		rows->offset_us = rows->is_approximate ? -USECS_PER_DAY : offset_seconds * USECS_PER_SEC;
	}
	return rows;
}

/* Have more columns read.  Call this right after aim_key_rows_begin(). */
void
aim_key_rows_add_columns(AimKeyRows *rows, const Bitmapset *attnos)
{
	rows->attnos = bms_union(rows->attnos, attnos);
}

/* End the reading, and free it. */
void
aim_key_rows_end(AimKeyRows *rows)
{
	SPI_finish();
}

/*
 * Prepare a query for a key's rows.  $1 and $2 are of "type", and the key's columns follow.
 * "rest_sql" comes after the conditions on those.
 */
static SPIPlanPtr
prepare(const AimKeyRows *rows, Oid type, const char *rest_sql)
{
	const AimMatrix *matrix = rows->matrix;
	TupleDesc source = rows->row->tts_tupleDescriptor;
	Oid types[AIM_MAX_KEY_COLUMNS + 2] = {type, type};
	StringInfo sql = makeStringInfo();

	for (int i = 0; i < source->natts; i++)
		appendStringInfo(sql, "%s %s", i > 0 ? "," : "SELECT",
						 bms_is_member(i + 1, rows->attnos)
							 ? quote_identifier(NameStr(TupleDescAttr(source, i)->attname))
							 : "NULL");
	appendStringInfo(sql, " FROM %s event WHERE %s",
					 aim_query_table_sql(matrix->definition, matrix->definition->source),
					 aim_query_filter_sql(matrix->definition));
	for (int i = 0; i < matrix->key->ncolumns; i++)
	{
		types[i + 2] = matrix->key->scalars[i].type;
		aim_query_append_key_test(sql, matrix, i, psprintf("$%d", i + 3));
	}
	appendStringInfo(sql, " %s", rest_sql);
	return SPI_prepare_cursor(sql->data, matrix->key->ncolumns + 2, types, CURSOR_OPT_NO_SCROLL);
}

static char *
time_sql(const AimKeyRows *rows)
{
	return aim_query_guarded_sql(rows->matrix->definition, rows->matrix->definition->event_time);
}

/* Show "visit" a deformed row of the source as an event, unless the matrix would not take it. */
void
aim_key_rows_evaluate(const AimKeyRows *rows, TupleTableSlot *row, AimEventVisitor visit, void *arg)
{
	const AimMatrix *matrix = rows->matrix;
	MemoryContext caller = MemoryContextSwitchTo(rows->econtext->ecxt_per_tuple_memory);
	TimestampTz latest =
		matrix->definition->skip_bad_time ? aim_program_latest_time(rows->program) : DT_NOEND;
	AimKey key;
	AimProgramOutput output = {&key, .values = palloc(matrix->ninputs * sizeof(int64)),
							   .present = palloc(matrix->ninputs), .boxes = makeStringInfo()};

	rows->econtext->ecxt_scantuple = row;
	if (aim_program_run(rows->program, rows->econtext, latest, &output) == AIM_VERDICT_TAKEN)
		visit(row, key,
			  &(AimInputs){output.values, output.present, output.boxes->data, output.time}, arg);
	MemoryContextSwitchTo(caller);
	ResetExprContext(rows->econtext);
}

/* An AimRowVisitor: pass a row of the running query on to its visitor. */
static void
visit_row(TupleTableSlot *row, void *arg)
{
	const AimKeyRows *rows = arg;

	aim_key_rows_evaluate(rows, row, rows->visit, rows->arg);
}

/* Run a query from prepare() for a key, with "first" and "second" as $1 and $2. */
static void
run(AimKeyRows *rows, SPIPlanPtr plan, int64 first, int64 second, uint64 key_word,
	AimEventVisitor visit, void *arg)
{
	Datum parameters[AIM_MAX_KEY_COLUMNS + 2] = {Int64GetDatum(first), Int64GetDatum(second)};

	aim_key_deform(rows->matrix->key, key_word, parameters + 2);
	rows->visit = visit;
	rows->arg = arg;
	aim_query_run(plan, parameters, rows->row, visit_row, rows);
}

/*
 * Show "visit" a key's events from a time on, and perhaps some earlier ones, oldest first.  "from"
 * may be DT_NOBEGIN.
 */
void
aim_key_rows_visit(AimKeyRows *rows, uint64 key_word, TimestampTz from, AimEventVisitor visit,
				   void *arg)
{
	Oid type = rows->has_local_times ? TIMESTAMPOID : TIMESTAMPTZOID;
	bool is_all = from < MIN_TIMESTAMP + USECS_PER_DAY;
	SPIPlanPtr *plan = is_all ? &rows->all : &rows->since;

	if (*plan == NULL)
		*plan = prepare(rows, type,
						psprintf("%s ORDER BY COALESCE(%s), event.ctid",
								 is_all ? "" : psprintf("AND %s >= $1", time_sql(rows)),
								 time_sql(rows)));
	run(rows, *plan, is_all ? 0 : from + rows->offset_us, 0, key_word, visit, arg);
}

/* The visitor for the events of a period. */
typedef struct Within
{
	AimPeriod period;
	AimEventVisitor visit;
	void *arg;
} Within;

/* An AimEventVisitor: pass an event on if it is within a period. */
static void
visit_if_within(TupleTableSlot *row, AimKey key, const AimInputs *inputs, void *arg)
{
	const Within *within = arg;

	if (inputs->time >= within->period.start && inputs->time < within->period.end)
		within->visit(row, key, inputs, within->arg);
}

/* Show "visit" exactly those of a key's events that are within a period, oldest first. */
void
aim_key_rows_visit_period(AimKeyRows *rows, uint64 key_word, AimPeriod period,
						  AimEventVisitor visit, void *arg)
{
	Within within = {period, visit, arg};

	if (period.start < MIN_TIMESTAMP + USECS_PER_DAY || period.end >= END_TIMESTAMP - USECS_PER_DAY)
	{
		aim_key_rows_visit(rows, key_word, period.start, visit_if_within, &within);
		return;
	}
	if (rows->within == NULL)
		rows->within =
			prepare(rows, rows->has_local_times ? TIMESTAMPOID : TIMESTAMPTZOID,
					psprintf("AND %1$s >= $1 AND %1$s < $2 ORDER BY COALESCE(%1$s), event.ctid",
							 time_sql(rows)));
	run(rows, rows->within, period.start + rows->offset_us,
		period.end + (rows->is_approximate ? USECS_PER_DAY : rows->offset_us), key_word,
		visit_if_within, &within);
}

/* An AimEventVisitor: raise the time that "arg" points to to the event's. */
static void
note_time(TupleTableSlot *row, AimKey key, const AimInputs *inputs, void *arg)
{
	*(TimestampTz *) arg = Max(*(TimestampTz *) arg, inputs->time);
}

/*
 * Return a time from which aim_key_rows_visit() shows at least a key's "n" newest events.  That is
 * DT_NOBEGIN if it has fewer.
 */
TimestampTz
aim_key_rows_nth_newest(AimKeyRows *rows, uint64 key_word, int64 n)
{
	TimestampTz time = DT_NOBEGIN;

	if (rows->nth_newest == NULL)
		rows->nth_newest = prepare(rows, INT8OID,
								   psprintf("AND isfinite(%s) ORDER BY %s DESC OFFSET $1 LIMIT 1",
											time_sql(rows), time_sql(rows)));
	run(rows, rows->nth_newest, n - 1, 0, key_word, note_time, &time);
	return time;
}

/* Return the time of a key's newest event, or DT_NOBEGIN if it has none. */
TimestampTz
aim_key_rows_newest(AimKeyRows *rows, uint64 key_word)
{
	TimestampTz time = aim_key_rows_nth_newest(rows, key_word, 1);

	/* Local times are out of order around a change of offset, and the last row may be no event. */
	if (rows->is_approximate || time == DT_NOBEGIN)
		aim_key_rows_visit(rows, key_word, time, note_time, &time);
	return time;
}
