/*
 * privileges.h
 *		Checking that the current user may see a matrix's firings.
 */
#ifndef AIM_CAMPAIGN_FIRING_PRIVILEGES_H
#define AIM_CAMPAIGN_FIRING_PRIVILEGES_H

extern void aim_privileges_check_firings(Oid matrix, Oid source);

#endif
