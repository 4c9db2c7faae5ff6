/*
 * follow.h
 *		Having campaigns follow DDL.
 */
#ifndef AIM_FOLLOW_H
#define AIM_FOLLOW_H

#include "nodes/nodes.h"

extern void aim_follow_before(const Node *command);
extern void aim_follow_after(const Node *command);

#endif /* AIM_FOLLOW_H */
