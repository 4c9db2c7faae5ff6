/*
 * stored_read.h
 *		Reading profiles from the state table and the log, under a snapshot.
 */
#ifndef AIM_PERSIST_STORED_READ_H
#define AIM_PERSIST_STORED_READ_H

#include "utils/snapshot.h"

#include "persist/log_index.h"
#include "persist/state_table.h"

typedef struct AimStoredRead AimStoredRead;

extern void aim_stored_read_lock_tables(const AimMatrix *matrix);
extern Snapshot aim_stored_read_take_snapshot(const AimMatrix *matrix);
extern void aim_stored_read_decode(const AimMatrix *matrix, const AimStateTableRow *row, AimKey key,
								   AimPool *pool, AimStoredProfile *profile);

extern AimStoredRead *aim_stored_read_begin(const AimMatrix *matrix, Snapshot snapshot,
											AimStoredScope scope);
extern AimStoredRead *aim_stored_read_begin_uncached(const AimMatrix *matrix, AimStore *store);
extern Snapshot aim_stored_read_snapshot(const AimStoredRead *read);
extern void aim_stored_read_end(AimStoredRead *read);

extern void aim_stored_read_into(AimStoredRead *read, AimKey key, AimPool *pool,
								 AimStoredProfile *profile);
extern void aim_stored_read_row(AimStoredRead *read, const AimStateTableRow *row, AimKey key,
								AimPool *pool, AimStoredProfile *profile);
extern AimCopy aim_stored_read_key(AimStoredRead *read, AimKey key);
extern AimCopy aim_stored_read_as_of(AimStoredRead *read, AimKey key, uint64 batch);
extern void aim_stored_read_visit_log(AimStoredRead *read, AimKey key, AimLogVisitor visit,
									  void *arg);
extern void aim_stored_read_rewind(AimStoredRead *read);
extern bool aim_stored_read_next(AimStoredRead *read, AimKey *key, AimStoredProfile *profile);
extern TimestampTz aim_stored_read_newest(AimStoredRead *read);

extern void aim_stored_read_add_own(AimStoredRead *read, AimKey key, AimCopy *copy);
extern TimestampTz aim_stored_read_own_newest(AimStoredRead *read, TimestampTz committed);

#endif
