/*
 * exchange.h
 *		Sending queued events to a node, and taking its firings, exactly once.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_EXCHANGE_H
#define AIM_DISTRIBUTED_REMOTE_EXCHANGE_H

#include "distributed/placement/placement.h"
#include "persist/queue.h"

typedef enum AimExchangeMode
{
	/* By a worker, as its whole transaction.  The node leaves the events to a worker of its own. */
	AIM_EXCHANGE_ROUTINE,

	/* The node takes no rows, and fires nothing more by itself until the transaction ends. */
	AIM_EXCHANGE_FETCH,

	/* Likewise, but it takes rows, and applies all that it has queued before it replies. */
	AIM_EXCHANGE_APPLY,
} AimExchangeMode;

/* The first byte of a reply.  The node has taken the rows only for the first of these. */
typedef enum AimExchangeOutcome
{
	AIM_EXCHANGE_NEW,		  /* it has made the next batch */
	AIM_EXCHANGE_REPEATED,	  /* it had made that batch before */
	AIM_EXCHANGE_IDLE,		  /* there was nothing to make one of, so there is no receipt */
	AIM_EXCHANGE_OUTDATED,	  /* a fingerprint differs, and the reply ends here */
	AIM_EXCHANGE_OUT_OF_STEP, /* it is behind, or no longer has that batch's receipt */
} AimExchangeOutcome;

typedef struct AimExchange
{
	const AimMatrix *matrix;
	const AimNode *node;
	AimExchangeMode mode;
	TimestampTz watermark; /* the node has all events from before this; -infinity if not known */
	List *rows;			   /* of AimQueueRow */

	/* Set by aim_exchange_send(). */
	int64 last_batch;
	AimExchangeOutcome outcome;
	bool has_more; /* has the node further batches to repeat, or further firings? */
	StringInfo receipt;
} AimExchange;

extern void aim_exchange_send(AimExchange *exchange);
extern bool aim_exchange_finish(const AimExchange *exchange);

extern AimQueueRow aim_exchange_get_name(StringInfo message);

#endif
