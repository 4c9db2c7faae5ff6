/*
 * event_buffer.h
 *		The events that one statement adds to one source, until the statement ends.
 */
#ifndef AIM_PIPELINE_EVENT_BUFFER_H
#define AIM_PIPELINE_EVENT_BUFFER_H

#include "campaign/firing/fire.h"
#include "distributed/remote/router.h"
#include "matrix/program.h"
#include "persist/batch.h"
#include "pipeline/backfill_filter.h"
#include "pipeline/spool.h"
#include "pipeline/virtual.h"
#include "store/keyset.h"
#include "campaign/firing/repeats.h"

#define AIM_CHUNK_EVENTS 1000

/*
 * A chunk is one flat buffer: this header, its events, an AimEntry for each target, event and
 * grouping set, and the boxes of their inputs.
 */
typedef struct AimChunk
{
	int32 nevents;
	int32 boxes; /* offsets from the start */
	int32 targets[FLEXIBLE_ARRAY_MEMBER];
} AimChunk;

/*
 * What has happened to a row.  All kinds but the first are *corrections*, which only matrices that
 * follow changes take.
 */
typedef enum AimRowKind
{
	AIM_ROW_INSERTED,
	AIM_ROW_ADDED, /* it has come without being an event, as with its partition */
	AIM_ROW_REMOVED,
	AIM_ROW_OLD, /* it has been updated to the next row, which is in the same chunk */
	AIM_ROW_NEW,
} AimRowKind;

/* A row of the source. */
typedef struct AimEvent
{
	uint64 line : 56; /* of COPY's input; 0 if that is not known */
	uint64 kind : 8;  /* an AimRowKind */
	MinimalTupleData tuple;
} AimEvent;

/* What one profile takes of an event.  The array of AimInputs.present follows the values. */
typedef struct AimEntry
{
	TimestampTz time;
	uint64 key_word;
	union
	{
		uint32 key_hash; /* until its key has a number */
		bool restarts;	 /* later, in a new attribute's history: is its profile emptied first? */
	};

	/*
	 * The key's number in the target's key set, which apply.c replaces by its position in the write
	 * set.  AIM_NO_KEY if the profile does not take the event.
	 */
	uint32 key_number;
	int64 values[FLEXIBLE_ARRAY_MEMBER];
} AimEntry;

/* One matrix that takes the events of an event buffer. */
typedef struct AimTarget
{
	AimMatrix *matrix;
	AimProgram *program;
	int nsets; /* grouping sets, and so entries for each event */
	Size entry_bytes;
	AimKeySet *keys;
	const AimKeySet *only_keys; /* if set, it takes no event with another key */
	bool *takes;		/* on a node, which of the waiting events are for it; NULL if all are */
	TimestampTz latest; /* of the events that it has collected */
	AimBackfillFilter *backfill_filter; /* made for the first row of a new attribute's history */
	AimPostponed *postponed;			/* if set, gets what the filter postpones */

	/* Set when its keys are claimed. */
	AimWriteSet *writes;
	uint32 *write_numbers; /* by key number; NULL if it has no keys, or its profiles are local */
	AimWarnings warnings;

	/* Set for each round. */
	AimBatch batch;
	TimestampTz newest;		/* the newest event time, by which profiles expire */
	int64 *retention_us;	/* see retain.c; NULL to leave the profiles' retentions as they are */
	AimMatchDesc *desc;		/* what to capture of its events; NULL if no one looks at them */
	AimFiringState *firing; /* NULL if it has no campaigns to check */
	AimIndexVersion *index_version; /* of those campaigns */
	struct AimDue *due;				/* NULL unless one of them can fire without an event */
	const Bitmapset *places;		/* for a new attribute's history, those of its accumulators */
	struct AimCorrector *corrector; /* NULL unless it takes corrections */
	bool is_neighbor;				/* do the campaigns of another target read it? */

	/* Events that have yet to be added to the matrix's counters. */
	int64 napplied;
	int64 nlate;
	int64 nskipped;
} AimTarget;

/* What the events are.  Only live ones are counted.  These numbers are sent to nodes. */
typedef enum AimIngestMode
{
	AIM_INGEST_LIVE,
	AIM_INGEST_BACKFILL,		 /* a history for all attributes */
	AIM_INGEST_NEWEST_ATTRIBUTE, /* a history for the attribute that has just been added */
	AIM_INGEST_BACKTEST,		 /* a history for profiles in local memory */
	AIM_INGEST_DRY_RUN,			 /* an event for copies of its profiles */
} AimIngestMode;

