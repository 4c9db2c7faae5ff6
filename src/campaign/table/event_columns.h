/*
 * event_columns.h
 *		Finding the columns of a source that its matrix's campaigns name.
 */
#ifndef AIM_CAMPAIGN_TABLE_EVENT_COLUMNS_H
#define AIM_CAMPAIGN_TABLE_EVENT_COLUMNS_H

#include "matrix/matrix.h"

extern bool aim_event_columns_is_named(const AimMatrix *matrix, AttrNumber attno);
extern const Bitmapset *aim_event_columns_for_update(AimMatrix *matrix);
extern const Bitmapset *aim_event_columns_for_live_update(AimMatrix *matrix);

#endif
