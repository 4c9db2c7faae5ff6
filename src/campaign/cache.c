/*
 * cache.c
 *		What a session derives from a matrix's campaigns, and keeps with the matrix.
 *
 * The index is shared, and is rebuilt only when campaigns change.  What depends on functions and
 * privileges is kept here instead, where the server's invalidation messages reach it.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/memutils.h"
#include "utils/ruleutils.h"

#include "campaign/cache.h"
#include "campaign/condition.h"
#include "catalog/cache.h"

typedef struct AimCampaignCache
{
	List *deparse_context;

	/* These are of one edition. */
	MemoryContext context;
	uint64 serial;
	uint64 *distrusted;
	AimResidual **residuals; /* by position; made when first needed */
} AimCampaignCache;

static AimCampaignCache *
cache_of(AimMatrix *matrix)
{
	if (matrix->campaigns == NULL)
	{
		MemoryContext context =
			AllocSetContextCreate(matrix->context, "aim conditions", ALLOCSET_START_SMALL_SIZES);

		matrix->campaigns = MemoryContextAllocZero(matrix->context, sizeof(AimCampaignCache));
		matrix->campaigns->context = context;
	}
	return matrix->campaigns;
}

/* Every name is qualified, if this runs under the sandbox's settings. */
const char *
aim_campaign_deparse(AimMatrix *matrix, Expr *condition)
{
	AimCampaignCache *cache = cache_of(matrix);

	if (cache->deparse_context == NIL)
	{
		MemoryContext caller = MemoryContextSwitchTo(matrix->context);

		cache->deparse_context = aim_condition_deparse_context(matrix);
		MemoryContextSwitchTo(caller);
	}
	return deparse_expression((Node *) condition, cache->deparse_context, true, false);
}

static void
find_distrusted(AimCampaignCache *cache, const AimMatrix *matrix, const AimIndex *index)
{
	Oid trusted = InvalidOid;

	for (int number = 0; number < index->nblocks; number++)
	{
		const AimBlock *block = aim_index_block(index, number);

		for (int i = 0; i < block->ncampaigns; i++)
		{
			Oid owner = aim_index_campaign(index, block->campaigns[i])->owner;

			if (OidIsValid(owner) && (owner == trusted || aim_matrix_shows_firings(matrix, owner)))
				trusted = owner;
			else
				cache->distrusted[number * AIM_BLOCK_WORDS + i / 64] |= UINT64CONST(1) << i % 64;
		}
	}
}

static AimCampaignCache *
cache_for_edition(AimMatrix *matrix, const AimEdition *edition)
{
	AimCampaignCache *cache = cache_of(matrix);
	const AimIndex *index = edition->index;

	if (cache->serial != edition->serial)
	{
		cache->serial = 0;
		MemoryContextReset(cache->context);
		cache->residuals =
			MemoryContextAllocZero(cache->context, index->ncampaigns * sizeof(AimResidual *));
		cache->distrusted = MemoryContextAllocZero(
			cache->context, index->nblocks * sizeof(uint64[AIM_BLOCK_WORDS]));
		find_distrusted(cache, matrix, index);
		cache->serial = edition->serial;
	}
	return cache;
}

/*
 * By block, the campaigns whose owner cannot read the whole matrix and source.  The index is not
 * asked about them, so nothing depends on a column before the privileges on it are checked.
 */
const uint64 *
aim_campaign_distrusted(AimMatrix *matrix, const AimEdition *edition)
{
	return cache_for_edition(matrix, edition)->distrusted;
}

static bool
redirect_event_vars(Node *node, void *context)
{
	if (node != NULL && IsA(node, Var) && ((Var *) node)->varno == AIM_VAR_EVENT)
		((Var *) node)->varno = OUTER_VAR;
	return node != NULL && expression_tree_walker(node, redirect_event_vars, context);
}

/* Call this in the sandbox of the campaign's owner.  Leaves garbage in the current context. */
const AimResidual *
aim_campaign_residual(AimMatrix *matrix, const AimEdition *edition, uint32 position)
{
	AimCampaignCache *cache = cache_for_edition(matrix, edition);
	const AimCampaign *campaign = aim_index_campaign(edition->index, position);
	Bitmapset *attnos = NULL;
	AimResidual *residual;
	MemoryContext caller;
	Expr *expr;

	if (cache->residuals[position] != NULL)
		return cache->residuals[position];

	expr = aim_condition_parse(matrix, aim_index_at(edition->index, campaign->condition));
	aim_condition_check_rights(matrix, expr, campaign->owner);
	expr = aim_condition_plan(matrix, expr);
	pull_varattnos((Node *) expr, AIM_VAR_PROFILE, &attnos);
	redirect_event_vars((Node *) expr, NULL);

	caller = MemoryContextSwitchTo(cache->context);
	residual = palloc(sizeof(AimResidual));
	*residual = (AimResidual){copyObject(expr), aim_columns_choose(matrix, attnos)};
	MemoryContextSwitchTo(caller);
	return cache->residuals[position] = residual;
}
