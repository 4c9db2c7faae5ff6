/*
 * compat.h
 *		Shims for older PostgreSQL releases, and for the compiler.
 *
 * The rest of the source calls the newest server's API, and this file emulates it on older ones.
 * A macro that adapts a function's arguments has the function's name, so the header that declares
 * the function is included first.
 */
#ifndef AIM_COMPAT_H
#define AIM_COMPAT_H

#if PG_VERSION_NUM < 150000 || PG_VERSION_NUM >= 190000
#error "aim is tested with PostgreSQL 15 to 18 only"
#endif

/*
 * The oldest minor release of each major one on which aim gives correct results.  Earlier ones
 * leave the rows of a MERGE out of the transition table if another part of the same WITH statement
 * writes to that table, so a feed would never see them.
 */
#if PG_VERSION_NUM >= 180000
#define AIM_OLDEST_MINOR 2
#elif PG_VERSION_NUM >= 170000
#define AIM_OLDEST_MINOR 8
#elif PG_VERSION_NUM >= 160000
#define AIM_OLDEST_MINOR 12
#else
#define AIM_OLDEST_MINOR 16
#endif

#if PG_VERSION_NUM % 100 < AIM_OLDEST_MINOR
#error "aim needs PostgreSQL 15.16, 16.12, 17.8, 18.2, or a later minor release of one of them"
#endif

#if SIZEOF_VOID_P != 8 || !defined(HAVE_INT128)
#error "aim needs a 64-bit platform with 128-bit integers"
#endif

/* ---- New in PostgreSQL 16 ---- */

#if PG_VERSION_NUM >= 160000

#include "executor/executor.h"
#include "parser/parse_relation.h"
#include "varatt.h"

/* The parameters of an ExecutorCheckPerms_hook, except its last. */
#define AIM_PERMISSIONS_PARAMETERS List *entries, List *permissions
#define AIM_PERMISSIONS_ARGUMENTS entries, permissions

/*
 * Return the privileges that a query needs on range table entry "rti".  The result can be NULL for
 * a child table, whose privileges are checked on its parent.
 */
static inline RTEPermissionInfo *
aim_entry_permissions(EState *estate, Index rti)
{
	RangeTblEntry *entry = exec_rt_fetch(rti, estate);

	return entry->perminfoindex != 0 ? getRTEPermissionInfo(estate->es_rteperminfos, entry) : NULL;
}

#else

#include "access/attmap.h"
#include "access/heapam.h"
#include "catalog/pg_proc.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "optimizer/paths.h"
#include "parser/parse_relation.h"
#include "utils/acl.h"
#include "utils/datetime.h"
#include "utils/guc_tables.h"
#include "utils/regproc.h"

extern void _PG_init(void);

/* Required privileges were fields of the range table entry. */
typedef RangeTblEntry RTEPermissionInfo;
#define AIM_PERMISSIONS_PARAMETERS List *permissions
#define AIM_PERMISSIONS_ARGUMENTS permissions
#define addRTEPermissionInfo(infos, entry) ((void) (infos), (entry))
#define ExecCheckPermissions(entries, infos, report) ExecCheckRTPerms(entries, report)
#define aim_entry_permissions(estate, rti) exec_rt_fetch(rti, estate)

/* Each catalog had its own privilege checks.  Only the catalogs that we need are mapped. */
#define object_aclcheck(catalog, ...) object_aclcheck_##catalog(__VA_ARGS__)
#define object_aclcheck_ProcedureRelationId pg_proc_aclcheck
#define object_ownercheck(catalog, ...) object_ownercheck_##catalog(__VA_ARGS__)
#define object_ownercheck_RelationRelationId pg_class_ownercheck

/* Every member of a role could become it. */
#define member_can_set_role is_member_of_role

/* Raise an error unless "member" may SET ROLE to "role". */
static inline void
check_can_set_role(Oid member, Oid role)
{
	if (!member_can_set_role(member, role))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("must be able to SET ROLE \"%s\"", GetUserNameFromId(role, false)));
}

typedef PGAlignedBlock PGIOAlignedBlock;

typedef RelFileNode RelFileLocator;
#define rd_locator rd_node
#define relNumber relNode
#define relation_set_new_filelocator relation_set_new_filenode

