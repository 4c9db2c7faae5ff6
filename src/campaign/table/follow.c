/*
 * follow.c
 *		Keeping campaigns' texts right across DDL.
 *
 * Before a command that renames something, the campaigns that mention the old name are parsed.
 * Their trees refer to objects by OID and column number, so deparsing them after the command gives
 * texts with the new name.
 *
 * Other commands could make an unchanged text call another function: a new overload or cast, or a
 * column of another type.  A campaign's owner would then run code that someone else chose.  So for
 * those commands, the functions called before and after are compared.
 */
#include "postgres.h"

#include "lib/ilist.h"
#include "nodes/parsenodes.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/table/action.h"
#include "campaign/table/changes.h"
#include "campaign/table/deparse.h"
#include "campaign/table/follow.h"
#include "campaign/table/names.h"
#include "campaign/table/recheck.h"
#include "expr/guard.h"
#include "expr/sandbox.h"
#include "matrix/cache.h"
#include "matrix/column_type.h"

/* A campaign as it was before the command. */
typedef struct SavedCampaign
{
	const AimMatrix *matrix;
	const AimCampaign *campaign;
	AimRule rule;			/* has no expression if the campaign was already broken */
	AimCampaignTexts texts; /* "rule" deparsed, which need not equal the stored texts */
	Oid action;
} SavedCampaign;

/* A DDL command that is running.  There can be several, since an event trigger can run more. */
typedef struct Pending
{
	dlist_node link;
	const Node *command;
	MemoryContext context;
	MemoryContextCallback on_reset;
	AimMentionSearch search;
	List *matrices; /* for each, a list of SavedCampaign in the order of ids */
} Pending;

static dlist_head pending_commands = DLIST_STATIC_INIT(pending_commands);

/* Parse one SavedCampaign's condition and look up its action, as its owner.  Runs in a guard. */
static void
save_campaign(AimGuard *guard, int number, void *campaigns)
{
	SavedCampaign *saved = list_nth(campaigns, number);
	const AimCampaign *campaign = saved->campaign;
	AimRule rule;

	aim_guard_become(guard, campaign->owner, saved->matrix->zone);
	rule = aim_rule_of(saved->matrix, campaign);
	saved->texts = aim_deparse_rule(saved->matrix, &rule);
	if (campaign->action != 0)
		saved->action = aim_action_find(aim_flat_at(campaign, campaign->action));
	saved->rule = rule;
}

/* Ignore the error of a campaign that is already broken.  Its "rule" stays empty. */
static void
ignore_error(ErrorData *error, int number, void *campaigns)
{
}

/* Return a SavedCampaign for each campaign of a matrix that mentions one of the names. */
static List *
save_campaigns(Oid relid, const List *names)
{
	List *campaigns = aim_mentions_find_campaigns(relid, names);
	const AimMatrix *matrix = campaigns != NIL ? aim_matrix_try_open(relid, AccessShareLock) : NULL;
	ListCell *cell;

	if (matrix == NULL)
		return NIL;
	foreach (cell, campaigns)
	{
		SavedCampaign *saved = palloc(sizeof(SavedCampaign));

		*saved = (SavedCampaign){matrix, lfirst(cell)};
		lfirst(cell) = saved;
	}
	aim_guard_run(list_length(campaigns), save_campaign, ignore_error, campaigns);
	return campaigns;
}

/* Unlist a Pending when its memory context goes, which also happens if the command fails. */
static void
forget(void *pending)
{
	dlist_delete(&((Pending *) pending)->link);
}

static AimMentionSearch
copy_search(const AimMentionSearch *search)
{
	AimMentionSearch copy = {.only_types = search->only_types};
	ListCell *name;

	foreach (name, search->names)
		copy.names = lappend(copy.names, pstrdup(lfirst(name)));
	return copy;
}

/*
 * Before a DDL command, parse and save the campaigns that it may affect.  "search" comes from
 * aim_names_search().  They are kept until aim_follow_after(), or until the transaction ends.
 */
