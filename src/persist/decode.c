/*
 * decode.c
 *		Reading the bytes of the state and log tables.  format.h describes them.
 *
 * A matrix's owner can write to those tables, so this is user input.  Every length is checked
 * against what is left, and every value against what its type can hold.  Results and garbage go to
 * the current memory context.
 *
 * 1.0 stored some values that their types cannot read back.  Such a value is *lost*: it is taken
 * for NULL, with a warning, and a key that has one is AIM_LOST_KEY.  See unreadable.c.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/date.h"
#include "utils/lsyscache.h"
#include "utils/uuid.h"

#include "aggregate/collection.h"
#include "aggregate/input_value.h"
#include "aggregate/retention.h"
#include "aggregate/tree.h"
#include "matrix/program.h"
#include "matrix/text_form.h"
#include "persist/codec.h"
#include "persist/damage.h"
#include "persist/format.h"
#include "persist/unreadable.h"
#include "store/attempts.h"

/* The entries of a time tree are decoded, and then inserted, this many at a time. */
#define AIM_RUN_ENTRIES 256

/* An item of a list. */
typedef struct ListItem
{
	uint64 id;
	AimWire wire;
	int64 words[AIM_MAX_ACCUMULATOR_WORDS];
	const char *bytes;
	int size_bytes;
} ListItem;

/*
 * Raise the error for bytes that cannot be decoded: damage to the matrix's table, or if there is no
 * matrix, an invalid aim_state.  "problem" is a full sentence.
 */
void
aim_decode_fail(const AimDecoder *decoder, const char *problem)
{
	if (decoder->matrix != NULL)
		aim_damage_report(decoder->matrix, decoder->table, problem);
	ereport(ERROR, errcode(decoder->sqlstate), errmsg("invalid %s value", "aim_state"),
			errdetail_internal("%s", problem));
}

static inline void
expect(const AimDecoder *decoder, bool condition, const char *problem)
{
	if (unlikely(!condition))
		aim_decode_fail(decoder, problem);
}

/* Make a decoder for a bytea from a matrix's state or log table, detoasting it if need be. */
AimDecoder
aim_decoder(const AimMatrix *matrix, AimPart table, Datum bytes)
{
	const bytea *detoasted = DatumGetByteaPP(bytes);
	const uint8 *start = (const uint8 *) VARDATA_ANY(detoasted);

	return (AimDecoder){matrix, table,		   start, start + VARSIZE_ANY_EXHDR(detoasted),
						0,		matrix->layout};
}

static inline uint64
get_number(AimDecoder *decoder)
{
	uint64 number = 0;

	for (int shift = 0;; shift += 7)
	{
		expect(decoder, decoder->next < decoder->end && shift < 64, "A number does not end.");
		number |= (uint64) (*decoder->next & 0x7F) << shift;
		if (*decoder->next++ < 0x80)
			return number;
	}
}

static inline int64
get_signed(AimDecoder *decoder)
{
	uint64 folded = get_number(decoder);

	return (int64) (folded >> 1 ^ -(folded & 1));
}

/* Read a number, and check that it is at most "most". */
static int64
get_limited(AimDecoder *decoder, int64 most)
{
	uint64 number = get_number(decoder);

	expect(decoder, number <= (uint64) most, "A number is too great.");
	return (int64) number;
}

/* Read a count of things that each take at least one byte, and check that they can fit. */
static int
get_count(AimDecoder *decoder)
{
	uint64 count = get_number(decoder);

	expect(decoder, count <= (uint64) (decoder->end - decoder->next), "A length is too great.");
	return (int) count;
}

static const char *
get_bytes(AimDecoder *decoder, int *size_bytes)
{
	*size_bytes = get_count(decoder);
	decoder->next += *size_bytes;
	return (const char *) decoder->next - *size_bytes;
}

/* Read a difference of times, and return "base" plus it, or minus it if "sign" is -1. */
static TimestampTz
get_time(AimDecoder *decoder, TimestampTz base, int sign)
{
	TimestampTz time = base + sign * get_signed(decoder);

	expect(decoder, aim_time_is_valid(time), "A time is out of range.");
	return time;
}

/* Read an absolute time, which may be DT_NOBEGIN. */
static TimestampTz
get_time_or_none(AimDecoder *decoder)
{
	TimestampTz time = get_signed(decoder);

	expect(decoder, time == DT_NOBEGIN || aim_time_is_valid(time), "A time is out of range.");
	return time;
}

/* Read the rise from the previous campaign id, and return the new id. */
static int64
get_campaign(AimDecoder *decoder, int64 previous)
{
	uint64 rise = get_number(decoder);

	expect(decoder, rise > 0 && rise <= (uint64) (PG_INT64_MAX - previous),
		   "Campaigns are out of order.");
	return previous + (int64) rise;
}

/* Read the next of a rising series of mark ids.  "previous" is 0 for the first. */
static int64
get_mark_id(AimDecoder *decoder, int64 previous)
{
	int64 id = previous + get_signed(decoder);

	expect(decoder, id != 0 && id > (previous != 0 ? previous : PG_INT64_MIN),
		   "Campaigns are out of order.");
	return id;
}

