/*
 * check.h
 *		Checking a campaign when it is written.
 */
#ifndef AIM_CAMPAIGN_CHECK_H
#define AIM_CAMPAIGN_CHECK_H

extern void aim_campaign_outdate_all(void);

#endif /* AIM_CAMPAIGN_CHECK_H */
