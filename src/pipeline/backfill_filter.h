/*
 * backfill_filter.h
 *		Choosing the rows of a history that count for one new attribute.
 */
#ifndef AIM_PIPELINE_BACKFILL_FILTER_H
#define AIM_PIPELINE_BACKFILL_FILTER_H

#include "matrix/matrix.h"
#include "store/keyset.h"
#include "store/writes.h"

/* What a pending attribute's batches have left to its last step. */
typedef struct AimPostponed
{
	AimKeySet *keys;
	int64 nrows;
} AimPostponed;

typedef struct AimBackfillFilter AimBackfillFilter;

typedef enum AimBackfillVerdict
{
	AIM_BACKFILL_SKIP,
	AIM_BACKFILL_COUNT,
	AIM_BACKFILL_RESTART,  /* counted, once what is left of its expired profile has been emptied */
	AIM_BACKFILL_POSTPONE, /* skipped for now, as are its key's further rows */
} AimBackfillVerdict;

extern AimBackfillFilter *aim_backfill_filter_create(const AimMatrix *matrix,
													 MemoryContext context);
extern bool aim_backfill_filter_note(AimBackfillFilter *backfill_filter, uint32 key_number,
									 const AimInputs *inputs);
extern AimBackfillVerdict aim_backfill_filter_judge(AimBackfillFilter *backfill_filter,
													uint32 key_number, const AimWriteSet *writes,
													const AimWrite *write, bool must_not_show);

#endif
