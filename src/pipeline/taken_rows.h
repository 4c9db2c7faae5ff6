/*
 * taken_rows.h
 *		Ending the attempts that have taken a row which has left its profile.
 */
#ifndef AIM_PIPELINE_TAKEN_ROWS_H
#define AIM_PIPELINE_TAKEN_ROWS_H

#include "history/key_rows.h"
#include "pipeline/event_buffer.h"

/* The state of looking rows up in a source.  To begin, set "batch" alone. */
typedef struct AimTakenRows
{
	AimBatch *batch;
	Bitmapset *identity; /* from aim_row_image_identity() */
	AimKeyRows *rows;	 /* NULL until the source is first read */
} AimTakenRows;

extern void aim_taken_rows_correct(const AimEventBuffer *buffer, AimTarget *target,
								   const AimEntry *old, AimEvent *old_row, const AimEntry *new);
extern void aim_taken_rows_verify(AimTakenRows *lookup, AimWrite *write, uint64 key_word);
extern void aim_taken_rows_end(const AimTakenRows *lookup);

#endif
