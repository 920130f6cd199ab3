#include <string.h>

#include "base/compiler.h"
#include "support/pictures.h"

enum {
    SIDE = 128
};

/* A transparent texture with solid boxes, which end with an empty one. */
static qn_texture *boxes(test_world *world, int32_t width, int32_t height, const qn_pixel_rect *box) {
    uint8_t pixels[SIDE * SIDE] = {0};
    for (; box->width; box++)
        for (int32_t y = box->y; y < box->y + box->height; y++)
            memset(pixels + y * width + box->x, 255, (size_t)box->width);
    qn_texture_info info = {.pixels = pixels, .width = width, .height = height, .format = QN_PIXELS_ALPHA};
    qn_texture *texture = qn_texture_create(world->context, &info, NULL, &world->error);
    assert_ok(world, texture);
    return texture;
}

static qn_texture *solid(test_world *world, int32_t width, int32_t height) {
    return boxes(world, width, height, (qn_pixel_rect[]){{0, 0, width, height}, {0}});
}

static qn_glyph glyph_of(const qn_font *font, uint32_t code) {
    qn_glyph glyph;
    if (!qn_font_glyph(font, code, &glyph))
        fail_msg("the font lacks U+%04X", (unsigned)code);
    return glyph;
}

#define assert_rect(font, code, ...)                                                                         \
    assert_memory_equal((qn_rect[]){glyph_of(font, code).rect}, ((qn_rect[]){{__VA_ARGS__}}), sizeof(qn_rect))
#define assert_length(got, expected) assert_float_equal(got, expected, 0.002)

/* Releases the strip's texture. */
static qn_font *cut(test_world *world, qn_strip strip, qn_art_options options) {
    qn_font *font = qn_font_from_strip(world->context, &strip, &options, &world->error);
    qn_texture_release(strip.texture);
    return font;
}

static qn_font *cut_ok(test_world *world, qn_strip strip, qn_art_options options) {
    qn_font *font = cut(world, strip, options);
    assert_ok(world, font);
    return font;
}

static void a_strip_has_equal_cells_a_baseline_and_a_space(void **state) {
    qn_texture *texture =
        boxes(*state, 30, 16, (qn_pixel_rect[]){{1, 2, 8, 10}, {13, 2, 4, 10}, {24, 10, 2, 2}, {0}});
    qn_font *font = cut_ok(*state, (qn_strip){texture, .characters = "01."}, (qn_art_options){0});
    assert_rect(font, '1', 10, 0, 10, 16);
    assert_length(glyph_of(font, '.').advance, 10);
    assert_length(glyph_of(font, '.').offset.y, 0);
    assert_length(glyph_of(font, ' ').advance, 5);
    assert_length(qn_font_get_info(font).base, 12);
    assert_length(qn_font_get_info(font).line_height, 16);
    assert_ptr_equal(qn_font_glyph_texture(font, '0'), texture);
    qn_font_release(font);
}

static void cells_of_a_fractional_width_tile_the_strip(void **state) {
    qn_font *font =
        cut_ok(*state, (qn_strip){solid(*state, 30, 8), .characters = "abcd"}, (qn_art_options){0});
    assert_rect(font, 'b', 8, 0, 7, 8);
    assert_rect(font, 'd', 23, 0, 7, 8);
    assert_length(glyph_of(font, 'b').advance, 7.5);
    qn_font_release(font);
}

static void every_way_to_give_rows_makes_the_same_grid(void **state) {
    const qn_strip strips[] = {{.characters = "鼠牛虎 兔龙"},
                               {.characters = "鼠牛虎\r\n兔龙\r\n"},
                               {.characters = "鼠牛虎兔龙", .columns = 3},
                               {.characters = "鼠牛虎兔龙", .cell = {10, 8}}};
    for (size_t i = 0; i < QN_COUNT(strips); i++) {
        qn_strip strip = strips[i];
        strip.texture = solid(*state, 30, 16);
        qn_font *font = cut_ok(*state, strip, (qn_art_options){0});
        assert_rect(font, U'虎', 20, 0, 10, 8);
        assert_rect(font, U'龙', 10, 8, 10, 8);
        qn_font_release(font);
    }
}

static void a_leading_space_is_a_cell(void **state) {
    qn_font *font =
        cut_ok(*state, (qn_strip){solid(*state, 30, 8), .characters = " !\""}, (qn_art_options){0});
    assert_rect(font, '!', 10, 0, 10, 8);
    assert_length(glyph_of(font, ' ').advance, 10);
    qn_font_release(font);
}

