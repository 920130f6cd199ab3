/* `quoin view` runs quoin-view, a program of its own, so that no other command waits for SDL's libraries to
 * load or needs them installed. Both programs have this description of it. */
#ifndef QUOIN_CLI_VIEW_H
#define QUOIN_CLI_VIEW_H

#include "scene_options.h"

typedef struct cli_view_settings {
    const char *file, *text;
    qn_font_options input;
    qn_color background;
    cli_scene scene;
} cli_view_settings;

/* Its `run` starts quoin-view. */
extern const cli_command cli_view;

/* On --help or bad usage it prints and exits. */
cli_view_settings cli_view_parse(int argc, char **argv);

#endif
