#include "cjk_font.h"

qn_charset *bench_cjk_characters(bench *run) {
    qn_error error;
    qn_charset *set = qn_charset_create(bench_context(run), &error);
    BENCH_REQUIRE(set && qn_charset_add_named(set, "gb2312", &error), &error);
    for (uint32_t code = 0x4E00; qn_charset_count(set) < BENCH_CJK_GLYPHS; code += 7)
        qn_charset_add(set, code);
    return set;
}

qn_font *bench_open_cjk_face(bench *run) {
    qn_error error;
    qn_font_options options = {.face = (char[]){'0' + BENCH_CJK_FACE, 0}};
    qn_font *face = qn_font_open(bench_context(run), BENCH_CJK_FONT, &options, &error);
    BENCH_REQUIRE(face, &error);
    return face;
}

static const char *save(bench *run, const qn_font *font, const char *name, qn_font_format format) {
    qn_error error;
    const char *path = bench_path(run, name);
    BENCH_REQUIRE(qn_font_save(font, path, &(qn_font_save_options){.format = format}, &error), &error);
    return path;
}

const bench_cjk_files *bench_cjk_font(bench *run) {
    static bench_cjk_files files;
    if (files.qfont)
        return &files;
    qn_error error;
    qn_font *face = bench_open_cjk_face(run);
    qn_charset *set = bench_cjk_characters(run);
    qn_font *font = qn_font_bake(face, &(qn_bake_options){.size = BENCH_CJK_SIZE, .characters = set}, &error);
    BENCH_REQUIRE(font, &error);
    BENCH_REQUIRE(qn_font_get_info(font).glyph_count == BENCH_CJK_GLYPHS, NULL);
    files.qfont = save(run, font, "cjk.qfont", QN_FORMAT_QFONT);
    files.text = save(run, font, "cjk-text.fnt", QN_FORMAT_BMFONT_TEXT);
    files.binary = save(run, font, "cjk-binary.fnt", QN_FORMAT_BMFONT_BINARY);
    qn_font_release(font);
    qn_charset_destroy(set);
    qn_font_release(face);
    return &files;
}