/* Read the next item of a list.  Returns false at the end of the list. */
static inline bool
get_item(AimDecoder *decoder, ListItem *item)
{
	uint64 tag = get_number(decoder);

	*item = (ListItem){.id = tag >> AIM_WIRE_BITS, .wire = tag & ((1 << AIM_WIRE_BITS) - 1)};
	if (item->wire == AIM_WIRE_BOX)
		item->bytes = get_bytes(decoder, &item->size_bytes);
	else if (item->wire != AIM_WIRE_FLAG)
	{
		item->words[0] = get_signed(decoder);
		if (item->wire == AIM_WIRE_TWO_WORDS)
			item->words[1] = get_signed(decoder);
	}
	return tag != 0;
}

/* Read the format number, and raise an error unless it is at most "highest". */
static int
get_format(AimDecoder *decoder, int highest)
{
	uint64 format = get_number(decoder);

	/* A later format is not damage, so the error must not advise truncating the matrix. */
	if (unlikely(format > AIM_STORAGE_FORMAT) && decoder->matrix != NULL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("table \"%s\" has format " UINT64_FORMAT
					   ", which this release of aim cannot read",
					   get_rel_name(decoder->matrix->parts.relids[decoder->table]), format),
				errhint("Install the release of aim that wrote it, or a later one."));
	expect(decoder, format >= AIM_FIRST_FORMAT && format <= (uint64) highest,
		   "A row has a format that this release of aim does not know.");
	return (int) format;
}

/* Read the start of a log row, and return what its records add to the number of profiles. */
int16
aim_decode_log_prefix(AimDecoder *decoder)
{
	if (get_format(decoder, AIM_STORAGE_FORMAT) == AIM_FIRST_FORMAT)
		return 0;
	expect(decoder, decoder->end - decoder->next >= 2, "A row ends too soon.");
	decoder->next += 2;
	return (int16) (decoder->next[-2] | decoder->next[-1] << 8);
}

/* Raise an error unless all the bytes have been read. */
void
aim_decode_end(const AimDecoder *decoder)
{
	expect(decoder, decoder->next == decoder->end, "A row has bytes left over.");
}

static Datum
get_key_word(AimDecoder *decoder, const AimScalar *scalar)
{
	int64 word = get_signed(decoder);

	expect(decoder, aim_scalar_ordinal_is_valid(scalar, word), "A key is out of range.");
	return aim_scalar_from_ordinal(scalar, word);
}

/*
 * Convert stored text to the database's encoding, and update its size.  The result has no
 * terminator.  Casts from "char" can make invalid text, which is returned as it was stored if it
 * needs no conversion and its row has a checksum.
 */
static const char *
convert_text(const AimDecoder *decoder, const char *bytes, int *size_bytes)
{
	bool needs_conversion = GetDatabaseEncoding() != aim_stored_encoding();

	if (needs_conversion || decoder->lacks_checksum)
		expect(decoder, pg_verify_mbstr(aim_stored_encoding(), bytes, *size_bytes, true),
			   "A key is not valid text.");
	if (!needs_conversion)
		return bytes;

	bytes = pg_any_to_server(pnstrdup(bytes, *size_bytes), *size_bytes, aim_stored_encoding());
	*size_bytes = (int) strlen(bytes);
	return bytes;
}

/* Read a key's column or an opaque input.  Returns false if the value is lost. */
static bool
get_key_part(AimDecoder *decoder, const AimScalar *scalar, Datum *value)
{
	AimKeyWire wire = aim_key_wire(scalar->type);
	const char *bytes;
	int size_bytes;

	if (wire == AIM_KEY_WORD)
	{
		*value = get_key_word(decoder, scalar);
		return true;
	}

	bytes = get_bytes(decoder, &size_bytes);
	if (wire == AIM_KEY_STRING || wire == AIM_KEY_TEXT_FORM)
		bytes = convert_text(decoder, bytes, &size_bytes);

	if (wire == AIM_KEY_UUID)
	{
		expect(decoder, size_bytes == UUID_LEN, "A key has the wrong length.");
		*value = PointerGetDatum(memcpy(palloc(UUID_LEN), bytes, UUID_LEN));
	}
	else if (wire != AIM_KEY_TEXT_FORM)
		*value = PointerGetDatum(cstring_to_text_with_len(bytes, size_bytes));
	else if (decoder->lacks_checksum)
		*value = aim_text_form_read(scalar->type, pnstrdup(bytes, size_bytes));
	else
		return aim_unreadable_try(decoder->matrix, scalar->type, pnstrdup(bytes, size_bytes),
								  value);
	return true;
}

/* Return a decoder for the bytes that an item holds. */
static AimDecoder
open_item(const AimDecoder *decoder, const ListItem *item)
{
	AimDecoder inner = *decoder;

	expect(decoder, item->wire == AIM_WIRE_BOX, "A value has the wrong type.");
	inner.next = (const uint8 *) item->bytes;
	inner.end = inner.next + item->size_bytes;
	inner.previous_time = 0;
	return inner;
}

/*
 * Return the length that the next value's binary form must have.  A numeric's is four 16-bit
 * fields, of which the first counts the digits that follow.
 */
static ptrdiff_t
binary_bytes(const AimDecoder *decoder, const AimScalar *scalar)
{
	int ndigits = 0;

	if (scalar->type == INTERVALOID)
		return sizeof(int64) + 2 * sizeof(int32);
	if (scalar->type == TIMETZOID)
		return sizeof(int64) + sizeof(int32);
	if (decoder->end - decoder->next >= 2)
		ndigits = decoder->next[0] << 8 | decoder->next[1];
	return (4 + ndigits) * (ptrdiff_t) sizeof(int16);
}

