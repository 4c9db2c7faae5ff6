/*
 * complexity.h
 *		The limits on the size of a condition.
 */
#ifndef AIM_COMPLEXITY_H
#define AIM_COMPLEXITY_H

#include "nodes/nodes.h"

extern void aim_complexity_check_text(const char *text);
extern void aim_complexity_check_tree(Node *raw);

#endif /* AIM_COMPLEXITY_H */
