#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "font/raster/ink.h"
#include "font/source.h"
#include "support/fonts.h"
#include "support/lettering.h"

#define BARS TEST_OUTLINE_FIXTURES "collection.ttc#1" /* its I is 0.2 by 0.8 of the em */

static const qn_color red = {255, 0, 0, 255};
static const qn_color blue = {0, 0, 255, 255};
static const qn_color white = {255, 255, 255, 255};

/* Of the text's box. */
static qn_color pixel_at(const test_lettering *made, int32_t x, int32_t y) {
    x -= made->frame.x;
    y -= made->frame.y;
    bool inside = x >= 0 && y >= 0 && x < made->image.width && y < made->image.height;
    return inside ? test_pixel(&made->image, x, y) : (qn_color){0};
}

static bool same(qn_color a, qn_color b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

enum {
    FINE = 8,
    RADIUS = 2,
};

/* Whether a fine pixel's centre is within the radius of the fine shape. */
static bool is_reached(const qn_picture *fine, int32_t x, int32_t y) {
    const int32_t reach = RADIUS * FINE;
    for (int32_t v = QN_MAX(y - reach, 0); v <= QN_MIN(y + reach, fine->image.height - 1); v++) {
        /* To the near side of an inked pixel, not to its centre. */
        int32_t half = (int32_t)sqrt((reach + 0.5) * (reach + 0.5) - (v - y) * (v - y));
        for (int32_t u = QN_MAX(x - half, 0); u <= QN_MIN(x + half, fine->image.width - 1); u++)
            if (fine->image.pixels[v * fine->image.width + u] >= 128)
                return true;
    }
    return false;
}

static void measure_outline_error(test_world *world, const char *name, uint32_t first, uint32_t step) {
    qn_font *font = test_open_font(world, name);
    const qn_glyph_source *source = qn_font_source(font);
    qn_inker inkers[2];
    qn_inker_init(&inkers[0], world->context);
    qn_inker_init(&inkers[1], world->context);
    double sum = 0;
    double far_off = 0;
    double pixels = 0;
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t glyph = source->glyph(source->user, first + i * step);
        qn_picture ours;
        qn_picture fine;
        assert_ok(world, qn_ink_draw(&inkers[0], font, glyph, &(qn_ink){.size = 24, .grow = RADIUS}, &ours,
                                     &world->error) &&
                             qn_ink_draw(&inkers[1], font, glyph, &(qn_ink){.size = 24 * FINE}, &fine,
                                         &world->error));
        for (int32_t at = 0; at < ours.image.width * ours.image.height; at++, pixels++) {
            int covered = 0;
            for (int32_t part = 0; part < FINE * FINE; part++)
                covered += is_reached(&fine, (ours.x + at % ours.image.width) * FINE + part % FINE - fine.x,
                                      (ours.y + at / ours.image.width) * FINE + part / FINE - fine.y);
            double off = fabs(covered * 255.0 / (FINE * FINE) - ours.image.pixels[at]);
            sum += off;
            far_off += off > 64;
        }
    }
    print_message("mean error %.2f/255; %.2f%% of pixels off by over 64\n", sum / pixels,
                  100 * far_off / pixels);
    assert_true(sum / pixels <= 5.3 && far_off / pixels <= 0.015);
    qn_inker_free(&inkers[0]);
    qn_inker_free(&inkers[1]);
    qn_font_release(font);
}

static void an_outline_is_close_to_the_exact_offset(void **state) {
    measure_outline_error(*state, TEST_CJK_FONT "#2", 0x4E07, 1663);
    measure_outline_error(*state, TEST_LATIN_FONT, 'A', 5);
}

/* How much of a pixel of the strike lies in a window of `span` around `middle`. */
static double share_of(int32_t pixel, double middle, double span) {
    return fmax(fmin(middle + span / 2, pixel + 1) - fmax(middle - span / 2, pixel), 0) / span;
}

