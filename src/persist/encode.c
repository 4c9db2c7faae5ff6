/*
 * encode.c
 *		Writing the bytes of the state and log tables.  format.h describes them.
 */
#include "postgres.h"

#include "common/string.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/uuid.h"

#include "aggregate/collection.h"
#include "aggregate/input_value.h"
#include "aggregate/retention.h"
#include "aggregate/tree.h"
#include "matrix/text_form.h"
#include "persist/codec.h"
#include "persist/format.h"
#include "store/attempts.h"
#include "store/marks.h"

/* A value must fit in a line of a dump, which has two bytes for each and at most 1 GB. */
#define AIM_MAX_WHOLE_BYTES (500 * 1024 * 1024)

/* Return true if a column of the key is stored by its type's own I/O functions. */
bool
aim_codec_key_needs_sandbox(const AimKeyDesc *desc)
{
	for (int i = 0; i < desc->ncolumns; i++)
		if (aim_key_wire(TupleDescAttr(desc->tupdesc, i)->atttypid) == AIM_KEY_TEXT_FORM)
			return true;
	return false;
}

/*
 * Return true if a key column or input of the matrix is stored by its type's own I/O functions.  If
 * so, encoding and decoding must be done in the matrix's sandbox.
 */
bool
aim_codec_needs_sandbox(const AimMatrix *matrix)
{
	if (aim_codec_key_needs_sandbox(matrix->key))
		return true;
	for (int i = 0; i < matrix->ninputs; i++)
		if (matrix->inputs[i].scalar.form == AIM_FORM_OPAQUE &&
			aim_key_wire(matrix->inputs[i].scalar.type) == AIM_KEY_TEXT_FORM)
			return true;
	return false;
}

/* Make room in the buffer for "nnumbers" more numbers, and return where to write them. */
static inline char *
make_room(StringInfo out, int nnumbers)
{
	if (unlikely(out->len + nnumbers * AIM_MAX_NUMBER_BYTES >= out->maxlen))
		enlargeStringInfo(out, nnumbers * AIM_MAX_NUMBER_BYTES);
	return out->data + out->len;
}

/*
 * Write a number in groups of seven bits, and return its end.  Most take one byte or two, and the
 * CPU cannot predict which, so the last two are written without a branch.
 */
static inline char *
write_number(char *next, uint64 number)
{
	bool has_more;

	for (; number >= 1 << 14; number >>= 7)
		*next++ = (char) (number | 0x80);
	has_more = number >= 0x80;
	next[0] = (char) (number | has_more << 7);
	next[has_more] = (char) (number >> (7 * has_more));
	return next + 1 + has_more;
}

/* Map 0, -1, 1, -2, ... to 0, 1, 2, 3, ..., so that small negative numbers take few bytes. */
static inline uint64
zigzag(int64 number)
{
	return (uint64) number << 1 ^ -((uint64) number >> 63);
}

static inline uint64
tag_of(int id, AimWire wire)
{
	return (uint64) id << AIM_WIRE_BITS | wire;
}

static inline void
put_number(StringInfo out, uint64 number)
{
	char *end = write_number(make_room(out, 1), number);

	out->len = (int) (end - out->data);
}

static inline void
put_signed(StringInfo out, int64 number)
{
	put_number(out, zigzag(number));
}

static inline void
put_tag(StringInfo out, int id, AimWire wire)
{
	put_number(out, tag_of(id, wire));
}

static inline void
put_word(StringInfo out, int id, int64 word)
{
	put_tag(out, id, AIM_WIRE_ONE_WORD);
	put_signed(out, word);
}

static void
put_bytes(StringInfo out, const void *data, Size size_bytes)
{
	put_number(out, size_bytes);
	appendBinaryStringInfo(out, data, (int) size_bytes);
}

/*
 * Raise an error if text changes on its way to UTF-8 and back.  Encodings such as EUC_JP have
 * several codes for some of Unicode's characters.
 */
static void
check_conversion(const char *string, Size size_bytes, const char *converted)
{
	const char *back = pg_any_to_server(converted, (int) strlen(converted), PG_UTF8);

	if (strlen(back) != size_bytes || memcmp(back, string, size_bytes) != 0)
		ereport(ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
				errmsg("a matrix cannot keep text that changes when it is converted to UTF8"),
				errdetail("Encoding %s has another code for one of its characters.",
						  GetDatabaseEncodingName()));
}

