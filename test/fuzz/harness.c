/*
 * harness.c
 *		Drives libFuzzer from inside a single-user backend.  Only scripts/fuzz builds it.
 *
 * Any input may be refused, but only with an error that blames the input.  What is accepted must
 * come back unchanged through both external forms.  A state must also bear being read, extended and
 * merged, and whatever that gives must come back too.
 *
 * A pattern and a stored profile are read for the matrix "fuzzed" of seeds.sql.  The resolved text
 *of the one must be its own resolved text, and the other must be encoded to what decodes again.
 */
#include "postgres.h"

#include <signal.h>

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "campaign/match/attempt_data.h"
#include "campaign/table/deparse.h"
#include "expr/guard.h"
#include "matrix/cache.h"
#include "persist/codec.h"
#include "state_type/io.h"
#include "state_type/merge.h"
#include "window/period.h"

typedef int (*FuzzerCallback)(const uint8 *data, size_t size_bytes);

extern int LLVMFuzzerRunDriver(int *argc, char ***argv, FuzzerCallback callback);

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

typedef struct Target
{
	const char *name;
	const FuzzedType *type;
	bool binary;
	AimGuardedWork read; /* in place of a type, for input that needs the matrix */
} Target;

static void read_pattern(AimGuard *guard, void *message);
static void read_profile(AimGuard *guard, void *message);

static const Target targets[] = {
	{"state_text", &state_type, false}, {"state_binary", &state_type, true},
	{"window", &window_type, false},	{"pattern", .read = read_pattern},
	{"profile", .read = read_profile},
};

static const Target *target;
static MemoryContext scratch;
static const AimMatrix *matrix;
static bool was_accepted;

/* libFuzzer saves the input when the process aborts. */
static void
fail(const char *problem)
{
	fprintf(stderr, "finding: %s\n", problem);
	abort();
}

static void
check_round_trips(Datum value)
{
	const FuzzedType *type = target->type;
	Datum from_text = DirectFunctionCall1(type->in, DirectFunctionCall1(type->out, value));
	bytea *sent = DatumGetByteaP(DirectFunctionCall1(type->send, value));
	StringInfoData message = {.data = VARDATA(sent), .len = (int) VARSIZE(sent) - VARHDRSZ};
	Datum from_binary = DirectFunctionCall1(type->receive, PointerGetDatum(&message));

	if (!datumIsEqual(value, from_text, false, type->length) ||
		!datumIsEqual(value, from_binary, false, type->length))
		fail("a value changed on its way out and in");
}

static bool
blames_input(int sqlstate)
{
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	return category == ERRCODE_DATA_EXCEPTION || sqlstate == ERRCODE_UNDEFINED_FUNCTION ||
		   sqlstate == ERRCODE_FEATURE_NOT_SUPPORTED;
}

/* 0 if it is refused.  The code under test holds only memory, so no subtransaction is needed. */
static Datum
attempt(Operation operation, Datum argument)
{
	volatile Datum result = 0;

	PG_TRY();
	{
		result = operation(argument);
		if (result != 0)
			check_round_trips(result);
	}
	PG_CATCH();
	{
		const ErrorData *error;

		MemoryContextSwitchTo(scratch);
		error = CopyErrorData();
		if (result != 0 || !blames_input(error->sqlerrcode))
			fail(psprintf("%s %s", unpack_sql_state(error->sqlerrcode), error->message));
		FlushErrorState();
	}
	PG_END_TRY();
	return result;
}

static Datum
take_input(Datum message)
{
	if (target->binary)
		return DirectFunctionCall1(target->type->receive, message);
	return DirectFunctionCall1(target->type->in,
							   CStringGetDatum(((StringInfo) DatumGetPointer(message))->data));
}

/* The ends of time, and one near the events of the seeds. */
static const TimestampTz times[] = {MIN_TIMESTAMP, 2 * USECS_PER_DAY, END_TIMESTAMP - 1};

static Datum
read_state(Datum state)
{
	const AimStateValue *value = aim_state_value_open(state, scratch);
	Datum result;

	for (int i = 0; i < lengthof(times); i++)
		aim_state_value_read(value, times[i], &result);
	return 0;
}

static Datum
extend_state(Datum state)
{
	AimStateValue *value = aim_state_value_open(state, scratch);
	NullableDatum input = {aim_state_spec_cast(&value->spec, Int32GetDatum(7), INT4OID)};

	for (int i = 0; i < lengthof(times); i++)
		aim_state_value_add(value, input, times[i]);
	return aim_state_value_flatten(value);
}

static Datum
double_state(Datum state)
{
	AimStateValue *value = aim_state_value_open(state, scratch);

	aim_state_value_merge(value, aim_state_value_open(state, scratch));
	return aim_state_value_flatten(value);
}

static void
place_window(const AimWindow *window)
{
	pg_tz *zone = pg_tzset("America/Sao_Paulo");

	for (int i = 0; i < lengthof(times); i++)
		if (aim_period_horizon(window, zone, times[i]) > times[i] ||
			aim_period_clear_of(window, zone, times[i]) < times[i])
			fail("a window does not cover the time at which it is read");
}

