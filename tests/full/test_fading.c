/* Text with effects fades glyph by glyph, and must stay close to the whole text blended as one picture. */
#include "base/compiler.h"
#include "support/fading.h"

static const char *const way_names[TEST_WAY_COUNT] = {"labels", "layouts", "scene texts"};

static void half_faded_text_is_close_to_its_exact_picture(void **state) {
    bool close = true;
    for (test_way way = 0; way < TEST_WAY_COUNT; way++)
        close &= test_fades_closely(*state, test_half_fade(way_names[way], way));
    assert_true(close);
}

static void so_is_a_translucent_span(void **state) {
    bool close = true;
    for (test_way way = 0; way < TEST_WAY_COUNT; way++) {
        test_fade fade = test_half_fade(way_names[way], way);
        fade.as_span = true;
        close &= test_fades_closely(*state, fade);
    }
    assert_true(close);
}

/* Each step is an opacity and its bound. The worst two lie on either side of QN_FADED_BELOW. */
static void no_step_of_a_fade_is_far_off(void **state) {
    static const uint8_t steps[][2] = {{26, 2}, {64, 2}, {179, 3}, {230, 8}, {231, 9}, {250, 2}};
    bool close = true;
    for (size_t i = 0; i < QN_COUNT(steps); i++)
        close &=
            test_fades_closely(*state, (test_fade){"labels", TEST_LABELS, .opacity = steps[i][0],
                                                   .bound = steps[i][1], .bound_with_shadow = steps[i][1]});
    assert_true(close);
}

static void halve(qn_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++)
        image->pixels[i] = (uint8_t)((image->pixels[i] * 128 + 127) / 255);
}

/* The other tests trust these images, so they are checked against arithmetic. */
static void images_and_opaque_text_stay_exact(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    const char *text = "Wavy 1,234 屠龙";
    for (int shadow = 0; shadow < 3; shadow++) {
        qn_text_style style = {font, 48, .letter_spacing = -3, .color = {250, 60, 20, 255},
                               .effects = {.outline = 4,
                                           .outline_color = {0, 90, 255, 255},
                                           .shadow = {shadow, shadow},
                                           .shadow_blur = shadow == 2 ? 4 : 0}};
        test_lettering opaque = test_letter(world, &style, text);
        qn_image listed = test_letter_by_list(world, &style, text, opaque.frame);
        assert_int_equal(test_count_differences(&listed, &opaque.image, 2), 0);
        style.color.a = 128;
        test_lettering faded = test_letter(world, &style, text);
        halve(&opaque.image);
        assert_int_equal(test_count_differences(&faded.image, &opaque.image, 1), 0);
        qn_image_free(world->context, &listed);
        qn_image_free(world->context, &faded.image);
        qn_image_free(world->context, &opaque.image);
    }
    qn_font_release(font);
}

static qn_image draw_enlarged(test_world *world, test_way way, qn_text_style style, uint8_t opacity) {
    test_board board = test_open_board(world, way);
    test_board_add(&board, (test_text){style, "R8永", {24, 0}, opacity, .zoom = 8});
    assert_ok(world, test_board_draw(&board));
    qn_image image = test_render(world, board.list, 640, 320, 1);
    test_close_board(&board);
    return image;
}

/* An enlarged picture smears each edge over eight pixels. The letters stand apart, so that only their edges
 * can differ. */
static void distance_fields_stay_sharp_as_they_fade(void **state) {
    test_world *world = *state;
    static const qn_color colors[] = {{255, 255, 255, 255}, {10, 10, 40, 255}};
    qn_font *font = test_open_font(world, TEST_CJK_FONT);
    for (int i = 0; i < 2 * TEST_WAY_COUNT; i++) {
        qn_text_style style = {
            font, 24, .letter_spacing = 5, .color = colors[i % 2],
            .effects = {.outline = 2, .outline_color = colors[1 - i % 2], .distance_field = true}};
        qn_image sharp = draw_enlarged(world, i / 2, style, 255),
                 faded = draw_enlarged(world, i / 2, style, 128);
        halve(&sharp);
        double error = test_ink_error(&faded, &sharp, 0, 0, (qn_color){0});
        size_t smeared = test_count_differences(&faded, &sharp, 24);
        print_message("%s, enlarged: %.2f, with %zu pixels far off\n", way_names[i / 2], error, smeared);
        assert_true(error <= 2);
        assert_in_range(smeared, 0, 200);
        qn_image_free(world->context, &sharp);
        qn_image_free(world->context, &faded);
    }
    qn_font_release(font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(half_faded_text_is_close_to_its_exact_picture),
        FULL_TEST(so_is_a_translucent_span),
        FULL_TEST(no_step_of_a_fade_is_far_off),
        FULL_TEST(images_and_opaque_text_stay_exact),
        FULL_TEST(distance_fields_stay_sharp_as_they_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
