/*
 * dump_insert.h
 *		Putting the rows that are inserted into aim_dump back into the extension's tables.
 */
#ifndef AIM_DUMP_DUMP_INSERT_H
#define AIM_DUMP_DUMP_INSERT_H

#include "executor/tuptable.h"
#include "utils/relcache.h"

extern Oid aim_dump_relation(int number);
extern bool aim_dump_holds_firings(Oid relid);
extern void aim_dump_insert(Relation dump, TupleTableSlot **slots, int nslots);

#endif
