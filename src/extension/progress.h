/*
 * progress.h
 *		Reporting the progress of long calls, for aim_stat_progress.
 */
#ifndef AIM_EXTENSION_PROGRESS_H
#define AIM_EXTENSION_PROGRESS_H

/* A long call.  The definition of aim_stat_progress has these numbers. */
typedef enum AimCommand
{
	AIM_COMMAND_NONE,
	AIM_COMMAND_BACKFILL,
	AIM_COMMAND_HISTORY, /* any other command, while it fills a matrix from a table */
	AIM_COMMAND_BACKTEST,
	AIM_COMMAND_REPLAY,
	AIM_COMMAND_ADD_CONCURRENTLY,
	AIM_COMMAND_VERIFY,
	AIM_COMMAND_REBALANCE,
	AIM_COMMAND_CATCH_UP,
} AimCommand;

/* A part of a long call, and what it counts.  The view has these numbers too. */
typedef enum AimPhase
{
	AIM_PHASE_INITIALIZING,
	AIM_PHASE_READING_HISTORY, /* rows */
	AIM_PHASE_APPLYING_EVENTS, /* events */
	AIM_PHASE_LISTING_KEYS,	   /* keys */
	AIM_PHASE_FILLING_KEYS,	   /* keys */
	AIM_PHASE_ADDING_COLUMN,
	AIM_PHASE_CHECKING_MEMORY,
	AIM_PHASE_COMPARING_TABLES, /* profiles */
	AIM_PHASE_COMPARING_SOURCE, /* profiles */
	AIM_PHASE_CHECKING_NODES,
	AIM_PHASE_WAITING_FOR_READERS,
	AIM_PHASE_REMOVING_COPIES,
	AIM_PHASE_MOVING_SHARDS,	  /* shards */
	AIM_PHASE_WAITING_FOR_WORKER, /* events */
} AimPhase;

/* The total of a phase that cannot tell how much it has to do. */
#define AIM_UNKNOWN_TOTAL (-1)

extern bool aim_progress_begin(AimCommand command, Oid matrix);
extern void aim_progress_end(bool has_begun);
extern void aim_progress_set_phase(AimPhase phase, int64 total);
extern void aim_progress_advance(AimPhase phase, int64 count);
extern int64 aim_progress_done(void);
extern void aim_progress_roll_back(int level);

#endif
