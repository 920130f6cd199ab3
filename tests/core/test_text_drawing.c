/* Spans, boxes and instances of bitmap text. A glyph is 6 by 8 at (1, 2) in a cell of 8 by 12. */
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "support/pictures.h"
#include "support/text.h"

static test_page open_page(void **state, uint32_t page_count) {
    static const qn_kerning_pair pairs[] = {{'A', 'V', -1.5F}, {0}};
    return test_open_page(*state,
                          test_font(*state, &(test_font_spec){.pairs = pairs, .page_count = page_count}));
}

static const qn_quads *quads_of(test_page *page, const char *text) {
    if (text)
        test_lay_out(page, text);
    return test_quads(page);
}

static qn_image draw(test_page *page, const char *text) {
    test_world *world = page->world;
    qn_draw_list *list = test_list(world);
    test_lay_out(page, text);
    assert_ok(world, qn_layout_draw(page->layout, list, &(qn_transform){1, 0, 0, 1, 10, 10}, &world->error));
    qn_image image = test_render(world, list, 100, 60, 1);
    qn_draw_list_destroy(list);
    return image;
}

static void assert_ink_within(test_page *page, const char *text, qn_pixel_rect expected) {
    qn_image image = draw(page, text);
    qn_pixel_rect ink = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            if (test_pixel(&image, x, y).a)
                ink = (qn_pixel_rect){QN_MIN(ink.x, x), QN_MIN(ink.y, y), QN_MAX(ink.width, x + 1), y + 1};
    qn_image_free(page->world->context, &image);
    assert_int_equal(ink.x - 10, expected.x);
    assert_int_equal(ink.y - 10, expected.y);
    assert_int_equal(ink.width - ink.x, expected.width);
    assert_int_equal(ink.height - ink.y, expected.height);
}

static void add_assets(test_page *page) {
    test_world *world = page->world;
    qn_markup_assets *assets = page->style.assets = qn_markup_assets_create(world->context, &world->error);
    qn_font *wide = test_font(world, &(test_font_spec){.advance = 10});
    qn_texture *icons =
        test_noise(world, (qn_texture_info){.width = 32, .height = 32, .format = QN_PIXELS_RGBA});
    assert_ok(world, qn_markup_add_font(assets, "wide", wide, &world->error));
    assert_ok(world,
              qn_markup_add_image(assets, "coin", icons, &(qn_pixel_rect){4, 4, 16, 8}, &world->error));
    assert_refused(world, qn_markup_add_font(assets, "coin", wide, &world->error), QN_ERROR_ARGUMENT,
                   "'coin'");
    assert_refused(world,
                   qn_markup_add_image(assets, "x", icons, &(qn_pixel_rect){30, 0, 4, 4}, &world->error),
                   QN_ERROR_ARGUMENT, "within");
    qn_font_release(wide);
    qn_texture_release(icons);
    page->style.markup = true;
}

static void instances_are_in_the_fonts_texels(void **state) {
    test_page page = open_page(state, 1);
    page.style.size = 18;
    page.style.letter_spacing = 0.375F;
    page.style.color = (qn_color){255, 0, 100, 51};
    const qn_quads *quads = quads_of(&page, "AV\n A");
    assert_true(quads->run_count == 1 && quads->instance_count == 3);
    assert_true(quads->runs[0].placement.transform.a == 1.5F);
    assert_memory_equal(&quads->runs[0].placement.color, (&(qn_color){51, 0, 20, 51}), 4);
    const int32_t expected[][2] = {
        {256, 512}, {256 + 8 * 256 - 384 + 64, 512}, {256 + 8 * 256 + 64, 14 * 256}};
    for (size_t i = 0; i < 3; i++)
        assert_true(quads->instances[i].x == expected[i][0] && quads->instances[i].y == expected[i][1]);
    test_close_page(&page);
}

static void runs_are_as_few_as_pages_allow(void **state) {
    test_page page = open_page(state, 2);
    assert_int_equal(quads_of(&page, "abcdef\nabcdef")->run_count, 2);
    page.style.markup = true;
    const qn_quads *quads = quads_of(&page, "ab<color=red>cd</color><color=#f00>ef</color>");
    assert_true(quads->run_count == 2 && quads->runs[0].texture == quads->runs[1].texture);
    test_close_page(&page);
}

static void drawing_agrees_with_measuring(void **state) {
    test_page page = open_page(state, 1);
    page.style =
        (qn_text_style){page.style.font, 0, 40, 40, QN_ALIGN_RIGHT, QN_VALIGN_BOTTOM, .fit = QN_FIT_OVERFLOW};
    assert_ink_within(&page, "ab cdef", (qn_pixel_rect){9, 18, 30, 20});
    page.style = (qn_text_style){page.style.font, .width = 32, .fit = QN_FIT_ELLIPSIS};
    assert_ink_within(&page, "abcdef", (qn_pixel_rect){1, 2, 30, 8});
    page.style = (qn_text_style){page.style.font, .underline = true};
    assert_ink_within(&page, "a b ", (qn_pixel_rect){0, 2, 24, 10});
    test_close_page(&page);
}

