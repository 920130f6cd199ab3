#include <ft2build.h>
#include FT_FREETYPE_H

#include "cjk_font.h"
#include "suites.h"

typedef struct job {
    bench *run;
    qn_charset *characters;
    const char *path;
    FT_Face freetype;
} job;

/* From the font's path to the files on disk. */
static void bake(void *state) {
    const job *j = state;
    qn_error error;
    qn_font *face = bench_open_cjk_face(j->run);
    qn_font *font =
        qn_font_bake(face, &(qn_bake_options){.size = BENCH_CJK_SIZE, .characters = j->characters}, &error);
    BENCH_REQUIRE(
        font && qn_font_save(font, j->path, &(qn_font_save_options){.format = QN_FORMAT_BMFONT_TEXT}, &error),
        &error);
    qn_font_release(font);
    qn_font_release(face);
}

static void rasterize(void *state) {
    const job *j = state;
    for (uint32_t code = 0; (code = qn_charset_next(j->characters, code));)
        BENCH_REQUIRE(FT_Load_Char(j->freetype, code, FT_LOAD_NO_HINTING | FT_LOAD_RENDER) == 0, NULL);
}

static void check(const job *j) {
    qn_error error;
    qn_font *font = qn_font_open(bench_context(j->run), j->path, NULL, &error);
    BENCH_REQUIRE(font, &error);
    qn_font_info info = qn_font_get_info(font);
    BENCH_REQUIRE(info.glyph_count == BENCH_CJK_GLYPHS && info.page_count == 1 && info.pair_count > 0, NULL);
    const qn_texture_info *page = qn_texture_get_info(qn_font_glyph_texture(font, 0x6C38));
    BENCH_REQUIRE(page->width == 2048 && page->height == 2048, NULL);
    qn_font_release(font);
}

void bench_bake(bench *run) {
    if (!bench_wants(run, "bake.cjk"))
        return;
    job j = {run, bench_cjk_characters(run), bench_path(run, "baked.fnt"), NULL};
    FT_Library library;
    BENCH_REQUIRE(!FT_Init_FreeType(&library) &&
                      !FT_New_Face(library, BENCH_CJK_FONT, BENCH_CJK_FACE, &j.freetype) &&
                      !FT_Set_Pixel_Sizes(j.freetype, 0, BENCH_CJK_SIZE),
                  NULL);
    if (bench_compare(
            run, &(bench_case){"bake.cjk", "floor: FreeType rasterising", 1, bake, rasterize, .state = &j}))
        check(&j);
    FT_Done_FreeType(library);
    qn_charset_destroy(j.characters);
}