static void a_char_map_ends_with_its_last_inked_cell(void **state) {
    qn_texture *texture = boxes(*state, 64, 8, (qn_pixel_rect[]){{0, 0, 12, 8}, {24, 0, 12, 8}, {0}});
    qn_font *font =
        cut_ok(*state, (qn_strip){texture, .first_code = '.', .cell = {12, 8}}, (qn_art_options){0});
    assert_rect(font, '/', 12, 0, 12, 8);
    assert_rect(font, '0', 24, 0, 12, 8);
    assert_false(qn_font_glyph(font, '1', NULL));
    qn_font_release(font);
}

static void an_uneven_strip_is_cut_in_its_gaps(void **state) {
    qn_texture *texture =
        boxes(*state, 32, 10, (qn_pixel_rect[]){{0, 0, 14, 10}, {16, 0, 10, 10}, {30, 8, 2, 2}, {0}});
    qn_font *font = cut_ok(*state, (qn_strip){texture, .characters = "01."}, (qn_art_options){0});
    assert_rect(font, '1', 15, 0, 13, 10);
    assert_length(glyph_of(font, '0').advance, 16);
    assert_length(glyph_of(font, '.').advance, 4);
    assert_length(glyph_of(font, '.').offset.x, -1);
    qn_font_release(font);
}

static void tight_glyphs_advance_by_their_ink(void **state) {
    qn_texture *texture = boxes(*state, 20, 10, (qn_pixel_rect[]){{1, 0, 8, 10}, {14, 8, 2, 2}, {0}});
    qn_font *font = cut_ok(*state, (qn_strip){texture, .characters = "0."},
                           (qn_art_options){.tight = true, .spacing = -1});
    assert_length(glyph_of(font, '.').advance, 3);
    assert_length(glyph_of(font, '.').offset.x, -3);
    qn_font_release(font);
}

static void a_strip_may_be_a_turned_and_trimmed_frame(void **state) {
    qn_frame frame = {"digits", {50, 20, 25, 6}, {3, 1}, {30, 8}, .turned = true};
    qn_font *font =
        cut_ok(*state, (qn_strip){solid(*state, 64, 64), &frame, .characters = "012"}, (qn_art_options){0});
    assert_rect(font, '0', 50, 20, 7, 6);
    assert_rect(font, '2', 50, 37, 8, 6);
    assert_true(glyph_of(font, '2').turned);
    assert_length(glyph_of(font, '0').offset.x, 3);
    assert_length(glyph_of(font, '2').offset.y, 1);
    assert_length(qn_font_get_info(font).base, 7);
    qn_font_release(font);
}

static void bad_strips_are_named(void **state) {
    test_world *world = *state;
    const struct {
        qn_strip strip;
        qn_error_kind kind;
        const char *words;
    } cases[] = {
        {{.characters = "0123456789"}, QN_ERROR_ARGUMENT, "narrower than its characters"},
        {{.characters = "012", .cell = {4, 4}},
         QN_ERROR_ARGUMENT,
         "a row of 3 needs 12 pixels, and it has 8"},
        {{.characters = "0 1", .cell = {4, 4}}, QN_ERROR_ARGUMENT, "2 rows need 8 pixels"},
        {{.characters = "0万1万"}, QN_ERROR_ARGUMENT, "duplicate character '万'"},
        {{.characters = ""}, QN_ERROR_ARGUMENT, "no characters"},
        {{.characters = "\xCD\xF2"}, QN_ERROR_ARGUMENT, "not UTF-8"},
        {{.first_code = '0'}, QN_ERROR_ARGUMENT, "cell size"},
        {{.characters = "0", .cell = {-1, 0}}, QN_ERROR_ARGUMENT, "a cell must be"},
        {{.characters = "0", .frame = &(qn_frame){"far", .rect = {6, 0, 4, 4}}},
         QN_ERROR_FORMAT,
         "'far' lies outside"},
    };
    for (size_t i = 0; i < QN_COUNT(cases); i++) {
        qn_strip strip = cases[i].strip;
        strip.texture = solid(world, 8, 4);
        assert_refused(world, cut(world, strip, (qn_art_options){0}), cases[i].kind, cases[i].words);
    }
}

/* ---- Named pictures ---- */

