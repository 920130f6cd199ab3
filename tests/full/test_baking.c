#include <hb.h>
#include <math.h>

#include "base/compiler.h"
#include "support/lettering.h"

static qn_charset *charset_of(test_world *world, const char *name, const char *text) {
    qn_charset *set = qn_charset_create(world->context, &world->error);
    assert_ok(world, set && (!name || qn_charset_add_named(set, name, &world->error)));
    qn_charset_add_text(set, text, QN_TO_NUL);
    return set;
}

static qn_font *bake(test_world *world, const char *name, qn_bake_options options) {
    qn_font *face = test_open_font(world, name);
    qn_font *baked = qn_font_bake(face, &options, &world->error);
    assert_ok(world, baked);
    qn_font_release(face);
    return baked;
}

/* In font units; NAN where the pair becomes one glyph. */
static float shaped_width(hb_font_t *font, hb_buffer_t *buffer, uint32_t first, uint32_t second,
                          bool kerning) {
    hb_feature_t features[2];
    hb_feature_from_string("-liga", -1, &features[0]);
    hb_feature_from_string(kerning ? "kern" : "-kern", -1, &features[1]);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, (uint32_t[]){first, second}, 2, 0, 2);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, features, 2);
    unsigned count;
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, &count);
    return count == 2 ? (float)(places[0].x_advance + places[1].x_advance) : NAN;
}

static void check_every_pair(test_world *world, const char *name, const qn_charset *set) {
    hb_blob_t *file = hb_blob_create_from_file(name);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    hb_buffer_t *buffer = hb_buffer_create();
    qn_font *baked = bake(world, name, (qn_bake_options){.size = 32, .characters = set, .fractional = true});
    float scale = 32 / (float)hb_face_get_upem(face);
    size_t pairs = 0;
    for (uint32_t first = 0; (first = qn_charset_next(set, first));) {
        for (uint32_t second = 0; (second = qn_charset_next(set, second));) {
            float units = shaped_width(font, buffer, first, second, true) -
                          shaped_width(font, buffer, first, second, false);
            if (!isnan(units))
                assert_float_equal(qn_font_kerning(baked, first, second), units * scale, 1.0 / 256);
            pairs += fabsf(units) > 0;
        }
    }
    assert_true(pairs > 200);
    assert_int_equal(qn_font_get_info(baked).pair_count, pairs);
    qn_font_release(baked);
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(file);
}

static void kerning_is_harfbuzzs_for_every_pair(void **state) {
    test_world *world = *state;
    qn_charset *set = charset_of(world, "ascii", "ÀÖéłŤГАУΤΑアノメトくし永“”。");
    check_every_pair(world, TEST_LATIN_FONT, set);
    check_every_pair(world, TEST_CJK_FONT, set);
    qn_charset_destroy(set);
}

static void a_kern_table_alone_counts_and_amounts_are_rounded(void **state) {
    test_world *world = *state;
    qn_charset *set = charset_of(world, NULL, "IL");
    qn_font *baked =
        bake(world, TEST_OUTLINE_FIXTURES "collection.ttc#1", (qn_bake_options){12.4F, .characters = set});
    qn_glyph glyph;
    assert_true(qn_font_glyph(baked, 'L', &glyph));
    assert_float_equal(glyph.advance, 12, 0);
    assert_float_equal(qn_font_kerning(baked, 'L', 'I'), -4, 0);
    assert_int_equal(qn_font_get_info(baked).pair_count, 1);
    qn_font_release(baked);
    qn_charset_destroy(set);
}

