/* Holds the glyphs of installed fonts against FreeType's, drawn eight times as large and averaged down. So it
 * checks the decoding of CFF too. With QUOIN_EVERY_GLYPH set, it skips none, and takes some minutes. */
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "font/source.h"
#include "support/support.h"

#define FONTS "/usr/share/fonts/"

enum {
    SAMPLES = 8
};

typedef struct reference {
    qn_pixel_rect box;
    uint32_t *sums; /* of each pixel's samples */
} reference;

/* FreeType's y grows upward, from the bottom of the box. */
static void add_samples(int y, int count, const FT_Span *spans, void *user) {
    const reference *r = user;
    uint32_t *row = r->sums + (size_t)(r->box.height - 1 - y / SAMPLES) * (size_t)r->box.width;
    for (const FT_Span *span = spans; span < spans + count; span++) {
        for (int x = span->x, end = x + span->len, within; x < end; x += within) {
            within = QN_MIN(end - x, SAMPLES - x % SAMPLES);
            row[x / SAMPLES] += (uint32_t)(span->coverage * within);
        }
    }
}

/* In 255ths, for each pixel of the glyph's box. Ink that the box cuts off counts too. */
static double mean_error(FT_Face freetype, uint32_t glyph, int size, qn_pixel_rect box, const uint8_t *ours) {
    reference r = {{box.x - 1, box.y - 1, box.width + 2, box.height + 2}, NULL};
    r.sums = calloc((size_t)r.box.width * (size_t)r.box.height, sizeof *r.sums);
    assert_int_equal(FT_Load_Glyph(freetype, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP), 0);
    FT_Outline *outline = &freetype->glyph->outline;
    FT_Fixed scale = FT_DivFix((FT_Long)size * SAMPLES, freetype->units_per_EM);
    FT_Outline_Transform(outline, &(FT_Matrix){scale, 0, 0, scale});
    FT_Outline_Translate(outline, (FT_Pos)-r.box.x * SAMPLES * 64,
                         (FT_Pos)(r.box.y + r.box.height) * SAMPLES * 64);
    FT_Raster_Params request = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_samples,
        .user = &r,
        .clip_box = {0, 0, (FT_Pos)r.box.width * SAMPLES, (FT_Pos)r.box.height * SAMPLES},
    };
    assert_int_equal(FT_Outline_Render(freetype->glyph->library, outline, &request), 0);
    double total = 0;
    for (int y = -1; y <= box.height; y++) {
        for (int x = -1; x <= box.width; x++) {
            bool inside = x >= 0 && y >= 0 && x < box.width && y < box.height;
            uint32_t sum = r.sums[(y + 1) * r.box.width + x + 1];
            total += fabs((double)sum / (SAMPLES * SAMPLES) - (inside ? ours[y * box.width + x] : 0));
        }
    }
    free(r.sums);
    return total / QN_MAX(box.width * box.height, 1);
}

static double glyph_error(test_world *world, const qn_font *font, FT_Face freetype, uint32_t glyph,
                          int size) {
    const qn_glyph_source *source = qn_font_source(font);
    qn_glyph_request request = {.glyph = glyph, .size = (float)size};
    qn_glyph_bounds bounds;
    void *worker;
    assert_ok(world, qn_source_take_worker(font, &worker, &world->error) &&
                         source->measure(source->user, worker, &request, &bounds, &world->error));
    qn_image ours = {calloc((size_t)bounds.box.width * (size_t)bounds.box.height + 1, 1), bounds.box.width,
                     bounds.box.height, QN_PIXELS_ALPHA, true};
    assert_ok(world, source->paint(source->user, worker, &request, &ours, &world->error));
    qn_source_return_worker(font, worker);
    double error = mean_error(freetype, glyph, size, bounds.box, ours.pixels);
    free(ours.pixels);
    return error;
}

static void check_font(test_world *world, const char *path) {
    /* The quick run takes about this many glyphs at each size, evenly spread. */
    static const struct { int size, glyphs; } runs[] = {{12, 3000}, {16, 1000}, {24, 500}, {96, 100}};
    qn_font *font = qn_font_open(world->context, path, NULL, &world->error);
    assert_ok(world, font);
    FT_Library library;
    FT_Face freetype;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Face(library, path, 0, &freetype), 0);
    assert_int_equal(FT_Set_Pixel_Sizes(freetype, 0, freetype->units_per_EM), 0);
    bool every = getenv("QUOIN_EVERY_GLYPH");
    for (size_t i = 0; i < QN_COUNT(runs); i++) {
        uint32_t stride = every ? 1 : (uint32_t)(freetype->num_glyphs / runs[i].glyphs + 1), count = 0,
                 worst = 0;
        double total = 0, most = 0;
        for (uint32_t glyph = 0; glyph < (uint32_t)freetype->num_glyphs; glyph += stride, count++) {
            double error = glyph_error(world, font, freetype, glyph, runs[i].size);
            total += error;
            worst = error > most ? glyph : worst;
            most = QN_MAX(most, error);
        }
        print_message("%s, %d px, %u glyphs: mean %.2f, worst %.2f in glyph %u\n", path, runs[i].size, count,
                      total / count, most, worst);
        assert_true(most <= 1000);
    }
    FT_Done_FreeType(library);
    qn_font_release(font);
}

static void cff_glyphs_match_supersampling(void **state) {
    if (getenv("XF")) {
        check_font(*state, getenv("XF"));
        exit(0);
    }
    check_font(*state, TEST_CJK_FONT);
    check_font(*state, FONTS "opentype/noto/NotoSerifCJK-Bold.ttc");
}

static void truetype_glyphs_match_supersampling(void **state) {
    check_font(*state, TEST_LATIN_FONT);
    check_font(*state, FONTS "truetype/noto/NotoSerif-Italic.ttf");
    check_font(*state, FONTS "truetype/noto/NotoNaskhArabic-Regular.ttf");
    check_font(*state, FONTS "truetype/noto/NotoSansDevanagari-Regular.ttf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(cff_glyphs_match_supersampling),
        FULL_TEST(truetype_glyphs_match_supersampling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
