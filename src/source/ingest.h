/*
 * ingest.h
 *		aim_ingest(): an INSERT that returns its firings.
 */
#ifndef AIM_SOURCE_INGEST_H
#define AIM_SOURCE_INGEST_H

#include "campaign/firing/caller.h"

extern void aim_ingest_init(void);
extern List *aim_ingest_lock_matrices(Relation source, LOCKMODE lockmode);
extern Relation aim_ingest_open_source(Oid relid, LOCKMODE lockmode);
extern void aim_ingest_insert(AimCaller *caller, Relation source, Oid type, Datum events);

#endif
