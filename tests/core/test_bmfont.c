/* The readers that need only libc: BMFont text and binary, and sxbmfont. */
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "font/bitmap/bitmap.h"
#include "support/damage.h"
#include "support/fonts.h"
#include "support/system.h"

#define HEADER "info face=\"Pixel\" size=-20\ncommon lineHeight=24 base=19\npage id=0 file=\"a.png\"\n"
#define BOX " x=1 y=2 width=3 height=4 xoffset=-5 yoffset=6 xadvance=7"
#define BOX_GLYPH {1, 2, 3, 4}, {-5, 6}, .advance = 7

static qn_font *parse(test_world *world, const char *text) {
    qn_font *font = test_parse_font(world, text, QN_TO_NUL);
    assert_ok(world, font);
    return font;
}

static void reads_each_writers_spelling(void **state) {
    test_world *world = *state;
    static const char *const spellings[] = {
        HEADER "chars count=0\nchar id=65" BOX,
        "\xEF\xBB\xBF \n\n  " HEADER "\r\r\n\tchar\tid=65\t" BOX "  \r\n\r\n",
        "# a remark\rinfo face=Pixel size=20\rcommon lineHeight=24 base=19\rpage id=0 file=a.png\rchar "
        "id=65" BOX "\r",
        HEADER "char id=65 index=9 char=\"x=8 \"" BOX " letter=\"\"\"\n",
        HEADER "char letter=\"=\" char=\" \"" BOX " id=65 unknown=word\nkernings count=-1\n",
        HEADER "char id=65x=1y=2 width= 3 height=\"4\" xoffset=-5.0 yoffset=+6 xadvance=0.7e1 page= chnl=0\n",
        HEADER "char id=65 x=9 y=9 width=9 height=9 xadvance=9\nchar id=65" BOX "\nkernings count=0\n",
        "info face=\"Pixel\" charset= unicode= size=20\ncommon lineHeight=24 base=19 xFpBits=2 "
        "packed=1alphaChnl=0 pages=2\n"
        "page file=\"a.png\" id=0\nchar id=65 x=1 y=2 width=3 height=4 xoffset=-5 yoffset=6 xadvance=28 "
        "chnl=15\n",
    };
    for (size_t i = 0; i < QN_COUNT(spellings); i++) {
        qn_font *font = parse(world, spellings[i]);
        qn_font_info info = qn_font_get_info(font);
        assert_string_equal(info.face, "Pixel");
        assert_true(info.size == 20 && info.line_height == 24 && info.base == 19);
        assert_true(info.glyph_count == 1 && info.page_count == 1);
        assert_string_equal(qn_font_page_name(font, 0), "a.png");
        assert_glyph(font, 'A', BOX_GLYPH);
        qn_font_release(font);
    }
    assert_int_equal(world->warnings, 0);
}

static void keeps_names_ids_fractions_and_the_last_pair(void **state) {
    test_world *world = *state;
    qn_font *font = parse(
        world, "info face=PT Sans \xCB\xCE size=15 unicode=0 charset=\"ANSI\"\ncommon lineHeight=44.09\n"
               "page id=1 file=\"E:\\My Skin\\2 b.png\"\npage id=0 file=1 a.png\n"
               "char id=128512" BOX " page=1\nchar id=-1" BOX "\nchar id=128" BOX "\n"
               "char id=32 x=-1 y=0.5 width=3 height=-1 yoffset=-11.98 xadvance=12.76171875\n"
               "kerning first=128512 second=32 amount=1\nkerning first=128512 second=32 amount=-2.5\n"
               "kerning first=32 second=32 amount=3\nkerning first=32 second=32 amount=0\n"
               "kerning first=7 second=8 amount=1\n");
    qn_font_info info = qn_font_get_info(font);
    assert_string_equal(info.face, "PT Sans \xCB\xCE");
    assert_float_equal(info.base, 44.09F, 0.002F);
    assert_string_equal(qn_font_page_name(font, 0), "1 a.png");
    assert_string_equal(qn_font_page_name(font, 1), "E:\\My Skin\\2 b.png");
    assert_glyph(font, 0x1F600, BOX_GLYPH, .page = 1);
    assert_glyph(font, QN_FALLBACK_CODE, BOX_GLYPH);
    assert_glyph(font, 128, BOX_GLYPH);
    assert_glyph(font, ' ', {0, 0.5F, 2, 0}, {1, -11.98F}, .advance = 12.76171875F);
    assert_float_equal(qn_font_kerning(font, 0x1F600, ' '), -2.5F, 0);
    assert_int_equal(info.pair_count, 2);
    qn_font_release(font);
}

