/*
 * extension.h
 *		The OIDs of the extension's own objects.
 */
#ifndef AIM_EXTENSION_EXTENSION_H
#define AIM_EXTENSION_EXTENSION_H

#include "utils/relcache.h"

/* The indexes on the extension's tables that C code scans directly. */
typedef enum AimExtensionIndex
{
	AIM_CAMPAIGNS_BY_ID,   /* on (matrix, id) */
	AIM_CAMPAIGNS_BY_NAME, /* on (matrix, name) */
	AIM_TIMERS_BY_ID,	   /* on (matrix, id), of the timers that are not off */
	AIM_FIRINGS_BY_ID,
	AIM_WITHHELD_BY_ID,
	AIM_HISTORY_BY_NAME, /* on (matrix, name, version, changed_at) */
	AIM_NODES_BY_MATRIX,
	AIM_SHARES_BY_MATRIX,
	/* on (matrix), of the campaigns whose condition may name a relation or a user's type */
	AIM_CAMPAIGNS_NAMING_TYPES,
	/* on (matrix), of the campaigns whose condition may name another matrix */
	AIM_CAMPAIGNS_NAMING_MATRICES,
} AimExtensionIndex;

/* The OIDs of the extension's objects. */
typedef struct AimExtension
{
	Oid schema;
	Oid matrix_am;
	Oid stream_am;
	Oid campaign_table;
	Oid campaign_sequence;
	Oid firing_table;
	Oid firing_sequence;
	Oid node_table;
	Oid share_table;
	Oid feed_function;
	Oid tie_function;
	Oid fence_function;
	Oid check_function;
	Oid send_function;
	Oid refers_function;
	Oid relay_function;
	Oid now_function;

	/* These are invalid before the update that creates them. */
	Oid track_function;
	Oid record_function;
	Oid subquery_function;
	Oid withheld_table;
	Oid history_table;
} AimExtension;

extern void aim_extension_init(void);
extern bool aim_extension_is_installed(void);
extern bool aim_extension_is_current(void);
extern void aim_extension_check_current(void);
extern const AimExtension *aim_extension(void);
extern Oid aim_extension_dump_table(void);
extern Relation aim_extension_open_index(AimExtensionIndex index);
extern bool aim_extension_has_rows(AimExtensionIndex index, Oid matrix);
extern Oid aim_extension_index(AimExtensionIndex index);
extern bool aim_extension_has_index(const char *name);
extern void aim_extension_check_names(void);
extern const char *aim_extension_schema_sql(void);
extern bool aim_extension_has_relation(Oid relid);

#endif
