/*
 * pending_counts.h
 *		The counters of campaigns, and their budgets.
 */
#ifndef AIM_CAMPAIGN_COUNTERS_PENDING_COUNTS_H
#define AIM_CAMPAIGN_COUNTERS_PENDING_COUNTS_H

#include "campaign/table/table.h"
#include "store/handle.h"
#include "xact/undo.h"

#define AIM_LAST_ERROR_BYTES 160

/* Committed work since the server started. */
typedef struct AimCounter
{
	int64 matches;
	int64 firings;
	int64 errors;
	int64 unchecked;
	char last_error[AIM_LAST_ERROR_BYTES];
} AimCounter;

/* What this transaction has counted for the campaigns of one store. */
typedef struct AimPendingCounts AimPendingCounts;

extern AimUndoStack aim_pending_counts_undo;

extern AimPendingCounts *aim_pending_counts_open(AimMatrixHandle *handle, AimStore *store);
extern AimPendingCounts *aim_pending_counts_create_local(void);
extern AimPendingCounts *aim_pending_counts_create_dry(const AimMatrix *matrix, AimStore *store);
extern void aim_pending_counts_matches(AimPendingCounts *pending, int64 campaign, int64 count);
extern void aim_pending_counts_unchecked(AimPendingCounts *pending, int64 campaign, int64 count);
extern void aim_pending_counts_error(AimPendingCounts *pending, int64 campaign,
									 const char *message);
extern bool aim_pending_counts_firing(AimPendingCounts *pending, const AimCampaign *campaign);
extern bool aim_pending_counts_has_budget(AimPendingCounts *pending, const AimCampaign *campaign);

extern AimCounter aim_pending_counts_read(AimMatrixHandle *handle, int64 campaign);
extern void aim_pending_counts_forget(AimMatrixHandle *handle, int64 campaign);

extern void aim_pending_counts_before_commit(void);
extern void aim_pending_counts_at_commit(void);
extern void aim_pending_counts_at_end(void);

#endif
