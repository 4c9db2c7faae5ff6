/*
 * tally.h
 *		The counters of campaigns, and their budgets.
 */
#ifndef AIM_TALLY_H
#define AIM_TALLY_H

#include "campaign/table.h"
#include "store/resident.h"
#include "store/spending.h"

#define AIM_LAST_ERROR_BYTES 160

/* Committed work since the server started. */
typedef struct AimCounter
{
	int64 matches;
	int64 firings;
	int64 errors;
	char last_error[AIM_LAST_ERROR_BYTES];
} AimCounter;

/* What this transaction has counted for the campaigns of one store. */
typedef struct AimTally AimTally;

typedef void (*AimSpendingVisitor)(AimResident *resident, AimStore *store, AimSpending *spending);

extern AimTally *aim_tally_open(AimResident *resident, AimStore *store);
extern void aim_tally_matches(AimTally *tally, int64 campaign, int64 count);
extern void aim_tally_error(AimTally *tally, int64 campaign, const char *message);
extern bool aim_tally_firing(AimTally *tally, const AimCampaign *campaign);
extern bool aim_tally_has_budget(AimTally *tally, const AimCampaign *campaign);
extern void aim_tally_visit_spending(AimSpendingVisitor visit);

extern AimCounter aim_tally_read(AimResident *resident, int64 campaign);
extern void aim_tally_forget(AimResident *resident, int64 campaign);

extern void aim_tally_at_subcommit(int level);
extern void aim_tally_at_abort(int level);
extern void aim_tally_before_commit(void);
extern void aim_tally_at_commit(void);

#endif /* AIM_TALLY_H */
