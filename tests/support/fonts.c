#include "support/fonts.h"

#include <string.h>

#include "base/utf8.h"
#include "font/bitmap/builder.h"
#include "support/pictures.h"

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

qn_font *test_parse_font(test_world *world, const void *data, size_t size) {
    qn_blob *source =
        qn_blob_copy(world->context, data, size == QN_TO_NUL ? strlen(data) : size, &world->error);
    qn_font_options options = {.metrics_only = true};
    qn_font *font =
        source ? qn_font_from_blob(world->context, source, "memory.fnt", &options, &world->error) : NULL;
    qn_blob_release(source);
    return font;
}

void test_check_glyph(const qn_font *font, qn_glyph expected) {
    qn_glyph glyph = {0};
    assert_true(qn_font_glyph(font, expected.code, &glyph));
    const float steps = 0.5F / QN_POSITION_STEPS;
    assert_float_equal(glyph.rect.x, expected.rect.x, 0);
    assert_float_equal(glyph.rect.y, expected.rect.y, 0);
    assert_float_equal(glyph.rect.width, expected.rect.width, 0);
    assert_float_equal(glyph.rect.height, expected.rect.height, 0);
    assert_float_equal(glyph.offset.x, expected.offset.x, steps);
    assert_float_equal(glyph.offset.y, expected.offset.y, steps);
    assert_float_equal(glyph.advance, expected.advance, steps);
    assert_int_equal(glyph.page, expected.page);
    assert_int_equal(glyph.turned, expected.turned);
}

qn_image test_draw_glyphs(test_world *world, const qn_font *font) {
    enum {
        SIDE = 128,
        MARGIN = 4
    };
    qn_draw_list *list = test_list(world);
    qn_glyph_walk walk = {.font = qn_font_as_bitmap(font)};
    qn_point pen = {MARGIN, MARGIN};
    for (const qn_glyph_record *glyph; pen.y < SIDE && (glyph = qn_next_glyph(&walk));) {
        qn_texture *texture = qn_bitmap_texture(walk.font, glyph);
        qn_placement placement = test_placement(pen.x, pen.y, 0, 1);
        if (texture)
            assert_ok(world, qn_draw_instances(list, texture, (qn_blend){0}, &placement, &glyph->quad, 1,
                                               &world->error));
        pen.x += qn_steps_to_pixels(glyph->advance);
        if (pen.x > SIDE - 4 * MARGIN)
            pen = (qn_point){MARGIN, pen.y + qn_steps_to_pixels(walk.font->facts.line_height)};
    }
    qn_image image = test_render(world, list, SIDE, SIDE, 1);
    qn_draw_list_destroy(list);
    return image;
}

bool test_use_font(test_world *world, qn_blob *file) {
    qn_font_options options = {.pages_optional = true};
    qn_font *font =
        qn_font_from_blob(world->context, file, test_path(world, "damaged.fnt"), &options, &world->error);
    if (!font)
        return false;
    qn_glyph glyphs[256];
    qn_kerning_pair pairs[256];
    size_t count = qn_font_list_glyphs(font, glyphs, QN_COUNT(glyphs));
    for (size_t i = 0; i < count; i++) {
        test_check_glyph(font, glyphs[i]);
        qn_font_kerning(font, glyphs[i].code, glyphs[count - 1 - i].code);
    }
    qn_font_list_pairs(font, pairs, QN_COUNT(pairs));
    assert_true(qn_font_get_info(font).line_height > 0);
    qn_image image = test_draw_glyphs(world, font);
    qn_image_free(world->context, &image);
    qn_blob_release(qn_font_compile(font, NULL));
    qn_font_release(qn_font_with_pages(font, NULL, 0, NULL));
    qn_font_release(font);
    return true;
}
