/*
 * memory.h
 *		Allocating in this database's area, within the limit on all areas.
 */
#ifndef AIM_SHMEM_MEMORY_H
#define AIM_SHMEM_MEMORY_H

#include "utils/dsa.h"

extern uint64 aim_memory_limit_bytes(void);
extern uint64 aim_memory_room_bytes(void);
extern bool aim_memory_is_within_limit(Size size_bytes);
extern void aim_memory_check_fits(uint64 size_bytes);
extern bool aim_memory_is_limit_error(const ErrorData *error);
extern void aim_memory_count_stores(int count);
extern uint64 aim_memory_fair_share_bytes(void);
extern void aim_memory_note_shortage(void);
extern int64 aim_memory_last_shortage_us(void);

extern dsa_pointer aim_memory_try_allocate(Size size_bytes);
extern dsa_pointer aim_memory_allocate(Size size_bytes);
extern void aim_memory_free(dsa_pointer pointer, Size size_bytes);
extern dsa_pointer aim_memory_allocate_cache(Size size_bytes);
extern bool aim_memory_try_caching(bool (*work)(void *arg), void *arg);
extern void aim_memory_free_cache(dsa_pointer pointer, Size size_bytes);
extern bool aim_memory_needs_eviction(void);

#endif
