/*
 * json.h
 *		Events that are given as JSON, and their INSERT.
 */
#ifndef AIM_SOURCE_JSON_H
#define AIM_SOURCE_JSON_H

#include "executor/spi.h"
#include "utils/jsonb.h"
#include "utils/relcache.h"

extern Datum aim_json_rows(Relation source, Jsonb *events, char **fields);
extern void aim_json_check_single(const Jsonb *event);
extern Bitmapset *aim_json_fill_row(Relation source, Jsonb *event, TupleTableSlot *row);
extern SPIPlanPtr aim_json_prepare(Relation source, const char *fields, const char *clause);

#endif
