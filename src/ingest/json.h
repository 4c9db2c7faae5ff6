/*
 * json.h
 *		Events that are given as JSON, and their INSERT.
 */
#ifndef AIM_JSON_H
#define AIM_JSON_H

#include "utils/jsonb.h"
#include "utils/relcache.h"

extern Datum aim_json_rows(Relation source, Jsonb *events, char **fields);
extern char *aim_json_sql(Relation source, const char *fields);

#endif /* AIM_JSON_H */
