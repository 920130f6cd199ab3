/* Whole frames of text as a game has them: all is drawn, in few batches, and the atlas needs
 * room only for what the frame shows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "support/board.h"
#include "support/fonts.h"
#include "support/scenes.h"

#define SMALL_BUDGET ((size_t)4 << 20)
#define DENSE_HANZI 0x4000 /* for test_hanzi: from here on they fill their squares */

/* ---- Looking at a frame ---- */

static qn_atlas_stats atlas(test_world *world) {
    return qn_atlas_get_stats(world->context);
}

static void set_scale(test_world *world, float scale) {
    assert_ok(world, qn_context_set_scale(world->context, scale, &world->error));
}

static void draw_frames(test_board *board, int count) {
    while (count--)
        assert_ok(board->world, test_board_draw(board));
}

static uint32_t count_batches(const test_board *board) {
    return qn_draw_list_batches(board->list)->batch_count;
}

static qn_point centre_of(const qn_draw_data *data, uint32_t first_index) {
    qn_point sum = {0, 0};
    for (uint32_t i = first_index; i < first_index + 3; i++)
        sum = (qn_point){sum.x + data->vertices[data->indices[i]].x,
                         sum.y + data->vertices[data->indices[i]].y};
    return (qn_point){sum.x / 3, sum.y / 3};
}

/* Cells of one size, numbered along rows from the list's origin. */
typedef struct grid {
    size_t columns, count;
    qn_size cell;
} grid;

static qn_point cell_origin(grid cells, size_t index) {
    size_t row = index / cells.columns;
    return (qn_point){(float)(index % cells.columns) * cells.cell.width + 8,
                      (float)row * cells.cell.height + 4};
}

/* How many triangles have their centre in each cell. Free the array. */
static size_t *count_triangles(test_board *board, grid cells) {
    const qn_draw_data *data = qn_draw_list_triangles(board->list, &board->world->error);
    size_t *counts = calloc(cells.count, sizeof *counts);
    assert_ok(board->world, data && counts);
    for (uint32_t i = 0; i < data->index_count; i += 3) {
        qn_point centre = centre_of(data, i);
        if (centre.x < 0 || centre.y < 0)
            continue;
        size_t column = (size_t)(centre.x / cells.cell.width), row = (size_t)(centre.y / cells.cell.height);
        if (column < cells.columns && row * cells.columns + column < cells.count)
            counts[row * cells.columns + column]++;
    }
    return counts;
}

static void assert_cells_have_glyphs(test_board *board, grid cells, size_t glyphs) {
    size_t *counts = count_triangles(board, cells);
    size_t short_cells = 0;
    for (size_t i = 0; i < cells.count; i++)
        short_cells += counts[i] < 2 * glyphs;
    free(counts);
    assert_int_equal(short_cells, 0);
}

/* The pixels of the list in `part`, from the triangles that have their centre there. */
static qn_image render_part(test_board *board, qn_pixel_rect part, float scale) {
    test_world *world = board->world;
    const qn_draw_data *data = qn_draw_list_triangles(board->list, &world->error);
    assert_ok(world, data);
    qn_rect area = {part.x / scale, part.y / scale, part.width / scale, part.height / scale};
    qn_draw_list *moved = test_list(world);
    for (const qn_batch *batch = data->batches; batch < data->batches + data->batch_count; batch++) {
        for (uint32_t i = batch->first; i < batch->first + batch->count; i += 3) {
            qn_point centre = centre_of(data, i);
            if (centre.x < area.x || centre.x > area.x + area.width || centre.y < area.y ||
                centre.y > area.y + area.height)
                continue;
            qn_vertex corners[3];
            for (uint32_t corner = 0; corner < 3; corner++) {
                corners[corner] = data->vertices[data->indices[i + corner]];
                corners[corner].x -= area.x;
                corners[corner].y -= area.y;
            }
            assert_ok(world, qn_draw_triangles(moved, batch->texture, batch->blend, corners, 3,
                                               (uint32_t[]){0, 1, 2}, 3, &world->error));
        }
    }
    qn_image image = test_render(world, moved, part.width, part.height, scale);
    qn_draw_list_destroy(moved);
    return image;
}

