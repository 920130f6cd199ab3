/* The same texts shown as labels, as layouts or as a scene's nodes, so that one test serves all three. */
#ifndef QUOIN_TESTS_BOARD_H
#define QUOIN_TESTS_BOARD_H

#include "support/lettering.h"

typedef enum test_way {
    TEST_LABELS,
    TEST_LAYOUTS,
    TEST_SCENE,
    TEST_WAY_COUNT,
} test_way;

typedef struct test_text {
    qn_text_style style;
    const char *text;  /* copied */
    qn_point position; /* of its top left, in the draw list */
    uint8_t opacity;   /* 0 means 255 */
    float zoom;        /* 0 means 1 */
} test_text;

typedef struct test_board_text {
    test_text shown;
    bool hidden;
    qn_label label;
    qn_layout *layout;
    qn_node node;
} test_board_text;

typedef struct test_board {
    test_world *world;
    test_way way;
    qn_size window;  /* a clip on the list, or the scene's view; zeroed, it leaves nothing out */
    qn_color ground; /* drawn first, under the top left 256 by 256 points */
    qn_draw_list *list;
    qn_labels *pool;
    qn_scene *scene;
    test_board_text *texts;
    size_t count;
} test_board;

test_board test_open_board(test_world *world, test_way way);
void test_close_board(test_board *board);
/* Returns the text's index. Keep its font alive until the board closes. */
size_t test_board_add(test_board *board, test_text text);
void test_board_move(test_board *board, size_t index, qn_point position);
void test_board_hide(test_board *board, size_t index, bool hidden);
/* Clears the list, which ends the last frame, and draws the next. False leaves the world's error. */
bool test_board_draw(test_board *board);

/* The mean difference of the four channels, in 255ths, over the pixels that have ink in either image.
 * `expected` lies at `x`, `y` of `drawn`, which was drawn over `ground`. */
double test_ink_error(const qn_image *drawn, const qn_image *expected, int32_t x, int32_t y, qn_color ground);

#endif