static void baked_effects_are_the_live_ones(void **state) {
    test_world *world = *state;
    qn_charset *set = charset_of(world, NULL, "永");
    qn_text_style live = {
        .font = test_open_font(world, TEST_CJK_FONT), .size = 50, .color = {255, 255, 0, 200}};
    live.effects = (qn_effects){.outline = 2,
                                .shadow = {-3, 4},
                                .shadow_blur = 3,
                                .glow = 4,
                                .gradient_top = {255, 0, 0, 255},
                                .gradient_bottom = {0, 255, 0, 255}};
    qn_bake_options options = {50, set, .color = live.color, .effects = live.effects};
    qn_text_style baked = {.font = bake(world, TEST_CJK_FONT, options)};
    test_lettering exact = test_letter(world, &live, "永");
    qn_image expected = exact.image;
    qn_image drawn = test_letter_by_list(world, &baked, "永", exact.frame);
    assert_int_equal(test_count_differences(&drawn, &expected, 1), 0);
    assert_true(test_ink_area(world, &baked, "永") > 1000);
    qn_image_free(world->context, &drawn);
    qn_image_free(world->context, &expected);
    qn_font_release(baked.font);
    qn_font_release(live.font);
    qn_charset_destroy(set);
}

static void a_baked_field_scales_and_takes_effects(void **state) {
    test_world *world = *state;
    qn_charset *set = charset_of(world, NULL, "I");
    qn_bake_options options = {50, set, .effects.distance_field = true, .field_range = 12};
    qn_text_style style = {.font = bake(world, TEST_OUTLINE_FIXTURES "variable.ttf", options), .size = 200};
    assert_float_equal(test_ink_area(world, &style, "I"), 40 * 160, 40);
    style.effects.outline = 10;
    assert_float_equal(test_ink_area(world, &style, "I"), 40 * 160 + 400 * 10 + M_PI * 100, 120);
    style.effects.outline = 50; /* past the field's own range */
    assert_float_equal(test_ink_area(world, &style, "I"), 40 * 160 + 400 * 50 + M_PI * 2500, 700);
    qn_font_release(style.font);
    qn_charset_destroy(set);
}

static void named_sets_have_their_standards_characters(void **state) {
    test_world *world = *state;
    static const struct {
        const char *name;
        size_t hanzi;
        uint32_t sample;
    } sets[] = {{"ascii", 0, '~'},     {"latin", 0, 0x20AC},      {"gb2312", 6763, 0x2014},
                {"jis", 6355, 0x3042}, {"KSX1001", 4620, 0xAC00}, {"big5", 13068, 0x3105}};
    for (size_t i = 0; i < QN_COUNT(sets); i++) {
        qn_charset *set = charset_of(world, sets[i].name, "");
        size_t hanzi = 0;
        for (uint32_t code = 0x4DFF; (code = qn_charset_next(set, code)) && code <= 0x9FFF;)
            hanzi += code != 0x4EDD; /* a symbol, to JIS */
        assert_in_range(hanzi, sets[i].hanzi - (sets[i].hanzi > 0), sets[i].hanzi);
        assert_int_equal(qn_charset_next(set, sets[i].sample - 1), sets[i].sample);
        assert_int_equal(qn_charset_next(set, 0), ' ');
        qn_charset_destroy(set);
    }
}

static void text_that_needs_shaping_is_not_baked_unasked(void **state) {
    test_world *world = *state;
    static const char *const refused[] = {"مرحبا", "ນ້ຳ", "שָׁלוֹם", "q\u0303"};
    qn_font *face = test_open_font(world, TEST_LATIN_FONT);
    for (size_t i = 0; i < QN_COUNT(refused); i++) {
        qn_charset *set = charset_of(world, "ascii", refused[i]);
        assert_refused(world, qn_font_bake(face, &(qn_bake_options){12, .characters = set}, &world->error),
                       QN_ERROR_UNSUPPORTED, refused[i]);
        qn_font *baked = bake(world, TEST_LATIN_FONT, (qn_bake_options){12, set, .allow_unshaped = true});
        assert_refused(world, qn_font_check_shaping(baked, refused[i], QN_TO_NUL, &world->error),
                       QN_ERROR_UNSUPPORTED, "needs an outline font");
        qn_font *chain = qn_font_chain(world->context, (qn_font *[]){face, baked}, 2, &world->error);
        assert_ok(world, qn_font_check_shaping(chain, refused[i], QN_TO_NUL, &world->error));
        qn_font_release(chain);
        qn_font_release(baked);
        qn_charset_destroy(set);
    }
    /* The font has no Thai, and the rest need no shaping. */
    static const char plain[] = "ที่นี่ שלום (ﻣﺮﺣﺒﺎ و ٩ e\u0302\u0303 ♥\uFE0F";
    qn_charset *set = charset_of(world, NULL, plain);
    qn_font *baked = bake(world, TEST_LATIN_FONT, (qn_bake_options){12, .characters = set});
    assert_ok(world, qn_font_check_shaping(baked, plain, QN_TO_NUL, &world->error));
    assert_true(qn_font_glyph(baked, 0x1EC5, NULL) && qn_font_glyph(baked, ')', NULL));
    qn_font_release(baked);
    qn_charset_destroy(set);
    qn_font_release(face);
}

