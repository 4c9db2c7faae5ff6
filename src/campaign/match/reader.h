/*
 * reader.h
 *		Reading the columns of match contexts, and running expressions over them.
 */
#ifndef AIM_CAMPAIGN_MATCH_READER_H
#define AIM_CAMPAIGN_MATCH_READER_H

#include "nodes/execnodes.h"

#include "campaign/match/descriptor.h"

/* An expression that is ready to run over the match contexts of a match descriptor. */
typedef struct AimPreparedExpr AimPreparedExpr;

/* Reads one match context at a time.  It lasts for a statement. */
typedef struct AimReader
{
	AimMatchDesc *desc;
	AimMatchContext *match_context;
	ExprContext *econtext; /* its memory holds what is read, until the match context changes */

	const TupleTableSlot *attempt; /* the values of the attempt that a pattern is run for */

	/* For reader.c alone. */
	MemoryContext context;
	uint64 turn; /* raised whenever the match context changes */
	TupleDesc source;
	TupleTableSlot *event;
	uint64 event_turn;		   /* the "turn" at which "event" was filled */
	TupleTableSlot *old_event; /* these two likewise */
	uint64 old_event_turn;
	struct AimMemo **memos; /* by match input */
	MemoryContext states_context;
	uint64 generation; /* identifies the ExprStates in "states_context" */
	const AimPreparedExpr *running;
} AimReader;

extern AimReader *aim_reader_create(AimMatchDesc *desc, TupleDesc source);
extern void aim_reader_set_current(AimReader *reader, AimMatchContext *match_context);
extern TupleTableSlot *aim_reader_event(AimReader *reader);
extern bool aim_reader_read(AimReader *reader, const AimPlace *place, Datum *value);

extern AimPreparedExpr *aim_reader_prepare(const AimMatchDesc *desc, Expr *expr, Oid owner);
extern AimPreparedExpr *aim_reader_prepare_condition(const AimMatchDesc *desc, Expr *expr,
													 Oid owner);
extern bool aim_reader_run(AimReader *reader, AimPreparedExpr *prepared, Datum *value);
extern void aim_reader_recover(AimReader *reader);

#endif
