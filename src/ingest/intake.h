/*
 * intake.h
 *		The events that one statement adds to one source, until the statement ends.
 */
#ifndef AIM_INTAKE_H
#define AIM_INTAKE_H

#include "campaign/matcher.h"
#include "catalog/program.h"
#include "ingest/keyset.h"
#include "ingest/spool.h"
#include "ingest/virtual.h"
#include "ingest/winnow.h"
#include "persist/log.h"
#include "remote/router.h"

#define AIM_CHUNK_EVENTS 1000

/*
 * A chunk is one flat buffer: this header, its events, an AimEntry for each lane, event and
 * grouping set, and the boxes of their inputs.
 */
typedef struct AimChunk
{
	int32 nevents;
	int32 boxes; /* offsets from the start */
	int32 lanes[FLEXIBLE_ARRAY_MEMBER];
} AimChunk;

typedef struct AimEvent
{
	uint64 line; /* of COPY's input; 0 if that is not known */
	MinimalTupleData tuple;
} AimEvent;

/* What an event means to one profile.  The array of AimInputs.present follows the values. */
typedef struct AimEntry
{
	TimestampTz time;
	uint64 key_word;
	union
	{
		uint32 key_hash; /* until its key has a number */
		bool found_idle; /* once it is judged or applied: was its profile past the idle_ttl? */
	};

	/* In the lane's keys, and later in its writes.  AIM_NO_KEY if the event is not taken. */
	uint32 key_number;
	int64 values[FLEXIBLE_ARRAY_MEMBER];
} AimEntry;

/* One matrix of the source. */
typedef struct AimLane
{
	AimMatrix *matrix;
	AimProgram *program;
	int nsets;
	Size entry_bytes;
	AimKeySet *keys;
	int64 nskipped;
	bool *takes;	   /* if set, which of the waiting events are for it */
	AimWinnow *winnow; /* set once it has rows that are AIM_FOR_NEWEST_ATTRIBUTE */

	/* Set when the statement ends. */
	AimWriteSet *writes;
	uint32 *write_numbers; /* by key number; NULL if it takes no event, or they are the same */
	uint64 batch;
	TimestampTz newest; /* event time, by which profiles expire */
	int64 napplied;
	int64 nlate;
	AimLogWriter log;
	/* These are set if anyone looks at its events. */
	AimScene *scene;
	List *neighbors;
	AimMatcher *matcher;
	AimSighting **sightings; /* of the event that is being applied, by grouping set */
	bool is_neighbor;		 /* do the campaigns of another lane read it? */
	Bitmapset *warned;		 /* see AimMatcher */
} AimLane;

/* Nodes are sent these numbers. */
typedef enum AimPurpose
{
	AIM_FOR_NEW_EVENTS, /* the others are history, which no counter sees */
	AIM_FOR_ALL_ATTRIBUTES,
	AIM_FOR_NEWEST_ATTRIBUTE,
	AIM_FOR_REHEARSAL, /* see rehearse.c */
} AimPurpose;

typedef struct AimIntake
{
	Oid source;
	List *matrices;			/* those of the lanes, and those of the router */
	AimRouter *router;		/* NULL if none is distributed */
	TimestampTz started_at; /* the time of events that have none */
	AimPurpose purpose;
	int64 *nused; /* for history, where to count the events that are applied */
	MemoryContext context;
	TupleTableSlot *slot; /* for the source's rows, as minimal tuples */
	ExprContext *econtext;
	AimVirtuals *virtuals; /* NULL if the source has no such columns */

	StringInfoData chunk; /* the one being filled */
	int nwaiting;		  /* its events, which have not been evaluated */
	int most_waiting;
	uint64 nevaluated;
	uint64 last_line; /* see aim_copy_first_line() */
	AimSpool spool;

	/* Where applying stands. */
	AimChunk *applying; /* NULL between chunks */
	AimEvent *next_event;
	int next_number;
	bool is_applied;

	int nlanes;
	AimLane lanes[FLEXIBLE_ARRAY_MEMBER];
} AimIntake;

extern AimIntake *aim_intake_create(Oid source, const List *matrices);
extern void aim_intake_route(AimIntake *intake, const List *distributed, uint64 token);
extern void aim_intake_add(AimIntake *intake, TupleTableSlot *row, uint64 line);
extern void aim_intake_evaluate(AimIntake *intake);

static inline AimEvent *
aim_chunk_first_event(const AimIntake *intake, AimChunk *chunk)
{
	return (AimEvent *) ((char *) chunk +
						 MAXALIGN(offsetof(AimChunk, lanes) + intake->nlanes * sizeof(int32)));
}

static inline AimEvent *
aim_chunk_next_event(AimEvent *event)
{
	return (AimEvent *) ((char *) &event->tuple + MAXALIGN(event->tuple.t_len));
}

/* "entry" is the event's number times the lane's grouping sets, plus the set's. */
static inline AimEntry *
aim_chunk_entry(const AimIntake *intake, AimChunk *chunk, int lane, int entry)
{
	return (AimEntry *) ((char *) chunk + chunk->lanes[lane] +
						 entry * intake->lanes[lane].entry_bytes);
}

/* That of the next grouping set, or of the next event. */
static inline AimEntry *
aim_entry_next(const AimLane *lane, AimEntry *entry)
{
	return (AimEntry *) ((char *) entry + lane->entry_bytes);
}

static inline uint8 *
aim_entry_present(const AimLane *lane, AimEntry *entry)
{
	return (uint8 *) (entry->values + lane->matrix->ninputs);
}

#endif /* AIM_INTAKE_H */
