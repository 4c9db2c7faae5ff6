/*
 * pause.h
 *		Named points at which a test can hold a process.  Release builds have none.
 */
#ifndef AIM_PAUSE_H
#define AIM_PAUSE_H

#ifdef USE_ASSERT_CHECKING
extern void aim_pause_init(void);
extern void aim_pause_at(const char *point);
#else
#define aim_pause_init() ((void) 0)
#define aim_pause_at(point) ((void) 0)
#endif

#endif /* AIM_PAUSE_H */
