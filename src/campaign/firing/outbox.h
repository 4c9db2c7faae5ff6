/*
 * outbox.h
 *		What the share of an asynchronous matrix has fired, on its way to the coordinator.
 *
 * outbox_sink.c writes it on a node, to a subqueue of the share's queue, and outbox_delivery.c
 * reads it on the coordinator.  It is a series of records, each of which begins with a byte for its
 * kind.  Numbers are big-endian.  A text is a byte that is 0 for NULL, and else is followed by a C
 * string.
 */
#ifndef AIM_CAMPAIGN_FIRING_OUTBOX_H
#define AIM_CAMPAIGN_FIRING_OUTBOX_H

#include "lib/stringinfo.h"

#include "expr/guard.h"
#include "matrix/matrix.h"

typedef enum AimOutboxRecord
{
	/*
	 * An AimWithheld in one byte, the version in four, event_time and fired_at in eight each, and
	 * the texts of campaign, reward, key, event and attributes.
	 */
	AIM_OUTBOX_FIRING = 'F',

	/* The text of a channel. */
	AIM_OUTBOX_NOTIFICATION = 'N',

	/*
	 * The text of the campaign's name, its version in four bytes, the depth of the chain in one,
	 * the number of values in two, and the text of each.
	 */
	AIM_OUTBOX_EMITTED = 'E',
} AimOutboxRecord;

/* A function that is given the key of a firing, as a jsonb. */
typedef bool (*AimOutboxKeyTest)(Datum key, void *arg);

extern void aim_outbox_add_emitted(AimGuard *guard, const AimMatrix *share, const List *matches,
								   int chain_depth);
extern void aim_outbox_take_waiting(const AimMatrix *share);
extern void aim_outbox_deliver(const AimMatrix *matrix, StringInfo records);
extern void aim_outbox_copy_except(StringInfo records, StringInfo copy,
								   AimOutboxKeyTest is_unwanted, void *arg);

#endif