/* The frame must show the text at its place, so its quads are neither blank nor another glyph's. */
static void assert_shows(test_board *board, test_text text) {
    test_world *world = board->world;
    float scale = qn_context_scale(world->context);
    bool faded = text.opacity && text.opacity < 255;
    if (faded) {
        text.style.color = text.style.color.a ? text.style.color : (qn_color){255, 255, 255, 255};
        text.style.color.a = text.opacity;
    }
    test_lettering exact = test_letter(world, &text.style, text.text);
    qn_pixel_rect part = exact.frame;
    part.x += (int32_t)lroundf(text.position.x * scale);
    part.y += (int32_t)lroundf(text.position.y * scale);
    qn_image drawn = render_part(board, part, scale);
    double error = test_ink_error(&drawn, &exact.image, 0, 0, (qn_color){0});
    if (error > (faded ? 5 : 2))
        fail_msg("\"%s\" at scale %g is %.1f/255 from its picture", text.text, scale, error);
    qn_image_free(world->context, &drawn);
    qn_image_free(world->context, &exact.image);
}

static void assert_shows_some(test_board *board) {
    for (size_t i = 0; i < 4; i++)
        assert_shows(board, board->texts[(board->count - 1) * i / 3].shown);
}

/* ---- Frames that must not fail ---- */

static void outlined_numbers_in_eight_colours_fade_on_a_dense_screen(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    set_scale(world, 3);
    const grid cells = {10, 1500, {200, 60}};
    test_board board = test_open_board(world, TEST_LABELS);
    for (size_t i = 0; i < cells.count; i++) {
        qn_color color = {i & 1 ? 255 : 120, i & 2 ? 255 : 120, i & 4 ? 255 : 120, 255};
        test_board_add(&board, (test_text){{font, 32, .color = color, .effects.outline = 2},
                                           "",
                                           .position = cell_origin(cells, i)});
    }
    for (int frame = 0; frame < 3; frame++) {
        for (size_t i = 0; i < cells.count; i++) {
            qn_label label = board.texts[i].label;
            assert_ok(world, qn_label_set_number(board.pool, label,
                                                 100000 + (i * 577 + frame * 4099) % 900000, &world->error) &&
                                 qn_label_set_opacity(board.pool, label, (float)(200 - 60 * frame) / 255,
                                                      &world->error));
        }
        draw_frames(&board, 1);
        assert_cells_have_glyphs(&board, cells, 6);
        assert_in_range(atlas(world).bytes, 1, QN_DEFAULT_ATLAS_BUDGET);
        test_text last = board.texts[cells.count - 1].shown;
        char digits[8];
        snprintf(digits, sizeof digits, "%zu", 100000 + ((cells.count - 1) * 577 + frame * 4099) % 900000);
        assert_shows(&board, (test_text){last.style, digits, last.position, .opacity = 200 - 60 * frame});
    }
    test_close_board(&board);
    qn_font_release(font);
}

static void a_long_outlined_notice_fades_on_a_dense_screen(void **state) {
    enum {
        LINES = 130,
        LINE_GLYPHS = 20,
        LINE_BYTES = LINE_GLYPHS * 3 + 1,
    };
    test_world *world = *state;
    qn_text_style style = {test_open_font(world, TEST_CJK_FONT), 24, .effects.outline = 2};
    set_scale(world, 3);
    char text[LINES * LINE_BYTES];
    for (size_t line = 0; line < LINES; line++) {
        test_hanzi(DENSE_HANZI + test_random(world, 500), LINE_GLYPHS, text + line * LINE_BYTES);
        text[(line + 1) * LINE_BYTES - 1] = line + 1 < LINES ? '\n' : 0;
    }
    test_board board = test_open_board(world, TEST_SCENE);
    size_t notice = test_board_add(&board, (test_text){style, text, {8, 0}, .opacity = 250});
    size_t button = test_board_add(&board, (test_text){style, "确定", .position = {700, 10}});
    draw_frames(&board, 1);
    float height = test_node(world, board.scene, board.texts[notice].node).size.height;
    assert_cells_have_glyphs(&board, (grid){1, LINES, {600, height / LINES}}, LINE_GLYPHS);
    assert_shows(&board, board.texts[button].shown);
    text[LINE_BYTES - 1] = 0;
    assert_shows(&board, (test_text){style, text, {8, 0}, .opacity = 250});
    test_close_board(&board);
    qn_font_release(style.font);
}

