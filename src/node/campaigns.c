/*
 * campaigns.c
 *		Making a share's campaigns those of its coordinator.
 *
 * They keep their ids, which marks refer to.  So one that has changed can be deleted and inserted
 * anew.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "catalog/extension.h"
#include "catalog/sandbox.h"
#include "catalog/sql.h"
#include "node/node.h"

void
aim_node_take_campaigns(StringInfo request, StringInfo reply)
{
	AimOpenShare open = aim_node_open(pq_getmsgint64(request), AccessShareLock);
	const char *table = psprintf("%s.aim_campaign", aim_extension_schema_sql());
	Oid relid = open.matrix->relid;
	AimSandbox sandbox;
	const char *sent;

	open.share->has.campaigns = pq_getmsgint64(request);
	sent = psprintf(
		"(SELECT '%u'::regclass, name, condition, valid_from, valid_to, once_per, budget, "
		"check_every, on_change, reward, action, notify, closes_profile, mode, on_error, "
		"coalesce(owner, '%u') AS owner, id, resolved_condition, resolved_action "
		"FROM unnest(%s::%s[])) sent",
		relid, open.matrix->owner, quote_literal_cstr(aim_message_get_text(request)), table);

	aim_sandbox_enter_settings(&sandbox, session_timezone);
	aim_sql_run_fresh(psprintf("DELETE FROM %s own WHERE matrix = '%u'::regclass AND NOT EXISTS "
							   "(SELECT FROM %s WHERE sent::text = own::text)",
							   table, relid, sent));
	aim_sql_run_fresh(
		psprintf("INSERT INTO %s SELECT * FROM %s WHERE NOT EXISTS (SELECT FROM %s own "
				 "WHERE matrix = '%u'::regclass AND own.id = sent.id)",
				 table, sent, table, relid));
	aim_sandbox_leave(&sandbox);
	aim_share_store(open.share);
}
