/*
 * flush_big.h
 *		Storing a big profile by adding its changes.
 */
#ifndef AIM_PERSIST_FLUSH_BIG_H
#define AIM_PERSIST_FLUSH_BIG_H

#include "persist/state_writer.h"
#include "persist/stored_read.h"

extern bool aim_flush_big_append(AimStateWriter *writer, AimStoredRead *read, AimKey key,
								 uint64 batch, int64 size_bytes, ItemPointer tid);

#endif
