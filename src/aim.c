/*
 * aim.c
 *		Entry point of the library.
 *
 * The library may be loaded with the server or in the middle of a statement, so nothing here
 * touches the catalogs or shared memory.  docs/architecture.md gives an overview.
 */
#include "postgres.h"

#include "fmgr.h"

#include "compat.h"
#include "distributed/node/node.h"
#include "distributed/remote/query.h"
#include "dump/upgrade.h"
#include "expr/clock.h"
#include "extension/extension.h"
#include "hooks/xact.h"
#include "matrix/cache.h"
#include "persist/privacy.h"
#include "pipeline/statement.h"
#include "scan/plan.h"
#include "scan/sample.h"
#include "server_check.h"
#include "settings.h"
#include "shmem/fault.h"
#include "source/ingest.h"
#include "source/nesting.h"
#include "source/when.h"
#include "worker/autostart.h"
#include "worker/launcher.h"

PG_MODULE_MAGIC;

/* Check the server's version, then let each subsystem install its hooks and settings. */
void
_PG_init(void)
{
	aim_server_check_version();
	aim_fault_init();
	aim_clock_init();
	aim_settings_init();
	aim_extension_init();
	aim_cache_init();
	aim_privacy_init();
	aim_statement_init();
	aim_nesting_init();
	aim_ingest_init();
	aim_when_init();
	aim_xact_init();
	aim_query_init();
	aim_node_init();
	aim_plan_init();
	aim_sample_init();
	aim_launcher_init();
	aim_autostart_init();
	aim_upgrade_init();
}
