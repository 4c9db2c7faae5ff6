/*
 * truncation.h
 *		Following TRUNCATE of a source, or of some of its partitions.
 */
#ifndef AIM_SOURCE_TRUNCATION_H
#define AIM_SOURCE_TRUNCATION_H

#include "utils/relcache.h"

extern void aim_truncation_check_none(Oid source, CommandId cid);
extern bool aim_truncation_is_emptying(Oid source);
extern void aim_truncation_before(Relation table, CommandId cid);
extern void aim_truncation_after(Relation table, CommandId cid);
extern void aim_truncation_at_end(void);

#endif
