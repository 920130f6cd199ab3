/* The builder, chains and the .qfont file. */
#include <stdlib.h>
#include <string.h>

#include "font/bitmap/qfont.h"
#include "support/damage.h"
#include "support/fonts.h"
#include "support/pictures.h"
#include "support/system.h"

static const qn_kerning_pair pairs[] = {{'A', 'V', -1.5F}, {0x1F600, 'A', 2}, {'Q', 'A', 1}, {0}};
static const test_font_spec spec = {
    .characters = "VA 中😀z", .pairs = pairs, .page_count = 2, .fallback = true};

static qn_blob *compile(test_world *world, const test_font_spec *of) {
    qn_font *font = test_font(world, of);
    qn_blob *file = font ? qn_font_compile(font, &world->error) : NULL;
    qn_font_release(font);
    return file;
}

static qn_font *open_bytes(test_world *world, const uint8_t *bytes, size_t size) {
    qn_blob *blob = qn_blob_wrap(world->context, bytes, size, NULL, NULL, &world->error);
    qn_font *font = qn_font_from_blob(world->context, blob, "ui.qfont", NULL, &world->error);
    qn_blob_release(blob);
    return font;
}

static void lookups_agree_with_a_plain_table(void **state) {
    test_world *world = *state;
    enum {
        CODES = 600,
        PAIRED = 40,
        SPREAD = 0x10FFFF / CODES
    };
    for (int round = 0; round < 30; round++) {
        uint32_t spread = round % 2 ? SPREAD : 1, present = 0, kerned = 0;
        int advances[CODES] = {0}, amounts[PAIRED][PAIRED] = {0};
        qn_font_builder builder = {.context = world->context};
        for (uint32_t i = 0, count = test_random(world, CODES); i < count; i++) {
            uint32_t index = i < count * (uint32_t)(round % 3) / 2 ? i : test_random(world, CODES);
            advances[index] = 1 + (int)test_random(world, 99);
            qn_glyph glyph = {index * spread, .advance = (float)advances[index]};
            uint32_t first = test_random(world, PAIRED), second = test_random(world, PAIRED);
            amounts[first][second] = (int)test_random(world, 5) - 2;
            assert_ok(world, qn_builder_add_glyph(&builder, &glyph, &world->error) &&
                                 qn_builder_add_pair(&builder, first * spread, second * spread,
                                                     amounts[first][second], &world->error));
        }
        qn_font *font = qn_builder_finish(&builder, &world->error);
        assert_ok(world, font);
        const qn_bitmap_font *bitmap = qn_font_as_bitmap(font);
        for (uint32_t i = 0; i < CODES; i++) {
            const qn_glyph_record *glyph = qn_bitmap_glyph(bitmap, i * spread);
            assert_int_equal(glyph ? glyph->advance : 0, advances[i] * QN_POSITION_STEPS);
            present += glyph != NULL;
        }
        for (uint32_t i = 0; i < PAIRED * PAIRED; i++) {
            uint32_t first = i / PAIRED * spread, second = i % PAIRED * spread;
            int amount = amounts[i / PAIRED][i % PAIRED];
            assert_int_equal(qn_bitmap_kerning(bitmap, first, second), amount);
            const qn_glyph_record *a = qn_bitmap_glyph(bitmap, first), *b = qn_bitmap_glyph(bitmap, second);
            assert_true(!amount ||
                        ((!a || a->flags & QN_GLYPH_STARTS_PAIR) && (!b || b->flags & QN_GLYPH_ENDS_PAIR)));
            kerned += amount != 0;
        }
        assert_int_equal(qn_font_get_info(font).glyph_count, present);
        assert_int_equal(qn_font_get_info(font).pair_count, kerned);
        qn_font_release(font);
    }
}

