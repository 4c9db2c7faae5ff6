/*
 * binding.c
 *		Binding shared blocks to this session, so that events can be matched against them.
 *
 * Blocks are shared, and each is self-contained.  A *binding* numbers the operands across all the
 * blocks, so that each is read once for an event.  It also holds what depends on functions and
 * privileges, and so is cached with the matrix, where the server's invalidation messages reach it.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "storage/lmgr.h"
#include "storage/sinval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/match/binding.h"
#include "matrix/rights.h"

/* A cache of one entry: the last role that was found able to read a whole relation. */
typedef struct Trust
{
	Oid role;
	Oid relid;
} Trust;

/* A route to fewer blocks saves less than probing them for many events at once does. */
#define AIM_MIN_ROUTED_BLOCKS 3

/* Give the operands of a block's axes from "first" to before "end" their numbers in the set. */
static void
number_operands(AimBoundBlock *bound, AimOperandSet *operands, int first, int end)
{
	for (int i = first; i < end; i++)
		bound->operands[i] =
			aim_operand_set_add(operands,
								aim_flat_at(bound->block, aim_block_axis(bound->block, i)->operand))
				->number;
}

/* Add to a set the ids of the campaigns that one word of a block's bitset has. */
static void
add_ids(AimIdSet *ids, const AimBlock *block, int word, uint64 bits)
{
	for (; bits != 0; bits &= bits - 1)
		aim_id_set_add(ids, aim_block_member(block, word * 64 + pg_rightmost_one_pos64(bits))->id,
					   CurrentMemoryContext);
}

/* Add a block to a binding.  Only its eager operands are numbered here, so that they come first. */
static void
add_block(AimBinding *binding, const AimBlock *block, AimOperandSet *operands)
{
	AimBoundBlock *bound = &binding->blocks[binding->nblocks++];
	const AimColumnRef *columns = aim_flat_at(block, block->columns);

	CHECK_FOR_INTERRUPTS();
	*bound = (AimBoundBlock){block, palloc(block->naxes * sizeof(int32))};
	binding->closes_profiles |= block->closes_profiles;
	binding->has_groups |= block->has_groups;
	binding->has_emit |= block->has_emit;
	for (int word = 0; word < AIM_BLOCK_WORDS; word++)
	{
		binding->has_on_update |= block->on_update[word] != 0;
		add_ids(&binding->on_change, block, word, block->on_change[word]);
		add_ids(&binding->on_change_and_update, block, word,
				block->on_change[word] & block->on_update[word]);
	}
	number_operands(bound, operands, 0, block->neager);
	for (int i = 0; i < block->ncolumns; i++)
		aim_match_desc_add_column(binding->desc, columns[i]);
}

/* Return true if the operand's column still has the typmod that it was compiled with. */
static bool
has_typmod(const AimMatchDesc *desc, const AimOperandSpec *spec)
{
	Oid relid = aim_condition_relation(desc->matrix, spec->column.scope);
	int32 typmod = spec->typmod;
	Oid type;
	Oid collation;

	if (OidIsValid(relid))
		get_atttypetypmodcoll(relid, (AttrNumber) spec->column.attno, &type, &typmod, &collation);
	return typmod == spec->typmod;
}

/* Work out how to read an operand, and add its column to the match descriptor. */
static AimBoundOperand
bind_operand(AimMatchDesc *desc, AimOperand *operand)
{
	const AimOperandSpec *spec = operand->spec;
	AimBoundOperand bound = {operand};
	const AimAttribute *attribute;

	if (spec->has_ordinals)
		bound.scalar = aim_scalar_describe(spec->type, spec->typmod);
	if (aim_operand_is_computed(spec))
		return bound;

	aim_match_desc_add_column(desc, spec->column);
	bound.is_missing = !aim_match_desc_locate(desc, spec->column, spec->type, &bound.place) ||
					   !has_typmod(desc, spec);
	attribute = bound.is_missing ? NULL : aim_condition_attribute(desc->matrix, spec->column);
	if (attribute != NULL && spec->has_ordinals && attribute->aggregate->ordinal != NULL)
		bound.attribute = attribute;
	return bound;
}

static void
bind_operands(AimBinding *binding, const AimOperandSet *operands)
{
	binding->noperands = list_length(operands->operands);
	binding->operands = palloc(binding->noperands * sizeof(AimBoundOperand));

	for (int i = 0; i < binding->noperands; i++)
	{
		AimOperand *operand = list_nth(operands->operands, i);

		CHECK_FOR_INTERRUPTS();
		binding->operands[i] = bind_operand(binding->desc, operand);
		binding->has_computed |= aim_operand_is_computed(operand->spec);
	}
}

