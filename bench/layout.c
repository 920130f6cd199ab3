/* layout.*: measuring and wrapping, beside Dear ImGui and HarfBuzz. */
#include <ctype.h>
#include <hb.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cjk_font.h"
#include "imgui_layout.h"
#include "prose.h"
#include "suites.h"
#include "translations.h"

enum {
    WRAP_WIDTH = 400,
    PARAGRAPHS = 100,
    PHRASES = 10000,
    TIMED_STRINGS = 200,
    EARLIER_STRINGS = 500,
};

typedef struct language {
    const char *name, *locale, *font;
    unsigned face;
    hb_script_t script;
    bool complex;
} language;

static const language languages[] = {
    {"ar", "ar", BENCH_NOTO "NotoSansArabic-Regular.ttf", 0, HB_SCRIPT_ARABIC, true},
    {"hi", "hi", BENCH_NOTO "NotoSansDevanagari-Regular.ttf", 0, HB_SCRIPT_DEVANAGARI, true},
    {"th", "th", BENCH_NOTO "NotoSansThai-Regular.ttf", 0, HB_SCRIPT_THAI, true},
    {"en", NULL, BENCH_NOTO "NotoSans-Regular.ttf", 0, HB_SCRIPT_LATIN, false},
    {"vi", "vi", BENCH_NOTO "NotoSans-Regular.ttf", 0, HB_SCRIPT_LATIN, false},
    {"zh", "zh_CN", BENCH_CJK_FONT, 2, HB_SCRIPT_HAN, false},
    {"ja", "ja", BENCH_CJK_FONT, 0, HB_SCRIPT_HIRAGANA, false},
    {"ko", "ko", BENCH_CJK_FONT, 1, HB_SCRIPT_HANGUL, false},
};

typedef struct work {
    qn_context *own_context; /* or NULL, if the job uses that of the run */
    const language *language;
    prose texts;
    size_t batch; /* how many texts one run takes */
    size_t our_next, their_next;
    qn_layout *layout;
    qn_text_style style;
    imgui_layout *imgui;
    int their_lines;
    hb_font_t *font;
    hb_buffer_t *buffer;
    hb_segment_properties_t properties;
} work;

static size_t take_text(const work *job, size_t *next) {
    size_t index = *next;
    *next = index + 1 < job->texts.count ? index + 1 : 0;
    return index;
}

static const qn_text_metrics *lay_out(work *job, size_t index) {
    qn_error error;
    const qn_text_metrics *metrics = qn_layout_text(job->layout, &job->style, prose_text(&job->texts, index),
                                                    prose_length(&job->texts, index), &error);
    BENCH_REQUIRE(metrics, &error);
    return metrics;
}

static void run_quoin(void *state) {
    work *job = state;
    for (size_t i = 0; i < job->batch; i++)
        lay_out(job, take_text(job, &job->our_next));
}

static void run_imgui(void *state) {
    work *job = state;
    size_t index = take_text(job, &job->their_next);
    job->their_lines = imgui_layout_wrap(job->imgui, prose_text(&job->texts, index),
                                         prose_length(&job->texts, index), WRAP_WIDTH);
}

static void shape(work *job, const char *text, size_t length) {
    hb_buffer_clear_contents(job->buffer);
    hb_buffer_set_segment_properties(job->buffer, &job->properties);
    hb_buffer_add_utf8(job->buffer, text, (int)length, 0, (int)length);
    hb_shape(job->font, job->buffer, NULL, 0);
}

static void run_harfbuzz(void *state) {
    work *job = state;
    for (size_t i = 0; i < job->batch; i++) {
        size_t index = take_text(job, &job->their_next);
        shape(job, prose_text(&job->texts, index), prose_length(&job->texts, index));
    }
}

/* ---- What each line should measure, found another way ---- */

static float bitmap_width(work *job, const char *text, size_t length) {
    hb_buffer_clear_contents(job->buffer);
    hb_buffer_add_utf8(job->buffer, text, (int)length, 0, (int)length);
    unsigned count;
    const hb_glyph_info_t *codes = hb_buffer_get_glyph_infos(job->buffer, &count);
    float width = 0;
    for (unsigned i = 0; i < count; i++) {
        qn_glyph glyph;
        BENCH_REQUIRE(qn_font_glyph(job->style.font, codes[i].codepoint, &glyph), NULL);
        width +=
            glyph.advance + (i ? qn_font_kerning(job->style.font, codes[i - 1].codepoint, glyph.code) : 0);
    }
    return width;
}

