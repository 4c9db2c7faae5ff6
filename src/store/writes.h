/*
 * writes.h
 *		A transaction's own versions of the profiles that it has claimed.
 */
#ifndef AIM_STORE_WRITES_H
#define AIM_STORE_WRITES_H

#include "store/handle.h"
#include "xact/undo.h"

/* A claimed profile. */
typedef struct AimWrite
{
	AimRef version; /* as this transaction sees it; test it with aim_store_profile_exists() */
	uint64 batch;	/* the last that changed the profile */
	uint32 slot;
	int32 level; /* of the subtransaction that made the version; 0 if it is the committed one */
	uint32 incarnation; /* how often this transaction has removed or closed the profile */

	/* The first and the last command that changed it.  The first is invalid until one does. */
	CommandId first_command;
	CommandId last_command;

	/* False while it has only taken further events, which bring no deadline forward. */
	bool moves_deadlines;

	/*
	 * Was the committed version fetched under a definition that is not committed?  It then lacks
	 * the attributes that this has dropped, and a rollback takes it out of memory again.
	 */
	bool is_provisional;
} AimWrite;

/* What a transaction adds to a matrix's counters and clock if it commits. */
typedef struct AimTotals
{
	int64 events;
	int64 late_events;
	int64 skipped_events;
	int64 log_bytes;
	TimestampTz newest;
	bool rewinds;			 /* "newest" takes the place of the store's, even if it is earlier */
	CommandId clock_command; /* the last that changed those two */
} AimTotals;

/* All that a transaction has claimed and changed in one store. */
typedef struct AimWriteSet
{
	AimMatrixHandle *handle;
	AimStore *store;
	AimTotals totals;

	AimWrite *writes; /* in the order of claiming */
	Size nwrites;
	Size writes_capacity;
	Size nuncached; /* how many of the last writes have AIM_UNCACHED; see persist/uncached.c */

	/* The commands of its first and its last batch.  The first is invalid until there is one. */
	CommandId first_command;
	CommandId last_command;

	/* For writes.c alone. */
	struct AimPendingCommit *commit;
	bool tracks_changes; /* see aim_writes_start_tracking() */
	List *changed; /* the positions of the writes that have changed since, some more than once */
	struct AimSavepoint *savepoint; /* of the innermost subtransaction that has written */
	struct AimSavedWrite *saved;
	Size nsaved;
	Size saved_capacity;
} AimWriteSet;

extern AimUndoStack aim_writes_undo;

extern AimWriteSet *aim_writes_open(AimMatrixHandle *handle, AimStore *store);
extern AimWriteSet *aim_writes_create_local(Size count, const AimKeyDesc *key);
extern void aim_writes_reserve(AimWriteSet *set, Size count);
extern void aim_writes_fill(AimWriteSet *set, AimWrite *write, const AimStoredProfile *profile);
extern uint64 aim_writes_draw_batch(AimWriteSet *set);
extern AimObject *aim_writes_change(AimWriteSet *set, AimWrite *write, uint64 batch,
									uint64 key_word, AimShape shape);
extern void aim_writes_remove(AimWriteSet *set, AimWrite *write, uint64 batch);

extern void aim_writes_move_clock(AimWriteSet *set, TimestampTz newest, bool rewinds);
extern void aim_writes_announce_serializable(AimWriteSet *set);

extern List *aim_writes_list_slots(const AimWriteSet *set);
extern void aim_writes_start_tracking(AimWriteSet *set);
extern void aim_writes_stop_tracking(AimWriteSet *set);
extern bool aim_writes_is_tracking(const AimWriteSet *set);
extern int aim_writes_count_changes(const AimWriteSet *set);
extern List *aim_writes_list_changed_slots(const AimWriteSet *set);

extern bool aim_writes_exist(void);
extern void aim_writes_before_commit(void);
extern void aim_writes_prefetch_deadlines(const AimWriteSet *set, Size position, bool of_all);
extern void aim_writes_at_commit(void);
extern void aim_writes_seed_local(AimWriteSet *set, uint32 position, AimRef version);

/* Return the time of a claimed profile's newest event, or DT_NOBEGIN if it has had none. */
static inline TimestampTz
aim_write_last_event_at(const AimWriteSet *set, const AimWrite *write)
{
	if (!aim_store_profile_exists(write->version))
		return DT_NOBEGIN;
	return aim_version_words(
		aim_object_at(&set->store->pool, write->version))[AIM_WORD_LAST_EVENT_AT];
}

/* Return true if a claimed profile exists and has had an event.  One may have nothing but marks. */
static inline bool
aim_write_has_events(const AimWriteSet *set, const AimWrite *write)
{
	return aim_write_last_event_at(set, write) != DT_NOBEGIN;
}

/* Return the attempts of a claimed profile.  They are good until those or its marks are changed. */
static inline AimBox
aim_write_attempts(const AimWriteSet *set, const AimWrite *write)
{
	AimPool *pool = &set->store->pool;

	return aim_store_profile_exists(write->version)
			   ? aim_version_attempts(pool, aim_object_at(pool, write->version))
			   : (AimBox){0};
}

#endif
