/*
 * value.h
 *		An aim_state, opened: one attribute of one profile, outside any matrix.
 */
#ifndef AIM_VALUE_H
#define AIM_VALUE_H

#include "aggregate/aggregate.h"
#include "aggregate/layout.h"

/* What a state computes.  It has one spelling, so two are the same if their fields are. */
typedef struct AimRecipe
{
	const char *function; /* from aim_recipe_function() */
	Oid type;			  /* from aim_recipe_type() */
	AimWindow window;
	pg_tz *zone;
} AimRecipe;

typedef struct AimStateValue
{
	AimRecipe recipe;
	MemoryContext context; /* of all that is here */
	AimLayout *layout;
	AimAttribute attribute;
	AimRef version; /* can be read through aim_local_pool */
} AimStateValue;

/* recipe.c */
extern const char *aim_recipe_function(const char *name);
extern Oid aim_recipe_type(const char *function, Oid argument_type);
extern Datum aim_recipe_cast(const AimRecipe *recipe, Datum argument, Oid argument_type);
extern bool aim_recipe_equal(const AimRecipe *a, const AimRecipe *b);
extern char *aim_recipe_format(const AimRecipe *recipe);
extern bool aim_recipe_parse(const char *input, AimRecipe *recipe);

/* value.c */
extern AimStateValue *aim_value_create(const AimRecipe *recipe, MemoryContext context);
extern AimPool *aim_value_pool(const AimStateValue *value);
extern void aim_value_add(AimStateValue *value, NullableDatum input, TimestampTz time);
extern void aim_value_merge(AimStateValue *into, const AimStateValue *later);
extern bool aim_value_is_valid(const AimStateValue *value);
extern bool aim_value_read(const AimStateValue *value, TimestampTz clock, Datum *numeric);

/* io.c */
extern AimStateValue *aim_value_open(Datum state, MemoryContext context);
extern Datum aim_value_flatten(const AimStateValue *value);

#endif /* AIM_VALUE_H */
