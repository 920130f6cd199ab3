#include "support/board.h"

#include <stdlib.h>
#include <string.h>

#include "support/scenes.h"

#define WHOLE_SCENE 100000

test_board test_open_board(test_world *world, test_way way) {
    test_board board = {world, way, .list = test_list(world), .scene = test_scene(world),
                        .pool = qn_labels_create(world->context, &world->error)};
    assert_ok(world, board.pool);
    return board;
}

void test_close_board(test_board *board) {
    qn_draw_list_destroy(board->list);
    qn_labels_destroy(board->pool);
    qn_scene_destroy(board->scene);
    for (size_t i = 0; i < board->count; i++) {
        qn_layout_destroy(board->texts[i].layout);
        free((char *)board->texts[i].shown.text);
    }
    free(board->texts);
}

static bool add_label(test_board *board, test_board_text *added, qn_error *error) {
    const test_text *text = &added->shown;
    added->label = qn_label_create(board->pool, &(qn_label_options){.style = text->style}, error);
    return qn_label_set_text(board->pool, added->label, text->text, QN_TO_NUL, error) &&
           qn_label_set_opacity(board->pool, added->label, (float)text->opacity / 255, error) &&
           qn_label_set_scale(board->pool, added->label, (qn_point){text->zoom, text->zoom}, error);
}

static bool add_layout(test_board *board, test_board_text *added, qn_error *error) {
    qn_text_style style = added->shown.style;
    if (!style.color.a)
        style.color = (qn_color){255, 255, 255, 255};
    style.color.a = (uint8_t)(style.color.a * added->shown.opacity / 255);
    added->layout = qn_layout_create(board->world->context, error);
    return added->layout && qn_layout_text(added->layout, &style, added->shown.text, QN_TO_NUL, error);
}

static bool add_node(test_board *board, test_board_text *added, qn_error *error) {
    const test_text *text = &added->shown;
    qn_scene *scene = board->scene;
    added->node = qn_node_create(scene, QN_NODE_TEXT, qn_scene_root(scene), error);
    return qn_node_set_text_style(scene, added->node, &text->style, error) &&
           qn_node_set_text(scene, added->node, text->text, QN_TO_NUL, error) &&
           qn_node_set_anchor(scene, added->node, (qn_point){0, 1}, error) &&
           qn_node_set_color(scene, added->node, (qn_color){255, 255, 255, text->opacity}, error) &&
           qn_node_set_scale(scene, added->node, (qn_point){text->zoom, text->zoom}, error);
}

size_t test_board_add(test_board *board, test_text text) {
    test_world *world = board->world;
    test_board_text *texts = realloc(board->texts, (board->count + 1) * sizeof *texts);
    assert_ok(world, texts);
    board->texts = texts;
    text.text = strdup(text.text);
    text.opacity = text.opacity ? text.opacity : 255;
    text.zoom = text.zoom ? text.zoom : 1;
    test_board_text *added = &texts[board->count];
    *added = (test_board_text){.shown = text};
    assert_ok(world, board->way == TEST_LABELS    ? add_label(board, added, &world->error)
                     : board->way == TEST_LAYOUTS ? add_layout(board, added, &world->error)
                                                  : add_node(board, added, &world->error));
    test_board_move(board, board->count, text.position);
    return board->count++;
}

void test_board_move(test_board *board, size_t index, qn_point position) {
    test_world *world = board->world;
    test_board_text *text = &board->texts[index];
    text->shown.position = position;
    if (board->way == TEST_LABELS)
        assert_ok(world, qn_label_set_position(board->pool, text->label, position, &world->error));
    if (board->way == TEST_SCENE)
        assert_ok(world, qn_node_set_position(board->scene, text->node, (qn_point){position.x, -position.y},
                                              &world->error));
}

void test_board_hide(test_board *board, size_t index, bool hidden) {
    test_world *world = board->world;
    test_board_text *text = &board->texts[index];
    text->hidden = hidden;
    if (board->way == TEST_LABELS)
        assert_ok(world, qn_label_set_visible(board->pool, text->label, !hidden, &world->error));
    if (board->way == TEST_SCENE)
        assert_ok(world,
                  qn_node_set_flags(board->scene, text->node, QN_NODE_VISIBLE, !hidden, &world->error));
}

static bool draw_layouts(test_board *board, qn_error *error) {
    bool drawn = true;
    for (size_t i = 0; i < board->count; i++) {
        const test_text *text = &board->texts[i].shown;
        qn_transform place = {text->zoom, 0, 0, text->zoom, text->position.x, text->position.y};
        if (!board->texts[i].hidden)
            drawn &= qn_layout_draw(board->texts[i].layout, board->list, &place, error);
    }
    return drawn;
}

bool test_board_draw(test_board *board) {
    qn_error *error = &board->world->error;
    bool clipped = board->window.width > 0;
    qn_size size = clipped ? board->window : (qn_size){WHOLE_SCENE, WHOLE_SCENE};
    qn_draw_list_clear(board->list);
    if (board->ground.a)
        test_draw_rect(board->world, board->list, (qn_rect){0, 0, 256, 256}, board->ground, (qn_blend){0});
    if (board->way == TEST_SCENE) {
        qn_scene_view view = {.rect = {0, -size.height, size.width, size.height}};
        return qn_scene_draw(board->scene, board->list, &view, error);
    }
    if (clipped && !qn_draw_push_clip(board->list, (qn_rect){0, 0, size.width, size.height}, NULL, error))
        return false;
    bool drawn = board->way == TEST_LABELS ? qn_labels_draw(board->pool, board->list, error)
                                           : draw_layouts(board, error);
    if (clipped)
        qn_draw_pop_clip(board->list);
    return drawn;
}

static int channel_error(int drawn, int expected, int ground, int alpha) {
    return abs(drawn - expected - (ground * (255 - alpha) + 127) / 255);
}

double test_ink_error(const qn_image *drawn, const qn_image *expected, int32_t x, int32_t y,
                      qn_color ground) {
    assert_true(x >= 0 && y >= 0 && x + expected->width <= drawn->width &&
                y + expected->height <= drawn->height);
    double sum = 0, inked = 0;
    for (int32_t row = 0; row < drawn->height; row++) {
        for (int32_t column = 0; column < drawn->width; column++) {
            bool inside =
                column >= x && column < x + expected->width && row >= y && row < y + expected->height;
            qn_color p = test_pixel(drawn, column, row);
            qn_color q = inside ? test_pixel(expected, column - x, row - y) : (qn_color){0};
            int error = channel_error(p.r, q.r, ground.r, q.a) + channel_error(p.g, q.g, ground.g, q.a) +
                        channel_error(p.b, q.b, ground.b, q.a) + channel_error(p.a, q.a, ground.a, q.a);
            sum += error;
            inked += q.a || error;
        }
    }
    assert_true(inked > 0);
    return sum / 4 / inked;
}
