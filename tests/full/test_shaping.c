/* Layout's tables against whole shaping, and both against HarfBuzz called directly. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "font/source.h"
#include "outline/face.h"
#include "support/damage.h"
#include "support/lettering.h"
#include "text/layout/layout.h"

#define NOTO "/usr/share/fonts/truetype/noto/"
#define RULES_FONT TEST_FIXTURES "/shaping/rules.ttf"

enum {
    MOST_GLYPHS = 512
};

typedef struct shown_glyph {
    uint32_t glyph;
    double x, y;
} shown_glyph;

/* In the font's units. */
typedef struct shown_text {
    shown_glyph glyphs[MOST_GLYPHS];
    size_t count;
    double width;
} shown_text;

static bool shape_whole(void *user, void *worker, const qn_shape_request *request,
                        const qn_shaped_glyph **glyphs, size_t *count, qn_error *error) {
    qn_shape_request whole = *request;
    whole.in_words = false;
    return qn_face_shape(user, worker, &whole, glyphs, count, error);
}

/* The same face, but with every character complex and every run one word. It borrows `font`. */
static qn_font *without_ties(test_world *world, const qn_font *font) {
    qn_glyph_source source = *qn_font_source(font);
    source.ties = NULL;
    source.shape = shape_whole;
    source.release = NULL;
    qn_font *whole = qn_font_from_source(world->context, &source, "whole", &world->error);
    assert_ok(world, whole);
    return whole;
}

static void add_glyph(shown_text *shown, uint32_t glyph, double x, double y) {
    assert_true(shown->count < MOST_GLYPHS);
    shown->glyphs[shown->count++] = (shown_glyph){glyph, x, y};
}

static int left_to_right(const void *left, const void *right) {
    const shown_glyph *a = left;
    const shown_glyph *b = right;
    if (fabs(a->x - b->x) > 0.1)
        return a->x < b->x ? -1 : 1;
    return a->glyph != b->glyph ? (a->glyph < b->glyph ? -1 : 1) : (a->y > b->y) - (a->y < b->y);
}

static void show(test_world *world, qn_layout *layout, const qn_text_style *style, const char *text,
                 shown_text *shown) {
    assert_ok(world, qn_layout_text(layout, style, text, QN_TO_NUL, &world->error));
    assert_ok(world, qn_place(layout, &world->error));
    double em = layout->base.typeface->em;
    shown->count = 0;
    shown->width = 0;
    for (const qn_row *row = layout->rows.items; row < layout->rows.items + layout->rows.count; row++) {
        shown->width += row->width;
        for (size_t i = row->first; i < row->end; i++) {
            const qn_cell *cell = &layout->cells.items[i];
            double x = layout->lefts.items[i];
            if (!(cell->flags & (QN_CELL_BLANK | QN_CELL_LISTED)))
                add_glyph(shown, cell->glyph, x, row->top);
            for (size_t at = cell->glyph; cell->flags & QN_CELL_LISTED; at++) {
                const qn_listed_glyph *listed = &layout->listed.items[at];
                add_glyph(shown, listed->glyph, x + listed->offset.x * em, row->top + listed->offset.y * em);
                if (listed->last)
                    break;
            }
        }
    }
}

static void show_by_harfbuzz(const qn_text_style *style, const char *text, shown_text *shown) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_buffer_set_language(buffer, hb_language_from_string(style->language, -1));
    hb_shape(qn_font_as_face(style->font)->harfbuzz, buffer, NULL, 0);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    shown->count = 0;
    shown->width = 0;
    for (unsigned i = 0; i < count; shown->width += places[i++].x_advance)
        add_glyph(shown, infos[i].codepoint, shown->width + places[i].x_offset, -places[i].y_offset);
    hb_buffer_destroy(buffer);
}

