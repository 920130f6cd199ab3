/* text.*: paragraphs and chat lines, laid out and drawn anew in every run. */
#include <stdlib.h>
#include <string.h>

#include "drawing.h"
#include "prose.h"
#include "suites.h"

enum {
    PARAGRAPHS = 100,
    WRAP_WIDTH = 400,
    CHAT_LINES = 200,
    CHAT_PAGES = 10,
    LINE_PITCH = 30,
};

/* Each run takes the next page of texts, so that neither side meets a string twice running. */
typedef struct job {
    prose texts;
    size_t page_size, our_next, their_next;
    ready_text *plain; /* the texts without their markup, for the peer */
    char *plain_bytes;
    font_pair fonts;
    qn_layout *layout;
    qn_draw_list *list;
    qn_error error;
} job;

static size_t take_page(const job *j, size_t *next) {
    size_t first = *next;
    *next = (first + j->page_size) % j->texts.count;
    return first;
}

static const qn_text_metrics *lay_out(job *j, size_t index) {
    const qn_text_metrics *metrics = qn_layout_text(j->layout, &j->fonts.style, prose_text(&j->texts, index),
                                                    prose_length(&j->texts, index), &j->error);
    BENCH_REQUIRE(metrics, &j->error);
    return metrics;
}

static void draw_at(job *j, float x, float y) {
    BENCH_REQUIRE(qn_layout_draw(j->layout, j->list, &(qn_transform){1, 0, 0, 1, x, y}, &j->error),
                  &j->error);
}

static void our_page(void *state) {
    job *j = state;
    qn_draw_list_clear(j->list);
    for (size_t i = take_page(j, &j->our_next), end = i + j->page_size; i < end; i++) {
        lay_out(j, i);
        draw_at(j, 0, j->plain[i].position.y);
    }
    BENCH_REQUIRE(qn_draw_list_batches(j->list)->batch_count > 0, NULL);
}

static void imgui_page(void *state) {
    job *j = state;
    imgui_labels_draw_texts(j->fonts.peer, j->plain + take_page(j, &j->their_next), j->page_size,
                            j->fonts.style.width);
}

static void strip_markup(job *j) {
    j->plain = bench_allocate(j->texts.count, sizeof *j->plain);
    char *at = j->plain_bytes = bench_allocate(j->texts.starts[j->texts.count], 1);
    for (size_t i = 0; i < j->texts.count; i++) {
        const qn_text_metrics *metrics = lay_out(j, i);
        BENCH_REQUIRE(metrics->missing_count == 0, NULL);
        j->plain[i] = (ready_text){memcpy(at, metrics->text, metrics->length),
                                   metrics->length,
                                   {0, (float)(i % j->page_size * LINE_PITCH)},
                                   {255, 255, 255, 255}};
        at += metrics->length;
    }
}

/* Each text must draw as its image does, which is blended without a draw list. */
static void check_output(bench *run, job *j) {
    for (size_t first = 0; first < j->texts.count; first += j->page_size)
        require_peer_draws_all(j->fonts.peer, j->plain + first, j->page_size, j->fonts.style.width);
    for (size_t i = 0; i < j->texts.count; i += 7) {
        const qn_text_metrics *metrics = lay_out(j, i);
        if (j->fonts.style.markup)
            BENCH_REQUIRE(metrics->line_count == 1 && metrics->text[0] == '[', NULL);
        else
            BENCH_REQUIRE(metrics->line_count > 20 && metrics->width <= WRAP_WIDTH, NULL);
        qn_image image;
        qn_pixel_rect frame;
        BENCH_REQUIRE(qn_layout_image(j->layout, NULL, &image, &frame, &j->error), &j->error);
        qn_draw_list_clear(j->list);
        lay_out(j, i);
        draw_at(j, (float)-frame.x, (float)-frame.y);
        require_picture(run, j->list, &image, 0.5);
        qn_image_free(bench_context(run), &image);
    }
}

static void compare(bench *run, const char *name, bool chat, bool chinese) {
    if (!bench_wants(run, name))
        return;
    job j = {.texts = chat ? prose_chat(run, chinese, (size_t)CHAT_LINES * CHAT_PAGES)
                           : prose_paragraphs(run, chinese, PARAGRAPHS),
             .page_size = chat ? CHAT_LINES : 1};
    j.fonts =
        font_pair_open(run, chinese ? FONT_CJK : FONT_LATIN, j.texts.bytes, j.texts.starts[j.texts.count]);
    j.fonts.style.markup = chat;
    j.fonts.style.width = chat ? 0 : WRAP_WIDTH;
    j.layout = qn_layout_create(bench_context(run), &j.error);
    j.list = qn_draw_list_create(bench_context(run), &j.error);
    BENCH_REQUIRE(j.layout && j.list, &j.error);
    strip_markup(&j);
    /* Rasterises every glyph, as ImGui has. */
    for (size_t first = 0; first < j.texts.count; first += j.page_size)
        our_page(&j);
    if (bench_compare(
            run, &(bench_case){name, BENCH_IMGUI_PEER, chat ? 0.6 : 1.2, our_page, imgui_page, .state = &j}))
        check_output(run, &j);
    qn_draw_list_destroy(j.list);
    qn_layout_destroy(j.layout);
    font_pair_close(&j.fonts);
    prose_free(&j.texts);
    free(j.plain);
    free(j.plain_bytes);
}

void bench_long_texts(bench *run) {
    compare(run, "text.drawn/zh", false, true);
    compare(run, "text.drawn/en", false, false);
    compare(run, "text.chat/zh", true, true);
    compare(run, "text.chat/en", true, false);
}