typedef struct AimEventBuffer
{
	Oid source;
	List *matrices;			/* those of the targets, the router and the enqueuers */
	AimRouter *router;		/* NULL if no matrix is distributed */
	List *enqueuers;		/* one for each asynchronous matrix */
	TimestampTz started_at; /* the time of events that have none */
	AimIngestMode mode;
	bool is_dequeued;	   /* do the events come from a queue, and so have passed max_ahead? */
	TimestampTz queued_at; /* if so, when they count as having arrived */
	bool has_corrections;
	bool is_distrusted;	 /* see aim_change_queue_distrust() */
	AimCaller *caller;	 /* NULL unless a function has asked for the statement's firings */
	List *local_targets; /* in a backtest, the targets of all its sources */
	int64 *nused;		 /* for a history, where to count the events that are applied */
	MemoryContext context;
	TupleTableSlot *slot; /* for the source's rows, as minimal tuples */
	ExprContext *econtext;
	AimVirtuals *virtuals; /* NULL if the source has no virtual generated columns */

	StringInfoData chunk; /* the chunk that is being filled */
	int nwaiting;		  /* its events, which have not been evaluated */
	int most_waiting;
	uint64 nevaluated; /* the events of the chunks before it */
	uint64 last_line;  /* see aim_copy_first_line() */
	AimSpool spool;

	/* How far apply.c has come. */
	AimChunk *applying; /* NULL between chunks */
	AimEvent *next_event;
	int next_number; /* of that event, within the chunk */
	uint64 ntaken;	 /* the events of the chunks before it */
	bool is_applied; /* have all events been? */

	int ntargets;
	AimTarget targets[FLEXIBLE_ARRAY_MEMBER];
} AimEventBuffer;

extern AimEventBuffer *aim_event_buffer_create(Oid source, const List *matrices);
extern void aim_event_buffer_set_caller(AimEventBuffer *buffer, AimCaller *caller);
extern void aim_event_buffer_route(AimEventBuffer *buffer, const List *distributed, uint64 token);
extern void aim_event_buffer_enqueue(AimEventBuffer *buffer, AimMatrix *matrix);
extern void aim_event_buffer_add(AimEventBuffer *buffer, TupleTableSlot *row, uint64 line);
extern void aim_event_buffer_add_correction(AimEventBuffer *buffer, TupleTableSlot *row,
											AimRowKind kind);
extern void aim_event_buffer_evaluate(AimEventBuffer *buffer);

/* Return true if the buffer has the event of aim_decide(). */
static inline bool
aim_event_buffer_is_decision(const AimEventBuffer *buffer)
{
	return buffer->caller != NULL && buffer->caller->wants == AIM_DETAIL_SUMMARY;
}

/* Return true if a row of this kind has left the source. */
static inline bool
aim_row_is_gone(AimRowKind kind)
{
	return kind == AIM_ROW_REMOVED || kind == AIM_ROW_OLD;
}

/* Return how many of a buffer's rows have been applied. */
static inline uint64
aim_event_buffer_position(const AimEventBuffer *buffer)
{
	return buffer->ntaken + (buffer->applying != NULL ? buffer->next_number : 0);
}

/* Return a chunk's first event. */
static inline AimEvent *
aim_chunk_first_event(const AimEventBuffer *buffer, AimChunk *chunk)
{
	return (AimEvent *) ((char *) chunk +
						 MAXALIGN(offsetof(AimChunk, targets) + buffer->ntargets * sizeof(int32)));
}

/* Return the event that follows another in its chunk. */
static inline AimEvent *
aim_chunk_next_event(AimEvent *event)
{
	return (AimEvent *) ((char *) &event->tuple + MAXALIGN(event->tuple.t_len));
}

/* Return an entry of a chunk.  "entry" is the event's number times "nsets", plus the set's. */
static inline AimEntry *
aim_chunk_entry(const AimEventBuffer *buffer, AimChunk *chunk, int target, int entry)
{
	return (AimEntry *) ((char *) chunk + chunk->targets[target] +
						 entry * buffer->targets[target].entry_bytes);
}

/* Return a target's entry for the next grouping set, or after the last, for the next event. */
static inline AimEntry *
aim_entry_next(const AimTarget *target, AimEntry *entry)
{
	return (AimEntry *) ((char *) entry + target->entry_bytes);
}

/* Return the claimed profile of an entry that has a key, and is being applied. */
static inline AimWrite *
aim_entry_write(const AimTarget *target, const AimEntry *entry)
{
	return &target->writes->writes[entry->key_number];
}

/* Return an entry's array of AimInputs.present. */
static inline uint8 *
aim_entry_present(const AimTarget *target, AimEntry *entry)
{
	return (uint8 *) (entry->values + target->matrix->ninputs);
}

#endif
