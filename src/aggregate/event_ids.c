/*
 * event_ids.c
 *		The ids of the events that a profile has recently taken, and what those events fired.
 *
 * An id counts until event_id_ttl has passed by two clocks: from its event's time to the profile's
 * newest event, and from its event's arrival to the present.  While it counts by arrival, it
 * outlasts a profile that is closed or has been idle.
 *
 * Ids are kept in trees like the time tree, but ordered by hash.  Such a tree cannot drop its
 * oldest entries, so there are two generations.  Each time both clocks have moved on by
 * event_id_ttl, the older generation can have no id left that counts, and is released as a whole.
 * That holds up to twice the ids that matter, and spares a second index by time.
 *
 * Each firing of an event is a further entry with the event's id and times, and so goes with it.
 *
 * Ids are of types whose values are equal only if their bytes are, so no type's code runs here.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"

#include "aggregate/event_ids.h"

/* An arrival that is this much before the last one means that the clock has been set back. */
#define AIM_ARRIVAL_SLACK_US USECS_PER_MINUTE

/*
 * The words from AimEventIds.clock_word on.  They hold times, as aim_time_to_word() gives them.  So
 * does AIM_EVENT_IDS_WORD, which has the newest event time when the newer generation began.
 */
enum
{
	CLOCK_LAST_ARRIVAL,
	CLOCK_GENERATION_ARRIVAL, /* the last arrival when the newer generation began */
	CLOCK_EARLIER_NEWEST,	  /* the newest event time from before the profile was last reset */
};

StaticAssertDecl(CLOCK_EARLIER_NEWEST + 1 == AIM_EVENT_IDS_CLOCK_WORDS, "each word has a name");

/*
 * The box of an entry.  The id comes first in "data".  For a firing, that is followed without
 * padding by a FiringHead, and by the campaign's name, score and reward as C strings.  For an event
 * that has bypassed the campaigns, it is followed by one zero byte.
 */
typedef struct Entry
{
	TimestampTz time;
	TimestampTz arrived_at;
	char data[FLEXIBLE_ARRAY_MEMBER];
} Entry;

typedef struct FiringHead
{
	int64 id;
	int32 version;
	int32 priority;
} FiringHead;

/* A visit of the entries that count, for one id or for all. */
typedef struct Search
{
	const AimScalar *scalar;
	const void *id; /* NULL for all */
	TimestampTz time_after;
	TimestampTz arrived_after;
	AimEventIdVisitor visit;
	void *arg;
} Search;

/* Leave the states of inner nodes empty, since ids are only searched and never added up. */
static void
merge_nothing(const AimAccumulator *acc, AimPartial *into, const AimPartial *later)
{
}

static const AimAccumulatorKind id_accumulator = {.merge = merge_nothing};

/*
 * Describe how a matrix keeps event ids; the result is palloc'd.  "input" is the position of the id
 * among the matrix's inputs, and must be of AIM_FORM_OPAQUE.
 */
AimEventIds *
aim_event_ids_create(int input, const AimScalar *scalar, int64 ttl_us, int clock_word)
{
	AimEventIds *ids = palloc(sizeof(AimEventIds));

	ids->ttl_us = ttl_us;
	ids->clock_word = clock_word;
	for (int i = 0; i < AIM_EVENT_IDS_GENERATIONS; i++)
		ids->generations[i] = (AimAccumulator){.input = input,
											   .kind = &id_accumulator,
											   .scalar = scalar,
											   .has_tree = true,
											   .extra = AIM_EVENT_IDS_REF + i};
	return ids;
}

/* Set *entry to an event's own entry, which borrows its id.  Return false if it has no id. */
bool
aim_event_ids_entry_of(const AimEventIds *ids, const AimInputs *inputs, AimEventId *entry)
{
	const AimAccumulator *acc = &ids->generations[0];

	if (!aim_accumulator_takes(acc, inputs))
		return false;
	*entry = (AimEventId){aim_accumulator_boxed_input(acc, inputs), inputs->time,
						  inputs->arrived_at, inputs->bypassed_campaigns};
	return true;
}