/* Like timetz_recv(), but accept offsets of 16 hours and more, which AT TIME ZONE can give. */
static Datum
receive_timetz(PG_FUNCTION_ARGS)
{
	StringInfo buffer = (StringInfo) PG_GETARG_POINTER(0);
	TimeTzADT *result = palloc0(sizeof(TimeTzADT));

	result->time = pq_getmsgint64(buffer);
	result->zone = (int32) pq_getmsgint(buffer, sizeof(int32));
	PG_RETURN_TIMETZADT_P(result);
}

/* Read the remaining bytes as a numeric, interval or timetz, by the type's receive function. */
static Datum
receive_rest(AimDecoder *decoder, const AimScalar *scalar)
{
	PGFunction receive = decoder->lacks_checksum ? timetz_recv : receive_timetz;
	StringInfoData buffer;
	Datum value;

	if (scalar->type == NUMERICOID)
		receive = numeric_recv;
	else if (scalar->type == INTERVALOID)
		receive = interval_recv;

	/* The receive function would report too few bytes as a protocol violation. */
	expect(decoder, decoder->end - decoder->next == binary_bytes(decoder, scalar),
		   "A value has the wrong length.");

	initStringInfo(&buffer);
	appendBinaryStringInfo(&buffer, (const char *) decoder->next,
						   (int) (decoder->end - decoder->next));
	value = DirectFunctionCall3(receive, PointerGetDatum(&buffer), ObjectIdGetDatum(InvalidOid),
								Int32GetDatum(-1));
	decoder->next += buffer.cursor;
	pfree(buffer.data);
	return value;
}

/* Decode the box that an item holds.  The result has no data if its value is lost. */
static AimBox
get_box(const AimDecoder *decoder, const ListItem *item, const AimScalar *scalar, bool timed)
{
	AimDecoder body = open_item(decoder, item);
	TimestampTz time = timed ? get_time(&body, 0, 1) : 0;
	bool is_lost = false;
	const void *data;
	Datum value;
	AimBox box;

	if (scalar->form == AIM_FORM_OPAQUE)
		is_lost = !get_key_part(&body, scalar, &value);
	else
		value = receive_rest(&body, scalar);
	aim_decode_end(&body);
	if (is_lost)
		return (AimBox){0};

	data = aim_scalar_box(scalar, &value);
	box = aim_timed_box(time, data, aim_scalar_box_bytes(scalar, data));
	return timed ? box : (AimBox){(TimestampTz *) box.data + 1, box.size_bytes - sizeof(time)};
}

/* Read the columns of a key that are not in "nulls".  Returns AIM_LOST_KEY if one is lost. */
static inline AimKey
get_key_columns(AimDecoder *decoder, const AimKeyDesc *desc, AimKeyNulls nulls)
{
	Datum values[AIM_MAX_KEY_COLUMNS];
	bool is_lost = false;

	for (int i = 0; i < desc->ncolumns; i++)
		if (!aim_key_is_null(nulls, i))
			is_lost |= !get_key_part(decoder, &desc->scalars[i], &values[i]);
	return is_lost ? AIM_LOST_KEY : aim_key_make(desc, values, nulls);
}

/* Read a key of the decoder's matrix.  Returns AIM_LOST_KEY if one of its columns is lost. */
AimKey
aim_decode_key(AimDecoder *decoder)
{
	const AimKeyDesc *desc = decoder->matrix->key;
	uint64 nulls = desc->is_cube ? get_number(decoder) : 0;

	expect(decoder, !desc->is_cube || (nulls <= PG_UINT32_MAX && aim_key_has_set(desc, nulls)),
		   "A key is of no grouping set.");
	return get_key_columns(decoder, desc, nulls);
}

/*
 * Decode detoasted bytes that hold one key, without a matrix or a checksum.  Any grouping set is
 * accepted.  The key is never lost: bad bytes raise a data exception, or the error of a type's
 * input function.  It may need the sandbox; see aim_codec_key_needs_sandbox().
 */
AimKey
aim_decode_lone_key(const AimKeyDesc *desc, const bytea *bytes)
{
	AimDecoder decoder = {
		.next = (const uint8 *) VARDATA_ANY(bytes),
		.end = (const uint8 *) VARDATA_ANY(bytes) + VARSIZE_ANY_EXHDR(bytes),
		.sqlstate = ERRCODE_INVALID_BINARY_REPRESENTATION,
		.lacks_checksum = true,
	};
	AimKeyNulls nulls = desc->is_cube ? (AimKeyNulls) get_number(&decoder) : 0;
	AimKey key = get_key_columns(&decoder, desc, nulls);

	aim_decode_end(&decoder);
	return key;
}

/* Read the rest of a row as spending, and add it to "spending" unless that is NULL. */
void
aim_decode_spending(AimDecoder *decoder, AimSpending *spending)
{
	int64 campaign = 0;

	for (int left = get_count(decoder); left > 0; left--)
	{
		uint64 firings;

		campaign = get_campaign(decoder, campaign);
		firings = get_number(decoder);
		expect(decoder, firings <= PG_INT64_MAX, "A campaign has fired too often.");
		if (spending != NULL)
			aim_spending_add(spending, (AimSpent){campaign, (int64) firings});
	}
	aim_decode_end(decoder);
}