/* Return true if the role may read all of a relation.  "last" caches a positive answer. */
static bool
reads_all(Trust *last, Oid role, Oid relid)
{
	if (!OidIsValid(role) ||
		((last->role != role || last->relid != relid) && !aim_role_reads_all(relid, role)))
		return false;
	*last = (Trust){role, relid};
	return true;
}

/*
 * Return true if the index may decide a campaign: its owner may read all that the index reads on
 * its behalf, and may delete the profiles that it closes.  Otherwise the executor runs the
 * campaign, so that nothing depends on a column before the privileges on it are checked.
 */
static bool
is_trusted(const AimMatchDesc *desc, const AimBlock *block, int bit, Trust *last)
{
	const AimBlockMember *member = aim_block_member(block, bit);
	const AimColumnRef *columns = aim_flat_at(block, member->columns);
	Oid owner = aim_block_campaign(block, bit)->owner;

	if (aim_block_campaign(block, bit)->closes_profile &&
		!aim_role_deletes_all(desc->matrix->relid, owner))
		return false;
	for (int i = 0; desc->ninputs > AIM_FIRST_OTHER_INPUT && i < member->ncolumns; i++)
		if (aim_scope_is_other_matrix(columns[i].scope) &&
			!reads_all(&last[0], owner, columns[i].scope))
			return false;
	return reads_all(&last[1], owner, desc->matrix->relid) &&
		   reads_all(&last[2], owner, desc->matrix->definition->source);
}

/* Find the campaigns of a block that must be left to the executor, whatever the index says. */
static void
find_untrusted(const AimBinding *binding, AimBoundBlock *bound)
{
	const AimBlock *block = bound->block;
	Trust last[3] = {0}; /* of another matrix, of this one, and of its source */

	CHECK_FOR_INTERRUPTS();
	bound->lacks_column = !binding->desc->is_complete;
	for (int i = 0; i < block->naxes; i++)
		bound->lacks_column |= binding->operands[bound->operands[i]].is_missing;

	for (int bit = 0; bit < block->ncampaigns; bit++)
	{
		if (aim_campaign_is_indexed(aim_block_campaign(block, bit)) &&
			(bound->lacks_column || !is_trusted(binding->desc, block, bit, last)))
		{
			bound->untrusted[bit / 64] |= aim_bit(bit);
			bound->has_untrusted = true;
		}
	}
}

/* Add a block that is on no route to the binding's "batched" or "unrouted" list. */
static void
list_off_route(AimBinding *binding, int number)
{
	const AimBoundBlock *bound = &binding->blocks[number];
	List **list = bound->block->neager == bound->block->naxes && !bound->has_untrusted
					  ? &binding->batched
					  : &binding->unrouted;

	*list = lappend_int(*list, number);
}

/* Decide how events reach each block: by a route, in batches, or one at a time. */
static void
find_routes(AimBinding *binding, AimOperandSet *operands)
{
	const AimBlock **routed = palloc0(binding->nblocks * sizeof(AimBlock *));
	ListCell *cell;

	for (int i = 0; i < binding->nblocks; i++)
	{
		if (binding->blocks[i].block->entry != AIM_NO_ENTRY && !binding->blocks[i].has_untrusted)
			routed[i] = binding->blocks[i].block;
		else
			list_off_route(binding, i);
	}

	foreach (cell, aim_routes_find(operands, routed, binding->nblocks))
	{
		AimRoute *route = lfirst(cell);

		if (route->nspans >= AIM_MIN_ROUTED_BLOCKS || !aim_operand_is_eager(route->operand->spec))
			binding->routes = lappend(binding->routes, route);
		else
			for (int i = 0; i < route->nspans; i++)
				list_off_route(binding, route->spans[i].block);
	}
}

/* Find the groups of these blocks in which some campaign fires only once it has been delivered. */
static void
find_delivered_groups(AimBinding *binding, const AimBlock *const *blocks, int nblocks)
{
	for (int number = 0; number < nblocks; number++)
	{
		for (int bit = 0; bit < blocks[number]->ncampaigns; bit++)
		{
			const AimCampaign *campaign = aim_block_campaign(blocks[number], bit);

			if (campaign->group != AIM_NO_GROUP && aim_campaign_is_delivered(campaign))
				aim_id_set_add(&binding->delivered_groups, campaign->group, CurrentMemoryContext);
		}
	}
}