static void
read_pattern(AimGuard *guard, void *message)
{
	const char *text = ((StringInfo) message)->data;
	AimRule rule;
	char *resolved;
	ListCell *value;

	pg_verifymbstr(text, (int) strlen(text), false);
	aim_guard_become(guard, matrix->owner, matrix->zone);
	rule = aim_rule_parse(matrix, text, true, false);
	was_accepted = true;
	resolved = aim_deparse_rule(matrix, rule);
	rule = aim_rule_parse(matrix, resolved, true, true);
	resolved = aim_deparse_rule(matrix, rule);
	if (strcmp(resolved, aim_deparse_rule(matrix, aim_rule_parse(matrix, resolved, true, true))) !=
		0)
		fail("a pattern changed on its way out and in");
	foreach (value, rule.pattern->values)
		if (exprType((Node *) aim_pattern_update(lfirst(value))) !=
			aim_pattern_initial_value(lfirst(value))->consttype)
			fail("an update gives another type than its value has");
}

static AimRef
decode_profile(const StringInfoData *bytes)
{
	AimRef version = aim_version_clone(&aim_local_pool, AIM_NO_REF, matrix->layout->shape);
	AimDecoder decoder = {
		matrix, AIM_PART_STATE, (uint8 *) bytes->data, (uint8 *) bytes->data + bytes->len,
		0,		matrix->layout, .lacks_checksum = true};

	aim_decode_profile(&decoder, &aim_local_pool, aim_object_at(&aim_local_pool, version));
	return version;
}

static void
read_profile(AimGuard *guard, void *message)
{
	StringInfo again = makeStringInfo();
	AimRef version;
	AimBox attempts;

	aim_guard_become(guard, matrix->owner, matrix->zone);
	version = decode_profile(message);
	attempts = aim_version_attempts(&aim_local_pool, aim_object_at(&aim_local_pool, version));
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
		if (attempt->size_bytes > sizeof(TimestampTz))
			aim_attempt_data_read(attempt);
	was_accepted = true;
	aim_encode_profile(again, matrix->layout, version);
	decode_profile(again);
}

/* Try input that needs the matrix.  The server's parser may refuse it for any reason but a bug. */
static void
attempt_with_matrix(StringInfo message)
{
	const ErrorData *error;

	was_accepted = false;
	error = aim_guard_catch(target->read, message);
	if (error != NULL && (was_accepted || error->sqlerrcode == ERRCODE_INTERNAL_ERROR))
		fail(psprintf("%s %s", unpack_sql_state(error->sqlerrcode), error->message));
}

static int
test_one_input(const uint8 *data, size_t size_bytes)
{
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	/* The sanitizer sees a read past the end of this, but not of a palloc'd piece. */
	StringInfoData message = {.data = calloc(size_bytes + 1, 1), .len = (int) size_bytes};
	Datum value;

	if (message.data == NULL)
		fail("out of memory");
	memcpy(message.data, data, size_bytes);

	value = target->read == NULL ? attempt(take_input, PointerGetDatum(&message)) : 0;
	if (target->read != NULL)
		attempt_with_matrix(&message);
	else if (value != 0 && target->type == &window_type)
		place_window(DatumGetAimWindow(value));
	else if (value != 0)
	{
		attempt(read_state, value);
		attempt(extend_state, value);
		attempt(double_state, value);
	}

	free(message.data);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(scratch);
	return 0;
}

PG_FUNCTION_INFO_V1(aim_fuzz);

/* Takes a command line for libFuzzer, with the target as the program's name.  Ends the process. */
Datum
aim_fuzz(PG_FUNCTION_ARGS)
{
	Datum *words;
	int argc;
	char **argv;

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(0), TEXTOID, -1, false, TYPALIGN_INT, &words, NULL,
					  &argc);
	argv = palloc0((argc + 1) * sizeof(char *));
	for (int i = 0; i < argc; i++)
		argv[i] = TextDatumGetCString(words[i]);

	for (int i = 0; argc > 0 && i < lengthof(targets); i++)
		if (strcmp(targets[i].name, argv[0]) == 0)
			target = &targets[i];
	if (target == NULL)
		elog(ERROR, "unknown target");

	matrix = aim_matrix_open(RelnameGetRelid("fuzzed"), AccessShareLock);

	/* libFuzzer leaves alone the signals that have a handler, and it finds hangs by SIGALRM. */
	pqsignal(SIGALRM, SIG_DFL);
	pqsignal(SIGFPE, SIG_DFL);
	pqsignal(SIGINT, SIG_DFL);
	pqsignal(SIGTERM, SIG_DFL);

	/* The script sets this to learn of errors up to here.  From now on we catch them. */
	ExitOnAnyError = false;

	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim fuzz input", ALLOCSET_DEFAULT_SIZES);
	PG_RETURN_INT32(LLVMFuzzerRunDriver(&argc, &argv, test_one_input));
}