/* Write text as bytes, converted to the stored encoding. */
static void
put_string(StringInfo out, const char *string, Size size_bytes)
{
	const char *converted = pg_server_to_any(string, (int) size_bytes, aim_stored_encoding());

	if (converted != string)
	{
		Size converted_bytes = strlen(converted);

		if (pg_database_encoding_max_length() > 1 && !pg_is_ascii(converted))
			check_conversion(string, size_bytes, converted);
		size_bytes = converted_bytes;
	}
	put_bytes(out, converted, size_bytes);
}

/* Fill in the start of a log row, whose records add "nprofiles" to the number of profiles. */
void
aim_encode_log_prefix(char *prefix, int16 nprofiles)
{
	prefix[0] = AIM_STORAGE_FORMAT;
	prefix[1] = (char) ((uint16) nprofiles & 0xFF);
	prefix[2] = (char) ((uint16) nprofiles >> 8);
}

/* Write a key's column or an opaque input, which must not be toasted. */
static void
put_key_part(StringInfo out, const AimScalar *scalar, Datum value)
{
	Oid type = scalar->type;
	const char *string;

	switch (aim_key_wire(type))
	{
		case AIM_KEY_WORD:
			put_signed(out, aim_scalar_to_ordinal(scalar, value));
			break;
		case AIM_KEY_BYTEA:
			put_bytes(out, VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value));
			break;
		case AIM_KEY_UUID:
			put_bytes(out, DatumGetUUIDP(value)->data, UUID_LEN);
			break;
		case AIM_KEY_STRING:
			put_string(out, VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value));
			break;
		case AIM_KEY_TEXT_FORM:
			string = aim_text_form_write(type, value);
			put_string(out, string, strlen(string));
			break;
	}
}

/* Return the binary form of a numeric, interval or timetz. */
static bytea *
send_box(const AimScalar *scalar, const void *box)
{
	PGFunction send = timetz_send;

	if (scalar->type == NUMERICOID)
		send = numeric_send;
	else if (scalar->type == INTERVALOID)
		send = interval_send;
	return DatumGetByteaP(DirectFunctionCall1(send, PointerGetDatum(box)));
}

/* Write an item for a boxed value.  If "timed", the box begins with a TimestampTz. */
static void
put_box(StringInfo out, int id, const AimScalar *scalar, const void *box, bool timed)
{
	StringInfoData body;

	Assert(box != NULL);
	initStringInfo(&body);
	if (timed)
	{
		put_signed(&body, *(const TimestampTz *) box);
		box = (const TimestampTz *) box + 1;
	}

	if (scalar->form == AIM_FORM_OPAQUE)
		put_key_part(&body, scalar, aim_scalar_unbox(scalar, box));
	else
	{
		bytea *bytes = send_box(scalar, box);

		appendBinaryStringInfo(&body, VARDATA(bytes), (int) VARSIZE(bytes) - VARHDRSZ);
		pfree(bytes);
	}

	put_tag(out, id, AIM_WIRE_BOX);
	put_bytes(out, body.data, body.len);
	pfree(body.data);
}

/* Append a profile's key.  May leave garbage in the current memory context. */
void
aim_encode_key(StringInfo out, const AimMatrix *matrix, uint64 key_word)
{
	const AimKeyDesc *desc = matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];
	AimKeyNulls nulls = aim_key_deform(desc, key_word, values);

	if (desc->is_cube)
		put_number(out, nulls);
	for (int i = 0; i < desc->ncolumns; i++)
		if (!aim_key_is_null(nulls, i))
			put_key_part(out, &desc->scalars[i], values[i]);
}

/* Append spending, which must have been summed: one item for each campaign, in the order of ids. */
void
aim_encode_spending(StringInfo out, const AimSpending *spending)
{
	put_number(out, spending->count);
	for (int i = 0; i < spending->count; i++)
	{
		put_number(out,
				   spending->items[i].campaign - (i > 0 ? spending->items[i - 1].campaign : 0));
		put_number(out, spending->items[i].firings);
	}
}

/* Append the body of the state table's header. */
void
aim_encode_header(StringInfo out, const AimHeader *header)
{
	put_number(out, AIM_STORAGE_FORMAT);
	put_signed(out, header->newest);
	put_number(out, header->has_counts ? header->last_batch + 1 : 0);
	put_signed(out, header->nprofiles);
	put_number(out, header->largest.others_bytes);
	put_number(out, header->largest.count);
	for (int i = 0; i < header->largest.count; i++)
	{
		put_number(out, header->largest.profiles[i].id);
		put_number(out, header->largest.profiles[i].size_bytes);
	}
	aim_encode_spending(out, &header->spending);
}

