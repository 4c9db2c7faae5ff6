/*
 * column_eviction.h
 *		Evicting column caches when memory is short.
 */
#ifndef AIM_STORE_COLUMN_EVICTION_H
#define AIM_STORE_COLUMN_EVICTION_H

extern void aim_column_eviction_make_room(void);

#endif
