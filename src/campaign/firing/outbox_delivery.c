/*
 * outbox_delivery.c
 *		Storing the firings that a node has sent, notifying for them, and emitting their rows.
 *
 * outbox.h describes what it sends.  A node is trusted with the values of a row, but not with where
 * they go or as whom.  That is taken from this database's campaign.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "commands/async.h"
#include "executor/executor.h"
#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "campaign/counters/pending_counts.h"
#include "campaign/firing/deliver.h"
#include "campaign/firing/fired.h"
#include "campaign/firing/outbox.h"
#include "campaign/firing/sink.h"
#include "campaign/table/emit_list.h"
#include "campaign/table/rule.h"
#include "compat.h"
#include "matrix/text_form.h"
#include "persist/load.h"

/* Where the rows of one campaign go. */
typedef struct Emitter
{
	const AimMatrix *matrix;
	const char *name;
	const AimCampaign *campaign; /* NULL if there is none of that name */
	AimEmitTarget target;
	ErrorData *error; /* why there is no target, or NULL */
} Emitter;

typedef struct EmittedRow
{
	Emitter *emitter;
	int32 version;
	int chain_depth;
	List *texts;
} EmittedRow;

/* Read a text, and return where it is in the records, or NULL. */
static char *
get_text(StringInfo records)
{
	const char *text;

	if (pq_getmsgbyte(records) == 0)
		return NULL;
	text = pq_getmsgrawstring(records);
	pg_verifymbstr(text, (int) strlen(text), false);
	return unconstify(char *, text);
}

pg_noreturn static void
report_invalid(void)
{
	ereport(ERROR, errcode(ERRCODE_PROTOCOL_VIOLATION), errmsg("invalid firing from a node"));
}

static char *
get_name(StringInfo records)
{
	char *name = get_text(records);

	if (name == NULL)
		report_invalid();
	return name;
}

static Datum
get_json(StringInfo records)
{
	const char *text = get_text(records);

	return text != NULL ? DirectFunctionCall1(jsonb_in, CStringGetDatum(text)) : (Datum) 0;
}

static Datum
get_time(StringInfo records)
{
	TimestampTz time = pq_getmsgint64(records);

	if (!IS_VALID_TIMESTAMP(time))
		report_invalid();
	return TimestampTzGetDatum(time);
}

/* Read a firing, and give it an id of this database. */
static AimFiring *
read_firing(const AimMatrix *matrix, AimSink *sink, StringInfo records)
{
	static const AimCampaign kept = {.keeps_firings = true};
	AimFiring *firing = palloc(sizeof(AimFiring));
	Datum *values = firing->values;

	*firing = (AimFiring){.campaign = &kept, .withheld = pq_getmsgbyte(records)};
	values[AIM_FIRING_ID] = Int64GetDatum(aim_sink_next_id(sink));
	values[AIM_FIRING_MATRIX] = ObjectIdGetDatum(matrix->relid);
	values[AIM_FIRING_VERSION] = Int32GetDatum((int32) pq_getmsgint(records, sizeof(int32)));
	values[AIM_FIRING_EVENT_TIME] = get_time(records);
	values[AIM_FIRING_FIRED_AT] = get_time(records);
	values[AIM_FIRING_CAMPAIGN] = CStringGetTextDatum(get_name(records));
	values[AIM_FIRING_REWARD] = get_json(records);
	values[AIM_FIRING_KEY] = get_json(records);
	values[AIM_FIRING_EVENT] = get_json(records);
	values[AIM_FIRING_ATTRIBUTES] = get_json(records);
	if (values[AIM_FIRING_KEY] == (Datum) 0 || values[AIM_FIRING_ATTRIBUTES] == (Datum) 0)
		report_invalid();
	return firing;
}

/*
 * Guarded work: find and lock an Emitter's target, with the types that its values have on a node.
 */
static void
find_target(AimGuard *guard, void *arg)
{
	Emitter *emitter = arg;
	const AimMatrix *matrix = emitter->matrix;
	const AimCampaign *campaign = emitter->campaign;
	AimCampaignTexts texts = aim_campaign_texts(campaign);
	AimRule rule;
	Oid relid;

	aim_guard_become(guard, campaign->owner, matrix->zone);
	rule = aim_rule_parse(matrix, texts.condition, campaign->is_pattern, true);
	relid = aim_emit_list_find_target(texts.emit_to);
	aim_rule_add_emit(&rule, matrix, InvalidOid, texts.emit, true);
	MemoryContextSwitchTo(GetMemoryChunkContext(emitter));
	emitter->target =
		(AimEmitTarget){relid, campaign->owner, matrix->zone, ExecTypeFromTL(rule.emit)};
}

