/*
 * schedule.h
 *		When timers are checked, and in which transactions.
 */
#ifndef AIM_SCHEDULE_H
#define AIM_SCHEDULE_H

extern long aim_schedule_take_turn(void);

#endif /* AIM_SCHEDULE_H */