static void null_is_refused(void **state) {
    test_world *world = *state;
    qn_error *error = &world->error;
#define assert_null_refused(call) assert_refused(world, call, QN_ERROR_ARGUMENT, "NULL")
    assert_null_refused(qn_font_bake(NULL, NULL, error));
    assert_null_refused(qn_font_save(NULL, "a.fnt", NULL, error));
    assert_null_refused(qn_font_save_subset(NULL, NULL, "a.ttf", error));
    assert_null_refused(qn_font_check_shaping(NULL, "", 0, error));
    assert_null_refused(qn_charset_create(NULL, error));
    assert_null_refused(qn_charset_add_named(NULL, "ascii", error));
    assert_null_refused(qn_charset_add_from(NULL, "a.txt", NULL, error));
    assert_null_refused(qn_walk_strings(world->context, "a.txt", NULL, error));
    assert_null_refused(qn_decode_text(world->context, NULL, NULL, error));
    assert_null_refused(qn_pack_verify(NULL, error));
    assert_null_refused(qn_pack_extract(NULL, "out", error));
    assert_null_refused(qn_pack_extract_over(NULL, "out", error));
    assert_null_refused(qn_pack_write(NULL, "a.qpack", NULL, error));
    qn_charset_add_text(NULL, "a", QN_TO_NUL);
    qn_charset_add_font(NULL, NULL);
    qn_font_find_missing(NULL, NULL, NULL);
    assert_int_equal(qn_charset_count(NULL) + qn_charset_next(NULL, 0), 0);
}

static bool try_baking(test_world *world, void *set) {
    qn_font *face =
        qn_font_open(world->context, TEST_OUTLINE_FIXTURES "collection.ttc#1", NULL, &world->error);
    qn_bake_options options = {20, set, .effects = {.outline = 1, .shadow_blur = 1}, .page_side = 32};
    qn_font *baked = face ? qn_font_bake(face, &options, &world->error) : NULL;
    qn_font_release(baked);
    qn_font_release(face);
    return baked;
}

static bool try_baking_again(test_world *world, void *font) {
    qn_font *baked = qn_font_bake(font, &(qn_bake_options){.effects.outline = 1}, &world->error);
    qn_font_release(baked);
    return baked;
}

static void survives_every_failed_allocation(void **state) {
    qn_charset *set = charset_of(*state, NULL, "IL");
    test_starve(*state, try_baking, set);
    qn_font *bitmap =
        bake(*state, TEST_OUTLINE_FIXTURES "collection.ttc#1", (qn_bake_options){20, .characters = set});
    test_starve(*state, try_baking_again, bitmap);
    qn_font_release(bitmap);
    qn_charset_destroy(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(kerning_is_harfbuzzs_for_every_pair),
        FULL_TEST(a_kern_table_alone_counts_and_amounts_are_rounded),
        FULL_TEST(baked_effects_are_the_live_ones),
        FULL_TEST(a_baked_field_scales_and_takes_effects),
        FULL_TEST(named_sets_have_their_standards_characters),
        FULL_TEST(text_that_needs_shaping_is_not_baked_unasked),
        FULL_TEST(null_is_refused),
        FULL_TEST(survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
