/* The first show of many glyphs: from text to a draw list, with an empty atlas and a new layout. */
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_STROKER_H
#include <hb-ot.h>
#include <png.h>
#include <pthread.h>

#include "cjk_font.h"
#include "suites.h"

#define EMOJI_FONT "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"

enum {
    HANZI = 3000,
    FIRST_HANZI = 0x4E00,
    SPACING = 6, /* between their codes, so that they are of all kinds */
    SIZE = 24,
    OUTLINE = 2,
    EMOJI = 200,
    FIRST_EMOJI = 0x1F400, /* animals, clothes, people and things */
};

/* Characters at one size. */
typedef struct workload {
    uint32_t first, spacing, count, size;
} workload;

typedef struct job {
    workload glyphs;
    qn_context *context;
    qn_text_style style;
    qn_atlas_options atlas;
    qn_layout *layout;
    qn_draw_list *list;
    char text[3 * HANZI];
    size_t length;
    FT_Face freetype;
    FT_Stroker stroker;
    hb_blob_t *pictures[EMOJI];
} job;

static void forget(void *state) {
    job *j = state;
    qn_error error;
    qn_draw_list_clear(j->list);
    qn_layout_destroy(j->layout);
    j->layout = qn_layout_create(j->context, &error);
    BENCH_REQUIRE(j->layout && qn_atlas_configure(j->context, &j->atlas, &error), &error);
    BENCH_REQUIRE(qn_atlas_get_stats(j->context).glyphs == 0, NULL);
}

static void show(void *state) {
    job *j = state;
    qn_error error;
    BENCH_REQUIRE(qn_layout_text(j->layout, &j->style, j->text, j->length, &error) &&
                      qn_layout_draw(j->layout, j->list, NULL, &error),
                  &error);
}

static FT_GlyphSlot load(const job *j, uint32_t i, FT_Int32 flags) {
    BENCH_REQUIRE(
        FT_Load_Char(j->freetype, j->glyphs.first + i * j->glyphs.spacing, FT_LOAD_NO_HINTING | flags) == 0,
        NULL);
    return j->freetype->glyph;
}

static void rasterize(void *state) {
    const job *j = state;
    for (uint32_t i = 0; i < j->glyphs.count; i++)
        load(j, i, FT_LOAD_RENDER);
}

static void rasterize_and_stroke(void *state) {
    const job *j = state;
    for (uint32_t i = 0; i < HANZI; i++) {
        FT_GlyphSlot slot = load(j, i, 0);
        FT_Glyph border;
        BENCH_REQUIRE(!FT_Get_Glyph(slot, &border) &&
                          !FT_Glyph_StrokeBorder(&border, j->stroker, false, true) &&
                          !FT_Glyph_To_Bitmap(&border, FT_RENDER_MODE_NORMAL, NULL, true) &&
                          !FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL),
                      NULL);
        FT_Done_Glyph(border);
    }
}

static void rasterize_fields(void *state) {
    for (uint32_t i = 0; i < HANZI; i++)
        BENCH_REQUIRE(FT_Render_Glyph(load(state, i, FT_LOAD_RENDER), FT_RENDER_MODE_SDF) == 0, NULL);
}

static void decode_pictures(void *state) {
    const job *j = state;
    static uint8_t pixels[4 * 256 * 256];
    for (size_t i = 0; i < EMOJI; i++) {
        unsigned size;
        const char *bytes = hb_blob_get_data(j->pictures[i], &size);
        png_image image = {.version = PNG_IMAGE_VERSION};
        BENCH_REQUIRE(png_image_begin_read_from_memory(&image, bytes, size), NULL);
        image.format = PNG_FORMAT_RGBA;
        BENCH_REQUIRE(PNG_IMAGE_SIZE(image) <= sizeof pixels &&
                          png_image_finish_read(&image, NULL, pixels, 0, NULL),
                      NULL);
    }
}

typedef struct errand {
    void (*task)(void *job, uint32_t index);
    void *job;
} errand;

static void *run_second(void *given) {
    const errand *e = given;
    e->task(e->job, 1);
    return NULL;
}

static void run_on_two_threads(void *user, void (*task)(void *job, uint32_t index), void *shared,
                               uint32_t count) {
    (void)user;
    pthread_t second;
    BENCH_REQUIRE(count == 2 && pthread_create(&second, NULL, run_second, &(errand){task, shared}) == 0,
                  NULL);
    task(shared, 0);
    pthread_join(second, NULL);
}

/* Every instance of every layer must show ink. */
static void check(job *j) {
    int faintest = j->style.effects.shadow_blur > 0 ? 64 : 128;
    size_t inked = 0;
    const qn_draw_data *data = qn_draw_list_batches(j->list);
    for (const qn_batch *batch = data->batches; batch < data->batches + data->batch_count; batch++) {
        const qn_texture_info *page = qn_texture_get_info(batch->texture);
        for (uint32_t i = 0; i < batch->count; i++) {
            qn_instance quad = batch->set->instances[batch->first + i];
            bool ink = false;
            for (int y = quad.v / QN_TEXEL_STEPS; y < (quad.v + quad.height) / QN_TEXEL_STEPS; y++)
                for (int x = quad.u / QN_TEXEL_STEPS; x < (quad.u + quad.width) / QN_TEXEL_STEPS; x++)
                    ink |= page->pixels[(y * page->width + x + 1) * page->format - 1] > faintest;
            inked += ink;
        }
    }
    size_t layers = 1 + (j->style.effects.outline > 0) + (j->style.effects.shadow_blur > 0);
    size_t expected = layers * j->glyphs.count;
    BENCH_REQUIRE(inked == expected && qn_atlas_get_stats(j->context).glyphs == expected, NULL);
}

