/*
 * explain.c
 *		aim_explain(): whether each part of a campaign holds for one profile or event.
 *
 * An event is taken through a dry run, and judged by its match context.  Without one, the profile
 * is read as a query would read it now.  Then "old" is the same profile, and what needs the event
 * stays open.  Only the event's columns that are the key are known.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rls.h"
#include "utils/timestamp.h"

#include "campaign/firing/policy.h"
#include "campaign/index/normalize.h"
#include "campaign/match/attempt_data.h"
#include "campaign/match/reader.h"
#include "campaign/match/unchecked.h"
#include "campaign/table/deparse.h"
#include "compat.h"
#include "expr/clock.h"
#include "expr/expression.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "inspect/explain.h"
#include "matrix/key_json.h"
#include "persist/load.h"
#include "persist/uncached.h"
#include "pipeline/dry_run.h"
#include "pipeline/neighbor.h"
#include "store/marks.h"
#include "store/newest.h"
#include "store/spending.h"

typedef struct Explainer
{
	AimMatrix *matrix;
	const AimCampaign *campaign;
	const AimRule *rule;
	ReturnSetInfo *result;
	Jsonb *key_json; /* one of these two may be NULL */
	TupleTableSlot *event;
	Oid caller;
	AimStore *store;
	AimMatchDesc *desc;

	/* These are set once the profile has been found. */
	AimKey key;
	AimReader *reader;
	AimBox marks; /* this and the attempts are from before any event */
	AimBox attempts;
} Explainer;

/* A row of the result. */
typedef struct Line
{
	const char *kind;
	const char *predicate;
	const char *value; /* may be NULL */
	NullableDatum holds;
	NullableDatum indexed;
} Line;

typedef struct Evaluation
{
	const Explainer *explainer;
	Expr *expr;
	NullableDatum datum;
	char *text;
} Evaluation;

static const NullableDatum unknown = {0, true};

static NullableDatum
boolean(bool value)
{
	return (NullableDatum){BoolGetDatum(value)};
}

static void
add_line(const Explainer *explainer, Line line)
{
	Datum values[] = {CStringGetTextDatum(line.kind), CStringGetTextDatum(line.predicate),
					  line.value != NULL ? CStringGetTextDatum(line.value) : (Datum) 0,
					  line.holds.value, line.indexed.value};
	bool nulls[] = {false, false, line.value == NULL, line.holds.isnull, line.indexed.isnull};

	tuplestore_putvalues(explainer->result->setResult, explainer->result->setDesc, values, nulls);
}

static AimMatchDesc *
create_desc(const Explainer *explainer)
{
	AimMatchDesc *desc = aim_match_desc_create(explainer->matrix);
	ListCell *var;

	foreach (var, aim_condition_vars(explainer->rule->expr))
		aim_match_desc_add_column(desc, aim_var_column(lfirst(var)));
	aim_match_desc_finish(desc);
	return desc;
}

/* Make a match context of the key's profile as it is now. */
static AimMatchContext *
read_profile(const Explainer *explainer)
{
	const AimMatrix *matrix = explainer->matrix;
	TupleTableSlot *slot = aim_matrix_event_slot(matrix);
	TimestampTz newest = aim_newest_time(explainer->store, matrix);
	TimestampTz clock = aim_matrix_clock(matrix, newest);
	const AimMatchDesc *desc = explainer->desc;
	AimMatchContext *match;

	/* An event clock has no time until the first event. */
	if (clock == DT_NOBEGIN)
		clock = aim_clock_now();
	match = aim_match_context_create(desc, clock,
									 aim_neighbors_event_of_key(matrix, slot, explainer->key.word));
	for (int i = 0; i < AIM_FIRST_OTHER_INPUT; i++)
	{
		match->images[i] =
			aim_profile_image_look_up(&desc->inputs[i], explainer->store, explainer->key, clock);
		if (match->images[i].profile->last_event_at <= aim_matrix_idle_through(matrix, newest))
			match->images[i] =
				aim_profile_image_empty(&desc->inputs[i], &explainer->key.word, clock);
	}
	aim_neighbors_capture(aim_neighbors_open(desc, NULL, NIL, false), match, slot, NULL,
						  aim_match_context_now(match));
	for (int i = AIM_FIRST_OTHER_INPUT; i < desc->ninputs; i++)
		if (desc->inputs[i].is_old)
			match->images[i] = aim_profile_image_empty(&desc->inputs[i], NULL, clock);
	return match;
}

