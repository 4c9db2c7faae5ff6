/*
 * dictionary.c
 *		A set of texts, each of which has a small number as its code.
 *
 * It is one piece of memory without pointers, so it can be shared.  Its owner allocates that, and
 * moves it to a bigger one when it is full.
 */
#include "postgres.h"

#include "store/dictionary.h"

/* The room for text that comes with each entry.  It is shared, so one text may take more. */
#define AIM_BYTES_PER_ENTRY 16

typedef struct Entry
{
	uint32 hash;
	uint32 end; /* of its bytes, which start at the end of the entry before */
} Entry;

/* The header is followed by the entries, a hash table of codes plus 1, and the texts' bytes. */
static inline Entry *
entries_of(const AimDictionary *dictionary)
{
	return (Entry *) (dictionary + 1);
}

static inline uint32 *
buckets_of(const AimDictionary *dictionary)
{
	return (uint32 *) (entries_of(dictionary) + dictionary->capacity);
}

static inline char *
bytes_of(const AimDictionary *dictionary)
{
	return (char *) (buckets_of(dictionary) + 2 * (Size) dictionary->capacity);
}

static inline uint32
start_of(const AimDictionary *dictionary, uint32 code)
{
	return code > 0 ? entries_of(dictionary)[code - 1].end : 0;
}

/* Return the size of a dictionary with this capacity. */
Size
aim_dictionary_bytes(uint32 capacity)
{
	return sizeof(AimDictionary) +
		   capacity * (sizeof(Entry) + 2 * sizeof(uint32) + AIM_BYTES_PER_ENTRY);
}

/* Return how much of that size its present texts need. */
Size
aim_dictionary_used_bytes(const AimDictionary *dictionary)
{
	return dictionary->count * (sizeof(Entry) + 2 * sizeof(uint32)) +
		   start_of(dictionary, dictionary->count);
}

/* Return the text that has a code.  It points into the dictionary. */
AimText
aim_dictionary_text(const AimDictionary *dictionary, uint32 code)
{
	const Entry *entry = &entries_of(dictionary)[code];
	uint32 start = start_of(dictionary, code);

	return (AimText){bytes_of(dictionary) + start, entry->end - start, entry->hash};
}

/* Return the bucket that has a text, or the empty one where it belongs. */
static inline uint32 *
find_bucket(const AimDictionary *dictionary, AimText text)
{
	for (uint32 at = text.hash;; at++)
	{
		uint32 *bucket = &buckets_of(dictionary)[at & (2 * dictionary->capacity - 1)];
		AimText other;

		if (*bucket == 0)
			return bucket;
		other = aim_dictionary_text(dictionary, *bucket - 1);
		if (other.hash == text.hash && other.length == text.length &&
			memcmp(other.data, text.data, text.length) == 0)
			return bucket;
	}
}

/* Return a text's code, after adding it if it is new.  AIM_NO_CODE if there is no room for that. */
int32
aim_dictionary_enter(AimDictionary *dictionary, AimText text)
{
	uint32 *bucket = find_bucket(dictionary, text);
	uint32 start;

	if (likely(*bucket != 0))
		return (int32) *bucket - 1;

	start = start_of(dictionary, dictionary->count);
	if (dictionary->count == dictionary->capacity ||
		start + text.length > dictionary->capacity * AIM_BYTES_PER_ENTRY)
		return AIM_NO_CODE;
	memcpy(bytes_of(dictionary) + start, text.data, text.length);
	entries_of(dictionary)[dictionary->count] = (Entry){text.hash, start + text.length};
	*bucket = ++dictionary->count;
	return (int32) *bucket - 1;
}

/* Return a text's code, or AIM_NO_CODE if it has none. */
int32
aim_dictionary_find(const AimDictionary *dictionary, AimText text)
{
	return (int32) *find_bucket(dictionary, text) - 1;
}

/*
 * Make a dictionary in aim_dictionary_bytes() of memory, with the first "count" texts of "old"
 * under the same codes.  The capacity must be a power of two, and no less than the old one.
 */
AimDictionary *
aim_dictionary_create(void *memory, uint32 capacity, const AimDictionary *old, uint32 count)
{
	AimDictionary *dictionary = memory;

	*dictionary = (AimDictionary){capacity};
	memset(buckets_of(dictionary), 0, 2 * sizeof(uint32) * capacity);
	for (uint32 code = 0; code < count; code++)
		(void) aim_dictionary_enter(dictionary, aim_dictionary_text(old, code));
	return dictionary;
}