static void a_compiled_font_is_the_same_font_at_any_alignment(void **state) {
    test_world *world = *state;
    qn_font *built = test_font(world, &spec);
    qn_image expected = test_draw_glyphs(world, built);
    assert_int_equal(test_pixel(&expected, 4 + 8 + 1, 4 + 2).a, test_ink('A'));
    qn_blob *file = compile(world, &spec);
    uint8_t *room = malloc(file->size + 1);
    for (size_t shift = 0; shift < 2; shift++) {
        qn_font *font = open_bytes(world, memcpy(room + shift, file->data, file->size), file->size);
        assert_ok(world, font);
        qn_glyph glyphs[9];
        assert_int_equal(qn_font_list_glyphs(font, glyphs, 9), 7);
        const uint32_t order[] = {' ', 'A', 'V', 'z', 0x4E2D, 0x1F600, QN_FALLBACK_CODE};
        for (size_t i = 0; i < 7; i++) {
            assert_int_equal(glyphs[i].code, order[i]);
            test_check_glyph(built, glyphs[i]);
        }
        qn_kerning_pair listed[4];
        assert_int_equal(qn_font_list_pairs(font, listed, 4), 3);
        assert_memory_equal(listed, ((qn_kerning_pair[]){pairs[0], pairs[2], pairs[1]}), 3 * sizeof *listed);
        assert_false(qn_font_glyph(font, 'B', NULL) || qn_font_glyph(font, 0x110000, NULL));
        qn_image drawn = test_draw_glyphs(world, font);
        assert_int_equal(test_count_differences(&drawn, &expected, 0), 0);
        qn_blob *again = qn_font_compile(font, &world->error);
        assert_int_equal(again->size, file->size);
        assert_memory_equal(again->data, file->data, file->size);
        qn_blob_release(again);
        qn_image_free(world->context, &drawn);
        qn_font_release(font);
    }
    free(room);
    qn_blob_release(file);
    qn_image_free(world->context, &expected);
    qn_font_release(built);
}

static void an_open_font_takes_under_4_kb_of_heap(void **state) {
    if (!TEST_MAPS_FILES)
        skip();
    test_world *world = *state;
    qn_font_builder builder = {.context = world->context};
    qn_image page;
    assert_ok(world, qn_image_create(world->context, 2048, 2048, QN_PIXELS_ALPHA, &page, &world->error) &&
                         qn_builder_set_image(&builder, 0, &page, QN_FILTER_LINEAR, &world->error));
    for (uint32_t i = 0; i < 9237; i++)
        assert_ok(world,
                  qn_builder_add_glyph(&builder, &(qn_glyph){0x4E00 + 2 * i, {1, 1, 19, 19}, .advance = 19},
                                       &world->error));
    qn_blob *file = qn_builder_compile(&builder, &world->error);
    assert_ok(world, file);
    const char *path = test_write(world, "large.qfont", file->data, file->size);
    qn_blob_release(file);
    size_t before = world->live_bytes;
    qn_font *font = qn_font_open(world->context, path, NULL, &world->error);
    assert_ok(world, font);
    assert_non_null(qn_font_glyph_texture(font, 0x4E00 + 2 * 9236));
    assert_in_range(world->live_bytes - before, 1, 4095);
    qn_font_release(font);
}

static void a_chain_takes_each_character_from_the_first_to_have_it(void **state) {
    test_world *world = *state;
    qn_font *fonts[] = {test_font(world, &(test_font_spec){"Aq", .advance = 5, .line_height = 20}),
                        test_font(world, &spec)};
    qn_font *chain = qn_font_chain(world->context, fonts, 2, &world->error);
    qn_font *longer = qn_font_chain(world->context, (qn_font *[]){chain, fonts[0]}, 2, &world->error);
    assert_int_equal(qn_font_member_count(longer), 3);
    qn_font *many[QN_MAX_CHAIN_FONTS];
    for (size_t i = 0; i < QN_COUNT(many); i++)
        many[i] = chain;
    assert_refused(world, qn_font_chain(world->context, many, QN_COUNT(many), &world->error), QN_ERROR_LIMIT,
                   "32");
    assert_refused(world, qn_font_chain(world->context, fonts, 0, &world->error), QN_ERROR_ARGUMENT,
                   "one font");
    assert_refused(world, qn_font_compile(chain, &world->error), QN_ERROR_UNSUPPORTED, "bitmap font");
    assert_float_equal(qn_font_kerning(fonts[1], 'A', 'V'), -1.5F, 0);
    qn_font_release(fonts[0]);
    qn_font_release(fonts[1]);
    qn_font_release(chain);
    assert_glyph(longer, 'A', {1, 1, 6, 8}, {1, 2}, .advance = 5);
    assert_glyph(longer, 'V', {1, 1, 6, 8}, {1, 2}, .advance = 8);
    assert_float_equal(qn_font_kerning(longer, 'A', 'V'), 0, 0);
    assert_float_equal(qn_font_get_info(longer).line_height, 20, 0);
    qn_font_release(longer);
}

