/*
 * json.h
 *		The INSERT for events that are given as JSON.
 */
#ifndef AIM_JSON_H
#define AIM_JSON_H

#include "utils/jsonb.h"
#include "utils/relcache.h"

extern Jsonb *aim_json_as_array(Jsonb *events);
extern char *aim_json_fields(Relation source, Jsonb *events);
extern char *aim_json_sql(Relation source, const char *fields);

#endif /* AIM_JSON_H */