/* Read the body of the state table's header, in the current memory context. */
AimHeader
aim_decode_header(AimDecoder *decoder)
{
	int format = get_format(decoder, AIM_STORAGE_FORMAT);
	AimHeader header = {get_time_or_none(decoder), .largest = {AIM_UNMEASURED}};

	if (format > AIM_FIRST_FORMAT)
	{
		uint64 next_batch = get_number(decoder);

		header.has_counts = next_batch > 0;
		header.last_batch = next_batch - header.has_counts;
		header.nprofiles = get_signed(decoder);
		expect(decoder, header.last_batch <= AIM_MAX_BATCH, "The header has a wrong batch number.");

		header.largest.others_bytes = get_limited(decoder, AIM_UNMEASURED);
		header.largest.count = (int) get_limited(decoder, AIM_MAX_LARGEST);
		for (int i = 0; i < header.largest.count; i++)
		{
			header.largest.profiles[i].id = get_number(decoder);
			header.largest.profiles[i].size_bytes = get_limited(decoder, AIM_UNMEASURED);
		}
	}
	aim_decode_spending(decoder, &header.spending);
	return header;
}

/* Read the start of a profile, and return the time of its last event or DT_NOBEGIN. */
TimestampTz
aim_decode_last_event_at(AimDecoder *decoder)
{
	get_format(decoder, AIM_FIRST_FORMAT);
	return get_time_or_none(decoder);
}

/*
 * Decode the box of an accumulator with a pair.  The result has no data if its main input is lost.
 */
static AimBox
get_pair(const AimDecoder *decoder, const ListItem *item, const AimAccumulator *acc)
{
	AimDecoder body = open_item(decoder, item);
	AimPair pair = {get_time(&body, 0, 1)};
	ListItem parts[lengthof(pair.values)];

	for (int i = 0; i < lengthof(pair.values); i++)
	{
		const AimScalar *scalar = &acc->arguments[i].scalar;

		get_item(&body, &parts[i]);
		if (parts[i].wire == AIM_WIRE_FLAG)
			continue;
		if (aim_scalar_is_boxed(scalar))
			pair.values[i] = get_box(decoder, &parts[i], scalar, false);
		else
		{
			expect(decoder,
				   parts[i].wire == AIM_WIRE_ONE_WORD &&
					   aim_scalar_ordinal_is_valid(scalar, parts[i].words[0]),
				   "A cell is out of range.");
			pair.values[i] = (AimBox){parts[i].words, sizeof(int64)};
		}
	}
	aim_decode_end(&body);
	return pair.values[acc->kind->main_argument].data != NULL ? aim_input_value_pair(&pair)
															  : (AimBox){0};
}

/* Decode and validate the state of an accumulator that an item holds. */
static AimPartial
get_partial(const AimDecoder *decoder, const ListItem *item, const AimAccumulator *acc)
{
	const AimAccumulatorKind *kind = acc->kind;
	AimPartial partial = {0};

	if (kind->nwords == 0)
	{
		partial.box = kind->is_pair ? get_pair(decoder, item, acc)
									: get_box(decoder, item, acc->scalar, kind->timed);
		return partial;
	}

	expect(decoder, item->wire == (kind->nwords == 1 ? AIM_WIRE_ONE_WORD : AIM_WIRE_TWO_WORDS),
		   "A cell has the wrong size.");
	for (int i = 0; i < kind->nwords; i++)
		partial.words[i] = item->words[i] ^ kind->bias;
	expect(decoder, kind->is_valid == NULL || kind->is_valid(acc, partial.words),
		   "A cell is out of range.");
	return partial;
}

/* Add the entries that an item holds to a time tree, and return the combined state of the tree. */
static AimPartial
get_tree(const AimDecoder *decoder, const ListItem *item, const AimTree *tree)
{
	AimDecoder entries = open_item(decoder, item);
	AimTreeEntry run[AIM_RUN_ENTRIES];
	int count = 0;

	while (entries.next < entries.end)
	{
		AimPartial partial = {0};
		ListItem entry;

		CHECK_FOR_INTERRUPTS();
		entries.previous_time = get_time(&entries, entries.previous_time, 1);
		get_item(&entries, &entry);
		expect(decoder, entry.id == AIM_TREE_ENTRY_ID, "A window's entry has no state.");
		if (entry.wire != AIM_WIRE_FLAG)
			partial = get_partial(decoder, &entry, tree->acc);
		run[count++] = (AimTreeEntry){entries.previous_time, partial};
		if (count == AIM_RUN_ENTRIES || entries.next == entries.end)
		{
			aim_tree_insert_many(tree, run, count);
			count = 0;
		}
	}
	return aim_tree_fold(tree, DT_NOBEGIN);
}

/* Read a collection's next member.  Returns false if its value is lost. */
static bool
get_member(AimDecoder *decoder, const AimAccumulator *acc, AimMember *member)
{
	ListItem item;

	*member = (AimMember){get_time(decoder, decoder->previous_time, 1)};
	decoder->previous_time = member->time;
	if (get_item(decoder, &item) && item.id == AIM_REPEATS_ID)
	{
		member->repeats = item.words[0];
		get_item(decoder, &item);
	}
	expect(decoder, item.id == AIM_TREE_ENTRY_ID, "A window's entry has no state.");
	memcpy(member->words, item.words, sizeof(member->words));

	if (item.wire != AIM_WIRE_BOX)
		member->nwords = item.wire == AIM_WIRE_TWO_WORDS ? 2 : item.wire == AIM_WIRE_ONE_WORD;
	else if (acc->kind->collection->holds_values && aim_scalar_is_boxed(acc->scalar))
		member->box = get_box(decoder, &item, acc->scalar, false);
	else
		member->box = (AimBox){unconstify(char *, item.bytes), item.size_bytes};
	return item.wire != AIM_WIRE_BOX || member->box.data != NULL;
}

