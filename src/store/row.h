/*
 * row.h
 *		Copying a profile out of the store.
 */
#ifndef AIM_STORE_ROW_H
#define AIM_STORE_ROW_H

#include "aggregate/reading.h"
#include "matrix/matrix.h"
#include "store/slot.h"

/* A profile with its key, in local memory. */
typedef struct AimRow
{
	const AimReading *reading; /* the caller sets these two */
	AimProfile *profile;
	uint64 key_word;
	uint64 batch;
	uint32 hash;	   /* of the key */
	uint32 generation; /* the slot's; see aim_slot_may_be_recycled() */
} AimRow;

/* What memory knows of a key, or of the key in a slot. */
typedef enum AimPresence
{
	AIM_ABSENT,
	AIM_PRESENT,
	AIM_UNKNOWN, /* only the tables can tell */
} AimPresence;

/* Says something of a version.  It runs under an LWLock, so it must be quick and run no SQL. */
typedef bool (*AimVersionTest)(AimObject *version, const void *arg);

extern AimPresence aim_row_read_committed(AimRow *row, AimStore *store, uint32 number);
extern AimPresence aim_row_read(AimRow *row, AimStore *store, uint32 number);
extern AimPresence aim_row_read_key(AimRow *row, AimStore *store, AimKey key);
extern bool aim_row_read_copy(AimRow *row, const AimCopy *copy);
extern void aim_row_prefetch(const AimReading *reading, AimStore *store, const uint32 *numbers,
							 int count);
extern AimCopy aim_row_copy_committed(AimStore *store, uint32 number);
extern int64 aim_row_largest_dirty(AimStore *store, const AimLayout *layout);
extern bool aim_row_copy_dirty(AimStore *store, const AimLayout *layout, int64 most_bytes,
							   AimFlushedSlot *flushed, AimKey *key, AimCopy *copy);
extern AimCopy aim_row_copy_key(AimStore *store, AimKey key);
extern bool aim_row_copy_key_of_slot(AimStore *store, uint32 number, AimKey *key);
extern bool aim_row_test(AimStore *store, uint32 number, AimVersionTest test, const void *arg);
extern AimCopy aim_row_copy_own(AimStore *store, AimKey key);

#endif
