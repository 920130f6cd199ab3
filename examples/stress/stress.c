#include "stress.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MOST_LABELS 1000000

double stress_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

bool stress_parse(int argc, char **argv, stress_options *options) {
    *options = (stress_options){.count = 4000};
    bool valid = true;
    for (int letter; (letter = getopt(argc, argv, "n:f:s:o:")) != -1;) {
        char *rest = "";
        if (letter == 'n')
            options->count = strtoul(optarg, &rest, 10);
        else if (letter == 's')
            options->seconds = strtod(optarg, &rest);
        else if (letter == 'f')
            options->font = optarg;
        else if (letter == 'o')
            options->picture = optarg;
        valid = valid && letter != '?' && !*rest;
    }
    if (valid && optind == argc && options->count >= 1 && options->count <= MOST_LABELS &&
        options->seconds >= 0)
        return true;
    fprintf(stderr, "usage: %s [-n LABELS, 1 to %d] [-f FONT] [-s SECONDS] [-o PICTURE.png]\n", argv[0],
            MOST_LABELS);
    return false;
}

static uint32_t next_random(stress *demo, uint32_t bound) {
    demo->random = demo->random * 1664525 + 1013904223;
    return (uint32_t)((uint64_t)demo->random * bound >> 32);
}

static void respawn(stress *demo, size_t i) {
    demo->positions[i].x = (float)next_random(demo, STRESS_WIDTH);
    demo->positions[i].y = (float)next_random(demo, STRESS_HEIGHT + 60);
    demo->opacities[i] = 1;
}

bool stress_set_count(stress *demo, size_t count) {
    static const qn_color colors[] = {
        {255, 255, 255, 255}, {255, 214, 64, 255}, {255, 92, 72, 255}, {96, 230, 120, 255}};
    while (demo->count > count)
        qn_label_destroy(demo->pool, demo->labels[--demo->count], NULL);
    qn_label_options options = {.style.font = demo->font, .anchor = {0.5F, 0.5F}};
    for (; demo->count < count && demo->count < MOST_LABELS; demo->count++) {
        qn_label label = demo->labels[demo->count] = qn_label_create(demo->pool, &options, &demo->error);
        if (!label.generation ||
            !qn_label_set_color(demo->pool, label, colors[demo->count % 4], &demo->error))
            return false;
        respawn(demo, demo->count);
        demo->opacities[demo->count] = next_random(demo, 100) / 100.0F;
    }
    return true;
}

static qn_font *bake_digits(qn_context *context, qn_error *error) {
    qn_font *outlines = qn_font_open(context, "system:sans-serif bold", NULL, error);
    qn_charset *digits = qn_charset_create(context, error);
    qn_font *baked = NULL;
    if (outlines && digits) {
        qn_charset_add_text(digits, "0123456789", QN_TO_NUL);
        baked = qn_font_bake(outlines, &(qn_bake_options){.size = 18, .characters = digits}, error);
    }
    qn_charset_destroy(digits);
    qn_font_release(outlines);
    return baked;
}

bool stress_begin(stress *demo, const stress_options *options, qn_gl_loader load) {
    *demo = (stress){
        .load = load,
        .labels = calloc(MOST_LABELS, sizeof(qn_label)),
        .numbers = calloc(MOST_LABELS, sizeof(int64_t)),
        .positions = calloc(MOST_LABELS, sizeof(qn_point)),
        .opacities = calloc(MOST_LABELS, sizeof(float)),
    };
    qn_error *error = &demo->error;
    if (!demo->labels || !demo->numbers || !demo->positions || !demo->opacities) {
        *error = (qn_error){.kind = QN_ERROR_MEMORY, .message = "out of memory"};
        return false;
    }
    demo->context = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, error);
    if (!demo->context)
        return false;
    demo->font = options->font ? qn_font_open(demo->context, options->font, NULL, error)
                               : bake_digits(demo->context, error);
    /* The numbers' font may have no letters. */
    demo->caption_font = qn_font_open(demo->context, "system:monospace", NULL, NULL);
    demo->pool = qn_labels_create(demo->context, error);
    demo->caption = qn_layout_create(demo->context, error);
    demo->list = qn_draw_list_create(demo->context, error);
    demo->gl = qn_gl_create(demo->context, load, error);
    return !error->kind && stress_set_count(demo, options->count) && stress_restart_clock(demo);
}

/* The game's own work. */
static void simulate(stress *demo) {
    for (size_t i = 0; i < demo->count; i++) {
        demo->numbers[i] = next_random(demo, 1000000);
        demo->positions[i].y -= 1;
        demo->opacities[i] -= 0.01F;
        if (demo->opacities[i] <= 0)
            respawn(demo, i);
    }
}

