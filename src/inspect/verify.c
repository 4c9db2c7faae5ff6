/*
 * verify.c
 *		Verifying that a matrix's memory agrees with its state and log tables.
 *
 * Writers are kept out only while the store is audited and a snapshot is taken.  A profile that
 * changes after that has a higher batch number, and is skipped.  The flush lock is held to the end,
 * so no slot is marked clean meanwhile.  Writers may evict and fetch profiles, though.
 *
 * All stored profiles are decoded, one at a time.  Those that are in memory are then compared.
 */
#include "postgres.h"

#include "commands/defrem.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "campaign/match/id_set.h"
#include "expr/sandbox.h"
#include "extension/campaign_ids.h"
#include "extension/progress.h"
#include "inspect/verify.h"
#include "matrix/cache.h"
#include "matrix/key_index.h"
#include "matrix/pending.h"
#include "persist/flush.h"
#include "persist/load.h"
#include "persist/stored_read.h"
#include "persist/unreadable.h"
#include "persist/warm_up.h"
#include "shmem/fault.h"
#include "store/audit.h"
#include "store/directory.h"
#include "store/marks.h"
#include "store/slot.h"
#include "store/status.h"
#include "store/swap.h"

/* The working state of one call of aim_verify_matrix(). */
typedef struct Verification
{
	const AimMatrix *matrix;
	AimStore *store;
	AimLayout layout;		/* the matrix's, with the shortest event_id_ttl that it has had */
	const int64 *campaigns; /* the ids of the matrix's campaigns, in rising order */
	int ncampaigns;

	/* As of the snapshot. */
	Snapshot snapshot;
	uint64 last_batch;
	uint32 nslots;
	TimestampTz newest;
	int64 *spent; /* by position in "campaigns" */

	AimStateTableLookup *lookup;
	AimStoredRead *read;
	bool *is_compared; /* by slot */
} Verification;

/* Raise the error that memory and the tables differ, with "problem" as its detail. */
pg_noreturn static void
report(const Verification *verify, const char *problem)
{
	const AimMatrix *matrix = verify->matrix;

	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
			errmsg("matrix \"%s\" differs from its tables \"%s\" and \"%s\"", matrix->name,
				   get_rel_name(matrix->parts.relids[AIM_PART_STATE]),
				   get_rel_name(matrix->parts.relids[AIM_PART_LOG])),
			errdetail_internal("%s", problem));
}

/* Unless "condition" holds, raise an error that names the profile and its "problem". */
static void
expect_of(const Verification *verify, uint64 key_word, bool condition, const char *problem)
{
	if (unlikely(!condition))
		report(verify, psprintf("Profile (%s) %s.", aim_key_format(verify->matrix->key, key_word),
								problem));
}

static bool
campaign_exists(int64 campaign, const void *arg)
{
	const Verification *verify = arg;

	return verify->ncampaigns > 0 &&
		   bsearch(&campaign, verify->campaigns, verify->ncampaigns, sizeof(int64), aim_id_compare);
}

static AimRef
create_local(const Verification *verify, AimRef original)
{
	return aim_version_clone(&aim_local_pool, original, verify->layout.shape);
}

/* An AimPieceSink: append a copy of a piece, as a bytea, to the list that "arg" points to. */
static void
keep_piece(StringInfo piece, void *arg)
{
	*(List **) arg = lappend(*(List **) arg, cstring_to_text_with_len(piece->data, piece->len));
}

/* Encode a local version as a list of pieces, since it may be too big for one value. */
static List *
encode_pieces(const Verification *verify, AimRef version)
{
	StringInfo piece = makeStringInfo();
	List *pieces = NIL;

	aim_encode_pieces(piece, &verify->layout, version, keep_piece, &pieces);
	keep_piece(piece, &pieces);
	return pieces;
}

/*
 * Encode a local version for comparison, removing what may rightly differ between memory and the
 * tables: writers drop the marks of deleted campaigns, and the order of event ids depends on when
 * the profile was last loaded.  Changes the version.
 */
