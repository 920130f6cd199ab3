/* The options of a command that writes a bitmap font. */
#ifndef QUOIN_CLI_FONT_OUTPUT_H
#define QUOIN_CLI_FONT_OUTPUT_H

#include "options.h"

typedef struct cli_font_output {
    const char *path;
    const char *format; /* NULL: as the path's extension says */
    uint32_t drop;
    uint32_t repack_side;
} cli_font_output;

/* -o, --to, --drop and --repack. */
extern const cli_option cli_font_output_options[];

/* Turns the settings into options, or complains of bad usage. */
cli_status cli_font_save_options(const cli_command *command, const cli_font_output *output,
                                 qn_font_save_options *options);

#endif
