/* The forms of `bake` that start from an artist's pictures. */
#ifndef QUOIN_CLI_BAKE_ART_H
#define QUOIN_CLI_BAKE_ART_H

#include "options.h"

typedef struct cli_first_code {
    uint32_t code;
    bool given;
} cli_first_code;

typedef struct cli_art {
    const char *strip, *images, *sheet;
    const char *prefix;
    cli_list frames, mappings;
    qn_size cell;
    uint32_t columns;
    cli_first_code first;
    qn_art_options options;
} cli_art;

extern const cli_option cli_art_options[];

/* Whether any of those options was given. */
bool cli_has_art(const cli_art *art);

/* `characters` is --chars, or NULL. `operands` may name a bitmap font whose pages are in the sheet. */
cli_status cli_make_art_font(const cli_command *command, qn_context *context, const cli_art *given,
                             const char *characters, cli_list operands, qn_font **font);

#endif