static void compare(bench *run, job *j, bench_case what, qn_effects effects, qn_workers workers) {
    j->style.effects = effects;
    j->atlas.workers = workers;
    what.ours = show;
    what.before_ours = forget;
    what.state = j;
    if (bench_compare(run, &what))
        check(j);
}

/* Sets both sides to draw these glyphs, which are ASCII, hanzi or emoji. */
static void choose(job *j, workload glyphs) {
    j->glyphs = glyphs;
    j->style.size = (float)glyphs.size;
    j->length = 0;
    for (uint32_t i = 0, code = glyphs.first; i < glyphs.count; i++, code += glyphs.spacing) {
        if (code < 0x80) {
            j->text[j->length++] = (char)code;
            continue;
        }
        if (code > 0xFFFF)
            j->text[j->length++] = (char)(0xF0 | code >> 18);
        j->text[j->length++] = (char)(code > 0xFFFF ? 0x80 | (code >> 12 & 0x3F) : 0xE0 | code >> 12);
        j->text[j->length++] = (char)(0x80 | (code >> 6 & 0x3F));
        j->text[j->length++] = (char)(0x80 | (code & 0x3F));
    }
    BENCH_REQUIRE(!FT_Set_Pixel_Sizes(j->freetype, 0, glyphs.size), NULL);
}

/* Colour emoji are PNG pictures, so their floor is decoding those. */
static void compare_emoji(bench *run, job *j) {
    qn_error error;
    qn_font_release(j->style.font);
    j->style.font = qn_font_open(j->context, EMOJI_FONT, NULL, &error);
    BENCH_REQUIRE(j->style.font, &error);
    hb_blob_t *file = hb_blob_create_from_file(EMOJI_FONT);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    for (uint32_t i = 0; i < EMOJI; i++) {
        hb_codepoint_t glyph;
        BENCH_REQUIRE(hb_font_get_nominal_glyph(font, FIRST_EMOJI + i, &glyph), NULL);
        j->pictures[i] = hb_ot_color_glyph_reference_png(font, glyph);
    }
    for (uint32_t size = 24; size <= 72; size *= 3) {
        choose(j, (workload){FIRST_EMOJI, 1, EMOJI, size});
        const char *name = size == 24 ? "glyphs.emoji/24" : "glyphs.emoji/72";
        compare(run, j, (bench_case){name, "floor: libpng decoding them", 0, .theirs = decode_pictures},
                (qn_effects){0}, (qn_workers){0});
    }
    for (size_t i = 0; i < EMOJI; i++)
        hb_blob_destroy(j->pictures[i]);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(file);
}

void bench_glyphs(bench *run) {
    if (!bench_wants(run, "glyphs."))
        return;
    qn_error error;
    job j = {.context = bench_context(run), .style = {.font = bench_open_cjk_face(run), .width = 1200}};
    j.list = qn_draw_list_create(j.context, &error);
    BENCH_REQUIRE(j.list, &error);
    FT_Library library;
    BENCH_REQUIRE(!FT_Init_FreeType(&library) &&
                      !FT_New_Face(library, BENCH_CJK_FONT, BENCH_CJK_FACE, &j.freetype) &&
                      !FT_Stroker_New(library, &j.stroker),
                  NULL);
    FT_Stroker_Set(j.stroker, (FT_Fixed)OUTLINE * 64, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);

    const char *floor = "floor: FreeType rasterising";
    const qn_workers alone = {0};
    choose(&j, (workload){FIRST_HANZI, SPACING, HANZI, SIZE});
    compare(run, &j, (bench_case){"glyphs.plain", floor, 2.6, .theirs = rasterize}, (qn_effects){0}, alone);
    compare(run, &j, (bench_case){"glyphs.two_threads", floor, 4, .theirs = rasterize}, (qn_effects){0},
            (qn_workers){2, run_on_two_threads, NULL});
    compare(run, &j,
            (bench_case){"glyphs.outlined", "FreeType fill and stroker", 12, .theirs = rasterize_and_stroke},
            (qn_effects){.outline = OUTLINE}, alone);
    compare(run, &j, (bench_case){"glyphs.sdf", "FreeType SDF from bitmap", 45, .theirs = rasterize_fields},
            (qn_effects){.distance_field = true}, alone);

    choose(&j, (workload){FIRST_HANZI, 3 * SPACING, 1000, 64});
    compare(run, &j, (bench_case){"glyphs.large", floor, 2.3, .theirs = rasterize}, (qn_effects){0}, alone);

    choose(&j, (workload){FIRST_HANZI, 10 * SPACING, 300, 96});
    compare(run, &j,
            (bench_case){"glyphs.blurred", "floor: FreeType, with no shadow", 0.6, .theirs = rasterize},
            (qn_effects){.shadow = {4, 4}, .shadow_blur = 16}, alone);

    qn_font_release(j.style.font);
    j.style.font = qn_font_open(j.context, BENCH_LATIN_FONT, NULL, &error);
    BENCH_REQUIRE(j.style.font && !FT_New_Face(library, BENCH_LATIN_FONT, 0, &j.freetype), &error);
    choose(&j, (workload){'!', 1, 94, 18});
    compare(run, &j, (bench_case){"glyphs.latin", floor, 1.2, .theirs = rasterize}, (qn_effects){0}, alone);

    if (bench_wants(run, "glyphs.emoji"))
        compare_emoji(run, &j);

    FT_Stroker_Done(j.stroker);
    FT_Done_FreeType(library);
    qn_layout_destroy(j.layout);
    qn_draw_list_destroy(j.list);
    qn_font_release(j.style.font);
    BENCH_REQUIRE(qn_atlas_configure(j.context, NULL, &error), &error);
}
