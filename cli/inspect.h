/* `quoin inspect` tells the kind of file, and hands it to that kind's function. */
#ifndef QUOIN_CLI_INSPECT_H
#define QUOIN_CLI_INSPECT_H

#include "json_values.h"
#include "scene_options.h"

typedef struct cli_inspection {
    const char *name;
    qn_blob *source;
    bool json;
    qn_font_options input;
    cli_scene scene;
} cli_inspection;

cli_status cli_inspect_faces(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_font(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_pack(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_scene(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_swf(qn_context *context, const cli_inspection *file);

#endif
