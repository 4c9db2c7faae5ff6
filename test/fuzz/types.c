/*
 * types.c
 *		The targets that are input functions, and need no matrix.
 *
 * Any input may be refused, but only with an error that blames the input.  What is accepted must
 * come back unchanged through both external forms.  A state must also bear being read, extended and
 * merged, and whatever that gives must come back too.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/fmgroids.h"

#include "harness.h"
#include "source/iso_time.h"
#include "state_type/io.h"
#include "state_type/merge.h"
#include "window/period.h"

extern Datum aim_state_in(PG_FUNCTION_ARGS);
extern Datum aim_state_out(PG_FUNCTION_ARGS);
extern Datum aim_state_recv(PG_FUNCTION_ARGS);
extern Datum aim_state_send(PG_FUNCTION_ARGS);
extern Datum aim_window_in(PG_FUNCTION_ARGS);
extern Datum aim_window_out(PG_FUNCTION_ARGS);
extern Datum aim_window_recv(PG_FUNCTION_ARGS);
extern Datum aim_window_send(PG_FUNCTION_ARGS);

typedef struct FuzzedType
{
	int length; /* as in pg_type */
	PGFunction in;
	PGFunction out;
	PGFunction receive;
	PGFunction send;
} FuzzedType;

static const FuzzedType state_type = {-1, aim_state_in, aim_state_out, aim_state_recv,
									  aim_state_send};
static const FuzzedType window_type = {sizeof(AimWindow), aim_window_in, aim_window_out,
									   aim_window_recv, aim_window_send};

/* Makes a value from another, or from a StringInfo.  It returns 0 if there is none to check. */
typedef Datum (*Operation)(Datum argument);

static void
check_round_trips(const FuzzedType *type, Datum value)
{
	Datum from_text = DirectFunctionCall1(type->in, DirectFunctionCall1(type->out, value));
	bytea *sent = DatumGetByteaP(DirectFunctionCall1(type->send, value));
	StringInfoData message = {.data = VARDATA(sent), .len = (int) VARSIZE(sent) - VARHDRSZ};
	Datum from_binary = DirectFunctionCall1(type->receive, PointerGetDatum(&message));

	if (!datumIsEqual(value, from_text, false, type->length) ||
		!datumIsEqual(value, from_binary, false, type->length))
		aim_fuzz_fail("a value changed on its way out and in");
}

static bool
blames_input(int sqlstate)
{
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	return category == ERRCODE_DATA_EXCEPTION || sqlstate == ERRCODE_UNDEFINED_FUNCTION ||
		   sqlstate == ERRCODE_FEATURE_NOT_SUPPORTED;
}

/* Copy and clear the error that has been caught, and make "context" current again. */
static const ErrorData *
take_error(MemoryContext context)
{
	const ErrorData *error;

	MemoryContextSwitchTo(context);
	error = CopyErrorData();
	FlushErrorState();
	return error;
}

/*
 * Put an operation's result in "*value" and check it, or else return its error.  The code under
 * test holds only memory, so no subtransaction is needed.
 */
static const ErrorData *
attempt(const FuzzedType *type, Operation operation, Datum argument, Datum *value)
{
	MemoryContext caller = CurrentMemoryContext;
	const ErrorData *volatile error = NULL;

	*value = 0;
	PG_TRY();
	{
		*value = operation(argument);
		if (*value != 0)
			check_round_trips(type, *value);
	}
	PG_CATCH();
	{
		error = take_error(caller);
		if (*value != 0 || !blames_input(error->sqlerrcode))
			aim_fuzz_fail_with(error);
	}
	PG_END_TRY();
	return error;
}

/* The ends of time, and one near the events of the seeds. */
static const TimestampTz times[] = {MIN_TIMESTAMP, 2 * USECS_PER_DAY, END_TIMESTAMP - 1};

static Datum
read_state(Datum state)
{
	const AimStateValue *value = aim_state_value_open(state, CurrentMemoryContext);
	Datum result;

	for (int i = 0; i < lengthof(times); i++)
		aim_state_value_read(value, times[i], &result);
	return 0;
}

