/*
 * reader.h
 *		Reading the columns of sightings, and running expressions over them.
 */
#ifndef AIM_READER_H
#define AIM_READER_H

#include "nodes/execnodes.h"

#include "campaign/scene.h"

/* An expression that is ready to run over the sightings of a scene. */
typedef struct AimRunnable AimRunnable;

/* It lasts for a statement, and looks at one sighting at a time. */
typedef struct AimReader
{
	AimScene *scene;
	AimSighting *sighting;
	ExprContext *econtext; /* what is read lives in its memory until the next turn */

	/* For reader.c alone. */
	MemoryContext context;
	uint64 turn;
	TupleDesc source;
	TupleTableSlot *event;
	uint64 event_turn;
	struct AimMemo **memos; /* by subject */
	MemoryContext states_context;
	uint64 generation; /* of the executor's states in it */
	const AimRunnable *running;
} AimReader;

extern AimReader *aim_reader_create(AimScene *scene, TupleDesc source);
extern void aim_reader_turn_to(AimReader *reader, AimSighting *sighting);
extern TupleTableSlot *aim_reader_event(AimReader *reader);
extern bool aim_reader_read(AimReader *reader, const AimPlace *place, Datum *value);

extern AimRunnable *aim_runnable_create(const AimScene *scene, Expr *expr, Oid owner);
extern bool aim_reader_run(AimReader *reader, AimRunnable *runnable, Datum *value);
extern void aim_reader_recover(AimReader *reader);

#endif /* AIM_READER_H */
