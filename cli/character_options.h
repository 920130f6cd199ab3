/* Choosing characters, for every command that bakes fonts. */
#ifndef QUOIN_CLI_CHARACTER_OPTIONS_H
#define QUOIN_CLI_CHARACTER_OPTIONS_H

#include "options.h"

typedef struct cli_characters {
    cli_list charsets, texts, paths;
    bool allow_unshaped;
} cli_characters;

/* --charset, --chars, --chars-from and --allow-unshaped. They fill a cli_characters. */
extern const cli_option cli_character_options[];

bool cli_names_characters(const cli_characters *given);
/* Adds them to `set`, or ASCII if none are named. */
cli_status cli_gather_characters(const cli_command *command, qn_context *context, const cli_characters *given,
                                 qn_charset *set);

#endif
