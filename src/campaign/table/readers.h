/*
 * readers.h
 *		Finding the columns that campaigns name, without compiling those.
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
extern bool aim_readers_name_event_column(const AimMatrix *matrix, AttrNumber attno);
extern const Bitmapset *aim_readers_update_columns(AimMatrix *matrix);
extern const Bitmapset *aim_readers_live_update_columns(AimMatrix *matrix);

#endif
