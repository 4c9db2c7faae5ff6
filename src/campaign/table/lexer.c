/*
 * lexer.c
 *		Finding the names in a campaign's resolved text, without parsing it.
 *
 * This understands only what deparse.c writes, which has no comments or dollar quotes.
 */
#include "postgres.h"

#include "campaign/table/lexer.h"

/* Return the end of the literal or quoted name that starts at "text", or of its part before ''. */
static const char *
skip_quoted(const char *text)
{
	const char *end = strchr(text + 1, *text);

	return end != NULL ? end + 1 : text + strlen(text);
}

/* Return the end of the name, qualified or not, that starts at "text".  It may be empty. */
static const char *
skip_name(const char *text)
{
	while (isalnum((unsigned char) *text) || (*text != '\0' && strchr("_.\"", *text) != NULL))
		text = *text == '"' ? skip_quoted(text) : text + 1;
	return text;
}

/*
 * Return a copy of the next name in a condition that is not a function's, and move "*text" past it.
 * Returns NULL at the end.
 */
char *
aim_lexer_next_name(const char **text)
{
	while (**text != '\0')
	{
		const char *start = *text;

		*text = skip_name(start);
		if (*text == start)
			*text = *start == '\'' ? skip_quoted(start) : start + 1;
		else if (**text != '(')
			return pnstrdup(start, *text - start);
	}
	return NULL;
}
