/*
 * rename.h
 *		Having campaigns follow renames.
 */
#ifndef AIM_RENAME_H
#define AIM_RENAME_H

#include "nodes/nodes.h"

extern void aim_rename_before(const Node *command);
extern void aim_rename_after(const Node *command);

#endif /* AIM_RENAME_H */
