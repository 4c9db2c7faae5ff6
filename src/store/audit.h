/*
 * audit.h
 *		Checking a store's own invariants.
 */
#ifndef AIM_AUDIT_H
#define AIM_AUDIT_H

#include "catalog/matrix.h"
#include "store/store.h"

extern void aim_audit_store(const AimMatrix *matrix, AimStore *store);

#endif /* AIM_AUDIT_H */
