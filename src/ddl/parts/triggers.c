/*
 * triggers.c
 *		Keeping aim's triggers enabled, and on the tables where they belong.
 *
 * matrix/parts.c says what they are.  A source without its feeds would miss events silently.  So
 * our triggers cannot be dropped, and a command that disables them enables them again before it
 * ends.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/namespace.h"
#include "catalog/partition.h"
#include "catalog/pg_trigger.h"
#include "commands/extension.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "compat.h"
#include "ddl/parts/feeds.h"
#include "ddl/parts/triggers.h"
#include "extension/extension.h"
#include "matrix/parts.h"
#include "matrix/restoring.h"

/* Return true if the table is the matrix's source, or a partition of it at any depth. */
bool
aim_triggers_may_feed(Oid relid, Oid matrix)
{
	Oid source = aim_parts_source_of(matrix);

	return relid == source || (get_rel_relispartition(relid) &&
							   list_member_oid(get_partition_ancestors(relid), source));
}

/*
 * Refuse a new feed on a table whose rows are not events of its matrix.
 *
 * A restore of the matrix is let through.  It may create a feed before the source is known, and a
 * dump of 1.0 may have a feed that was copied to another table, which does no harm beyond counting
 * nothing.
 */
void
aim_triggers_check_feed(Oid relid, const Trigger *feed, bool is_restore)
{
	Oid matrix = aim_feed_matrix(feed);

	if (aim_triggers_may_feed(relid, matrix) ||
		(is_restore && (!OidIsValid(aim_parts_source_of(matrix)) || aim_restoring_is_held(matrix))))
		return;
	ereport(
		ERROR, errcode(ERRCODE_INVALID_OBJECT_DEFINITION),
		errmsg("cannot create trigger \"%s\" on \"%s\", which is not the source of matrix \"%s\"",
			   feed->tgname, get_rel_name(relid), get_rel_name(matrix)),
		errdetail("The trigger would count none of the table's rows."),
		errhint("Leave out the triggers whose names start with \"aim_\" when you copy a table. "
				"To move the matrix to the new table, set its option \"source\" with "
				"aim_alter_matrix()."));
}

/* Return the tgenabled that one of our triggers must have, or 0 for any other trigger. */
static char
wanted_mode(const Trigger *trigger)
{
	const AimExtension *ours = aim_extension();

	if (trigger->tgfoid == ours->tie_function)
		return TRIGGER_FIRES_ON_ORIGIN;
	if (trigger->tgfoid == ours->feed_function && aim_feed_is_relay(trigger))
		return TRIGGER_FIRES_ON_REPLICA;
	if (trigger->tgfoid == ours->feed_function || trigger->tgfoid == ours->fence_function ||
		trigger->tgfoid == ours->check_function || trigger->tgfoid == ours->send_function ||
		trigger->tgfoid == ours->record_function)
		return TRIGGER_FIRES_ALWAYS;
	return 0;
}

/*
 * Undo what ENABLE TRIGGER or DISABLE TRIGGER has done to our triggers on a table.  With
 * "only_feeds" the others stay as they are, as a data-only restore needs.  Returns whether a feed
 * had been kept from seeing ordinary inserts.
 */
bool
aim_triggers_enable(Oid relid, bool only_feeds)
{
	Relation relation = relation_open(relid, ShareRowExclusiveLock);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);
	bool missed_inserts = false;

	relation_close(relation, NoLock);
	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
	{
		const Trigger *trigger = &desc->triggers[i];
		bool is_feed = trigger->tgfoid == aim_extension()->feed_function;
		char mode = wanted_mode(trigger);

		if (mode == 0 || mode == trigger->tgenabled || (only_feeds && !is_feed))
			continue;
		missed_inserts |= is_feed && mode == TRIGGER_FIRES_ALWAYS &&
						  trigger->tgenabled != TRIGGER_FIRES_ON_ORIGIN;
		aim_feeds_enable_trigger(relid, trigger->tgname, mode);
	}
	return missed_inserts;
}

/* Return the matrix that needs this trigger as its tie, fence or feed, or InvalidOid. */
static Oid
matrix_needing(Relation relation, const Trigger *trigger)
{
	Oid relid = RelationGetRelid(relation);
	Oid fed = aim_feed_matrix(trigger);

	if (aim_is_matrix(relation))
		return relid;
	if (trigger->tgfoid == aim_extension()->fence_function)
		return aim_parts_matrix_of(relid);
	return OidIsValid(fed) && aim_triggers_may_feed(relid, fed) ? fed : InvalidOid;
}

/*
 * Lock a table, and raise an error if the extension or a matrix needs its trigger "name".  "verb"
 * says, for the message, what the command would do to the trigger.
 */
static void
check_trigger_not_needed(Oid relid, LOCKMODE lockmode, const char *name, const char *verb)
{
	Relation relation = relation_open(relid, lockmode);
	const TriggerDesc *desc = CopyTriggerDesc(relation->trigdesc);

	for (int i = 0; desc != NULL && i < desc->numtriggers; i++)
	{
		const Trigger *trigger = &desc->triggers[i];
		Oid matrix;

		if (strcmp(trigger->tgname, name) != 0)
			continue;
		if (relid == aim_extension()->campaign_table && !creating_extension &&
			(trigger->tgfoid == aim_extension()->check_function ||
			 trigger->tgfoid == aim_extension()->record_function))
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot %s trigger \"%s\" because extension \"aim\" requires it", verb,
						   name));
		matrix = matrix_needing(relation, trigger);
		if (OidIsValid(matrix))
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("cannot %s trigger \"%s\" because matrix \"%s\" needs it", verb, name,
						   get_rel_name(matrix)),
					errhint("Drop the matrix instead."));
	}
	relation_close(relation, NoLock);
}

/*
 * Refuse to drop one of our triggers, other than in a restore with --clean, which takes matrices
 * apart.  Call this before the command, and under its search_path.
 */
void
aim_triggers_check_drop(const DropStmt *command)
{
	List *names = linitial(command->objects);
	Oid relid = RangeVarGetRelid(
		makeRangeVarFromNameList(list_truncate(list_copy(names), list_length(names) - 1)), NoLock,
		true);

	if (!aim_session_is_restore() && OidIsValid(relid) &&
		object_ownercheck(RelationRelationId, relid, GetUserId()))
		check_trigger_not_needed(relid, AccessExclusiveLock, strVal(llast(names)), "drop");
}

/*
 * Refuse a CREATE OR REPLACE TRIGGER that would replace one of our triggers.  Call this before the
 * command, and under its search_path.
 */
void
aim_triggers_check_replace(const CreateTrigStmt *command)
{
	Oid relid = command->replace ? RangeVarGetRelid(command->relation, NoLock, true) : InvalidOid;

	if (OidIsValid(relid) && pg_class_aclcheck(relid, GetUserId(), ACL_TRIGGER) == ACLCHECK_OK)
		check_trigger_not_needed(relid, ShareRowExclusiveLock, command->trigname, "replace");
}