static void assert_alike(shown_text *a, shown_text *b, const char *font, const char *text) {
    qsort(a->glyphs, a->count, sizeof *a->glyphs, left_to_right);
    qsort(b->glyphs, b->count, sizeof *b->glyphs, left_to_right);
    bool alike = a->count == b->count && a->width == b->width;
    for (size_t i = 0; alike && i < a->count; i++)
        alike = a->glyphs[i].glyph == b->glyphs[i].glyph && fabs(a->glyphs[i].x - b->glyphs[i].x) < 0.01 &&
                fabs(a->glyphs[i].y - b->glyphs[i].y) < 0.01;
    if (!alike)
        fail_msg("%s shapes \"%s\" in two ways: %g and %g wide", font, text, a->width, b->width);
}

/* Joins a few of the pieces, which bars separate. It ends in a full stop, so that no space hangs. */
static void compose(test_world *world, const char *pieces, char text[MOST_GLYPHS]) {
    size_t length = 0;
    for (uint32_t count = 1 + test_random(world, 14); count--;) {
        const char *piece = pieces + test_random(world, (uint32_t)strlen(pieces));
        while (piece > pieces && piece[-1] != '|')
            piece--;
        size_t size = strcspn(piece, "|");
        memcpy(text + length, piece, size);
        length += size;
    }
    memcpy(text + length, ".", 2);
}

#define LATIN "f|f|i|l|ff|fi|t|j| | |A|V|T|o|a|e|r|y|W|P|L|.|,|-|'|\"|(|)|1|7|/|é|ä|ß|’|“|—|Th|www|office"
#define CHINESE "骨|直|你|好|世界|言|心|，|。|「|」|《|》|“|”|（|）|—|——|…|1|12| |·"
#define MIXED                                                                                                         \
    LATIN "|" CHINESE "|あ|ア|ー|ト|ッ|한|글|Д|Г|а|Τ|α|\n|\t|e\u0301|\u200D|\u00AD|\u2044|\u2003|\uFE0F|" \
          "\xFF"
#define RULED                                                                                                \
    "a|b|c|ab|abc|d|e|de|def|f|ghi|aghi |g|h|i|cj|cjk|k|l|lm|ol|m|m n|m  |n|p|p.|pp.| | |A|V|T|K|L|o|q|q "   \
    "r|r|rs|st|t|1|1"

typedef struct trial {
    const char *font, *language, *pieces;
    bool one_script;
} trial;

