/*
 * compat.h
 *		What aim asks of the server and of the compiler.
 */
#ifndef AIM_COMPAT_H
#define AIM_COMPAT_H

#if PG_VERSION_NUM < 150000 || PG_VERSION_NUM >= 160000
#error "aim is tested with PostgreSQL 15 only"
#endif

#if SIZEOF_VOID_P != 8 || !defined(HAVE_INT128)
#error "aim needs a 64-bit platform with 128-bit integers"
#endif

#define AIM_CACHE_LINE_BYTES 64

/* GCC takes a bare prefetch to have no effect, and drops a loop or function that does no more. */
static inline void
aim_prefetch(const void *address)
{
	__builtin_prefetch(address);
	__asm__ volatile("");
}

static inline void
aim_prefetch_range(const void *start, Size size_bytes)
{
	for (Size offset = 0; offset < size_bytes; offset += AIM_CACHE_LINE_BYTES)
		aim_prefetch((const char *) start + offset);
	aim_prefetch((const char *) start + size_bytes - 1);
}

#endif /* AIM_COMPAT_H */