static void a_missing_glyph_is_visible(void **state) {
    test_page page = open_page(state, 1);
    assert_null(quads_of(&page, "字")->runs[0].texture);
    assert_ink_within(&page, "字", (qn_pixel_rect){1, 2, 6, 8});
    test_close_page(&page);

    page = test_open_page(*state, test_font(*state, &(test_font_spec){.fallback = true}));
    qn_image image = draw(&page, "字");
    assert_int_equal(test_pixel(&image, 13, 15).a, test_ink(QN_FALLBACK_CODE));
    qn_image_free(page.world->context, &image);
    test_close_page(&page);
}

static void a_clip_cuts_only_where_the_text_passes_the_box(void **state) {
    test_page page = open_page(state, 1);
    page.style = (qn_text_style){page.style.font, 0, 20, 17, .fit = QN_FIT_CLIP, .no_wrap = true};
    assert_ink_within(&page, "abcdef\nab\nab", (qn_pixel_rect){1, 2, 19, 15});
    page.style.align = QN_ALIGN_RIGHT;
    page.style.valign = QN_VALIGN_BOTTOM;
    assert_ink_within(&page, "abcdef\nab", (qn_pixel_rect){0, 0, 19, 15});
    page.style = (qn_text_style){page.style.font, 0, 8, 12, .fit = QN_FIT_CLIP, .effects.shadow = {4, 4}};
    assert_ink_within(&page, "a", (qn_pixel_rect){1, 2, 10, 12});
    test_close_page(&page);
}

static void bad_markup_stays_text(void **state) {
    test_page page = open_page(state, 1);
    assert_lines(&page, "<b>a</b>&lt;", "<b>a</b>&lt;");
    add_assets(&page);
    static const char *const kept[] = {
        "<b>a",
        "a</b>",
        "<x>a</x>",
        "1 < 2 > 0 & &x;",
        "<color=nope>a</color>",
        "<>",
        "<size=0>a</size>",
        "<img=nope>",
        "<img=wide>",
        "<font=/etc/a.ttf>a</font>",
        "<b=1>a</b>",
        "<shadow=1>a</shadow>",
    };
    for (size_t i = 0; i < QN_COUNT(kept); i++)
        assert_lines(&page, kept[i], kept[i]);
    assert_lines(&page, "<<B>a<i>b</b>c</i><br><u><u>d</u>&amp;lt;", "<abc|<u>d&lt;");
    assert_lines(&page, "<b></b>", "");
    assert_refused(
        page.world,
        qn_layout_text(page.layout, &page.style, "<size=99999>a</size>", QN_TO_NUL, &page.world->error),
        QN_ERROR_LIMIT, "<size>");
    char deep[7 * (QN_MAX_MARKUP_DEPTH + 1)];
    for (size_t i = 0; i <= QN_MAX_MARKUP_DEPTH; i++) {
        memcpy(deep + 3 * i, (char[]){'<', 'b', '>'}, 3);
        memcpy(deep + sizeof deep - 4 * (i + 1), (char[]){'<', '/', 'b', '>'}, 4);
    }
    assert_ok(page.world,
              qn_layout_text(page.layout, &page.style, deep + 3, sizeof deep - 7, &page.world->error));
    assert_refused(page.world,
                   qn_layout_text(page.layout, &page.style, deep, sizeof deep, &page.world->error),
                   QN_ERROR_LIMIT, "depth");
    test_close_page(&page);
}

static void escaped_text_comes_back_unchanged(void **state) {
    test_page page = open_page(state, 1);
    page.style.markup = true;
    const char *typed = "\"></link><b>x</b> &lt; 字";
    char escaped[100];
    char markup[300];
    assert_int_equal(qn_markup_escape(typed, QN_TO_NUL, NULL, 0), 56);
    assert_int_equal(qn_markup_escape(typed, QN_TO_NUL, escaped, 56), 56);
    assert_int_equal(strlen(escaped), 53);
    qn_markup_escape(typed, QN_TO_NUL, escaped, sizeof escaped);
    snprintf(markup, sizeof markup, "<link=%s>%s</link>", escaped, escaped);
    assert_lines(&page, markup, typed);
    assert_string_equal(test_boxes(&page, markup)->items[0].link, typed);
    test_close_page(&page);
}

static void spans_share_lines_and_a_baseline(void **state) {
    test_page page = open_page(state, 1);
    add_assets(&page);
    assert_points(test_lay_out(&page, "A<color=red>V</color>")->width, 14.5);
    assert_points(test_lay_out(&page, "a<font=wide>a</font><img=coin>")->width, 8 + 10 + 24);
    assert_ink_within(&page, "a<size=24>a</size>", (qn_pixel_rect){1, 4, 21, 16});
    assert_ink_within(&page, "<img=coin>", (qn_pixel_rect){0, 0, 24, 12});
    page.style.width = 48;
    assert_lines(&page, "ab c<u>de f</u>g<img=coin>!", "ab cde|fg\uFFFC!");
    const qn_line *lines = test_lay_out(&page, "abcd <size=24>ef</size> ghi")->lines;
    assert_true(lines[0].height == 12 && lines[1].height == 24 && lines[1].ascent == 20 && lines[2].y == 36);
    test_close_page(&page);
}

