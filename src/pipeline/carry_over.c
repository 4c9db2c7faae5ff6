/*
 * carry_over.c
 *		What a backfill takes from the old profiles into the new ones.
 *
 * A history does not say when its events arrived, or what they fired.  But a sender may repeat one
 * after the backfill, and must then get the first answer.  The ids cannot stay in the profiles
 * meanwhile, or the history's rows would be skipped as repeats.  So they are copied out before the
 * profiles are emptied, and put back afterwards.
 *
 * The id of an event that the backfill has taken out of its profile is not put back.  That event
 * must count if it is sent again, as it will be if the history was not up to date.
 *
 * Marks stay in the profiles.  But one that was set at an event's wrong time may lie in the future
 * once that event has been corrected, and would silence its campaign until then.  So it is moved
 * back to the present.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "campaign/table/table.h"
#include "persist/load.h"
#include "pipeline/carry_over.h"
#include "store/newest.h"
#include "store/store.h"

/* What is carried over for one key. */
typedef struct Profile
{
	uint64 key_word;
	uint32 write;	 /* its position in the write set */
	bool had_events; /* false for a profile that was closed or had expired */
	List *ids;		 /* of AimEventId */
} Profile;

struct AimCarryOver
{
	MemoryContext context; /* holds this struct too */
	List *profiles;
	uint64 store_serial; /* of the store in which they are claimed */
};

/* Begin to carry over, in a child of the current memory context. */
AimCarryOver *
aim_carry_over_create(void)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "aim carry over", ALLOCSET_DEFAULT_SIZES);
	AimCarryOver *carry = MemoryContextAllocZero(context, sizeof(AimCarryOver));

	carry->context = context;
	return carry;
}

/*
 * Note what a claimed profile has, before its events are forgotten.  The key must stay valid until
 * aim_carry_over_finish().
 */
void
aim_carry_over_add(AimCarryOver *carry, const AimBatch *batch, const AimWrite *write,
				   uint64 key_word)
{
	const AimEventIds *ids = batch->matrix->layout->event_ids;
	AimPool *pool = &batch->writes->store->pool;
	MemoryContext caller;
	AimObject *version;
	Profile *profile;

	if (!aim_store_profile_exists(write->version))
		return;
	version = aim_object_at(pool, write->version);
	if (!aim_event_ids_exist(ids, version) && version->refs[AIM_REF_MARKS] == AIM_NO_REF)
		return;

	caller = MemoryContextSwitchTo(carry->context);
	profile = palloc(sizeof(Profile));
	*profile = (Profile){.key_word = key_word,
						 .write = (uint32) (write - batch->writes->writes),
						 .had_events = aim_write_has_events(batch->writes, write)};
	if (ids != NULL)
		profile->ids = aim_event_ids_copy(ids, pool, version);
	carry->profiles = lappend(carry->profiles, profile);
	carry->store_serial = batch->writes->store->serial;
	MemoryContextSwitchTo(caller);
}

/* Return true if any campaign of a matrix closes profiles. */
static bool
closes_profiles(const AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	bool found = false;

	while (!found && aim_campaign_scan_next(&scan))
		found = aim_campaign_scan_peek(&scan)->closes_profile;
	aim_campaign_scan_end(&scan);
	return found;
}

/*
 * Return true if the history has lacked an event that a profile had before it was rebuilt.  If the
 * matrix "closes" profiles, a history rightly lacks the events of the key's earlier ones.
 */
static bool
is_taken_out(const AimBatch *batch, const Profile *profile, const AimEventId *entry, bool closes)
{
	const AimWrite *write = &batch->writes->writes[profile->write];
	TimestampTz last_event_at = aim_write_last_event_at(batch->writes, write);
	AimPool *pool = &batch->writes->store->pool;

	if (!profile->had_events || (closes && entry->time < last_event_at))
		return false;
	return last_event_at == DT_NOBEGIN ||
		   aim_event_ids_lack(batch->matrix->layout->event_ids, pool,
							  aim_object_at(pool, write->version), entry);
}

/* Give a rebuilt profile its old ids.  They come after those of the history, and so prevail. */
static void
put_back_ids(AimBatch *batch, const Profile *profile, bool closes)
{
	List *kept = NIL;
	ListCell *cell;

	foreach (cell, profile->ids)
		if (!is_taken_out(batch, profile, lfirst(cell), closes))
			kept = lappend(kept, lfirst(cell));
	foreach (cell, kept)
	{
		const AimEventId *entry = lfirst(cell);
		AimRecord record = {AIM_RECORD_FIRING, profile->key_word, entry->time, .firing = entry};

		CHECK_FOR_INTERRUPTS();
		aim_batch_apply(batch, &batch->writes->writes[profile->write], &record);
	}
}

/* Return the latest time that a rebuilt matrix has reached, or DT_NOEND if it has no clock yet. */
static TimestampTz
find_present(const AimBatch *batch)
{
	const AimMatrix *matrix = batch->matrix;
	TimestampTz clock = matrix->definition->event_clock
							? aim_newest_time(batch->writes->store, matrix)
							: GetCurrentTimestamp();

	/* Timers may have set marks by aim.clock. */
	return clock != DT_NOBEGIN ? Max(clock, aim_matrix_clock(matrix, clock)) : DT_NOEND;
}

/* Change the noted profiles, as one batch.  This transaction still has their claims. */
static void
finish_profiles(const AimCarryOver *carry, const AimMatrix *matrix)
{
	AimMatrixHandle *handle = aim_handle_open(matrix);
	AimStore *store = aim_load_store(handle, matrix);
	MemoryContext scratch =
		AllocSetContextCreate(carry->context, "aim carried profile", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller;
	bool closes = matrix->layout->event_ids != NULL && closes_profiles(matrix);
	TimestampTz present;
	AimBatch batch;
	ListCell *cell;

	/* Another store has another write set, in which the noted positions mean nothing. */
	if (store->serial != carry->store_serial)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("matrix \"%s\" was emptied during its backfill", matrix->name));

	aim_batch_begin(&batch, matrix, aim_writes_open(handle, store));
	present = find_present(&batch);
	caller = MemoryContextSwitchTo(scratch);
	aim_batch_enter_sandbox(&batch);
	foreach (cell, carry->profiles)
	{
		const Profile *profile = lfirst(cell);
		AimWrite *write = &batch.writes->writes[profile->write];

		CHECK_FOR_INTERRUPTS();
		put_back_ids(&batch, profile, closes);
		aim_batch_move_marks_back(&batch, write, profile->key_word,
								  Max(present, aim_write_last_event_at(batch.writes, write)));
		MemoryContextReset(scratch);
	}
	aim_batch_leave_sandbox(&batch);
	MemoryContextSwitchTo(caller);
	aim_batch_end(&batch);
}

/* Once the history has been applied, finish the profiles that were noted, and free "carry". */
void
aim_carry_over_finish(AimCarryOver *carry, const AimMatrix *matrix)
{
	if (carry->profiles != NIL)
		finish_profiles(carry, matrix);
	MemoryContextDelete(carry->context);
}
