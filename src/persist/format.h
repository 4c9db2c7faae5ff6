/*
 * format.h
 *		The byte layout that encode.c and decode.c share.  No other file may know it.
 *
 * A *number* is an unsigned integer in groups of seven bits, lowest first, with the high bit set
 * on all bytes but the last.  A *signed* number is first folded so that 0, -1, 1 become 0, 1, 2.
 * *Bytes* are a number and that many bytes.  A *list* is a series of items, ended by a zero.  Each
 * item is a number that holds an id and a wire type (AimWire), and then the data for that type.  A
 * reader skips the ids of what has been dropped, refuses those never given out, and takes missing
 * ones as empty.
 *
 * A *key* has, for each column, a signed number if the type is integer-like, and else bytes: those
 * of a bytea or uuid, or the value's text form in UTF-8 (see matrix/text_form.c).  A cube's begins
 * with a number that has a bit for each column that is rolled up, and leaves those out.
 *
 * *Spending* is a number of campaigns, and for each the rise in its id and its number of firings.
 * The *rise* is the difference from the previous id, or from 0.
 *
 * The *header* is the format, the signed newest event time, the next batch number, the signed
 * number of profiles, the largest profiles, and spending.  The number of profiles, like spending,
 * leaves out what the log adds to it.  If the next batch is 0, neither that nor the number of
 * profiles is known.  Format 1 has only the time and spending.
 *
 * The *largest profiles* are the bound on the size of all others, a number of profiles, and for
 * each the hash of its key and its size; see largest.c.
 *
 * A *profile* is the format, the signed last_event_at, a list of accumulators, and the number of
 * marks.  Each mark is the signed rise in its id, and how long before last_event_at its time is.
 * Any attempts follow.
 *
 * *Attempts* are ended by a zero.  Each is its state plus one, the rise in its campaign's id, and
 * its number.  Unless it is to be dropped, its version, its signed end and its data as bytes
 * follow; see campaign/match/attempt_data.c and pipeline/due.c.
 *
 * The row of a big profile has a *head* instead: format 2, the signed last_event_at, and five
 * numbers.  Those are its size in memory, that size when its base was written, how many more bytes
 * of changes it may get, and the numbers of pieces of its base and of its changes; see pieces.c.
 *
 * A *piece* is format 2 and then, in the base, a profile.  That has some of the accumulators, and
 * the first and the last of those may have only a run of their entries.  Only the last piece has
 * marks and attempts.  A piece of changes has records as a log row does, but each begins with the
 * rise in its batch number, and has no key.
 *
 * An *accumulator* is its state, with its place as id.  Each word is XORed with its kind's bias.  A
 * word that counts events is an item of its own.  An accumulator with a tree is instead bytes, with
 * the tree's place as id: for each entry the signed time since the one before, and its state as an
 * item with id 1, which is a flag if that is empty.
 *
 * An accumulator with a *collection* is bytes under the same id: the signed count of arrivals, and
 * then its members in the form of a tree's entries.  A member's box is a value or a sketch's plain
 * bytes.  A value that occurs more than once is preceded by the number of its repeats, as a word
 * with id 2.
 *
 * The ids of recent events are bytes too, with the first place.  Each *entry* is a timed box with
 * id 1.  Before that may come its arrival, as a word with id 2, which is counted from the event's
 * time.  That of a firing is also preceded by the firing's id (3), its campaign's name (4), version
 * (6) and any priority (7), and any reward (5) and score (8) as text.  If an event has bypassed the
 * campaigns, its arrival has a second word, which is 1.  If the ids expire by another time than
 * last_event_at, that is a word before them, with the place of their clocks as id.
 *
 * A window's *retention* comes after all accumulators.  It is bytes, with its place as id: its
 * length, the signed time since which it is complete, and perhaps the signed start of a closed
 * period.  The accumulators after it are those of that period, or else retained collections.  It is
 * repeated for each period, and at the start of each piece.
 *
 * A *box* is bytes: a signed time if it has one, and then the type's binary form for numeric,
 * interval and timetz, or else the value as in a key.  That of arg_min or arg_max has the time, and
 * an item with id 1 for each argument: a word, a box, or a flag for NULL.
 *
 * A *log row* is the format, the change in the number of profiles, and records.  That change is two
 * bytes, lowest first, which format 1 lacks.  Each record begins with its kind and a key, and then
 * has:
 *
 * - for a removal, a reset, an expiry or a closing, nothing more;
 * - for a whole profile, that profile as bytes;
 * - for an event, the signed time since the row's previous time, and a list of its present inputs
 *   by id.  The arrival of one with an event id is as in an entry, but has id 0;
 * - for a partial event, its *places*, and then the same.  Places are bytes, with a bit for each
 *   member of the set (see aggregate/places.c), lowest first;
 * - for a retraction, the same time and inputs, and a number.  If that is 1, the inputs of its
 *   replacement follow;
 * - for an emptying, its places and two signed times;
 * - for setting or clearing marks, the same time, their number, and the signed rise in id of each;
 * - for a retention, the same time, its place and its length;
 * - for changing attempts, the same time, and those;
 * - for a firing, the same time, and its entry among the event ids.
 *
 * A row whose part is -1 has spending instead of records.  A row whose part is -2 has neither, and
 * resets the newest event time.
 *
 * Nothing depends on OIDs or addresses.  Only approx_count_distinct depends on the server's hash
 * functions, and through those of some types on byte order and the database's encoding.
 */
