/*
 * matrix.h
 *		A matrix's definition, checked and compiled.
 */
#ifndef AIM_MATRIX_H
#define AIM_MATRIX_H

#include "storage/lockdefs.h"

#include "aggregate/layout.h"
#include "catalog/definition.h"
#include "catalog/key.h"
#include "catalog/parts.h"

typedef struct AimInput
{
	int id;
	int guard; /* a position in AimMatrix.inputs */
	Expr *expr;
	AimScalar scalar;
} AimInput;

/*
 * "Column numbers" count the columns that are not dropped, from 0: the keys, last_event_at, and
 * the attributes.
 */
typedef struct AimMatrix
{
	Oid relid;
	char *name;
	Oid owner;
	AimParts parts;
	AimDefinition *definition;
	pg_tz *zone;
	TupleDesc tupdesc;

	AimKeyDesc *key;
	AimLayout *layout;
	int ninputs; /* with AIM_ALWAYS at position 0 */
	AimInput *inputs;
	int *input_positions; /* by id; 0 if there is none */
	int nattributes;
	AimAttribute *attributes;
	int ncolumns;
	AttrNumber *attnos; /* by column number */
	int *columns;		/* by attno - 1; -1 if dropped */

	/* All of this lives in one context, with whatever others derive from it and keep here. */
	MemoryContext context;
	struct AimProgram *program;
	struct AimCampaignCache *campaigns;
} AimMatrix;

extern AimMatrix *aim_matrix_compile(Relation relation);
extern bool aim_matrix_can_be_opaque(const AimScalar *scalar);
extern AimScalar aim_matrix_input_scalar(const AimInputDefinition *input);

static inline int
aim_matrix_first_attribute(const AimMatrix *matrix)
{
	return matrix->key->ncolumns + 1;
}

#endif /* AIM_MATRIX_H */
