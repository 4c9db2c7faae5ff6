/*
 * harness.h
 *		What the driver in harness.c and the targets share.
 */
#ifndef AIM_FUZZ_HARNESS_H
#define AIM_FUZZ_HARNESS_H

#include "lib/stringinfo.h"

#include "compat.h"

/*
 * A target tries one input, which has a terminator.  It may leave garbage in the current memory
 * context.  It returns the error with which the input was refused, or NULL if it was accepted.
 */
typedef const ErrorData *(*AimFuzzTarget)(StringInfo input);

/* harness.c */
pg_noreturn extern void aim_fuzz_fail(const char *problem);
pg_noreturn extern void aim_fuzz_fail_with(const ErrorData *error);

/* types.c */
extern const ErrorData *aim_fuzz_state_text(StringInfo input);
extern const ErrorData *aim_fuzz_state_binary(StringInfo input);
extern const ErrorData *aim_fuzz_window(StringInfo input);
extern const ErrorData *aim_fuzz_iso_time(StringInfo input);

/* matrix.c */
extern const ErrorData *aim_fuzz_pattern(StringInfo input);
extern const ErrorData *aim_fuzz_profile(StringInfo input);
extern const ErrorData *aim_fuzz_records(StringInfo input);

/* function.c */
extern void aim_fuzz_choose_function(const char *name);
extern const ErrorData *aim_fuzz_function(StringInfo input);

#endif
