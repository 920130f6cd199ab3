#include "effect_options.h"
#include "text_options.h"

extern const cli_command cli_render;

typedef struct settings {
    const char *output;
    qn_color background;
    uint32_t reveal;
} settings;

static const cli_option options[] = {
    {"output", "FILE", cli_parse_text, offsetof(settings, output), "The PNG to write"},
    {"background", "COLOR", cli_parse_color, offsetof(settings, background), "Default: transparent"},
    {"reveal", "COUNT", cli_parse_count, offsetof(settings, reveal), "Show only so many characters"},
    {0},
};

static bool draw_text(qn_context *context, const cli_text *text, const settings *given, qn_image *image,
                      qn_error *error) {
    qn_layout *layout = qn_layout_create(context, error);
    const qn_text_metrics *metrics =
        layout ? qn_layout_text(layout, &text->style, text->bytes, text->length, error) : NULL;
    if (metrics)
        cli_warn_of_missing(text, metrics);
    qn_text_image_options how = {
        .scale = text->scale, .straight_alpha = true, .background = given->background};
    bool drawn = metrics && (given->reveal == UINT32_MAX || qn_layout_reveal(layout, given->reveal, error)) &&
                 qn_layout_image(layout, &how, image, NULL, error);
    qn_layout_destroy(layout);
    return drawn;
}

static cli_status run(qn_context *context, int argc, char **argv) {
    settings given = {.reveal = UINT32_MAX};
    cli_text text = {0};
    cli_option_group groups[] = {{"Options", options, &given},
                                 {"Text options", cli_text_options, &text},
                                 {"Effects", cli_effect_options, &text.style.effects},
                                 {0}};
    cli_list operands = cli_parse(&cli_render, groups, argc, argv);
    if (!given.output)
        return cli_bad_usage(&cli_render, "name the picture with -o");
    qn_image image = {0};
    qn_error error;
    cli_status status = cli_text_open(&cli_render, context, operands, NULL, &text);
    if (status == CLI_OK && !(draw_text(context, &text, &given, &image, &error) &&
                              qn_image_save_png(context, &image, given.output, &error)))
        status = cli_fail(&error);
    qn_image_free(context, &image);
    cli_text_close(&text);
    return status;
}

const cli_command cli_render = {
    .name = "render",
    .summary = "Draw a text to a picture",
    .usage = "render --font FONT [TEXT OPTION...] TEXT -o OUT.png",
    .example = "render --font ui.qfont --color gold --background black \"Level 12\" -o level.png",
    .run = run,
};