/* Find the on_update campaigns that are not live.  Some updates are checked for those alone. */
static void
find_updates_not_live(AimBinding *binding)
{
	for (int number = 0; number < binding->nblocks; number++)
	{
		const AimBlock *block = binding->blocks[number].block;

		for (int bit = 0; bit < block->ncampaigns; bit++)
		{
			const AimCampaign *campaign = aim_block_campaign(block, bit);

			if ((block->on_update[bit / 64] & aim_bit(bit)) == 0 || campaign->mode == AIM_MODE_LIVE)
				continue;
			if (binding->on_update_not_live == NULL)
				binding->on_update_not_live =
					palloc0(sizeof(uint64) * AIM_BLOCK_WORDS * binding->nblocks);
			binding->on_update_not_live[number * AIM_BLOCK_WORDS + bit / 64] |= aim_bit(bit);
			if (campaign->mode == AIM_MODE_SHADOW)
				aim_id_set_add(&binding->on_update_shadows, campaign->id, CurrentMemoryContext);
		}
	}
}

/* Make a binding of some blocks in the current memory context, skipping any with no conjunct. */
static AimBinding *
bind_blocks(AimMatrix *matrix, const AimBlock *const *blocks, int nblocks, bool is_timed)
{
	AimBinding *binding = palloc0(sizeof(AimBinding));
	AimOperandSet *operands = aim_operand_set_create();
	AimBoundBlock *end;

	binding->desc = aim_match_desc_create(matrix);
	binding->desc->is_timed = is_timed;
	binding->shortest_absence_us = PG_INT64_MAX;
	binding->shortest_within_us = PG_INT64_MAX;
	binding->blocks = palloc(nblocks * sizeof(AimBoundBlock));
	for (int i = 0; i < nblocks; i++)
		if (blocks[i]->nplanes > 0)
			add_block(binding, blocks[i], operands);
	binding->neager = list_length(operands->operands);

	end = binding->blocks + binding->nblocks;
	for (AimBoundBlock *bound = binding->blocks; bound < end; bound++)
		number_operands(bound, operands, bound->block->neager, bound->block->naxes);
	bind_operands(binding, operands);
	aim_match_desc_finish(binding->desc);

	for (AimBoundBlock *bound = binding->blocks; bound < end; bound++)
	{
		bound->is_one_of_many = binding->nblocks > 1;
		find_untrusted(binding, bound);
	}
	find_routes(binding, operands);
	find_delivered_groups(binding, blocks, nblocks);
	if (binding->has_on_update)
		find_updates_not_live(binding);
	return binding;
}

/*
 * Compile a list of AimCampaign into blocks.  If "is_timed" is set, they are compiled as if checked
 * on events.
 */
static const AimBlock **
compile_blocks(AimMatrix *matrix, const List *campaigns, bool is_timed, int *nblocks)
{
	AimOperandSet *operands = aim_operand_set_create();
	const AimBlock **blocks;

	*nblocks = (list_length(campaigns) + AIM_BLOCK_CAMPAIGNS - 1) / AIM_BLOCK_CAMPAIGNS;
	blocks = palloc(*nblocks * sizeof(AimBlock *));
	for (int i = 0, next = 0; i < *nblocks; i++)
	{
		List *members = NIL;

		for (; next < list_length(campaigns) && list_length(members) < AIM_BLOCK_CAMPAIGNS; next++)
		{
			const AimCampaign *campaign = list_nth(campaigns, next);
			AimCampaign *copy =
				memcpy(palloc(campaign->size_bytes), campaign, campaign->size_bytes);

			copy->check_every_us = AIM_ON_EVENTS;
			copy->has_at_end_of &= !is_timed;
			members = lappend(members, aim_compiled_create(copy, next));
		}
		aim_compile_all(matrix, operands, members);
		blocks[i] = aim_block_build(members, NULL);
	}
	return blocks;
}

static int
compare_stateful(const ListCell *a, const ListCell *b)
{
	return aim_id_compare(&((const AimStateful *) lfirst(a))->campaign->id,
						  &((const AimStateful *) lfirst(b))->campaign->id);
}

static AimStateful *
find_in_list(const List *list, int64 id)
{
	AimStateful wanted = {&(AimCampaign){.id = id}};
	const ListCell *found =
		list != NIL
			? bsearch(&(ListCell){.ptr_value = &wanted}, list->elements, list->length,
					  sizeof(ListCell), (int (*)(const void *, const void *)) compare_stateful)
			: NULL;

	return found != NULL ? lfirst(found) : NULL;
}

