/*
 * function.c
 *		The targets that are written in SQL, as functions in the schema "target".
 *
 * Each call has a transaction of its own, which is rolled back.  The function's last argument is
 *the input: as it is for a bytea, and otherwise as the type's text form.  If there is an integer
 *before that, it gets the input's first byte, and chooses what to do with the rest.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "expr/guard.h"
#include "harness.h"
#include "matrix/cache.h"
#include "matrix/text_form.h"
#include "shmem/area.h"
#include "store/swap.h"

static FmgrInfo function;
static Oid input_type;

/* Choose the function that aim_fuzz_function() calls.  The current memory context must last. */
void
aim_fuzz_choose_function(const char *name)
{
	char *qualified = quote_qualified_identifier("target", name);
	Oid *types;
	int count;

	fmgr_info(DatumGetObjectId(DirectFunctionCall1(regprocin, CStringGetDatum(qualified))),
			  &function);
	get_func_signature(function.fn_oid, &types, &count);
	input_type = types[count - 1];
}

/* Guarded work: call the function with a StringInfo. */
static void
call_function(AimGuard *guard, void *arg)
{
	const StringInfoData *input = arg;
	int start = function.fn_nargs == 2 && input->len > 0;
	const char *rest = input->data + start;
	Datum value;

	if (input_type == BYTEAOID)
		value = PointerGetDatum(cstring_to_text_with_len(rest, input->len - start));
	else
	{
		pg_verifymbstr(rest, input->len - start, false);
		value = aim_text_form_read(input_type, pstrdup(rest));
	}

	if (function.fn_nargs == 2)
		FunctionCall2(&function, Int32GetDatum((uint8) input->data[0]), value);
	else
		FunctionCall1(&function, value);
}

const ErrorData *
aim_fuzz_function(StringInfo input)
{
	const ErrorData *error;

	PushActiveSnapshot(GetTransactionSnapshot());

	/* No worker frees what the previous input has left. */
	if (aim_area_exists())
		aim_handle_collect_garbage();
	error = aim_guard_catch(call_function, input);
	PopActiveSnapshot();
	SPI_rollback();
	return error;
}

PG_FUNCTION_INFO_V1(aim_fuzz_unload);

/* SQL function unload(): have a matrix read from its tables again, as it is after a restart. */
Datum
aim_fuzz_unload(PG_FUNCTION_ARGS)
{
	const AimMatrix *matrix = aim_matrix_open(PG_GETARG_OID(0), AccessExclusiveLock);

	aim_swap_unload(aim_handle_open(matrix), matrix);
	PG_RETURN_VOID();
}
