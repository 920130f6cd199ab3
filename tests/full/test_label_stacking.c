/* Which label lies on top never depends on fading, on its text or on the pages of its glyphs. */
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "support/board.h"
#include "support/fonts.h"

enum {
    HEAP_LABELS = 4,
};

/* Overlapping labels, from the oldest to the newest. */
typedef struct heap {
    test_text texts[HEAP_LABELS];
    qn_label labels[HEAP_LABELS];
} heap;

static void assert_stacked_by_age(test_board *pool, const heap *labels) {
    test_world *world = pool->world;
    test_board in_turn = test_open_board(world, TEST_LAYOUTS);
    for (size_t i = 0; i < HEAP_LABELS; i++)
        test_board_add(&in_turn, labels->texts[i]);
    assert_ok(pool->world, test_board_draw(pool));
    assert_ok(world, test_board_draw(&in_turn));
    qn_image drawn = test_render(world, pool->list, 160, 70, 1);
    qn_image expected = test_render(world, in_turn.list, 160, 70, 1);
    /* Room for rounding in each layer; the wrong label on top is ten times as far off. */
    assert_int_equal(test_count_differences(&drawn, &expected, 6), 0);
    assert_true(test_ink_error(&drawn, &expected, 0, 0, (qn_color){0}) < 1);
    qn_image_free(world->context, &drawn);
    qn_image_free(world->context, &expected);
    test_close_board(&in_turn);
}

/* The newest label takes the slot that the destroyed one leaves. */
static void replace_label(test_board *pool, heap *labels, size_t index) {
    test_world *world = pool->world;
    test_text text = labels->texts[index];
    if (labels->labels[index].generation)
        assert_ok(world, qn_label_destroy(pool->pool, labels->labels[index], &world->error));
    for (size_t i = index; i + 1 < HEAP_LABELS; i++) {
        labels->texts[i] = labels->texts[i + 1];
        labels->labels[i] = labels->labels[i + 1];
    }
    size_t added = test_board_add(pool, text);
    labels->texts[HEAP_LABELS - 1] = text;
    labels->labels[HEAP_LABELS - 1] = pool->texts[added].label;
}

/* Releases the font. */
static void try_stacking(test_world *world, qn_font *font, float size, const char *const texts[4]) {
    static const qn_color colors[HEAP_LABELS] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    test_board pool = test_open_board(world, TEST_LABELS);
    heap labels = {0};
    for (size_t i = 0; i < HEAP_LABELS; i++)
        labels.texts[i] = (test_text){{font, size, .color = colors[i]}, texts[i], .position = {6 + i, 6 + i}};
    for (size_t i = 0; i < HEAP_LABELS; i++)
        replace_label(&pool, &labels, 0);
    for (int step = 0; step < 120; step++) {
        assert_stacked_by_age(&pool, &labels);
        size_t index = test_random(world, HEAP_LABELS);
        test_text *text = &labels.texts[index];
        qn_label label = labels.labels[index];
        switch (test_random(world, 4)) {
        case 0:
            text->text = texts[test_random(world, 4)];
            assert_ok(world, qn_label_set_text(pool.pool, label, text->text, QN_TO_NUL, &world->error));
            break;
        case 1:
            text->opacity = text->opacity == 200 ? 255 : 200;
            assert_ok(world,
                      qn_label_set_opacity(pool.pool, label, (float)text->opacity / 255, &world->error));
            break;
        case 2:
            text->style.effects.outline = (float)test_random(world, 3);
            text->style.underline = test_random(world, 4) == 0;
            assert_ok(world, qn_label_set_style(pool.pool, label, &text->style, &world->error));
            break;
        default:
            replace_label(&pool, &labels, index);
        }
    }
    test_close_board(&pool);
    qn_font_release(font);
}

static void the_newer_label_is_on_top_as_labels_fade_and_change(void **state) {
    try_stacking(*state, test_open_font(*state, TEST_CJK_FONT), 32,
                 (const char *[]){"808", "暴击", "WM", "鑫鑫鑫 88"});
}