/* Write an item for a state of one or two words.  If that is empty, return false instead. */
static inline bool
put_words(StringInfo out, int id, const AimAccumulatorKind *kind, const int64 *words)
{
	bool has_two = kind->nwords == 2;
	char *next;

	if (words[0] == 0 && (!has_two || words[1] == 0))
		return false;

	next = write_number(make_room(out, 3),
						tag_of(id, has_two ? AIM_WIRE_TWO_WORDS : AIM_WIRE_ONE_WORD));
	next = write_number(next, zigzag(words[0] ^ kind->bias));
	if (has_two)
		next = write_number(next, zigzag(words[1] ^ kind->bias));
	out->len = (int) (next - out->data);
	return true;
}

/* Write an item for a box from aim_input_value_pair(). */
static void
put_pair(StringInfo out, int id, const AimAccumulator *acc, const void *box)
{
	AimPair pair = aim_input_value_unpair(box);
	StringInfoData body;

	initStringInfo(&body);
	put_signed(&body, pair.time);
	for (int i = 0; i < lengthof(pair.values); i++)
	{
		if (pair.values[i].data == NULL)
			put_tag(&body, AIM_TREE_ENTRY_ID, AIM_WIRE_FLAG);
		else if (aim_scalar_is_boxed(&acc->arguments[i].scalar))
			put_box(&body, AIM_TREE_ENTRY_ID, &acc->arguments[i].scalar, pair.values[i].data,
					false);
		else
			put_word(&body, AIM_TREE_ENTRY_ID, *(const int64 *) pair.values[i].data);
	}
	put_tag(out, id, AIM_WIRE_BOX);
	put_bytes(out, body.data, body.len);
	pfree(body.data);
}

/* Write an item for a state of words or a box.  If that is empty, return false instead. */
static bool
put_partial(StringInfo out, int id, const AimAccumulator *acc, const AimPartial *partial)
{
	if (partial->box.data == NULL)
		return put_words(out, id, acc->kind, partial->words);
	if (acc->kind->is_pair)
		put_pair(out, id, acc, partial->box.data);
	else
		put_box(out, id, acc->scalar, partial->box.data, acc->kind->timed);
	return true;
}

/* The state of writing a profile, in one piece or several. */
typedef struct ProfileWriter
{
	StringInfo out;
	int start; /* where each piece begins in "out" */
	int piece_bytes;
	AimPieceSink sink;
	void *arg;
	TimestampTz last_event_at;
	StringInfo retention; /* the item of the retention that is being written, or NULL */
} ProfileWriter;

/* The state of a visitor that writes a tree's entries, a collection's members, or event ids. */
typedef struct TreeWriter
{
	ProfileWriter *profile;
	const AimAccumulator *acc;
	TimestampTz previous_time;
	StringInfoData out;
} TreeWriter;

static inline void
begin_piece(const ProfileWriter *writer)
{
	put_number(writer->out, AIM_FIRST_FORMAT);
	put_signed(writer->out, writer->last_event_at);
	if (writer->retention != NULL)
		appendBinaryStringInfo(writer->out, writer->retention->data, writer->retention->len);
}

/* End the current piece with no marks, pass it to the sink, and begin the next. */
static void
next_piece(const ProfileWriter *writer)
{
	put_number(writer->out, 0);
	put_number(writer->out, 0);
	writer->sink(writer->out, writer->arg);
	writer->out->len = writer->start;
	begin_piece(writer);
}

/* Add the entries so far to the profile, as one item.  Only a collection has "arrivals". */
static void
end_item(TreeWriter *writer, int64 arrivals)
{
	StringInfo out = writer->profile->out;
	char prefix[AIM_MAX_NUMBER_BYTES];
	int prefix_bytes = writer->acc->kind->collection != NULL
						   ? (int) (write_number(prefix, zigzag(arrivals)) - prefix)
						   : 0;

	put_tag(out, (int) writer->acc->extra, AIM_WIRE_BOX);
	put_number(out, prefix_bytes + writer->out.len);
	appendBinaryStringInfo(out, prefix, prefix_bytes);
	appendBinaryStringInfo(out, writer->out.data, writer->out.len);
	writer->out.len = 0;
	writer->previous_time = 0;
}

