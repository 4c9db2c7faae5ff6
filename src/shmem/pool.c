/*
 * pool.c
 *		An allocator for many small pieces of shared memory.
 *
 * A pool takes chunks from the database's area, cuts pieces from them, and keeps freed pieces on
 * one list per size class.  Chunks go back only when the whole pool does.  That buys two things
 * which the area itself cannot give: an address costs one array lookup, and freeing never fails,
 * so it can be done after a transaction has committed.
 *
 * Free pieces lie all over memory, so a plain list would cost a cache miss at each step, and those
 * misses could not overlap.  A free list therefore links *magazines*, as slab allocators call them:
 * a magazine is a free piece that holds references to some other free pieces.
 *
 * A writer takes a whole magazine under one lock.  That magazine, and the pieces that a process
 * frees, go on free lists of the process's own, which aim_pool_return_freed() hands back.
 *
 * A free piece serves only its own class.  When the sizes that are wanted have changed,
 * aim_pool_coalesce() joins neighboring free pieces into *runs*, from which any class can be cut.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "compat.h"
#include "shmem/area.h"
#include "shmem/fault.h"
#include "shmem/memory.h"
#include "shmem/pool.h"

#define AIM_POOL_GRAIN 16
#define AIM_MIN_CHUNK_BYTES ((Size) 32 * 1024)
#define AIM_MAX_CHUNK_BYTES ((Size) 128 * 1024 * 1024)

/* A chunk starts with its size. */
#define AIM_CHUNK_HEADER_BYTES AIM_POOL_GRAIN

/* A writer keeps a magazine from other processes until its transaction ends, so it is bounded. */
#define AIM_MAX_MAGAZINE_BYTES ((Size) 16 * 1024)

/* How many pieces of a magazine are prefetched at once. */
#define AIM_POOL_LOOKAHEAD 8

/* A free piece must be this big to be cut up for other classes.  Commits reuse the smaller ones. */
#define AIM_MIN_SPLIT_BYTES (AIM_MIN_CHUNK_BYTES / 4)

/* Coalescing leaves each class its free pieces up to this part of the pool. */
#define AIM_KEPT_FREE_DIVISOR 128

typedef struct Magazine
{
	AimRef next;
	uint64 nothers;
	AimRef others[FLEXIBLE_ARRAY_MEMBER];
} Magazine;

StaticAssertDecl(offsetof(Magazine, others) <= AIM_POOL_GRAIN, "any piece can be a magazine");

/* The start of a run. */
typedef struct Run
{
	AimRef next;
	uint64 size_bytes;
} Run;

StaticAssertDecl(sizeof(Run) <= AIM_POOL_GRAIN, "any piece can be a run");

/* Some free memory, while it is being coalesced. */
typedef struct Extent
{
	AimRef ref;
	uint64 size_bytes;
} Extent;

#define ST_SORT sort_extents
#define ST_ELEMENT_TYPE Extent
#define ST_COMPARE(a, b) (((a)->ref > (b)->ref) - ((a)->ref < (b)->ref))
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

AimPool aim_local_pool;

/* Pools with has_freed set. */
static slist_head pools_with_freed = SLIST_STATIC_INIT(pools_with_freed);

/* Return the smallest size class whose pieces have at least "size_bytes". */
static inline uint32
class_of(Size size_bytes)
{
	return aim_tier_of((size_bytes - 1) / AIM_POOL_GRAIN);
}

/* Return the size of the pieces of a class. */
static inline Size
class_bytes(uint32 size_class)
{
	int shift = size_class < 16 ? 0 : size_class / 8 - 1;

	return ((Size) (size_class - shift * 8 + 1) << shift) * AIM_POOL_GRAIN;
}

static inline Magazine *
magazine_at(AimPool *pool, AimRef ref)
{
	return aim_pool_address(pool, ref);
}

static inline Run *
run_at(AimPool *pool, AimRef ref)
{
	return aim_pool_address(pool, ref);
}

/* Return true if a magazine can take one more piece. */
static inline bool
has_room(const Magazine *magazine, Size piece_bytes)
{
	return offsetof(Magazine, others) + (magazine->nothers + 1) * sizeof(AimRef) <= piece_bytes &&
		   (magazine->nothers + 2) * piece_bytes <= AIM_MAX_MAGAZINE_BYTES;
}

/* Initialize the shared part of an empty pool. */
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

		aim_memory_free(chunk, *(Size *) aim_area_address(chunk));
	}
}

/*
 * Initialize this process's handle on a pool.  No chunk is mapped yet, and aim.max_memory applies.
 */