static const trial trials[] = {
    {RULES_FONT, "", RULED, true},
    {RULES_FONT, "", RULED "|W|X|XX|Y|Q|QQ|Z|Z|U|\u0301", true},
    {RULES_FONT, "ja", "一|二|1|1| |.", true},
    {RULES_FONT, "ja", RULED "|一|二|\n|\u00AD|\u200B|€", false},
    {TEST_LATIN_FONT, "", LATIN, true},
    {TEST_LATIN_FONT, "tr", MIXED, false},
    {"/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "", LATIN "|\u0301|\u0323", true},
    {NOTO "NotoSans-Regular.ttf", "", LATIN, true},
    {NOTO "NotoSerif-Italic.ttf", "ro", MIXED, false},
    {TEST_CJK_FONT "#2", "", CHINESE, true},
    {TEST_CJK_FONT "#2", "ja", "あ|ア|ー|ト|ッ|の|く|し|、|。|ヴ|か\u3099", true},
    {TEST_CJK_FONT, "zh-Hant", CHINESE, true},
    {TEST_CJK_FONT, "", MIXED, false},
};

/* A font shapes its first texts whole, in each script and in text that has none. */
static void pass_early_texts(test_world *world, qn_layout *layout, qn_font *font, const trial *given) {
    for (int round = 0; round < QN_EARLY_COUNT; round++) {
        qn_text_style style = {font, .letter_spacing = (float)(round % 2)};
        memcpy(style.language, given->language, strlen(given->language));
        assert_ok(world, qn_layout_text(layout, &style, given->pieces, QN_TO_NUL, &world->error));
        assert_ok(world, qn_layout_text(layout, &style, "1.", QN_TO_NUL, &world->error));
    }
}

static void the_tables_give_what_whole_shaping_does(void **state) {
    test_world *world = *state;
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    shown_text quick;
    shown_text other;
    for (const trial *given = trials; given < trials + QN_COUNT(trials); given++) {
        qn_font *font = test_open_font(world, given->font);
        qn_font *whole = without_ties(world, font);
        pass_early_texts(world, layout, font, given);
        int unshaped = 0;
        for (int round = 0; round < 1500; round++) {
            char text[MOST_GLYPHS];
            compose(world, given->pieces, text);
            qn_text_style style = {font, .width = round % 3 ? 0 : 60,
                                   .letter_spacing = (float)(round % 7 == 0)};
            memcpy(style.language, given->language, strlen(given->language));
            show(world, layout, &style, text, &quick);
            unshaped += !(layout->needs & QN_NEEDS_SHAPING);
            if (given->one_script && style.width == 0 && style.letter_spacing == 0) {
                show_by_harfbuzz(&style, text, &other);
                assert_alike(&quick, &other, given->font, text);
            }
            style.font = whole;
            show(world, layout, &style, text, &other);
            assert_true(layout->needs & QN_NEEDS_SHAPING);
            assert_alike(&quick, &other, given->font, text);
        }
        assert_in_range(unshaped, given == trials ? 1500 : 100, 1500);
        qn_layout_clear(layout);
        qn_font_release(whole);
        qn_font_release(font);
    }
    qn_layout_destroy(layout);
}

static void complex_scripts_are_as_harfbuzz_gives_them(void **state) {
    test_world *world = *state;
    static const char *const samples[][2] = {
        {NOTO "NotoNaskhArabic-Regular.ttf", "السَّلَامُ عَلَيْكُمْ، لا إله"},
        {NOTO "NotoSansArabic-Regular.ttf", "مرحبا بالعالم"},
        {TEST_LATIN_FONT, "(שָׁלוֹם) עולם"},
        {NOTO "NotoSansDevanagari-Regular.ttf", "हिन्दी क्षत्रिय कर्म"},
        {NOTO "NotoSansThai-Regular.ttf", "น้ำที่นี่ญู"},
        {NOTO "NotoColorEmoji.ttf", "👨‍👩‍👧🇯🇵👍🏽"},
        {TEST_CJK_FONT, "\u1112\u1161\u11AB글"},
    };
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    /* The first three run right to left. */
    for (size_t i = qn_full_hooks()->bidi_levels ? 0 : 3; i < QN_COUNT(samples); i++) {
        qn_text_style style = {.font = test_open_font(world, samples[i][0])};
        shown_text ours;
        shown_text theirs;
        show(world, layout, &style, samples[i][1], &ours);
        show_by_harfbuzz(&style, samples[i][1], &theirs);
        assert_alike(&ours, &theirs, samples[i][0], samples[i][1]);
        assert_int_equal(layout->metrics.missing_count, 0);
        qn_font_release(style.font);
    }
    qn_layout_destroy(layout);
}

/* ---- The word cache ---- */

typedef struct script_trial {
    const char *font, *locale; /* whose GTK translations are the real strings, or NULL */
    const char *pieces;        /* for random strings */
    bool cached;               /* the font's rules let most words be shaped alone */
} script_trial;

#define STOPS " | | | |.|:|(|)|%|-|12|\u200D|\u200C|\u200B|\u0301|\u2044|…|a|"
#define ARABIC STOPS "ل|ا|لا|الله|ب|ر|و|ن|ي|ه|ك|ء|أ|ـ|\u064E|\u0651|\u0654|،|٣|في|من"
#define HINDI STOPS "क|र|ष|त|ि|ी|्|र्|्र|ं|़|े|ो|अ|।|कि|किं|\u0951|\uA8E0"
#define THAI STOPS "ก|ป|ฝ|ญ|ฎ|ฬ|ฤ|ๅ|น|เ|แ|ไ|โ|า|ำ|ั|ิ|ี|ุ|ู|่|้|์|ํ|๕|๘"
#define HEBREW STOPS "א|ב|ג|ד|ה|ו|ז|ח|ש|\u05B8|\u05BC|\u05C1"
#define WORDS_FONT(name) TEST_FIXTURES "/shaping/" name ".ttf"

static const script_trial script_trials[] = {
    {NOTO "NotoSansArabic-Regular.ttf", "ar", ARABIC, true},
    {NOTO "NotoNaskhArabic-Regular.ttf", "ar", ARABIC, true},
    {NOTO "NotoKufiArabic-Regular.ttf", "fa", ARABIC, true},
    {NOTO "NotoNastaliqUrdu-Regular.ttf", "ar", ARABIC, false},
    {TEST_LATIN_FONT, "ar", ARABIC, true},
    {NOTO "NotoSansHebrew-Regular.ttf", "he", HEBREW, true},
    {NOTO "NotoSansDevanagari-Regular.ttf", "hi", HINDI, true},
    {NOTO "NotoSerifDevanagari-Regular.ttf", "mr", HINDI, true},
    {NOTO "NotoSansBengali-Regular.ttf", "bn", STOPS "ক|র|্|ে|ো|ি|ং|য", false},
    {NOTO "NotoSansTamil-Regular.ttf", "ta", STOPS "க|ர|்|ெ|ொ|ி|ு", false},
    {NOTO "NotoSansMyanmar-Regular.ttf", "my", STOPS "က|င|်|္|ေ|ြ|ု", false},
    {NOTO "NotoSansKhmer-Regular.ttf", NULL, STOPS "ក|រ|្|េ|ោ|ំ", false},
    {NOTO "NotoSansThai-Regular.ttf", "th", THAI, true},
    {NOTO "NotoSerifThai-Regular.ttf", "th", THAI, true},
    {NOTO "NotoLoopedThai-Regular.ttf", "th", THAI, false},
    {NOTO "NotoSansLao-Regular.ttf", NULL, STOPS "ກ|ປ|ນ|ຫ|ລ|ເ|າ|ຳ|ິ|ຸ|່|້", false},
    {WORDS_FONT("before_space"), NULL, HEBREW, false},
    {WORDS_FONT("after_space"), NULL, HEBREW, false},
    {WORDS_FONT("across_space"), NULL, HEBREW, false},
    {WORDS_FONT("over_space"), NULL, HEBREW, false},
};

static _Atomic size_t shaped_bytes;

static bool shape_and_count(void *user, void *worker, const qn_shape_request *request,
                            const qn_shaped_glyph **glyphs, size_t *count, qn_error *error) {
    shaped_bytes += request->count;
    return qn_face_shape(user, worker, request, glyphs, count, error);
}

/* The same face, which adds what it shapes to `shaped_bytes`. It borrows `font`. */
static qn_font *with_count(test_world *world, const qn_font *font) {
    qn_glyph_source source = *qn_font_source(font);
    source.shape = shape_and_count;
    source.release = NULL;
    qn_font *counted = qn_font_from_source(world->context, &source, "counted", &world->error);
    assert_ok(world, counted);
    return counted;
}

static qn_blob *read_catalog(test_world *world, const char *locale) {
    char path[128];
    snprintf(path, sizeof path, "/usr/share/locale/%s/LC_MESSAGES/gtk20.mo", locale);
    qn_blob *catalog = qn_store_read(world->context, path, &world->error);
    assert_ok(world, catalog);
    return catalog;
}

/* A translation from a gettext catalog: "" for one that is too long for this test, and NULL after the last.
 */
static const char *translation(const qn_blob *catalog, size_t number) {
    const char *bytes = (const char *)catalog->data;
    if (number >= qn_read_u32(bytes + 8))
        return NULL;
    const char *text = bytes + qn_read_u32(bytes + qn_read_u32(bytes + 16) + 8 * number + 4);
    return strlen(text) < MOST_GLYPHS / 2 ? text : "";
}

/* Whether layout made one run of it, with no glyph of its own making, so that one hb_shape call is a match.
 */
static bool is_one_run(const qn_layout *layout) {
    const qn_cell *cells = layout->cells.items;
    bool one = cells->table && layout->rows.items->end == layout->cells.count;
    for (size_t i = 0; i < layout->cells.count; i++)
        one &= cells[i].table == cells->table &&
               qn_cell_level(layout, i) == qn_row_right_to_left(layout, layout->rows.items) &&
               (cells[i].flags & (QN_CELL_SHAPED | QN_CELL_INVISIBLE)) == QN_CELL_SHAPED;
    return one;
}

/* Returns how many bytes `font` shaped for it. */
static size_t compare_with_whole(test_world *world, qn_layout *layout, qn_font *font, qn_font *whole,
                                 const char *name, const char *text) {
    shown_text ours;
    shown_text other;
    size_t before = shaped_bytes;
    show(world, layout, &(qn_text_style){.font = font}, text, &ours);
    show(world, layout, &(qn_text_style){.font = whole}, text, &other);
    assert_alike(&ours, &other, name, text);
    return shaped_bytes - before;
}

static void cached_words_are_as_harfbuzz_gives_them(void **state) {
    test_world *world = *state;
    if (!qn_full_hooks()->bidi_levels)
        skip();
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    for (const script_trial *given = script_trials; given < script_trials + QN_COUNT(script_trials);
         given++) {
        qn_text_style style = {.font = test_open_font(world, given->font)};
        qn_font *font = with_count(world, style.font);
        qn_font *whole = without_ties(world, style.font);
        qn_blob *catalog = given->locale ? read_catalog(world, given->locale) : NULL;
        size_t shaped[2] = {0};
        size_t direct = 0;
        const char *text;
        for (int round = 0; catalog && round < 2; round++) {
            for (size_t i = 1; (text = translation(catalog, i)); i++) {
                shaped[round] += compare_with_whole(world, layout, font, whole, given->font, text);
                if (round == 0 || !is_one_run(layout))
                    continue;
                shown_text ours;
                shown_text theirs;
                show(world, layout, &(qn_text_style){.font = font}, text, &ours);
                show_by_harfbuzz(&style, text, &theirs);
                assert_alike(&ours, &theirs, given->font, text);
                direct++;
            }
        }
        if (catalog && direct < 20)
            fail_msg("%s has only %zu strings of one run", given->font, direct);
        if (given->cached && shaped[1] > shaped[0] / 3)
            fail_msg("%s shaped %zu bytes, and then %zu again", given->font, shaped[0], shaped[1]);
        for (int round = 0; round < 2000; round++) {
            char composed[MOST_GLYPHS];
            compose(world, given->pieces, composed);
            compare_with_whole(world, layout, font, whole, given->font, composed);
        }
        qn_layout_clear(layout);
        qn_blob_release(catalog);
        qn_font_release(whole);
        qn_font_release(font);
        qn_font_release(style.font);
    }
    qn_layout_destroy(layout);
}

/* ---- A font's first texts ---- */

static size_t ties_asked;

static bool count_ties(void *user, void *worker, const qn_shape_request *request, uint32_t code,
                       qn_shape_ties *ties, qn_error *error) {
    ties_asked++;
    return qn_face_ties(user, worker, request, code, ties, error);
}

static bool count_words(void *user, void *worker, const qn_shape_request *request,
                        const qn_shaped_glyph **glyphs, size_t *count, qn_error *error) {
    ties_asked += request->in_words;
    return qn_face_shape(user, worker, request, glyphs, count, error);
}

/* The same face with an empty shape cache. It adds to `ties_asked` whenever it needs an index. */
static qn_font *afresh(test_world *world, const qn_font *font) {
    qn_glyph_source source = *qn_font_source(font);
    source.ties = count_ties;
    source.shape = count_words;
    source.release = NULL;
    qn_font *fresh = qn_font_from_source(world->context, &source, "fresh", &world->error);
    assert_ok(world, fresh);
    return fresh;
}

static void a_menu_waits_for_no_index(void **state) {
    test_world *world = *state;
    static const char *const menus[][2] = {
        {NOTO "NotoSans-Regular.ttf", "New game\nLoad office\nOptions\nQuit"},
        {TEST_CJK_FONT, "新游戏\n继续\nオプション\nOK"},
        {NOTO "NotoSansArabic-Regular.ttf", "لعبة جديدة\nخروج"},
        {NOTO "NotoColorEmoji.ttf", "👍🏽"},
    };
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    for (size_t i = 0; i < QN_COUNT(menus); i++) {
        qn_font *font = test_open_font(world, menus[i][0]);
        qn_text_style style = {.font = afresh(world, font)};
        ties_asked = 0;
        assert_ok(world, qn_layout_text(layout, &style, menus[i][1], QN_TO_NUL, &world->error));
        assert_int_equal(ties_asked, 0);
        for (int round = 0; round < QN_EARLY_COUNT; round++)
            assert_ok(world, qn_layout_text(layout, &style, menus[i][1], QN_TO_NUL, &world->error));
        assert_int_not_equal(ties_asked, 0);
        qn_layout_clear(layout);
        qn_font_release(style.font);
        qn_font_release(font);
    }
    qn_layout_destroy(layout);
}

/* Each new font shows a few texts, so that some come before it learns, some while it does, and some after. */
static void compare_early_with_late(test_world *world, const char *name, const char *pieces) {
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_font *font = test_open_font(world, name);
    for (int fonts = 0; fonts < 20; fonts++) {
        qn_font *fresh = afresh(world, font);
        for (int round = 0; round < 24; round++) {
            char text[MOST_GLYPHS];
            compose(world, pieces, text);
            qn_text_style style = {fresh, .width = round % 3 ? 0 : 60, .markup = true};
            shown_text early;
            shown_text late;
            show(world, layout, &style, text, &early);
            qn_text_metrics metrics = layout->metrics;
            style.font = font;
            show(world, layout, &style, text, &late);
            assert_alike(&early, &late, name, text);
            assert_int_equal(metrics.line_count, layout->metrics.line_count);
            assert_int_equal(metrics.missing_count, layout->metrics.missing_count);
        }
        qn_font_release(fresh);
    }
    qn_layout_destroy(layout);
    qn_font_release(font);
}

static void what_is_learned_later_changes_no_result(void **state) {
    for (size_t i = 0; i < QN_COUNT(trials); i++)
        compare_early_with_late(*state, trials[i].font, trials[i].pieces);
    for (size_t i = 0; i < QN_COUNT(script_trials); i++)
        compare_early_with_late(*state, script_trials[i].font, script_trials[i].pieces);
    compare_early_with_late(*state, NOTO "NotoSans-Regular.ttf", LATIN "|f<u>i</u>|<u>f</u>fl|<u>A</u>V");
}

static void a_cached_word_still_joins_across_a_change_of_size(void **state) {
    test_world *world = *state;
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_text_style style = {test_open_font(world, NOTO "NotoSansArabic-Regular.ttf"), .markup = true};
    static const char *const texts[] = {"بب", "بب<size=30>بب</size>", "بببب", "بب"};
    uint32_t glyphs[4];
    for (size_t i = 0; qn_full_hooks()->bidi_levels && i < QN_COUNT(texts); i++) {
        assert_ok(world, qn_layout_text(layout, &style, texts[i], QN_TO_NUL, &world->error));
        const qn_cell *cell = &layout->cells.items[1];
        glyphs[i] = cell->flags & QN_CELL_LISTED ? layout->listed.items[cell->glyph].glyph : cell->glyph;
        assert_true(i < 3 || (glyphs[0] == glyphs[3] && glyphs[1] == glyphs[2] && glyphs[0] != glyphs[1]));
    }
    qn_layout_destroy(layout);
    qn_font_release(style.font);
}

enum {
    SHARED_WORDS = 12000
}; /* more than the cache holds */

typedef struct word_reader {
    qn_context *context;
    qn_font *font;
    uint32_t first;
    float widths[SHARED_WORDS];
} word_reader;

static void *read_words(void *user) {
    word_reader *reader = user;
    qn_layout *layout = qn_layout_create(reader->context, NULL);
    for (uint32_t i = 0; i < SHARED_WORDS; i++) {
        uint32_t number = (reader->first + i) % SHARED_WORDS;
        char text[64] = "कि ";
        size_t length = strlen(text);
        for (uint32_t letters = 0, rest = number; letters < 4; letters++, rest /= 16)
            length += qn_utf8_encode(0x915 + rest % 16, text + length);
        const qn_text_metrics *metrics =
            qn_layout_text(layout, &(qn_text_style){.font = reader->font}, text, length, NULL);
        reader->widths[number] = metrics ? metrics->width : -1;
        /* Wrapping Thai shares the context's break iterator. */
        if (i % 64 == 0)
            qn_layout_text(layout, &(qn_text_style){reader->font, .width = 40}, "ภาษาไทยง่ายมาก", QN_TO_NUL,
                           NULL);
    }
    qn_layout_destroy(layout);
    return NULL;
}

static void threads_share_a_bounded_word_cache(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, NOTO "NotoSansDevanagari-Regular.ttf");
    static word_reader readers[4];
    readers[0] = (word_reader){world->context, without_ties(world, font), .first = 0};
    read_words(&readers[0]);
    pthread_t threads[QN_COUNT(readers)];
    for (uint32_t i = 1; i < QN_COUNT(readers); i++) {
        readers[i] = (word_reader){world->context, font, .first = i / 2 * 5000};
        assert_int_equal(pthread_create(&threads[i], NULL, read_words, &readers[i]), 0);
    }
    for (size_t i = 1; i < QN_COUNT(readers); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 1; i < QN_COUNT(readers); i++)
        assert_memory_equal(readers[i].widths, readers[0].widths, sizeof readers[0].widths);
    const qn_typeface *typeface = qn_typeface_find(font, &(qn_typeface_key){0}, &world->error);
    assert_in_range(typeface->words.units.capacity * sizeof(uint32_t), 1, 2 << 20);
    assert_in_range(typeface->words.units.count * sizeof(uint32_t), 1, 1 << 20);
    qn_font_release(readers[0].font);
    qn_font_release(font);
}