/* Add the members that an item holds to a collection. */
static void
get_collection(const AimDecoder *decoder, const ListItem *item, AimCollection collection)
{
	const AimCollectionKind *kind = collection.acc->kind->collection;
	AimDecoder members = open_item(decoder, item);
	int64 arrivals = get_signed(&members);

	expect(decoder, arrivals >= 0 && arrivals <= PG_INT64_MAX / 2, "A cell is out of range.");
	while (members.next < members.end)
	{
		AimMember member;

		CHECK_FOR_INTERRUPTS();

		/* Even if its value is lost, an event keeps its place in a window of the last n. */
		if (get_member(&members, collection.acc, &member) ||
			collection.acc->eviction == AIM_EVICT_BY_COUNT)
			expect(decoder, kind->restore(&collection, &member), "A cell is out of range.");
	}

	/* Restoring may have numbered the members, and no number may be given out again. */
	*collection.arrivals = Max(*collection.arrivals, arrivals);
}

/* Decode the arrival that an item holds, of an event with this time, and set *bypassed_campaigns.
 */
static TimestampTz
get_arrival(const AimDecoder *decoder, const ListItem *item, TimestampTz time,
			bool *bypassed_campaigns)
{
	TimestampTz arrived_at = time + item->words[0];

	*bypassed_campaigns = item->wire == AIM_WIRE_TWO_WORDS && item->words[1] == 1;
	expect(decoder,
		   (item->wire == AIM_WIRE_ONE_WORD || *bypassed_campaigns) &&
			   aim_time_is_valid(arrived_at),
		   "A time is out of range.");
	return arrived_at;
}

/* Decode the text that an item holds, as a C string. */
static char *
get_text(const AimDecoder *decoder, const ListItem *item)
{
	int size_bytes = item->size_bytes;
	const char *bytes;

	expect(decoder, item->wire == AIM_WIRE_BOX, "A value has the wrong type.");
	bytes = convert_text(decoder, item->bytes, &size_bytes);
	return pnstrdup(bytes, size_bytes);
}

/* Read an entry among the event ids. */
static AimEventId
get_event_id(AimDecoder *decoder, const AimEventIds *event_ids)
{
	AimEventId entry = {0};
	ListItem arrival = {0};
	ListItem item;
	AimBox box;

	while (get_item(decoder, &item) && item.id != AIM_ITEM_EVENT_ID)
	{
		expect(decoder, item.id >= AIM_ITEM_ARRIVAL && item.id <= AIM_ITEM_SCORE,
			   "An event id has an unknown part.");
		if (item.id == AIM_ITEM_ARRIVAL)
			arrival = item;
		else if (item.id == AIM_ITEM_FIRING_ID)
			entry.firing_id = item.words[0];
		else if (item.id == AIM_ITEM_VERSION)
			entry.version = (int32) item.words[0];
		else if (item.id == AIM_ITEM_PRIORITY)
			entry.priority = (int32) item.words[0];
		else if (item.id == AIM_ITEM_SCORE)
			entry.score = get_text(decoder, &item);
		else
			*(item.id == AIM_ITEM_CAMPAIGN ? &entry.campaign : &entry.reward) =
				get_text(decoder, &item);
	}
	box = get_box(decoder, &item, event_ids->generations[0].scalar, true);
	expect(decoder, box.data != NULL, "An event id cannot be read.");
	entry.time = *(const TimestampTz *) box.data;
	entry.id = (const TimestampTz *) box.data + 1;
	entry.arrived_at = arrival.id != 0
						   ? get_arrival(decoder, &arrival, entry.time, &entry.bypassed_campaigns)
						   : DT_NOBEGIN;
	return entry;
}

/* Add the event ids that an item holds to a version. */
static void
get_ids(const AimDecoder *decoder, const ListItem *item, const AimEventIds *event_ids,
		AimPool *pool, AimObject *version)
{
	AimDecoder ids = open_item(decoder, item);

	while (ids.next < ids.end)
	{
		AimEventId entry = get_event_id(&ids, event_ids);

		CHECK_FOR_INTERRUPTS();
		aim_event_ids_add(event_ids, pool, version, &entry);
	}
}

/* Return the accumulator that an item of a profile is for, or NULL if it has been dropped. */
static inline const AimAccumulator *
accumulator_of(const AimDecoder *decoder, const ListItem *item)
{
	const AimLayout *layout = decoder->layout;
	bool is_ref = item->wire == AIM_WIRE_BOX;

	expect(decoder, item->id < (uint64) (is_ref ? layout->shape.nrefs : layout->shape.nwords),
		   "A profile has a cell that the matrix never had.");
	return is_ref ? layout->ref_accumulators[item->id] : layout->word_accumulators[item->id];
}

/* Return the group whose retention an item of a profile is, or NULL if it is none. */
static inline const AimWindowGroup *
retained_group_of(const AimLayout *layout, const ListItem *item)
{
	return item->wire == AIM_WIRE_BOX && item->id < (uint64) layout->shape.nrefs
			   ? layout->ref_groups[item->id]
			   : NULL;
}

