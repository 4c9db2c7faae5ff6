/*
 * edition.h
 *		The campaigns of a matrix as of some moment, with their counters.
 */
#ifndef AIM_EDITION_H
#define AIM_EDITION_H

#include "campaign/index.h"
#include "campaign/tally.h"
#include "store/resident.h"

/* An edition that this transaction has pinned. */
typedef struct AimEdition
{
	const AimIndex *index;
	uint64 serial; /* among the matrix's editions */
	AimTally *tally;

	/* For edition.c alone. */
	struct AimEdition *next;
	int level;
	AimResident *resident;
	struct AimSharedEdition *shared;
	uint64 own_changes;
} AimEdition;

extern AimEdition *aim_edition_open(AimResident *resident, const AimMatrix *matrix);
extern void aim_edition_outdate(const AimMatrix *matrix);
extern void aim_edition_read_counters(AimResident *resident, AimCounter *counters, int count);

extern bool aim_edition_has_changes(void);
extern void aim_edition_at_subcommit(int level);
extern void aim_edition_at_abort(int level);
extern void aim_edition_before_commit(void);
extern void aim_edition_at_commit(void);

#endif /* AIM_EDITION_H */
