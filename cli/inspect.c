#include "inspect.h"

#include "encodings.h"
#include "font_input.h"
#include "store_options.h"

static const cli_option options[] = {
    {"json", NULL, cli_parse_flag, offsetof(cli_inspection, json), "Print everything, as JSON"},
    {0},
};

extern const cli_command cli_inspect;

static cli_status inspect_by_kind(qn_context *context, const cli_inspection *file) {
    if (qn_is_pack(file->source))
        return cli_inspect_pack(context, file);
    if (qn_is_swf(file->source))
        return cli_inspect_swf(context, file);
    if (qn_is_sfnt(file->source))
        return cli_inspect_faces(context, file);
    if (cli_is_scene(context, file->name, file->source))
        return cli_inspect_scene(context, file);
    if (cli_has_extension(file->name, "plist", NULL) &&
        qn_identify(context, file->source, file->name) == QN_ASSET_OTHER)
        return cli_inspect_emitter(context, file);
    return cli_inspect_font(context, file);
}

static cli_status run(qn_context *context, int argc, char **argv) {
    cli_inspection file = {0};
    const cli_option_group groups[] = {{"Options", options, &file},
                                       {NULL, cli_font_input_options, &file.input},
                                       {"Scene options", cli_scene_root_options, &file.scene},
                                       {NULL, cli_scene_pose_options, &file.scene},
                                       {NULL, cli_scene_font_options, &file.scene},
                                       {0}};
    cli_list words = cli_parse(&cli_inspect, groups, argc, argv);
    if (words.count != 1)
        return cli_bad_usage(&cli_inspect, "name one file");
    cli_obey_encoding(file.input.encoding);
    qn_error error;
    char name[QN_MAX_NAME_BYTES + 1];
    qn_name room;
    file.name = cli_split_face(context, cli_locate(words.items[0], &room), name, &file.input);
    file.source = qn_store_read(context, file.name, &error);
    if (!file.source)
        return cli_fail(&error);
    cli_status status = inspect_by_kind(context, &file);
    qn_blob_release(file.source);
    return status;
}

const cli_command cli_inspect = {
    .name = "inspect",
    .summary = "Say what a file holds",
    .usage = "inspect FILE[#FACE] [--json] [SCENE OPTION...]",
    .example = "inspect ui.fnt\n"
               "inspect NotoSansCJK-Regular.ttc\n"
               "inspect res/Shop.csb --resize 1280x720",
    .run = run,
};
