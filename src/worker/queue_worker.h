/*
 * queue_worker.h
 *		The processes that apply the events of a database's asynchronous matrices.
 */
#ifndef AIM_WORKER_QUEUE_WORKER_H
#define AIM_WORKER_QUEUE_WORKER_H

#include "fmgr.h"
#include "nodes/pg_list.h"

extern void aim_queue_worker_ensure(const List *statuses);
extern void aim_queue_worker_cancel(void);
extern PGDLLEXPORT void aim_queue_worker_main(Datum arg);

#endif
