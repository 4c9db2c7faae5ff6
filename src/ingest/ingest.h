/*
 * ingest.h
 *		aim_ingest(): an INSERT that returns its firings.
 */
#ifndef AIM_INGEST_H
#define AIM_INGEST_H

extern void aim_ingest_init(void);

#endif /* AIM_INGEST_H */