static bool
emits(const AimCampaign *campaign)
{
	return campaign != NULL && campaign->emit != 0;
}

/* Return true if two readings of a campaign that emits name the same objects. */
static bool
has_same_names(const AimCampaign *first, const AimCampaign *second)
{
	AimCampaignTexts a = aim_campaign_texts(first);
	AimCampaignTexts b = aim_campaign_texts(second);

	return strcmp(a.condition, b.condition) == 0 && strcmp(a.emit_to, b.emit_to) == 0 &&
		   strcmp(a.emit, b.emit) == 0;
}

/*
 * Make the emitter of a campaign.  Locking its target may wait for a command that renames that or a
 * column, and so rewrites the campaign.  Then the lookup is repeated with the new names.
 */
static Emitter *
make_emitter(const AimMatrix *matrix, const char *name)
{
	Emitter *emitter = palloc(sizeof(Emitter));

	*emitter = (Emitter){matrix, name, aim_campaign_find(matrix->relid, name, true)};
	while (emits(emitter->campaign))
	{
		const AimCampaign *tried = emitter->campaign;

		emitter->error = aim_guard_try(find_target, emitter);
		emitter->campaign = aim_campaign_find(matrix->relid, name, true);
		if (emits(emitter->campaign) && has_same_names(tried, emitter->campaign))
			break;
	}
	return emitter;
}

/* Return the emitter with this name, after adding it to a list if it is not there. */
static Emitter *
enter_emitter(const AimMatrix *matrix, List **emitters, const char *name)
{
	ListCell *cell;

	foreach (cell, *emitters)
		if (strcmp(((Emitter *) lfirst(cell))->name, name) == 0)
			return lfirst(cell);
	*emitters = lcons(make_emitter(matrix, name), *emitters);
	return linitial(*emitters);
}

static EmittedRow *
read_emitted(const AimMatrix *matrix, List **emitters, StringInfo records)
{
	EmittedRow *row = palloc0(sizeof(EmittedRow));

	row->emitter = enter_emitter(matrix, emitters, get_name(records));
	row->version = (int32) pq_getmsgint(records, sizeof(int32));
	row->chain_depth = pq_getmsgbyte(records);
	for (uint32 count = pq_getmsgint(records, sizeof(int16)); count > 0; count--)
		row->texts = lappend(row->texts, get_text(records));
	return row;
}

/* Turn a row's texts into values, as its campaign's owner. */
static AimEmitted *
convert_row(AimGuard *guard, const EmittedRow *row)
{
	Emitter *emitter = row->emitter;
	const AimCampaign *campaign = emitter->campaign;
	AimEmitted *emitted = palloc(sizeof(AimEmitted));
	Datum *values = palloc(list_length(row->texts) * sizeof(Datum));
	bool *nulls = palloc(list_length(row->texts) * sizeof(bool));
	TupleDesc desc = emitter->target.desc;
	MinimalTuple tuple;

	if (!emits(campaign) || campaign->version != row->version)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("a node has fired version %d, which is not the current one", row->version));
	aim_guard_become(guard, campaign->owner, emitter->matrix->zone);
	if (emitter->error != NULL)
		ReThrowError(emitter->error);
	if (list_length(row->texts) != desc->natts)
		report_invalid();

	for (int i = 0; i < desc->natts; i++)
	{
		char *text = list_nth(row->texts, i);

		nulls[i] = text == NULL;
		values[i] =
			nulls[i] ? (Datum) 0 : aim_text_form_read(TupleDescAttr(desc, i)->atttypid, text);
	}
	tuple = heap_form_minimal_tuple(desc, values, nulls, 0);
	*emitted = (AimEmitted){.target = &emitter->target, .data = {tuple, tuple->t_len}};
	return emitted;
}

/* An AimGuardedRange: insert some of a list of EmittedRows. */
static void
insert_range(AimGuard *guard, int first, int count, void *all)
{
	List *rows = NIL;

	for (int i = first; i < first + count; i++)
		rows = lappend(rows, convert_row(guard, list_nth(all, i)));
	aim_emit_insert(guard, rows);
}

/*
 * An AimGuardFailure: count and log the error of a row, with its values, since its campaign has
 * fired all the same.
 */