static float shaped_width(work *job, const char *text, size_t length) {
    shape(job, text, length);
    unsigned count;
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(job->buffer, &count);
    hb_position_t width = 0;
    for (unsigned i = 0; i < count; i++)
        width += places[i].x_advance;
    return (float)width * job->style.size / (float)hb_face_get_upem(hb_font_get_face(job->font));
}

static void check_lines(work *job, float (*width_of)(work *job, const char *text, size_t length)) {
    for (size_t index = 0; index < job->texts.count; index++) {
        const qn_text_metrics *metrics = lay_out(job, index);
        size_t covered = 0;
        for (const qn_line *line = metrics->lines; line < metrics->lines + metrics->line_count; line++) {
            const char *text = metrics->text + line->start;
            BENCH_REQUIRE(line->start - covered <= 1 && line->width <= WRAP_WIDTH, NULL);
            BENCH_REQUIRE(fabsf(line->width - width_of(job, text, line->length)) < 1e-3F, NULL);
            BENCH_REQUIRE(strncmp(text, "。", 3) != 0 && strncmp(text, "，", 3) != 0, NULL);
            covered = line->start + line->length;
        }
        BENCH_REQUIRE(metrics->length - covered <= 1 && metrics->missing_count == 0, NULL);
    }
}

/* ---- The rows ---- */

static work begin(bench *run, prose texts, size_t batch, qn_text_style style) {
    qn_error error;
    work job = {NULL,          NULL, texts, batch, .layout = qn_layout_create(bench_context(run), &error),
                .style = style};
    BENCH_REQUIRE(job.layout, &error);
    job.buffer = hb_buffer_create();
    return job;
}

static void end(work *job) {
    prose_free(&job->texts);
    qn_layout_destroy(job->layout);
    qn_font_release(job->style.font);
    qn_context_destroy(job->own_context);
    imgui_layout_destroy(job->imgui);
    hb_font_destroy(job->font);
    hb_buffer_destroy(job->buffer);
}

static void open_peer(work *job, const char *path, unsigned index, hb_script_t script) {
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(file, index);
    job->font = hb_font_create(face);
    job->properties.direction = hb_script_get_horizontal_direction(script);
    job->properties.script = script;
    hb_face_destroy(face);
    hb_blob_destroy(file);
}

static void compare_bitmap(bench *run, const char *name, bool chinese, double target) {
    if (!bench_wants(run, name))
        return;
    qn_error error;
    qn_font *font = qn_font_open(bench_context(run), bench_cjk_font(run)->qfont, NULL, &error);
    BENCH_REQUIRE(font, &error);
    work job = begin(run, prose_paragraphs(run, chinese, 1), 1, (qn_text_style){font, .width = WRAP_WIDTH});
    job.imgui = imgui_layout_create(font);
    if (bench_compare(run, &(bench_case){name, "Dear ImGui CalcTextSizeA", target, run_quoin, run_imgui,
                                         .state = &job})) {
        check_lines(&job, bitmap_width);
        BENCH_REQUIRE(job.their_lines > (int)lay_out(&job, 0)->line_count * 3 / 4, NULL);
    }
    end(&job);
}

static void compare_shaped(bench *run, const char *name, bool chinese, bool phrases) {
    if (!bench_wants(run, name))
        return;
    qn_error error;
    qn_font *font =
        chinese ? bench_open_cjk_face(run) : qn_font_open(bench_context(run), BENCH_LATIN_FONT, NULL, &error);
    BENCH_REQUIRE(font, &error);
    prose texts = phrases ? prose_phrases(run, chinese, PHRASES) : prose_paragraphs(run, chinese, PARAGRAPHS);
    work job =
        begin(run, texts, phrases ? PHRASES : 1, (qn_text_style){font, BENCH_CJK_SIZE, .width = WRAP_WIDTH});
    open_peer(&job, chinese ? BENCH_CJK_FONT : BENCH_LATIN_FONT, chinese ? BENCH_CJK_FACE : 0,
              chinese ? HB_SCRIPT_HAN : HB_SCRIPT_LATIN);
    if (bench_compare(
            run, &(bench_case){name, "hb_shape", phrases ? 8 : 12, run_quoin, run_harfbuzz, .state = &job}))
        check_lines(&job, shaped_width);
    end(&job);
}