/* An update needed new entries in all indexes or in none. */
typedef bool TU_UpdateIndexes;
#define TU_None false
#define TU_All true
#define simple_heap_update(table, tid, tuple, indexes)                                             \
	((simple_heap_update) (table, tid, tuple), *(indexes) = TU_All)
#define ExecInsertIndexTuples(target, slot, estate, update, no_error, conflict, arbiters,          \
							  summarizing)                                                         \
	ExecInsertIndexTuples(target, slot, estate, update, no_error, conflict, arbiters)

/* DecodeDateTime() had no argument for the details of an error. */
typedef int DateTimeErrorExtra;

/*
 * Call DecodeDateTime(), and return an error code for all bad input.  The older function raises an
 * error for an unknown time zone.  It holds no resource, so the error can be caught without a
 * subtransaction.
 */
static inline int
aim_decode_date_time(char **fields, int *types, int nfields, int *kind, struct pg_tm *tm,
					 fsec_t *fsec, int *offset, DateTimeErrorExtra *extra)
{
	MemoryContext caller = CurrentMemoryContext;
	volatile int result = DTERR_BAD_FORMAT;

	PG_TRY();
	{
		result = DecodeDateTime(fields, types, nfields, kind, tm, fsec, offset);
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(caller);
		FlushErrorState();
	}
	PG_END_TRY();
	return result;
}

#define DecodeDateTime aim_decode_date_time

/*
 * Return the record of a setting.  The setting must exist, and "name" must have the server's own
 * capitalization.
 */
static inline struct config_generic *
find_option(const char *name, bool create_placeholders, bool skip_errors, int elevel)
{
	struct config_generic **settings = get_guc_variables();

	for (int i = 0; i < GetNumConfigOptions(); i++)
		if (strcmp(settings[i]->name, name) == 0)
			return settings[i];
	elog(ERROR, "unrecognized configuration parameter \"%s\"", name);
}

/* The values of settings came from malloc(). */
#define guc_malloc(level, size_bytes) malloc(size_bytes)
#define guc_strdup(level, string) strdup(string)
#define guc_free free

#define ExecGetRootToChildMap(partition, estate) ((partition)->ri_RootToPartitionMap)
#define stringToQualifiedNameList(string, errors) stringToQualifiedNameList(string)
#define build_attrmap_by_name(from, to, missing_ok) build_attrmap_by_name(from, to)
#define build_attrmap_by_name_if_req(from, to, missing_ok) build_attrmap_by_name_if_req(from, to)
#define build_expression_pathkey(root, expr, opno, relids, create)                                 \
	build_expression_pathkey(root, expr, NULL, opno, relids, create)
#define generate_join_implied_equalities(root, relids, outer, inner, join)                         \
	generate_join_implied_equalities(root, relids, outer, inner)

#endif

/* ---- New in PostgreSQL 17 ---- */

#include "commands/vacuum.h"
#include "utils/wait_event.h"

#if PG_VERSION_NUM >= 170000

#include "storage/dsm_registry.h"

/* Is a step of ALTER TABLE one that computes a generated column anew? */
#define aim_is_set_expression(type) ((type) == AT_SetExpression)

/* The parameters of a table access method's scan_analyze_next_block(), after the scan. */
#define AIM_ANALYZE_BLOCK_PARAMETERS ReadStream *stream

/*
 * Return the custom wait event with this name.  This takes an LWLock, and the first call, which
 * registers the name, may raise an error.
 */
#define aim_wait_event(name) WaitEventExtensionNew(name)

/* Set the statistics target in a VacAttrStats that we have built. */
static inline void
aim_set_statistics_target(VacAttrStats *stats, int target)
{
	stats->attstattarget = target;
}

#else

#include "storage/lock.h"
#include "storage/shmem.h"
#include "utils/selfuncs.h"

#define AIM_ANALYZE_BLOCK_PARAMETERS BlockNumber block, BufferAccessStrategy strategy
#define aim_wait_event(name) ((void) (name), PG_WAIT_EXTENSION)

/* Set the statistics target, which was a field of a copy of the pg_attribute row. */
static inline void
aim_set_statistics_target(VacAttrStats *stats, int target)
{
	stats->attr = palloc0(sizeof(FormData_pg_attribute));
	stats->attr->attstattarget = (int16) target;
}

