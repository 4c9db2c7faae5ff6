/*
 * maintenance.h
 *		Jobs that the worker gives to a process of their own.
 */
#ifndef AIM_WORKER_MAINTENANCE_H
#define AIM_WORKER_MAINTENANCE_H

#include "fmgr.h"

typedef enum AimMaintenanceTask
{
	AIM_MAINTENANCE_FLUSH,
	AIM_MAINTENANCE_EXPIRE,
	AIM_MAINTENANCE_INDEX,
	AIM_MAINTENANCE_LOAD,
	AIM_MAINTENANCE_SHRINK,
	AIM_MAINTENANCE_VACUUM_STATE,
	AIM_MAINTENANCE_VACUUM_LOG,
	AIM_MAINTENANCE_VACUUM_QUEUE,
} AimMaintenanceTask;

/* For the worker. */
extern void aim_maintenance_queue(AimMaintenanceTask task, Oid relid);
extern bool aim_maintenance_dispatch(void);
extern void aim_maintenance_cancel(void);

extern PGDLLEXPORT void aim_maintenance_main(Datum arg);

#endif
