/*
 * forget.c
 *		aim_forget(): removing all that aim keeps about one key.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "campaign/firing/fire.h"
#include "distributed/remote/call.h"
#include "distributed/remote/receipt_firings.h"
#include "expr/sql.h"
#include "extension/arguments.h"
#include "extension/extension.h"
#include "matrix/cache.h"
#include "matrix/key_json.h"
#include "matrix/rights.h"
#include "persist/batch.h"
#include "persist/load.h"
#include "persist/uncached.h"
#include "pipeline/dequeue.h"
#include "pipeline/statement.h"
#include "store/store.h"

/*
 * Apply a key's queued events, which would bring its profile back.  In an action of the same
 * matrix, the events that are still queued come after this call.
 */
static void
apply_queued(AimMatrix *matrix, AimKey key)
{
	AimKeySet *keys;

	if (!aim_matrix_is_async(matrix) || aim_dequeue_is_running(matrix->relid))
		return;
	keys = aim_keyset_create(matrix->key);
	aim_keyset_add(keys, &key);
	aim_dequeue_await_worker(matrix);
	UnregisterSnapshot(aim_dequeue_keys(matrix, keys));
}

/*
 * Remove a key's profile, or only its marks and attempts if the matrix follows changes.  The claim
 * waits for the key's writers, and so for their firings.
 */
static void
forget_profile(const AimMatrix *matrix, AimKey key)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimWriteSet *set = aim_writes_open(handle, aim_load_store(handle, matrix));
	const AimMark *marks;
	AimBatch batch;
	uint32 write;
	int nmarks;

	aim_claim_keys(set, &(AimClaim){key.word, key.hash, 0}, 1, &write);
	aim_uncached_fetch(matrix, set);
	if (!aim_store_profile_exists(set->writes[write].version))
		return;

	aim_batch_begin(&batch, matrix, set);
	if (aim_matrix_follows_changes(matrix) && aim_write_has_events(set, &set->writes[write]))
	{
		int64 *ids;

		if (aim_write_attempts(set, &set->writes[write]).data != NULL)
			aim_batch_apply(&batch, &set->writes[write],
							&(AimRecord){AIM_RECORD_ATTEMPTS, key.word});
		marks =
			aim_marks_read(&set->store->pool,
						   aim_object_at(&set->store->pool, set->writes[write].version), &nmarks);
		ids = palloc(nmarks * sizeof(int64));
		for (int i = 0; i < nmarks; i++)
			ids[i] = marks[i].id;
		aim_fire_clear_marks(&batch, write, key.word,
							 aim_write_last_event_at(set, &set->writes[write]), ids, nmarks);
	}
	else
		aim_batch_apply(&batch, &set->writes[write], &(AimRecord){AIM_RECORD_REMOVAL, key.word});
	aim_batch_end(&batch);
}

/* A search for one key among the waiting firings. */
typedef struct Search
{
	const AimMatrix *matrix;
	AimKey key;
	Jsonb *json;   /* the key as a firing has it */
	Jsonb *other;  /* the key of the firing that is being looked at */
	bool is_equal; /* the result of compare_typed() */
} Search;

/* Return true if each value of the object "a" is also one of "b", whatever their names. */
static bool
has_values_of(Jsonb *b, Jsonb *a)
{
	Datum path = DirectFunctionCall1(jsonpath_in, CStringGetDatum("$.*"));
	Datum no_variables = DirectFunctionCall1(jsonb_in, CStringGetDatum("{}"));

	return DatumGetBool(
		DirectFunctionCall2(jsonb_contains,
							DirectFunctionCall4(jsonb_path_query_array, JsonbPGetDatum(b), path,
												no_variables, BoolGetDatum(true)),
							DirectFunctionCall4(jsonb_path_query_array, JsonbPGetDatum(a), path,
												no_variables, BoolGetDatum(true))));
}

/* Guarded work: compare a firing's key by the key's own types, which may ignore case. */
static void
compare_typed(AimGuard *guard, void *arg)
{
	Search *search = arg;

	aim_guard_become(guard, search->matrix->owner, search->matrix->zone);
	search->is_equal = aim_key_equal(search->matrix->key, search->key.word,
									 aim_key_from_json(search->matrix, search->other).word);
}

