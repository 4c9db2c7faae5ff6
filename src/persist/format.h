/*
 * format.h
 *		The byte layout that encode.c and decode.c share.  No other file may know it.
 *
 * A *number* is an unsigned integer in groups of seven bits, lowest first, with the high bit set
 * on all bytes but the last.  A *signed* number is first folded so that 0, -1, 1 become 0, 1, 2.
 * *Bytes* are a number and that many bytes.  A *list* is a run of items, each a number that holds
 * an id and a wire type and then what that type says, and it ends with a zero.  A reader skips ids
 * that it does not know, and takes those that are missing as empty.
 *
 *	key		per column: a signed number for integer-like types, else bytes: those of a bytea or
 *			uuid, or the value's text form in UTF-8
 *	header	format, signed newest event time
 *	profile format, signed last_event_at, a list of cells by place, the number of marks, and for
 *			each the rise in campaign id and how long before last_event_at it fired
 *	log row format, then records: kind, key, and
 *			event:	 signed time since the row's previous time, a list of the present inputs by id
 *			marks:	 signed time likewise, a number of campaigns, the rise in id of each
 *			removal: nothing more
 *
 * Nothing depends on OIDs, addresses, hashes, byte order or the database's encoding.
 */
#ifndef AIM_FORMAT_H
#define AIM_FORMAT_H

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"

#include "catalog/key.h"

typedef enum AimWire
{
	AIM_WIRE_FLAG,		/* nothing */
	AIM_WIRE_ONE_WORD,	/* a signed number */
	AIM_WIRE_TWO_WORDS, /* two */
	AIM_WIRE_BOX,		/* bytes: the type's binary form */
} AimWire;

#define AIM_WIRE_BITS 2
#define AIM_MAX_NUMBER_BYTES 10

typedef enum AimKeyWire
{
	AIM_KEY_WORD,
	AIM_KEY_BYTEA,
	AIM_KEY_UUID,
	AIM_KEY_STRING, /* as AIM_KEY_TEXT_FORM, but needs no function */
	AIM_KEY_TEXT_FORM,
} AimKeyWire;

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

/* SQL_ASCII text has no known encoding to convert from. */
static inline int
aim_stored_encoding(void)
{
	return GetDatabaseEncoding() == PG_SQL_ASCII ? PG_SQL_ASCII : PG_UTF8;
}

#endif /* AIM_FORMAT_H */