static double mean_under(const qn_picture *whole, double x, double y, double span, int32_t channel) {
    double mean = 0;
    for (int32_t v = 0; v < whole->image.height; v++) {
        double share = share_of(whole->y + v, y, span);
        for (int32_t u = 0; share > 0 && u < whole->image.width; u++)
            mean += share * share_of(whole->x + u, x, span) *
                    whole->image.pixels[4 * (v * whole->image.width + u) + channel];
    }
    return mean;
}

static void an_emoji_is_the_mean_of_its_picture_under_each_pixel(void **state) {
    test_world *world = *state;
    static const float strike_size = 109, sizes[] = {3, 13.5F, 24, 72, 108, 150};
    qn_font *font = test_open_font(world, TEST_EMOJI_FONT);
    const qn_glyph_source *source = qn_font_source(font);
    uint32_t glyph = source->glyph(source->user, 0x1F409);
    qn_inker inkers[2];
    qn_inker_init(&inkers[0], world->context);
    qn_inker_init(&inkers[1], world->context);
    qn_picture whole;
    assert_ok(world,
              qn_ink_draw(&inkers[0], font, glyph, &(qn_ink){.size = strike_size}, &whole, &world->error));
    for (size_t i = 0; i < QN_COUNT(sizes); i++) {
        qn_picture scaled;
        assert_ok(world,
                  qn_ink_draw(&inkers[1], font, glyph, &(qn_ink){.size = sizes[i]}, &scaled, &world->error));
        double step = strike_size / sizes[i];
        for (int32_t at = 0; at < 4 * scaled.image.width * scaled.image.height; at++) {
            int32_t x = scaled.x + at / 4 % scaled.image.width, y = scaled.y + at / 4 / scaled.image.width;
            double exact = mean_under(&whole, (x + 0.5) * step, (y + 0.5) * step, fmax(step, 1), at % 4);
            assert_true(fabs(scaled.image.pixels[at] - exact) < 1.1);
            assert_true(scaled.image.pixels[at] <= scaled.image.pixels[at | 3]);
        }
    }
    qn_inker_free(&inkers[0]);
    qn_inker_free(&inkers[1]);
    qn_font_release(font);
}

static void outlines_of_any_width_have_the_right_area(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 100};
    static const float widths[] = {0.5F, 1, 2.5F, 8, 8.5F, 30};
    for (size_t i = 0; i < QN_COUNT(widths); i++) {
        double r = style.effects.outline = widths[i];
        double expected = 20 * 80 + 2 * (20 + 80) * r + M_PI * r * r;
        assert_float_equal(test_ink_area(world, &style, "I"), expected, 0.02 * expected);
    }
    qn_font_release(style.font);
}

static void a_blurred_shadow_keeps_its_ink_and_its_place(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 100};
    style.effects = (qn_effects){.shadow = {-100, 7}, .shadow_blur = 6, .shadow_color = {0, 0, 255, 102}};
    assert_float_equal(test_ink_area(world, &style, "I"), 1600 * 1.4, 4);
    test_lettering made = test_letter(world, &style, "I");
    assert_true(same(pixel_at(&made, -80, 47), (qn_color){0, 0, 102, 102}));
    /* 3.5 pixels out is 1.17 deviations, past which a Gaussian has 12% of its weight. */
    assert_in_range(pixel_at(&made, -67, 47).a, 11, 13);
    qn_image_free(world->context, &made.image);
    qn_font_release(style.font);
}