static bool
knows_event_column(const Explainer *explainer, int attno)
{
	return !aim_reader_event(explainer->reader)->tts_isnull[attno - 1];
}

/* Return whether an expression reads something that only an event could supply. */
static bool
needs_event(const Explainer *explainer, Expr *expr)
{
	ListCell *var;

	foreach (var, aim_condition_vars(expr))
	{
		AimColumnRef column = aim_var_column(lfirst(var));
		AimPlace place;

		if (!aim_match_desc_locate(explainer->reader->desc, column, InvalidOid, &place) ||
			column.scope == AIM_SCOPE_OLD_EVENT ||
			(column.scope == AIM_SCOPE_EVENT && !knows_event_column(explainer, column.attno)) ||
			explainer->reader->match_context->images[place.input].profile->is_keyless)
			return true;
	}
	return false;
}

/* Return whether an expression names a window that the event is too late for. */
static bool
is_unchecked(const Explainer *explainer, Expr *expr)
{
	ListCell *var;

	foreach (var, aim_condition_vars(expr))
	{
		AimColumnRef column = aim_var_column(lfirst(var));
		const Bitmapset *groups;
		AimPlace place;

		if (!aim_scope_is_profile(column.scope) ||
			!aim_match_desc_locate(explainer->desc, column, InvalidOid, &place))
			continue;
		groups = explainer->reader->match_context->images[place.input].profile->unavailable;
		for (int group = -1; (group = bms_next_member(groups, group)) >= 0;)
			if (bms_is_member(column.attno, aim_unchecked_dependent_columns(
												&explainer->desc->inputs[place.input], group)))
				return true;
	}
	return false;
}

/* Guarded work: compute an Evaluation's value and its text, as the campaign's owner. */
static void
run(AimGuard *guard, void *arg)
{
	Evaluation *evaluation = arg;
	AimReader *reader = evaluation->explainer->reader;
	Oid owner = evaluation->explainer->campaign->owner;
	Oid output;
	bool is_varlena;

	aim_guard_become(guard, owner, reader->desc->matrix->zone);
	if (!aim_reader_run(reader, aim_reader_prepare(reader->desc, evaluation->expr, owner),
						&evaluation->datum.value))
		return;
	getTypeOutputInfo(exprType((Node *) evaluation->expr), &output, &is_varlena);
	evaluation->text = OidOutputFunctionCall(output, evaluation->datum.value);
	evaluation->datum.isnull = false;
}

/*
 * Evaluate an expression as the campaign's owner.  The result's text is that of the value, or says
 * why there is none.  It is NULL if the value is NULL.
 */
static Evaluation
evaluate(const Explainer *explainer, Expr *expr)
{
	Evaluation evaluation = {explainer, expr, unknown};
	const ErrorData *error;

	if (explainer->event == NULL && needs_event(explainer, expr))
		evaluation.text = "(needs an event)";
	else if (is_unchecked(explainer, expr))
		evaluation.text = "(the event is too late)";
	else if ((error = aim_guard_try(run, &evaluation)) != NULL)
	{
		evaluation.text = psprintf("(error: %s)", error->message);
		aim_reader_recover(explainer->reader);
	}
	return evaluation;
}

/* Return what a predicate tests: its first operand that is not constant. */
static Expr *
input_of(Expr *leaf)
{
	List *operands = NIL;
	ListCell *cell;

	if (is_notclause(leaf))
		return input_of(get_notclausearg(leaf));
	if (IsA(leaf, NullTest))
		return ((NullTest *) leaf)->arg;
	if (IsA(leaf, BooleanTest))
		return ((BooleanTest *) leaf)->arg;
	if (IsA(leaf, OpExpr) || IsA(leaf, DistinctExpr))
		operands = ((OpExpr *) leaf)->args;
	else if (IsA(leaf, ScalarArrayOpExpr))
		operands = ((ScalarArrayOpExpr *) leaf)->args;

	foreach (cell, operands)
		if (aim_condition_vars(aim_condition_replace_now(lfirst(cell))) != NIL)
			return lfirst(cell);
	return leaf;
}