static List *
canonical_pieces(const Verification *verify, AimRef version)
{
	List *pieces;
	ListCell *cell;

	aim_marks_set(&aim_local_pool, aim_object_at(&aim_local_pool, version), NULL, 0, 0,
				  campaign_exists, verify);
	pieces = encode_pieces(verify, version);
	if (verify->layout.event_ids == NULL)
		return pieces;

	version = create_local(verify, AIM_NO_REF);
	foreach (cell, pieces)
	{
		AimDecoder decoder =
			aim_decoder(verify->matrix, AIM_PART_STATE, PointerGetDatum(lfirst(cell)));

		decoder.layout = &verify->layout;
		aim_decode_profile(&decoder, &aim_local_pool, aim_object_at(&aim_local_pool, version));
	}
	return encode_pieces(verify, version);
}

/*
 * Return true if two local versions give the same values for their attributes.  Window totals are
 * not stored, so comparing the encodings misses them.  Floats are skipped, since their rounding
 * depends on the shape of the time tree.
 */
static bool
read_alike(const Verification *verify, AimRef one, AimRef other)
{
	const AimMatrix *matrix = verify->matrix;
	const int64 *words[] = {aim_version_words(aim_object_at(&aim_local_pool, one)),
							aim_version_words(aim_object_at(&aim_local_pool, other))};

	for (int i = 0;
		 verify->layout.shape.nrefs > AIM_FIRST_ACCUMULATOR_REF && i < matrix->nattributes; i++)
	{
		const AimAttribute *attribute = &matrix->attributes[i];
		int64 ordinals[2];
		bool present;

		if (attribute->aggregate == NULL || attribute->aggregate->ordinal == NULL ||
			attribute->result.form == AIM_FORM_FLOAT)
			continue;
		present = attribute->aggregate->ordinal(attribute, words[0], &ordinals[0]);
		if (present != attribute->aggregate->ordinal(attribute, words[1], &ordinals[1]) ||
			(present && ordinals[0] != ordinals[1]))
			return false;
	}
	return true;
}

/* Return true if two versions hold the same profile.  Neither is changed. */
static bool
are_alike(const Verification *verify, AimRef one, AimRef other)
{
	const List *pieces[2];
	bool is_same;

	one = create_local(verify, one);
	other = create_local(verify, other);
	pieces[0] = canonical_pieces(verify, one);
	pieces[1] = canonical_pieces(verify, other);
	is_same = list_length(pieces[0]) == list_length(pieces[1]);
	for (int i = 0; is_same && i < list_length(pieces[0]); i++)
		is_same = datumIsEqual(PointerGetDatum(list_nth(pieces[0], i)),
							   PointerGetDatum(list_nth(pieces[1], i)), false, -1);
	return is_same && read_alike(verify, one, other);
}

/*
 * Return true if the matrix was opened with a pending attribute that has since been abandoned.
 * Writers then leave that out, while our replay of their events does not.
 */
static bool
is_outdated(const Verification *verify)
{
	return verify->matrix->definition->pending != NULL &&
		   !aim_pending_is_alive(verify->matrix->relid);
}

/* Return true if a key's slot is dirty, or it has been evicted and so may have been. */
static bool
may_be_dirty(const Verification *verify, AimKey key, uint64 nevictions)
{
	uint32 number = aim_directory_find(verify->store, key);

	return (number != AIM_NO_SLOT &&
			aim_slot_next_dirty(verify->store, number, number + 1) == number) ||
		   aim_store_nevictions(verify->store) != nevictions;
}

/*
 * Compare what memory has for a key with what the tables have.  A profile that is not in memory, or
 * that has changed since the snapshot, is skipped.
 */
static void
verify_profile(const Verification *verify, AimKey key, const AimStoredProfile *expected)
{
	uint64 nevictions = aim_store_nevictions(verify->store);
	uint32 number = aim_directory_find(verify->store, key);
	AimCopy actual = aim_row_copy_key(verify->store, key);
	bool exists = aim_store_profile_exists(actual.version);
	bool has_row = ItemPointerIsValid(&expected->tid);

	if (number < verify->nslots)
		verify->is_compared[number] = true;
	if (actual.version == AIM_UNCACHED || actual.batch > verify->last_batch)
		return;

	if (!aim_store_profile_exists(expected->copy.version))
		expect_of(verify, key.word, !exists, "is only in memory");
	else
	{
		expect_of(verify, key.word, exists, "is missing from memory");
		expect_of(verify, key.word,
				  are_alike(verify, actual.version, expected->copy.version) || is_outdated(verify),
				  "has other values in memory");
	}
	if (has_row ? expected->is_dirty || actual.batch != expected->copy.batch : exists)
		expect_of(verify, key.word, may_be_dirty(verify, key, nevictions),
				  has_row ? "counts as flushed, but another version of it is stored"
						  : "counts as flushed, but is not stored");
}