void
aim_pool_attach(AimPool *pool, AimSharedPool *shared)
{
	memset(pool, 0, offsetof(AimPool, bases));
	pool->shared = shared;
	pool->limited = true;
}

/*
 * Map all chunks that exist now, so that using or freeing their pieces cannot fail.  This can raise
 * an error.  It takes no lock, so it may be called under any: the list of chunks only grows, and an
 * entry is written before it is counted.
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

/*
 * Add a chunk, map it, and return where its usable bytes start.  If /dev/shm is full and "insists"
 * is not set, return AIM_NO_REF.  The caller holds the pool's lock, and has mapped all earlier
 * chunks.
 */
static AimRef
add_chunk(AimPool *pool, Size usable_bytes, bool insists)
{
	AimSharedPool *shared = pool->shared;
	Size size_bytes = usable_bytes + AIM_CHUNK_HEADER_BYTES;
	dsa_pointer chunk;

	if (shared->nchunks == AIM_POOL_CHUNKS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("matrix cannot take more than " UINT64_FORMAT " bytes of memory",
					   shared->size_bytes));
	if (pool->limited && pool->make_room == NULL)
		aim_memory_check_fits(shared->size_bytes + size_bytes);

	chunk = insists ? aim_memory_allocate(size_bytes) : aim_memory_try_allocate(size_bytes);
	if (!DsaPointerIsValid(chunk))
		return AIM_NO_REF;
	pool->bases[shared->nchunks + 1] = aim_area_address(chunk);
	*(Size *) pool->bases[shared->nchunks + 1] = size_bytes;
	shared->chunks[shared->nchunks] = chunk;
	pg_write_barrier();
	pool->nmapped = ++shared->nchunks;
	shared->size_bytes += size_bytes;
	return (AimRef) shared->nchunks << 32 | AIM_CHUNK_HEADER_BYTES;
}

/* Take a piece off a free list, which is not empty.  A magazine's own piece goes last. */
static inline AimRef
pop(AimPool *pool, AimRef *list)
{
	AimRef ref = *list;
	Magazine *magazine = magazine_at(pool, ref);

	if (magazine->nothers > 0)
		return magazine->others[--magazine->nothers];
	*list = magazine->next;
	return ref;
}

/* Return the size of the next chunk that small pieces are cut from.  Near the limit it is small. */
static Size
next_chunk_bytes(const AimSharedPool *shared)
{
	uint64 wanted = Min(shared->size_bytes / 16, aim_memory_room_bytes() / 2);
	Size size_bytes = TYPEALIGN(AIM_POOL_GRAIN, Max(wanted, shared->size_bytes / 128));

	return Min(Max(size_bytes, AIM_MIN_CHUNK_BYTES), AIM_MAX_CHUNK_BYTES);
}

/* Return the first class from "size_class" on whose list is not empty, or AIM_POOL_CLASSES. */
static uint32
find_filled(const AimRef *lists, uint32 size_class)
{
	while (size_class < AIM_POOL_CLASSES && lists[size_class] == AIM_NO_REF)
		size_class++;
	return size_class;
}

/*
 * Return the class of a big free piece, such as an outgrown hash table, that pieces of this class
 * can be cut from.  AIM_POOL_CLASSES if there is none.
 */
static uint32
find_larger(const AimSharedPool *shared, uint32 size_class)
{
	if (class_bytes(size_class) > next_chunk_bytes(shared) / 4)
		return AIM_POOL_CLASSES;
	return find_filled(shared->free, Max(size_class, class_of(AIM_MIN_SPLIT_BYTES)));
}

/* Return how much a pool would take from the area, if it had nothing to cut a piece from. */
Size
aim_pool_growth_bytes(const AimPool *pool, Size size_bytes)
{
	return Max(aim_pool_piece_bytes(size_bytes), next_chunk_bytes(pool->shared)) +
		   AIM_CHUNK_HEADER_BYTES;
}

/*
 * Return true if a piece can be had from what the pool has free, or from aim_memory_room_bytes().
 * This takes no lock, and so is only a good guess.
 */
bool
aim_pool_has_room(const AimPool *pool, Size size_bytes)
{
	const AimSharedPool *shared = pool->shared;
	uint32 size_class = class_of(size_bytes);

	return pool->freed_first[size_class] != AIM_NO_REF || shared->free[size_class] != AIM_NO_REF ||
		   shared->uncut_bytes >= class_bytes(size_class) ||
		   aim_memory_room_bytes() >= aim_pool_growth_bytes(pool, size_bytes) ||
		   find_filled(shared->runs, size_class) < AIM_POOL_CLASSES ||
		   find_larger(shared, size_class) < AIM_POOL_CLASSES;
}

