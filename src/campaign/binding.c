/*
 * binding.c
 *		What a session derives from blocks in order to match events against them.
 *
 * Blocks are shared, and each stands on its own.  A binding numbers their values across all of
 *them. It also has what depends on functions and privileges, and is kept with the matrix, where the
 * server's invalidation messages reach it.
 */
#include "postgres.h"

#include "storage/lmgr.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "campaign/binding.h"
#include "catalog/cache.h"

/* The last role that was found to read a whole relation. */
typedef struct Trust
{
	Oid role;
	Oid relid;
} Trust;

static void
number_values(AimBoundBlock *bound, AimValueSet *values, AimScene *scene)
{
	const AimBlock *block = bound->block;
	const AimColumnRef *columns = aim_flat_at(block, block->columns);

	for (int i = 0; i < block->ncolumns; i++)
		aim_scene_add_column(scene, columns[i]);

	bound->values = palloc(block->naxes * sizeof(int32));
	for (int i = 0; i < block->naxes; i++)
		bound->values[i] =
			aim_value_set_add(values, aim_flat_at(block, aim_block_axis(block, i)->value))->number;
}

static bool
has_typmod(const AimScene *scene, const AimValueSpec *spec)
{
	Oid relid = aim_condition_relation(scene->matrix, spec->column.scope);
	int32 typmod = spec->typmod;
	Oid type;
	Oid collation;

	if (OidIsValid(relid))
		get_atttypetypmodcoll(relid, (AttrNumber) spec->column.attno, &type, &typmod, &collation);
	return typmod == spec->typmod;
}

static AimBoundValue
bind_value(AimScene *scene, AimValue *value)
{
	const AimValueSpec *spec = value->spec;
	AimBoundValue bound = {value};
	const AimAttribute *attribute;

	if (spec->has_ordinals)
		bound.scalar = aim_scalar_describe(spec->type, spec->typmod);
	if (aim_value_is_computed(spec))
		return bound;

	aim_scene_add_column(scene, spec->column);
	bound.is_missing = !aim_scene_locate(scene, spec->column, spec->type, &bound.place) ||
					   !has_typmod(scene, spec);
	attribute = bound.is_missing ? NULL : aim_value_attribute(scene->matrix, spec->column);
	if (attribute != NULL && spec->has_ordinals && attribute->aggregate->ordinal != NULL)
		bound.attribute = attribute;
	return bound;
}

static void
bind_values(AimBinding *binding, const AimValueSet *values)
{
	binding->nvalues = list_length(values->values);
	binding->values = palloc(binding->nvalues * sizeof(AimBoundValue));
	binding->quick = palloc(binding->nvalues * sizeof(int));
	for (int i = 0; i < binding->nvalues; i++)
	{
		AimValue *value = list_nth(values->values, i);

		binding->values[i] = bind_value(binding->scene, value);
		binding->has_computed |= aim_value_is_computed(value->spec);
		if (aim_value_is_quick(value->spec) && !binding->values[i].is_missing)
			binding->quick[binding->nquick++] = i;
	}
}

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
 * May its owner read all that the index reads on its behalf?  If not, the executor runs it, so that
 * nothing depends on a column before the privileges on it are checked.
 */
static bool
is_trusted(const AimScene *scene, const AimBlock *block, int bit, Trust *last)
{
	const AimBlockMember *member = aim_block_member(block, bit);
	const AimColumnRef *columns = aim_flat_at(block, member->columns);
	Oid owner = aim_block_campaign(block, bit)->owner;

	for (int i = 0; scene->nsubjects > AIM_FIRST_OTHER_SUBJECT && i < member->ncolumns; i++)
		if (aim_scope_is_other_matrix(columns[i].scope) &&
			!reads_all(&last[0], owner, columns[i].scope))
			return false;
	return reads_all(&last[1], owner, scene->matrix->relid) &&
		   reads_all(&last[2], owner, scene->matrix->definition->source);
}

