/*
 * upgrade.h
 *		Following pg_upgrade.
 */
#ifndef AIM_UPGRADE_H
#define AIM_UPGRADE_H

extern void aim_upgrade_init(void);

#endif /* AIM_UPGRADE_H */
