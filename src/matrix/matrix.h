/*
 * matrix.h
 *		A matrix's definition, checked and compiled.
 */
#ifndef AIM_MATRIX_MATRIX_H
#define AIM_MATRIX_MATRIX_H

#include "executor/tuptable.h"
#include "storage/lockdefs.h"

#include "aggregate/layout.h"
#include "matrix/definition.h"
#include "matrix/key.h"
#include "matrix/parts.h"

/* A compiled AimInputDefinition. */
typedef struct AimInput
{
	int id;
	int filter; /* the position in AimMatrix.inputs of the input that must be present */
	Expr *expr;
	AimScalar scalar;
} AimInput;

/* A compiled secondary index. */
typedef struct AimSecondary
{
	AttrNumber attno;
	AimKeyDesc *key; /* of that one column */
	Expr *predicate; /* may be NULL */
} AimSecondary;

/*
 * A compiled matrix, private to the session; see cache.c for how long it lasts.
 *
 * "Column numbers" count the columns that are not dropped, from 0: the keys, last_event_at, and the
 * attributes.  "Attribute numbers" count only the attributes, from 0, and are not attnos.
 */
typedef struct AimMatrix
{
	Oid relid;
	uint64 serial; /* unique among the matrices that this session has compiled */
	char *name;
	Oid owner;
	AimParts parts;
	AimDefinition *definition;
	pg_tz *zone;
	TupleDesc tupdesc;

	AimKeyDesc *key;
	List *key_indexes; /* the OIDs of the state table's indexes; see key_index.c */
	AimLayout *layout;
	int ninputs; /* with AIM_ALWAYS at position 0 */
	AimInput *inputs;
	Bitmapset *source_attnos; /* the source's columns that it reads, with no offset */
	int *input_positions;	  /* by id; 0 if there is none */
	int nattributes;
	AimAttribute *attributes; /* for a formula, only "result" is filled in */
	bool had_pending;		  /* does its view have a pending attribute that has been abandoned? */

	int ncolumns;
	AttrNumber *attnos; /* by column number */
	int *columns;		/* by attno - 1; -1 if dropped */
	int nsecondaries;
	AimSecondary *secondaries;

	/*
	 * The context that holds this struct and all that it points to.  Other modules keep what they
	 * derive from the definition there too, in the fields below, so it is freed with the matrix.
	 */
	MemoryContext context;
	struct AimProgram *program;
	struct AimFormula **formulas; /* by attribute */
	struct AimBinding *campaigns;
	struct AimRetentionNeeds *retention_needs;
	struct AimUpdateColumns *update_columns; /* see campaign/table/event_columns.c */
	struct AimSamples *samples;

	List *nodes; /* see distributed/placement/placement.c */
	struct AimFingerprintCache *fingerprints;
} AimMatrix;

extern AimMatrix *aim_matrix_compile(Relation relation, MemoryContext key_context);
extern AimMatrix *aim_matrix_with_new_inputs(const AimMatrix *matrix);
extern void aim_matrix_check_index(const AimMatrix *matrix, Oid index);
extern int aim_matrix_find_attribute(const AimMatrix *matrix, const char *name);
extern int aim_matrix_find_secondary(const AimMatrix *matrix, AttrNumber attno);
extern AttrNumber aim_matrix_first_equivalent(const AimMatrix *matrix, AttrNumber attno);
extern const char *aim_matrix_column_name(const AimMatrix *matrix, int column);
extern TupleTableSlot *aim_matrix_event_slot(const AimMatrix *matrix);
extern bool aim_matrix_is_younger_than(const AimMatrix *matrix, TimestampTz time);
extern TimestampTz aim_matrix_clock(const AimMatrix *matrix, TimestampTz newest);
extern bool aim_matrix_can_be_opaque(const AimScalar *scalar);
extern AimScalar aim_matrix_input_scalar(const AimInputDefinition *input);

/* Return true if the matrix's profiles are on other nodes. */
static inline bool
aim_matrix_is_distributed(const AimMatrix *matrix)
{
	return matrix->definition->kind == AIM_MATRIX_DISTRIBUTED;
}

/* Return true if the matrix's writers only queue their events. */
static inline bool
aim_matrix_is_async(const AimMatrix *matrix)
{
	return matrix->definition->is_async;
}

/*
 * A queue consists of subqueues, each with an order of its own.  A local matrix has only the first
 * of these, and a share has all.  A distributed matrix instead has one of events for each shard.
 */
#define AIM_SUBQUEUE_EVENTS 0
#define AIM_SUBQUEUE_OUTBOX 1	/* see campaign/firing/outbox.h */
#define AIM_SUBQUEUE_RECEIPTS 2 /* see distributed/node/receipts.c */

/* Return how many subqueues the matrix has, or would have if it were asynchronous. */
static inline int
aim_matrix_count_subqueues(const AimMatrix *matrix)
{
	if (aim_matrix_is_distributed(matrix))
		return matrix->definition->nshards;
	return matrix->definition->kind == AIM_MATRIX_SHARE ? AIM_SUBQUEUE_RECEIPTS + 1 : 1;
}

/* Return true for the share of an asynchronous matrix, whose firings go to the coordinator. */
static inline bool
aim_matrix_has_outbox(const AimMatrix *matrix)
{
	return matrix->definition->kind == AIM_MATRIX_SHARE && aim_matrix_is_async(matrix);
}

/* Return true if the matrix follows the updates and deletions of its source. */
static inline bool
aim_matrix_follows_changes(const AimMatrix *matrix)
{
	return matrix->definition->follow == AIM_FOLLOW_CHANGES;
}

/* Return the column number of the first attribute, after the keys and last_event_at. */
static inline int
aim_matrix_first_attribute(const AimMatrix *matrix)
{
	return matrix->key->ncolumns + 1;
}

/*
 * Return the cutoff for idle_ttl, given the time of the matrix's newest event.  A profile whose
 * last event is no later than the cutoff has expired.  Without an idle_ttl this is -infinity.
 */
static inline TimestampTz
aim_matrix_idle_through(const AimMatrix *matrix, TimestampTz newest)
{
	int64 ttl_us = matrix->definition->idle_ttl_us;

	return ttl_us == AIM_NO_IDLE_TTL ? DT_NOBEGIN : aim_time_before(newest, ttl_us);
}

#endif