/* Return how much of the pool is free, in pieces of whatever size.  This takes no lock. */
uint64
aim_pool_free_bytes(const AimPool *pool)
{
	const volatile AimSharedPool *shared = pool->shared;
	int64 free_bytes = (int64) (shared->size_bytes - shared->used_bytes + pool->freed_bytes);

	return Max(free_bytes, 0);
}

/* Make a run of some free memory, unless that is empty.  The caller holds the pool's lock. */
static void
add_run(AimPool *pool, Extent extent)
{
	AimRef *list;

	if (extent.size_bytes == 0)
		return;
	list = &pool->shared->runs[class_of(extent.size_bytes + 1) - 1];
	*run_at(pool, extent.ref) = (Run){*list, extent.size_bytes};
	*list = extent.ref;
}

/* Take a run off a list, which is not empty. */
static Extent
pop_run(AimPool *pool, AimRef *list)
{
	Extent extent = {*list, run_at(pool, *list)->size_bytes};

	*list = run_at(pool, extent.ref)->next;
	return extent;
}

/*
 * Cut a new piece, for a class that has no free one.  Returns AIM_NO_REF as add_chunk() does.  The
 * caller holds the pool's lock.
 */
static AimRef
cut_piece(AimPool *pool, uint32 size_class, bool insists)
{
	AimSharedPool *shared = pool->shared;
	Size size_bytes = class_bytes(size_class);
	AimRef ref;

	if (shared->uncut_bytes < size_bytes)
	{
		Extent next = {.size_bytes = next_chunk_bytes(shared)};
		uint32 found;

		if ((found = find_filled(shared->runs, size_class)) < AIM_POOL_CLASSES)
			next = pop_run(pool, &shared->runs[found]);
		else if ((found = find_larger(shared, size_class)) < AIM_POOL_CLASSES)
			next = (Extent){pop(pool, &shared->free[found]), class_bytes(found)};
		else if (size_bytes > next.size_bytes / 4)
			return add_chunk(pool, size_bytes, insists);
		else if ((next.ref = add_chunk(pool, next.size_bytes, insists)) == AIM_NO_REF)
			return AIM_NO_REF;

		add_run(pool, (Extent){shared->uncut, shared->uncut_bytes});
		shared->uncut = next.ref;
		shared->uncut_bytes = next.size_bytes;
	}

	ref = shared->uncut;
	shared->uncut += size_bytes;
	shared->uncut_bytes -= size_bytes;
	return ref;
}

/* Note that this process has more free pieces for aim_pool_return_freed() to hand back. */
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

/*
 * Move a magazine to this process's free list, which is empty.  The caller holds the pool's lock.
 */
static void
take_magazine(AimPool *pool, uint32 size_class)
{
	AimSharedPool *shared = pool->shared;
	AimRef ref = shared->free[size_class];
	Magazine *magazine = magazine_at(pool, ref);
	Size size_bytes = (magazine->nothers + 1) * class_bytes(size_class);

	shared->free[size_class] = magazine->next;
	shared->used_bytes += size_bytes;
	pool->taken_bytes += (int64) size_bytes;
	magazine->next = AIM_NO_REF;
	pool->freed_first[size_class] = pool->freed_last[size_class] = ref;
	note_freed(pool, size_bytes);
}

/* Take a piece off this process's own free list, which is not empty. */
static inline AimRef
take_piece(AimPool *pool, uint32 size_class)
{
	const Magazine *magazine = magazine_at(pool, pool->freed_first[size_class]);
	Size size_bytes = class_bytes(size_class);

	if (magazine->nothers % AIM_POOL_LOOKAHEAD == 0)
		for (uint64 i = magazine->nothers; i > 0 && i + AIM_POOL_LOOKAHEAD > magazine->nothers; i--)
			aim_prefetch(aim_pool_address(pool, magazine->others[i - 1]));

	pool->freed_bytes -= size_bytes;
	return pop(pool, &pool->freed_first[size_class]);
}

