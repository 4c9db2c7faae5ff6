/*
 * profile_size.c
 *		Measuring a version, and enforcing aim.max_profile_size.
 */
#include "postgres.h"

#include "aggregate/collection.h"
#include "aggregate/profile_size.h"
#include "aggregate/retention.h"
#include "aggregate/tree.h"
#include "settings.h"

/* Measure a version.  This is inlined into the check that follows each event. */
static inline Size
measure(const AimLayout *layout, AimPool *pool, AimObject *version)
{
	Size size_bytes = version->size_bytes;

	for (AimRef run = version->refs[AIM_REF_MARKS]; run != AIM_NO_REF;
		 run = aim_version_older_run(pool, run))
		size_bytes += aim_object_at(pool, run)->size_bytes;
	for (int at = AIM_REF_KEY; at < Min(version->nrefs, layout->shape.nrefs); at++)
	{
		const AimAccumulator *acc = layout->ref_accumulators[at];

		if (version->refs[at] == AIM_NO_REF)
			continue;
		if (layout->ref_groups[at] != NULL)
			size_bytes +=
				aim_retention_bytes(&(AimRetention){layout, layout->ref_groups[at], pool, version});
		else if (acc != NULL && acc->kind->collection != NULL)
			size_bytes += aim_collection_bytes(pool, version->refs[at]);
		else if (acc != NULL && aim_layout_box_accumulator(layout, at) == NULL)
			size_bytes += aim_tree_bytes(&(AimTree){acc, pool, &version->refs[at]});
		else
			size_bytes += aim_object_at(pool, version->refs[at])->size_bytes;
	}
	return size_bytes;
}

/*
 * Return the memory that a version takes with all that it refers to, which is what
 * aim.max_profile_size limits.  Trees and collections know their sizes, so this does not walk them.
 */
Size
aim_profile_size_measure(const AimLayout *layout, AimPool *pool, AimObject *version)
{
	return measure(layout, pool, version);
}

/* Raise an error if a version has outgrown aim.max_profile_size, or half of aim.max_memory. */
void
aim_profile_size_check(const AimLayout *layout, AimPool *pool, AimObject *version)
{
	Size size_bytes = measure(layout, pool, version);

	if (size_bytes > (Size) aim_max_profile_size_kb * 1024)
		ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
				errmsg("profile would be larger than aim.max_profile_size"),
				errdetail("It needs %zu bytes, and the limit is %d kB.", size_bytes,
						  aim_max_profile_size_kb));

	/* After an eviction, a bigger profile might not fit beside the changes of its next writer. */
	if (size_bytes > (Size) aim_max_memory_kb * 1024 / 2)
		ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
				errmsg("profile would be larger than half of aim.max_memory"),
				errdetail("It needs %zu bytes, and aim.max_memory is %d kB.", size_bytes,
						  aim_max_memory_kb));
}
