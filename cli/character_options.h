/* Choosing characters, for every command that bakes fonts. */
#ifndef QUOIN_CLI_CHARACTER_OPTIONS_H
#define QUOIN_CLI_CHARACTER_OPTIONS_H

#include "options.h"

typedef struct cli_characters {
    cli_list charsets, texts, paths;
} cli_characters;

/* --charset, --chars and --chars-from. They fill a cli_characters. */
extern const cli_option cli_character_options[];

bool cli_names_characters(const cli_characters *given);
/* Adds them to `set`, or ASCII if none are named. `encoding` is that of the files, or NULL. */
cli_status cli_gather_characters(const cli_command *command, const cli_characters *given,
                                 const char *encoding, qn_charset *set);

#endif
