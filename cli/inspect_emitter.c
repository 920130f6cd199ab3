#include <stdio.h>

#include "inspect.h"

cli_status cli_inspect_emitter(qn_context *context, const cli_inspection *file) {
    qn_error error;
    qn_scene *scene = qn_scene_create(context, &error);
    qn_node node = scene ? qn_node_create(scene, QN_NODE_PARTICLES, (qn_node){0}, &error) : (qn_node){0};
    bool loaded = node.index && qn_node_load_particles(scene, node, file->name, &error);
    qn_scene_destroy(scene);
    if (!loaded)
        return cli_fail(&error);
    if (file->json)
        return cli_print_json(json_pack("{ss}", "format", "emitter"));
    printf("%s: particle emitter\n", file->name);
    return CLI_OK;
}