static void a_damaged_file_names_its_fault(void **state) {
    test_world *world = *state;
    qn_blob *file = compile(world, &spec);
    const struct {
        size_t at;
        uint32_t value;
        qn_error_kind kind;
        const char *words;
    } faults[] = {
        {offsetof(qn_qfont_header, version), 2, QN_ERROR_UNSUPPORTED, "offset 4: the .qfont has version 2"},
        {offsetof(qn_qfont_header, facts.line_height), 0, QN_ERROR_FORMAT, "metrics"},
        {offsetof(qn_qfont_header, glyphs.count), 1 << 19, QN_ERROR_FORMAT, "glyph table"},
        {offsetof(qn_qfont_header, blocks.offset), UINT32_MAX - 3, QN_ERROR_FORMAT, "block table"},
        {offsetof(qn_qfont_header, pair_slots.count), 7, QN_ERROR_FORMAT, "kerning"},
        {offsetof(qn_qfont_header, page_count), 3, QN_ERROR_FORMAT, "page count"},
        {offsetof(qn_qfont_header, names.count), 1, QN_ERROR_FORMAT, "name"},
        {((const qn_qfont_header *)file->data)->textures.offset, 1 << 30, QN_ERROR_FORMAT, "texture 0"},
    };
    uint8_t *copy = malloc(file->size);
    for (size_t i = 0; i < QN_COUNT(faults); i++) {
        memcpy(copy, file->data, file->size);
        memcpy(copy + faults[i].at, &faults[i].value, sizeof faults[i].value);
        assert_null(open_bytes(world, copy, file->size));
        assert_string_equal(world->error.file, "ui.qfont");
        assert_refused(world, false, faults[i].kind, faults[i].words);
    }
    free(copy);
    assert_refused(world, open_bytes(world, file->data, file->size - 1), QN_ERROR_FORMAT, "cut short");
    assert_refused(world, open_bytes(world, file->data, 40), QN_ERROR_FORMAT, "header");
    qn_blob_release(file);
    file = compile(world, &(test_font_spec){"AV z", .pairs = pairs, .fallback = true});
    test_damage(world, file, 1500, test_use_font);
    qn_blob_release(file);
}

static void the_builder_refuses_what_is_past_a_limit(void **state) {
    test_world *world = *state;
    qn_font_builder builder = {.context = world->context};
    qn_error *error = &world->error;
    assert_refused(world, qn_builder_add_glyph(&builder, &(qn_glyph){65, .rect.x = 16384}, error),
                   QN_ERROR_LIMIT, "rectangle of glyph 65");
    assert_refused(world, qn_builder_add_glyph(&builder, &(qn_glyph){.advance = -4e4F}, error),
                   QN_ERROR_LIMIT, "advance");
    assert_refused(world, qn_builder_add_glyph(&builder, &(qn_glyph){.page = 1024}, error), QN_ERROR_LIMIT,
                   "page 1024");
    assert_refused(world, qn_builder_reserve_glyphs(&builder, QN_MAX_GLYPHS + 1, error), QN_ERROR_LIMIT,
                   "glyphs");
    assert_refused(world, qn_builder_reserve_pairs(&builder, QN_MAX_KERNING_PAIRS + 1, error), QN_ERROR_LIMIT,
                   "pairs");
    builder.facts.line_height = qn_pixels_to_steps(1e9);
    assert_refused(world, qn_builder_finish(&builder, error), QN_ERROR_LIMIT, "line height");
}