static void bytes_of_a_code_page_become_characters(void **state) {
    test_world *world = *state;
    qn_font *font = parse(world, "info charset=\"ANSI\" unicode=0\nchar id=128" BOX "\nchar id=233" BOX
                                 "\nchar id=-1" BOX "\nkerning first=233 second=128 amount=1\n");
    assert_glyph(font, 0x20AC, BOX_GLYPH);
    assert_float_equal(qn_font_kerning(font, 0xE9, 0x20AC), 1, 0);
    assert_float_equal(qn_font_get_info(font).line_height, 10, 0);
    assert_int_equal(qn_bitmap_space_advance(qn_font_as_bitmap(font)), 3 * QN_POSITION_STEPS);
    qn_font_release(font);
    assert_refused(world,
                   test_parse_font(world, "info charset=\"RUSSIAN\" unicode=0\nchar id=192" BOX, QN_TO_NUL),
                   QN_ERROR_UNSUPPORTED, "transcode");
}

static float random_length(test_world *world, bool may_be_negative) {
    static const uint32_t bounds[] = {10, 10, 100, 100, 1000, 1000, 10000, 10000, 16000};
    float length = (float)test_random(world, bounds[test_random(world, QN_COUNT(bounds))]);
    length += test_random(world, may_be_negative ? 3 : 60) ? 0 : 0.5F;
    return may_be_negative && test_random(world, 2) ? -length : length;
}

/* Each spelling holds for a run of lines, as it does in a file that was pasted together. */
static void append_char_line(test_world *world, qn_buffer *text, const qn_glyph *g, uint32_t spelling) {
    char line[400];
    int width = spelling & 1 ? -6 : 0;
    snprintf(line, sizeof line, "char id=%*d x=%*g y=%*g %swidth=%*g height=%*g ", width, (int)g->code, width,
             g->rect.x, width, g->rect.y,
             spelling & 2 ? (test_random(world, 9) ? "index=4 " : "char=\"=\" ") : "", width, g->rect.width,
             width, g->rect.height);
    qn_buffer_append_text(text, line);
    if (spelling & 4)
        snprintf(line, sizeof line, "page=%u\txadvance=%g yoffset=%g xoffset=%g", g->page, g->advance,
                 g->offset.y, g->offset.x);
    else
        snprintf(line, sizeof line, "xoffset=%*g yoffset=%*g xadvance=%*g page=%u chnl=15", width,
                 g->offset.x, width, g->offset.y, width, g->advance, g->page);
    qn_buffer_append_text(text, line);
    qn_buffer_append_text(text,
                          spelling & 8 ? (test_random(world, 9) ? " letter=\"中\"" : " letter=\"=\"") : "");
    qn_buffer_append_text(text, spelling & 16 ? "\r\n" : "\n");
}

static void long_files_read_as_their_lines_do(void **state) {
    test_world *world = *state;
    enum {
        COUNT = 3200,
        RUN = 100
    };
    static qn_glyph glyphs[COUNT];
    qn_buffer text = {.context = world->context};
    qn_buffer_append_text(&text, HEADER);
    for (uint32_t i = 0; i < COUNT; i++) {
        qn_glyph *g = &glyphs[i];
        *g = (qn_glyph){i * 347, .page = test_random(world, QN_MAX_PAGES)};
        float *lengths[] = {&g->rect.x,   &g->rect.y,   &g->rect.width, &g->rect.height,
                            &g->offset.x, &g->offset.y, &g->advance};
        for (size_t k = 0; k < QN_COUNT(lengths); k++)
            *lengths[k] = random_length(world, k >= 4);
        append_char_line(world, &text, g, i / RUN);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        char line[100];
        snprintf(line, sizeof line, "kerning first=%-3u second=%u amount=%g\n", i, i * 347,
                 glyphs[i].advance);
        qn_buffer_append_text(&text, line);
    }
    qn_font *font = test_parse_font(world, text.bytes.items, text.bytes.count);
    assert_ok(world, font);
    for (uint32_t i = 0; i < COUNT; i++) {
        test_check_glyph(font, glyphs[i]);
        assert_float_equal(qn_bitmap_kerning(qn_font_as_bitmap(font), i, i * 347),
                           glyphs[i].advance * QN_POSITION_STEPS, 0);
    }
    qn_font_release(font);
    qn_buffer_free(&text);
}