/* Return whether the campaign's owner might get a value here that the caller could not. */
static bool
is_secret(const Explainer *explainer, Expr *expr)
{
	Oid dimension = explainer->matrix->definition->dimension;
	ListCell *var;

	if (member_can_set_role(explainer->caller, explainer->campaign->owner))
		return false;
	foreach (var, aim_condition_vars(expr))
		if (aim_var_column(lfirst(var)).scope == AIM_SCOPE_DIMENSION &&
			check_enable_rls(dimension, explainer->caller, true) == RLS_ENABLED)
			return true;
	return !aim_expression_is_builtin(aim_condition_replace_now(expr));
}

static const char *
value_text(const Explainer *explainer, Expr *expr)
{
	return is_secret(explainer, expr) ? "(hidden)" : evaluate(explainer, expr).text;
}

/* List the parts of a condition that AND, OR and NOT combine. */
static List *
find_leaves(Expr *expr)
{
	List *leaves = NIL;
	ListCell *cell;

	check_stack_depth();
	if (is_notclause(expr) && IsA(get_notclausearg(expr), BoolExpr))
		return find_leaves((Expr *) negate_clause((Node *) get_notclausearg(expr)));
	if (!is_andclause(expr) && !is_orclause(expr))
		return list_make1(expr);
	foreach (cell, ((BoolExpr *) expr)->args)
		leaves = list_concat(leaves, find_leaves(lfirst(cell)));
	return leaves;
}

/* Return whether the index tests a leaf, given its normal form and that of the whole condition. */
static bool
is_indexed(const List *leaf_form, const List *whole_form)
{
	const List *predicates =
		leaf_form != NIL ? ((AimConjunct *) linitial(leaf_form))->predicates : NIL;
	ListCell *cell;

	foreach (cell, predicates != NIL ? whole_form : NIL)
		if (aim_conjunct_predicate(lfirst(cell),
								   ((AimPredicate *) linitial(predicates))->operand) != NULL)
			return true;
	return false;
}

static bool
is_exact(const List *form)
{
	ListCell *cell;

	foreach (cell, form)
		if (!((AimConjunct *) lfirst(cell))->exact)
			return false;
	return true;
}

/* Add a row for each leaf of the condition, and one for all.  Call this in the owner's sandbox. */
static void
explain_condition(const Explainer *explainer)
{
	const AimMatrix *matrix = explainer->matrix;
	AimOperandMaker maker = {matrix, explainer->campaign->owner, aim_operand_set_create()};
	const List *form = aim_normalize(&maker, explainer->rule->condition);
	Evaluation whole = evaluate(explainer, explainer->rule->condition);
	ListCell *cell;

	foreach (cell, find_leaves(explainer->rule->condition))
	{
		Expr *leaf = lfirst(cell);

		add_line(explainer,
				 (Line){"predicate", aim_deparse_condition(matrix, leaf),
						value_text(explainer, input_of(leaf)), evaluate(explainer, leaf).datum,
						boolean(is_indexed(aim_normalize(&maker, leaf), form))});
	}
	add_line(explainer,
			 (Line){"condition", aim_campaign_condition(explainer->campaign),
					whole.datum.isnull ? whole.text : NULL, whole.datum, boolean(is_exact(form))});
}

static char *
time_text(TimestampTz time)
{
	return DatumGetCString(DirectFunctionCall1(timestamptz_out, TimestampTzGetDatum(time)));
}

/* Return true if an attempt is one of the campaign's, and has not ended. */
static bool
is_open(const Explainer *explainer, const AimAttempt *attempt)
{
	return attempt->campaign == explainer->campaign->id &&
		   aim_campaign_keeps_attempt(explainer->campaign, attempt->version) &&
		   (attempt->state == AIM_ATTEMPT_DUE ||
			(explainer->campaign->is_pattern &&
			 attempt->ends_at > aim_match_context_now(explainer->reader->match_context)));
}

/*
 * Add a row for a pattern, and one for each of its open attempts: its latest step with that one's
 * count, when it ends, and whether it matches then.
 */
static void
explain_pattern(const Explainer *explainer, NullableDatum matches)
{
	const AimPattern *pattern = explainer->rule->pattern;

	add_line(explainer, (Line){"pattern", aim_campaign_condition(explainer->campaign), NULL,
							   matches, unknown});
	AIM_ATTEMPTS_FOREACH (attempt, explainer->attempts)
	{
		AimAttemptData data;

		if (!is_open(explainer, attempt))
			continue;
		data = aim_attempt_data_read(attempt);
		add_line(
			explainer,
			(Line){"attempt",
				   psprintf("%s{%d}",
							quote_identifier(
								pattern
									->variables[pattern->steps[Min(data.step, pattern->nsteps - 1)]
													.variable]
									.name),
							data.count),
				   time_text(attempt->ends_at), boolean(attempt->state == AIM_ATTEMPT_DUE),
				   unknown});
	}
}

