/*
 * pool.c
 *		An allocator for many small pieces of shared memory.
 *
 * A pool takes chunks from the database's area, cuts pieces from them, and keeps freed pieces on
 * one list per size class.  Chunks go back only when the whole pool does.  That buys two things
 * which the area itself cannot give: an address costs one array lookup, and freeing never fails,
 * so it can be done after a transaction has committed.
 *
 * Free pieces lie all over memory, so a plain list would cost a cache miss at each step, and none
 * could overlap.  A list is therefore one of *bundles*: a free piece that names some others.
 *
 * A writer takes a whole bundle under one lock.  That and what a process frees go on lists of its
 * own, which aim_pool_return_freed() hands back.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/fault.h"
#include "shmem/pool.h"

#define AIM_POOL_GRAIN 16
#define AIM_MIN_CHUNK_BYTES ((Size) 32 * 1024)
#define AIM_MAX_CHUNK_BYTES ((Size) 128 * 1024 * 1024)

/* A chunk starts with its size. */
#define AIM_CHUNK_HEADER_BYTES AIM_POOL_GRAIN

/* So much can be kept from other processes, for each size, until a transaction ends. */
#define AIM_MAX_BUNDLE_BYTES ((Size) 16 * 1024)

/* How many pieces of a bundle are asked for together, ahead of their use. */
#define AIM_POOL_LOOKAHEAD 8

typedef struct Bundle
{
	AimRef next;
	uint64 nothers;
	AimRef others[FLEXIBLE_ARRAY_MEMBER];
} Bundle;

StaticAssertDecl(offsetof(Bundle, others) <= AIM_POOL_GRAIN, "any piece can be a bundle");

AimPool aim_local_pool;

/* Pools with has_freed set. */
static slist_head pools_with_freed = SLIST_STATIC_INIT(pools_with_freed);

static inline uint32
class_of(Size size_bytes)
{
	return aim_tier_of((size_bytes - 1) / AIM_POOL_GRAIN);
}

static inline Size
class_bytes(uint32 size_class)
{
	int shift = size_class < 16 ? 0 : size_class / 8 - 1;

	return ((Size) (size_class - shift * 8 + 1) << shift) * AIM_POOL_GRAIN;
}

static inline Bundle *
bundle_at(AimPool *pool, AimRef ref)
{
	return aim_pool_address(pool, ref);
}

static inline bool
has_room(const Bundle *bundle, Size piece_bytes)
{
	return offsetof(Bundle, others) + (bundle->nothers + 1) * sizeof(AimRef) <= piece_bytes &&
		   (bundle->nothers + 2) * piece_bytes <= AIM_MAX_BUNDLE_BYTES;
}

void
aim_pool_create(AimSharedPool *shared)
{
	memset(shared, 0, sizeof(*shared));
	aim_area_init_lock(&shared->lock, AIM_TRANCHE_POOL);
}

/* Free every chunk.  No process may be using the pool. */
void
aim_pool_destroy(AimSharedPool *shared)
{
	while (shared->nchunks > 0)
	{
		dsa_pointer chunk = shared->chunks[--shared->nchunks];

		aim_area_free(chunk, *(Size *) aim_area_address(chunk));
	}
}

void
aim_pool_attach(AimPool *pool, AimSharedPool *shared)
{
	memset(pool, 0, offsetof(AimPool, bases));
	pool->shared = shared;
	pool->limited = true;
}

/*
 * Map all chunks that exist now.  This takes no lock, so it may be called under any: the list of
 * chunks only grows, and an entry is written before it is counted.
 */
void
aim_pool_map(AimPool *pool)
{
	uint32 nchunks = *(volatile uint32 *) &pool->shared->nchunks;

	pg_read_barrier();
	for (; pool->nmapped < nchunks; pool->nmapped++)
	{
		aim_fault_at_allocation("map chunk");
		pool->bases[pool->nmapped + 1] = aim_area_address(pool->shared->chunks[pool->nmapped]);
	}
}

/* All earlier chunks are mapped, and so is this one. */
static AimRef
add_chunk(AimPool *pool, Size usable_bytes)
{
	AimSharedPool *shared = pool->shared;
	Size size_bytes = usable_bytes + AIM_CHUNK_HEADER_BYTES;
	dsa_pointer chunk;

	if (shared->nchunks == AIM_POOL_CHUNKS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("matrix cannot take more than " UINT64_FORMAT " bytes of memory",
					   shared->size_bytes));

	chunk = aim_area_allocate(size_bytes, pool->limited);
	pool->bases[shared->nchunks + 1] = aim_area_address(chunk);
	*(Size *) pool->bases[shared->nchunks + 1] = size_bytes;
	shared->chunks[shared->nchunks] = chunk;
	pg_write_barrier();
	pool->nmapped = ++shared->nchunks;
	shared->size_bytes += size_bytes;
	return (AimRef) shared->nchunks << 32 | AIM_CHUNK_HEADER_BYTES;
}

