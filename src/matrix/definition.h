/*
 * definition.h
 *		A matrix's definition, and the view that keeps it.
 */
#ifndef AIM_MATRIX_DEFINITION_H
#define AIM_MATRIX_DEFINITION_H

#include "nodes/primnodes.h"

#include "aggregate/aggregate.h"
#include "compat.h"
#include "aggregate/layout.h"

#define AIM_NO_MAX_AHEAD (-1)
#define AIM_NO_IDLE_TTL 0
#define AIM_NO_REORDER (-1)
#define AIM_MAX_SECONDARIES 32
#define AIM_MAX_SHARDS 4096
#define AIM_MAX_BATCH (PG_INT64_MAX / 2)

/* An *input*: an expression computed from each event, as an aggregate's argument or FILTER. */
typedef struct AimInputDefinition
{
	int id;		 /* rises along the list, and is never reused */
	int filter;	 /* the id of an earlier input; this one is computed only if that is present */
	bool opaque; /* see AIM_FORM_OPAQUE */
	Expr *expr;
} AimInputDefinition;

/* An argument of an aggregate.  The field that it does not use is zero. */
typedef struct AimArgumentDefinition
{
	bool is_constant;
	int input; /* an input's id, or AIM_ALWAYS for "*" */
	float8 constant;
} AimArgumentDefinition;

/* An attribute: either a formula, or an aggregate over a window. */
typedef struct AimAttributeDefinition
{
	Expr *formula; /* over the matrix's columns, with varno 1; if it is set, nothing else is */
	char *aggregate;
	AimWindow window;
	int narguments;
	AimArgumentDefinition arguments[AIM_MAX_AGGREGATE_ARGUMENTS]; /* the rest are zeroed */

	int filter;				/* the id of the FILTER's input, or AIM_ALWAYS for none */
	uint64 since_batch;		/* the matrix's last batch when it was added */
	TimestampTz since_time; /* the matrix's clock when it was added */
	int at[AIM_MAX_AGGREGATE_ACCUMULATORS];	   /* AimAccumulator.at, for each accumulator */
	int extra[AIM_MAX_AGGREGATE_ACCUMULATORS]; /* AimAccumulator.extra, for each */
	int retention;							   /* AimWindowGroup.retention */
	int bounds;								   /* AimAttributeSpec.bounds */
} AimAttributeDefinition;

/* A secondary index.  Both expressions are over the matrix's columns, as a formula is. */
typedef struct AimSecondaryDefinition
{
	Var *attribute;
	Expr *predicate; /* may be NULL */
} AimSecondaryDefinition;

/* A matrix's role in sharding; see distributed/README.  Definitions store these numbers. */
typedef enum AimMatrixKind
{
	AIM_MATRIX_LOCAL = 0,
	AIM_MATRIX_DISTRIBUTED = 1, /* its profiles are on nodes */
	AIM_MATRIX_SHARE = 2,		/* on a node: holds some shards of a distributed matrix */
} AimMatrixKind;

/* What UPDATE and DELETE of an ordinary source mean.  Definitions store these numbers. */
typedef enum AimFollow
{
	AIM_FOLLOW_UNSET = 0, /* an UPDATE that would matter is refused */
	AIM_FOLLOW_INSERTS = 1,
	AIM_FOLLOW_CHANGES = 2,
} AimFollow;

/*
 * All that the definition view says about a matrix.  Unless a field says otherwise, Vars are
 * columns of the source, with varno 1.
 */
typedef struct AimDefinition
{
	Oid source;
	Oid matrix;			  /* needed only for writing formulas and indexes */
	List *keys;			  /* of Expr */
	List *sets;			  /* of a cube: the AimKeyNulls of each grouping set, in rising order */
	Expr *event_time;	  /* NULL: the statement's start */
	Expr *filter;		  /* may be NULL */
	Oid dimension;		  /* may be invalid */
	List *dimension_keys; /* its columns that match the keys, as Vars */
	char *time_zone;
	bool event_clock; /* true if "now" is the newest event's time, not the wall clock */
	bool skip_bad_time;
	AimFollow follow;
	bool is_async;		/* not in the view: it is whether the matrix has a queue */
	int64 reorder_us;	/* or AIM_NO_REORDER */
	int64 max_ahead_us; /* or AIM_NO_MAX_AHEAD */
	int64 idle_ttl_us;	/* or AIM_NO_IDLE_TTL */
	int event_id;		/* the id of an input, or AIM_ALWAYS for none */
	int event_id_clock; /* AimEventIds.clock_word; 0 without an event_id */
	int64 event_id_ttl_us;
	int64 lateness_us; /* or AIM_DEFAULT_LATENESS */
	List *inputs;	   /* of AimInputDefinition */
	List *attributes;  /* of AimAttributeDefinition, in the order of the matrix's columns */
	AimAttributeDefinition *pending; /* an attribute that has no column yet; see pending.c */
	List *secondaries;				 /* of AimSecondaryDefinition */
	int64 cache_stamp; /* changes when indexes and cached columns must be built anew */
	int next_input;	   /* the id for the next input */
	AimShape shape;	   /* the words and references given out to accumulators so far */
	AimMatrixKind kind;
	int nshards; /* 0 if it is local */
	int64 uid;	 /* 0 if it is local; the same in a distributed matrix and its shares */
} AimDefinition;

extern AimDefinition *aim_definition_read(Oid view);
extern char *aim_definition_query(const AimDefinition *definition);
extern void aim_definition_place_retention(AimDefinition *definition,
										   AimAttributeDefinition *attribute);
extern void aim_definition_place_id_clock(AimDefinition *definition);
extern AimInputDefinition *aim_definition_input(const AimDefinition *definition, int id);
extern Expr *aim_definition_event_id(const AimDefinition *definition);
pg_noreturn extern void aim_definition_damaged(Oid relid, const char *problem);
extern void aim_definition_drop_unused_inputs(AimDefinition *definition);
extern List *aim_definition_source_expressions(const AimDefinition *definition);
extern void aim_definition_refuse_if_following(const AimDefinition *definition, const char *feature,
											   const char *reason);

/*
 * Return true if a matrix's batch counter could have reached this number, and has room to count on
 * from there.
 */
static inline bool
aim_batch_is_valid(int64 batch)
{
	return batch >= 0 && batch <= AIM_MAX_BATCH;
}

#endif