/* A new context, in which the font is open and has laid out nothing. */
static void start_afresh(void *state) {
    work *job = state;
    qn_error error;
    qn_layout_destroy(job->layout);
    qn_font_release(job->style.font);
    qn_context_destroy(job->own_context);
    job->own_context = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, &error);
    BENCH_REQUIRE(job->own_context, &error);
    char name[256];
    snprintf(name, sizeof name, "%s#%u", job->language->font, job->language->face);
    job->style.font = qn_font_open(job->own_context, name, NULL, &error);
    job->layout = job->style.font ? qn_layout_create(job->own_context, &error) : NULL;
    BENCH_REQUIRE(job->layout, &error);
    job->our_next = 0;
}

static void reopen_peer(void *state) {
    work *job = state;
    hb_font_destroy(job->font);
    open_peer(job, job->language->font, job->language->face, job->language->script);
    job->their_next = 0;
}

/* The shape cache learns the strings that follow the timed ones, and no others. */
static void learn_earlier_strings(void *state) {
    work *job = state;
    start_afresh(job);
    for (size_t i = TIMED_STRINGS; i < job->texts.count; i++)
        lay_out(job, i);
}

/* So that HarfBuzz too has the font's tables in the processor's cache. */
static void shape_earlier_strings(void *state) {
    work *job = state;
    for (size_t i = TIMED_STRINGS; i < job->texts.count; i++)
        shape(job, prose_text(&job->texts, i), prose_length(&job->texts, i));
    job->their_next = 0;
}

/* One hb_shape call is right only for a string of one script and direction, so only those are compared. */
static void check_translations(work *job) {
    job->style.width = 0;
    size_t checked = 0;
    for (size_t index = 0; index < TIMED_STRINGS; index++) {
        const qn_text_metrics *metrics = lay_out(job, index);
        bool mixed = metrics->missing_count > 0;
        for (size_t i = 0; job->language->script != HB_SCRIPT_LATIN && i < metrics->length; i++)
            mixed |= isalnum((unsigned char)metrics->text[i]) != 0;
        if (mixed)
            continue;
        BENCH_REQUIRE(
            fabsf(metrics->width - shaped_width(job, metrics->text, metrics->lines->length)) < 1e-2F, NULL);
        checked++;
    }
    BENCH_REQUIRE(checked >= TIMED_STRINGS / 10, NULL);
}

/* `what` names the row without its language. Each side has first met `earlier` other strings. */
static void compare_translations(bench *run, const language *given, bench_case what, size_t earlier) {
    char name[32];
    snprintf(name, sizeof name, "%s/%s", what.name, given->name);
    if (!bench_wants(run, name) || (given->complex && !qn_full_hooks()->bidi_levels))
        return;
    work job = begin(run, bench_translations(given->locale, TIMED_STRINGS + earlier), TIMED_STRINGS,
                     (qn_text_style){.size = BENCH_CJK_SIZE, .width = WRAP_WIDTH});
    job.language = given;
    reopen_peer(&job);
    start_afresh(&job);
    run_quoin(&job);
    if (bench_compare(run, &(bench_case){name, "hb_shape", what.target, run_quoin, run_harfbuzz,
                                         what.before_ours, what.before_theirs, &job}))
        check_translations(&job);
    end(&job);
}

void bench_layout(bench *run) {
    compare_bitmap(run, "layout.bitmap_zh", true, 2.2);
    compare_bitmap(run, "layout.bitmap_en", false, 0.9);
    compare_shaped(run, "layout.shaped/zh", true, false);
    compare_shaped(run, "layout.shaped/en", false, false);
    compare_shaped(run, "layout.short/zh", true, true);
    compare_shaped(run, "layout.short/en", false, true);
    size_t count = sizeof languages / sizeof *languages;
    const bench_case seen = {"layout.complex", .target = 4};
    const bench_case unseen = {"layout.unseen", .target = 1.5, .before_ours = learn_earlier_strings,
                               .before_theirs = shape_earlier_strings};
    const bench_case cold = {"layout.cold", .target = 0.8, .before_ours = start_afresh,
                             .before_theirs = reopen_peer};
    for (size_t i = 0; languages[i].complex; i++)
        compare_translations(run, &languages[i], seen, 0);
    for (size_t i = 0; i < count; i++)
        compare_translations(run, &languages[i], unseen, EARLIER_STRINGS);
    for (size_t i = 0; i < count; i++)
        compare_translations(run, &languages[i], cold, 0);
}
