/*
 * aim.c
 *		Entry point of the library.
 */
#include "postgres.h"

#include "fmgr.h"

PG_MODULE_MAGIC;
