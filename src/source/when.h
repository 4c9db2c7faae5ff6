/*
 * when.h
 *		Sparing each INSERT the parsing of its feed trigger's WHEN clause.
 */
#ifndef AIM_SOURCE_WHEN_H
#define AIM_SOURCE_WHEN_H

extern void aim_when_init(void);

#endif