static qn_font *from_frames(test_world *world, const qn_frame *frames, size_t count, qn_art_naming naming,
                            qn_art_options options) {
    qn_texture *texture = solid(world, SIDE, SIDE);
    qn_sheet *sheet = qn_sheet_create(world->context, texture, frames, count, &world->error);
    assert_ok(world, sheet);
    qn_font *font = qn_font_from_sheet(world->context, sheet, &naming, &options, &world->error);
    qn_sheet_release(sheet);
    qn_texture_release(texture);
    return font;
}

/* The names have spaces between them. Each frame's x is its place among them. */
static qn_font *from_names(test_world *world, const char *names, qn_art_naming naming) {
    char copy[256];
    qn_frame frames[16];
    size_t count = 0;
    memcpy(copy, names, strlen(names) + 1);
    for (char *name = strtok(copy, " "); name; name = strtok(NULL, " "), count++)
        frames[count] = (qn_frame){name, .rect = {(float)count, 0, 8, 8}};
    return from_frames(world, frames, count, naming, (qn_art_options){0});
}

/* `expected` has a character for each name, or a space for one that is left out. */
static void check_names(test_world *world, const char *names, qn_art_naming naming,
                        const uint32_t *expected) {
    qn_font *font = from_names(world, names, naming);
    assert_ok(world, font);
    uint32_t count = 1;
    for (int i = 0; expected[i]; i++) {
        if (expected[i] != ' ' && ++count)
            assert_length(glyph_of(font, expected[i]).rect.x, i);
    }
    assert_int_equal(qn_font_get_info(font).glyph_count, count);
    qn_font_release(font);
}

static void names_tell_their_characters(void **state) {
    const qn_art_naming all = {0};
    check_names(*state, "font_1.png font_dot.png font_万.PNG font__.png font_-.png", all, U"1.万_-");
    check_names(*state, "dot.png dash.png", all, U".-");
    check_names(*state, "..png ,.png 万.png 丈.png", all, U".,万丈");
    check_names(*state, "ui/hit07@2x.png ui/hit08@2x.png ui/hit00@2x.png", all, U"780");
    check_names(*state, "1_red_png plus_red_png", all, U"1+");
    check_names(*state, "gU+0041 guni4E07 g0x61", (qn_art_naming){.prefix = "g"}, U"A万a");
    check_names(*state, "n20 n21 n22 n23 n24 n25 n26 n27 n28 n29", all, U"0123456789");
    check_names(*state, "score_7.png", all, U"7");
}

static void frames_can_be_chosen_and_mapped(void **state) {
    const char *names = "logo.png n/s_9.png n/s_10.png n/s_2.png";
    check_names(*state, names, (qn_art_naming){.prefix = "n/", .characters = "abc"}, U" bca");
    check_names(*state, names, (qn_art_naming){.names = (const char *[]){"n/s_10", "logo.png"}, 2, "12"},
                U"2 1 ");
    check_names(*state, "f_1 f_dot f_plus", (qn_art_naming){.characters = "+1."}, U"1.+");
    check_names(*state, "1 2 3 10 sugar", (qn_art_naming){.characters = "31"}, U"1 3  ");
    check_names(*state, "s1 s2 s3", (qn_art_naming){.prefix = "s", .characters = "120"}, U"120");
    const qn_art_mapping mappings[] = {{"10", "0"}, {"logo", "U+2605"}};
    check_names(*state, names, (qn_art_naming){.prefix = "n/", .mappings = mappings, 1}, U" 902");
    check_names(*state, names, (qn_art_naming){.mappings = mappings + 1, 1}, U"★   ");
}

