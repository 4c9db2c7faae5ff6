/*
 * xact.h
 *		What happens when a transaction or subtransaction ends.
 */
#ifndef AIM_XACT_H
#define AIM_XACT_H

extern void aim_xact_init(void);

#endif /* AIM_XACT_H */
