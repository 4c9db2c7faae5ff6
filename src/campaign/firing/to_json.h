/*
 * to_json.h
 *		Converting columns to the JSON objects of a firing.
 */
#ifndef AIM_CAMPAIGN_FIRING_TO_JSON_H
#define AIM_CAMPAIGN_FIRING_TO_JSON_H

#include "utils/jsonb.h"

#include "campaign/match/reader.h"

/*
 * What is kept from one object to the next.  "context" must outlast it, and the rest starts as 0.
 */
typedef struct AimJsonBuilder
{
	MemoryContext context;
	List *converters;
	List *row_orders;
} AimJsonBuilder;

/* A column of one of a match context's profiles, as a field of an object. */
typedef struct AimJsonField AimJsonField;

extern AimJsonField *aim_json_field(const AimMatchDesc *desc, AimPlace place,
									const char *qualifier);
extern List *aim_json_sort_fields(List *fields);
extern Datum aim_json_from_fields(AimJsonBuilder *builder, AimReader *reader, const List *fields,
								  const Bitmapset *unknown);
extern Datum aim_json_from_row(AimJsonBuilder *builder, TupleDesc desc, const Datum *values,
							   const bool *nulls);
extern Datum aim_json_from_key(AimJsonBuilder *builder, const AimKeyDesc *desc, uint64 key_word);
extern Datum aim_json_from_objects(int count, char *const *names, const Datum *objects);

#endif
