/* The first show of colour emoji, whose glyphs are PNG pictures, beside decoding those pictures alone. */
#include <hb-ot.h>
#include <png.h>
#include <stdlib.h>

#include "suites.h"

#define EMOJI_FONT "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"

enum {
    EMOJI = 200,
    FIRST_EMOJI = 0x1F400, /* animals, clothes, people and things */
};

typedef struct job {
    qn_context *context;
    qn_text_style style;
    qn_layout *layout;
    qn_draw_list *list;
    char text[EMOJI][4];
    hb_blob_t *pictures[EMOJI];
    uint8_t pixels[4 * 256 * 256];
} job;

static void forget(void *state) {
    job *j = state;
    qn_error error;
    qn_draw_list_clear(j->list);
    qn_layout_destroy(j->layout);
    j->layout = qn_layout_create(j->context, &error);
    BENCH_REQUIRE(j->layout && qn_atlas_configure(j->context, NULL, &error), &error);
    BENCH_REQUIRE(qn_atlas_get_stats(j->context).glyphs == 0, NULL);
}

static void show(void *state) {
    job *j = state;
    qn_error error;
    BENCH_REQUIRE(qn_layout_text(j->layout, &j->style, (const char *)j->text, sizeof j->text, &error) &&
                      qn_layout_draw(j->layout, j->list, NULL, &error),
                  &error);
    BENCH_REQUIRE(qn_atlas_get_stats(j->context).glyphs == EMOJI, NULL);
}

static void decode(void *state) {
    job *j = state;
    for (size_t i = 0; i < EMOJI; i++) {
        unsigned size;
        const char *bytes = hb_blob_get_data(j->pictures[i], &size);
        png_image image = {.version = PNG_IMAGE_VERSION};
        BENCH_REQUIRE(png_image_begin_read_from_memory(&image, bytes, size), NULL);
        image.format = PNG_FORMAT_RGBA;
        BENCH_REQUIRE(PNG_IMAGE_SIZE(image) <= sizeof j->pixels &&
                          png_image_finish_read(&image, NULL, j->pixels, 0, NULL),
                      NULL);
    }
}

static void choose_emoji(job *j) {
    hb_blob_t *file = hb_blob_create_from_file(EMOJI_FONT);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    for (uint32_t i = 0, code = FIRST_EMOJI; i < EMOJI; i++, code++) {
        hb_codepoint_t glyph;
        BENCH_REQUIRE(hb_font_get_nominal_glyph(font, code, &glyph), NULL);
        j->pictures[i] = hb_ot_color_glyph_reference_png(font, glyph);
        for (uint32_t byte = 0; byte < 4; byte++)
            j->text[i][byte] = (char)((byte ? 0x80 : 0xF0) | (code >> 6 * (3 - byte) & 0x3F));
    }
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(file);
}

void bench_emoji(bench *run) {
    static const struct {
        const char *name;
        float size;
    } rows[] = {{"glyphs.emoji/24", 24}, {"glyphs.emoji/72", 72}};
    if (!bench_wants(run, "glyphs.emoji"))
        return;
    qn_error error;
    job *j = bench_allocate(1, sizeof *j);
    j->context = bench_context(run);
    j->style = (qn_text_style){.font = qn_font_open(j->context, EMOJI_FONT, NULL, &error), .width = 1200};
    j->list = qn_draw_list_create(j->context, &error);
    BENCH_REQUIRE(j->style.font && j->list, &error);
    choose_emoji(j);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        j->style.size = rows[i].size;
        bench_compare(run, &(bench_case){rows[i].name, "floor: libpng decoding them", 0, show, decode, forget,
                                         .state = j});
    }
    for (size_t i = 0; i < EMOJI; i++)
        hb_blob_destroy(j->pictures[i]);
    qn_layout_destroy(j->layout);
    qn_draw_list_destroy(j->list);
    qn_font_release(j->style.font);
    BENCH_REQUIRE(qn_atlas_configure(j->context, NULL, &error), &error);
    free(j);
}
