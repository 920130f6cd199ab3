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

/* The faces of a collection or a movie, and how to show the one at an index. */
typedef struct cli_face_list {
    const char *format, *title;
    const void *faces;
    size_t count;
    json_t *(*as_json)(const void *faces, size_t index);
    void (*print)(const void *faces, size_t index);
} cli_face_list;

cli_status cli_print_faces(const cli_inspection *file, const cli_face_list *list);

cli_status cli_inspect_emitter(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_faces(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_font(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_pack(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_scene(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_sheet(qn_context *context, const cli_inspection *file);
cli_status cli_inspect_swf(qn_context *context, const cli_inspection *file);

#endif
