/*
 * settings.h
 *		The aim.* configuration parameters.
 */
#ifndef AIM_SETTINGS_H
#define AIM_SETTINGS_H

#include "datatype/timestamp.h"

extern int aim_max_memory_kb;
extern int aim_max_profile_size_kb;
extern int aim_flush_interval_ms;
extern int aim_flush_batch_size;
extern bool aim_campaigns_enabled;
extern bool aim_campaign_index_enabled;
extern bool aim_vectorized_scan_enabled;
extern bool aim_simd_enabled;

extern void aim_settings_init(void);
extern bool aim_settings_clock(TimestampTz *clock);
extern int aim_settings_suspend_clock(void);
extern void aim_settings_resume_clock(int guc_level);

#endif