/* Add a row for at_end_of, with the time at which the profile is to be checked, if it is. */
static void
explain_end(const Explainer *explainer)
{
	const AimWindow *window = &explainer->campaign->at_end_of;
	TimestampTz last_event_at =
		explainer->reader->match_context->images[AIM_INPUT_PROFILE].profile->last_event_at;
	const char *end = NULL;

	AIM_ATTEMPTS_FOREACH (attempt, explainer->attempts)
		if (is_open(explainer, attempt))
			end = time_text(aim_window_is_session(window) && last_event_at != DT_NOBEGIN
								? aim_window_time_after(last_event_at, window->size)
								: attempt->ends_at);
	add_line(explainer,
			 (Line){"at_end_of", aim_window_format(window), end, boolean(end != NULL), unknown});
}

/* Add a row for each of validity, on_change, once_per, budget and holdout that the campaign has. */
static void
explain_policy(const Explainer *explainer)
{
	const AimCampaign *campaign = explainer->campaign;
	const AimMatchContext *match = explainer->reader->match_context;
	TimestampTz now = aim_match_context_now(match);
	TimestampTz judged_at = explainer->event != NULL ? match->time : now;

	if (campaign->valid_from != DT_NOBEGIN || campaign->valid_to != DT_NOEND)
		add_line(explainer,
				 (Line){"validity",
						psprintf("[%s, %s)", time_text(campaign->valid_from),
								 time_text(campaign->valid_to)),
						time_text(judged_at),
						boolean(aim_campaign_is_valid_at(campaign, judged_at)), boolean(true)});
	if (campaign->on_change)
	{
		const AimMark *mark = aim_marks_find(explainer->marks, aim_match_mark(campaign->id));
		TimestampTz since = mark != NULL && !match->is_first ? mark->at : DT_NOBEGIN;

		add_line(explainer,
				 (Line){"on_change", "true", since != DT_NOBEGIN ? time_text(since) : NULL,
						boolean(since == DT_NOBEGIN), unknown});
	}
	if (campaign->has_once_per)
	{
		TimestampTz fired_at = aim_policy_fired_at_among(explainer->marks, campaign);
		bool allows = aim_policy_once_per_allows(campaign, explainer->matrix->zone, fired_at, now);

		add_line(explainer, (Line){"once_per", aim_window_format(&campaign->once_per),
								   fired_at != DT_NOBEGIN ? time_text(fired_at) : NULL,
								   boolean(allows), unknown});
	}
	if (campaign->budget != AIM_NO_BUDGET)
	{
		uint64 spent = aim_spending_read(explainer->store, campaign->id);

		add_line(explainer, (Line){"budget", psprintf(INT64_FORMAT, campaign->budget),
								   psprintf(UINT64_FORMAT, spent),
								   boolean(spent < (uint64) campaign->budget), unknown});
	}
	if (campaign->holdout > 0)
		add_line(explainer, (Line){"holdout", psprintf("%g", campaign->holdout), NULL,
								   boolean(!aim_policy_holds_out(campaign, explainer->matrix->key,
																 explainer->key.word)),
								   unknown});
}

/*
 * List the explainer's matrix, and those that its campaign reads which take an event together with
 * it.
 */
static List *
list_matrices(const Explainer *explainer)
{
	List *matrices = list_make1(explainer->matrix);

	for (int i = AIM_FIRST_OTHER_INPUT; i < explainer->desc->ninputs; i++)
		if (aim_condition_can_read_old(explainer->matrix, explainer->desc->inputs[i].matrix))
			matrices = list_append_unique_ptr(matrices, explainer->desc->inputs[i].matrix);
	return matrices;
}

/*
 * Return whether the event completes a match of the pattern, whatever the policy would make of
 * that.
 */
