/*
 * matrix_spec.h
 *		What a node needs to know in order to make its share of a matrix.
 */
#ifndef AIM_DISTRIBUTED_REMOTE_MATRIX_SPEC_H
#define AIM_DISTRIBUTED_REMOTE_MATRIX_SPEC_H

#include "lib/stringinfo.h"

#include "extension/table_spec.h"
#include "matrix/matrix.h"

/* A matrix, described without OIDs so that another database can create it. */
typedef struct AimMatrixSpec
{
	AimTableSpec source;
	AimTableSpec matrix;
	char *query; /* of the definition's view */
	bool is_async;
} AimMatrixSpec;

extern StringInfo aim_matrix_spec_write(const AimMatrix *matrix);
extern AimMatrixSpec aim_matrix_spec_read(StringInfo message);

#endif
