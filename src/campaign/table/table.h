/*
 * table.h
 *		Reading and rewriting the rows of aim_campaign.
 */
#ifndef AIM_CAMPAIGN_TABLE_TABLE_H
#define AIM_CAMPAIGN_TABLE_TABLE_H

#include "access/genam.h"
#include "access/htup.h"
#include "nodes/pg_list.h"

#include "campaign/table/flat.h"
#include "window/window.h"
#include "aggregate/version.h"

/* The columns of aim_campaign, in order.  Add 1 for the attribute number. */
typedef enum AimCampaignColumn
{
	AIM_CAMPAIGN_MATRIX,
	AIM_CAMPAIGN_NAME,
	AIM_CAMPAIGN_CONDITION,
	AIM_CAMPAIGN_VALID_FROM,
	AIM_CAMPAIGN_VALID_TO,
	AIM_CAMPAIGN_ONCE_PER,
	AIM_CAMPAIGN_BUDGET,
	AIM_CAMPAIGN_CHECK_EVERY,
	AIM_CAMPAIGN_ON_CHANGE,
	AIM_CAMPAIGN_REWARD,
	AIM_CAMPAIGN_ACTION,
	AIM_CAMPAIGN_NOTIFY,
	AIM_CAMPAIGN_CLOSES_PROFILE,
	AIM_CAMPAIGN_MODE,
	AIM_CAMPAIGN_ON_ERROR,
	AIM_CAMPAIGN_OWNER,
	AIM_CAMPAIGN_ID,
	AIM_CAMPAIGN_RESOLVED_CONDITION,
	AIM_CAMPAIGN_RESOLVED_ACTION,
	AIM_CAMPAIGN_ON_UPDATE,
	AIM_CAMPAIGN_PATTERN,
	AIM_CAMPAIGN_AT_END_OF,
	AIM_CAMPAIGN_ATTEMPTS_VERSION,
	AIM_CAMPAIGN_PRIORITY,
	AIM_CAMPAIGN_SCORE,
	AIM_CAMPAIGN_GROUP_NAME,
	AIM_CAMPAIGN_HOLDOUT,
	AIM_CAMPAIGN_KEEP_FIRINGS,
	AIM_CAMPAIGN_EMIT_TO,
	AIM_CAMPAIGN_EMIT,
	AIM_CAMPAIGN_VERSION,
	AIM_CAMPAIGN_RESOLVED_EMIT_TO,
	AIM_CAMPAIGN_RESOLVED_EMIT,
} AimCampaignColumn;

#define AIM_CAMPAIGN_NCOLUMNS (AIM_CAMPAIGN_RESOLVED_EMIT + 1)

/* The column "mode": fire on a match, withhold the firing, only count matches, or do nothing. */
typedef enum AimCampaignMode
{
	AIM_MODE_LIVE,
	AIM_MODE_SHADOW,
	AIM_MODE_COUNT,
	AIM_MODE_OFF,
} AimCampaignMode;

#define AIM_NO_BUDGET PG_INT64_MAX
#define AIM_NO_GROUP 0
#define AIM_ON_EVENTS 0
#define AIM_MIN_CHECK_EVERY_US (INT64CONST(10) * 1000)

/*
 * The low bits of attempts_version count the changes that drop a campaign's attempts.  The others
 * count the changes of a pattern's emit, which do not.
 */
#define AIM_EMIT_VERSION_STEP (1 << 18)
#define AIM_PATTERN_VERSION_MASK (AIM_EMIT_VERSION_STEP - 1)

/* A row of aim_campaign as a flat object (flat.h): its texts follow the struct. */
typedef struct AimCampaign
{
	int64 id;
	TimestampTz valid_from; /* these two are infinite if NULL in the row */
	TimestampTz valid_to;
	int64 budget;
	int64 check_every_us; /* or AIM_ON_EVENTS */
	int64 group;		 /* the id of its group's mark, or AIM_NO_GROUP; see aim_campaign_group() */
	uint64 holdout_seed; /* a hash of its name, if it has a holdout */
	AimWindow once_per;
	AimWindow at_end_of;
	int32 attempts_version;
	int32 version;
	int32 priority;
	float4 holdout; /* 0 if NULL in the row */
	bool keeps_firings;
	bool has_once_per;
	bool has_at_end_of;
	bool is_pattern; /* is that what its "condition" is? */
	bool on_change;
	bool on_update;
	bool closes_profile;
	bool aborts_on_error;
	AimCampaignMode mode;
	Oid owner;
	uint32 size_bytes;
	AimOffset name;
	AimOffset condition; /* this and the next three are the resolved texts */
	AimOffset action;
	AimOffset emit_to;
	AimOffset emit;
	AimOffset channel;
	AimOffset group_name;
	AimOffset score;  /* a numeric */
	AimOffset reward; /* a jsonb; the others are C strings */
} AimCampaign;

/* The texts of a campaign that name SQL objects. */
typedef struct AimCampaignTexts
{
	const char *condition; /* or the pattern */
	const char *action;
	const char *emit_to;
	const char *emit;
} AimCampaignTexts;

/* A scan of a matrix's campaigns in the order of their ids. */
typedef struct AimCampaignScan
{
	Relation table;
	Relation index;
	Snapshot snapshot;
	SysScanDesc scan;
	LOCKMODE lockmode;
	HeapTuple tuple; /* the current row */
	MemoryContext scratch;
} AimCampaignScan;