#define GOOD_LINES "char id=1" BOX "\nchar id=2" BOX "\nchar id=3" BOX "\n"

static void refusals_name_the_place_and_the_cause(void **state) {
    test_world *world = *state;
    static const struct {
        const char *text;
        qn_error_kind kind;
        const char *words;
    } faults[] = {
        {"", QN_ERROR_FORMAT, "is empty"},
        {"Dear player,\nchar is a type.\n", QN_ERROR_FORMAT, "not a font"},
        {"RSRC....", QN_ERROR_FORMAT, "Godot"},
        {"<font/>", QN_ERROR_UNSUPPORTED, "XML needs"},
        {"BMF\2", QN_ERROR_UNSUPPORTED, "offset 3: BMFont binary version 2"},
        {HEADER, QN_ERROR_FORMAT, "no glyphs"},
        {HEADER "char id=65 x=1 y=", QN_ERROR_FORMAT, "line 4: a char has no y"},
        {HEADER "chars count=9\nchar id=1" BOX " page=1\nchar id=2" BOX, QN_ERROR_FORMAT,
         "line 6: the file ends inside"},
        {HEADER "char id=1" BOX "\nkern", QN_ERROR_FORMAT, "line 5: the file ends inside"},
        {HEADER "char id=1" BOX "\nkernings cou", QN_ERROR_FORMAT, "line 5: the file ends inside"},
        {HEADER "char id=1" BOX "\nkernings count=12", QN_ERROR_FORMAT, "line 5: the file ends inside"},
        {HEADER "char id=57 img=lvxr4 xadvance=24\n", QN_ERROR_UNSUPPORTED, "FairyGUI"},
        {"info size=1\r\rchar id=1.5" BOX, QN_ERROR_FORMAT, "line 3: id is not a whole number"},
        {HEADER GOOD_LINES "char id=4" BOX ",5\n" GOOD_LINES, QN_ERROR_FORMAT, "line 7: xadvance is \"7,5\""},
        {HEADER GOOD_LINES "char id=4" BOX "0000\n" GOOD_LINES, QN_ERROR_LIMIT,
         "line 7: the offset or advance"},
        {HEADER GOOD_LINES "char id=4 x=1 y=2 width=3 height=4 xoffset=- yoffset=6 xadvance=7\n" GOOD_LINES,
         QN_ERROR_FORMAT, "line 7: xoffset"},
        {HEADER "page id=99999 file=b\n", QN_ERROR_LIMIT, "line 4"},
    };
    for (size_t i = 0; i < QN_COUNT(faults); i++) {
        assert_null(test_parse_font(world, faults[i].text, QN_TO_NUL));
        assert_string_equal(world->error.file, "memory.fnt");
        assert_refused(world, false, faults[i].kind, faults[i].words);
    }
    assert_refused(world, test_parse_font(world, "\0\3\x20\x10", 4), QN_ERROR_FORMAT, "Windows raster font");
    assert_refused(world, test_parse_font(world, "i\0n\0f\0o\0", 8), QN_ERROR_FORMAT, "UTF-16");

    qn_font_release(parse(world, HEADER GOOD_LINES "kernings count=-1"));
    qn_font_release(parse(world, HEADER GOOD_LINES "char id=-32" BOX));
    assert_non_null(strstr(world->last_warning.message, "-32"));
}

#define GOOD_PAIRS "kerning first=1 second=2 amount=-12\nkerning first=1 second=3 amount=-34\n"

