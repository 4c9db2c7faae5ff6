/*
 * servers.h
 *		The servers that a matrix may be distributed over.
 */
#ifndef AIM_SERVERS_H
#define AIM_SERVERS_H

#include "catalog/placement.h"

extern List *aim_servers_read(Datum names, int nshards);
extern void aim_servers_check_databases(const List *nodes);
extern void aim_servers_check_mapping(const AimMatrix *matrix, Oid server);

#endif /* AIM_SERVERS_H */
