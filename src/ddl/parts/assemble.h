/*
 * assemble.h
 *		Making a matrix's parts, and keeping them in step with it.
 */
#ifndef AIM_DDL_PARTS_ASSEMBLE_H
#define AIM_DDL_PARTS_ASSEMBLE_H

#include "matrix/matrix.h"

extern Oid aim_assemble_matrix(Oid schema, const char *name, const char *columns_sql,
							   const char *definition_query);
extern void aim_assemble_leave_room(const char *state_sql);
extern void aim_assemble_key_index(const AimMatrix *matrix);
extern void aim_assemble_record_parts(const AimMatrix *matrix);
extern void aim_assemble_protect_table(const char *table_sql, AimPart part);
extern void aim_assemble_sync_parts(Oid matrix, bool renamed);
extern void aim_assemble_sync_columns(const AimMatrix *matrix);
extern void aim_assemble_add_queue(const AimMatrix *matrix);
extern void aim_assemble_drop_queue(const AimMatrix *matrix);

#endif
