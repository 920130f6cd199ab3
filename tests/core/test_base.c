#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/geometry.h"
#include "base/map.h"
#include "base/simd.h"
#include "base/utf8.h"
#include "support/support.h"

static void every_code_survives_utf8(void **state) {
    (void)state;
    for (uint32_t code = 0; code <= QN_LAST_CODE; code++) {
        uint8_t bytes[4];
        size_t size = qn_utf8_encode(code, (char *)bytes);
        qn_decoded decoded = qn_utf8_decode(bytes, bytes + size);
        bool surrogate = code >= 0xD800 && code <= 0xDFFF;
        if (decoded.size != size || decoded.code != (surrogate ? QN_REPLACEMENT_CODE : code))
            fail_msg("U+%04X came back as U+%04X", (unsigned)code, (unsigned)decoded.code);
    }
}

static void ill_formed_utf8_is_replaced_by_maximal_parts(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        uint32_t size;
    } cases[] = {{"\x80", 1},     {"\xC0\x80", 1},  {"\xE0\x80\x80", 1}, {"\xED\xA0\x80", 1},
                 {"\xE4\xB8", 2}, {"\xE4\xB8z", 2}, {"\xF0\x9F\x98", 3}, {"\xF4\x90\x80\x80", 1}};
    for (size_t i = 0; i < QN_COUNT(cases); i++) {
        const uint8_t *bytes = (const uint8_t *)cases[i].bytes;
        size_t length = strlen(cases[i].bytes);
        qn_decoded decoded = qn_utf8_decode(bytes, bytes + length);
        assert_int_equal(decoded.code, QN_REPLACEMENT_CODE);
        assert_int_equal(decoded.size, cases[i].size);
        assert_int_equal(qn_utf8_valid_length(bytes, length), 0);
    }
}

static void a_map_agrees_with_an_array(void **state) {
    test_world *world = *state;
    uint32_t keys[300];
    bool present[300] = {0};
    qn_map map = {0};
    for (uint32_t i = 0; i < 300; i++)
        keys[i] = i;
    for (int step = 0; step < 20000; step++) {
        uint32_t *key = &keys[test_random(world, 300)];
        assert_ptr_equal(qn_map_find(&map, key, 4), present[*key] ? key : NULL);
        if (present[*key])
            assert_ptr_equal(qn_map_remove(&map, key, 4), key);
        else
            assert_ok(world, qn_map_put(world->context, &map, key, 4, key, &world->error));
        present[*key] = !present[*key];
    }
    qn_map_free(world->context, &map);
}

static void a_failed_output_leaves_the_earlier_file(void **state) {
    test_world *world = *state;
    const char *path = test_write(world, "kept.txt", "earlier", QN_TO_NUL);
    qn_output output = {.context = world->context};
    assert_ok(world, qn_output_add(&output, path, "later", 5, &world->error));
    assert_refused(world, qn_output_add(&output, test_path(world, "absent/b.txt"), "b", 1, &world->error),
                   QN_ERROR_NOT_FOUND, "No such file");
    qn_output_abandon(&output);
    for (size_t map_from = 0; map_from <= 100; map_from += 100) {
        qn_blob *kept = qn_file_read(world->context, path, map_from, &world->error);
        assert_ok(world, kept);
        assert_int_equal(kept->size, 7);
        assert_memory_equal(kept->data, "earlier", 7);
        qn_blob_release(kept);
    }
}

static void an_error_keeps_its_place_and_innermost_file(void **state) {
    (void)state;
    qn_error error;
    qn_fail_at_line(&error, QN_ERROR_FORMAT, 7, "no %s", "id");
    qn_error_blame(&error, "inner.fnt");
    qn_error_blame(&error, "outer.csb");
    assert_string_equal(error.message, "line 7: no id");
    assert_string_equal(error.file, "inner.fnt");
}

static void colours_parse_as_in_css(void **state) {
    (void)state;
    qn_color color;
    assert_true(qn_color_parse("#f80", QN_TO_NUL, &color));
    assert_memory_equal(&color, "\xFF\x88\x00\xFF", 4);
    assert_true(qn_color_parse("10A0b040", QN_TO_NUL, &color));
    assert_memory_equal(&color, "\x10\xA0\xB0\x40", 4);
    assert_true(qn_color_parse("Blue", QN_TO_NUL, &color));
    assert_memory_equal(&color, "\x00\x00\xFF\xFF", 4);
    assert_false(qn_color_parse("#12345", QN_TO_NUL, &color));
    assert_false(qn_color_parse("blu", QN_TO_NUL, &color));
}

static void fading_rounds_each_channel_exactly(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 256 * 256; i++) {
        uint8_t alpha = (uint8_t)(i >> 8);
        uint8_t channels[4] = {(uint8_t)i, (uint8_t)~i, (uint8_t)(i * 7), (uint8_t)(i * 13)};
        qn_color faded = qn_color_fade((qn_color){channels[0], channels[1], channels[2], channels[3]}, alpha);
        for (size_t c = 0; c < 4; c++)
            channels[c] = (uint8_t)((channels[c] * alpha + 127) / 255);
        assert_memory_equal(&faded, channels, 4);
    }
}

static void a_byte_mask_has_the_first_byte_lowest(void **state) {
    (void)state;
    assert_int_equal(qn_byte_mask((qn_u8x16)(qn_load16("x.......xx.....x") == 'x')), 0x8301);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(every_code_survives_utf8),
        CORE_TEST(ill_formed_utf8_is_replaced_by_maximal_parts),
        CORE_TEST(a_map_agrees_with_an_array),
        CORE_TEST(a_failed_output_leaves_the_earlier_file),
        CORE_TEST(an_error_keeps_its_place_and_innermost_file),
        CORE_TEST(colours_parse_as_in_css),
        CORE_TEST(fading_rounds_each_channel_exactly),
        CORE_TEST(a_byte_mask_has_the_first_byte_lowest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
