/*
 * edition.h
 *		The index of a matrix as of some moment, in shared memory.
 */
#ifndef AIM_EDITION_H
#define AIM_EDITION_H

#include "campaign/index.h"
#include "store/resident.h"

/* An edition that this transaction has pinned. */
typedef struct AimEdition
{
	AimIndex index;
	uint64 serial; /* among the matrix's editions */
	AimResident *resident;

	/* For edition.c alone. */
	dlist_node link;
	int level;
	AimRef ref;
	struct AimSharedEdition *shared;
} AimEdition;

extern AimEdition *aim_edition_open(AimResident *resident, const AimMatrix *matrix);
extern void aim_edition_close(AimEdition *edition);
extern bool aim_edition_is_current(const AimEdition *edition);
extern bool aim_edition_is_obsolete(const AimEdition *edition);
extern void aim_edition_retire(const AimEdition *edition);

extern void aim_edition_outdate(const AimMatrix *matrix);
extern void aim_edition_redefine(const AimMatrix *matrix);

extern bool aim_edition_has_changes(void);
extern List *aim_edition_changed_matrices(void);
extern void aim_edition_at_subcommit(int level);
extern void aim_edition_at_abort(int level);
extern void aim_edition_before_commit(void);
extern void aim_edition_at_commit(void);

#endif /* AIM_EDITION_H */