static void the_newer_label_is_on_top_whatever_pages_its_glyphs_are_on(void **state) {
    /* Neighbouring letters lie on different pages. */
    try_stacking(*state, test_font(*state, &(test_font_spec){.page_count = 3}), 0,
                 (const char *[]){"xxx", "yyy", "zyx", "xyzzyx"});
    qn_font *fonts[] = {test_open_font(*state, TEST_LATIN_FONT), test_open_font(*state, TEST_EMOJI_FONT)};
    qn_font *chain = qn_font_chain(((test_world *)*state)->context, fonts, 2, NULL);
    assert_non_null(chain);
    qn_font_release(fonts[0]);
    qn_font_release(fonts[1]);
    try_stacking(*state, chain, 32, (const char *[]){"WM", "🎁🎁", "M🎁", "🎁W🎁"});
}

/* Two labels begin with a solid block at the same place, one red and one blue. */
static bool red_is_on_top(test_board *board) {
    test_world *world = board->world;
    assert_ok(board->world, test_board_draw(board));
    qn_image image = test_render(world, board->list, 40, 40, 1);
    qn_color pixel = test_pixel(&image, 16, 30);
    qn_image_free(world->context, &image);
    assert_true(abs(pixel.r - pixel.b) > 100);
    return pixel.r > pixel.b;
}

static void two_fonts_keep_their_stacking_while_their_labels_live(void **state) {
    test_world *world = *state;
    qn_error *error = &world->error;
    const qn_text_style styles[] = {{test_open_font(world, TEST_LATIN_FONT), 40, .color = {255, 0, 0, 255}},
                                    {test_open_font(world, TEST_CJK_FONT), 40, .color = {0, 0, 255, 255}}};
    test_board board = test_open_board(world, TEST_LABELS);
    /* Others of each font come and go out of sight. The first two are older than the pair. */
    qn_label others[2], pair[2];
    for (size_t i = 0; i < 4; i++) {
        size_t added = test_board_add(
            &board, (test_text){styles[i < 2 ? 1 - i : i - 2], "█", .position = {i < 2 ? 200 : 0, 0}});
        (i < 2 ? others : pair)[i % 2] = board.texts[added].label;
    }
    bool red_at_first = red_is_on_top(&board);
    for (int step = 0; step < 150; step++) {
        uint32_t which = test_random(world, 2);
        qn_text_style style = styles[which];
        style.effects.outline = (float)test_random(world, 3);
        switch (test_random(world, 6)) {
        case 0:
            assert_ok(world, qn_label_set_text(board.pool, pair[which], step % 2 ? "█" : "█ 1234567890",
                                               QN_TO_NUL, error));
            break;
        case 1:
            assert_ok(world, qn_label_set_opacity(board.pool, pair[which], step % 2 ? 1 : 0.9F, error));
            break;
        case 2:
            assert_ok(world, qn_label_set_style(board.pool, pair[which], &style, error));
            break;
        case 3:
            assert_ok(world, qn_label_set_visible(board.pool, pair[which], false, error) &&
                                 test_board_draw(&board) &&
                                 qn_label_set_visible(board.pool, pair[which], true, error));
            break;
        case 4:
            assert_ok(world, qn_context_set_scale(world->context, (float)(1 + test_random(world, 3)),
                                                  &world->error));
            break;
        default:
            assert_ok(world, qn_label_destroy(board.pool, others[which], error));
            assert_int_equal(red_is_on_top(&board), red_at_first);
            size_t added = test_board_add(&board, (test_text){styles[step % 2], "88", .position = {200, 0}});
            others[which] = board.texts[added].label;
        }
        assert_int_equal(red_is_on_top(&board), red_at_first);
    }
    test_close_board(&board);
    qn_font_release(styles[0].font);
    qn_font_release(styles[1].font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(the_newer_label_is_on_top_as_labels_fade_and_change),
        FULL_TEST(the_newer_label_is_on_top_whatever_pages_its_glyphs_are_on),
        FULL_TEST(two_fonts_keep_their_stacking_while_their_labels_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