void
aim_follow_before(const Node *command, const AimMentionSearch *search)
{
	const List *names = aim_names_changed(command);
	MemoryContext context;
	MemoryContext caller;
	Pending *pending;
	ListCell *matrix;

	if (names == NIL)
		return;

	context = AllocSetContextCreate(CurTransactionContext, "aim DDL", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(context);
	pending = palloc(sizeof(Pending));
	*pending = (Pending){.command = command, .context = context, .on_reset = {forget, pending}};
	dlist_push_head(&pending_commands, &pending->link);
	MemoryContextRegisterResetCallback(context, &pending->on_reset);

	pending->search = copy_search(search);
	foreach (matrix, aim_mentions_find_matrices(search))
		pending->matrices = lappend(pending->matrices, save_campaigns(lfirst_oid(matrix), names));
	MemoryContextSwitchTo(caller);
}

/* Return true if the attempts of a pattern mean the same to a new parse of it. */
static bool
keeps_attempts(const AimPattern *old, const AimPattern *new)
{
	List *old_columns = aim_pattern_kept_columns(old);
	List *new_columns = aim_pattern_kept_columns(new);
	bool keeps = list_length(old->values) == list_length(new->values) &&
				 list_length(old_columns) == list_length(new_columns);

	for (int i = 0; keeps && i < list_length(old_columns); i++)
		keeps = aim_column_type_keeps_values(aim_column_type_of(list_nth(old_columns, i)),
											 aim_column_type_of(list_nth(new_columns, i)));
	return keeps;
}

/*
 * Refuse the command if a saved campaign would fail, call a user's function that it did not, or
 * misread its attempts.
 */
static void
check_meaning(const List *campaigns)
{
	ListCell *cell;

	foreach (cell, campaigns)
	{
		const SavedCampaign *saved = lfirst(cell);
		AimRule rule = saved->rule.expr != NULL
						   ? aim_recheck_campaign(saved->matrix, saved->campaign)
						   : (AimRule){0};

		if (list_difference_oid(aim_condition_user_functions(rule.expr),
								aim_condition_user_functions(saved->rule.expr)) != NIL)
			aim_recheck_refuse(saved->matrix, saved->campaign,
							   "it would call a function that it was not written to");
		if (rule.pattern != NULL && !keeps_attempts(saved->rule.pattern, rule.pattern))
			aim_recheck_refuse(
				saved->matrix, saved->campaign,
				"its attempts would keep values of a type that the column no longer has");

		/* Sessions have prepared it for the old types of those relations' columns. */
		if (aim_rule_relations(&rule) != NIL)
			aim_changes_note_ddl(saved->matrix);
	}
}

/*
 * Return a text as it is after a rename, or NULL if there is nothing to rewrite: it is as before,
 * or the stored one has been changed since it was saved.
 */
static const char *
renamed_text(const char *before, const char *after, const char *saved, const char *current)
{
	return after != NULL && current != NULL && strcmp(before, after) != 0 &&
				   strcmp(saved, current) == 0
			   ? after
			   : NULL;
}

/*
 * Give the scan's current row the new names, unless its text has been changed since it was saved.
 *
 * A running statement may yet parse the old text.  If a relation is renamed, the command's lock on
 * it has waited for such statements.  Nothing locks a function or a type, so for those the matrix
 * is locked against writers.
 */
static void
rewrite_row(const AimCampaignScan *scan, const SavedCampaign *saved, bool renames_relation)
{
	AimCampaignTexts old = aim_campaign_texts(saved->campaign);
	AimCampaignTexts current = aim_campaign_texts(aim_campaign_scan_read(scan));
	AimCampaignTexts renamed = aim_deparse_rule(saved->matrix, &saved->rule);

	renamed.condition =
		renamed_text(saved->texts.condition, renamed.condition, old.condition, current.condition);
	renamed.emit_to =
		renamed_text(saved->texts.emit_to, renamed.emit_to, old.emit_to, current.emit_to);
	renamed.emit = renamed_text(saved->texts.emit, renamed.emit, old.emit, current.emit);
	if (OidIsValid(saved->action))
		renamed.action =
			renamed_text(old.action, aim_action_name(saved->action), old.action, current.action);
	if (renamed.condition == NULL && renamed.action == NULL && renamed.emit_to == NULL &&
		renamed.emit == NULL)
		return;

	aim_changes_note_ddl(
		aim_matrix_open(saved->matrix->relid, renames_relation ? NoLock : ExclusiveLock));
	aim_campaign_scan_rewrite(scan, &renamed);
}

/* Rewrite the rows of one matrix's saved campaigns, of which there must be at least one. */
static void
rewrite_rows(const List *campaigns, bool renames_relation)
{
	const AimMatrix *matrix = ((const SavedCampaign *) linitial(campaigns))->matrix;
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, RowExclusiveLock);
	bool has_row = aim_campaign_scan_next(&scan);
	AimSandbox sandbox;
	ListCell *cell;

	aim_sandbox_enter_settings(&sandbox, matrix->zone);
	foreach (cell, campaigns)
	{
		const SavedCampaign *saved = lfirst(cell);

		while (has_row && aim_campaign_scan_id(&scan) < saved->campaign->id)
			has_row = aim_campaign_scan_next(&scan);
		if (has_row && aim_campaign_scan_id(&scan) == saved->campaign->id &&
			saved->rule.expr != NULL)
			rewrite_row(&scan, saved, renames_relation);
	}
	aim_sandbox_leave(&sandbox);
	aim_campaign_scan_end(&scan);
}

