/*
 * aggregate.h
 *		Running states ("cells"), and the aggregates that are read from them.
 */
#ifndef AIM_AGGREGATE_H
#define AIM_AGGREGATE_H

#include "aggregate/scalar.h"
#include "aggregate/version.h"
#include "window/window.h"

#define AIM_MAX_AGGREGATE_CELLS 2
#define AIM_MAX_CELL_WORDS 2

/* Input 0 is always present.  It stands for "*" and for no FILTER. */
#define AIM_ALWAYS 0

/*
 * An event as cells see it: the value of each input expression of its matrix.  A NULL is not
 * present, and neither is a false boolean.
 */
typedef struct AimInputs
{
	const int64 *values;  /* an ordinal, or where in "boxes" the value is */
	const uint8 *present; /* 0 or 1 */
	const char *boxes;
} AimInputs;

typedef struct AimCellKind AimCellKind;

/* The running state of one computation.  All zeros is the state before any input. */
typedef struct AimCell
{
	uint32 at;	   /* its first word in a version, or its reference if boxed */
	uint16 input;  /* it takes this input ... */
	uint16 filter; /* ... from events in which this one is present */
	const AimCellKind *kind;
	const AimScalar *scalar; /* of the input */
	uint64 since_batch;		 /* it takes the events of later batches */
} AimCell;

struct AimCellKind
{
	int nwords; /* 0 for a boxed cell */

	/* XORed with a word, this gives a number that tends to be small and so stores well. */
	int64 bias;

	/* Feed one event to several cells of this kind.  The version is the caller's own. */
	void (*update)(const AimCell *cells, int ncells, const AimInputs *inputs, AimPool *pool,
				   AimObject *version);

	/* Could update() have left these words?  NULL if any will do. */
	bool (*is_valid)(const AimCell *cell, const int64 *words);
};

typedef struct AimAggregate AimAggregate;

/* One column of a matrix. */
typedef struct AimAttribute
{
	const AimAggregate *aggregate;
	AimScalar input;
	AimScalar result;
	uint32 at[AIM_MAX_AGGREGATE_CELLS]; /* of its cells */
	int group;							/* of its window, in the layout */
} AimAttribute;

struct AimAggregate
{
	const char *name;
	uint32 forms;	 /* the AimForms of input that this entry is for */
	Oid result_type; /* invalid: as the input */
	const AimCellKind *cells[AIM_MAX_AGGREGATE_CELLS];

	/* The result's ordinal, or false for NULL.  NULL if the result has none. */
	bool (*ordinal)(const AimAttribute *attribute, const int64 *words, int64 *ordinal);

	/*
	 * The result, or false for NULL.  NULL if it follows from the ordinal.  Where there are both,
	 * the lowest ordinal and the highest below NaN also stand for all results beyond them.
	 */
	bool (*value)(const AimAttribute *attribute, const AimProfile *profile, Datum *value);
};

/* Each family of aggregates is a table that ends with a NULL name. */
extern const AimAggregate aim_sum_aggregates[];
extern const AimAggregate aim_extreme_aggregates[];

extern const AimCellKind aim_count_cell;

extern bool aim_aggregate_exists(const char *name);
extern const AimAggregate *aim_aggregate_find(const char *name, const AimScalar *input);
extern AimScalar aim_aggregate_result(const AimAggregate *aggregate, const AimScalar *input);
extern bool aim_attribute_read(const AimAttribute *attribute, const AimProfile *profile,
							   Datum *value);

/* 1 if the cell takes this event, else 0. */
static inline int64
aim_cell_takes(const AimCell *cell, const AimInputs *inputs)
{
	return inputs->present[cell->input] & inputs->present[cell->filter];
}

static inline const void *
aim_cell_boxed_input(const AimCell *cell, const AimInputs *inputs)
{
	return inputs->boxes + inputs->values[cell->input];
}

#endif /* AIM_AGGREGATE_H */
