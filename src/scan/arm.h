/*
 * arm.h
 *		One child of a sweep: reading it, and putting its rows beside a profile.
 */
#ifndef AIM_ARM_H
#define AIM_ARM_H

#include "nodes/execnodes.h"

#include "vector/join.h"

typedef struct AimArm
{
	PlanState *child;
	TupleTableSlot *slot;  /* for its rows */
	int first_column;	   /* in the sweep's scan tuple, from 0 */
	ExprState *matrix_key; /* these two are over that tuple */
	ExprState *own_key;
	Bitmapset *grouped; /* those of its columns, from 0, that groups depend on */

	/* Set by aim_arm_read(). */
	AimJoin *join;
	int32 *likes; /* by row, one that stands for all with the same grouped columns */
	int64 *words; /* see aim_arm_words() */

	/* For the profile that the executor has. */
	int32 first_row;
	int32 row;
} AimArm;

extern void aim_arm_read(AimArm *arm, ExprContext *econtext);
extern void aim_arm_show(AimArm *arm, int32 row, TupleTableSlot *scan);
extern const int64 *aim_arm_words(const AimArm *arm, const AimTile *tile);
extern bool aim_arms_join_first(List *arms, ExprContext *econtext);
extern bool aim_arms_join_next(List *arms, TupleTableSlot *scan);

#endif /* AIM_ARM_H */
