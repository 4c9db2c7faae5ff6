/*
 * sample.h
 *		The planner's statistics for the columns of a matrix.
 */
#ifndef AIM_SAMPLE_H
#define AIM_SAMPLE_H

extern void aim_sample_init(void);

#endif /* AIM_SAMPLE_H */
