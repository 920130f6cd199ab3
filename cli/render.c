#include <math.h>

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

/* In pixels: the text's box, and any ink beyond it. */
static bool find_bounds(qn_draw_list *list, qn_size box, float scale, qn_rect *bounds, qn_error *error) {
    const qn_draw_data *data = qn_draw_list_triangles(list, error);
    if (!data)
        return false;
    qn_point least = {0};
    qn_point most = {box.width, box.height};
    for (const qn_vertex *vertex = data->vertices; vertex < data->vertices + data->vertex_count; vertex++) {
        least = (qn_point){fminf(least.x, vertex->x), fminf(least.y, vertex->y)};
        most = (qn_point){fmaxf(most.x, vertex->x), fmaxf(most.y, vertex->y)};
    }
    const float slack = 1e-3F;
    bounds->x = floorf(least.x * scale + slack);
    bounds->y = floorf(least.y * scale + slack);
    bounds->width = fmaxf(ceilf(most.x * scale - slack) - bounds->x, 1);
    bounds->height = fmaxf(ceilf(most.y * scale - slack) - bounds->y, 1);
    return true;
}

static bool draw_text(qn_context *context, const cli_text *text, const settings *given, qn_image *image,
                      qn_error *error) {
    qn_layout *layout = qn_layout_create(context, error);
    qn_draw_list *list = layout ? qn_draw_list_create(context, error) : NULL;
    const qn_text_metrics *metrics =
        list ? qn_layout_text(layout, &text->style, text->bytes, text->length, error) : NULL;
    qn_rect bounds;
    bool drawn = metrics && qn_layout_reveal(layout, given->reveal, error) &&
                 qn_layout_draw(layout, list, NULL, error) &&
                 find_bounds(list, metrics->box, text->scale, &bounds, error) &&
                 qn_image_create(context, (int32_t)fminf(bounds.width, 1e9F),
                                 (int32_t)fminf(bounds.height, 1e9F), QN_PIXELS_RGBA, image, error);
    if (drawn) {
        cli_warn_of_missing(text, metrics);
        qn_draw_list_clear(list);
        qn_transform shift = {1, 0, 0, 1, -bounds.x / text->scale, -bounds.y / text->scale};
        drawn = qn_layout_draw(layout, list, &shift, error) &&
                qn_render(list, image, &(qn_render_options){.scale = text->scale}, error);
    }
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    return drawn;
}

/* Puts a colour behind premultiplied pixels. */
static void fill_behind(qn_image *image, qn_color color) {
    const uint8_t channels[] = {color.r, color.g, color.b, UINT8_MAX};
    uint8_t *end = image->pixels + (size_t)image->width * (size_t)image->height * QN_PIXELS_RGBA;
    for (uint8_t *pixel = image->pixels; color.a && pixel < end; pixel += QN_PIXELS_RGBA) {
        int shown = color.a * (255 - pixel[3]);
        for (int i = 0; i < QN_PIXELS_RGBA; i++)
            pixel[i] += (channels[i] * shown + 255 * 255 / 2) / (255 * 255);
    }
}

static cli_status run(qn_context *context, int argc, char **argv) {
    settings given = {.reveal = UINT32_MAX};
    cli_text text = {.scale = 1};
    cli_option_group groups[] = {
        {"Options", options, &given}, {"Text options", cli_text_options, &text}, {0}};
    cli_list operands = cli_parse(&cli_render, groups, argc, argv);
    if (!given.output)
        return cli_bad_usage(&cli_render, "name the picture with -o");
    qn_image image = {0};
    qn_error error;
    cli_status status = cli_text_open(&cli_render, context, operands, NULL, &text);
    if (status == CLI_OK && !draw_text(context, &text, &given, &image, &error))
        status = cli_fail(&error);
    if (status == CLI_OK) {
        fill_behind(&image, given.background);
        status = qn_image_save_png(context, &image, given.output, &error) ? CLI_OK : cli_fail(&error);
    }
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