enum {
    CHAT_ROWS = 400,
    ROW_GLYPHS = 12,
    ROW_HEIGHT = 40,
    ROWS_IN_VIEW = 8,
};

static test_text chat_row(qn_font *font, size_t row, char *text) {
    test_hanzi((uint32_t)row * ROW_GLYPHS, ROW_GLYPHS, text);
    return (test_text){{font, 24, 320, ROW_HEIGHT, .effects.outline = 2}, .text = text};
}

/* No two rows share a hanzi, and together they would fill the atlas three times. The scene's view takes in
 * all the rows, so only the list's own clip leaves any out. */
static qn_node add_chat_list(test_board *board, qn_font *font, bool visible) {
    test_world *world = board->world;
    qn_scene *scene = board->scene;
    qn_error *error = &world->error;
    qn_node list = qn_node_create(scene, QN_NODE_LIST_VIEW, qn_scene_root(scene), error);
    assert_ok(world, qn_node_set_size(scene, list, (qn_size){400, ROWS_IN_VIEW * ROW_HEIGHT}, error) &&
                         qn_node_set_anchor(scene, list, (qn_point){0, 1}, error) &&
                         qn_node_set_position(scene, list, (qn_point){8, -CHAT_ROWS * ROW_HEIGHT}, error) &&
                         qn_node_set_flags(scene, list, QN_NODE_CLIPS, true, error) &&
                         qn_node_set_flags(scene, list, QN_NODE_VISIBLE, visible, error));
    for (size_t i = 0; i < CHAT_ROWS; i++) {
        char text[ROW_GLYPHS * 3 + 1];
        test_text row = chat_row(font, i, text);
        qn_node node = qn_node_create(scene, QN_NODE_TEXT, list, error);
        assert_ok(world, qn_node_set_text_style(scene, node, &row.style, error) &&
                             qn_node_set_text(scene, node, text, QN_TO_NUL, error));
    }
    return list;
}

static void scroll_to_row(test_board *board, qn_node list, qn_font *font, size_t top_row) {
    test_world *world = board->world;
    uint64_t before = atlas(world).rasterized;
    assert_ok(world, qn_node_set_scroll(board->scene, list, (qn_point){0, (float)top_row * ROW_HEIGHT},
                                        &world->error));
    draw_frames(board, 1);
    /* Two layers for each glyph, and two rows of grace at either end. */
    assert_in_range(atlas(world).rasterized - before, 1, (ROWS_IN_VIEW + 4) * ROW_GLYPHS * 2);
    assert_in_range(atlas(world).bytes, 1, QN_DEFAULT_ATLAS_BUDGET);
    char text[ROW_GLYPHS * 3 + 1];
    test_text row = chat_row(font, top_row + 3, text);
    row.position = (qn_point){8, (CHAT_ROWS + 3) * ROW_HEIGHT};
    assert_shows(board, row);
}

static void a_chat_list_needs_room_only_for_the_rows_in_view(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    set_scale(world, 3);
    test_board board = test_open_board(world, TEST_SCENE);
    qn_node list = add_chat_list(&board, font, true);
    assert_int_equal(atlas(world).rasterized, 0);
    for (size_t row = 0; row + ROWS_IN_VIEW <= CHAT_ROWS; row += 2 * ROWS_IN_VIEW)
        scroll_to_row(&board, list, font, row);
    assert_true(atlas(world).evicted > 0);
    scroll_to_row(&board, list, font, 0);
    test_close_board(&board);
    qn_font_release(font);
}

static void a_hidden_chat_list_needs_no_room(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    set_scale(world, 3);
    test_board board = test_open_board(world, TEST_SCENE);
    qn_node list = add_chat_list(&board, font, false);
    draw_frames(&board, 2);
    assert_int_equal(count_batches(&board), 0);
    assert_int_equal(atlas(world).rasterized, 0);
    assert_ok(world, qn_node_set_flags(board.scene, list, QN_NODE_VISIBLE, true, &world->error));
    scroll_to_row(&board, list, font, 200);
    test_close_board(&board);
    qn_font_release(font);
}