static void no_outline_covers_a_fill_and_no_edge_is_cut(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, TEST_LATIN_FONT),
                           .size = 40,
                           .letter_spacing = -4,
                           .line_spacing = -20};
    test_lettering plain = test_letter(world, &style, "jWWf\nMjM");
    style.effects =
        (qn_effects){.outline = 5, .outline_color = red, .shadow = {-3, -3}, .shadow_blur = 4, .glow = 9};
    test_lettering rich = test_letter(world, &style, "jWWf\nMjM");
    size_t solid = 0;
    for (int32_t y = rich.frame.y; y < rich.frame.y + rich.frame.height; y++) {
        for (int32_t x = rich.frame.x; x < rich.frame.x + rich.frame.width; x++) {
            solid += pixel_at(&plain, x, y).a == 255;
            assert_true(pixel_at(&plain, x, y).a < 255 || same(pixel_at(&rich, x, y), white));
            if (x == rich.frame.x || y == rich.frame.y || x == rich.frame.x + rich.frame.width - 1 ||
                y == rich.frame.y + rich.frame.height - 1)
                assert_in_range(pixel_at(&rich, x, y).a, 0, 4);
        }
    }
    assert_true(solid > 1000);
    qn_image_free(world->context, &plain.image);
    qn_image_free(world->context, &rich.image);
    qn_font_release(style.font);
}

static void fade_image(const qn_image *image, int alpha) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++)
        image->pixels[i] = (uint8_t)(image->pixels[i] * alpha / 255);
}

static void a_faded_image_is_its_opaque_picture_faded(void **state) {
    test_world *world = *state;
    qn_text_style style = {
        .font = test_open_font(world, TEST_LATIN_FONT), .size = 30, .underline = true, .letter_spacing = -3};
    style.effects = (qn_effects){.outline = 3, .shadow = {2, 2}};
    test_lettering opaque = test_letter(world, &style, "Fade me, gypsy");
    fade_image(&opaque.image, 100);
    style.color = (qn_color){255, 255, 255, 100};
    qn_image faded = test_letter(world, &style, "Fade me, gypsy").image;
    assert_int_equal(test_count_differences(&faded, &opaque.image, 1), 0);
    qn_image_free(world->context, &faded);
    qn_image_free(world->context, &opaque.image);
    qn_font_release(style.font);
}

static void a_translucent_span_of_an_image_fades_whole(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 40, .width = 100, .markup = true};
    style.effects = (qn_effects){.outline = 3, .shadow = {1, 1}};
    style.line_spacing = 10;
    test_lettering drawn = test_letter(world, &style, "I\n<color=#ffffff64><u>II II II</u></color>");
    test_lettering first = test_letter(world, &style, "I\n<color=#fff0><u>II II II</u></color>");
    test_lettering rest = test_letter(world, &style, "\n<u>II II II</u>");
    fade_image(&rest.image, 100);
    size_t faded = 0;
    for (int32_t y = drawn.frame.y; y < drawn.frame.y + drawn.frame.height; y++) {
        for (int32_t x = drawn.frame.x; x < drawn.frame.x + drawn.frame.width; x++) {
            qn_color expected = qn_color_over(pixel_at(&rest, x, y), pixel_at(&first, x, y));
            faded += expected.a == 100;
            assert_true(abs(pixel_at(&drawn, x, y).a - expected.a) <= 1 &&
                        abs(pixel_at(&drawn, x, y).r - expected.r) <= 1);
        }
    }
    assert_true(faded > 1000);
    qn_image_free(world->context, &drawn.image);
    qn_image_free(world->context, &first.image);
    qn_image_free(world->context, &rest.image);
    qn_font_release(style.font);
}

static void translucent_shadows_of_neighbours_blend_once_in_an_image(void **state) {
    test_world *world = *state;
    qn_text_style style = {
        .font = test_open_font(world, BARS), .size = 50, .letter_spacing = -36, .strike = true};
    style.effects = (qn_effects){.outline = 4, .shadow = {0, 100}, .shadow_color = {0, 0, 0, 128}};
    test_lettering made = test_letter(world, &style, "III");
    for (int32_t at = 0; at < 36 * 40; at++)
        assert_int_equal(pixel_at(&made, 4 + at % 36, 100 + at / 36).a, 128);
    qn_image_free(world->context, &made.image);
    qn_font_release(style.font);
}

