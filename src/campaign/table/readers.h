/*
 * readers.h
 *		Finding the columns of a matrix that campaigns name, without compiling those.
 */
#ifndef AIM_CAMPAIGN_TABLE_READERS_H
#define AIM_CAMPAIGN_TABLE_READERS_H

#include "matrix/matrix.h"

/* Sets of a matrix's attnos, offset as by pull_varattnos(). */
typedef struct AimNamedColumns
{
	Bitmapset *by_events; /* those that campaigns without check_every name */
	Bitmapset *by_timers;
} AimNamedColumns;

extern AimNamedColumns aim_readers_find_columns(const AimMatrix *matrix, bool with_indexed);

#endif
