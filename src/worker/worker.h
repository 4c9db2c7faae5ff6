/*
 * worker.h
 *		The background workers.
 */
#ifndef AIM_WORKER_H
#define AIM_WORKER_H

#include "catalog/pg_database.h"
#include "fmgr.h"

extern void aim_launcher_init(void);
extern bool aim_launcher_serves(Form_pg_database database);
extern void aim_launcher_connect(void);
extern void aim_launcher_rest(long timeout_ms, uint32 wait_event);

extern PGDLLEXPORT void aim_launcher_main(Datum arg);
extern PGDLLEXPORT void aim_worker_main(Datum database);

#endif /* AIM_WORKER_H */