extern AimCampaignScan aim_campaign_scan_begin(Oid matrix, LOCKMODE lockmode);
extern AimCampaignScan aim_campaign_scan_begin_timers(Oid matrix);
extern AimCampaignScan aim_campaign_scan_begin_readers(void);
extern bool aim_campaign_scan_next(AimCampaignScan *scan);
extern int64 aim_campaign_scan_id(const AimCampaignScan *scan);
extern Oid aim_campaign_scan_matrix(const AimCampaignScan *scan);
extern uint64 aim_campaign_scan_stamp(const AimCampaignScan *scan);
extern const AimCampaign *aim_campaign_scan_peek(const AimCampaignScan *scan);
extern AimCampaign *aim_campaign_scan_read(const AimCampaignScan *scan);
extern void aim_campaign_scan_rewrite(const AimCampaignScan *scan, const AimCampaignTexts *texts);
extern void aim_campaign_scan_end(AimCampaignScan *scan);

extern void aim_campaign_deform(Relation table, HeapTuple tuple, Datum *values, bool *nulls);
extern bool aim_campaign_column_is_maintained(AimCampaignColumn column);
extern char *aim_campaign_parse_channel(const char *text);
extern AimCampaign *aim_campaign_find(Oid matrix, const char *name, bool missing_ok);
extern void aim_campaign_set_version(Oid matrix, const char *name, int32 version);
extern void aim_campaign_delete_rows(Oid matrix);

/* Return the campaign's name. */
static inline const char *
aim_campaign_name(const AimCampaign *campaign)
{
	return (const char *) campaign + campaign->name;
}

/* Return the campaign's resolved condition or pattern. */
static inline const char *
aim_campaign_condition(const AimCampaign *campaign)
{
	return (const char *) campaign + campaign->condition;
}

/* Return one of a campaign's C strings, or NULL if it lacks that. */
static inline const char *
aim_campaign_text(const AimCampaign *campaign, AimOffset offset)
{
	return offset != 0 ? aim_flat_at(campaign, offset) : NULL;
}

/* Return the campaign's resolved texts.  Those that it lacks are NULL. */
static inline AimCampaignTexts
aim_campaign_texts(const AimCampaign *campaign)
{
	return (AimCampaignTexts){aim_campaign_condition(campaign),
							  aim_campaign_text(campaign, campaign->action),
							  aim_campaign_text(campaign, campaign->emit_to),
							  aim_campaign_text(campaign, campaign->emit)};
}

/* Return true if the campaign's matches go on to the policy, and so can fire or be withheld. */
static inline bool
aim_campaign_can_fire(const AimCampaign *campaign)
{
	return campaign->mode == AIM_MODE_LIVE || campaign->mode == AIM_MODE_SHADOW;
}

/* Return the id of the group that the campaign competes in.  Only a live one has a group. */
static inline int64
aim_campaign_group(const AimCampaign *campaign)
{
	return campaign->mode == AIM_MODE_LIVE ? campaign->group : AIM_NO_GROUP;
}

/*
 * Compare two campaigns as qsort() does, so that the highest priority comes first.  Names break
 * ties.
 */
static inline int
aim_campaign_compare_ranks(int32 priority, const char *name, int32 other_priority,
						   const char *other_name)
{
	return priority != other_priority ? (priority > other_priority ? -1 : 1)
									  : strcmp(name, other_name);
}

/* Return true if the campaign is live, and its firings run an action or emit a row. */
static inline bool
aim_campaign_is_delivered(const AimCampaign *campaign)
{
	return campaign->mode == AIM_MODE_LIVE && (campaign->action != 0 || campaign->emit != 0);
}

/* Return true if an error of the campaign fails the statement.  That of a shadow never does. */
static inline bool
aim_campaign_aborts(const AimCampaign *campaign)
{
	return campaign->aborts_on_error && campaign->mode != AIM_MODE_SHADOW;
}

/*
 * Return true if the campaign is checked on events: it is not off, and has neither check_every nor
 * at_end_of.  The others are stored in the index's blocks too, but have no conjuncts.
 */
static inline bool
aim_campaign_is_indexed(const AimCampaign *campaign)
{
	return campaign->mode != AIM_MODE_OFF && campaign->check_every_us == AIM_ON_EVENTS &&
		   !campaign->has_at_end_of;
}

/* Return true if an attempt with this version is still one of the campaign's, which may be NULL. */
static inline bool
aim_campaign_keeps_attempt(const AimCampaign *campaign, int32 version)
{
	return campaign != NULL && campaign->mode != AIM_MODE_OFF &&
		   ((campaign->attempts_version ^ version) & AIM_PATTERN_VERSION_MASK) == 0 &&
		   (campaign->is_pattern || campaign->has_at_end_of);
}

/* Return the last time, up to "now", at which a timer has come due. */
static inline TimestampTz
aim_campaign_last_due(const AimCampaign *timer, TimestampTz now)
{
	int64 past_us = now % timer->check_every_us;

	return past_us >= 0 ? now - past_us : aim_time_before(now - past_us, timer->check_every_us);
}

/* Return true if "time" is at or after valid_from, and before valid_to. */
static inline bool
aim_campaign_is_valid_at(const AimCampaign *campaign, TimestampTz time)
{
	return campaign->valid_from <= time && time < campaign->valid_to;
}

#endif