/* Decode an accumulator's item into a version or a closed period. */
static inline void
get_accumulator(const AimDecoder *decoder, const ListItem *item, const AimAccumulator *acc,
				AimPool *pool, AimObject *version)
{
	AimPartial partial;

	if (acc->kind->collection != NULL)
	{
		AimCollection collection = aim_collection_own(acc, pool, version);

		get_collection(decoder, item, collection);
		aim_collection_store_result(&collection, version);
		return;
	}
	if (acc->has_tree)
		partial = get_tree(decoder, item, &(AimTree){acc, pool, &version->refs[acc->extra]});
	else
		partial = get_partial(decoder, item, acc);
	aim_accumulator_store(acc, pool, version, &partial);
}

/* Give a version the retention that an item holds.  Returns its closed period, or NULL if none. */
static AimObject *
get_retention(const AimDecoder *decoder, const ListItem *item, const AimRetention *retention)
{
	AimDecoder body = open_item(decoder, item);
	AimRetentionLimits limits;
	AimObject *period = NULL;

	limits.length_us = get_limited(&body, PG_INT64_MAX);
	limits.since = get_time_or_none(&body);
	aim_retention_restore(retention, limits);
	if (body.next < body.end && !aim_window_moves(retention->group->eviction))
		period = aim_retention_own_period(retention, get_time_or_none(&body));
	aim_decode_end(&body);
	return period;
}

static bool
is_in_group(const AimAccumulator *acc, const AimWindowGroup *group)
{
	for (const AimAccumulatorRange *range = group->ranges; range < group->ranges + group->nranges;
		 range++)
		if (acc >= range->accumulators && acc < range->accumulators + range->naccumulators)
			return true;
	return false;
}

/*
 * Read the rest of a profile's list into a version, from "item" on, which is its first retention.
 */
static void
get_retentions(AimDecoder *decoder, ListItem *item, AimPool *pool, AimObject *version)
{
	AimRetention retention = {decoder->layout, retained_group_of(decoder->layout, item), pool,
							  version};
	AimObject *period = get_retention(decoder, item, &retention);

	while (get_item(decoder, item))
	{
		const AimAccumulator *acc = accumulator_of(decoder, item);

		CHECK_FOR_INTERRUPTS();
		if (retained_group_of(decoder->layout, item) != NULL)
		{
			retention.group = retained_group_of(decoder->layout, item);
			period = get_retention(decoder, item, &retention);
		}
		if (acc == NULL)
			continue;
		expect(decoder,
			   is_in_group(acc, retention.group) &&
				   (period != NULL ||
					(acc->kind->collection != NULL && aim_window_moves(acc->eviction))),
			   "A window retains a cell that it cannot.");
		if (period == NULL)
			get_collection(decoder, item, aim_retention_own_collection(&retention, acc));
		else
		{
			get_accumulator(decoder, item, acc, pool, period);
			aim_retention_measure_period(&retention, period);
		}
	}
}

/* Decode an item that is not an accumulator's into a version, unless it has been dropped. */
static void
get_other_item(const AimDecoder *decoder, const ListItem *item, AimObject *version)
{
	const AimLayout *layout = decoder->layout;

	if (item->wire == AIM_WIRE_BOX)
		return;
	if (layout->counter_words[item->id])
		aim_version_words(version)[item->id] = item->words[0];
	else if (layout->event_ids != NULL && item->id == (uint64) layout->event_ids->clock_word)
	{
		expect(decoder, aim_time_is_valid(item->words[0]), "A time is out of range.");
		aim_event_ids_set_newest(layout->event_ids, version, item->words[0]);
	}
}

/* Read a profile's list of accumulators into a version, skipping those that have been dropped. */
static void
get_accumulators(AimDecoder *decoder, AimPool *pool, AimObject *version)
{
	const AimLayout *layout = decoder->layout;
	ListItem item;

	while (get_item(decoder, &item))
	{
		const AimAccumulator *acc = accumulator_of(decoder, &item);

		if (acc == NULL && retained_group_of(layout, &item) != NULL)
		{
			get_retentions(decoder, &item, pool, version);
			return;
		}
		if (acc == NULL)
			get_other_item(decoder, &item, version);
		else if (layout->event_ids != NULL && item.wire == AIM_WIRE_BOX &&
				 item.id < AIM_EVENT_IDS_REF + AIM_EVENT_IDS_GENERATIONS)
			get_ids(decoder, &item, layout->event_ids, pool, version);
		else
			get_accumulator(decoder, &item, acc, pool, version);
	}
}

/* Read a list of attempts, or of changes to them. */
static AimBox
get_attempts(AimDecoder *decoder)
{
	AimAttempt previous = {0};
	StringInfoData list;
	int64 state;

	initStringInfo(&list);
	while ((state = get_limited(decoder, AIM_ATTEMPT_DUE + 1) - 1) >= 0)
	{
		AimAttempt attempt = {.state = state};
		const char *data = NULL;
		int size_bytes = 0;

		attempt.campaign =
			previous.campaign + get_limited(decoder, PG_INT64_MAX - previous.campaign);
		attempt.number = get_limited(decoder, AIM_HEADROOM);
		expect(decoder, attempt.campaign > 0 && aim_attempt_compare(&previous, &attempt) < 0,
			   "Campaigns are out of order.");
		if (state != AIM_ATTEMPT_DROPPED)
		{
			attempt.version = (int32) get_limited(decoder, PG_INT32_MAX);
			attempt.ends_at = get_signed(decoder);
			expect(decoder, attempt.ends_at == DT_NOEND || aim_time_is_valid(attempt.ends_at),
				   "A time is out of range.");
			data = get_bytes(decoder, &size_bytes);
		}
		aim_attempts_append(&list, &attempt, (AimBox){unconstify(char *, data), size_bytes});
		previous = attempt;
	}
	return (AimBox){list.data, list.len};
}