/* Return what aim_follow_before() saved for the command, or NULL if that changes no name. */
static Pending *
find_pending(const Node *command)
{
	dlist_iter iterator;

	dlist_foreach (iterator, &pending_commands)
		if (dlist_container(Pending, link, iterator.cur)->command == command)
			return dlist_container(Pending, link, iterator.cur);
	return NULL;
}

/*
 * Describe what a command has changed, including which campaigns were broken before it.  Call this
 * before aim_follow_after().  The result is in the current memory context.
 */
AimDdlChange
aim_follow_change(const Node *command)
{
	const Pending *pending = find_pending(command);
	AimDdlChange change = {aim_names_changed(command)};
	ListCell *matrix;
	ListCell *cell;

	if (pending == NULL)
		return change;

	change.search = copy_search(&pending->search);
	foreach (matrix, pending->matrices)
	{
		foreach (cell, (List *) lfirst(matrix))
		{
			const SavedCampaign *saved = lfirst(cell);
			Size size_bytes = saved->campaign->size_bytes;

			if (saved->rule.expr == NULL)
				change.broken =
					lappend(change.broken, memcpy(palloc(size_bytes), saved->campaign, size_bytes));
		}
	}
	return change;
}

/*
 * After a DDL command, write the new names into the saved campaigns if it renamed something, or
 * else check that they still call the same functions.  Raises an error if the command has broken a
 * campaign.  Frees what aim_follow_before() saved.
 */
void
aim_follow_after(const Node *command, const AimDdlChange *change)
{
	const Pending *pending = find_pending(command);
	bool renames = aim_names_renamed(command) != NIL;
	bool renames_relation =
		(IsA(command, RenameStmt) && ((const RenameStmt *) command)->relation != NULL) ||
		(IsA(command, AlterObjectSchemaStmt) &&
		 ((const AlterObjectSchemaStmt *) command)->relation != NULL);
	ListCell *cell;

	if (pending == NULL)
		return;
	foreach (cell, pending->matrices)
	{
		if (!renames)
			check_meaning(lfirst(cell));
		else if (lfirst(cell) != NIL)
			rewrite_rows(lfirst(cell), renames_relation);
	}

	/* This also finds campaigns that were written while the command waited for its lock. */
	if (renames)
		aim_recheck_mentions(change);
	MemoryContextDelete(pending->context);
}

/*
 * Save the campaigns of a matrix, and those of others that read it, before one of aim's functions
 * changes the types of columns.  The result is for aim_follow_check(), in the current memory
 * context.
 */
List *
aim_follow_save(Oid relid)
{
	AimMentionSearch readers = {list_make1(psprintf(".%s.", get_rel_name(relid)))};
	List *saved = save_campaigns(relid, list_make1(""));
	ListCell *cell;

	foreach (cell, aim_mentions_find_matrices(&readers))
		if (lfirst_oid(cell) != relid)
			saved = list_concat(saved, save_campaigns(lfirst_oid(cell), readers.names));
	return saved;
}

/*
 * Raise an error if the change has broken a campaign that aim_follow_save() found, or made it call
 * another function.  Otherwise have them all compiled again.
 */
void
aim_follow_check(const List *campaigns)
{
	const AimMatrix *noted = NULL;
	ListCell *cell;

	foreach (cell, campaigns)
	{
		SavedCampaign *saved = lfirst(cell);

		if (noted == NULL || noted->relid != saved->matrix->relid)
			aim_changes_note_ddl(noted = aim_matrix_open(saved->matrix->relid, NoLock));
		saved->matrix = noted;
	}
	check_meaning(campaigns);
}

/*
 * Return the name of some pattern of a matrix for which "test" is true, or NULL.  The matrix is
 * locked only if it has patterns.
 */
const char *
aim_follow_find_pattern(Oid relid, AimPatternTest test, const void *arg)
{
	ListCell *cell;

	foreach (cell, save_campaigns(relid, list_make1("PATTERN")))
	{
		const SavedCampaign *saved = lfirst(cell);

		if (saved->rule.pattern != NULL && test(saved->matrix, saved->rule.pattern, arg))
			return aim_campaign_name(saved->campaign);
	}
	return NULL;
}
