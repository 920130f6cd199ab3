/* The options that say where files come from. cli_parse gives them to every command. */
#ifndef QUOIN_CLI_STORE_OPTIONS_H
#define QUOIN_CLI_STORE_OPTIONS_H

#include "options.h"

/* Around a command's run. */
void cli_store_begin(qn_context *context);
void cli_store_end(void);

cli_option_group cli_store_options(void);
/* Reads the keys, and mounts what was asked for. */
cli_status cli_store_apply(const cli_command *command);

/* The key of packs; empty if none was given. */
qn_key cli_pack_key(void);
bool cli_is_key_file(const char *path);

#endif