static AimTree
generation(const AimEventIds *ids, AimPool *pool, AimObject *version, int number)
{
	return (AimTree){&ids->generations[number], pool, &version->refs[AIM_EVENT_IDS_REF + number]};
}

static inline TimestampTz
get_clock(const AimEventIds *ids, AimObject *version, int number)
{
	return aim_time_from_word(aim_version_words(version)[ids->clock_word + number]);
}

static inline void
set_clock(const AimEventIds *ids, AimObject *version, int number, TimestampTz time)
{
	aim_version_words(version)[ids->clock_word + number] = aim_time_to_word(time);
}

/* Return the newest event time by which a version's ids expire.  A reset does not set it back. */
TimestampTz
aim_event_ids_newest(const AimEventIds *ids, AimObject *version)
{
	return Max(aim_version_words(version)[AIM_WORD_LAST_EVENT_AT],
			   get_clock(ids, version, CLOCK_EARLIER_NEWEST));
}

/* Give a version that is being decoded what aim_event_ids_newest() returned for the original. */
void
aim_event_ids_set_newest(const AimEventIds *ids, AimObject *version, TimestampTz newest)
{
	set_clock(ids, version, CLOCK_EARLIER_NEWEST, newest);
}

/* Hash an id.  An integer is its own hash, which keeps rising ids at the cheap end of the tree. */
static int64
hash_id(const AimScalar *scalar, const void *id)
{
	if (scalar->by_value)
		return aim_scalar_to_ordinal(scalar, aim_scalar_unbox(scalar, id));
	return (int64) hash_bytes_extended(id, (int) aim_scalar_box_bytes(scalar, id), 0);
}

/* Return an entry as a palloc'd box. */
static AimBox
pack(const AimScalar *scalar, const AimEventId *entry)
{
	const char *texts[] = {entry->campaign, entry->score != NULL ? entry->score : "",
						   entry->reward != NULL ? entry->reward : ""};
	FiringHead head = {entry->firing_id, entry->version, entry->priority};
	Size id_bytes = aim_scalar_box_bytes(scalar, entry->id);
	Size size_bytes = offsetof(Entry, data) + id_bytes;
	Entry *box;
	char *next;

	if (entry->campaign != NULL)
		size_bytes +=
			sizeof(head) + strlen(texts[0]) + strlen(texts[1]) + strlen(texts[2]) + lengthof(texts);
	else if (entry->bypassed_campaigns)
		size_bytes++;
	box = palloc(size_bytes);
	box->time = entry->time;
	box->arrived_at = entry->arrived_at;
	memcpy(box->data, entry->id, id_bytes);
	if (entry->campaign == NULL)
	{
		if (entry->bypassed_campaigns)
			box->data[id_bytes] = '\0';
		return (AimBox){box, size_bytes};
	}

	next = (char *) memcpy(box->data + id_bytes, &head, sizeof(head)) + sizeof(head);
	for (int i = 0; i < lengthof(texts); i++)
		next += strlen(memcpy(next, texts[i], strlen(texts[i]) + 1)) + 1;
	return (AimBox){box, size_bytes};
}

/* Return the entry in a box.  It points into that. */
static AimEventId
unpack(const AimScalar *scalar, AimBox box)
{
	const Entry *packed = box.data;
	const char *firing = packed->data + aim_scalar_box_bytes(scalar, packed->data);
	Size rest_bytes = (const char *) box.data + box.size_bytes - firing;
	AimEventId entry = {packed->data, packed->time, packed->arrived_at, rest_bytes == 1};

	if (rest_bytes > 1)
	{
		FiringHead head;

		memcpy(&head, firing, sizeof(head));
		entry.firing_id = head.id;
		entry.version = head.version;
		entry.priority = head.priority;
		entry.campaign = firing + sizeof(head);
		entry.score = entry.campaign + strlen(entry.campaign) + 1;
		entry.reward = entry.score + strlen(entry.score) + 1;
		if (*entry.score == '\0')
			entry.score = NULL;
		if (*entry.reward == '\0')
			entry.reward = NULL;
	}
	return entry;
}

static bool
is_same_id(const AimScalar *scalar, const void *a, const void *b)
{
	Size size_bytes = aim_scalar_box_bytes(scalar, a);

	return scalar->by_value ||
		   (size_bytes == aim_scalar_box_bytes(scalar, b) && memcmp(a, b, size_bytes) == 0);
}

