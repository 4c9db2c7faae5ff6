/*
 * packed_row.h
 *		Packing the rows of a source into bytes, for a queue or for a node.
 */
#ifndef AIM_MATRIX_PACKED_ROW_H
#define AIM_MATRIX_PACKED_ROW_H

#include "executor/tuptable.h"
#include "lib/stringinfo.h"
#include "nodes/bitmapset.h"

typedef struct AimPacker AimPacker;

/* How some rows were packed. */
typedef struct AimSignature
{
	int ncolumns;
	const uint8 *kinds; /* by column */
	int encoding;		/* of their text */
} AimSignature;

extern AimPacker *aim_packer_create(TupleDesc source);
extern void aim_packer_allow_dangling(AimPacker *packer, const Bitmapset *needed);
extern const AimSignature *aim_packer_signature(const AimPacker *packer);
extern bool aim_packer_needs_sandbox(const AimPacker *packer);
extern void aim_packer_put_row(const AimPacker *packer, StringInfo out, const TupleTableSlot *row);
extern bool aim_packed_row_has_values(StringInfoData in, int64 nvalues);
extern void aim_packed_row_skip(StringInfo in, int nvalues);
extern TupleTableSlot *aim_packer_get_row(const AimPacker *packer, const AimSignature *signature,
										  StringInfo in, TupleTableSlot *row);

#endif