static void hits_and_carets_follow_the_boxes(void **state) {
    test_page page = open_page(state, 1);
    page.style.markup = true;
    page.style.width = 40;
    const qn_text_boxes *boxes = test_boxes(&page, "a<link=shop>b\u200D c</link>def\n\ng");
    assert_int_equal(boxes->count, 8);
    assert_true(boxes->items[1].length == 4 && boxes->items[3].line == 1 && boxes->items[4].rect.x == 8);
    const struct {
        qn_point point;
        int box;
        uint32_t offset;
    } hits[] = {{{3, 3}, 0, 0},     {{13, 3}, 1, 5},   {{99, -9}, -1, 5}, {{1, 13}, 3, 6},
                {{99, 13}, -1, 10}, {{5, 30}, -1, 11}, {{-5, 99}, -1, 12}};
    for (size_t i = 0; i < QN_COUNT(hits); i++) {
        qn_text_hit hit;
        qn_rect caret;
        assert_true(qn_layout_hit(page.layout, hits[i].point, &hit, NULL));
        assert_ptr_equal(hit.box, hits[i].box < 0 ? NULL : &boxes->items[hits[i].box]);
        assert_int_equal(hit.offset, hits[i].offset);
        assert_true(qn_layout_caret(page.layout, hit.offset, &caret, NULL));
        assert_points(caret.y, 12 * (float)hit.line);
        assert_points(caret.x, ((float[]){0, 16, 16, 0, 32, 0, 0})[i]);
    }
    assert_null(boxes->items[0].link);
    assert_string_equal(boxes->items[3].link, "shop");
    test_close_page(&page);
}

static void revealing_moves_nothing(void **state) {
    test_page page = open_page(state, 1);
    page.style.width = 40;
    page.style.align = QN_ALIGN_CENTER;
    qn_instance all[6];
    memcpy(all, quads_of(&page, "ab cdef")->instances, sizeof all);
    for (uint32_t count = 0; count < 9; count++) {
        assert_true(qn_layout_reveal(page.layout, count, NULL));
        const qn_quads *quads = quads_of(&page, NULL);
        assert_int_equal(quads->instance_count, QN_MIN(count - (count > 2), 6));
        assert_memory_equal(quads->instances, all, quads->instance_count * sizeof *all);
    }
    test_close_page(&page);
}

static bool lay_out_and_draw(test_world *world, void *user) {
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_draw_list *list = layout ? qn_draw_list_create(world->context, &world->error) : NULL;
    bool done = list &&
                qn_layout_text(
                    layout, user,
                    "AV\t<link=a><u>字e\u0301</u></link> <font=wide>ab\u00ADcdefg</font><img=coin> more text",
                    QN_TO_NUL, &world->error) &&
                qn_layout_reveal(layout, 99, &world->error) &&
                qn_layout_draw(layout, list, NULL, &world->error) &&
                qn_layout_line_text(layout, 0, NULL, &world->error);
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    return done;
}

static void survives_each_failed_allocation(void **state) {
    test_page page = open_page(state, 2);
    add_assets(&page);
    page.style.width = 60;
    page.style.height = 40;
    page.style.fit = QN_FIT_ELLIPSIS;
    test_starve(*state, lay_out_and_draw, &page.style);
    test_close_page(&page);
}

static void a_layout_keeps_its_last_font_alive(void **state) {
    test_page page = open_page(state, 1);
    test_lay_out(&page, "abc");
    qn_font_release(page.style.font);
    assert_int_equal(quads_of(&page, NULL)->instance_count, 3);
    size_t held = page.world->live_bytes;
    qn_layout_clear(page.layout);
    assert_true(page.world->live_bytes < held);
    qn_layout_destroy(page.layout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(instances_are_in_the_fonts_texels),
        CORE_TEST(runs_are_as_few_as_pages_allow),
        CORE_TEST(drawing_agrees_with_measuring),
        CORE_TEST(a_missing_glyph_is_visible),
        CORE_TEST(a_clip_cuts_only_where_the_text_passes_the_box),
        CORE_TEST(bad_markup_stays_text),
        CORE_TEST(escaped_text_comes_back_unchanged),
        CORE_TEST(spans_share_lines_and_a_baseline),
        CORE_TEST(hits_and_carets_follow_the_boxes),
        CORE_TEST(revealing_moves_nothing),
        CORE_TEST(survives_each_failed_allocation),
        CORE_TEST(a_layout_keeps_its_last_font_alive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