/* An AimTreeVisitor: pass an entry on to a Search's visitor, if it is one that is sought. */
static void
visit_if_sought(TimestampTz hash, const AimPartial *partial, void *arg)
{
	const Search *search = arg;
	AimEventId entry = unpack(search->scalar, partial->box);

	if ((entry.time > search->time_after || entry.arrived_at > search->arrived_after) &&
		(search->id == NULL || is_same_id(search->scalar, search->id, entry.id)))
		search->visit(&entry, search->arg);
}

/* Begin a search for the entries that count at the later of "now" and the last arrival. */
static Search
begin_search(const AimEventIds *ids, AimObject *version, TimestampTz now, AimEventIdVisitor visit,
			 void *arg)
{
	TimestampTz last_arrival = get_clock(ids, version, CLOCK_LAST_ARRIVAL);

	return (Search){
		.scalar = ids->generations[0].scalar,
		.time_after = aim_time_before(aim_event_ids_newest(ids, version), ids->ttl_us),
		.arrived_after = aim_time_before(Max(now, last_arrival), ids->ttl_us),
		.visit = visit,
		.arg = arg,
	};
}

/* Run a search.  The entries of one id are visited in the order in which they were added. */
static void
run_search(const AimEventIds *ids, AimPool *pool, AimObject *version, Search *search)
{
	int64 first = search->id != NULL ? hash_id(search->scalar, search->id) : PG_INT64_MIN;
	int64 last = search->id != NULL ? first : PG_INT64_MAX;

	for (int i = AIM_EVENT_IDS_GENERATIONS - 1; i >= 0; i--)
	{
		AimTree tree = generation(ids, pool, version, i);

		aim_tree_visit_range(&tree, first, last, visit_if_sought, search);
	}
}

static void
set_found(const AimEventId *entry, void *found)
{
	*(bool *) found = true;
}

/*
 * Return whether an event repeats an id that still counts.  An event without an id gives false.  If
 * the profile "is_gone", as a closed or idle one is, its ids count only by their arrival.
 */
bool
aim_event_ids_contains(const AimEventIds *ids, AimPool *pool, AimObject *version,
					   const AimInputs *inputs, bool is_gone)
{
	bool found = false;
	Search search = begin_search(ids, version, inputs->arrived_at, set_found, &found);
	AimEventId entry;

	if (!aim_event_ids_entry_of(ids, inputs, &entry))
		return false;
	search.id = entry.id;
	if (is_gone)
		search.time_after = DT_NOEND;
	run_search(ids, pool, version, &search);
	return found;
}

static void
append_entry(const AimEventId *entry, void *entries)
{
	*(List **) entries =
		lappend(*(List **) entries, memcpy(palloc(sizeof(AimEventId)), entry, sizeof(AimEventId)));
}

/* Add an id's entry to an AimAnswer.  An earlier event may have had the id too, before that
 * expired. */
static void
add_to_answer(const AimEventId *entry, void *arg)
{
	AimAnswer *answer = arg;

	if (entry->campaign != NULL)
		append_entry(entry, &answer->firings);
	else
		*answer = (AimAnswer){entry->bypassed_campaigns || entry->arrived_at == DT_NOBEGIN};
}

/*
 * Return the answer to the earlier event that has the same id as this one.  Its firings point into
 * the version.
 */
AimAnswer
aim_event_ids_answer(const AimEventIds *ids, AimPool *pool, AimObject *version,
					 const AimInputs *inputs)
{
	AimAnswer answer = {0};
	Search search = begin_search(ids, version, inputs->arrived_at, add_to_answer, &answer);

	search.id = aim_accumulator_boxed_input(&ids->generations[0], inputs);
	run_search(ids, pool, version, &search);
	return answer;
}

/* Return whether a version holds any ids, expired or not.  "ids" may be NULL, for none. */
bool
aim_event_ids_exist(const AimEventIds *ids, const AimObject *version)
{
	return ids != NULL && (version->refs[AIM_EVENT_IDS_REF] != AIM_NO_REF ||
						   version->refs[AIM_EVENT_IDS_REF + 1] != AIM_NO_REF);
}

