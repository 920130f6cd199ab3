#include "support/text.h"

#include "text/paint/layout_painter.h"

#include <stdio.h>

test_page test_open_page(test_world *world, qn_font *font) {
    assert_ok(world, font);
    test_page page = {world, qn_layout_create(world->context, &world->error), .style.font = font};
    assert_ok(world, page.layout);
    return page;
}

void test_close_page(test_page *page) {
    qn_layout_destroy(page->layout);
    qn_font_release(page->style.font);
    qn_markup_assets_release(page->style.assets);
}

const qn_text_metrics *test_lay_out(test_page *page, const char *text) {
    const qn_text_metrics *metrics =
        qn_layout_text(page->layout, &page->style, text, QN_TO_NUL, &page->world->error);
    assert_ok(page->world, metrics);
    return metrics;
}

const char *test_lines(test_page *page, const char *text) {
    uint32_t count = test_lay_out(page, text)->line_count;
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *line = qn_layout_line_text(page->layout, i, NULL, &page->world->error);
        assert_ok(page->world, line);
        length +=
            (size_t)snprintf(page->lines + length, sizeof page->lines - length, "%s%s", i ? "|" : "", line);
        assert_true(length < sizeof page->lines);
    }
    return page->lines;
}

const qn_text_boxes *test_boxes(test_page *page, const char *text) {
    test_lay_out(page, text);
    const qn_text_boxes *boxes = qn_layout_boxes(page->layout, &page->world->error);
    assert_ok(page->world, boxes);
    return boxes;
}

const qn_quads *test_quads(test_page *page) {
    qn_error *error = &page->world->error;
    qn_glyph_runs runs;
    qn_layout_painter *own = qn_layout_begin_painting(page->layout, NULL, QN_FOR_LATER,
                                                      qn_context_scale(page->world->context), &runs, error);
    assert_ok(page->world, own && qn_paint_text(&own->painter, &runs, false, &page->quads, error));
    return &page->quads;
}
