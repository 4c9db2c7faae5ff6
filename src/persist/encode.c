/*
 * encode.c
 *		Writing the bytes of the state and log tables.  format.h describes them.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/uuid.h"

#include "persist/codec.h"
#include "persist/format.h"
#include "store/marks.h"

/* Does the key go through a type's own I/O functions?  Then it needs the matrix's sandbox. */
bool
aim_codec_needs_sandbox(const AimMatrix *matrix)
{
	for (int i = 0; i < matrix->key->ncolumns; i++)
		if (aim_key_wire(TupleDescAttr(matrix->key->tupdesc, i)->atttypid) == AIM_KEY_TEXT_FORM)
			return true;
	return false;
}

static inline void
put_number(StringInfo out, uint64 number)
{
	char *next;

	if (unlikely(out->len + AIM_MAX_NUMBER_BYTES >= out->maxlen))
		enlargeStringInfo(out, AIM_MAX_NUMBER_BYTES);

	next = out->data + out->len;
	for (; number >= 0x80; number >>= 7)
		*next++ = (char) (number | 0x80);
	*next++ = (char) number;
	out->len = (int) (next - out->data);
}

static inline void
put_signed(StringInfo out, int64 number)
{
	put_number(out, (uint64) number << 1 ^ -((uint64) number >> 63));
}

static inline void
put_tag(StringInfo out, int id, AimWire wire)
{
	put_number(out, (uint64) id << AIM_WIRE_BITS | wire);
}

static void
put_bytes(StringInfo out, const void *data, Size size_bytes)
{
	put_number(out, size_bytes);
	appendBinaryStringInfo(out, data, (int) size_bytes);
}

static void
put_string(StringInfo out, const char *string, Size size_bytes)
{
	const char *converted = pg_server_to_any(string, (int) size_bytes, aim_stored_encoding());

	put_bytes(out, converted, converted == string ? size_bytes : strlen(converted));
}

static void
put_box(StringInfo out, int id, const AimScalar *scalar, const void *box)
{
	PGFunction send = timetz_send;
	bytea *bytes;

	if (scalar->type == NUMERICOID)
		send = numeric_send;
	else if (scalar->type == INTERVALOID)
		send = interval_send;
	bytes = DatumGetByteaP(DirectFunctionCall1(send, PointerGetDatum(box)));

	put_tag(out, id, AIM_WIRE_BOX);
	put_bytes(out, VARDATA(bytes), VARSIZE(bytes) - VARHDRSZ);
	pfree(bytes);
}

void
aim_encode_format(StringInfo out)
{
	put_number(out, AIM_STORAGE_FORMAT);
}

static void
put_key_part(StringInfo out, Oid type, Datum value)
{
	Oid output_function;
	bool is_varlena;
	const char *string;

	switch (aim_key_wire(type))
	{
		case AIM_KEY_WORD:
			put_signed(out, DatumGetInt64(value));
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
			getTypeOutputInfo(type, &output_function, &is_varlena);
			string = OidOutputFunctionCall(output_function, value);
			put_string(out, string, strlen(string));
			break;
	}
}

/* May leave garbage in the current memory context. */
void
aim_encode_key(StringInfo out, const AimMatrix *matrix, uint64 key_word)
{
	const AimKeyDesc *desc = matrix->key;
	Datum values[AIM_MAX_KEY_COLUMNS];

	aim_key_deform(desc, key_word, values);
	for (int i = 0; i < desc->ncolumns; i++)
		put_key_part(out, TupleDescAttr(desc->tupdesc, i)->atttypid, values[i]);
}

void
aim_encode_header(StringInfo out, TimestampTz newest)
{
	aim_encode_format(out);
	put_signed(out, newest);
}

static void
put_cells(StringInfo out, const AimLayout *layout, const AimProfile *profile)
{
	for (int at = AIM_FIRST_CELL_WORD; at < layout->shape.nwords; at++)
	{
		const AimCell *cell = layout->word_cells[at];
		const int64 *words = profile->words + at;

		if (cell == NULL || (words[0] == 0 && words[cell->kind->nwords - 1] == 0))
			continue;
		put_tag(out, at, cell->kind->nwords == 1 ? AIM_WIRE_ONE_WORD : AIM_WIRE_TWO_WORDS);
		for (int i = 0; i < cell->kind->nwords; i++)
			put_signed(out, words[i] ^ cell->kind->bias);
	}

	for (int at = AIM_FIRST_CELL_REF; at < layout->shape.nrefs; at++)
		if (layout->ref_cells[at] != NULL && profile->boxes[at].data != NULL)
			put_box(out, at, layout->ref_cells[at]->scalar, profile->boxes[at].data);
	put_number(out, 0);
}

void
aim_encode_profile(StringInfo out, const AimMatrix *matrix, const AimProfile *profile)
{
	TimestampTz last_event_at = profile->words[AIM_WORD_LAST_EVENT_AT];
	const AimMark *marks = profile->boxes[AIM_REF_MARKS].data;
	Size nmarks = profile->boxes[AIM_REF_MARKS].size_bytes / sizeof(AimMark);

	aim_encode_format(out);
	put_signed(out, last_event_at);
	put_cells(out, matrix->layout, profile);

	put_number(out, nmarks);
	for (Size i = 0; i < nmarks; i++)
	{
		put_number(out, marks[i].campaign - (i > 0 ? marks[i - 1].campaign : 0));
		put_signed(out, last_event_at - marks[i].fired_at);
	}
}

static inline void
put_inputs(StringInfo out, const AimMatrix *matrix, const AimInputs *inputs)
{
	for (int i = 1; i < matrix->ninputs; i++)
	{
		const AimInput *input = &matrix->inputs[i];

		if (!inputs->present[i])
			continue;
		if (input->scalar.form == AIM_FORM_BOOLEAN)
			put_tag(out, input->id, AIM_WIRE_FLAG);
		else if (aim_scalar_is_boxed(&input->scalar))
			put_box(out, input->id, &input->scalar, inputs->boxes + inputs->values[i]);
		else
		{
			put_tag(out, input->id, AIM_WIRE_ONE_WORD);
			put_signed(out, inputs->values[i]);
		}
	}
	put_number(out, 0);
}

/* "previous_time" belongs to the row, and starts at 0.  Differences of times may wrap around. */
void
aim_encode_record(StringInfo out, const AimMatrix *matrix, const AimRecord *record,
				  TimestampTz *previous_time)
{
	put_number(out, record->kind);
	aim_encode_key(out, matrix, record->key_word);
	if (record->kind == AIM_RECORD_REMOVAL)
		return;

	put_signed(out, record->time - *previous_time);
	*previous_time = record->time;

	if (record->kind == AIM_RECORD_EVENT)
		put_inputs(out, matrix, &record->inputs);
	else
	{
		put_number(out, record->ncampaigns);
		for (int i = 0; i < record->ncampaigns; i++)
			put_number(out, record->campaigns[i] - (i > 0 ? record->campaigns[i - 1] : 0));
	}
}