static Datum
extend_state(Datum state)
{
	AimStateValue *value = aim_state_value_open(state, CurrentMemoryContext);
	NullableDatum input = {aim_state_spec_cast(&value->spec, Int32GetDatum(7), INT4OID)};

	for (int i = 0; i < lengthof(times); i++)
		aim_state_value_add(value, input, times[i]);
	return aim_state_value_flatten(value);
}

static Datum
double_state(Datum state)
{
	AimStateValue *value = aim_state_value_open(state, CurrentMemoryContext);

	aim_state_value_merge(value, aim_state_value_open(state, CurrentMemoryContext));
	return aim_state_value_flatten(value);
}

static Datum
parse_state(Datum text)
{
	return DirectFunctionCall1(aim_state_in, text);
}

static Datum
receive_state(Datum message)
{
	return DirectFunctionCall1(aim_state_recv, message);
}

static const ErrorData *
try_state(Operation take, Datum input)
{
	static const Operation uses[] = {read_state, extend_state, double_state};
	Datum state;
	Datum result;
	const ErrorData *error = attempt(&state_type, take, input, &state);

	for (int i = 0; error == NULL && i < lengthof(uses); i++)
		attempt(&state_type, uses[i], state, &result);
	return error;
}

const ErrorData *
aim_fuzz_state_text(StringInfo input)
{
	return try_state(parse_state, CStringGetDatum(input->data));
}

const ErrorData *
aim_fuzz_state_binary(StringInfo input)
{
	return try_state(receive_state, PointerGetDatum(input));
}

static Datum
parse_window(Datum text)
{
	return DirectFunctionCall1(aim_window_in, text);
}

const ErrorData *
aim_fuzz_window(StringInfo input)
{
	pg_tz *zone = pg_tzset("America/Sao_Paulo");
	Datum window;
	const ErrorData *error =
		attempt(&window_type, parse_window, CStringGetDatum(input->data), &window);

	for (int i = 0; error == NULL && i < lengthof(times); i++)
		if (aim_period_horizon(DatumGetAimWindow(window), zone, times[i]) > times[i] ||
			aim_period_clear_of(DatumGetAimWindow(window), zone, times[i]) < times[i])
			aim_fuzz_fail("a window does not cover the time at which it is read");
	return error;
}

/* Call the input function of a timestamp type, and return its error if it raises one. */
static const ErrorData *
read_time(FmgrInfo *function, char *text, int32 precision, Datum *time)
{
	MemoryContext caller = CurrentMemoryContext;
	const ErrorData *volatile error = NULL;

	*time = 0;
	PG_TRY();
	{
		*time = InputFunctionCall(function, text, InvalidOid, precision);
	}
	PG_CATCH();
	{
		error = take_error(caller);
	}
	PG_END_TRY();
	return error;
}

/*
 * Read a timestamp with aim's parser and with the server's, which must agree.  The first byte
 * chooses the type, the precision, the session's time zone and the order of DateStyle.
 */
const ErrorData *
aim_fuzz_iso_time(StringInfo input)
{
	static const char *const zones[] = {"UTC", "America/Sao_Paulo", "Australia/Lord_Howe",
										"Pacific/Apia"};
	static const int32 precisions[] = {-1, 0, 3, MAX_TIMESTAMP_PRECISION};
	static const int orders[] = {DATEORDER_MDY, DATEORDER_DMY, DATEORDER_YMD};
	uint8 choice = input->data[0];
	char *text = input->data + (input->len > 0);
	int32 precision = precisions[choice / 2 % 4];
	const ErrorData *error;
	FmgrInfo function;
	Datum theirs;
	Datum ours;

	session_timezone = pg_tzset(zones[choice / 8 % 4]);
	DateOrder = orders[choice / 32 % 3];
	fmgr_info(choice % 2 == 0 ? F_TIMESTAMPTZ_IN : F_TIMESTAMP_IN, &function);
	error = read_time(&function, text, precision, &theirs);
	aim_iso_time_substitute(&function);
	if ((read_time(&function, text, precision, &ours) == NULL) != (error == NULL) || ours != theirs)
		aim_fuzz_fail("a timestamp is not read as the server reads it");
	return error;
}