static bool lay_out_damaged(test_world *world, qn_blob *copy) {
    qn_text_style style = {.font = qn_font_from_blob(world->context, copy, "rules.ttf", NULL, &world->error),
                           .width = 50};
    qn_layout *layout = qn_layout_create(world->context, NULL);
    bool laid = style.font &&
                qn_layout_text(layout, &style, "abc def aghi cjk m n K a\nW XXY e\u0301 一1二 कि कि.",
                               QN_TO_NUL, &world->error) &&
                qn_layout_boxes(layout, &world->error);
    qn_layout_destroy(layout);
    qn_font_release(style.font);
    return laid;
}

static void damaged_rules_do_no_harm(void **state) {
    test_world *world = *state;
    qn_blob *file = qn_store_read(world->context, RULES_FONT, &world->error);
    assert_ok(world, file);
    test_damage(world, file, 400, lay_out_damaged);
    qn_blob_release(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(the_tables_give_what_whole_shaping_does),
        FULL_TEST(complex_scripts_are_as_harfbuzz_gives_them),
        FULL_TEST(cached_words_are_as_harfbuzz_gives_them),
        FULL_TEST(a_menu_waits_for_no_index),
        FULL_TEST(what_is_learned_later_changes_no_result),
        FULL_TEST(a_cached_word_still_joins_across_a_change_of_size),
        FULL_TEST(threads_share_a_bounded_word_cache),
        FULL_TEST(damaged_rules_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
