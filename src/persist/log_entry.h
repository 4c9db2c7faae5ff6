/*
 * log_entry.h
 *		Making index entries for the records of a log row, and reading the record of an entry.
 */
#ifndef AIM_PERSIST_LOG_ENTRY_H
#define AIM_PERSIST_LOG_ENTRY_H

#include "persist/batch.h"
#include "persist/codec.h"
#include "store/log_place.h"

/*
 * Make the entry for the next record of row number "row", or return false after the last.  Records
 * whose keys cannot be read get none.  "*newest" is raised to the event times of all that it
 * passes.
 */
static inline bool
aim_log_entry_next(AimDecoder *decoder, uint32 row, AimLogEntry *entry, TimestampTz *newest)
{
	while (decoder->next < decoder->end)
	{
		AimRecord record;
		AimKey key;
		TimestampTz time;

		*entry = (AimLogEntry){decoder->previous_time, .row = row,
							   .remaining_bytes = decoder->end - decoder->next};
		aim_decode_record_head(decoder, &record, &key);
		time = aim_batch_record_time(decoder->matrix, &record);
		*newest = Max(*newest, time);
		entry->hash = key.hash;
		if (!aim_key_is_lost(key))
			return true;
	}
	return false;
}

/* Decode the record of an entry.  "decoder" may be anywhere in the entry's row. */
static inline void
aim_log_entry_read(AimDecoder *decoder, const AimLogEntry *entry, AimRecord *record, AimKey *key)
{
	decoder->next = decoder->end - entry->remaining_bytes;
	decoder->previous_time = entry->previous_time;
	aim_decode_record(decoder, record, key);
}

#endif