/* Return whether a version has an id that counts by its arrival at "now".  "ids" may be NULL. */
bool
aim_event_ids_are_recent(const AimEventIds *ids, AimObject *version, TimestampTz now)
{
	return ids != NULL &&
		   get_clock(ids, version, CLOCK_LAST_ARRIVAL) > aim_time_before(now, ids->ttl_us);
}

/* Call "visit" for each of a version's entries that counted at its last arrival. */
void
aim_event_ids_visit(const AimEventIds *ids, AimPool *pool, AimObject *version,
					AimEventIdVisitor visit, void *arg)
{
	Search search = begin_search(ids, version, DT_NOBEGIN, visit, arg);

	run_search(ids, pool, version, &search);
}

/*
 * Return true if a version has certainly not taken the event of an entry from another version: it
 * lacks the id, and would not have let go of it yet.
 */
bool
aim_event_ids_lack(const AimEventIds *ids, AimPool *pool, AimObject *version,
				   const AimEventId *entry)
{
	bool found = false;
	Search search = begin_search(ids, version, DT_NOBEGIN, set_found, &found);

	if (entry->time <= search.time_after)
		return false;
	search.id = entry->id;
	search.time_after = DT_NOBEGIN;
	run_search(ids, pool, version, &search);
	return !found;
}

/* Note that the newer generation begins now. */
static void
date_generation(const AimEventIds *ids, AimObject *version)
{
	aim_version_words(version)[AIM_EVENT_IDS_WORD] =
		aim_time_to_word(aim_event_ids_newest(ids, version));
	set_clock(ids, version, CLOCK_GENERATION_ARRIVAL, get_clock(ids, version, CLOCK_LAST_ARRIVAL));
}

/* Add an entry to the newer generation.  The version's last_event_at must have been set. */
void
aim_event_ids_add(const AimEventIds *ids, AimPool *pool, AimObject *version,
				  const AimEventId *entry)
{
	AimTree tree = generation(ids, pool, version, 0);
	AimPartial partial = {.box = pack(tree.acc->scalar, entry)};

	if (entry->arrived_at > get_clock(ids, version, CLOCK_LAST_ARRIVAL))
		set_clock(ids, version, CLOCK_LAST_ARRIVAL, entry->arrived_at);
	if (!aim_event_ids_exist(ids, version))
		date_generation(ids, version);
	aim_tree_insert(&tree, hash_id(tree.acc->scalar, entry->id), &partial, false);
	pfree(partial.box.data);
}

/* The entries of a version, copied out of it as a list of AimBox. */
typedef struct Copies
{
	const AimScalar *scalar;
	List *boxes;
} Copies;

static void
copy_entry(const AimEventId *entry, void *arg)
{
	Copies *copies = arg;
	AimBox *box = palloc(sizeof(AimBox));

	CHECK_FOR_INTERRUPTS();
	*box = pack(copies->scalar, entry);
	copies->boxes = lappend(copies->boxes, box);
}

/*
 * List palloc'd copies of the entries that aim_event_ids_visit() would show.  An event's own entry
 * is left out if the next one supersedes it.
 */
List *
aim_event_ids_copy(const AimEventIds *ids, AimPool *pool, AimObject *version)
{
	Copies copies = {ids->generations[0].scalar};
	List *entries = NIL;
	ListCell *cell;

	aim_event_ids_visit(ids, pool, version, copy_entry, &copies);
	foreach (cell, copies.boxes)
	{
		AimEventId entry = unpack(copies.scalar, *(AimBox *) lfirst(cell));
		AimEventId *last = entries != NIL ? llast(entries) : NULL;

		if (last != NULL && last->campaign == NULL && entry.campaign == NULL &&
			hash_id(copies.scalar, last->id) == hash_id(copies.scalar, entry.id) &&
			is_same_id(copies.scalar, last->id, entry.id))
			*last = entry;
		else
			append_entry(&entry, &entries);
	}
	list_free_deep(copies.boxes);
	return entries;
}

/*
 * Set each event time among a version's ids that is later than "time" to that, and each arrival
 * that is later than "arrived_at".  Leaves garbage in the current memory context.
 */