#ifndef AIM_PERSIST_FORMAT_H
#define AIM_PERSIST_FORMAT_H

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"

#include "matrix/key.h"

/* The first byte of a header, a head, a piece or a log row, and the highest of anything. */
#define AIM_STORAGE_FORMAT 2

/* The first byte of a profile, and of all that aim 1.0 wrote. */
#define AIM_FIRST_FORMAT 1

/* What follows an item's id.  These numbers are stored, and must not change. */
typedef enum AimWire
{
	AIM_WIRE_FLAG = 0,		/* nothing */
	AIM_WIRE_ONE_WORD = 1,	/* a signed number */
	AIM_WIRE_TWO_WORDS = 2, /* two signed numbers */
	AIM_WIRE_BOX = 3,		/* bytes */
} AimWire;

#define AIM_WIRE_BITS 2
#define AIM_TREE_ENTRY_ID 1
#define AIM_REPEATS_ID 2

/* The ids of the items that make an entry among the event ids.  They must not change. */
typedef enum AimEventIdItem
{
	AIM_ITEM_EVENT_ID = AIM_TREE_ENTRY_ID, /* the last */
	AIM_ITEM_ARRIVAL = 2,
	AIM_ITEM_FIRING_ID = 3,
	AIM_ITEM_CAMPAIGN = 4,
	AIM_ITEM_REWARD = 5,
	AIM_ITEM_VERSION = 6,
	AIM_ITEM_PRIORITY = 7,
	AIM_ITEM_SCORE = 8,
} AimEventIdItem;

#define AIM_MAX_NUMBER_BYTES 10

/* How a key's column, or an input of an opaque type, is stored. */
typedef enum AimKeyWire
{
	AIM_KEY_WORD,
	AIM_KEY_BYTEA,
	AIM_KEY_UUID,
	AIM_KEY_STRING, /* as AIM_KEY_TEXT_FORM, but needs no function */
	AIM_KEY_TEXT_FORM,
} AimKeyWire;

/* Return how a type is stored.  No row records this, so a type's answer must never change. */
static inline AimKeyWire
aim_key_wire(Oid type)
{
	if (aim_key_type_is_word(type))
		return AIM_KEY_WORD;
	if (type == TEXTOID || type == VARCHAROID || type == BPCHAROID)
		return AIM_KEY_STRING;
	if (type == UUIDOID)
		return AIM_KEY_UUID;
	return type == BYTEAOID ? AIM_KEY_BYTEA : AIM_KEY_TEXT_FORM;
}

/* Return the encoding of stored text: UTF-8, except that SQL_ASCII cannot be converted. */
static inline int
aim_stored_encoding(void)
{
	return GetDatabaseEncoding() == PG_SQL_ASCII ? PG_SQL_ASCII : PG_UTF8;
}

#endif
