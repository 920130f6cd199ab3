/* Text as pixels, for the tests of outline fonts and effects. */
#ifndef QUOIN_TESTS_LETTERING_H
#define QUOIN_TESTS_LETTERING_H

#include "support/pictures.h"

#define TEST_OUTLINE_FIXTURES TEST_FIXTURES "/outline/"
#define TEST_EMOJI_FONT "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"

/* A text's image, and where it lies from the top left of the text's box. */
typedef struct test_lettering {
    qn_image image;
    qn_pixel_rect frame;
} test_lettering;

qn_font *test_open_font(test_world *world, const char *name);
/* Through qn_text_image_render, at the context's scale. */
test_lettering test_letter(test_world *world, const qn_text_style *style, const char *text);
/* Through a draw list and the software renderer, on an image that covers `frame`. */
qn_image test_letter_by_list(test_world *world, const qn_text_style *style, const char *text,
                             qn_pixel_rect frame);
/* The sum of a text's alpha, in whole pixels. */
double test_ink_area(test_world *world, const qn_text_style *style, const char *text);
/* Writes `count` hanzi with consecutive codes, and a NUL. */
void test_hanzi(uint32_t first, size_t count, char *text);

#endif
