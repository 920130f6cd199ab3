/* How far a fading text with effects is from its exact picture, through any renderer. */
#ifndef QUOIN_TESTS_FADING_H
#define QUOIN_TESTS_FADING_H

#include "support/board.h"

/* The least that a painter's image may measure. */
#define TEST_FADE_WIDTH 200
#define TEST_FADE_HEIGHT 160

typedef struct test_fade {
    const char *name; /* for the printed figures */
    test_way way;
    bool as_span; /* the opacity is that of a <color> tag around the text */
    uint8_t opacity;
    double bound, bound_with_shadow; /* of test_ink_error */
    /* Draws the list on a new transparent image. NULL means the software renderer. */
    qn_image (*paint)(test_world *world, void *backend, qn_draw_list *list, float scale);
    void *backend;
    qn_color ground; /* drawn under the text */
} test_fade;

/* Tries Latin, digits and hanzi at two sizes, light in dark and dark in light, with no shadow, a sharp one
 * and a blurred one. Prints the worst errors, and returns whether all are within their bounds. */
bool test_fades_closely(test_world *world, test_fade fade);

/* At half opacity, with the bounds that Quoin promises. */
static inline test_fade test_half_fade(const char *name, test_way way) {
    return (test_fade){name, way, .opacity = 128, .bound = 2, .bound_with_shadow = 4};
}

#endif
