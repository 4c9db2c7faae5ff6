/*
 * key_rows.h
 *		Reading the events of one key at a time from a source.
 */
#ifndef AIM_HISTORY_KEY_ROWS_H
#define AIM_HISTORY_KEY_ROWS_H

#include "executor/tuptable.h"

#include "matrix/matrix.h"

typedef struct AimKeyRows AimKeyRows;

/* A function that is shown a row and its event, in a memory context that is then reset. */
typedef void (*AimEventVisitor)(TupleTableSlot *row, AimKey key, const AimInputs *inputs,
								void *arg);

extern AimKeyRows *aim_key_rows_begin(AimMatrix *matrix);
extern void aim_key_rows_add_columns(AimKeyRows *rows, const Bitmapset *attnos);
extern void aim_key_rows_end(AimKeyRows *rows);
extern void aim_key_rows_evaluate(const AimKeyRows *rows, TupleTableSlot *row,
								  AimEventVisitor visit, void *arg);
extern void aim_key_rows_visit(AimKeyRows *rows, uint64 key_word, TimestampTz from,
							   AimEventVisitor visit, void *arg);
extern void aim_key_rows_visit_period(AimKeyRows *rows, uint64 key_word, AimPeriod period,
									  AimEventVisitor visit, void *arg);
extern TimestampTz aim_key_rows_nth_newest(AimKeyRows *rows, uint64 key_word, int64 n);
extern TimestampTz aim_key_rows_newest(AimKeyRows *rows, uint64 key_word);

#endif
