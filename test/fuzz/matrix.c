/*
 * matrix.c
 *		The targets that call a parser or decoder directly, for a matrix of setup.sql.
 *
 * An input may be refused with any error but an internal one.  Once it is accepted, no error may
 * follow.  A pattern's resolved text must be its own resolved text, and a profile must be encoded
 *to what decodes again.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "mb/pg_wchar.h"
#include "nodes/nodeFuncs.h"

#include "campaign/match/attempt_data.h"
#include "campaign/table/deparse.h"
#include "expr/guard.h"
#include "harness.h"
#include "matrix/cache.h"
#include "persist/batch.h"

/* The argument of each read_ function. */
typedef struct Trial
{
	const AimMatrix *matrix;
	StringInfo input;
	bool is_accepted;
} Trial;

static void
read_pattern(AimGuard *guard, void *arg)
{
	Trial *trial = arg;
	const AimMatrix *matrix = trial->matrix;
	const char *text = trial->input->data;
	AimRule rule;
	AimRule again;
	const char *resolved;
	ListCell *value;

	pg_verifymbstr(text, (int) strlen(text), false);
	aim_guard_become(guard, matrix->owner, matrix->zone);
	rule = aim_rule_parse(matrix, text, true, false);
	trial->is_accepted = true;
	rule = aim_rule_parse(matrix, aim_deparse_rule(matrix, &rule).condition, true, true);
	resolved = aim_deparse_rule(matrix, &rule).condition;
	again = aim_rule_parse(matrix, resolved, true, true);
	if (strcmp(resolved, aim_deparse_rule(matrix, &again).condition) != 0)
		aim_fuzz_fail("a pattern changed on its way out and in");
	foreach (value, rule.pattern->values)
		if (exprType((Node *) aim_pattern_update(lfirst(value))) !=
			aim_pattern_initial_value(lfirst(value))->consttype)
			aim_fuzz_fail("an update gives another type than its value has");
}

/* Return a decoder for the rest of some bytes, as a row without a checksum would have them. */
static AimDecoder
open_bytes(const AimMatrix *matrix, AimPart table, const StringInfoData *bytes)
{
	const uint8 *start = (const uint8 *) bytes->data;

	return (AimDecoder){matrix, table,			start + bytes->cursor, start + bytes->len,
						0,		matrix->layout, .lacks_checksum = true};
}

static AimRef
decode_profile(const AimMatrix *matrix, const StringInfoData *bytes)
{
	AimRef version = aim_version_clone(&aim_local_pool, AIM_NO_REF, matrix->layout->shape);
	AimDecoder decoder = open_bytes(matrix, AIM_PART_STATE, bytes);

	aim_decode_profile(&decoder, &aim_local_pool, aim_object_at(&aim_local_pool, version));
	return version;
}

/* Encode a version, and decode that. */
static void
store_and_fetch(const AimMatrix *matrix, AimRef version)
{
	StringInfo bytes = makeStringInfo();

	aim_encode_profile(bytes, matrix->layout, version);
	decode_profile(matrix, bytes);
}

static void
read_profile(AimGuard *guard, void *arg)
{
	Trial *trial = arg;
	AimRef version;
	AimBox attempts;

	aim_guard_become(guard, trial->matrix->owner, trial->matrix->zone);
	version = decode_profile(trial->matrix, trial->input);
	attempts = aim_version_attempts(&aim_local_pool, aim_object_at(&aim_local_pool, version));
	AIM_ATTEMPTS_FOREACH (attempt, attempts)
		aim_attempt_taken_rows(attempt);
	trial->is_accepted = true;
	store_and_fetch(trial->matrix, version);
}

/*
 * Apply all records of a log row to one profile, whatever their keys.  The result need not decode
 * again, since the retraction of an event that never came can leave any value.
 */
static void
read_records(AimGuard *guard, void *arg)
{
	const Trial *trial = arg;
	const AimMatrix *matrix = trial->matrix;
	AimDecoder decoder = open_bytes(matrix, AIM_PART_LOG, trial->input);
	AimCopy copy = {AIM_NO_REF};
	AimRecord record;
	AimKey key;

	aim_guard_become(guard, matrix->owner, matrix->zone);
	aim_decode_log_prefix(&decoder);
	while (aim_decode_record(&decoder, &record, &key))
		aim_batch_replay(matrix, &aim_local_pool, &copy, AIM_MAX_BATCH, &record);
	if (aim_store_profile_exists(copy.version))
		store_and_fetch(matrix, copy.version);
}

static const ErrorData *
try_input(AimGuardedWork read, const char *matrix, StringInfo input)
{
	Trial trial = {aim_matrix_open(RelnameGetRelid(matrix), AccessShareLock), input};
	const ErrorData *error = aim_guard_catch(read, &trial);

	if (error != NULL && trial.is_accepted)
		aim_fuzz_fail_with(error);
	return error;
}

const ErrorData *
aim_fuzz_pattern(StringInfo input)
{
	return try_input(read_pattern, "fuzzed", input);
}

/* Take the first byte of an input, and return the name of the matrix that it chooses. */
static const char *
choose_matrix(StringInfo input)
{
	input->cursor = input->len > 0;
	return input->data[0] % 2 == 0 ? "fuzzed" : "followed";
}

const ErrorData *
aim_fuzz_profile(StringInfo input)
{
	return try_input(read_profile, choose_matrix(input), input);
}

const ErrorData *
aim_fuzz_records(StringInfo input)
{
	return try_input(read_records, choose_matrix(input), input);
}