void
aim_event_ids_move_back(const AimEventIds *ids, AimPool *pool, AimObject *version, TimestampTz time,
						TimestampTz arrived_at)
{
	Copies copies = {ids->generations[0].scalar};
	ListCell *cell;

	aim_event_ids_visit(ids, pool, version, copy_entry, &copies);
	for (int i = 0; i < AIM_EVENT_IDS_GENERATIONS; i++)
		aim_object_replace(pool, &version->refs[AIM_EVENT_IDS_REF + i], AIM_NO_REF);
	set_clock(ids, version, CLOCK_LAST_ARRIVAL, DT_NOBEGIN);
	if (get_clock(ids, version, CLOCK_EARLIER_NEWEST) > time)
		set_clock(ids, version, CLOCK_EARLIER_NEWEST, time);

	foreach (cell, copies.boxes)
	{
		AimEventId entry = unpack(copies.scalar, *(AimBox *) lfirst(cell));

		CHECK_FOR_INTERRUPTS();
		entry.time = Min(entry.time, time);
		entry.arrived_at = Min(entry.arrived_at, arrived_at);
		aim_event_ids_add(ids, pool, version, &entry);
	}
}

/* Return whether both clocks have moved on by event_id_ttl since the newer generation began. */
static bool
generation_is_over(const AimEventIds *ids, AimObject *version)
{
	return aim_time_from_word(aim_version_words(version)[AIM_EVENT_IDS_WORD]) <=
			   aim_time_before(aim_event_ids_newest(ids, version), ids->ttl_us) &&
		   get_clock(ids, version, CLOCK_GENERATION_ARRIVAL) <=
			   aim_time_before(get_clock(ids, version, CLOCK_LAST_ARRIVAL), ids->ttl_us);
}

/*
 * Remember the id of an event that has just been applied to the version, and start a new generation
 * if the newer one is over.
 */
void
aim_event_ids_remember(const AimEventIds *ids, AimPool *pool, AimObject *version,
					   const AimInputs *inputs)
{
	AimRef *roots = &version->refs[AIM_EVENT_IDS_REF];
	AimEventId entry;

	if (aim_event_ids_entry_of(ids, inputs, &entry))
	{
		/* Ids that arrived in the future would keep all later ones until it had come. */
		if (unlikely(entry.arrived_at < aim_time_before(get_clock(ids, version, CLOCK_LAST_ARRIVAL),
														AIM_ARRIVAL_SLACK_US)) &&
			entry.arrived_at != DT_NOBEGIN)
			aim_event_ids_move_back(ids, pool, version, DT_NOEND, entry.arrived_at);
		aim_event_ids_add(ids, pool, version, &entry);
	}
	if (generation_is_over(ids, version))
	{
		aim_object_replace(pool, &roots[1], roots[0]);
		roots[0] = AIM_NO_REF;
		date_generation(ids, version);
	}
}

/* Do aim_version_reset(), but keep the event ids.  "ids" may be NULL, for none. */
void
aim_event_ids_reset_profile(const AimEventIds *ids, AimPool *pool, AimObject *version)
{
	int64 *words = aim_version_words(version);
	int64 clocks[AIM_EVENT_IDS_CLOCK_WORDS];
	AimRef roots[AIM_EVENT_IDS_GENERATIONS];
	int64 generation_time;

	if (ids == NULL)
	{
		aim_version_reset(pool, version);
		return;
	}
	aim_event_ids_set_newest(ids, version, aim_event_ids_newest(ids, version));
	generation_time = words[AIM_EVENT_IDS_WORD];
	memcpy(clocks, words + ids->clock_word, sizeof(clocks));
	memcpy(roots, version->refs + AIM_EVENT_IDS_REF, sizeof(roots));
	memset(version->refs + AIM_EVENT_IDS_REF, 0, sizeof(roots));

	aim_version_reset(pool, version);

	words[AIM_EVENT_IDS_WORD] = generation_time;
	memcpy(words + ids->clock_word, clocks, sizeof(clocks));
	memcpy(version->refs + AIM_EVENT_IDS_REF, roots, sizeof(roots));
}