static void
find_distrusted(const AimBinding *binding, AimBoundBlock *bound)
{
	const AimBlock *block = bound->block;

	Trust last[3] = {0};

	bound->lacks_column = !binding->scene->is_complete;
	for (int i = 0; i < block->naxes; i++)
		bound->lacks_column |= binding->values[bound->values[i]].is_missing;

	for (int bit = 0; bit < block->ncampaigns; bit++)
	{
		if (aim_block_campaign(block, bit)->mode != AIM_MODE_OFF &&
			(bound->lacks_column || !is_trusted(binding->scene, block, bit, last)))
		{
			bound->distrusted[bit / 64] |= aim_bit(bit);
			bound->has_distrusted = true;
		}
	}
}

/* In the current memory context. */
static AimBinding *
bind_blocks(AimMatrix *matrix, const AimBlock *const *blocks, int nblocks)
{
	AimBinding *binding = palloc0(sizeof(AimBinding));
	const AimBlock **routed = palloc0(nblocks * sizeof(AimBlock *));
	AimValueSet *values = aim_value_set_create();

	binding->scene = aim_scene_create(matrix);
	binding->blocks = palloc0(nblocks * sizeof(AimBoundBlock));
	for (int i = 0; i < nblocks; i++)
	{
		if (blocks[i]->nplanes == 0)
			continue;
		binding->blocks[binding->nblocks].block = blocks[i];
		number_values(&binding->blocks[binding->nblocks++], values, binding->scene);
	}
	bind_values(binding, values);
	aim_scene_finish(binding->scene);

	for (int i = 0; i < binding->nblocks; i++)
	{
		AimBoundBlock *bound = &binding->blocks[i];

		find_distrusted(binding, bound);
		if (bound->block->entry != AIM_NO_ENTRY && !bound->has_distrusted)
			routed[i] = bound->block;
		else
			binding->unrouted = lappend_int(binding->unrouted, i);
	}
	binding->routes = aim_routes_find(values, routed, binding->nblocks);
	return binding;
}

/* No statement is using the one that this replaces: none can begin while events are matched. */
static AimBinding *
bind_edition(AimMatrix *matrix, const AimEdition *edition)
{
	AimBinding *binding = matrix->campaigns;
	MemoryContext context;
	MemoryContext caller;

	if (likely(binding != NULL && binding->serial == edition->serial &&
			   aim_scene_lock(binding->scene)))
		return binding;

	matrix->campaigns = NULL;
	if (binding != NULL)
		MemoryContextDelete(binding->scene->context);

	context =
		AllocSetContextCreate(CurrentMemoryContext, "aim campaigns", ALLOCSET_START_SMALL_SIZES);
	caller = MemoryContextSwitchTo(context);
	binding = bind_blocks(matrix, edition->index.blocks, edition->index.nblocks);
	binding->serial = edition->serial;
	MemoryContextSwitchTo(caller);
	MemoryContextSetParent(context, matrix->context);
	return matrix->campaigns = binding;
}

/*
 * The binding of a locked matrix's campaigns, with all that they read locked too.  It is good until
 * the next call, and the caller must close the edition.
 */
AimBinding *
aim_binding_open(AimResident *resident, AimMatrix *matrix, AimEdition **edition)
{
	for (bool is_first = true;; is_first = false)
	{
		AimBinding *binding;

		*edition = aim_edition_open(resident, matrix);
		binding = bind_edition(matrix, *edition);
		if (binding->scene->dimension_attnos != NULL)
			LockRelationOid(matrix->definition->dimension, AccessShareLock);

		/* We may have waited for DDL on what they read. */
		if (is_first && aim_index_can_be_mended(matrix, &(*edition)->index))
			aim_edition_retire(*edition);
		else if (likely(!aim_edition_is_obsolete(*edition)))
			return binding;
		aim_edition_close(*edition);
	}
}

/* For a campaign on its own, in the current memory context. */
AimBinding *
aim_binding_for_one(AimMatrix *matrix, const AimCampaign *campaign)
{
	List *members = list_make1(aim_compiled_create(campaign, 0));
	const AimBlock *block;

	aim_compile_all(matrix, aim_value_set_create(), members);
	block = aim_block_build(members, NULL);
	return bind_blocks(matrix, &block, 1);
}
