/*
 * swap.h
 *		Giving a matrix a new store.
 */
#ifndef AIM_SWAP_H
#define AIM_SWAP_H

#include "store/resident.h"

extern AimStore *aim_swap_begin_load(AimResident *resident, const AimMatrix *matrix);
extern void aim_swap_finish_load(AimResident *resident, AimStore *store);
extern void aim_swap_discard_load(AimStore *store);
extern AimStore *aim_swap_truncate(AimResident *resident, const AimMatrix *matrix);
extern void aim_swap_unload(AimResident *resident, const AimMatrix *matrix);

extern bool aim_swap_is_pending(void);
extern void aim_swap_at_subcommit(int level);
extern void aim_swap_at_abort(int level);
extern void aim_swap_at_commit(void);

#endif /* AIM_SWAP_H */