/*
 * An AimOutboxKeyTest: return true if a firing has the key of a Search.  One from before a key
 * column was renamed is known by its values.
 */
static bool
has_key(Datum key, void *arg)
{
	Search *search = arg;
	Jsonb *other = DatumGetJsonbP(key);

	search->other = other;
	if (compareJsonbContainers(&search->json->root, &other->root) == 0)
		return true;
	if (aim_guard_try(compare_typed, search) == NULL)
		return search->is_equal;
	return has_values_of(search->json, other) && has_values_of(other, search->json);
}

static Search
begin_search(const AimMatrix *matrix, AimKey key)
{
	AimJsonBuilder builder = {CurrentMemoryContext};
	Search search = {matrix, key};
	AimSandbox sandbox;

	aim_sandbox_enter(&sandbox, matrix->owner, matrix->zone);
	search.json = DatumGetJsonbP(aim_json_from_key(&builder, matrix->key, key.word));
	aim_sandbox_leave(&sandbox);
	return search;
}

/* Delete a key's rows of aim_firing or aim_withheld. */
static void
forget_firings(Oid relid, Search *search)
{
	const AimMatrix *matrix = search->matrix;
	const char *table = aim_relation_sql(relid);
	StringInfo keys = makeStringInfo();
	ListCell *cell;

	foreach (cell, aim_sql_run_privileged(
					   psprintf("SELECT DISTINCT key FROM %s WHERE matrix = '%u'::regclass", table,
								matrix->relid)))
	{
		const char *text = linitial(lfirst(cell));

		CHECK_FOR_INTERRUPTS();
		if (has_key(DirectFunctionCall1(jsonb_in, CStringGetDatum(text)), search))
			appendStringInfo(keys, "%s%s", keys->len > 0 ? ", " : "", quote_literal_cstr(text));
	}
	if (keys->len > 0)
		aim_sql_run_privileged(
			psprintf("DELETE FROM %s WHERE matrix = '%u'::regclass AND key IN (%s)", table,
					 matrix->relid, keys->data));
}

PG_FUNCTION_INFO_V1(aim_forget);

/*
 * SQL function aim_forget(): remove a key's profile and its firings.  The caller needs the right to
 * delete any profile of the matrix.
 */
Datum
aim_forget(PG_FUNCTION_ARGS)
{
	Oid relid = DatumGetObjectId(aim_argument(fcinfo, 0, "matrix"));
	Jsonb *json = DatumGetJsonbP(aim_argument(fcinfo, 1, "key"));
	AimMatrix *matrix;
	Search search;
	AimKey key;

	PreventCommandIfReadOnly("aim_forget()");
	if (!aim_role_deletes_all(relid, GetUserId()))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied for table %s", get_rel_name(relid)),
				errdetail("Forgetting a key takes the right to delete any profile."));
	matrix = aim_matrix_open(relid, RowExclusiveLock);
	key = aim_key_from_json(matrix, json);

	aim_statement_check_not_applying();
	apply_queued(matrix, key);
	if (aim_matrix_is_distributed(matrix))
	{
		const char *argument = psprintf(
			", %s", quote_literal_cstr(JsonbToCString(NULL, &json->root, (int) VARSIZE(json))));
		ListCell *cell;

		/* Ask them all, since one that the key's shard has left may still have firings. */
		foreach (cell, aim_placement_nodes(relid))
			aim_call_sql(
				lfirst(cell), 1,
				psprintf("SELECT %s", aim_call_function_sql(matrix, "aim_forget", argument)));
	}
	else
		forget_profile(matrix, key);

	search = begin_search(matrix, key);
	forget_firings(aim_extension()->firing_table, &search);
	forget_firings(aim_extension()->withheld_table, &search);
	if (aim_matrix_has_outbox(matrix))
		aim_receipt_firings_forget(matrix, has_key, &search);
	PG_RETURN_VOID();
}
