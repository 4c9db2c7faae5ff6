/*
 * matrix_spec.c
 *		What a node needs to know in order to make its share of a matrix.
 */
#include "postgres.h"

#include "libpq/pqformat.h"

#include "distributed/remote/matrix_spec.h"
#include "distributed/remote/message.h"
#include "expr/sandbox.h"
#include "extension/table_spec.h"

static void
put_table_spec(StringInfo message, AimTableSpec table_spec)
{
	aim_message_put_text(message, table_spec.schema);
	aim_message_put_text(message, table_spec.name);
	aim_message_put_rows(message, table_spec.columns);
}

/* Serialize the matrix spec from which a node makes its share of this matrix. */
StringInfo
aim_matrix_spec_write(const AimMatrix *matrix)
{
	AimDefinition share = *matrix->definition;
	StringInfo message = makeStringInfo();
	AimSandbox sandbox;

	/* The coordinator holds the events, and sends them in order. */
	share.reorder_us = AIM_NO_REORDER;
	share.kind = AIM_MATRIX_SHARE;
	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	put_table_spec(message, aim_table_spec_of(share.source));
	put_table_spec(message, aim_table_spec_of(matrix->relid));
	aim_message_put_text(message, aim_definition_query(&share));
	pq_sendbyte(message, aim_matrix_is_async(matrix));
	aim_sandbox_leave(&sandbox);
	return message;
}

static AimTableSpec
get_table_spec(StringInfo message)
{
	AimTableSpec table_spec;
	ListCell *cell;

	table_spec.schema = aim_message_get_text(message);
	table_spec.name = aim_message_get_text(message);
	table_spec.columns = aim_message_get_rows(message);
	foreach (cell, table_spec.columns)
		if (list_length(lfirst(cell)) != 2 || list_member_ptr(lfirst(cell), NULL))
			aim_message_fail();
	return table_spec;
}

/* Read what aim_matrix_spec_write() has written.  Raises an error if it is malformed. */
AimMatrixSpec
aim_matrix_spec_read(StringInfo message)
{
	AimMatrixSpec spec;

	spec.source = get_table_spec(message);
	spec.matrix = get_table_spec(message);
	spec.query = aim_message_get_text(message);
	spec.is_async = pq_getmsgbyte(message) != 0;
	return spec;
}
