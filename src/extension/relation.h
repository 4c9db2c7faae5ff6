/*
 * relation.h
 *		Looking up a relation's name and owner, and whether it is a matrix or a stream.
 */
#ifndef AIM_EXTENSION_RELATION_H
#define AIM_EXTENSION_RELATION_H

#include "utils/relcache.h"

extern bool aim_is_matrix(Relation relation);
extern bool aim_is_stream(Relation relation);
extern Oid aim_table_access_method(Oid relid);
extern bool aim_relid_is_matrix(Oid relid);
extern char *aim_relation_sql(Oid relid);
extern Oid aim_relation_owner(Oid relid);
extern Oid aim_relation_root(Relation relation);
extern List *aim_relation_list_valid_indexes(Oid relid);

#endif
