/*
 * progress.c
 *		Reporting the progress of long calls, for aim_stat_progress.
 *
 * The server has progress counters for each process, decides who may see them, and clears them at
 * an abort or exit.  But an extension cannot add a kind of command.  So a long call reports itself
 * as a COPY, in counters that COPY does not use.  If it runs inside a real COPY, as in
 * "COPY (SELECT * FROM aim_replay(...)) TO", both show.
 *
 * Only the outermost call is shown.  Code that several calls share announces its phases without
 * knowing who runs it, and each command ignores the phases that are not its own.
 */
#include "postgres.h"

#include "access/xact.h"
#include "commands/progress.h"
#include "utils/backend_progress.h"
#include "utils/backend_status.h"

#include "extension/progress.h"

/*
 * The counters that we use.  The view calls them param14 and so on, since it counts from 1.
 * Building an index writes to those in between, even as part of another command.
 */
#define AIM_PARAM_MATRIX 13
#define AIM_PARAM_PHASE 14
#define AIM_PARAM_DONE 17
#define AIM_PARAM_TOTAL 18
#define AIM_PARAM_COMMAND 19

StaticAssertDecl(AIM_PARAM_COMMAND < PGSTAT_NUM_PROGRESS_PARAM, "too few progress counters");

#define AIM_PHASE_BIT(name) (1U << AIM_PHASE_##name)
#define AIM_HISTORY_PHASES (AIM_PHASE_BIT(READING_HISTORY) | AIM_PHASE_BIT(APPLYING_EVENTS))

/* The phases that each command shows, after AIM_PHASE_INITIALIZING. */
static const uint32 phases_of[] = {
	[AIM_COMMAND_NONE] = 0,
	[AIM_COMMAND_BACKFILL] = AIM_HISTORY_PHASES,
	[AIM_COMMAND_HISTORY] = AIM_HISTORY_PHASES,
	[AIM_COMMAND_BACKTEST] = AIM_HISTORY_PHASES,
	[AIM_COMMAND_REPLAY] = AIM_HISTORY_PHASES,
	[AIM_COMMAND_ADD_CONCURRENTLY] =
		AIM_PHASE_BIT(LISTING_KEYS) | AIM_PHASE_BIT(FILLING_KEYS) | AIM_PHASE_BIT(ADDING_COLUMN),
	[AIM_COMMAND_VERIFY] = AIM_PHASE_BIT(CHECKING_MEMORY) | AIM_PHASE_BIT(COMPARING_TABLES) |
						   AIM_PHASE_BIT(COMPARING_SOURCE) | AIM_PHASE_BIT(CHECKING_NODES),
	[AIM_COMMAND_REBALANCE] = AIM_PHASE_BIT(WAITING_FOR_READERS) | AIM_PHASE_BIT(REMOVING_COPIES) |
							  AIM_PHASE_BIT(MOVING_SHARDS),
	[AIM_COMMAND_CATCH_UP] = AIM_PHASE_BIT(WAITING_FOR_WORKER) | AIM_PHASE_BIT(APPLYING_EVENTS),
};

/* The state of a long call.  All zeros means that none is running. */
typedef struct Progress
{
	AimCommand command;
	Oid matrix;
	AimPhase phase;
	int64 done;
	int64 total;
	int level;		/* of the subtransaction in which it began */
	bool owns_copy; /* have we started the COPY that the server shows? */
} Progress;

static Progress current;

/* Return true if the running call also shows its rows in pg_stat_progress_copy, as in aim 1.0. */
static bool
shows_as_copy_from(void)
{
	return current.owns_copy &&
		   (current.command == AIM_COMMAND_BACKFILL || current.command == AIM_COMMAND_HISTORY);
}

/* Write the current state to our counters, all at once. */
static void
write_counters(void)
{
	static const int params[] = {AIM_PARAM_COMMAND, AIM_PARAM_MATRIX, AIM_PARAM_PHASE,
								 AIM_PARAM_DONE, AIM_PARAM_TOTAL};
	const int64 values[] = {current.command, current.matrix, current.phase, current.done,
							current.total};

	pgstat_progress_update_multi_param(lengthof(params), params, values);
}

/* Show the running call, and start a COPY for it if the server shows no command. */
static void
publish(void)
{
	if (MyBEEntry->st_progress_command == PROGRESS_COMMAND_INVALID)
	{
		pgstat_progress_start_command(PROGRESS_COMMAND_COPY, current.matrix);
		current.owns_copy = true;
		if (shows_as_copy_from())
			pgstat_progress_update_param(PROGRESS_COPY_COMMAND, PROGRESS_COPY_COMMAND_FROM);
	}
	if (MyBEEntry->st_progress_command != PROGRESS_COMMAND_COPY)
		return;

	write_counters();
	if (current.phase == AIM_PHASE_READING_HISTORY && shows_as_copy_from())
		pgstat_progress_update_param(PROGRESS_COPY_TUPLES_PROCESSED, current.done);
}

/*
 * Begin to show a call on a matrix.  Returns false, and does nothing, inside another long call.
 * Pass the result to aim_progress_end(), which is not needed after an error.  The call may commit.
 */
bool
aim_progress_begin(AimCommand command, Oid matrix)
{
	if (current.command != AIM_COMMAND_NONE)
		return false;

	current = (Progress){.command = command,
						 .matrix = matrix,
						 .total = AIM_UNKNOWN_TOTAL,
						 .level = GetCurrentTransactionNestLevel()};
	publish();
	return true;
}

/* Stop showing a call.  "has_begun" is what aim_progress_begin() has returned for it. */
void
aim_progress_end(bool has_begun)
{
	bool owns_copy = current.owns_copy;

	if (!has_begun)
		return;

	current = (Progress){0};
	if (owns_copy)
		pgstat_progress_end_command();
	else if (MyBEEntry->st_progress_command == PROGRESS_COMMAND_COPY)
		write_counters();
}

/* Enter a phase that has "total" things to do, if it is one of the running call's. */
void
aim_progress_set_phase(AimPhase phase, int64 total)
{
	if ((phases_of[current.command] & (1U << phase)) == 0)
		return;

	current.phase = phase;
	current.done = 0;
	current.total = total;
	publish();
}

/* Count some work of a phase as done, if the running call is in that phase. */
void
aim_progress_advance(AimPhase phase, int64 count)
{
	Assert(phase != AIM_PHASE_INITIALIZING);
	if (likely(current.phase != phase))
		return;

	current.done += count;
	publish();
}

/* Return how much of the current phase has been done. */
int64
aim_progress_done(void)
{
	return current.done;
}

/*
 * Follow the abort of the subtransaction at "level", or of the transaction.  The server has cleared
 * the counters by now.  A call that goes on, as after the error of one campaign, is shown again.
 */
void
aim_progress_roll_back(int level)
{
	if (current.level >= level)
		current = (Progress){0};
	else if (current.command != AIM_COMMAND_NONE)
		publish();
}