static void only_the_last_list_is_held_to_its_count(void **state) {
    test_world *world = *state;
    static const struct {
        const char *text, *warning;
    } files[] = {
        {HEADER "chars count=2\n" GOOD_LINES "kernings count=1\n" GOOD_PAIRS, NULL},
        {HEADER "chars count=9\n" GOOD_LINES GOOD_PAIRS, NULL},
        {HEADER "chars count=9\n" GOOD_LINES "kernings count=-1\n", NULL},
        {HEADER GOOD_LINES "kernings count=4\n" GOOD_PAIRS GOOD_PAIRS, NULL},
        {HEADER GOOD_LINES "kernings count=1\nkerning first=1 second=2 amount=0", NULL},
        {HEADER "chars count=2000000000\n" GOOD_LINES, "counts 2000000000 glyphs but holds 3"},
        {HEADER GOOD_LINES "kernings count=3\n" GOOD_PAIRS, "counts 3 kerning pairs but holds 2"},
        {HEADER GOOD_LINES "kernings count=2000000000\n", "kerning pairs but holds 0"},
        {HEADER "chars count=2\nchar id=1" BOX " page=0\nchar id=2" BOX, "last line looks unfinished"},
    };
    for (size_t i = 0; i < QN_COUNT(files); i++) {
        world->warnings = 0;
        qn_font_release(parse(world, files[i].text));
        assert_int_equal(world->warnings, files[i].warning != NULL);
        assert_true(!files[i].warning || strstr(world->last_warning.message, files[i].warning));
    }
}

#define WHOLE_GLYPHS HEADER "chars count=3\n" GOOD_LINES

static void a_cut_is_silent_only_where_a_whole_file_could_end(void **state) {
    test_world *world = *state;
    static const char text[] = WHOLE_GLYPHS "kernings count=2\n" GOOD_PAIRS;
    const size_t glyphs_end = strlen(WHOLE_GLYPHS), end = strlen(text);
    for (size_t size = 1; size <= end; size++) {
        world->warnings = 0;
        qn_font *font = test_parse_font(world, text, size);
        bool could_end = size == glyphs_end - 1 || size == glyphs_end || size >= end - strlen("4\n");
        assert_int_equal(font && !world->warnings, could_end);
        qn_font_release(font);
    }
}

enum {
    INFO_FLAGS = 11,
    COMMON_FLAGS = 40
};

static const char binary[] = "BMF\3"
                             "\1\x10\0\0\0"
                             "\xEC\xFF\xD0\0\x64\0\1\0\0\0\0\1\1\0P\0"
                             "\2\x0F\0\0\0"
                             "\x18\0\x13\0\x40\0\x40\0\2\0\1\0\4\4\4"
                             "\x09\2\0\0\0"
                             "??"
                             "\3\x0D\0\0\0"
                             "a.png\0bc.png\0"
                             "\4\x28\0\0\0"
                             "\xFF\xFF\xFF\xFF\1\0\2\0\3\0\4\0\xFB\xFF\6\0\7\0\0\x0F"
                             "\x80\0\0\0\1\0\2\0\3\0\4\0\xFB\xFF\6\0\x1C\0\1\4"
                             "\5\x0A\0\0\0"
                             "\x80\0\0\0\x80\0\0\0\xFC\xFF";

static void reads_binary_flags_from_either_end(void **state) {
    test_world *world = *state;
    static const struct {
        uint8_t info, common;
        uint32_t code;
        bool packed;
        float unit;
    } cases[] = {{0xD0, 0x01, 0x80, true, 1},
                 {0x90, 0, 0x20AC, false, 1},
                 {0x0B, 0x80, 0x80, true, 1},
                 {0x0A, 0x01, 0x80, false, 0.5F}};
    for (size_t i = 0; i < QN_COUNT(cases); i++) {
        uint8_t file[sizeof binary - 1];
        memcpy(file, binary, sizeof file);
        file[INFO_FLAGS] = cases[i].info;
        file[COMMON_FLAGS] = cases[i].common;
        qn_font *font = test_parse_font(world, file, sizeof file);
        assert_ok(world, font);
        qn_font_info info = qn_font_get_info(font);
        assert_true(info.size == 20 && info.line_height == 24 && info.base == 19 && info.bold &&
                    !info.italic);
        assert_int_equal(info.packed, cases[i].packed);
        assert_string_equal(qn_font_page_name(font, 1), "bc.png");
        assert_glyph(font, cases[i].code, {1, 2, 3, 4}, {-5, 6}, .advance = 28 * cases[i].unit, .page = 1);
        assert_true(qn_font_glyph(font, QN_FALLBACK_CODE, NULL));
        assert_float_equal(qn_font_kerning(font, cases[i].code, cases[i].code), -4 * cases[i].unit, 0);
        qn_font_release(font);
    }
    assert_refused(world, test_parse_font(world, binary, 90), QN_ERROR_FORMAT,
                   "offset 70: the file ends inside the chars block");
    assert_refused(world, test_parse_font(world, binary, 70), QN_ERROR_FORMAT, "no glyphs");
}

