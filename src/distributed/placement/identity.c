/*
 * identity.c
 *		Telling a coordinator from its copies.
 *
 * A node serves one coordinator, and knows it by things that no copy has in common with it.  A
 * restored dump, or a database made from a template, has another system identifier or another OID.
 * A base backup, or a copy of the data directory, has another inode for its control file.
 *
 * So has a standby.  But its promotion begins a new timeline, and then it takes the place of the
 * old one.  A point-in-time recovery does that too, and is told apart by the timeline's history.
 */
#include "postgres.h"

#include <ctype.h>
#include <sys/stat.h>

#include "access/xlog.h"
#include "access/xlog_internal.h"
#include "common/string.h"
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "storage/fd.h"

#include "distributed/placement/identity.h"

/* What the server writes in a timeline's history if recovery went on until it was promoted. */
#define AIM_PROMOTION_REASON "no recovery target specified"

/*
 * Return the oldest timeline from which only promotions, and no recovery target, led to this one.
 */
static TimeLineID
find_promoted_from(TimeLineID timeline)
{
	TimeLineID oldest = 1;
	char path[MAXPGPATH];
	StringInfoData line;
	FILE *history;

	TLHistoryFilePath(path, timeline);
	history = AllocateFile(path, "r");
	if (history == NULL)
		return timeline;
	initStringInfo(&line);
	while (pg_get_line_buf(history, &line))
		if (isdigit((unsigned char) line.data[0]) &&
			strstr(line.data, AIM_PROMOTION_REASON) == NULL)
			oldest = (TimeLineID) strtoul(line.data, NULL, 10) + 1;
	FreeFile(history);
	return oldest;
}

/* Return the identity of this database. */
const AimIdentity *
aim_identity_own(void)
{
	static AimIdentity own = {.is_standby = true};
	struct stat file;

	own.system = GetSystemIdentifier();
	own.database = MyDatabaseId;
	if (!own.is_standby || RecoveryInProgress())
		return &own;

	if (stat(XLOG_CONTROL_FILE, &file) != 0)
		ereport(ERROR, errcode_for_file_access(),
				errmsg("could not stat file \"%s\": %m", XLOG_CONTROL_FILE));
	own.inode = file.st_ino;
	own.timeline = GetWALInsertionTimeLine();
	own.promoted_from = find_promoted_from(own.timeline);
	own.is_standby = false;
	return &own;
}

/* Return how a node stores the identity of a primary, as an SQL array of bigint. */
char *
aim_identity_text(const AimIdentity *identity)
{
	return psprintf("{" INT64_FORMAT ",%u,%u," INT64_FORMAT "}", (int64) identity->system,
					identity->database, identity->timeline, (int64) identity->inode);
}

/*
 * Return whether a database is the coordinator whose identity is stored as "text", a promoted
 * standby of it, or a copy.
 */
AimKinship
aim_identity_compare(const AimIdentity *identity, const char *text)
{
	char *prefix = psprintf("{" INT64_FORMAT ",%u,", (int64) identity->system, identity->database);
	TimeLineID timeline;

	if (strncmp(text, prefix, strlen(prefix)) != 0)
		return AIM_KINSHIP_COPY;
	if (identity->is_standby || strcmp(text, aim_identity_text(identity)) == 0)
		return AIM_KINSHIP_SAME;
	timeline = (TimeLineID) strtoul(text + strlen(prefix), NULL, 10);
	return identity->promoted_from <= timeline && timeline < identity->timeline
			   ? AIM_KINSHIP_SUCCESSOR
			   : AIM_KINSHIP_COPY;
}
