/*
 * dictionary.h
 *		A set of texts, each of which has a small number as its code.
 */
#ifndef AIM_STORE_DICTIONARY_H
#define AIM_STORE_DICTIONARY_H

#include "common/hashfn.h"

#include "compat.h"

#define AIM_NO_CODE (-1)

/* A longer text gets no code, and its profile is left to the executor. */
#define AIM_MAX_CODED_BYTES 255

#define AIM_FIRST_DICTIONARY_CAPACITY 16

/* The bytes of a text, without a header. */
typedef struct AimText
{
	const char *data;
	uint32 length;
	uint32 hash;
} AimText;

/* The start of a dictionary.  Codes count from 0, in the order in which the texts came. */
typedef struct AimDictionary
{
	uint32 capacity;
	uint32 count;
} AimDictionary;

extern Size aim_dictionary_bytes(uint32 capacity);
extern Size aim_dictionary_used_bytes(const AimDictionary *dictionary);
extern AimDictionary *aim_dictionary_create(void *memory, uint32 capacity, const AimDictionary *old,
											uint32 count);
extern int32 aim_dictionary_enter(AimDictionary *dictionary, AimText text);
extern int32 aim_dictionary_find(const AimDictionary *dictionary, AimText text);
extern AimText aim_dictionary_text(const AimDictionary *dictionary, uint32 code);

/* Describe a text that is not toasted.  Returns false if it is too long to get a code. */
static inline bool
aim_text_of(const text *value, AimText *result)
{
	*result = (AimText){VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
	if (result->length > AIM_MAX_CODED_BYTES)
		return false;
	result->hash = hash_bytes((const unsigned char *) result->data, (int) result->length);
	return true;
}

#endif