/* Prepare to write an entry: go on to the next piece if the current one is full. */
static inline void
begin_entry(TreeWriter *writer)
{
	CHECK_FOR_INTERRUPTS();
	if (unlikely(writer->profile->out->len + writer->out.len >= writer->profile->piece_bytes))
	{
		end_item(writer, 0);
		next_piece(writer->profile);
	}
}

static void
put_tree_entry(TimestampTz time, const AimPartial *partial, void *arg)
{
	TreeWriter *writer = arg;

	begin_entry(writer);
	put_signed(&writer->out, time - writer->previous_time);
	writer->previous_time = time;
	if (!put_partial(&writer->out, AIM_TREE_ENTRY_ID, writer->acc, partial))
		put_tag(&writer->out, AIM_TREE_ENTRY_ID, AIM_WIRE_FLAG);
}

static void
put_member(const AimMember *member, void *arg)
{
	static const AimWire wires[] = {AIM_WIRE_FLAG, AIM_WIRE_ONE_WORD, AIM_WIRE_TWO_WORDS};
	TreeWriter *writer = arg;
	StringInfo out = &writer->out;

	begin_entry(writer);
	put_signed(out, member->time - writer->previous_time);
	writer->previous_time = member->time;
	if (member->repeats > 0)
		put_word(out, AIM_REPEATS_ID, member->repeats);
	if (member->box.data == NULL)
	{
		put_tag(out, AIM_TREE_ENTRY_ID, wires[member->nwords]);
		for (int i = 0; i < member->nwords; i++)
			put_signed(out, member->words[i]);
	}
	else if (writer->acc->kind->collection->holds_values)
		put_box(out, AIM_TREE_ENTRY_ID, writer->acc->scalar, member->box.data, false);
	else
	{
		put_tag(out, AIM_TREE_ENTRY_ID, AIM_WIRE_BOX);
		put_bytes(out, member->box.data, member->box.size_bytes);
	}
}

/* Write an item for a collection. */
static void
put_collection(ProfileWriter *profile, const AimCollection *collection)
{
	TreeWriter writer = {profile, collection->acc};

	initStringInfo(&writer.out);
	collection->acc->kind->collection->list(collection, put_member, &writer);
	end_item(&writer, *collection->arrivals);
	pfree(writer.out.data);
}

/* Write an item for an accumulator's time tree or collection, if it has one. */
static void
put_tree(ProfileWriter *profile, const AimAccumulator *acc, AimObject *version)
{
	TreeWriter writer = {profile, acc};
	AimRef *root = &version->refs[acc->extra];

	if (*root == AIM_NO_REF)
		return;
	if (acc->kind->collection != NULL)
	{
		AimCollection collection = aim_collection_open(acc, &aim_local_pool, *root);

		put_collection(profile, &collection);
		return;
	}
	initStringInfo(&writer.out);
	aim_tree_visit(&(AimTree){acc, &aim_local_pool, root}, put_tree_entry, &writer);
	end_item(&writer, 0);
	pfree(writer.out.data);
}

/* Write an item for the arrival of an event with this time, if that is known. */
static inline void
put_arrival(StringInfo out, int id, TimestampTz time, TimestampTz arrived_at,
			bool bypassed_campaigns)
{
	if (arrived_at == DT_NOBEGIN)
		return;
	put_tag(out, id, bypassed_campaigns ? AIM_WIRE_TWO_WORDS : AIM_WIRE_ONE_WORD);
	put_signed(out, arrived_at - time);
	if (bypassed_campaigns)
		put_signed(out, 1);
}

static void
put_text(StringInfo out, int id, const char *string)
{
	put_tag(out, id, AIM_WIRE_BOX);
	put_string(out, string, strlen(string));
}

/* Write the items of an entry among the event ids. */
static void
put_event_id(StringInfo out, const AimScalar *scalar, const AimEventId *entry)
{
	AimBox box = aim_timed_box(entry->time, entry->id, aim_scalar_box_bytes(scalar, entry->id));

	put_arrival(out, AIM_ITEM_ARRIVAL, entry->time, entry->arrived_at, entry->bypassed_campaigns);
	if (entry->campaign != NULL)
	{
		put_word(out, AIM_ITEM_FIRING_ID, entry->firing_id);
		put_text(out, AIM_ITEM_CAMPAIGN, entry->campaign);
		put_word(out, AIM_ITEM_VERSION, entry->version);
	}
	if (entry->priority != 0)
		put_word(out, AIM_ITEM_PRIORITY, entry->priority);
	if (entry->score != NULL)
		put_text(out, AIM_ITEM_SCORE, entry->score);
	if (entry->reward != NULL)
		put_text(out, AIM_ITEM_REWARD, entry->reward);
	put_box(out, AIM_ITEM_EVENT_ID, scalar, box.data, true);
	pfree(box.data);
}