static void bad_names_are_named(void **state) {
    test_world *world = *state;
    const struct {
        const char *names;
        qn_art_naming naming;
        qn_error_kind kind;
        const char *words;
    } cases[] = {
        {"about.png f_1.png f_2.png", {0}, QN_ERROR_ARGUMENT, "'about.png' maps to no character"},
        {"f_10.png f_11.png", {0}, QN_ERROR_ARGUMENT, "'f_10.png' maps to no character"},
        {"logo.png", {0}, QN_ERROR_ARGUMENT, "'logo.png' maps to no character"},
        {"f_dot.png f_period.png", {0}, QN_ERROR_ARGUMENT, "duplicate character '.'"},
        {"1 crit dot", {.characters = "1.暴"}, QN_ERROR_ARGUMENT, "'dot' would not show what its name says"},
        {"0 1 2", {.characters = "120"}, QN_ERROR_ARGUMENT, "another order"},
        {"r_0 r_1 g_0 g_1", {.characters = "01"}, QN_ERROR_ARGUMENT, "maps to no character"},
        {"a b", {.prefix = "x"}, QN_ERROR_NOT_FOUND, "starts with 'x'"},
        {"a b", {.names = (const char *[]){"c"}, 1}, QN_ERROR_NOT_FOUND, "missing frame 'c'"},
        {"a b", {.mappings = &(qn_art_mapping){"c", "1"}, 1}, QN_ERROR_NOT_FOUND, "missing frame 'c'"},
        {"a b", {.mappings = &(qn_art_mapping){"a", "12"}, 1}, QN_ERROR_ARGUMENT, "not one character"},
        {"a b", {.characters = "1"}, QN_ERROR_ARGUMENT, "'b' maps to no character"},
        {"a b", {.characters = "123"}, QN_ERROR_ARGUMENT, "missing frame for '3'"},
    };
    for (size_t i = 0; i < QN_COUNT(cases); i++)
        assert_refused(world, from_names(world, cases[i].names, cases[i].naming), cases[i].kind,
                       cases[i].words);
}

static const qn_frame cropped[] = {
    {"0", .rect = {0, 0, 12, 20}}, {"1", .rect = {0, 0, 6, 20}},    {"8", .rect = {0, 0, 12, 22}},
    {"dot", .rect = {0, 0, 4, 4}}, {"comma", .rect = {0, 0, 4, 8}}, {"+", .rect = {0, 0, 10, 10}},
    {"'", .rect = {0, 0, 3, 6}},   {"(", .rect = {0, 0, 5, 26}},    {"x", .rect = {0, 0, 10, 14}},
    {"g", .rect = {0, 0, 10, 20}}, {"万", .rect = {0, 0, 16, 16}},
};

static void cropped_pictures_sit_as_in_print(void **state) {
    qn_font *font = from_frames(*state, cropped, QN_COUNT(cropped), (qn_art_naming){0}, (qn_art_options){0});
    assert_ok((test_world *)*state, font);
    static const struct {
        uint32_t code;
        float rise;
    } tops[] = {{'0', 20},  {'8', 21}, {'.', 4},  {',', 4},  {'+', 15},
                {'\'', 20}, {'(', 23}, {'x', 14}, {'g', 14}, {U'万', 16}};
    qn_font_info info = qn_font_get_info(font);
    for (size_t i = 0; i < QN_COUNT(tops); i++)
        assert_length(info.base - glyph_of(font, tops[i].code).offset.y, tops[i].rise);
    assert_length(info.base, 23);
    assert_length(info.line_height, 29);
    qn_font_release(font);
}

static void digits_alone_or_all_glyphs_can_share_a_width(void **state) {
    for (qn_art_widths widths = QN_WIDTHS_OWN; widths <= QN_WIDTHS_EQUAL; widths++) {
        qn_font *font = from_frames(*state, cropped, QN_COUNT(cropped), (qn_art_naming){0},
                                    (qn_art_options){.widths = widths});
        assert_length(glyph_of(font, '1').advance, ((float[]){6, 12, 16})[widths]);
        assert_length(glyph_of(font, '1').offset.x, ((float[]){0, 3, 5})[widths]);
        assert_length(glyph_of(font, '.').advance, ((float[]){4, 4, 16})[widths]);
        assert_length(glyph_of(font, ' ').advance, ((float[]){6, 6, 16})[widths]);
        qn_font_release(font);
    }
}

static void a_host_texture_needs_no_pixels(void **state) {
    test_world *world = *state;
    qn_texture_info info = {.width = 20, .height = 8, .format = QN_PIXELS_RGBA, .host = 7};
    qn_texture *texture = qn_texture_create(world->context, &info, NULL, &world->error);
    qn_font *font = cut_ok(world, (qn_strip){texture, .characters = "01"}, (qn_art_options){0});
    assert_rect(font, '1', 10, 0, 10, 8);
    assert_length(qn_font_get_info(font).base, 8);
    qn_font_release(font);
}