#define SX_RECORD "\n\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0\xFB\xFF\xFF\xFF\6\0\0\0\7\0\0\0"
static const char sxbmfont[] =
    "type=sxbmfont\r\r\ninfo face=\"\r\r\ncommon lineHeight=24\r\r\npage id=0 file=\"a.png\"\r\r\n"
    "chars count=1\r\r\n" SX_RECORD;

static void reads_sxbmfont(void **state) {
    test_world *world = *state;
    static const char short_header[] =
        "type=sxbmfont\r\ninfo size=9\r\ncommon lineHeight=24\r\npage id=0 file=\"\r\n" SX_RECORD;
    qn_font *fonts[] = {test_parse_font(world, sxbmfont, sizeof sxbmfont - 1),
                        test_parse_font(world, short_header, sizeof short_header - 1)};
    for (size_t i = 0; i < QN_COUNT(fonts); i++) {
        assert_ok(world, fonts[i]);
        assert_int_equal(qn_font_get_info(fonts[i]).format, QN_FORMAT_SXBMFONT);
        assert_glyph(fonts[i], '\n', BOX_GLYPH);
        qn_font_release(fonts[i]);
    }
    assert_refused(world, test_parse_font(world, sxbmfont, sizeof sxbmfont - 2), QN_ERROR_FORMAT,
                   "inside a glyph's record");
}

static const char long_text[] =
    "info face=\"P\" charset=\"ANSI\" unicode=0 padding=1,2,3,4\ncommon lineHeight=24 packed=1\n"
    "page id=0 file=a.png\nchars count=7\n" GOOD_LINES GOOD_LINES "char id=130" BOX
    "\nkerning first=1 second=2 amount=-1\nkerning first=2 second=2 amount=0\n"
    "kerning first=1 second=3 amount=-1\nkerning first=3 second=2 amount=1\n"
    "kerning first=3 second=1 amount=-1\nkerning first=3 second=3 amount=1\n";
static const qn_blob samples[] = {{(const uint8_t *)long_text, sizeof long_text - 1},
                                  {(const uint8_t *)binary, sizeof binary - 1},
                                  {(const uint8_t *)sxbmfont, sizeof sxbmfont - 1}};

static bool parse_sample(test_world *world, void *sample) {
    qn_font *font = test_parse_font(world, ((qn_blob *)sample)->data, ((qn_blob *)sample)->size);
    qn_font_release(font);
    return font;
}

static void survives_damage_and_failed_allocations(void **state) {
    for (size_t i = 0; i < QN_COUNT(samples); i++) {
        test_damage(*state, &samples[i], TEST_FILE_ROUNDS(1500), test_use_font);
        test_starve(*state, parse_sample, (void *)&samples[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(reads_each_writers_spelling),
        CORE_TEST(keeps_names_ids_fractions_and_the_last_pair),
        CORE_TEST(bytes_of_a_code_page_become_characters),
        CORE_TEST(long_files_read_as_their_lines_do),
        CORE_TEST(refusals_name_the_place_and_the_cause),
        CORE_TEST(only_the_last_list_is_held_to_its_count),
        CORE_TEST(a_cut_is_silent_only_where_a_whole_file_could_end),
        CORE_TEST(reads_binary_flags_from_either_end),
        CORE_TEST(reads_sxbmfont),
        CORE_TEST(survives_damage_and_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
