/*
 * parts.h
 *		The relations that make up a matrix, and the triggers that connect them.
 */
#ifndef AIM_MATRIX_PARTS_H
#define AIM_MATRIX_PARTS_H

#include "access/transam.h"
#include "nodes/pg_list.h"
#include "utils/relcache.h"
#include "utils/reltrigger.h"

#include "extension/relation.h"

/* The relations that belong to a matrix, in the order in which its tie names them. */
typedef enum AimPart
{
	AIM_PART_DEFINITION,
	AIM_PART_STATE,
	AIM_PART_LOG,
	AIM_PART_STORED,
	AIM_PART_QUEUE, /* only an asynchronous matrix has one */
} AimPart;

#define AIM_NPARTS (AIM_PART_QUEUE + 1)

/* The OIDs of a matrix's tie and parts. */
typedef struct AimParts
{
	Oid tie; /* the trigger */
	int count;
	Oid relids[AIM_NPARTS]; /* invalid from "count" on */
} AimParts;

extern const Trigger *aim_parts_tie(Relation matrix);
extern bool aim_parts_find(Relation matrix, AimParts *parts);
extern Oid aim_parts_queue_of(Oid matrix);
extern Oid aim_parts_tied_matrix(Oid trigger);
extern FullTransactionId aim_parts_tied_by(Oid tie);
extern bool aim_parts_tie_exists(Oid tie);
extern Oid aim_parts_matrix_of(Oid part);
extern List *aim_parts_matrices_of_source(Oid source);
extern Oid aim_parts_source_of(Oid matrix);
extern List *aim_parts_all_matrices(void);

extern bool aim_feed_is_tracker(const Trigger *feed);
extern bool aim_feed_is_relay(const Trigger *feed);
extern Oid aim_feed_matrix(const Trigger *trigger);
extern List *aim_feed_matrices(Relation source);
extern List *aim_feed_relations(Oid matrix);

#endif