/* Raise an error unless the key index, if there is one, finds this row for its key. */
static void
verify_indexed(const Verification *verify, ItemPointer tid, AimKey key)
{
	AimStateTableRow found;
	AimKey stored_key;

	if (!aim_state_table_uses_index(verify->lookup))
		return;
	if (!aim_state_table_find(verify->lookup, key, &found, &stored_key))
		ereport(ERROR, errcode(ERRCODE_INDEX_CORRUPTED),
				errmsg("the index on table \"%s\" of matrix \"%s\" is damaged",
					   get_rel_name(verify->matrix->parts.relids[AIM_PART_STATE]),
					   verify->matrix->name),
				errdetail("It does not find row (%u,%u).", ItemPointerGetBlockNumber(tid),
						  ItemPointerGetOffsetNumber(tid)),
				errhint("REINDEX the table."));
	expect_of(verify, key.word,
			  ItemPointerEquals(&found.tid, tid) || aim_unreadable_may_affect_keys(verify->matrix),
			  "is stored twice");
}

/* Give a warning if the matrix's state table has no valid key index. */
static void
warn_of_missing_index(const AimMatrix *matrix)
{
	Oid table = matrix->parts.relids[AIM_PART_STATE];

	if (aim_key_index_list_valid(table) == NIL)
		ereport(WARNING, errcode(ERRCODE_UNDEFINED_OBJECT),
				errmsg("table \"%s\" of matrix \"%s\" has no valid index", get_rel_name(table),
					   matrix->name),
				errdetail("Each lookup of a stored profile reads the whole table."),
				errhint("Run: %s",
						aim_key_index_sql(matrix->key, table,
										  makeObjectName(matrix->name, NULL, "aim_state_idx"))));
}

/* Verify each key that the tables have.  Resets the current context. */
static void
verify_stored_profiles(const Verification *verify)
{
	AimStoredProfile expected;
	AimKey key;

	aim_stored_read_rewind(verify->read);
	for (; aim_stored_read_next(verify->read, &key, &expected);
		 MemoryContextReset(CurrentMemoryContext))
	{
		if (ItemPointerIsValid(&expected.tid))
		{
			verify_indexed(verify, &expected.tid, key);
			if (aim_unreadable_may_affect_keys(verify->matrix) &&
				aim_state_table_is_shadowed(verify->lookup, &(AimStateTableRow){expected.tid}, key))
				continue;
		}
		verify_profile(verify, key, &expected);
		if (aim_store_profile_exists(expected.copy.version))
			aim_progress_advance(AIM_PHASE_COMPARING_TABLES, 1);
	}
}

/* Verify the profiles in memory that the tables have not led to.  Resets the current context. */
static void
verify_other_profiles(const Verification *verify)
{
	for (uint32 number = 0; number < verify->nslots; number++)
	{
		AimStoredProfile expected;
		AimCopy actual;

		CHECK_FOR_INTERRUPTS();
		if (verify->is_compared[number])
			continue;
		actual = aim_row_copy_committed(verify->store, number);
		if (aim_store_profile_exists(actual.version) && actual.batch <= verify->last_batch)
		{
			AimKey key = aim_key_of_word(verify->matrix->key, actual.key_word);

			aim_stored_read_into(verify->read, key, &aim_local_pool, &expected);
			verify_profile(verify, key, &expected);
		}
		MemoryContextReset(CurrentMemoryContext);
	}
}

/* Compare the event clock and the spending of budgets with the tables. */
static void
verify_totals(const Verification *verify)
{
	AimHeader totals = aim_load_totals(verify->matrix, verify->snapshot);
	const AimSpent *spent;

	if (totals.newest != verify->newest)
		report(verify, "The event clock is another in memory.");

	aim_spending_sum_up(&totals.spending);
	spent = totals.spending.items;
	for (int i = 0, n = 0; i < verify->ncampaigns; i++)
	{
		bool has_spent;

		while (n < totals.spending.count && spent[n].campaign < verify->campaigns[i])
			n++;
		has_spent = n < totals.spending.count && spent[n].campaign == verify->campaigns[i];
		if ((has_spent ? (int64) spent[n].firings : 0) != verify->spent[i])
			report(verify, psprintf("Campaign " INT64_FORMAT " has spent another amount in memory.",
									verify->campaigns[i]));
	}
}

