/*
 * texts.h
 *		The codes that texts have in the vectors of one scan.
 */
#ifndef AIM_VECTOR_TEXTS_H
#define AIM_VECTOR_TEXTS_H

#include "store/dictionary.h"

typedef struct AimTexts AimTexts;

extern AimTexts *aim_texts_create(void);
extern int64 aim_texts_encode(AimTexts *texts, const text *value);
extern int64 aim_texts_encode_constant(AimTexts *texts, Datum value);
extern Datum aim_texts_decode(const AimTexts *texts, int64 code);
extern bool aim_texts_are_many(const AimTexts *texts);
extern void aim_texts_open_stripe(AimTexts *texts, const AimDictionary *stripe);
extern void aim_texts_recode(AimTexts *texts, int count, int64 *values);

#endif
