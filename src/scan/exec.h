/*
 * exec.h
 *		Running a scan of a matrix.
 */
#ifndef AIM_EXEC_H
#define AIM_EXEC_H

#include "nodes/extensible.h"

/* The plan's custom_exprs are the values of the key columns for a lookup, and NIL for a scan. */
extern const CustomScanMethods aim_exec_scan_methods;

#endif /* AIM_EXEC_H */
