/*
 * codec.h
 *		Encoding and decoding the contents of the state and log tables.
 */
#ifndef AIM_PERSIST_CODEC_H
#define AIM_PERSIST_CODEC_H

#include "lib/stringinfo.h"

#include "aggregate/retract.h"
#include "compat.h"
#include "matrix/matrix.h"
#include "persist/largest.h"
#include "store/spending.h"

/* The kinds of log record.  These numbers are stored, and must not change. */
typedef enum AimRecordKind
{
	AIM_RECORD_EVENT = 1,
	AIM_RECORD_MARKS = 2,
	AIM_RECORD_REMOVAL = 3,
	AIM_RECORD_RESET = 4,	/* see aim_version_reset() */
	AIM_RECORD_HISTORY = 5, /* as AIM_RECORD_PARTIAL, but by its batch; only 1.0 wrote this */
	AIM_RECORD_UNMARKS = 6,
	AIM_RECORD_PROFILE = 7,		/* a whole profile, from another node or pipeline/clock_ahead.c */
	AIM_RECORD_EXPIRY = 8,		/* a reset that keeps the event ids */
	AIM_RECORD_CLOSING = 9,		/* a removal of all but the event ids */
	AIM_RECORD_RETENTION = 10,	/* see aim_retention_set_length() */
	AIM_RECORD_FIRING = 11,		/* an entry for the event ids: mostly a firing */
	AIM_RECORD_PARTIAL = 12,	/* an event for the accumulators at inputs.places */
	AIM_RECORD_RETRACTION = 13, /* an event to take back; see aim_retract() */
	AIM_RECORD_EMPTYING = 14,	/* of the accumulators at inputs.places; see aim_places_empty() */
	AIM_RECORD_ATTEMPTS = 15,	/* see aim_attempts_change() */
} AimRecordKind;

/* An entry of the log.  Which fields are used depends on its kind. */
typedef struct AimRecord
{
	AimRecordKind kind;
	uint64 key_word;
	TimestampTz time; /* of an event, of marks, or of the event that it is for */
	AimInputs inputs;
	const int64 *marks; /* their ids, in rising order */
	int nmarks;
	const char *profile; /* encoded */
	int profile_bytes;
	int retention; /* the reference of a window's retention */
	int64 retention_us;
	const AimEventId *firing;
	AimBox attempts; /* a list of changes */

	/* For a retraction.  What it leaves inexact is put in "*inexact", if that is given. */
	const AimInputs *replacement;
	AimInexact *inexact;

	/* For an emptying: an earlier last_event_at for the profile, or DT_NOBEGIN to keep that. */
	TimestampTz last_event_at;
	TimestampTz entry_time; /* to empty only one entry of each tree; otherwise DT_NOBEGIN */
} AimRecord;

/* What the state table's header has. */
typedef struct AimHeader
{
	TimestampTz newest; /* the event clock */
	bool has_counts;	/* are the next two known?  Only a trim of the log sets them. */
	uint64 last_batch;
	int64 nprofiles;
	AimLargest largest;
	AimSpending spending;
} AimHeader;

/* How many bytes a log row has before its records. */
#define AIM_LOG_PREFIX_BYTES 3

/* What the first row of a profile that is stored in pieces says of it; see pieces.c. */
typedef struct AimHead
{
	TimestampTz last_event_at;
	int64 size_bytes;	   /* in memory; see aim_profile_size_measure() */
	int64 base_size_bytes; /* the same, when its base was written */
	int64 spare_bytes;	   /* how many more bytes of changes it may get */
	int nbase;			   /* the first so many pieces are its base */
	int npieces;
} AimHead;

/* What the batch and the time of a change are stored relative to. */
typedef struct AimChangeBase
{
	uint64 batch;
	TimestampTz time;
} AimChangeBase;

/* A piece is ended once it has this many bytes. */
#define AIM_PIECE_BYTES (256 * 1024)

/* A function that takes a finished piece of a profile. */
typedef void (*AimPieceSink)(StringInfo piece, void *arg);