static void an_underline_takes_every_effect(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, TEST_LATIN_FONT), .size = 100, .underline = true};
    static const char *const blanks[] = {"\u00A0",
                                         "\u00A0\u00A0\u00A0\u00A0\u00A0\u00A0\u00A0\u00A0\u00A0\u00A0"};
    for (size_t i = 0; i < QN_COUNT(blanks); i++) {
        style.effects = (qn_effects){0};
        double area = test_ink_area(world, &style, blanks[i]);
        style.effects = (qn_effects){.shadow = {0, 60}, .shadow_blur = 10};
        assert_float_equal(test_ink_area(world, &style, blanks[i]), 2 * area, area / 50);
    }
    style.effects =
        (qn_effects){.glow = 12, .glow_color = red, .gradient_top = blue, .gradient_bottom = blue};
    test_lettering made = test_letter(world, &style, blanks[1]);
    int32_t top = 0;
    while (top < 200 && !same(pixel_at(&made, 100, top), blue))
        top++;
    qn_color glow = pixel_at(&made, 100, top - 4);
    assert_true(glow.r > 100 && glow.r < 200 && glow.a == glow.r);
    for (int32_t x = 25; x < 290; x++)
        assert_true(same(pixel_at(&made, x, top - 4), glow));
    qn_image_free(world->context, &made.image);
    qn_font_release(style.font);
}

static void the_image_matches_the_draw_list_at_every_scale(void **state) {
    test_world *world = *state;
    qn_font *fonts[] = {test_open_font(world, TEST_CJK_FONT), test_open_font(world, TEST_EMOJI_FONT)};
    qn_text_style style = {.font = qn_font_chain(world->context, fonts, 2, &world->error),
                           .size = 17,
                           .width = 90,
                           .color = {255, 200, 90, 255},
                           .underline = true};
    style.effects =
        (qn_effects){.outline = 1.5F, .shadow = {1, 2}, .shadow_color = blue, .glow = 3, .glow_color = red};
    const char *text = "Sharp 永远😀 at any scale";
    static const float scales[] = {1, 1.5F, 2, 3, 1};
    for (size_t i = 0; i < QN_COUNT(scales); i++) {
        assert_ok(world, qn_context_set_scale(world->context, scales[i], &world->error));
        test_lettering made = test_letter(world, &style, text);
        qn_image drawn = test_letter_by_list(world, &style, text, made.frame);
        assert_int_equal(test_count_differences(&made.image, &drawn, 4), 0);
        qn_image_free(world->context, &drawn);
        qn_image_free(world->context, &made.image);
    }
    qn_font_release(style.font);
    qn_font_release(fonts[0]);
    qn_font_release(fonts[1]);
}

static void glyphs_are_made_at_the_scale_and_lie_on_its_pixels(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 20, .letter_spacing = 0.3F};
    assert_ok(world, qn_context_set_scale(world->context, 1.5F, &world->error));
    qn_draw_list *list = test_list(world);
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    assert_ok(world, qn_layout_text(layout, &style, "III", 3, &world->error) &&
                         qn_layout_draw(layout, list, &(qn_transform){1, 0, 0, 1, 1, 0.2F}, &world->error));
    qn_image drawn = test_render(world, list, 100, 40, 1.5F);
    qn_layout_destroy(layout);
    qn_draw_list_destroy(list);
    size_t solid = 0;
    for (int32_t i = 0; i < 100 * 40; i++) {
        solid += drawn.pixels[4 * i + 3] == 255;
        assert_true(drawn.pixels[4 * i + 3] % 255 == 0);
    }
    assert_int_equal(solid, 3 * 6 * 24);
    qn_image_free(world->context, &drawn);
    qn_font_release(style.font);
}

