/*
 * probe.h
 *		The values of the index, for one sighting at a time.
 */
#ifndef AIM_PROBE_H
#define AIM_PROBE_H

#include "campaign/binding.h"
#include "campaign/guard.h"

typedef enum AimValueState
{
	AIM_VALUE_UNREAD,
	AIM_VALUE_KNOWN,
	AIM_VALUE_NULL,
	AIM_VALUE_FAILED, /* or might have */
} AimValueState;

/* The quick values of some sightings: by value, and then by sighting. */
typedef struct AimQuickValues
{
	int count; /* of sightings */
	int64 *words;
	bool *known; /* false for NULL */
} AimQuickValues;

typedef struct AimProbe
{
	AimBinding *binding;
	AimReader *reader;
	AimGuard *guard; /* the caller must set it if any value is computed */
	int64 *words;	 /* by value */
	uint8 *states;
	AimQuickValues quick;	  /* of all the sightings that are being settled */
	AimQuickValues own_quick; /* of the current one; it shares "words" */

	/* For probe.c alone. */
	int *fetched; /* the values that are not quick and have been read */
	int nfetched;
	bool is_computing; /* the last of those */
} AimProbe;

extern AimProbe aim_probe_create(AimBinding *binding, AimReader *reader);
extern void aim_probe_read_quick(AimProbe *probe, AimSighting **sightings, int count);
extern void aim_probe_turn_to(AimProbe *probe, AimSighting *sighting);
extern void aim_probe_fetch(AimProbe *probe, int value);
extern bool aim_probe_recover(AimProbe *probe);
extern int aim_probe_list_blocks(AimProbe *probe, int *blocks);

static inline AimValueState
aim_probe_state(AimProbe *probe, int value)
{
	if (probe->states[value] == AIM_VALUE_UNREAD)
		aim_probe_fetch(probe, value);
	return probe->states[value];
}

#endif /* AIM_PROBE_H */
