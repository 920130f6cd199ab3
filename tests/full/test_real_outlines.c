/* Holds the glyphs of installed fonts against FreeType's, drawn eight times as large and averaged down. So it
 * checks the decoders too. With QUOIN_EVERY_GLYPH set, it skips none, and takes some minutes. */
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "font/source.h"
#include "outline/face.h"
#include "support/lettering.h"

#define CHARSTRINGS TEST_OUTLINE_FIXTURES "charstrings.otf"
#define COMPOSITES TEST_OUTLINE_FIXTURES "composites.ttf"
#define FONTS "/usr/share/fonts/"

enum {
    SAMPLES = 8,
    CHORDS = 24, /* to a curve. FreeType's own would err by more than the test allows, even at this size */
};

/* The reference's outline, flattened in its own samples. */
typedef struct polygon {
    double scale, left, bottom;
    FT_Vector at;
    FT_Outline outline;
} polygon;

static void add_corner(polygon *p, double x, double y) {
    assert_true(p->outline.n_points < SHRT_MAX);
    p->outline.contours[p->outline.n_contours - 1] = p->outline.n_points;
    p->outline.tags[p->outline.n_points] = FT_CURVE_TAG_ON;
    p->outline.points[p->outline.n_points++] =
        (FT_Vector){lrint(x * p->scale - p->left), lrint(y * p->scale - p->bottom)};
}

static int add_line(const FT_Vector *to, void *user) {
    ((polygon *)user)->at = *to;
    add_corner(user, (double)to->x, (double)to->y);
    return 0;
}

static int add_move(const FT_Vector *to, void *user) {
    ((polygon *)user)->outline.n_contours++;
    return add_line(to, user);
}

static double along(const FT_Pos *values, int degree, double t) {
    double v[4];
    for (int i = 0; i <= degree; i++)
        v[i] = (double)values[i];
    for (; degree; degree--)
        for (int i = 0; i < degree; i++)
            v[i] += (v[i + 1] - v[i]) * t;
    return v[0];
}

static void add_curve(polygon *p, const FT_Pos *x, const FT_Pos *y, int degree) {
    for (int i = 1; i < CHORDS; i++)
        add_corner(p, along(x, degree, (double)i / CHORDS), along(y, degree, (double)i / CHORDS));
}

static int add_quadratic(const FT_Vector *a, const FT_Vector *to, void *user) {
    polygon *p = user;
    add_curve(p, (FT_Pos[]){p->at.x, a->x, to->x}, (FT_Pos[]){p->at.y, a->y, to->y}, 2);
    return add_line(to, p);
}

static int add_cubic(const FT_Vector *a, const FT_Vector *b, const FT_Vector *to, void *user) {
    polygon *p = user;
    add_curve(p, (FT_Pos[]){p->at.x, a->x, b->x, to->x}, (FT_Pos[]){p->at.y, a->y, b->y, to->y}, 3);
    return add_line(to, p);
}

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
    static FT_Vector points[SHRT_MAX];
    static __typeof__(*freetype->glyph->outline.tags) tags[SHRT_MAX];
    static __typeof__(*freetype->glyph->outline.contours) contours[SHRT_MAX];
    polygon flat = {(double)size * SAMPLES / freetype->units_per_EM, r.box.x * SAMPLES * 64.0,
                    -(r.box.y + r.box.height) * SAMPLES * 64.0,
                    .outline = {.points = points, .tags = tags, .contours = contours}};
    const FT_Outline_Funcs funcs = {add_move, add_line, add_quadratic, add_cubic, 0, 0};
    assert_int_equal(FT_Outline_Decompose(&freetype->glyph->outline, &funcs, &flat), 0);
    FT_Raster_Params request = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_samples,
        .user = &r,
        .clip_box = {0, 0, (FT_Pos)r.box.width * SAMPLES, (FT_Pos)r.box.height * SAMPLES},
    };
    assert_int_equal(FT_Outline_Render(freetype->glyph->library, &flat.outline, &request), 0);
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

/* In a library of its own, at one pixel to a font unit. */
static FT_Face open_reference(const char *path) {
    FT_Library library;
    FT_Face freetype;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Face(library, path, 0, &freetype), 0);
    assert_int_equal(FT_Set_Pixel_Sizes(freetype, 0, freetype->units_per_EM), 0);
    return freetype;
}

static void check_font(test_world *world, const char *path) {
    /* The quick run takes about this many glyphs at each size, evenly spread. */
    static const struct { int size, glyphs; } runs[] = {{12, 7000}, {16, 1000}, {24, 500}, {96, 100}};
    qn_font *font = test_open_font(world, path);
    FT_Face freetype = open_reference(path);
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
        assert_true(most <= 1);
    }
    FT_Done_FreeType(freetype->glyph->library);
    qn_font_release(font);
}

