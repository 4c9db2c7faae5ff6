/*
 * attempt_data.c
 *		The bytes in which a pattern's attempt has its progress.
 *
 * They are stored, so nothing in them depends on OIDs, and numbers are big-endian:
 *
 *     1 byte     its step
 *     1 byte     flags
 *     4 bytes    how many events that step has taken
 *     4 bytes    "covers", less the attempt's number
 *     1 byte     the encoding of the text that follows
 *     if flagged the rows that it has taken, after a 4-byte length: 8 bytes each of time and digest
 *     if due     the JSON texts of the firing's event and attributes, each after a 4-byte length
 *     2 bytes    the number of its values
 *     the rest   their signature, and then those as a packed row
 *
 * The event is kept as JSON since that stays readable whatever becomes of the source's columns.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"
#include "port/pg_bswap.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "campaign/match/attempt_data.h"
#include "matrix/row_image.h"

#define FLAG_HAS_SKIPPED 1
#define FLAG_HAS_ROWS 2

static AimBox
get_text(StringInfo in)
{
	int size_bytes = (int) pq_getmsgint(in, sizeof(int32));

	return (AimBox){unconstify(char *, pq_getmsgbytes(in, size_bytes)), size_bytes};
}

/* Read an attempt's data.  The result points into that. */
AimAttemptData
aim_attempt_data_read(const AimAttempt *attempt)
{
	StringInfoData in = {aim_attempt_data(attempt).data, attempt->size_bytes};
	AimAttemptData data = {.step = pq_getmsgbyte(&in)};
	int flags = pq_getmsgbyte(&in);

	data.has_skipped = (flags & FLAG_HAS_SKIPPED) != 0;
	data.count = (int32) (pq_getmsgint(&in, sizeof(int32)) & PG_INT32_MAX);
	data.covers = attempt->number + pq_getmsgint(&in, sizeof(int32));
	data.signature.encoding = pq_getmsgbyte(&in);
	if ((flags & FLAG_HAS_ROWS) != 0)
		data.taken_rows = get_text(&in);
	if (attempt->state == AIM_ATTEMPT_DUE)
	{
		data.event_json = get_text(&in);
		data.measures_json = get_text(&in);
	}
	data.signature.ncolumns = (int) pq_getmsgint(&in, sizeof(int16));
	data.signature.kinds = (const uint8 *) pq_getmsgbytes(&in, data.signature.ncolumns);
	data.values = (AimBox){in.data + in.cursor, in.len - in.cursor};
	return data;
}

static void
put_text(StringInfo out, AimBox text)
{
	pq_sendint32(out, text.size_bytes);
	pq_sendbytes(out, text.data, (int) text.size_bytes);
}

/* Return a palloc'd attempt that is like "head", but for its data. */
AimAttempt *
aim_attempt_data_make(const AimAttempt *head, const AimAttemptData *data)
{
	StringInfoData out;
	AimAttempt *attempt;

	initStringInfo(&out);
	pq_sendbyte(&out, data->step);
	pq_sendbyte(&out, (data->has_skipped ? FLAG_HAS_SKIPPED : 0) |
						  (data->taken_rows.size_bytes > 0 ? FLAG_HAS_ROWS : 0));
	pq_sendint32(&out, data->count);
	pq_sendint32(&out, Min(data->covers - head->number, PG_INT32_MAX));
	pq_sendbyte(&out, data->signature.encoding);
	if (data->taken_rows.size_bytes > 0)
		put_text(&out, data->taken_rows);
	if (head->state == AIM_ATTEMPT_DUE)
	{
		put_text(&out, data->event_json);
		put_text(&out, data->measures_json);
	}
	pq_sendint16(&out, data->signature.ncolumns);
	pq_sendbytes(&out, (const char *) data->signature.kinds, data->signature.ncolumns);
	pq_sendbytes(&out, data->values.data, (int) data->values.size_bytes);

	attempt =
		memcpy(palloc(offsetof(AimAttempt, data) + out.len), head, offsetof(AimAttempt, data));
	attempt->size_bytes = out.len;
	memcpy(attempt->data, out.data, out.len);
	pfree(out.data);
	return attempt;
}

/* Return a jsonb as the text that an attempt keeps, palloc'd. */
AimBox
aim_attempt_data_from_jsonb(Datum jsonb)
{
	Jsonb *value = DatumGetJsonbP(jsonb);
	StringInfoData out;

	initStringInfo(&out);
	JsonbToCString(&out, &value->root, (int) VARSIZE(value));
	return (AimBox){out.data, out.len};
}

/* Return one of an attempt's JSON texts as a palloc'd jsonb. */
Datum
aim_attempt_data_to_jsonb(const AimAttemptData *data, AimBox json)
{
	char *text = pnstrdup(json.data, json.size_bytes);

	if (data->signature.encoding != GetDatabaseEncoding())
		text = pg_any_to_server(text, (int) json.size_bytes, data->signature.encoding);
	return DirectFunctionCall1(jsonb_in, CStringGetDatum(text));
}

/* Return an attempt's values and their signature, copied into the current memory context. */
AimAttemptData
aim_attempt_data_copy_values(const AimAttemptData *data)
{
	AimAttemptData copy = {
		.signature = data->signature, .values = data->values, .predates_emit = data->predates_emit};

	copy.signature.kinds =
		memcpy(palloc(data->signature.ncolumns), data->signature.kinds, data->signature.ncolumns);
	copy.values.data =
		memcpy(palloc(data->values.size_bytes), data->values.data, data->values.size_bytes);
	return copy;
}

/*
 * Return the list of the rows that an attempt has taken, which points into that.  The attempt may
 * be one of at_end_of, whose data is too short to have any.
 */
AimBox
aim_attempt_taken_rows(const AimAttempt *attempt)
{
	if (attempt->size_bytes <= sizeof(AimTakenRow))
		return (AimBox){0};
	return aim_attempt_data_read(attempt).taken_rows;
}

/* Return how an attempt lists a row of the source.  "identity" is from aim_row_image_identity(). */
AimTakenRow
aim_taken_row_of(TupleTableSlot *row, const Bitmapset *identity, TimestampTz time)
{
	return (AimTakenRow){time, aim_row_image_digest(row, identity).halves[0]};
}

/* Return one of a list of taken rows. */
AimTakenRow
aim_taken_rows_get(AimBox rows, int number)
{
	AimTakenRow stored;

	memcpy(&stored, (const char *) rows.data + number * sizeof(stored), sizeof(stored));
	return (AimTakenRow){(TimestampTz) pg_ntoh64(stored.time), pg_ntoh64(stored.digest)};
}

/* Overwrite one of a list of taken rows. */
void
aim_taken_rows_set(AimBox rows, int number, AimTakenRow row)
{
	AimTakenRow stored = {(TimestampTz) pg_hton64(row.time), pg_hton64(row.digest)};

	memcpy((char *) rows.data + number * sizeof(stored), &stored, sizeof(stored));
}

/* Return a palloc'd copy of a list of taken rows, with one more at its end. */
AimBox
aim_taken_rows_add(AimBox rows, AimTakenRow row)
{
	AimBox longer = {palloc(rows.size_bytes + sizeof(row)), rows.size_bytes + sizeof(row)};

	if (rows.size_bytes > 0)
		memcpy(longer.data, rows.data, rows.size_bytes);
	aim_taken_rows_set(longer, aim_taken_rows_count(rows), row);
	return longer;
}