/* Take a piece from the shared part of the pool.  Returns AIM_NO_REF as add_chunk() does. */
static AimRef
take_shared(AimPool *pool, uint32 size_class, bool insists)
{
	AimSharedPool *shared = pool->shared;
	AimRef ref;

	if (pool->make_room != NULL && unlikely(!aim_pool_has_room(pool, class_bytes(size_class))))
	{
		pool->make_room(pool, class_bytes(size_class));
		if (pool->freed_first[size_class] != AIM_NO_REF)
			return take_piece(pool, size_class);
	}

	/* Mapping can fail, so it comes before the piece is taken. */
	LWLockAcquire(&shared->lock, LW_EXCLUSIVE);
	if (unlikely(pool->nmapped < shared->nchunks))
		aim_pool_map(pool);
	if (shared->free[size_class] == AIM_NO_REF)
		ref = cut_piece(pool, size_class, insists);
	else if (!pool->takes_magazines)
		ref = pop(pool, &shared->free[size_class]);
	else
	{
		take_magazine(pool, size_class);
		LWLockRelease(&shared->lock);
		return take_piece(pool, size_class);
	}
	if (ref != AIM_NO_REF)
	{
		shared->used_bytes += class_bytes(size_class);
		pool->taken_bytes += (int64) class_bytes(size_class);
	}
	LWLockRelease(&shared->lock);
	return ref;
}

/*
 * Allocate an uninitialized piece, which is already mapped.  Raises an error if there is no room.
 */
AimRef
aim_pool_allocate(AimPool *pool, Size size_bytes)
{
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

	/* A full /dev/shm lowers the limit, so the second attempt begins by making room. */
	ref = take_shared(pool, size_class, false);
	return likely(ref != AIM_NO_REF) ? ref : take_shared(pool, size_class, true);
}

/*
 * Free a piece, given the size that it was allocated with.  Other processes can use it again after
 * aim_pool_return_freed().  Cannot fail if the piece is mapped.
 */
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
	if (first != AIM_NO_REF && has_room(magazine_at(pool, first), class_bytes(size_class)))
	{
		Magazine *magazine = magazine_at(pool, first);

		magazine->others[magazine->nothers++] = ref;
		return;
	}

	*magazine_at(pool, ref) = (Magazine){first, 0};
	if (first == AIM_NO_REF)
		pool->freed_last[size_class] = ref;
	pool->freed_first[size_class] = ref;
}

/*
 * Hand this process's free pieces back to their pools.  Cannot fail.  The process must call this
 * before it gives up the lock that keeps a pool from being destroyed.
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
			magazine_at(pool, pool->freed_last[size_class])->next = pool->shared->free[size_class];
			pool->shared->free[size_class] = pool->freed_first[size_class];
			pool->freed_first[size_class] = AIM_NO_REF;
		}
		pool->shared->used_bytes -= pool->freed_bytes;
		LWLockRelease(&pool->shared->lock);
		pool->taken_bytes -= (int64) pool->freed_bytes;
		pool->freed_bytes = 0;
		pool->has_freed = false;
	}
}

/*
 * Return true if a piece that is going to be allocated under an LWLock should first be reserved,
 * since "make_room" can free nothing there.
 */
bool
aim_pool_needs_reserving(const AimPool *pool, Size size_bytes)
{
	return pool->make_room != NULL && pool->freed_first[class_of(size_bytes)] == AIM_NO_REF &&
		   aim_memory_room_bytes() < aim_pool_growth_bytes(pool, size_bytes);
}

/* Put a piece on this process's own free list, where its next allocation of that size finds it. */
void
aim_pool_reserve(AimPool *pool, Size size_bytes)
{
	aim_pool_free(pool, aim_pool_allocate(pool, size_bytes), size_bytes);
}

/* Return the rest of a class's shared free list, after the magazines that coalescing leaves. */
static AimRef *
skip_kept(AimPool *pool, uint32 size_class)
{
	AimRef *list = &pool->shared->free[size_class];

	for (uint64 kept_bytes = 0;
		 *list != AIM_NO_REF && kept_bytes < pool->shared->size_bytes / AIM_KEPT_FREE_DIVISOR;
		 list = &magazine_at(pool, *list)->next)
		kept_bytes += (magazine_at(pool, *list)->nothers + 1) * class_bytes(size_class);
	return list;
}

/* Count the runs and the free pieces that coalescing takes. */
static Size
count_extents(AimPool *pool)
{
	Size count = 0;

	for (int size_class = 0; size_class < AIM_POOL_CLASSES; size_class++)
	{
		for (AimRef ref = *skip_kept(pool, size_class); ref != AIM_NO_REF;
			 ref = magazine_at(pool, ref)->next)
			count += magazine_at(pool, ref)->nothers + 1;
		for (AimRef ref = pool->shared->runs[size_class]; ref != AIM_NO_REF;
			 ref = run_at(pool, ref)->next)
			count++;
	}
	return count;
}