/*
 * Return the entry of a binding's pattern or campaign with at_end_of, or NULL if it has none with
 * this id.
 */
AimStateful *
aim_binding_find_stateful(const AimBinding *binding, int64 id)
{
	AimStateful *pattern = find_in_list(binding->patterns, id);

	return pattern != NULL ? pattern : find_in_list(binding->at_end, id);
}

static List *
add_stateful(List *list, AimStateful stateful)
{
	return lappend(list, memcpy(palloc(sizeof(stateful)), &stateful, sizeof(stateful)));
}

/* List the patterns of a binding's blocks. */
static void
bind_patterns(AimBinding *binding)
{
	for (int number = 0; number < binding->nblocks; number++)
	{
		const AimBlock *block = binding->blocks[number].block;

		for (int bit = 0; bit < block->ncampaigns; bit++)
		{
			const AimCampaign *campaign = aim_block_campaign(block, bit);
			AimPatternSummary summary = aim_block_member(block, bit)->summary;

			if (!campaign->is_pattern || campaign->mode == AIM_MODE_OFF)
				continue;
			binding->patterns =
				add_stateful(binding->patterns,
							 (AimStateful){campaign, number * AIM_BLOCK_CAMPAIGNS + bit, summary});
			if (summary.within_us > 0)
				binding->shortest_within_us = Min(binding->shortest_within_us, summary.within_us);
			if (summary.matches_at_limit)
				binding->shortest_absence_us =
					Min(binding->shortest_absence_us, Min(summary.within_us, PG_INT64_MAX - 1));
		}
	}
	list_sort(binding->patterns, compare_stateful);
}

/*
 * List the campaigns with at_end_of among some blocks, which have no conjuncts there, and bind
 * them.
 */
static void
bind_ends(AimBinding *binding, const AimBlock *const *blocks, int nblocks)
{
	List *campaigns = NIL;
	AimBinding *ends;

	for (int number = 0; number < nblocks; number++)
	{
		for (int bit = 0; bit < blocks[number]->ncampaigns; bit++)
		{
			const AimCampaign *campaign = aim_block_campaign(blocks[number], bit);

			if (!campaign->has_at_end_of || campaign->mode == AIM_MODE_OFF)
				continue;
			binding->at_end = add_stateful(binding->at_end, (AimStateful){campaign, -1});
			campaigns = lappend(campaigns, unconstify(AimCampaign *, campaign));
		}
	}
	if (campaigns == NIL)
		return;
	list_sort(binding->at_end, compare_stateful);

	ends = binding->end_binding = aim_binding_for_timers(binding->desc->matrix, campaigns);
	binding->closes_profiles |= ends->closes_profiles;
	for (int number = 0; number < ends->nblocks; number++)
		for (int bit = 0; bit < ends->blocks[number].block->ncampaigns; bit++)
			find_in_list(binding->at_end, aim_block_member(ends->blocks[number].block, bit)->id)
				->position = number * AIM_BLOCK_CAMPAIGNS + bit;
}

/* Bind the blocks of campaigns that are not timers, in the current memory context. */
static AimBinding *
bind_for_events(AimMatrix *matrix, const AimBlock *const *blocks, int nblocks)
{
	AimBinding *binding = bind_blocks(matrix, blocks, nblocks, false);

	bind_patterns(binding);
	bind_ends(binding, blocks, nblocks);
	return binding;
}

/*
 * Return the matrix's cached binding if it has this serial and is still good.  Otherwise free it,
 * and return NULL.
 */
static AimBinding *
find_cached(AimMatrix *matrix, uint64 serial)
{
	AimBinding *binding = matrix->campaigns;

	if (likely(binding != NULL && binding->serial == serial && aim_match_desc_lock(binding->desc) &&
			   (binding->end_binding == NULL || aim_match_desc_lock(binding->end_binding->desc))))
		return binding;

	/* No statement can be using it, since none can begin while events are being matched. */
	matrix->campaigns = NULL;
	if (binding != NULL)
		MemoryContextDelete(binding->desc->context);
	return NULL;
}

/*
 * Switch to a new memory context for a binding that is to be cached, and return the previous one.
 */
static MemoryContext
begin_cached(void)
{
	return MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "aim campaigns", ALLOCSET_START_SMALL_SIZES));
}