static inline AimRef
pop(AimPool *pool, AimRef *list)
{
	AimRef ref = *list;
	Bundle *bundle = bundle_at(pool, ref);

	if (bundle->nothers > 0)
		return bundle->others[--bundle->nothers];
	*list = bundle->next;
	return ref;
}

/* Cut a piece for which there is no free one. */
static AimRef
cut_piece(AimPool *pool, uint32 size_class)
{
	AimSharedPool *shared = pool->shared;
	Size size_bytes = class_bytes(size_class);
	AimRef ref;

	if (shared->uncut_bytes < size_bytes)
	{
		Size chunk_bytes = TYPEALIGN(AIM_POOL_GRAIN, shared->size_bytes / 16);
		uint32 larger = Max(size_class, class_of(AIM_MIN_CHUNK_BYTES / 8));

		chunk_bytes = Min(Max(chunk_bytes, AIM_MIN_CHUNK_BYTES), AIM_MAX_CHUNK_BYTES);
		if (size_bytes > chunk_bytes / 4)
			return add_chunk(pool, size_bytes);

		/* Cut up a big free piece, such as an outgrown hash table, before asking for more. */
		while (larger < AIM_POOL_CLASSES && shared->free[larger] == AIM_NO_REF)
			larger++;
		if (larger < AIM_POOL_CLASSES)
		{
			shared->uncut = pop(pool, &shared->free[larger]);
			shared->uncut_bytes = class_bytes(larger);
		}
		else
		{
			shared->uncut = add_chunk(pool, chunk_bytes);
			shared->uncut_bytes = chunk_bytes;
		}
	}

	ref = shared->uncut;
	shared->uncut += size_bytes;
	shared->uncut_bytes -= size_bytes;
	return ref;
}

static inline void
note_freed(AimPool *pool, Size size_bytes)
{
	pool->freed_bytes += size_bytes;
	if (!pool->has_freed)
	{
		pool->has_freed = true;
		slist_push_head(&pools_with_freed, &pool->freed_link);
	}
}

/* Move a bundle to this process's list, which is empty.  The pool is locked. */
static void
take_bundle(AimPool *pool, uint32 size_class)
{
	AimSharedPool *shared = pool->shared;
	AimRef ref = shared->free[size_class];
	Bundle *bundle = bundle_at(pool, ref);
	Size size_bytes = (bundle->nothers + 1) * class_bytes(size_class);

	shared->free[size_class] = bundle->next;
	shared->used_bytes += size_bytes;
	bundle->next = AIM_NO_REF;
	pool->freed_first[size_class] = pool->freed_last[size_class] = ref;
	note_freed(pool, size_bytes);
}

/* From this process's list, which is not empty. */
static inline AimRef
take_piece(AimPool *pool, uint32 size_class)
{
	const Bundle *bundle = bundle_at(pool, pool->freed_first[size_class]);
	Size size_bytes = class_bytes(size_class);

	if (bundle->nothers % AIM_POOL_LOOKAHEAD == 0)
		for (uint64 i = bundle->nothers; i > 0 && i + AIM_POOL_LOOKAHEAD > bundle->nothers; i--)
			aim_prefetch(aim_pool_address(pool, bundle->others[i - 1]));

	pool->freed_bytes -= size_bytes;
	return pop(pool, &pool->freed_first[size_class]);
}

/* Allocate uninitialized memory, already mapped.  Raises an error if there is none. */
AimRef
aim_pool_allocate(AimPool *pool, Size size_bytes)
{
	AimSharedPool *shared = pool->shared;
	uint32 size_class;
	AimRef ref;

	if (size_bytes == 0 || !AllocSizeIsValid(size_bytes))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("cannot allocate %zu bytes of shared memory in one piece", size_bytes));

	if (pool == &aim_local_pool)
		return PointerGetDatum(palloc(size_bytes));
	if (pool->context != NULL)
		return PointerGetDatum(MemoryContextAlloc(pool->context, size_bytes));

	size_class = class_of(size_bytes);
	aim_fault_at_allocation("allocate piece");
	if (pool->freed_first[size_class] != AIM_NO_REF)
		return take_piece(pool, size_class);

	/* Mapping can fail, so it comes before the piece is taken. */
	LWLockAcquire(&shared->lock, LW_EXCLUSIVE);
	if (unlikely(pool->nmapped < shared->nchunks))
		aim_pool_map(pool);
	if (shared->free[size_class] == AIM_NO_REF)
		ref = cut_piece(pool, size_class);
	else if (!pool->takes_bundles)
		ref = pop(pool, &shared->free[size_class]);
	else
	{
		take_bundle(pool, size_class);
		LWLockRelease(&shared->lock);
		return take_piece(pool, size_class);
	}
	shared->used_bytes += class_bytes(size_class);
	LWLockRelease(&shared->lock);
	return ref;
}