static void a_name_is_registered_once(void **state) {
    test_world *world = *state;
    qn_font *red = from_names(world, "1", (qn_art_naming){0}),
            *green = from_names(world, "2", (qn_art_naming){0});
    assert_ok(world, qn_font_register(world->context, "伤害", red, &world->error));
    assert_refused(world, qn_font_register(world->context, "伤害", green, &world->error), QN_ERROR_ARGUMENT,
                   "already registered as '伤害'");
    qn_font_release(red);
    qn_font *found = qn_font_named(world->context, "伤害", &world->error);
    assert_ptr_equal(found, red);
    assert_ok(world, qn_font_unregister(world->context, "伤害", &world->error));
    assert_true(qn_font_glyph(found, '1', NULL));
    assert_refused(world, qn_font_named(world->context, "伤害", &world->error), QN_ERROR_NOT_FOUND, "'伤害'");
    /* This one is left for the context to release. */
    assert_ok(world, qn_font_register(world->context, "伤害", green, &world->error));
    qn_font_release(found);
    qn_font_release(green);
}

static void text_from_a_sheet_batches_with_its_sprites(void **state) {
    test_world *world = *state;
    qn_font *font = from_frames(world, cropped, QN_COUNT(cropped), (qn_art_naming){0}, (qn_art_options){0});
    qn_texture *sheet = qn_font_glyph_texture(font, '0');
    qn_draw_list *list = test_list(world);
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_placement placement = test_placement(0, 0, 0, 1);
    qn_instance sprite = test_instance(0, 0, 32, 32, 16, 16);
    assert_ok(world,
              qn_layout_text(layout, &(qn_text_style){.font = font}, "+1.8万", QN_TO_NUL, &world->error));
    assert_ok(world, qn_draw_instances(list, sheet, (qn_blend){0}, &placement, &sprite, 1, &world->error));
    assert_ok(world, qn_layout_draw(layout, list, NULL, &world->error));
    assert_ok(world, qn_draw_instances(list, sheet, (qn_blend){0}, &placement, &sprite, 1, &world->error));
    assert_int_equal(qn_draw_list_batches(list)->batch_count, 1);
    assert_int_equal(qn_draw_list_batches(list)->batches[0].count, 7);
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    qn_font_release(font);
}

static bool make_everything(test_world *world, void *texture) {
    qn_context *context = world->context;
    qn_art_naming naming = {
        .names = (const char *[]){"0", "dot"}, 2, .mappings = &(qn_art_mapping){"0", "o"}, 1};
    qn_sheet *sheet = qn_sheet_create(context, texture, cropped, QN_COUNT(cropped), &world->error);
    qn_font *frames = sheet ? qn_font_from_sheet(context, sheet, &naming, NULL, &world->error) : NULL;
    qn_font *strip =
        frames ? qn_font_from_strip(context, &(qn_strip){texture, .characters = "01"}, NULL, &world->error)
               : NULL;
    bool made = strip && qn_font_register(context, "a", strip, &world->error) &&
                qn_font_unregister(context, "a", &world->error);
    qn_font_release(strip);
    qn_font_release(frames);
    qn_sheet_release(sheet);
    return made;
}

static void running_out_of_memory_is_survived(void **state) {
    qn_texture *texture = solid(*state, 32, 32);
    test_starve(*state, make_everything, texture);
    qn_texture_release(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(a_strip_has_equal_cells_a_baseline_and_a_space),
        CORE_TEST(cells_of_a_fractional_width_tile_the_strip),
        CORE_TEST(every_way_to_give_rows_makes_the_same_grid),
        CORE_TEST(a_leading_space_is_a_cell),
        CORE_TEST(a_char_map_ends_with_its_last_inked_cell),
        CORE_TEST(an_uneven_strip_is_cut_in_its_gaps),
        CORE_TEST(tight_glyphs_advance_by_their_ink),
        CORE_TEST(a_strip_may_be_a_turned_and_trimmed_frame),
        CORE_TEST(bad_strips_are_named),
        CORE_TEST(names_tell_their_characters),
        CORE_TEST(frames_can_be_chosen_and_mapped),
        CORE_TEST(bad_names_are_named),
        CORE_TEST(cropped_pictures_sit_as_in_print),
        CORE_TEST(digits_alone_or_all_glyphs_can_share_a_width),
        CORE_TEST(a_host_texture_needs_no_pixels),
        CORE_TEST(a_name_is_registered_once),
        CORE_TEST(text_from_a_sheet_batches_with_its_sprites),
        CORE_TEST(running_out_of_memory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
