#include <string.h>
#include <strings.h>

#include "encodings.h"
#include "font_input.h"
#include "font_output.h"
#include "scene_options.h"
#include "store_options.h"

typedef struct conversion {
    const char *name;
    qn_blob *source;
    cli_font_output output;
    qn_font_options input;
    cli_scene scene;
} conversion;

extern const cli_command cli_convert;

static cli_status convert_font(qn_context *context, conversion *job) {
    qn_font_save_options options;
    cli_status status = cli_font_save_options(&cli_convert, &job->output, &options);
    if (status != CLI_OK)
        return status;
    /* A descriptor can name a page that is elsewhere; a .qfont must hold it. */
    job->input.pages_optional = options.format != QN_FORMAT_QFONT;
    qn_error error;
    qn_font *font = qn_font_from_blob(context, job->source, job->name, &job->input, &error);
    if (font && qn_font_get_info(font).line_height == 0)
        status =
            cli_fail_with(job->name, "is an outline font, not a bitmap font: 'quoin bake' makes one of it");
    else if (!font || !qn_font_save(font, job->output.path, &options, &error))
        status = cli_fail(&error);
    qn_font_release(font);
    return status;
}

static cli_status convert_scene(qn_context *context, conversion *job) {
    const char *format = job->output.format;
    if (format ? strcasecmp(format, "qscene") != 0 : !cli_has_extension(job->output.path, "qscene", NULL))
        return cli_bad_usage(&cli_convert, "%s is a scene: name a .qscene to write, or add --to qscene",
                             job->name);
    qn_error error;
    bool saved = cli_scene_open(context, job->name, job->source, &job->scene, &error) &&
                 qn_prefab_save(job->scene.prefab, job->output.path, &error);
    cli_scene_close(&job->scene);
    return saved ? CLI_OK : cli_fail(&error);
}

static cli_status convert_by_kind(qn_context *context, conversion *job) {
    if (cli_is_scene(context, job->name, job->source))
        return convert_scene(context, job);
    return convert_font(context, job);
}

static cli_status run(qn_context *context, int argc, char **argv) {
    conversion job = {0};
    const cli_option_group groups[] = {{"Output", cli_font_output_options, &job.output},
                                       {"Input", cli_font_input_options, &job.input},
                                       {NULL, cli_scene_root_options, &job.scene},
                                       {0}};
    cli_list words = cli_parse(&cli_convert, groups, argc, argv);
    if (words.count != 1 || !job.output.path)
        return cli_bad_usage(&cli_convert, "name one file to read, and with -o the file to write");
    cli_obey_encoding(job.input.encoding);
    qn_error error;
    char name[QN_MAX_NAME_BYTES + 1];
    qn_name room;
    job.name = cli_split_face(context, cli_locate(words.items[0], &room), name, &job.input);
    job.source = qn_store_read(context, job.name, &error);
    if (!job.source)
        return cli_fail(&error);
    cli_status status = convert_by_kind(context, &job);
    qn_blob_release(job.source);
    return status;
}

const cli_command cli_convert = {
    .name = "convert",
    .summary = "Write a file in another format",
    .usage = "convert IN -o OUT [--to FORMAT]",
    .example = "convert ui.fnt -o ui.qfont\n"
               "convert ui.fnt -o ui_sx.fnt --to sxbmfont --drop kerning\n"
               "convert res/Shop.csb -o res/Shop.qscene",
    .run = run,
};