/* ---- Room in the atlas ---- */

static const grid banners = {1, 40, {2000, 320}};

/* Each has eight hanzi of its own, and together they need about three small budgets. */
static test_board open_banners(test_world *world, test_way way, qn_font *font) {
    assert_ok(world,
              qn_atlas_configure(world->context, &(qn_atlas_options){.budget = SMALL_BUDGET}, &world->error));
    test_board board = test_open_board(world, way);
    for (size_t i = 0; i < banners.count; i++) {
        char text[8 * 3 + 1];
        test_hanzi(DENSE_HANZI + 8 * (uint32_t)i, 8, text);
        test_board_add(&board, (test_text){{font, .size = 210}, text, .position = cell_origin(banners, i)});
    }
    return board;
}

typedef enum absence {
    HIDDEN,
    CULLED,
} absence;

/* Of all the banners but the first. */
static void set_absent(test_board *board, absence how, bool absent) {
    for (size_t i = 1; how == HIDDEN && i < board->count; i++)
        test_board_hide(board, i, absent);
    if (how == CULLED)
        board->window = absent ? (qn_size){banners.cell.width, 200} : (qn_size){0, 0};
}

static void try_text_that_is_never_shown(test_world *world, absence how) {
    for (test_way way = 0; way < TEST_WAY_COUNT; way++) {
        qn_font *font = test_open_font(world, TEST_CJK_FONT);
        uint64_t before = atlas(world).rasterized;
        test_board board = open_banners(world, way, font);
        set_absent(&board, how, true);
        draw_frames(&board, 2);
        assert_in_range(atlas(world).rasterized - before, 0, 16); /* with one banner of grace */
        assert_in_range(atlas(world).bytes, 1, SMALL_BUDGET);
        assert_shows(&board, board.texts[0].shown);

        /* The last trades places with the first, and must now get its glyphs. */
        test_board_move(&board, 0, cell_origin(banners, banners.count - 1));
        test_board_move(&board, banners.count - 1, cell_origin(banners, 0));
        test_board_hide(&board, banners.count - 1, false);
        draw_frames(&board, 1);
        assert_shows(&board, board.texts[banners.count - 1].shown);
        test_close_board(&board);
        qn_font_release(font);
    }
}

static void hidden_text_takes_no_room(void **state) {
    try_text_that_is_never_shown(*state, HIDDEN);
}

static void culled_text_takes_no_room(void **state) {
    try_text_that_is_never_shown(*state, CULLED);
}

static void try_a_frame_past_the_budget(test_world *world, absence how) {
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    for (test_way way = 0; way < TEST_WAY_COUNT; way++) {
        test_board board = open_banners(world, way, font);
        for (int round = 0; round < 2; round++) {
            set_absent(&board, how, false);
            draw_frames(&board, 1);
            assert_in_range(atlas(world).bytes, 2 * SMALL_BUDGET, QN_MAX_ATLAS_BYTES);
            assert_cells_have_glyphs(&board, banners, 8);
            assert_shows(&board, board.texts[round ? 1 : banners.count - 1].shown);
            /* While frames still need the room, they keep it. */
            uint64_t rasterized = atlas(world).rasterized;
            draw_frames(&board, 4);
            assert_int_equal(atlas(world).rasterized, rasterized);

            set_absent(&board, how, true);
            draw_frames(&board, 3);
            assert_in_range(atlas(world).bytes, 1, SMALL_BUDGET);
            assert_shows(&board, board.texts[0].shown);
        }
        test_close_board(&board);
    }
    qn_font_release(font);
}

static void a_frame_past_the_budget_gives_back_what_is_then_hidden(void **state) {
    try_a_frame_past_the_budget(*state, HIDDEN);
}

static void a_frame_past_the_budget_gives_back_what_is_then_culled(void **state) {
    try_a_frame_past_the_budget(*state, CULLED);
}

/* Between two small texts stand giants of two hanzi, each of which takes about 3 MB. The last small text has
 * the first one's glyphs, so it fits however full the atlas is. */