static void a_gradient_runs_down_each_line(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 100};
    style.effects = (qn_effects){.gradient_top = red, .gradient_bottom = blue};
    test_lettering made = test_letter(world, &style, "IL\nI");
    assert_true(same(pixel_at(&made, 20, 0), (qn_color){254, 0, 1, 255}));
    assert_true(same(pixel_at(&made, 20, 70), (qn_color){75, 0, 180, 255}));
    assert_true(same(pixel_at(&made, 150, 70), pixel_at(&made, 20, 170)));
    style.effects.distance_field = true;
    qn_image field = test_letter_by_list(world, &style, "IL\nI", made.frame);
    for (int32_t y = 2; y < 78; y++) {
        assert_in_range(test_pixel(&field, 20, y).r + 4, pixel_at(&made, 20, y).r,
                        pixel_at(&made, 20, y).r + 8);
        assert_int_equal(test_pixel(&field, 20, y).a, 255);
    }
    qn_image_free(world->context, &field);
    qn_image_free(world->context, &made.image);
    qn_font_release(style.font);
}

static void distance_fields_stay_true_when_enlarged(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, TEST_CJK_FONT), .size = 288};
    for (int outline = 0; outline <= 24; outline += 24) {
        style.effects = (qn_effects){.outline = (float)outline};
        test_lettering exact = test_letter(world, &style, "永S");
        style.effects.distance_field = true;
        qn_image field = test_letter_by_list(world, &style, "永S", exact.frame);
        assert_true(test_count_differences(&field, &exact.image, 200) <
                    (size_t)(field.width * field.height / 500));
        qn_image_free(world->context, &field);
        qn_image_free(world->context, &exact.image);
    }
    style.effects = (qn_effects){.distance_field = true};
    style.size = 12;
    assert_true(test_ink_area(world, &style, "永") > 20);
    uint64_t rasterized = qn_atlas_get_stats(world->context).rasterized;
    style.size = 60;
    assert_true(test_ink_area(world, &style, "永") > 500);
    assert_int_equal(qn_atlas_get_stats(world->context).rasterized, rasterized);
    qn_font_release(style.font);
}

static void a_bitmap_font_takes_effects_from_its_pixels(void **state) {
    test_world *world = *state;
    qn_text_style style = {
        .font = test_font(world, &(test_font_spec){.characters = "¾"})}; /* the one that is solid */
    style.effects = (qn_effects){.outline = 1, .outline_color = red, .shadow = {10, 0}, .shadow_color = blue};
    test_lettering made = test_letter(world, &style, "¾");
    assert_true(same(pixel_at(&made, 1, 2), white) && same(pixel_at(&made, 6, 9), white));
    assert_true(same(pixel_at(&made, 0, 5), red) && same(pixel_at(&made, 7, 5), red));
    assert_true(same(pixel_at(&made, 17, 5), blue) && pixel_at(&made, 8, 5).a == 0);
    qn_image_free(world->context, &made.image);
    style = (qn_text_style){.font = style.font, .bold = true, .italic = true};
    assert_float_equal(test_ink_area(world, &style, "¾"), 7 * 8, 3);
    qn_font_release(style.font);
}

static void an_image_has_straight_alpha_and_a_background_on_request(void **state) {
    test_world *world = *state;
    qn_text_style style = {.font = test_open_font(world, BARS), .size = 10, .color = {255, 0, 0, 51}};
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_image image;
    qn_pixel_rect frame;
    qn_text_image_options options = {.scale = 2, .straight_alpha = true};
    assert_ok(world, qn_text_image_measure(layout, &style, "I", 1, &options, &frame, &world->error) &&
                         qn_layout_image(layout, &options, &image, NULL, &world->error));
    assert_true(frame.width == 20 && frame.height == 20 && image.width == 20 && !image.premultiplied);
    assert_pixel(&image, 3, 3, {255, 0, 0, 51});
    qn_image_free(world->context, &image);
    options.background = blue;
    assert_ok(world, qn_text_image_render(layout, &style, "I", 1, &options, &image, NULL, &world->error));
    assert_pixel(&image, 3, 3, {51, 0, 204, 255});
    qn_image_free(world->context, &image);
    assert_ok(world, qn_text_image_measure(layout, &style, "", 0, NULL, &frame, &world->error));
    assert_int_equal(frame.width, 1);
    qn_layout_destroy(layout);
    qn_font_release(style.font);
}

