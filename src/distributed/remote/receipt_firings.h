/*
 * receipt_firings.h
 *		Removing firings from the receipts that a node keeps.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_RECEIPT_FIRINGS_H
#define AIM_DISTRIBUTED_REMOTE_RECEIPT_FIRINGS_H

#include "campaign/firing/outbox.h"

extern void aim_receipt_firings_forget(const AimMatrix *share, AimOutboxKeyTest is_unwanted,
									   void *arg);

#endif