static void try_a_frame_past_the_hard_limit(test_world *world, test_way way) {
    const size_t giants = QN_MAX_ATLAS_BYTES / 4800000;
    const grid cells = {8, giants + 2, {4000, 3000}};
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    test_board board = test_open_board(world, way);
    for (size_t i = 0; i < cells.count; i++) {
        bool giant = i > 0 && i <= giants;
        char text[2 * 3 + 1];
        test_hanzi(DENSE_HANZI + (giant ? 2 * (uint32_t)i : 0), 2, text);
        test_board_add(
            &board, (test_text){{font, .size = giant ? 1900 : 24}, text, .position = cell_origin(cells, i)});
    }
    assert_refused(world, test_board_draw(&board), QN_ERROR_LIMIT, "");
    assert_in_range(atlas(world).bytes, QN_MAX_ATLAS_BYTES / 2, QN_MAX_ATLAS_BYTES);
    size_t *triangles = count_triangles(&board, cells);
    size_t drawn = 0, lost = 0;
    for (size_t i = 1; i <= giants; i++) {
        assert_true(triangles[i] == 0 || triangles[i] == 4); /* whole or not at all */
        drawn += triangles[i] > 0;
        lost = triangles[i] ? lost : i;
    }
    free(triangles);
    assert_in_range(drawn, giants * 2 / 5, giants - 1);
    assert_shows(&board, board.texts[0].shown);
    assert_shows(&board, board.texts[giants + 1].shown);

    /* A lost text comes back, unasked, once there is room. */
    for (size_t i = 1; i <= giants; i++)
        test_board_hide(&board, i, i != lost);
    draw_frames(&board, 1);
    triangles = count_triangles(&board, cells);
    assert_int_equal(triangles[lost], 4);
    free(triangles);
    test_board_hide(&board, lost, true);
    draw_frames(&board, 3);
    assert_in_range(atlas(world).bytes, 1, QN_DEFAULT_ATLAS_BUDGET);
    assert_shows(&board, board.texts[giants + 1].shown);
    test_close_board(&board);
    qn_font_release(font);
}

static void past_the_hard_limit_a_pool_loses_only_what_does_not_fit(void **state) {
    try_a_frame_past_the_hard_limit(*state, TEST_LABELS);
}

static void past_the_hard_limit_a_scene_loses_only_what_does_not_fit(void **state) {
    try_a_frame_past_the_hard_limit(*state, TEST_SCENE);
}

/* ---- Batches ---- */

#define NAME_HANZI 1500

static void write_random_hanzi(test_world *world, size_t count, char *text) {
    for (size_t i = 0; i < count; i++)
        test_hanzi(test_random(world, NAME_HANZI), 1, text + 3 * i);
}

/* First apart, and then in a heap, where their order matters. Releases the font. */
static void try_name_plates(test_world *world, qn_text_style style) {
    const grid cells = {20, 500, {140, 50}};
    test_board board = test_open_board(world, TEST_LABELS);
    for (size_t i = 0; i < cells.count; i++) {
        char name[5 * 3 + 1];
        write_random_hanzi(world, 2 + test_random(world, 4), name);
        test_board_add(&board, (test_text){style, .text = name});
    }
    for (int scale = 1; scale <= 3; scale++) {
        set_scale(world, (float)scale);
        for (size_t i = 0; i < cells.count; i++)
            test_board_move(&board, i, cell_origin(cells, i));
        draw_frames(&board, 1);
        assert_in_range(count_batches(&board), 1, 8);
        assert_cells_have_glyphs(&board, cells, 2);
        assert_shows_some(&board);
        for (size_t i = 0; i < cells.count; i++)
            test_board_move(&board, i, (qn_point){test_random(world, 1280), test_random(world, 720)});
        draw_frames(&board, 1);
        assert_in_range(count_batches(&board), 1, 8);
    }
    test_close_board(&board);
    qn_font_release(style.font);
}

static qn_font *bake_names_font(test_world *world, bool several_pages) {
    qn_font *face = test_open_font(world, TEST_CJK_FONT);
    qn_charset *set = qn_charset_create(world->context, &world->error);
    assert_ok(world, set);
    for (uint32_t i = 0; i < NAME_HANZI; i++)
        qn_charset_add(set, 0x4E00 + i);
    qn_bake_options options = {.size = 24, .characters = set, .page_side = several_pages ? 512 : 2048};
    qn_font *font = qn_font_bake(face, &options, &world->error);
    assert_ok(world, font);
    assert_int_equal(qn_font_get_info(font).page_count > 1, several_pages);
    qn_charset_destroy(set);
    qn_font_release(face);
    return font;
}

