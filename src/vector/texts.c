/*
 * texts.c
 *		The codes that texts have in the vectors of one scan.
 *
 * Two texts have the same code if they have the same bytes.  Codes say nothing about order.  Each
 * stripe has codes of its own in the column cache, and those that a scan meets are replaced here.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "store/column_source.h"
#include "vector/texts.h"

struct AimTexts
{
	AimDictionary *dictionary;
	uint32 nconstants; /* the first so many texts are the query's own */

	/* The open stripe's dictionary, and our code for each of its codes; AIM_NO_CODE until used. */
	const AimDictionary *stripe;
	int32 *codes;
	uint32 capacity; /* of "codes" */
};

/* Replace the dictionary by one of this capacity, which keeps only its first "count" texts. */
static void
rebuild(AimTexts *texts, uint32 capacity, uint32 count)
{
	AimDictionary *old = texts->dictionary;

	texts->dictionary = aim_dictionary_create(
		MemoryContextAllocHuge(GetMemoryChunkContext(texts), aim_dictionary_bytes(capacity)),
		capacity, old, count);
	if (old != NULL)
		pfree(old);
}

/* Create an empty set of texts, in the current memory context. */
AimTexts *
aim_texts_create(void)
{
	AimTexts *texts = palloc0(sizeof(AimTexts));

	texts->capacity = AIM_FIRST_DICTIONARY_CAPACITY;
	texts->codes = palloc(texts->capacity * sizeof(int32));
	rebuild(texts, AIM_FIRST_DICTIONARY_CAPACITY, 0);
	return texts;
}

static int32
enter(AimTexts *texts, AimText text)
{
	int32 code;

	while ((code = aim_dictionary_enter(texts->dictionary, text)) == AIM_NO_CODE)
		rebuild(texts, 2 * texts->dictionary->capacity, texts->dictionary->count);
	return code;
}

/* Return the code of a text that is not toasted, or AIM_UNUSUAL if it is too long. */
int64
aim_texts_encode(AimTexts *texts, const text *value)
{
	AimText text;

	return aim_text_of(value, &text) ? enter(texts, text) : AIM_UNUSUAL;
}

/*
 * Return the code of a constant in the query, which stays valid for the whole scan.  All constants
 * must be encoded before any other text.
 */
int64
aim_texts_encode_constant(AimTexts *texts, Datum value)
{
	int64 code = aim_texts_encode(texts, DatumGetTextPP(value));

	texts->nconstants = texts->dictionary->count;
	return code;
}

/* Return a palloc'd copy of the text that has a code. */
Datum
aim_texts_decode(const AimTexts *texts, int64 code)
{
	AimText text = aim_dictionary_text(texts->dictionary, (uint32) code);

	return PointerGetDatum(cstring_to_text_with_len(text.data, (int) text.length));
}

/*
 * Return true if the texts have outgrown work_mem.  Their codes then hold only until the next
 * stripe is opened.
 */
bool
aim_texts_are_many(const AimTexts *texts)
{
	return texts->dictionary->count > texts->nconstants &&
		   aim_dictionary_used_bytes(texts->dictionary) >
			   Min((Size) work_mem * 1024, MaxAllocSize / 8);
}

/* Start on a stripe.  "stripe" is its dictionary, or NULL if it has none or is not cached. */
void
aim_texts_open_stripe(AimTexts *texts, const AimDictionary *stripe)
{
	if (aim_texts_are_many(texts))
		rebuild(texts, texts->dictionary->capacity, texts->nconstants);
	texts->stripe = stripe;
	if (stripe == NULL)
		return;
	if (stripe->count > texts->capacity)
	{
		texts->codes = repalloc(texts->codes, stripe->capacity * sizeof(int32));
		texts->capacity = stripe->capacity;
	}
	for (uint32 code = 0; code < stripe->count; code++)
		texts->codes[code] = AIM_NO_CODE;
}

/* Replace the open stripe's codes in a vector by the scan's. */
void
aim_texts_recode(AimTexts *texts, int count, int64 *values)
{
	int32 *codes = texts->codes;

	for (int i = 0; i < count; i++)
	{
		int64 code = values[i];

		if (code < 0)
			continue;
		if (unlikely(codes[code] == AIM_NO_CODE))
			codes[code] = enter(texts, aim_dictionary_text(texts->stripe, (uint32) code));
		values[i] = codes[code];
	}
}