/*
 * Find or create a named piece of shared memory.  It comes from the main segment, which has some
 * 100 kB to spare for all the libraries that were not preloaded.
 */
static inline void *
GetNamedDSMSegment(const char *name, size_t size_bytes, void (*init)(void *memory), bool *found)
{
	void *memory;

	LWLockAcquire(AddinShmemInitLock, LW_EXCLUSIVE);
	memory = ShmemInitStruct(name, size_bytes, found);
	if (!*found)
		init(memory);
	LWLockRelease(AddinShmemInitLock);
	return memory;
}

#define aim_is_set_expression(type) ((void) (type), false)
#define INTERVAL_NOT_FINITE(interval) ((void) (interval), false)
#define MyProcNumber (MyProc->pgprocno)
#define LockHeldByMe(tag, mode, or_stronger)                                                       \
	((or_stronger) ? LockOrStrongerHeldByMe(tag, mode) : (LockHeldByMe) (tag, mode))
#define estimate_array_length(root, array) estimate_array_length(array)

#endif

/* ---- New in PostgreSQL 18 ---- */

#if PG_VERSION_NUM >= 180000

#include "commands/explain_format.h"
#include "commands/explain_state.h"

/*
 * The number of relations that EXPLAIN tells apart.  GROUP BY has a range table entry too, which
 * does not count.
 */
#define aim_explain_nrelations(explain) ((explain)->rtable_size)

/* Those of an ExecutorRun_hook. */
#define AIM_EXECUTOR_RUN_PARAMETERS QueryDesc *query, ScanDirection direction, uint64 count
#define AIM_EXECUTOR_RUN_ARGUMENTS query, direction, count

#else

#include "access/genam.h"
#include "access/htup_details.h"
#include "optimizer/pathnode.h"

#define pg_noreturn pg_attribute_noreturn()
#define ATTRIBUTE_GENERATED_VIRTUAL 'v'
#define aim_explain_nrelations(explain) list_length((explain)->rtable)

#define AIM_EXECUTOR_RUN_PARAMETERS                                                                \
	QueryDesc *query, ScanDirection direction, uint64 count, bool execute_once
#define AIM_EXECUTOR_RUN_ARGUMENTS query, direction, count, execute_once

#define heap_form_minimal_tuple(desc, values, nulls, extra)                                        \
	heap_form_minimal_tuple(desc, values, nulls)
#define heap_copy_minimal_tuple(tuple, extra) heap_copy_minimal_tuple(tuple)
#define index_beginscan(table, index, snapshot, instrument, nkeys, norderbys)                      \
	index_beginscan(table, index, snapshot, nkeys, norderbys)

/* "infos" came in 16. */
#if PG_VERSION_NUM >= 160000
#define ExecInitRangeTable(estate, entries, infos, unpruned)                                       \
	ExecInitRangeTable(estate, entries, infos)
#else
#define ExecInitRangeTable(estate, entries, infos, unpruned) ExecInitRangeTable(estate, entries)
#endif

/* "clauses" came in 17. */
#if PG_VERSION_NUM >= 170000
#define create_foreignscan_path(root, rel, target, rows, ndisabled, ...)                           \
	create_foreignscan_path(root, rel, target, rows, __VA_ARGS__)
#else
#define create_foreignscan_path(root, rel, target, rows, ndisabled, startup, total, order, outer,  \
								path, clauses, private)                                            \
	create_foreignscan_path(root, rel, target, rows, startup, total, order, outer, path, private)
#endif

#endif

/* ---- The compiler ---- */

#define AIM_CACHE_LINE_BYTES 64

/*
 * Prefetch the cache line at "address".  The empty asm statement is needed because GCC takes a bare
 * prefetch to have no effect, and drops a loop or function that does no more.
 */
static inline void
aim_prefetch(const void *address)
{
	__builtin_prefetch(address);
	__asm__ volatile("");
}

/* Prefetch every cache line that a range of memory touches. */
static inline void
aim_prefetch_range(const void *start, Size size_bytes)
{
	for (Size offset = 0; offset < size_bytes; offset += AIM_CACHE_LINE_BYTES)
		aim_prefetch((const char *) start + offset);
	aim_prefetch((const char *) start + size_bytes - 1);
}

#endif
