#include "support/fonts.h"

#include <string.h>

#include "base/utf8.h"
#include "font/builder.h"

enum {
    INK_WIDTH = 6,
    INK_HEIGHT = 8,
    CELL = 10,
    COLUMNS = 16,
    MOST_GLYPHS = 4096,
};

static size_t list_codes(const test_font_spec *spec, uint32_t *codes) {
    size_t count = 0;
    for (uint32_t code = ' '; !spec->characters && code <= '~'; code++)
        codes[count++] = code;
    const uint8_t *at = (const uint8_t *)(spec->characters ? spec->characters : "");
    for (const uint8_t *end = at + strlen((const char *)at); at < end;) {
        qn_decoded decoded = qn_utf8_decode(at, end);
        assert_true(count < MOST_GLYPHS - 1);
        codes[count++] = decoded.code;
        at += decoded.size;
    }
    if (spec->fallback)
        codes[count++] = QN_FALLBACK_CODE;
    return count;
}

static qn_glyph paint_glyph(const test_font_spec *spec, uint32_t code, qn_image *image, size_t cell) {
    float advance = (spec->advance ? spec->advance : 8) * (code >= 0x2E80 && code <= QN_LAST_CODE ? 2.0F : 1);
    qn_glyph glyph = {.code = code, .advance = spec->advance_of ? spec->advance_of(code) : advance};
    if (code == ' ' || code == 0xA0 || code == 0x3000)
        return glyph;
    size_t x = cell % COLUMNS * CELL + 1, y = cell / COLUMNS * CELL + 1;
    for (size_t row = y; row < y + INK_HEIGHT; row++)
        memset(image->pixels + row * (size_t)image->width + x, test_ink(code), INK_WIDTH);
    glyph.rect = (qn_rect){(float)x, (float)y, INK_WIDTH, INK_HEIGHT};
    glyph.offset = (qn_point){1, 2};
    return glyph;
}

static bool add_page(qn_font_builder *builder, const test_font_spec *spec, uint32_t page, qn_error *error) {
    uint32_t codes[MOST_GLYPHS];
    size_t count = list_codes(spec, codes), pages = QN_MAX(spec->page_count, 1);
    qn_image image;
    if (!qn_image_create(builder->context, COLUMNS * CELL, (int32_t)(count / pages / COLUMNS + 1) * CELL,
                         QN_PIXELS_ALPHA, &image, error))
        return false;
    for (size_t i = page; i < count; i += pages) {
        qn_glyph glyph = paint_glyph(spec, codes[i], &image, i / pages);
        glyph.page = page;
        if (!qn_builder_add_glyph(builder, &glyph, error)) {
            qn_image_free(builder->context, &image);
            return false;
        }
    }
    return qn_builder_set_image(builder, page, &image, spec->filter, error);
}

qn_font *test_font(test_world *world, const test_font_spec *spec) {
    static const test_font_spec defaults = {0};
    spec = spec ? spec : &defaults;
    qn_font_builder builder = {.context = world->context};
    builder.facts.line_height = qn_pixels_to_steps(spec->line_height ? spec->line_height : 12);
    builder.facts.base = builder.facts.line_height - 2 * QN_POSITION_STEPS;
    bool built = true;
    for (uint32_t page = 0; built && page < QN_MAX(spec->page_count, 1); page++)
        built = add_page(&builder, spec, page, &world->error);
    for (const qn_kerning_pair *pair = spec->pairs; built && pair && pair->first; pair++)
        built = qn_builder_add_pair(&builder, pair->first, pair->second, qn_pixels_to_steps(pair->amount),
                                    &world->error);
    qn_font *font = built ? qn_builder_finish(&builder, &world->error) : NULL;
    qn_builder_free(&builder);
    assert_ok(world, font || world->failing_allocation);
    return font;
}
