/*
 * winnow.h
 *		Choosing the rows of a history that count for one new attribute.
 */
#ifndef AIM_WINNOW_H
#define AIM_WINNOW_H

#include "catalog/matrix.h"
#include "store/writes.h"

typedef struct AimWinnow AimWinnow;

typedef enum AimFate
{
	AIM_FATE_DROPPED,
	AIM_FATE_COUNTED,
	AIM_FATE_RESTARTS, /* counted, once what is left of its expired profile has been emptied */
} AimFate;

extern AimWinnow *aim_winnow_create(const AimMatrix *matrix, MemoryContext context);
extern bool aim_winnow_note(AimWinnow *winnow, uint32 key_number, const AimInputs *inputs);
extern AimFate aim_winnow_judge(AimWinnow *winnow, uint32 key_number, const AimWriteSet *writes,
								const AimWrite *write);

#endif /* AIM_WINNOW_H */
