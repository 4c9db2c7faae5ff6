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
 *     if due     the JSON texts of the firing's event and attributes, each after a 4-byte length
 *     2 bytes    the number of its values
 *     the rest   their signature, and then those as a packed row
 *
 * The event is kept as JSON since that stays readable whatever becomes of the source's columns.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "campaign/match/attempt_data.h"

#define FLAG_HAS_SKIPPED 1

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

	data.has_skipped = (pq_getmsgbyte(&in) & FLAG_HAS_SKIPPED) != 0;
	data.count = (int32) (pq_getmsgint(&in, sizeof(int32)) & PG_INT32_MAX);
	data.covers = attempt->number + pq_getmsgint(&in, sizeof(int32));
	data.signature.encoding = pq_getmsgbyte(&in);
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
	pq_sendbyte(&out, data->has_skipped ? FLAG_HAS_SKIPPED : 0);
	pq_sendint32(&out, data->count);
	pq_sendint32(&out, Min(data->covers - head->number, PG_INT32_MAX));
	pq_sendbyte(&out, data->signature.encoding);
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
	AimAttemptData copy = {.signature = data->signature, .values = data->values};

	copy.signature.kinds =
		memcpy(palloc(data->signature.ncolumns), data->signature.kinds, data->signature.ncolumns);
	copy.values.data =
		memcpy(palloc(data->values.size_bytes), data->values.data, data->values.size_bytes);
	return copy;
}
