/*
 * cursor.h
 *		Reading a matrix's profiles as rows, from memory or from the state table.
 */
#ifndef AIM_CURSOR_H
#define AIM_CURSOR_H

#include "utils/snapshot.h"

#include "catalog/columns.h"

typedef struct AimCursor AimCursor;

extern AimCursor *aim_cursor_open(AimColumns *columns, Snapshot snapshot);
extern AimCursor *aim_cursor_open_stored(AimColumns *columns, Snapshot snapshot);
extern void aim_cursor_rewind(AimCursor *cursor);
extern void aim_cursor_seek_key(AimCursor *cursor, const Datum *key_values);
extern void aim_cursor_seek_tid(AimCursor *cursor, ItemPointer tid);
extern bool aim_cursor_next(AimCursor *cursor, TupleTableSlot *slot);
extern uint64 aim_cursor_batch(const AimCursor *cursor);
extern void aim_cursor_close(AimCursor *cursor);

extern AimMatrix *aim_cursor_matrix(Relation relation);
extern double aim_cursor_estimate_rows(Oid matrix);

#endif /* AIM_CURSOR_H */