static void
compare_with_tables(Verification *verify)
{
	MemoryContext caller;

	verify->read = aim_stored_read_begin(verify->matrix, verify->snapshot, AIM_SCOPE_ALL);
	verify->lookup = aim_state_table_begin_lookup(verify->matrix, verify->snapshot);
	caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim verify", ALLOCSET_DEFAULT_SIZES));
	verify_stored_profiles(verify);
	verify_other_profiles(verify);
	verify_totals(verify);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
	aim_state_table_end_lookup(verify->lookup);
	aim_stored_read_end(verify->read);
}

/* Take a snapshot, and note the state of memory that goes with it.  No writer may be running. */
static void
take_snapshot(Verification *verify, const AimMatrixHandle *handle)
{
	const AimEventIds *event_ids = verify->matrix->layout->event_ids;
	int64 shortest_ttl_us = (int64) aim_handle_get(handle, AIM_VARIABLE_SHORTEST_ID_TTL_US);

	verify->snapshot = RegisterSnapshot(GetLatestSnapshot());
	verify->last_batch = aim_handle_last_batch(handle);
	verify->nslots = aim_store_nslots(verify->store);
	verify->newest = aim_store_newest(verify->store);
	verify->is_compared = palloc_extended(verify->nslots, MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);

	verify->campaigns = aim_campaign_ids(verify->matrix->relid, &verify->ncampaigns);
	verify->spent = palloc(verify->ncampaigns * sizeof(int64));
	for (int i = 0; i < verify->ncampaigns; i++)
		verify->spent[i] = aim_spending_read(verify->store, verify->campaigns[i]);

	verify->layout = *verify->matrix->layout;
	if (event_ids != NULL)
		verify->layout.event_ids = aim_event_ids_create(
			event_ids->generations[0].input, event_ids->generations[0].scalar,
			shortest_ttl_us != 0 ? Min(event_ids->ttl_us, shortest_ttl_us) : event_ids->ttl_us,
			event_ids->clock_word);
}

/*
 * Audit a matrix's store and compare it with the state and log tables, raising an error at the
 * first difference.  The caller has locked the matrix.  The transaction must not have changed any
 * of its profiles.
 */
void
aim_verify_matrix(const AimMatrix *matrix)
{
	Oid relid = matrix->relid;
	Verification verify = {matrix};
	AimMatrixHandle *handle;
	AimMatrixStatus status;
	AimSandbox sandbox;
	LOCKTAG writers;

	handle = aim_handle_open(verify.matrix);
	verify.store = aim_load_store(handle, verify.matrix);
	if (verify.store->writes != NULL || aim_flush_is_pending() || aim_swap_is_pending())
		ereport(ERROR, errcode(ERRCODE_ACTIVE_SQL_TRANSACTION),
				errmsg("cannot verify matrix \"%s\" in a transaction that has changed profiles",
					   verify.matrix->name),
				errhint("Commit first, also after aim_flush()."));

	/* All that may take long to get comes before the lock that holds up the writers. */
	SET_LOCKTAG_RELATION(writers, MyDatabaseId, relid);
	WaitForLockers(writers, ShareLock, false);
	aim_handle_lock(relid, AIM_LOCK_FLUSH, false, true);
	aim_stored_read_lock_tables(verify.matrix);
	aim_warm_up_for_scan(verify.matrix, verify.store);
	aim_handle_lock(relid, AIM_LOCK_WARM_UP, false, true);
	aim_sandbox_enter(&sandbox, verify.matrix->owner, verify.matrix->zone);

	LockRelationOid(relid, ShareLock);
	aim_progress_set_phase(AIM_PHASE_CHECKING_MEMORY, AIM_UNKNOWN_TOTAL);
	aim_audit_store(verify.matrix, verify.store);
	take_snapshot(&verify, handle);
	aim_status_read(relid, &status);
	aim_progress_set_phase(AIM_PHASE_COMPARING_TABLES, status.profiles);
	UnlockRelationOid(relid, ShareLock);
	aim_fault_at_step("verify audited");

	aim_handle_unlock(relid, AIM_LOCK_WARM_UP, false);
	compare_with_tables(&verify);
	warn_of_missing_index(matrix);
	aim_sandbox_leave(&sandbox);
	UnregisterSnapshot(verify.snapshot);
	aim_handle_unlock(relid, AIM_LOCK_FLUSH, false);
}