/* An AimEventIdVisitor: write an entry with a TreeWriter. */
static void
put_id(const AimEventId *entry, void *arg)
{
	TreeWriter *writer = arg;

	begin_entry(writer);
	put_event_id(&writer->out, writer->acc->scalar, entry);
}

/* Write the event ids that have not expired.  Their hashes are not stored. */
static void
put_ids(ProfileWriter *profile, const AimEventIds *event_ids, AimObject *version)
{
	TreeWriter writer = {profile, &event_ids->generations[0]};
	TimestampTz newest = aim_event_ids_newest(event_ids, version);

	if (newest != profile->last_event_at)
		put_word(profile->out, event_ids->clock_word, newest);
	initStringInfo(&writer.out);
	aim_event_ids_visit(event_ids, &aim_local_pool, version, put_id, &writer);
	end_item(&writer, 0);
	pfree(writer.out.data);
}

/* Write an accumulator's state, and the word that counts its events if its window needs one. */
static void
put_accumulator(ProfileWriter *writer, const AimAccumulator *acc, AimObject *version)
{
	StringInfo out = writer->out;

	if (acc->has_tree)
		put_tree(writer, acc, version);
	else if (acc->kind->nwords > 0)
		put_words(out, (int) acc->at, acc->kind, aim_version_words(version) + acc->at);
	else if (version->refs[acc->at] != AIM_NO_REF)
	{
		AimPartial partial = aim_accumulator_load(acc, &aim_local_pool, version);

		if (out->len >= writer->piece_bytes)
			next_piece(writer);
		put_partial(out, (int) acc->at, acc, &partial);
	}

	if (!acc->has_tree && acc->eviction == AIM_EVICT_WHEN_FULL)
		put_word(out, (int) acc->extra, aim_version_words(version)[acc->extra]);
}

/* The arguments of put_period(). */
typedef struct RetentionWriter
{
	ProfileWriter *profile;
	const AimRetention *retention;
} RetentionWriter;

/* Write the item of a retention, for the closed period that starts at "*start" if that is given. */
static void
begin_retention(ProfileWriter *writer, const AimRetention *retention, const TimestampTz *start)
{
	const AimRetentionLimits *limits =
		aim_retention_limits(retention->group, retention->pool, retention->version);
	char body[3 * AIM_MAX_NUMBER_BYTES + 1];
	char *end = write_number(write_number(body, limits->length_us), zigzag(limits->since));

	if (start != NULL)
		end = write_number(end, zigzag(*start));
	if (writer->out->len >= writer->piece_bytes)
		next_piece(writer);
	if (writer->retention == NULL)
		writer->retention = makeStringInfo();
	resetStringInfo(writer->retention);
	put_tag(writer->retention, retention->group->retention, AIM_WIRE_BOX);
	put_bytes(writer->retention, body, end - body);
	appendBinaryStringInfo(writer->out, writer->retention->data, writer->retention->len);
}

/* An AimPeriodVisitor: write a closed period, with a RetentionWriter. */
static void
put_period(TimestampTz start, AimObject *period, void *arg)
{
	const RetentionWriter *writer = arg;
	const AimWindowGroup *group = writer->retention->group;

	CHECK_FOR_INTERRUPTS();
	if (!aim_version_has_shape(period, group->shape))
		period = aim_object_at(
			&aim_local_pool,
			aim_version_clone(&aim_local_pool, PointerGetDatum(period), group->shape));
	begin_retention(writer->profile, writer->retention, &start);
	AIM_GROUP_FOREACH (acc, group)
		put_accumulator(writer->profile, acc, period);
}