/*
 * Turn most of a pool's free pieces into runs, and join the runs that touch.  This sorts them all
 * under the pool's lock, so call it only after a good part of the pool has been freed.  An error
 * changes nothing.
 */
void
aim_pool_coalesce(AimPool *pool)
{
	AimSharedPool *shared = pool->shared;
	Extent joined = {0};
	Extent *extents;
	Size count = 0;

	aim_pool_return_freed();
	LWLockAcquire(&shared->lock, LW_EXCLUSIVE);
	aim_pool_map(pool);
	extents = palloc_extended(count_extents(pool) * sizeof(Extent), MCXT_ALLOC_HUGE);
	for (int size_class = 0; size_class < AIM_POOL_CLASSES; size_class++)
	{
		for (AimRef *list = skip_kept(pool, size_class); *list != AIM_NO_REF;)
			extents[count++] = (Extent){pop(pool, list), class_bytes(size_class)};
		while (shared->runs[size_class] != AIM_NO_REF)
			extents[count++] = pop_run(pool, &shared->runs[size_class]);
	}

	/* No run crosses the end of a chunk, since the next begins with its header. */
	sort_extents(extents, count);
	for (const Extent *extent = extents; extent < extents + count; extent++)
	{
		if (extent->ref != joined.ref + joined.size_bytes)
		{
			add_run(pool, joined);
			joined = (Extent){extent->ref};
		}
		joined.size_bytes += extent->size_bytes;
	}
	add_run(pool, joined);
	LWLockRelease(&shared->lock);
	pfree(extents);
}

/* Return how much of a pool an allocation of "size_bytes" takes. */
Size
aim_pool_piece_bytes(Size size_bytes)
{
	return class_bytes(class_of(size_bytes));
}

/* Return true if "ref" is aligned, and "size_bytes" from there lie within a chunk of the pool. */
bool
aim_pool_contains(AimPool *pool, AimRef ref, Size size_bytes)
{
	uint32 chunk = (uint32) (ref >> 32);
	uint32 offset = (uint32) ref;

	aim_pool_map(pool);
	return chunk - 1 < pool->nmapped && offset >= AIM_CHUNK_HEADER_BYTES &&
		   offset % AIM_POOL_GRAIN == 0 && offset + size_bytes <= *(Size *) pool->bases[chunk];
}

/* Return true if a magazine and all the pieces that it lists lie within the pool. */
static bool
is_sound_magazine(AimPool *pool, AimRef ref, Size piece_bytes)
{
	const Magazine *magazine;

	if (!aim_pool_contains(pool, ref, piece_bytes))
		return false;
	magazine = magazine_at(pool, ref);
	if (magazine->nothers > (piece_bytes - offsetof(Magazine, others)) / sizeof(AimRef))
		return false;
	for (uint64 i = 0; i < magazine->nothers; i++)
		if (!aim_pool_contains(pool, magazine->others[i], piece_bytes))
			return false;
	return true;
}

/*
 * Check the free lists and the runs: return true if they all lie within the pool, and add up to no
 * more than the room that is not in use.  No one may be using the pool.
 */
bool
aim_pool_is_sound(AimPool *pool)
{
	const AimSharedPool *shared = pool->shared;
	uint64 known_bytes = shared->used_bytes + shared->uncut_bytes;

	for (int size_class = 0; size_class < AIM_POOL_CLASSES; size_class++)
	{
		for (AimRef ref = shared->free[size_class]; ref != AIM_NO_REF;
			 ref = magazine_at(pool, ref)->next)
		{
			CHECK_FOR_INTERRUPTS();
			if (!is_sound_magazine(pool, ref, class_bytes(size_class)))
				return false;
			known_bytes += (magazine_at(pool, ref)->nothers + 1) * class_bytes(size_class);
			if (known_bytes > shared->size_bytes)
				return false;
		}
		for (AimRef ref = shared->runs[size_class]; ref != AIM_NO_REF;
			 ref = run_at(pool, ref)->next)
		{
			CHECK_FOR_INTERRUPTS();
			if (!aim_pool_contains(pool, ref, sizeof(Run)) ||
				run_at(pool, ref)->size_bytes < class_bytes(size_class) ||
				!aim_pool_contains(pool, ref, run_at(pool, ref)->size_bytes) ||
				(known_bytes += run_at(pool, ref)->size_bytes) > shared->size_bytes)
				return false;
		}
	}
	return true;
}