static void cff_glyphs_match_supersampling(void **state) {
    check_font(*state, TEST_CJK_FONT);
    check_font(*state, FONTS "opentype/noto/NotoSerifCJK-Bold.ttc");
}

static void truetype_glyphs_match_supersampling(void **state) {
    check_font(*state, TEST_LATIN_FONT);
    check_font(*state, FONTS "truetype/noto/NotoSerif-Italic.ttf");
    check_font(*state, FONTS "truetype/noto/NotoNaskhArabic-Regular.ttf");
    check_font(*state, FONTS "truetype/noto/NotoSansDevanagari-Regular.ttf");
}

static void check_letters(test_world *world, const char *path, const char *letters) {
    qn_font *font = test_open_font(world, path);
    FT_Face freetype = open_reference(path);
    for (const char *letter = letters; *letter; letter++) {
        double error =
            glyph_error(world, font, freetype, FT_Get_Char_Index(freetype, (FT_ULong)*letter), 100);
        if (error > 0.5)
            fail_msg("%c is out by %.2f", *letter, error);
    }
    FT_Done_FreeType(freetype->glyph->library);
    qn_font_release(font);
}

static void every_charstring_operator_draws_as_in_freetype(void **state) {
    check_letters(*state, CHARSTRINGS, "ABCDEFGHIa");
}

static void every_kind_of_truetype_glyph_draws_as_in_freetype(void **state) {
    check_letters(*state, COMPOSITES, "ABCDEFGHIab");
}

static void only_rare_or_damaged_truetype_glyphs_are_left_to_freetype(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, COMPOSITES);
    const qn_face *face = qn_font_as_face(font);
    qn_path path = {.context = world->context};
    for (const char *letter = "ABCDEFGHIab"; *letter; letter++) {
        uint32_t glyph = qn_font_source(font)->glyph((void *)face, (uint32_t)*letter);
        qn_path_begin(&path, false);
        assert_int_equal(qn_glyf_trace(&face->glyf, glyph, &path), *letter < 'a');
    }
    /* A, the first glyph with an outline, is cut at every length. Its last byte may be padding. */
    uint8_t offsets[] = {0, 0, 0, 0, 0, 0, 0, 0};
    qn_glyf cut = {.glyphs = face->glyf.glyphs, .offsets = {offsets, 8}, .long_offsets = true, .count = 1};
    uint32_t whole = 2 * qn_table_u16(face->glyf.offsets, 4);
    assert_in_range(whole, 20, 255);
    for (offsets[7] = 1; offsets[7] <= whole; offsets[7]++) {
        qn_path_begin(&path, false);
        if (offsets[7] != whole - 1)
            assert_int_equal(qn_glyf_trace(&cut, 0, &path), offsets[7] == whole);
    }
    qn_path_free(&path);
    qn_font_release(font);
}

static void damaged_charstrings_are_refused(void **state) {
    test_world *world = *state;
    static const struct {
        const char *letter;
        qn_error_kind kind;
        const char *words;
    } faults[] = {
        {"b", QN_ERROR_FORMAT, "nest too deeply"},
        {"c", QN_ERROR_FORMAT, "a subroutine is missing"},
        {"d", QN_ERROR_LIMIT, "1048576 bytes of code"},
        {"e", QN_ERROR_FORMAT, "has parts itself"},
        {"f", QN_ERROR_FORMAT, "its accent is missing"},
        {"g", QN_ERROR_FORMAT, "too many operands"},
        {"h", QN_ERROR_FORMAT, "too few operands"},
        {"i", QN_ERROR_LIMIT, "32 ems"},
        {"j", QN_ERROR_FORMAT, "cut short"},
    };
    qn_text_style style = {.font = test_open_font(world, CHARSTRINGS), .size = 20};
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    for (size_t i = 0; i < QN_COUNT(faults); i++)
        assert_refused(world,
                       qn_text_image_render(layout, &style, faults[i].letter, 1, NULL, &(qn_image){0}, NULL,
                                            &world->error),
                       faults[i].kind, faults[i].words);
    qn_layout_destroy(layout);
    qn_font_release(style.font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(cff_glyphs_match_supersampling),
        FULL_TEST(truetype_glyphs_match_supersampling),
        FULL_TEST(every_charstring_operator_draws_as_in_freetype),
        FULL_TEST(every_kind_of_truetype_glyph_draws_as_in_freetype),
        FULL_TEST(only_rare_or_damaged_truetype_glyphs_are_left_to_freetype),
        FULL_TEST(damaged_charstrings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
