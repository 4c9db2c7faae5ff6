/*
 * harness.c
 *		Drives libFuzzer from inside a single-user backend.  Only scripts/fuzz builds it.
 *
 * A target is one of the C functions listed here, or else a function in the schema "target"; see
 * function.c.  A crash, a failed assertion, a hang or an internal error is a finding for any of
 *them.
 */
#include "postgres.h"

#include <signal.h>

#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "harness.h"

typedef int (*FuzzerCallback)(const uint8 *data, size_t size_bytes);

extern int LLVMFuzzerRunDriver(int *argc, char ***argv, FuzzerCallback callback);

static const struct
{
	const char *name;
	AimFuzzTarget run;
} targets[] = {
	{"state_text", aim_fuzz_state_text}, {"state_binary", aim_fuzz_state_binary},
	{"window", aim_fuzz_window},		 {"iso_time", aim_fuzz_iso_time},
	{"pattern", aim_fuzz_pattern},		 {"profile", aim_fuzz_profile},
	{"records", aim_fuzz_records},
};

static AimFuzzTarget target;
static MemoryContext scratch;

/* Report a finding.  libFuzzer saves the input when the process aborts. */
void
aim_fuzz_fail(const char *problem)
{
	fprintf(stderr, "\nfinding: %s\n", problem);
	abort();
}

/* Report an error as a finding. */
void
aim_fuzz_fail_with(const ErrorData *error)
{
	aim_fuzz_fail(psprintf("%s %s (%s:%d)\n%s\n%s", unpack_sql_state(error->sqlerrcode),
						   error->message, error->filename, error->lineno,
						   error->detail != NULL ? error->detail : "",
						   error->context != NULL ? error->context : ""));
}

/* Give the target an input.  It is a finding if that refuses one which is known to be valid. */
static void
try_input(const void *data, size_t size_bytes, bool is_valid)
{
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	/* The sanitizer sees a read past the end of this, but not of a palloc'd piece. */
	StringInfoData input = {.data = calloc(size_bytes + 1, 1), .len = (int) size_bytes};
	const ErrorData *error;

	if (input.data == NULL)
		aim_fuzz_fail("out of memory");
	memcpy(input.data, data, size_bytes);

	error = target(&input);
	if (error != NULL && (is_valid || error->sqlerrcode == ERRCODE_INTERNAL_ERROR))
		aim_fuzz_fail_with(error);

	free(input.data);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(scratch);
}

static int
test_one_input(const uint8 *data, size_t size_bytes)
{
	try_input(data, size_bytes, false);
	return 0;
}

static AimFuzzTarget
find_target(const char *name)
{
	for (int i = 0; i < lengthof(targets); i++)
		if (strcmp(targets[i].name, name) == 0)
			return targets[i].run;
	aim_fuzz_choose_function(name);
	return aim_fuzz_function;
}

/* Return copies of a target's inputs in the table "seeds", as a list of bytea. */
static List *
list_seeds(const char *name)
{
	MemoryContext caller = CurrentMemoryContext;
	List *seeds = NIL;
	bool isnull;

	SPI_execute(psprintf("SELECT input FROM seeds WHERE target = %s", quote_literal_cstr(name)),
				false, 0);
	MemoryContextSwitchTo(caller);
	for (uint64 i = 0; i < SPI_processed; i++)
		seeds = lappend(seeds, DatumGetByteaPCopy(SPI_getbinval(
								   SPI_tuptable->vals[i], SPI_tuptable->tupdesc, 1, &isnull)));
	SPI_freetuptable(SPI_tuptable);
	return seeds;
}

/* Check that a target has seeds and accepts them.  Otherwise its fuzzing would not get far. */
static void
try_seeds(const char *name)
{
	const List *seeds = list_seeds(name);
	ListCell *cell;

	if (seeds == NIL)
		aim_fuzz_fail("the target has no seed");
	foreach (cell, seeds)
		try_input(VARDATA(lfirst(cell)), VARSIZE(lfirst(cell)) - VARHDRSZ, true);
}

PG_FUNCTION_INFO_V1(aim_fuzz);

/*
 * SQL procedure aim_fuzz(): take a command line for libFuzzer, with the target as the program's
 * name. Ends the process.
 */
Datum
aim_fuzz(PG_FUNCTION_ARGS)
{
	Datum *words;
	int argc;
	char **argv;

	/* This lets a target end transactions, and gives us a memory context that outlasts them. */
	SPI_connect_ext(SPI_OPT_NONATOMIC);
	scratch = AllocSetContextCreate(CurrentMemoryContext, "aim fuzz input", ALLOCSET_DEFAULT_SIZES);

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(0), TEXTOID, -1, false, TYPALIGN_INT, &words, NULL,
					  &argc);
	argv = palloc0((argc + 1) * sizeof(char *));
	for (int i = 0; i < argc; i++)
		argv[i] = TextDatumGetCString(words[i]);
	target = find_target(argv[0]);

	/* A single-user backend may lack this, and then never notices that its stack is too deep. */
	set_stack_base();

	/* The script sets this to learn of errors up to here.  From now on we catch them. */
	ExitOnAnyError = false;
	try_seeds(argv[0]);

	/* libFuzzer leaves alone the signals that have a handler, and it finds hangs by SIGALRM. */
	pqsignal(SIGALRM, SIG_DFL);
	pqsignal(SIGFPE, SIG_DFL);
	pqsignal(SIGINT, SIG_DFL);
	pqsignal(SIGTERM, SIG_DFL);
	LLVMFuzzerRunDriver(&argc, &argv, test_one_input);
	PG_RETURN_VOID();
}