/* Write what a version retains of a window, but for the entries in its time trees. */
static void
put_retention(ProfileWriter *writer, const AimRetention *retention)
{
	AimCollection collection;

	begin_retention(writer, retention, NULL);
	if (!aim_window_moves(retention->group->eviction))
	{
		aim_retention_visit_periods(retention, put_period, &(RetentionWriter){writer, retention});
		return;
	}
	AIM_GROUP_FOREACH (acc, retention->group)
		if (acc->kind->collection != NULL &&
			aim_retention_open_collection(retention, acc, &collection) &&
			collection.by_time.totals->nentries > 0)
			put_collection(writer, &collection);
}

/* Write a list of attempts, or of changes to them. */
static void
put_attempts(StringInfo out, AimBox attempts)
{
	int64 previous = 0;

	AIM_ATTEMPTS_FOREACH (attempt, attempts)
	{
		put_number(out, attempt->state + 1);
		put_number(out, attempt->campaign - previous);
		put_number(out, attempt->number);
		previous = attempt->campaign;
		if (attempt->state == AIM_ATTEMPT_DROPPED)
			continue;
		put_number(out, attempt->version);
		put_signed(out, attempt->ends_at);
		put_bytes(out, attempt->data, attempt->size_bytes);
	}
	put_number(out, 0);
}

/* Write a whole profile: its event ids, accumulators, retentions, marks and attempts. */
static void
put_profile(ProfileWriter *writer, const AimLayout *layout, AimRef local_version)
{
	AimObject *version = aim_object_at(&aim_local_pool, local_version);
	StringInfo out = writer->out;
	int nmarks;
	const AimMark *marks = aim_marks_read(&aim_local_pool, version, &nmarks);

	if (!aim_version_has_shape(version, layout->shape))
		version = aim_object_at(&aim_local_pool,
								aim_version_clone(&aim_local_pool, local_version, layout->shape));

	writer->last_event_at = aim_version_words(version)[AIM_WORD_LAST_EVENT_AT];
	begin_piece(writer);
	if (layout->event_ids != NULL)
		put_ids(writer, layout->event_ids, version);
	for (int i = 0; i < layout->ngroups; i++)
		AIM_GROUP_FOREACH (acc, &layout->groups[i])
			put_accumulator(writer, acc, version);
	for (int i = 0; i < layout->ngroups; i++)
		if (aim_retention_limits(&layout->groups[i], &aim_local_pool, version) != NULL)
			put_retention(writer,
						  &(AimRetention){layout, &layout->groups[i], &aim_local_pool, version});
	put_number(out, 0);

	put_number(out, nmarks);
	for (int i = 0; i < nmarks; i++)
	{
		put_signed(out, marks[i].id - (i > 0 ? marks[i - 1].id : 0));
		put_signed(out, writer->last_event_at - marks[i].at);
	}
	if (aim_version_attempts_header(&aim_local_pool, version) != NULL)
		put_attempts(out, aim_version_attempts(&aim_local_pool, version));
}

/* An AimPieceSink for a profile that must stay in one piece: raise an error. */
static void
refuse_piece(StringInfo piece, void *arg)
{
	ereport(
		ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
		errmsg("cannot write a profile of more than %d bytes as one value", AIM_MAX_WHOLE_BYTES));
}

/*
 * Append a profile, given as a version in the local pool.  The version may have an earlier shape
 * than the layout.  Leaves garbage in the current memory context.
 */
void
aim_encode_profile(StringInfo out, const AimLayout *layout, AimRef local_version)
{
	put_profile(&(ProfileWriter){out, out->len, AIM_MAX_WHOLE_BYTES, refuse_piece}, layout,
				local_version);

	/* That checks the size before each entry, and so misses the last, the marks and attempts. */
	if (out->len > AIM_MAX_WHOLE_BYTES)
		refuse_piece(out, NULL);
}

/*
 * Append a profile as aim_encode_profile() does, but in pieces of about AIM_PIECE_BYTES.  Each but
 * the last is shown to "sink", and is then cut off "out" again.  The last is left there.
 */
void
aim_encode_pieces(StringInfo out, const AimLayout *layout, AimRef local_version, AimPieceSink sink,
				  void *arg)
{
	put_profile(&(ProfileWriter){out, out->len, AIM_PIECE_BYTES, sink, arg}, layout, local_version);
}

/* Append the number with which a head and a piece's row begin. */
void
aim_encode_piece_format(StringInfo out)
{
	put_number(out, AIM_STORAGE_FORMAT);
}

