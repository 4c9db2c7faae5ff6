/*
 * row.h
 *		Copying a profile out of the store.
 */
#ifndef AIM_ROW_H
#define AIM_ROW_H

#include "store/store.h"

/* A profile with its key, in local memory. */
typedef struct AimRow
{
	AimProfile *profile;
	uint64 key_word;
	uint64 batch;
	ItemPointerData tid; /* the hash as block, the twin number as offset */
	uint32 born;
} AimRow;

extern bool aim_row_read(AimRow *row, AimStore *store, uint32 number);
extern bool aim_row_read_committed(AimRow *row, AimStore *store, uint32 number);
extern TimestampTz aim_row_newest(AimStore *store);

#endif /* AIM_ROW_H */