/* Raise the error now that allocating so much, in whatever pieces, would be sure to raise. */
void
aim_pool_check_room(const AimPool *pool, uint64 size_bytes)
{
	const volatile AimSharedPool *shared = pool->shared;
	int64 free_bytes = (int64) (shared->size_bytes - shared->used_bytes + pool->freed_bytes);

	if (unlikely((int64) size_bytes > free_bytes))
		aim_area_check_room(size_bytes - free_bytes);
}

/* Cannot fail if the piece is mapped.  "size_bytes" is what it was allocated with. */
void
aim_pool_free(AimPool *pool, AimRef ref, Size size_bytes)
{
	uint32 size_class = class_of(size_bytes);
	AimRef first;

	if (pool == &aim_local_pool)
		return;
	if (pool->context != NULL)
	{
		pfree(DatumGetPointer(ref));
		return;
	}

	first = pool->freed_first[size_class];
	note_freed(pool, class_bytes(size_class));
	if (first != AIM_NO_REF && has_room(bundle_at(pool, first), class_bytes(size_class)))
	{
		Bundle *bundle = bundle_at(pool, first);

		bundle->others[bundle->nothers++] = ref;
		return;
	}

	*bundle_at(pool, ref) = (Bundle){first, 0};
	if (first == AIM_NO_REF)
		pool->freed_last[size_class] = ref;
	pool->freed_first[size_class] = ref;
}

/*
 * Hand back all that this process has freed.  Cannot fail.  It must be called before the process
 * gives up the lock that keeps a pool from being destroyed.
 */
void
aim_pool_return_freed(void)
{
	while (!slist_is_empty(&pools_with_freed))
	{
		AimPool *pool =
			slist_container(AimPool, freed_link, slist_pop_head_node(&pools_with_freed));

		LWLockAcquire(&pool->shared->lock, LW_EXCLUSIVE);
		for (int size_class = 0; size_class < AIM_POOL_CLASSES; size_class++)
		{
			if (pool->freed_first[size_class] == AIM_NO_REF)
				continue;
			bundle_at(pool, pool->freed_last[size_class])->next = pool->shared->free[size_class];
			pool->shared->free[size_class] = pool->freed_first[size_class];
			pool->freed_first[size_class] = AIM_NO_REF;
		}
		pool->shared->used_bytes -= pool->freed_bytes;
		LWLockRelease(&pool->shared->lock);
		pool->freed_bytes = 0;
		pool->has_freed = false;
	}
}

/* How much of a pool a piece of this size takes. */
Size
aim_pool_piece_bytes(Size size_bytes)
{
	return class_bytes(class_of(size_bytes));
}

/* Could this be a piece of the pool? */
bool
aim_pool_contains(AimPool *pool, AimRef ref, Size size_bytes)
{
	uint32 chunk = (uint32) (ref >> 32);
	uint32 offset = (uint32) ref;

	aim_pool_map(pool);
	return chunk - 1 < pool->nmapped && offset >= AIM_CHUNK_HEADER_BYTES &&
		   offset % AIM_POOL_GRAIN == 0 && offset + size_bytes <= *(Size *) pool->bases[chunk];
}

static bool
is_sound_bundle(AimPool *pool, AimRef ref, Size piece_bytes)
{
	const Bundle *bundle;

	if (!aim_pool_contains(pool, ref, piece_bytes))
		return false;
	bundle = bundle_at(pool, ref);
	if (bundle->nothers > (piece_bytes - offsetof(Bundle, others)) / sizeof(AimRef))
		return false;
	for (uint64 i = 0; i < bundle->nothers; i++)
		if (!aim_pool_contains(pool, bundle->others[i], piece_bytes))
			return false;
	return true;
}

/* Do the free lists stay within the room that is not in use?  No one may be using the pool. */
bool
aim_pool_is_sound(AimPool *pool)
{
	const AimSharedPool *shared = pool->shared;
	uint64 known_bytes = shared->used_bytes + shared->uncut_bytes;

	for (int size_class = 0; size_class < AIM_POOL_CLASSES; size_class++)
	{
		for (AimRef ref = shared->free[size_class]; ref != AIM_NO_REF;
			 ref = bundle_at(pool, ref)->next)
		{
			CHECK_FOR_INTERRUPTS();
			if (!is_sound_bundle(pool, ref, class_bytes(size_class)))
				return false;
			known_bytes += (bundle_at(pool, ref)->nothers + 1) * class_bytes(size_class);
			if (known_bytes > shared->size_bytes)
				return false;
		}
	}
	return true;
}
