/* For tests of input: a scene to play with, gestures, and its events as a line of text. */
#ifndef QUOIN_TESTS_GESTURES_H
#define QUOIN_TESTS_GESTURES_H

#include "support/scenes.h"

#define TEST_FRAME (1.0F / 60)

typedef struct test_stage {
    test_world *world;
    qn_scene *scene;
    qn_node root;
    char events[1024];
} test_stage;

test_stage test_open_stage(void **state);
/* A touchable node, anchored at its bottom left. */
qn_node test_widget(test_stage *stage, qn_node_kind kind, qn_node parent, const char *name, qn_rect box);
qn_node_info test_info(test_stage *stage, qn_node node);
void test_flags(test_stage *stage, qn_node node, uint32_t flags, bool on);

/* Returns whether the scene took it. */
bool test_pointer(test_stage *stage, qn_pointer_phase phase, uint32_t id, float x, float y);
void test_tap(test_stage *stage, float x, float y);
/* Puts pointer 0 down and moves it in even steps, a frame each. It stays down. */
void test_drag(test_stage *stage, qn_point from, qn_point to, int frames);
void test_frames(test_stage *stage, int frames);
/* Runs frames until nothing moves, which must be within ten seconds. */
void test_settle(test_stage *stage);

/* Takes every event, as "node.kind=value(name)", apart by spaces. MOVE and SCROLL are left out. */
const char *test_events(test_stage *stage);
#define assert_events(stage, expected) assert_string_equal(test_events(stage), expected)

#endif