/*
 * Read a profile into a new, empty version of the layout's shape, or the next piece of a profile
 * into the version that has the earlier ones.  After an error the version is good only for
 * releasing.
 */
void
aim_decode_profile(AimDecoder *decoder, AimPool *pool, AimObject *version)
{
	TimestampTz last_event_at;
	int nmarks;

	aim_version_words(version)[AIM_WORD_LAST_EVENT_AT] = last_event_at =
		aim_decode_last_event_at(decoder);
	get_accumulators(decoder, pool, version);

	nmarks = get_count(decoder);
	if (nmarks > 0)
	{
		AimMark *marks = palloc(nmarks * sizeof(AimMark));

		for (int i = 0; i < nmarks; i++)
		{
			marks[i].id = get_mark_id(decoder, i > 0 ? marks[i - 1].id : 0);
			marks[i].at = get_time(decoder, last_event_at, -1);
		}
		aim_version_set_box(pool, version, AIM_REF_MARKS, marks, nmarks * sizeof(AimMark));
	}
	if (decoder->next < decoder->end && decoder->matrix != NULL && *decoder->next != 0)
		aim_attempts_change(pool, version, get_attempts(decoder));
	aim_decode_end(decoder);
}

/* Read an event's list of inputs, skipping those that have been dropped. */
static AimInputs
get_inputs(AimDecoder *decoder, TimestampTz time)
{
	const AimMatrix *matrix = decoder->matrix;
	int64 *values = palloc0(matrix->ninputs * (sizeof(int64) + sizeof(uint8)));
	uint8 *present = (uint8 *) (values + matrix->ninputs);
	StringInfoData boxes = {0};
	TimestampTz arrived_at = DT_NOBEGIN;
	bool bypassed_campaigns = false;
	ListItem item;

	present[AIM_ALWAYS] = 1;
	while (get_item(decoder, &item))
	{
		const AimScalar *scalar;
		int position;

		expect(decoder, item.id < (uint64) matrix->definition->next_input,
			   "An event has an input that the matrix never had.");
		if (item.id == AIM_ALWAYS)
			arrived_at = get_arrival(decoder, &item, time, &bypassed_campaigns);
		position = matrix->input_positions[item.id];
		if (position == 0)
			continue;

		scalar = &matrix->inputs[position].scalar;
		present[position] = 1;
		if (aim_scalar_is_boxed(scalar))
		{
			AimBox box = get_box(decoder, &item, scalar, false);

			present[position] = box.data != NULL;
			if (box.data == NULL)
				continue;
			if (boxes.data == NULL)
				initStringInfo(&boxes);
			values[position] = aim_inputs_append_box(&boxes, box.data, box.size_bytes);
		}
		else
		{
			expect(decoder,
				   item.wire ==
					   (scalar->form == AIM_FORM_BOOLEAN ? AIM_WIRE_FLAG : AIM_WIRE_ONE_WORD),
				   "An input has the wrong type.");
			expect(decoder, aim_scalar_ordinal_is_valid(scalar, item.words[0]),
				   "An input is out of range.");
			values[position] = item.words[0];
		}
	}
	return (AimInputs){values,
					   present,
					   boxes.data,
					   time,
					   .arrived_at = arrived_at,
					   .bypassed_campaigns = bypassed_campaigns};
}

static inline AimRecordKind
get_kind(AimDecoder *decoder)
{
	uint64 kind = get_number(decoder);

	expect(decoder, kind >= AIM_RECORD_EVENT && kind <= AIM_RECORD_ATTEMPTS,
		   "A record is of an unknown kind.");
	return (AimRecordKind) kind;
}

/* Read the set of places that a record of this kind has.  Returns NULL if it has none. */
static inline Bitmapset *
get_places(AimDecoder *decoder, AimRecordKind kind)
{
	Bitmapset *places;
	const char *bytes;
	int size_bytes;

	if (likely(kind != AIM_RECORD_PARTIAL && kind != AIM_RECORD_EMPTYING))
		return NULL;
	bytes = get_bytes(decoder, &size_bytes);
	expect(decoder, size_bytes <= PG_UINT16_MAX,
		   "A record names a cell that the matrix never had.");
	places = bms_make_singleton(AIM_WORD_LAST_EVENT_AT);
	for (int place = 0; place < size_bytes * BITS_PER_BYTE; place++)
		if (((uint8) bytes[place / BITS_PER_BYTE] >> place % BITS_PER_BYTE & 1) != 0)
			places = bms_add_member(places, place);
	return places;
}

/* Read what a retraction has after its time. */
static void
get_retraction(AimDecoder *decoder, AimRecord *record)
{
	record->inputs = get_inputs(decoder, record->time);
	if (get_limited(decoder, 1) != 0)
	{
		AimInputs *replacement = palloc(sizeof(AimInputs));

		*replacement = get_inputs(decoder, record->time);
		record->replacement = replacement;
	}
}

