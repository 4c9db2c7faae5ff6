/*
 * division.h
 *		Making a division by zero give NULL.
 */
#ifndef AIM_DIVISION_H
#define AIM_DIVISION_H

#include "nodes/nodes.h"

extern bool aim_division_soften(Node *node);

#endif /* AIM_DIVISION_H */