static bool list_numbers(stress *demo) {
    qn_error *error = &demo->error;
    qn_draw_list_clear(demo->list);
    return qn_labels_set_numbers(demo->pool, demo->labels, demo->numbers, demo->count, error) &&
           qn_labels_set_positions(demo->pool, demo->labels, demo->positions, demo->count, error) &&
           qn_labels_set_opacities(demo->pool, demo->labels, demo->opacities, demo->count, error) &&
           qn_labels_draw(demo->pool, demo->list, error);
}

static bool list_caption(stress *demo) {
    qn_placement panel = {.transform = {STRESS_WIDTH, 0, 0, 32, 0, 0}, .color = {0, 0, 0, 240}};
    qn_instance unit_square = {.width = QN_TEXEL_STEPS, .height = QN_TEXEL_STEPS};
    qn_draw_list_clear(demo->list);
    return qn_draw_instances(demo->list, NULL, (qn_blend){0}, &panel, &unit_square, 1, &demo->error) &&
           qn_layout_draw(demo->caption, demo->list, &(qn_transform){1, 0, 0, 1, 12, 6}, &demo->error);
}

static void add_to_mean(const stress *demo, double *mean, double sample) {
    *mean += (sample - *mean) / (demo->frames + 1);
}

bool stress_draw(stress *demo, const qn_gl_target *target) {
    simulate(demo);
    GL(demo->load, ClearColor)(0.09F, 0.11F, 0.16F, 1);
    GL(demo->load, Clear)(GL_COLOR_BUFFER_BIT);
    double start = stress_milliseconds();
    if (!list_numbers(demo))
        return false;
    double listed = stress_milliseconds();
    if (!qn_gl_draw(demo->gl, demo->list, target, &demo->error))
        return false;
    add_to_mean(demo, &demo->mean.submit, stress_milliseconds() - listed);
    add_to_mean(demo, &demo->mean.quoin, listed - start);
    demo->draw_calls = qn_gl_get_stats(demo->gl).draw_calls;
    return list_caption(demo) && qn_gl_draw(demo->gl, demo->list, target, &demo->error);
}

void stress_end_frame(stress *demo) {
    double now = stress_milliseconds();
    add_to_mean(demo, &demo->mean.frame, now - demo->frame_start);
    demo->frame_start = now;
    demo->frames++;
}

bool stress_restart_clock(stress *demo) {
    stress_times mean = demo->mean;
    snprintf(demo->caption_text, sizeof demo->caption_text,
             "labels %zu   draw calls %u   Quoin %.3f ms   GL calls %.3f ms   frame %.3f ms   %.1f FPS",
             demo->count, demo->draw_calls, mean.quoin, mean.submit, mean.frame,
             demo->frames ? 1000 / mean.frame : 0);
    demo->frames = 0;
    demo->frame_start = stress_milliseconds();
    qn_text_style style = {.font = demo->caption_font ? demo->caption_font : demo->font, .size = 16};
    return qn_layout_text(demo->caption, &style, demo->caption_text, QN_TO_NUL, &demo->error);
}

bool stress_save(stress *demo, const qn_gl_target *target, const char *path) {
    qn_image image;
    if (!stress_draw(demo, target) ||
        !qn_image_create(demo->context, target->width, target->height, QN_PIXELS_RGBA, &image, &demo->error))
        return false;
    for (int32_t y = 0; y < image.height; y++) {
        uint8_t *row = image.pixels + (size_t)(image.height - 1 - y) * image.width * 4;
        GL(demo->load, ReadPixels)(0, y, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    }
    bool saved = qn_image_save_png(demo->context, &image, path, &demo->error);
    qn_image_free(demo->context, &image);
    return saved;
}

int stress_end(stress *demo) {
    const qn_error *error = &demo->error;
    if (error->kind)
        fprintf(stderr, "stress: %s%s%s\n", error->file, *error->file ? ": " : "", error->message);
    else
        printf("%s\n%s\n", GL(demo->load, GetString)(GL_RENDERER), demo->caption_text);
    qn_gl_destroy(demo->gl);
    qn_draw_list_destroy(demo->list);
    qn_layout_destroy(demo->caption);
    qn_labels_destroy(demo->pool);
    qn_font_release(demo->caption_font);
    qn_font_release(demo->font);
    qn_context_destroy(demo->context);
    free(demo->labels);
    free(demo->numbers);
    free(demo->positions);
    free(demo->opacities);
    return error->kind != QN_OK;
}
