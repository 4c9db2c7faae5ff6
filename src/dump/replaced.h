/*
 * replaced.h
 *		Keeping the campaigns of a matrix that a restore drops and creates again.
 */
#ifndef AIM_DUMP_REPLACED_H
#define AIM_DUMP_REPLACED_H

extern void aim_replaced_forget(const char *schema, const char *name);
extern void aim_replaced_keep(Oid relid, const char *schema, const char *name);
extern void aim_replaced_hand_over(Oid relid);

#endif