static void outlined_name_plates_take_few_batches(void **state) {
    try_name_plates(*state, (qn_text_style){test_open_font(*state, TEST_CJK_FONT), 24, .effects.outline = 2});
}

static void so_do_name_plates_with_a_gradient(void **state) {
    qn_effects effects = {
        .outline = 2, .gradient_top = {255, 250, 200, 255}, .gradient_bottom = {255, 140, 0, 255}};
    try_name_plates(*state, (qn_text_style){test_open_font(*state, TEST_CJK_FONT), 24, .effects = effects});
}

static void so_do_name_plates_in_an_outlined_bitmap_font(void **state) {
    try_name_plates(*state, (qn_text_style){bake_names_font(*state, false), .effects.outline = 2});
}

static void so_do_name_plates_in_a_bitmap_font_of_several_pages(void **state) {
    try_name_plates(*state, (qn_text_style){.font = bake_names_font(*state, true)});
    try_name_plates(*state, (qn_text_style){bake_names_font(*state, true), .effects.outline = 2});
}

/* The context is new, so the first frame is drawn while the atlas grows. */
static void try_chat(test_world *world, test_way way) {
    const grid lines = {1, 200, {800, 40}};
    qn_text_style style = {test_open_font(world, TEST_CJK_FONT), 20, .markup = true};
    test_board board = test_open_board(world, way);
    for (size_t i = 0; i < lines.count; i++) {
        char words[4][6 * 3 + 1], line[256];
        for (size_t word = 0; word < 4; word++)
            write_random_hanzi(world, 3 + test_random(world, 4), words[word]);
        snprintf(line, sizeof line,
                 "<color=#fc4>[World]</color> <b>%s</b>: %s <i>%s</i> <link=item:%zu><u>%s</u></link> x%zu",
                 words[0], words[1], words[2], i, words[3], i);
        test_board_add(&board, (test_text){style, line, .position = cell_origin(lines, i)});
    }
    for (int frame = 0; frame < 2; frame++) {
        draw_frames(&board, 1);
        assert_int_equal(count_batches(&board), 1);
        assert_cells_have_glyphs(&board, lines, 20);
        assert_shows_some(&board);
    }
    test_close_board(&board);
    qn_font_release(style.font);
}

static void a_chat_of_labels_is_one_batch(void **state) {
    try_chat(*state, TEST_LABELS);
}

static void a_chat_of_layouts_is_one_batch(void **state) {
    try_chat(*state, TEST_LAYOUTS);
}

static void a_chat_in_a_scene_is_one_batch(void **state) {
    try_chat(*state, TEST_SCENE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(outlined_numbers_in_eight_colours_fade_on_a_dense_screen),
        FULL_TEST(a_long_outlined_notice_fades_on_a_dense_screen),
        FULL_TEST(a_chat_list_needs_room_only_for_the_rows_in_view),
        FULL_TEST(a_hidden_chat_list_needs_no_room),
        FULL_TEST(hidden_text_takes_no_room),
        FULL_TEST(culled_text_takes_no_room),
        FULL_TEST(a_frame_past_the_budget_gives_back_what_is_then_hidden),
        FULL_TEST(a_frame_past_the_budget_gives_back_what_is_then_culled),
        FULL_TEST(past_the_hard_limit_a_pool_loses_only_what_does_not_fit),
        FULL_TEST(past_the_hard_limit_a_scene_loses_only_what_does_not_fit),
        FULL_TEST(outlined_name_plates_take_few_batches),
        FULL_TEST(so_do_name_plates_with_a_gradient),
        FULL_TEST(so_do_name_plates_in_an_outlined_bitmap_font),
        FULL_TEST(so_do_name_plates_in_a_bitmap_font_of_several_pages),
        FULL_TEST(a_chat_of_labels_is_one_batch),
        FULL_TEST(a_chat_of_layouts_is_one_batch),
        FULL_TEST(a_chat_in_a_scene_is_one_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