/* Read what a record has after its kind and key. */
static inline void
get_contents(AimDecoder *decoder, AimRecord *record)
{
	const Bitmapset *places = record->inputs.places = get_places(decoder, record->kind);

	if (record->kind == AIM_RECORD_PROFILE)
		record->profile = get_bytes(decoder, &record->profile_bytes);
	if (record->kind == AIM_RECORD_EMPTYING)
	{
		record->last_event_at = get_time_or_none(decoder);
		record->entry_time = get_time_or_none(decoder);
	}
	if (!aim_record_has_time(record->kind))
		return;

	record->time = decoder->previous_time = get_time(decoder, decoder->previous_time, 1);
	if (aim_record_is_event(record->kind))
	{
		record->inputs = get_inputs(decoder, record->time);
		record->inputs.places = places;
	}
	else if (record->kind == AIM_RECORD_RETRACTION)
		get_retraction(decoder, record);
	else if (record->kind == AIM_RECORD_RETENTION)
	{
		record->retention = (int) get_limited(decoder, decoder->layout->shape.nrefs - 1);
		record->retention_us = get_limited(decoder, PG_INT64_MAX);
	}
	else if (record->kind == AIM_RECORD_ATTEMPTS)
		record->attempts = get_attempts(decoder);
	else if (record->kind == AIM_RECORD_FIRING)
	{
		AimEventId *firing = palloc(sizeof(AimEventId));

		expect(decoder, decoder->layout->event_ids != NULL, "A record is of an unknown kind.");
		*firing = get_event_id(decoder, decoder->layout->event_ids);
		record->firing = firing;
	}
	else
	{
		int count = get_count(decoder);
		int64 *ids = palloc(count * sizeof(int64));

		expect(decoder, count > 0, "A record marks no campaign.");
		for (int i = 0; i < count; i++)
			ids[i] = get_mark_id(decoder, i > 0 ? ids[i - 1] : 0);
		record->marks = ids;
		record->nmarks = count;
	}
}

/*
 * Read the next record of a log row, and its key, which may be AIM_LOST_KEY.  Returns false after
 * the last.  The record may point into the decoder's bytes.
 */
bool
aim_decode_record(AimDecoder *decoder, AimRecord *record, AimKey *key)
{
	if (decoder->next == decoder->end)
		return false;

	*record = (AimRecord){.kind = get_kind(decoder)};
	*key = aim_decode_key(decoder);
	record->key_word = key->word;
	get_contents(decoder, record);
	return true;
}

/* Like aim_decode_record(), but quicker, since it leaves out an event's inputs. */
bool
aim_decode_record_head(AimDecoder *decoder, AimRecord *record, AimKey *key)
{
	ListItem item;

	if (decoder->next == decoder->end)
		return false;

	*record = (AimRecord){.kind = get_kind(decoder)};
	*key = aim_decode_key(decoder);
	record->key_word = key->word;
	if (!aim_record_is_event(record->kind))
	{
		get_contents(decoder, record);
		return true;
	}

	get_places(decoder, record->kind);
	record->time = decoder->previous_time = get_time(decoder, decoder->previous_time, 1);
	while (get_item(decoder, &item))
		;
	return true;
}

/*
 * Read the next record of a piece of changes, and its batch into "*batch", which starts at 0.
 * Returns false after the last.  The record has no key, and is of a kind that has a time.
 */
bool
aim_decode_change(AimDecoder *decoder, uint64 *batch, AimRecord *record)
{
	if (decoder->next == decoder->end)
		return false;

	*batch += get_number(decoder);
	*record = (AimRecord){.kind = get_kind(decoder)};
	expect(decoder, aim_record_has_time(record->kind), "A record is of an unknown kind.");
	get_contents(decoder, record);
	return true;
}

/* Return true if the body of a state row that has a key, toasted or not, is a head or a piece. */
bool
aim_decode_is_in_pieces(Datum body)
{
	const bytea *start = VARATT_IS_EXTERNAL(body) || VARATT_IS_COMPRESSED(body)
							 ? DatumGetByteaPSlice(body, 0, 1)
							 : (bytea *) DatumGetPointer(body);

	return VARSIZE_ANY_EXHDR(start) > 0 && *VARDATA_ANY(start) == AIM_STORAGE_FORMAT;
}

/* Skip the number with which a head or a piece's row begins. */
void
aim_decode_piece_format(AimDecoder *decoder)
{
	expect(decoder, get_number(decoder) == AIM_STORAGE_FORMAT, "A piece has the wrong format.");
}

/* Read the body of a big profile's head. */
AimHead
aim_decode_head(AimDecoder *decoder)
{
	AimHead head;

	aim_decode_piece_format(decoder);
	head.last_event_at = get_time_or_none(decoder);
	head.size_bytes = get_limited(decoder, PG_INT64_MAX / 2);
	head.base_size_bytes = get_limited(decoder, PG_INT64_MAX / 2);
	head.spare_bytes = get_limited(decoder, PG_INT64_MAX / 2);
	head.nbase = (int) get_limited(decoder, PG_INT32_MAX / 2);
	expect(decoder, head.nbase > 0, "A big profile has no base.");
	head.npieces = head.nbase + (int) get_limited(decoder, PG_INT32_MAX / 2);
	aim_decode_end(decoder);
	return head;
}

/* Read the profile of an AIM_RECORD_PROFILE into a new, empty version. */
void
aim_decode_moved_profile(const AimMatrix *matrix, const AimRecord *record, AimPool *pool,
						 AimObject *version)
{
	const uint8 *start = (const uint8 *) record->profile;
	AimDecoder decoder = {matrix, AIM_PART_LOG,	 start, start + record->profile_bytes,
						  0,	  matrix->layout};

	aim_decode_profile(&decoder, pool, version);
}