static bool
completes_pattern(const Explainer *explainer)
{
	AimCampaign *bare = memcpy(palloc(explainer->campaign->size_bytes), explainer->campaign,
							   explainer->campaign->size_bytes);
	AimEventBuffer *buffer = aim_dry_run_begin(list_matrices(explainer), explainer->event, NULL);
	AimCaller caller;

	bare->mode = AIM_MODE_LIVE;
	bare->budget = AIM_NO_BUDGET;
	bare->has_once_per = bare->on_change = bare->aborts_on_error = false;
	bare->holdout = 0;
	aim_caller_init(&caller, AIM_DETAIL_SUMMARY);
	aim_dry_run_bind(buffer, buffer->targets, aim_binding_for(explainer->matrix, list_make1(bare)));
	aim_dry_run_apply(buffer, aim_fire_queue, aim_caller_sink_begin(&caller));
	return caller.fired != NIL;
}

/* Add all rows for a match context of the explainer's key. */
static void
explain_match(Explainer *explainer, AimMatchContext *match)
{
	const AimMatrix *matrix = explainer->matrix;
	AimRef version = aim_uncached_copy_version(matrix, explainer->store, explainer->key);
	NullableDatum matches = explainer->rule->pattern != NULL && explainer->event != NULL
								? boolean(completes_pattern(explainer))
								: unknown;
	AimSandbox sandbox;

	if (aim_store_profile_exists(version))
	{
		explainer->marks =
			aim_version_marks(&aim_local_pool, aim_object_at(&aim_local_pool, version));
		explainer->attempts =
			aim_version_attempts(&aim_local_pool, aim_object_at(&aim_local_pool, version));
	}
	explainer->reader =
		aim_reader_create(explainer->desc, aim_matrix_event_slot(matrix)->tts_tupleDescriptor);
	aim_reader_set_current(explainer->reader, match);

	aim_sandbox_enter(&sandbox, explainer->campaign->owner, matrix->zone);
	if (explainer->rule->pattern != NULL)
		explain_pattern(explainer, matches);
	else
		explain_condition(explainer);
	if (explainer->campaign->has_at_end_of)
		explain_end(explainer);
	explain_policy(explainer);
	aim_sandbox_leave(&sandbox);
}

/* An AimQueueConsumer: explain the event's match context, or the one for the key that was given. */
static void
explain_queue(AimMatchQueue *queue, void *arg)
{
	Explainer *explainer = arg;
	const AimKeyDesc *desc = explainer->matrix->key;
	ListCell *cell;

	foreach (cell, queue->contexts)
	{
		AimMatchContext *match = lfirst(cell);
		uint64 word = match->images[AIM_INPUT_PROFILE].key_word;

		if (explainer->key_json == NULL)
			explainer->key = aim_key_of_word(desc, word);
		if (desc->direct ? word == explainer->key.word
						 : aim_key_images_equal(desc, aim_key_image(word),
												aim_key_image(explainer->key.word)))
		{
			explain_match(explainer, match);
			return;
		}
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("the event does not have the given key"));
}

/* Take the event through a dry run, and explain its match context, or else say why it has none. */
static void
explain_event(Explainer *explainer)
{
	AimEventBuffer *buffer = aim_dry_run_begin(list_matrices(explainer), explainer->event, NULL);
	AimTarget *target = buffer->targets;
	const char *reason = "it repeats an event id";

	if (target->writes == NULL)
		reason =
			target->nskipped > 0 ? "its key is NULL, or its time is bad" : "it fails the filter";
	else
		target->desc = explainer->desc;
	aim_dry_run_apply(buffer, explain_queue, explainer);
	if (explainer->reader == NULL)
		add_line(explainer,
				 (Line){"event", "the matrix takes it", reason, boolean(false), unknown});
}

/*
 * Explain a campaign for the profile of a key, or for a row of the source, as the result of a
 * set-returning function.  One of those may be NULL.  The matrix and its source must be locked.
 */
void
aim_explain_campaign(AimMatrix *matrix, const AimCampaign *campaign, const AimRule *rule,
					 Jsonb *key, TupleTableSlot *event, ReturnSetInfo *result)
{
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim explain", ALLOCSET_DEFAULT_SIZES));
	Explainer explainer = {matrix, campaign, rule,		  result,
						   key,	   event,	 GetUserId(), aim_uncached_open_store(matrix)};

	explainer.desc = create_desc(&explainer);
	if (key != NULL)
		explainer.key = aim_key_from_json(matrix, key);
	if (event != NULL)
		explain_event(&explainer);
	else
		explain_match(&explainer, read_profile(&explainer));
	MemoryContextDelete(MemoryContextSwitchTo(caller));
}