/* A cursor over the bytes of one column.  It raises an error rather than go past their end. */
typedef struct AimDecoder
{
	const AimMatrix *matrix; /* NULL for an aim_state, and in aim_decode_lone_key() */
	AimPart table;			 /* for messages */
	const uint8 *next;
	const uint8 *end;
	TimestampTz previous_time; /* the base for the next difference of times */
	const AimLayout *layout;
	int16 nprofiles; /* for a log row: what its records add to the number of profiles */
	int sqlstate;	 /* for bad bytes, if there is no matrix */

	/*
	 * True if the row has no checksum.  Odd values that an earlier release could write cannot then
	 * be told from damage, and so are errors.
	 */
	bool lacks_checksum;
} AimDecoder;

extern bool aim_codec_key_needs_sandbox(const AimKeyDesc *desc);
extern bool aim_codec_needs_sandbox(const AimMatrix *matrix);

extern void aim_encode_log_prefix(char *prefix, int16 nprofiles);
extern void aim_encode_key(StringInfo out, const AimMatrix *matrix, uint64 key_word);
extern void aim_encode_header(StringInfo out, const AimHeader *header);
extern void aim_encode_spending(StringInfo out, const AimSpending *spending);
extern void aim_encode_profile(StringInfo out, const AimLayout *layout, AimRef local_version);
extern void aim_encode_pieces(StringInfo out, const AimLayout *layout, AimRef local_version,
							  AimPieceSink sink, void *arg);
extern void aim_encode_piece_format(StringInfo out);
extern void aim_encode_head(StringInfo out, const AimHead *head);
extern void aim_encode_change(StringInfo out, const AimMatrix *matrix, uint64 batch,
							  const AimRecord *record, AimChangeBase *previous);
extern void aim_encode_record(StringInfo out, const AimMatrix *matrix, const AimRecord *record,
							  TimestampTz *previous_time);

extern AimDecoder aim_decoder(const AimMatrix *matrix, AimPart table, Datum bytes);
extern int16 aim_decode_log_prefix(AimDecoder *decoder);
extern TimestampTz aim_decode_last_event_at(AimDecoder *decoder);
extern AimKey aim_decode_key(AimDecoder *decoder);
extern AimKey aim_decode_lone_key(const AimKeyDesc *desc, const bytea *bytes);
extern AimHeader aim_decode_header(AimDecoder *decoder);
extern void aim_decode_spending(AimDecoder *decoder, AimSpending *spending);
extern void aim_decode_profile(AimDecoder *decoder, AimPool *pool, AimObject *version);
extern bool aim_decode_record_head(AimDecoder *decoder, AimRecord *record, AimKey *key);
extern bool aim_decode_record(AimDecoder *decoder, AimRecord *record, AimKey *key);
extern void aim_decode_moved_profile(const AimMatrix *matrix, const AimRecord *record,
									 AimPool *pool, AimObject *version);
extern bool aim_decode_is_in_pieces(Datum body);
extern void aim_decode_piece_format(AimDecoder *decoder);
extern AimHead aim_decode_head(AimDecoder *decoder);
extern bool aim_decode_change(AimDecoder *decoder, uint64 *batch, AimRecord *record);
extern void aim_decode_end(const AimDecoder *decoder);
pg_noreturn extern void aim_decode_fail(const AimDecoder *decoder, const char *problem);

/*
 * Return true if records of this kind have a time: all but those that end, empty or replace a
 * profile.
 */
static inline bool
aim_record_has_time(AimRecordKind kind)
{
	return kind != AIM_RECORD_REMOVAL && kind != AIM_RECORD_RESET && kind != AIM_RECORD_PROFILE &&
		   kind != AIM_RECORD_EXPIRY && kind != AIM_RECORD_CLOSING && kind != AIM_RECORD_EMPTYING;
}

/* Return true if records of this kind add an event to a profile. */
static inline bool
aim_record_is_event(AimRecordKind kind)
{
	return kind == AIM_RECORD_EVENT || kind == AIM_RECORD_HISTORY || kind == AIM_RECORD_PARTIAL;
}

#endif