/* Append the body of a big profile's head. */
void
aim_encode_head(StringInfo out, const AimHead *head)
{
	aim_encode_piece_format(out);
	put_signed(out, head->last_event_at);
	put_number(out, head->size_bytes);
	put_number(out, head->base_size_bytes);
	put_number(out, head->spare_bytes);
	put_number(out, head->nbase);
	put_number(out, head->npieces - head->nbase);
}

/* Write the list of an event's inputs that are present.  Input 0, AIM_ALWAYS, is implied. */
static inline void
put_inputs(StringInfo out, const AimMatrix *matrix, const AimInputs *inputs)
{
	const AimEventIds *ids = matrix->layout->event_ids;

	if (ids != NULL && aim_accumulator_takes(&ids->generations[0], inputs))
		put_arrival(out, AIM_ALWAYS, inputs->time, inputs->arrived_at, inputs->bypassed_campaigns);
	for (int i = 1; i < matrix->ninputs; i++)
	{
		const AimInput *input = &matrix->inputs[i];

		if (!inputs->present[i])
			continue;
		if (input->scalar.form == AIM_FORM_BOOLEAN)
			put_tag(out, input->id, AIM_WIRE_FLAG);
		else if (aim_scalar_is_boxed(&input->scalar))
			put_box(out, input->id, &input->scalar, inputs->boxes + inputs->values[i], false);
		else
			put_word(out, input->id, inputs->values[i]);
	}
	put_number(out, 0);
}

/* Write a set of places as a bitmap. */
static void
put_places(StringInfo out, const Bitmapset *places)
{
	int size_bytes = bms_prev_member(places, -1) / BITS_PER_BYTE + 1;
	uint8 *bytes = palloc0(size_bytes);

	for (int place = -1; (place = bms_next_member(places, place)) >= 0;)
		bytes[place / BITS_PER_BYTE] |= 1 << place % BITS_PER_BYTE;
	put_bytes(out, bytes, size_bytes);
	pfree(bytes);
}

/* Write what a record has after its kind and key.  A difference of times may wrap around. */
static inline void
put_contents(StringInfo out, const AimMatrix *matrix, const AimRecord *record,
			 TimestampTz *previous_time)
{
	if (record->kind == AIM_RECORD_PROFILE)
		put_bytes(out, record->profile, record->profile_bytes);
	if (unlikely(record->inputs.places != NULL))
		put_places(out, record->inputs.places);
	if (record->kind == AIM_RECORD_EMPTYING)
	{
		put_signed(out, record->last_event_at);
		put_signed(out, record->entry_time);
	}
	if (!aim_record_has_time(record->kind))
		return;

	put_signed(out, record->time - *previous_time);
	*previous_time = record->time;

	if (aim_record_is_event(record->kind))
		put_inputs(out, matrix, &record->inputs);
	else if (record->kind == AIM_RECORD_RETRACTION)
	{
		put_inputs(out, matrix, &record->inputs);
		put_number(out, record->replacement != NULL);
		if (record->replacement != NULL)
			put_inputs(out, matrix, record->replacement);
	}
	else if (record->kind == AIM_RECORD_RETENTION)
	{
		put_number(out, record->retention);
		put_number(out, record->retention_us);
	}
	else if (record->kind == AIM_RECORD_ATTEMPTS)
		put_attempts(out, record->attempts);
	else if (record->kind == AIM_RECORD_FIRING)
		put_event_id(out, matrix->layout->event_ids->generations[0].scalar, record->firing);
	else
	{
		put_number(out, record->nmarks);
		for (int i = 0; i < record->nmarks; i++)
			put_signed(out, record->marks[i] - (i > 0 ? record->marks[i - 1] : 0));
	}
}

/* Append a record to a log row.  "*previous_time" starts at 0, and is set to its time, if any. */
void
aim_encode_record(StringInfo out, const AimMatrix *matrix, const AimRecord *record,
				  TimestampTz *previous_time)
{
	put_number(out, record->kind);
	aim_encode_key(out, matrix, record->key_word);
	put_contents(out, matrix, record, previous_time);
}

/*
 * Append a record of the batch with this number to a piece of changes.  "*previous" is that of the
 * piece's last change, starts as zeros, and is updated.
 */
void
aim_encode_change(StringInfo out, const AimMatrix *matrix, uint64 batch, const AimRecord *record,
				  AimChangeBase *previous)
{
	put_number(out, batch - previous->batch);
	previous->batch = batch;
	put_number(out, record->kind);
	put_contents(out, matrix, record, &previous->time);
}
