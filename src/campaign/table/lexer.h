/*
 * lexer.h
 *		Finding the names in a campaign's resolved text, without parsing it.
 */
#ifndef AIM_CAMPAIGN_TABLE_LEXER_H
#define AIM_CAMPAIGN_TABLE_LEXER_H

extern char *aim_lexer_next_name(const char **text);

#endif