/* Cache a binding that was made after begin_cached(), and switch back to "caller". */
static AimBinding *
end_cached(AimBinding *binding, uint64 serial, MemoryContext caller)
{
	AimMatrix *matrix = binding->desc->matrix;

	binding->serial = serial;
	MemoryContextSetParent(MemoryContextSwitchTo(caller), matrix->context);
	return matrix->campaigns = binding;
}

/* Return the matrix's binding of this index version. */
static AimBinding *
bind_index_version(AimMatrix *matrix, const AimIndexVersion *index_version)
{
	AimBinding *binding = find_cached(matrix, index_version->serial);
	MemoryContext caller;

	if (likely(binding != NULL))
		return binding;
	caller = begin_cached();
	return end_cached(
		bind_for_events(matrix, index_version->index.blocks, index_version->index.nblocks),
		index_version->serial, caller);
}

/*
 * Return the binding of a locked matrix's campaigns, and lock all that they read.  Sets
 * "*index_version", which the caller must close.  The binding is good until the next call for this
 * matrix.
 */
AimBinding *
aim_binding_open(AimMatrixHandle *handle, AimMatrix *matrix, AimIndexVersion **index_version)
{
	for (bool is_first = true;; is_first = false)
	{
		AimBinding *binding;

		*index_version = aim_index_version_open(handle, matrix);
		binding = bind_index_version(matrix, *index_version);
		if (binding->desc->dimension_attnos != NULL ||
			(binding->end_binding != NULL && binding->end_binding->desc->dimension_attnos != NULL))
			LockRelationOid(matrix->definition->dimension, AccessShareLock);

		/*
		 * Start again if a broken campaign can be compiled by now, or the index version is out of
		 * date.  Taking the locks may have waited for DDL on what the campaigns read, and that
		 * transaction may have deleted the campaigns first.
		 */
		if (is_first && aim_index_can_be_mended(matrix, &(*index_version)->index))
			aim_index_version_retire(*index_version);
		else if (likely(is_first ? aim_index_version_is_current(*index_version)
								 : !aim_index_version_is_obsolete(*index_version)))
			return binding;
		aim_index_version_close(*index_version);
	}
}

/*
 * Compile and bind a list of AimCampaign in the current memory context, to be checked without an
 * event.
 */
AimBinding *
aim_binding_for_timers(AimMatrix *matrix, const List *campaigns)
{
	int nblocks;
	const AimBlock **blocks = compile_blocks(matrix, campaigns, true, &nblocks);

	return bind_blocks(matrix, blocks, nblocks, true);
}

/*
 * Compile and bind a list of AimCampaign in the current memory context, without the shared index.
 * All or none of them must be timers.
 */
AimBinding *
aim_binding_for(AimMatrix *matrix, const List *campaigns)
{
	const AimBlock **blocks;
	int nblocks;

	if (campaigns != NIL &&
		((const AimCampaign *) linitial(campaigns))->check_every_us != AIM_ON_EVENTS)
		return aim_binding_for_timers(matrix, campaigns);
	blocks = compile_blocks(matrix, campaigns, false, &nblocks);
	return bind_for_events(matrix, blocks, nblocks);
}

/*
 * Like aim_binding_open(), on a standby.  No commit announces a change there, so the binding is
 * this session's own, and is made anew when a row of the matrix's campaigns or any catalog has
 * changed.
 */
AimBinding *
aim_binding_open_on_standby(AimMatrix *matrix)
{
	AimCampaignScan scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	uint64 serial = SharedInvalidMessageCounter;
	List *campaigns = NIL;
	AimBinding *binding;
	MemoryContext caller;

	while (aim_campaign_scan_next(&scan))
		serial = hash_combine64(serial, aim_campaign_scan_stamp(&scan));
	aim_campaign_scan_end(&scan);

	/* The serials of index versions count up from 1. */
	serial |= UINT64CONST(1) << 63;
	if ((binding = find_cached(matrix, serial)) != NULL)
		return binding;

	caller = begin_cached();
	scan = aim_campaign_scan_begin(matrix->relid, AccessShareLock);
	while (aim_campaign_scan_next(&scan))
		if (aim_campaign_scan_peek(&scan)->check_every_us == AIM_ON_EVENTS)
			campaigns = lappend(campaigns, aim_campaign_scan_read(&scan));
	aim_campaign_scan_end(&scan);
	return end_cached(aim_binding_for(matrix, campaigns), serial, caller);
}
