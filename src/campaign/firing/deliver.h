/*
 * deliver.h
 *		Running the actions of a statement's matches, and emitting their rows.
 */
#ifndef AIM_CAMPAIGN_FIRING_DELIVER_H
#define AIM_CAMPAIGN_FIRING_DELIVER_H

#include "campaign/firing/sink.h"

/* While queued events are applied, how many actions had led to them. */
extern int aim_deliver_inherited_depth;

extern void aim_deliver_actions(AimSink *sink);
extern int aim_deliver_chain_depth(void);

#endif