static void what_is_absurd_is_refused(void **state) {
    test_world *world = *state;
    static const struct {
        qn_text_style style;
        qn_error_kind kind;
        const char *words;
    } cases[] = {
        {{.size = 3000}, QN_ERROR_LIMIT, "size"},
        {{.effects.outline = 200}, QN_ERROR_LIMIT, "outline"},
        {{.effects.outline = -1}, QN_ERROR_ARGUMENT, "outline"},
        {{.effects.shadow_blur = 1e9F}, QN_ERROR_LIMIT, "blur"},
        {{.effects.shadow.x = 1e30F}, QN_ERROR_LIMIT, "offset"},
        {{.effects.glow = NAN}, QN_ERROR_ARGUMENT, "glow"},
        {{.width = 20000}, QN_ERROR_LIMIT, "across"},
    };
    qn_font *font = test_open_font(world, BARS);
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    for (size_t i = 0; i < QN_COUNT(cases); i++) {
        qn_text_style style = cases[i].style;
        style.font = font;
        qn_pixel_rect frame;
        assert_refused(world, qn_text_image_measure(layout, &style, "I", 1, NULL, &frame, &world->error),
                       cases[i].kind, cases[i].words);
    }
    assert_refused(world, qn_context_set_scale(world->context, 0, &world->error), QN_ERROR_LIMIT, "scale");
    qn_layout_destroy(layout);
    qn_font_release(font);
}

static void each_tag_draws_as_its_style_does(void **state) {
    static const struct {
        const char *text;
        qn_text_style style;
    } cases[] = {
        {"<s>Ag</s>", {.strike = true}},
        {"<outline=2, red>Ag</outline>", {.effects = {.outline = 2, .outline_color = {255, 0, 0, 255}}}},
        {"<glow=\"3,#00F\">Ag</glow>", {.effects = {.glow = 3, .glow_color = {0, 0, 255, 255}}}},
        {"<gradient=red,#00F>Ag</gradient>",
         {.effects = {.gradient_top = {255, 0, 0, 255}, .gradient_bottom = {0, 0, 255, 255}}}},
    };
    test_world *world = *state;
    qn_text_style tagged = {test_open_font(world, TEST_LATIN_FONT), .markup = true};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        qn_text_style styled = cases[i].style;
        styled.font = tagged.font;
        qn_image expected = test_letter(world, &styled, "Ag").image;
        qn_image image = test_letter(world, &tagged, cases[i].text).image;
        assert_true(image.width == expected.width && image.height == expected.height);
        assert_int_equal(test_count_differences(&image, &expected, 0), 0);
        qn_image_free(world->context, &image);
        qn_image_free(world->context, &expected);
    }
    qn_font_release(tagged.font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(each_tag_draws_as_its_style_does),
        FULL_TEST(an_outline_is_close_to_the_exact_offset),
        FULL_TEST(an_emoji_is_the_mean_of_its_picture_under_each_pixel),
        FULL_TEST(outlines_of_any_width_have_the_right_area),
        FULL_TEST(a_blurred_shadow_keeps_its_ink_and_its_place),
        FULL_TEST(no_outline_covers_a_fill_and_no_edge_is_cut),
        FULL_TEST(a_faded_image_is_its_opaque_picture_faded),
        FULL_TEST(a_translucent_span_of_an_image_fades_whole),
        FULL_TEST(translucent_shadows_of_neighbours_blend_once_in_an_image),
        FULL_TEST(an_underline_takes_every_effect),
        FULL_TEST(the_image_matches_the_draw_list_at_every_scale),
        FULL_TEST(glyphs_are_made_at_the_scale_and_lie_on_its_pixels),
        FULL_TEST(a_gradient_runs_down_each_line),
        FULL_TEST(distance_fields_stay_true_when_enlarged),
        FULL_TEST(a_bitmap_font_takes_effects_from_its_pixels),
        FULL_TEST(an_image_has_straight_alpha_and_a_background_on_request),
        FULL_TEST(what_is_absurd_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
