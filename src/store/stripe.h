/*
 * stripe.h
 *		The column cache: attributes as plain arrays, a stripe of slots at a time.
 */
#ifndef AIM_STORE_STRIPE_H
#define AIM_STORE_STRIPE_H

#include "store/column_source.h"
#include "store/dictionary.h"
#include "store/store.h"

/* One column's values for the slots of a pinned stripe. */
typedef struct AimCachedColumn
{
	const void *data;
	int width;		/* 2, 4 or 8 bytes */
	int64 earliest; /* for a column of last event times: no value is lower */
} AimCachedColumn;

/* What a scan wants of a stripe. */
typedef struct AimStripeRequest
{
	int *ids; /* of the columns */
	int count;
	bool any_moves;	   /* true if one of those has a window that moves */
	TimestampTz clock; /* at which such windows are read */
} AimStripeRequest;

extern bool aim_stripe_pin(const AimMatrix *matrix, AimStore *store, uint32 number,
						   const AimStripeRequest *request, AimCachedColumn *columns,
						   int64 *nrefreshed);
extern const AimDictionary *aim_stripe_dictionary(AimStore *store, uint32 number);
extern bool aim_stripe_mark_uncached(AimStore *store, uint32 number, uint64 *slots);
extern void aim_stripe_unpin(AimStore *store, uint32 number);

extern void aim_stripes_note_scan(AimStore *store);
extern int64 aim_stripes_last_scan_us(AimStore *store);
extern int64 aim_stripes_bytes(AimStore *store);
extern void aim_stripes_refresh(const AimMatrix *matrix, AimStore *store);
extern void aim_stripes_evict(AimStore *store);
extern bool aim_stripes_are_sound(const AimMatrix *matrix, AimStore *store);

#endif
