/*
 * subscription.c
 *		Refusing a subscription that brings another database's profiles or firings.
 *
 * The rows that a subscription inserts into a source are events, and fire campaigns.  If it also
 * copied the publisher's profiles and firings, as a subscription to all tables does, those would be
 * there twice.  Its workers copy the tables in any order, so the rows for the source are refused
 * too, and not only those for aim's tables.
 */
#include "postgres.h"

#include "catalog/pg_subscription.h"
#include "replication/logicalworker.h"
#include "replication/worker_internal.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "extension/extension.h"
#include "persist/subscription.h"

/*
 * Raise the error that the subscription includes "relid", a table that belongs to aim.  Only a
 * logical replication worker may call this.
 */
void
aim_subscription_refuse(Oid relid)
{
	ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
			errmsg("subscription \"%s\" cannot include table \"%s\", which belongs to aim",
				   MySubscription->name, get_rel_name(relid)),
			errdetail("This database makes its own profiles and firings from the rows that it "
					  "receives, so they would be there twice."),
			errhint("Publish your own tables, sources among them, with FOR TABLE. Leave out the "
					"matrices, their \"_aim_state\", \"_aim_log\" and \"_aim_queue\" tables, and "
					"the extension's tables."));
}

static void
check_table(Oid relid)
{
	if (SearchSysCacheExists2(SUBSCRIPTIONRELMAP, ObjectIdGetDatum(relid),
							  ObjectIdGetDatum(MySubscription->oid)))
		aim_subscription_refuse(relid);
}

/*
 * Raise an error if this is a logical replication worker whose subscription includes aim_firing,
 * aim_withheld, or one of the matrix's tables.  Call this before the matrix takes events.
 */
void
aim_subscription_check(const AimMatrix *matrix)
{
	if (likely(!IsLogicalWorker()))
		return;
	check_table(aim_extension()->firing_table);
	check_table(aim_extension()->withheld_table);
	check_table(matrix->parts.relids[AIM_PART_STATE]);
	check_table(matrix->parts.relids[AIM_PART_LOG]);
	if (aim_matrix_is_async(matrix))
		check_table(matrix->parts.relids[AIM_PART_QUEUE]);
}
