/* Small bitmap fonts whose every glyph looks different. */
#ifndef QUOIN_TESTS_FONTS_H
#define QUOIN_TESTS_FONTS_H

#include "support/support.h"

/* A zero field takes the default beside it. */
typedef struct test_font_spec {
    const char *characters; /* UTF-8; printable ASCII */
    float advance;          /* 8; twice as much from U+2E80 up */
    float line_height;      /* 12; also the size. The base is 2 less */
    float (*advance_of)(uint32_t code);
    const qn_kerning_pair *pairs; /* ends with a zeroed entry */
    uint32_t page_count;          /* 1; glyphs go to each page in turn */
    bool fallback;                /* adds a glyph for QN_FALLBACK_CODE */
    qn_filter filter;
} test_font_spec;

/* Each glyph but the spaces is a block of 6 by 8 pixels at offset (1, 2), filled with its test_ink.
 * `spec` may be NULL. Fails the test on error, unless the world is being starved: then it returns NULL. */
qn_font *test_font(test_world *world, const test_font_spec *spec);

/* The coverage of a glyph's pixels: never 0, and different for any 191 codes in a row. */
static inline uint8_t test_ink(uint32_t code) {
    return (uint8_t)(65 + code % 191);
}

/* Reads a font from memory with no pages; NULL, with the world's error, if it is refused. `size` may be
 * QN_TO_NUL. */
qn_font *test_parse_font(test_world *world, const void *data, size_t size);
/* Fails unless the font has the glyph `expected.code`, with that rectangle, offset, advance and page. */
void test_check_glyph(const qn_font *font, qn_glyph expected);
#define assert_glyph(font, ...) test_check_glyph(font, (qn_glyph){__VA_ARGS__})
/* Every glyph of a bitmap font, drawn in rows at its own advance. Free the image. */
qn_image test_draw_glyphs(test_world *world, const qn_font *font);
/* For test_damage: opens a font, and lists, looks up, draws and compiles all that it holds. */
bool test_use_font(test_world *world, qn_blob *file);

#endif