static void
report_failure(ErrorData *error, int number, void *all)
{
	const EmittedRow *row = list_nth(all, number);
	const AimMatrix *matrix = row->emitter->matrix;
	AimMatrixHandle *handle = aim_handle_open(matrix);
	StringInfo values = makeStringInfo();
	ListCell *cell;

	foreach (cell, row->texts)
		appendStringInfo(values, "%s%s", values->len > 0 ? ", " : "",
						 lfirst(cell) != NULL ? quote_literal_cstr(lfirst(cell)) : "NULL");
	ereport(LOG_SERVER_ONLY, errcode(error->sqlerrcode),
			errmsg("could not emit a row of campaign \"%s\" of matrix \"%s\": %s",
				   row->emitter->name, matrix->name, error->message),
			errdetail("Its values are %s.", values->data), errhidestmt(true));
	if (row->emitter->campaign != NULL)
		aim_pending_counts_error(aim_pending_counts_open(handle, aim_load_store(handle, matrix)),
								 row->emitter->campaign->id, error->message);
}

static bool
is_transient(const ErrorData *error)
{
	return aim_guard_is_transient(error->sqlerrcode);
}

static int
depth_at(const List *rows, int position)
{
	return ((const EmittedRow *) list_nth(rows, position))->chain_depth;
}

/*
 * Insert a list of EmittedRows in order, each as the next link of the chain that it came from.
 * Those that fail are skipped.
 */
static void
emit_rows(List *rows)
{
	AimBisection series = {insert_range, is_transient, report_failure, rows};
	int outer_depth = aim_deliver_inherited_depth;

	PG_TRY();
	{
		for (int first = 0, count; first < list_length(rows); first += count)
		{
			aim_deliver_inherited_depth = depth_at(rows, first);
			count = 1;
			while (count < AIM_MAX_EMITTED_ROWS && first + count < list_length(rows) &&
				   depth_at(rows, first + count) == aim_deliver_inherited_depth)
				count++;
			(void) aim_guard_bisect(&series, first, count);
		}
	}
	PG_FINALLY();
	{
		aim_deliver_inherited_depth = outer_depth;
	}
	PG_END_TRY();
}

/*
 * Store the firings, send the notifications and insert the emitted rows of an outbox's records,
 * from their cursor on.  This runs on the coordinator of a locked matrix, and leaks into the
 * current memory context.
 */
void
aim_outbox_deliver(const AimMatrix *matrix, StringInfo records)
{
	AimSink *sink = aim_table_sink_begin(NULL);
	List *emitters = NIL;
	List *rows = NIL;

	aim_fired_remember_matrix(matrix);
	while (records->cursor < records->len)
	{
		CHECK_FOR_INTERRUPTS();
		switch (pq_getmsgbyte(records))
		{
			case AIM_OUTBOX_FIRING:
				aim_sink_add(sink, read_firing(matrix, sink, records));
				break;
			case AIM_OUTBOX_NOTIFICATION:
				Async_Notify(get_name(records), NULL);
				break;
			case AIM_OUTBOX_EMITTED:
				rows = lappend(rows, read_emitted(matrix, &emitters, records));
				break;
			default:
				report_invalid();
		}
	}
	aim_sink_write(sink);
	aim_sink_end(sink);
	emit_rows(rows);
}

/* Pass over a record, and return the key if it is a firing, or else 0. */
static Datum
skip_record(StringInfo records)
{
	Datum key = (Datum) 0;
	uint32 ntexts = 0;

	switch (pq_getmsgbyte(records))
	{
		case AIM_OUTBOX_FIRING:
			(void) pq_getmsgbytes(records, 1 + sizeof(int32) + 2 * sizeof(TimestampTz));
			(void) get_name(records);
			(void) get_text(records);
			key = get_json(records);
			ntexts = 2;
			break;
		case AIM_OUTBOX_NOTIFICATION:
			ntexts = 1;
			break;
		case AIM_OUTBOX_EMITTED:
			(void) get_name(records);
			(void) pq_getmsgbytes(records, sizeof(int32) + 1);
			ntexts = pq_getmsgint(records, sizeof(int16));
			break;
		default:
			report_invalid();
	}
	for (; ntexts > 0; ntexts--)
		(void) get_text(records);
	return key;
}

/*
 * Append the rest of some records to "copy", but for the firings whose keys are unwanted.  This
 * leaks into the current memory context.
 */
void
aim_outbox_copy_except(StringInfo records, StringInfo copy, AimOutboxKeyTest is_unwanted, void *arg)
{
	while (records->cursor < records->len)
	{
		int start = records->cursor;
		Datum key = skip_record(records);

		CHECK_FOR_INTERRUPTS();
		if (key == (Datum) 0 || !is_unwanted(key, arg))
			appendBinaryStringInfo(copy, records->data + start, records->cursor - start);
	}
}