/* The page, less its first column and row, turned clockwise and placed at (40, 30) of a larger sheet. */
static qn_texture *make_sheet(test_world *world, const qn_texture_info *page, qn_frame *frame) {
    enum {
        SIDE = 256
    };
    static uint8_t pixels[SIDE * SIDE];
    *frame = (qn_frame){
        .rect = {40, 30, (float)page->width - 1, (float)page->height - 1}, .offset = {1, 1}, .turned = true};
    for (int32_t y = 1; y < page->height; y++)
        for (int32_t x = 1; x < page->width; x++)
            pixels[(30 + x - 1) * SIDE + 40 + page->height - 1 - y] = page->pixels[y * page->width + x];
    return qn_texture_create(world->context,
                             &(qn_texture_info){pixels, SIDE, SIDE, .format = QN_PIXELS_ALPHA}, NULL,
                             &world->error);
}

static void a_page_may_lie_turned_in_a_sheet(void **state) {
    test_world *world = *state;
    qn_font *font = test_font(world, &(test_font_spec){.characters = "abc"});
    qn_frame frame;
    qn_texture *sheet = make_sheet(world, qn_texture_get_info(qn_font_glyph_texture(font, 'a')), &frame);
    qn_font *moved = qn_font_with_pages(font, &(qn_page_source){sheet, &frame}, 1, &world->error);
    assert_ok(world, moved);
    assert_ptr_equal(qn_font_glyph_texture(moved, 'b'), sheet);
    assert_glyph(moved, 'b', {41, 40, 6, 8}, {1, 2}, .advance = 8, .turned = true);
    qn_blob *file = qn_font_compile(moved, &world->error);
    assert_in_range(file->size, 1, 2000);
    qn_font *compiled = open_bytes(world, file->data, file->size);
    qn_image images[] = {test_draw_glyphs(world, font), test_draw_glyphs(world, moved),
                         test_draw_glyphs(world, compiled)};
    for (size_t i = QN_COUNT(images); i--;) {
        assert_int_equal(test_count_differences(&images[i], &images[0], 0), 0);
        qn_image_free(world->context, &images[i]);
    }
    qn_font_release(compiled);
    qn_blob_release(file);
    qn_font_release(moved);
    qn_font_release(font);
    qn_texture_release(sheet);
}

static bool build_compile_and_open(test_world *world, void *user) {
    (void)user;
    qn_blob *file = compile(world, &spec);
    qn_font *font = file ? qn_font_from_blob(world->context, file, NULL, NULL, &world->error) : NULL;
    qn_font *chain = font ? qn_font_chain(world->context, (qn_font *[]){font, font}, 2, &world->error) : NULL;
    qn_font *copy =
        chain ? qn_font_with_pages(font, &(qn_page_source){.texture = qn_font_glyph_texture(font, 'V')}, 1,
                                   &world->error)
              : NULL;
    qn_blob *again = copy ? qn_font_compile(copy, &world->error) : NULL;
    qn_blob_release(again);
    qn_font_release(copy);
    qn_font_release(chain);
    qn_font_release(font);
    qn_blob_release(file);
    return again;
}

static void survives_any_failed_allocation(void **state) {
    test_starve(*state, build_compile_and_open, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(lookups_agree_with_a_plain_table),
        CORE_TEST(a_compiled_font_is_the_same_font_at_any_alignment),
        CORE_TEST(an_open_font_takes_under_4_kb_of_heap),
        CORE_TEST(a_chain_takes_each_character_from_the_first_to_have_it),
        CORE_TEST(a_damaged_file_names_its_fault),
        CORE_TEST(the_builder_refuses_what_is_past_a_limit),
        CORE_TEST(a_page_may_lie_turned_in_a_sheet),
        CORE_TEST(survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
