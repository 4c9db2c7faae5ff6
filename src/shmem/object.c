/*
 * object.c
 *		Reference-counted pieces of a pool, from which versions of a profile are built.
 *
 * A new version shares with the old one whatever it does not change.  Because an object lists its
 * own references, a version can be copied and freed with no knowledge of the matrix's layout.
 *
 * The counts are not atomic.  Objects are never shared between profiles, and only the holder of a
 * profile's claim changes them.
 */
#include "postgres.h"

#include "shmem/object.h"

StaticAssertDecl(offsetof(AimObject, refs) == 8, "an object's header is one word");

/*
 * The count of an object that has no holder and has been visited.  Only open savepoints can raise a
 * real count this high, and objects are visited at commit, when there are none.
 */
#define AIM_VISITED PG_UINT16_MAX

/* Allocate an object that has one holder, and whose references and payload are uninitialized. */
static AimRef
create(AimPool *pool, int nrefs, Size payload_bytes)
{
	Size size_bytes = offsetof(AimObject, refs) + nrefs * sizeof(AimRef) + payload_bytes;
	AimRef ref = aim_pool_allocate(pool, size_bytes);
	AimObject *object = aim_object_at(pool, ref);

	object->size_bytes = size_bytes;
	object->nrefs = nrefs;
	object->holders = 1;
	return ref;
}

/* Raise an error if the object's count of holders cannot rise any further. */
static void
check_holders(const AimObject *object)
{
	if (object->holders == PG_UINT16_MAX)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("cannot change one profile under more than %d open savepoints",
					   PG_UINT16_MAX - 2));
}

/* Make an object that has a copy of some bytes, and no references.  The caller holds it. */
AimRef
aim_object_box(AimPool *pool, const void *data, Size size_bytes)
{
	AimRef ref = create(pool, 0, size_bytes);

	memcpy(aim_object_payload(aim_object_at(pool, ref)), data, size_bytes);
	return ref;
}

/*
 * Copy an object, padding it with zeros to at least "nrefs" references and "payload_bytes".  The
 * copy shares the objects that the original refers to.  If "original" is AIM_NO_REF, the result is
 * all zeros.  The caller holds the copy.  An error changes nothing.
 */
AimRef
aim_object_clone(AimPool *pool, AimRef original, int nrefs, Size payload_bytes)
{
	static AimObject nothing = {.size_bytes = offsetof(AimObject, refs)};
	AimObject *from = original == AIM_NO_REF ? &nothing : aim_object_at(pool, original);
	Size from_bytes = aim_object_payload_bytes(from);
	AimObject *to;
	AimRef ref;

	/* Whatever can fail comes first, so that no count is left too high. */
	for (int i = 0; i < from->nrefs; i++)
		if (from->refs[i] != AIM_NO_REF)
			check_holders(aim_object_at(pool, from->refs[i]));
	ref = create(pool, Max(nrefs, from->nrefs), Max(payload_bytes, from_bytes));

	to = aim_object_at(pool, ref);
	for (int i = 0; i < to->nrefs; i++)
	{
		to->refs[i] = i < from->nrefs ? from->refs[i] : AIM_NO_REF;
		if (to->refs[i] != AIM_NO_REF)
			aim_object_at(pool, to->refs[i])->holders++;
	}
	memcpy(aim_object_payload(to), aim_object_payload(from), from_bytes);
	if (payload_bytes > from_bytes)
		memset((char *) aim_object_payload(to) + from_bytes, 0, payload_bytes - from_bytes);
	return ref;
}

/* Add a holder to an object.  Raises an error if it has too many. */
void
aim_object_hold(AimPool *pool, AimRef ref)
{
	AimObject *object = aim_object_at(pool, ref);

	check_holders(object);
	object->holders++;
}

/*
 * Drop a hold on an object.  With the last hold, free the object and release those that it refers
 * to.  AIM_NO_REF is ignored.  Cannot fail in a mapped pool.
 */
void
aim_object_release(AimPool *pool, AimRef ref)
{
	AimObject *object;

	if (ref == AIM_NO_REF)
		return;

	object = aim_object_at(pool, ref);
	Assert(object->holders > 0);
	if (--object->holders > 0)
		return;

	for (int i = 0; i < object->nrefs; i++)
		aim_object_release(pool, object->refs[i]);
	aim_pool_free(pool, ref, object->size_bytes);
}

/*
 * Drop a hold on an object as aim_object_release() does, but free nothing, and return how many
 * objects are left without a holder.  They stay readable.  Cannot fail in a mapped pool.
 */
int
aim_object_unhold(AimPool *pool, AimRef ref)
{
	AimObject *object = aim_object_at(pool, ref);
	int count = 1;

	Assert(object->holders > 0);
	if (--object->holders > 0)
		return 0;
	for (int i = 0; i < object->nrefs; i++)
		if (object->refs[i] != AIM_NO_REF)
			count += aim_object_unhold(pool, object->refs[i]);
	return count;
}

/*
 * Call "visit" once for each object below "ref" that aim_object_unhold() has left without a holder.
 * "visit" may raise an error.
 */
void
aim_object_visit_unheld(AimPool *pool, AimRef ref, AimObjectVisitor visit, void *arg)
{
	const AimObject *object = aim_object_at(pool, ref);

	for (int i = 0; i < object->nrefs; i++)
	{
		AimObject *child =
			object->refs[i] != AIM_NO_REF ? aim_object_at(pool, object->refs[i]) : NULL;

		if (child == NULL || child->holders != 0)
			continue;
		child->holders = AIM_VISITED;
		visit(object->refs[i], child->size_bytes, arg);
		aim_object_visit_unheld(pool, object->refs[i], visit, arg);
	}
}

/*
 * Undo aim_object_unhold(), and any aim_object_visit_unheld() since.  AIM_NO_REF is ignored.
 * Cannot fail.
 */
void
aim_object_rehold(AimPool *pool, AimRef ref)
{
	AimObject *object;

	if (ref == AIM_NO_REF)
		return;
	object = aim_object_at(pool, ref);
	if (object->holders != 0 && object->holders != AIM_VISITED)
	{
		object->holders++;
		return;
	}
	object->holders = 1;
	for (int i = 0; i < object->nrefs; i++)
		aim_object_rehold(pool, object->refs[i]);
}

/*
 * Copy an object, with all that it refers to, into aim_local_pool, and so into the current memory
 * context.  Returns AIM_NO_REF for AIM_NO_REF.
 */
AimRef
aim_object_copy_out(AimPool *pool, AimRef ref)
{
	const AimObject *original;
	AimObject *copy;

	if (ref == AIM_NO_REF)
		return AIM_NO_REF;

	original = aim_object_at(pool, ref);
	ref = aim_pool_allocate(&aim_local_pool, original->size_bytes);
	copy = memcpy(aim_object_at(&aim_local_pool, ref), original, original->size_bytes);
	copy->holders = 1;
	for (int i = 0; i < copy->nrefs; i++)
		copy->refs[i] = aim_object_copy_out(pool, copy->refs[i]);
	return ref;
}
