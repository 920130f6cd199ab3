/* The software renderer, against values worked out from GL's rules. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/geometry.h"
#include "support/pictures.h"

static const qn_blend normal = {0};
static const qn_blend additive = {QN_FACTOR_ONE, QN_FACTOR_ONE};

static qn_image render_one(test_world *world, qn_texture *texture, qn_placement placement,
                           qn_instance instance, int32_t side, float scale) {
    qn_draw_list *list = test_list(world);
    assert_ok(world, qn_draw_instances(list, texture, normal, &placement, &instance, 1, &world->error));
    qn_image image = test_render(world, list, side, side, scale);
    qn_draw_list_destroy(list);
    return image;
}

static qn_color texel(const qn_texture *texture, int x, int y) {
    const qn_texture_info *info = qn_texture_get_info(texture);
    return test_pixel(&(qn_image){(uint8_t *)info->pixels, info->width, info->height, info->format, true}, x,
                      y);
}

static void aligned_texels_are_copied_exactly(void **state) {
    test_world *world = *state;
    for (int round = 0; round < 48; round++) {
        qn_pixel_format format = round % 2 ? QN_PIXELS_ALPHA : QN_PIXELS_RGBA;
        bool turned = round / 2 % 2;
        int width = 1 + round / 4;
        int u = 2999 - (turned ? 5 : width);
        qn_texture *texture =
            test_noise(world, (qn_texture_info){.width = 2999, .height = 13, .format = format});
        qn_instance instance = test_instance(1, 2, u, 1, width, 5);
        instance.u |= turned ? QN_TURNED : 0;
        qn_image image = render_one(world, texture, test_placement(2, 1, 0, 1), instance, 16, 1);
        for (int y = -3; y < 13; y++) {
            for (int x = -3; x < 13; x++) {
                qn_color wanted = {0};
                if (x >= 0 && x < width && y >= 0 && y < 5)
                    wanted = turned ? texel(texture, u + 4 - y, 1 + x) : texel(texture, u + x, 1 + y);
                assert_pixel(&image, x + 3, y + 3, wanted);
            }
        }
        qn_image_free(world->context, &image);
        qn_texture_release(texture);
    }
}

static void filters_follow_gl_and_clamp_to_the_edge(void **state) {
    test_world *world = *state;
    static const uint8_t wanted[2][8] = {{0, 0, 25, 75, 125, 175, 200, 200},
                                         {0, 0, 0, 0, 200, 200, 200, 200}};
    for (qn_filter filter = QN_FILTER_LINEAR; filter <= QN_FILTER_NEAREST; filter++) {
        qn_texture_info info = {(uint8_t[]){0, 200}, 2, 1, QN_PIXELS_ALPHA, .filter = filter};
        qn_texture *texture = qn_texture_create(world->context, &info, NULL, &world->error);
        qn_image image =
            render_one(world, texture, test_placement(0, 0, 0, 2), test_instance(0, 0, 0, 0, 2, 1), 8, 2);
        for (int x = 0; x < 8; x++) {
            assert_int_equal(test_pixel(&image, x, 3).a, wanted[filter][x]);
            assert_int_equal(test_pixel(&image, x, 4).a, 0);
        }
        qn_image_free(world->context, &image);
        qn_texture_release(texture);
    }
}

static double factor_of(int factor, const uint8_t *source, const uint8_t *destination, int channel) {
    double values[] = {0, source[channel], source[3], destination[channel], destination[3]};
    double value = values[(factor - 1) / 2] / 255;
    return factor % 2 ? value : 1 - value;
}

static void every_pair_of_blend_factors_works(void **state) {
    test_world *world = *state;
    static const uint8_t under[4] = {200, 90, 10, 220};
    static const uint8_t over[4] = {120, 30, 150, 160};
    qn_draw_list *list = test_list(world);
    test_draw_rect(world, list, (qn_rect){0, 0, 11, 11}, (qn_color){200, 90, 10, 220}, normal);
    for (int x = QN_FACTOR_ZERO; x <= QN_FACTOR_ONE_MINUS_DST_ALPHA; x++)
        for (int y = QN_FACTOR_ZERO; y <= QN_FACTOR_ONE_MINUS_DST_ALPHA; y++)
            test_draw_rect(world, list, (qn_rect){x, y, 1, 1}, (qn_color){120, 30, 150, 160},
                           (qn_blend){x, y});
    qn_image image = test_render(world, list, 11, 11, 1);
    for (int x = 1; x < 11; x++) {
        for (int y = 1; y < 11; y++) {
            for (int i = 0; i < 4; i++) {
                double wanted =
                    over[i] * factor_of(x, over, under, i) + under[i] * factor_of(y, over, under, i);
                assert_true(fabs(image.pixels[(y * 11 + x) * 4 + i] - fmin(wanted, 255)) <= 1);
            }
        }
    }
    qn_image_free(world->context, &image);
    qn_draw_list_destroy(list);
}

/* Corners on quarter pixels put many pixel centres exactly on sides and corners. */
static void a_mesh_covers_each_pixel_once(void **state) {
    test_world *world = *state;
    qn_draw_list *list = test_list(world);
    for (int round = 0; round < 40; round++) {
        qn_vertex grid[49];
        for (int y = 0; y < 7; y++)
            for (int x = 0; x < 7; x++)
                grid[y * 7 + x] =
                    (qn_vertex){x * 8 - 6 + test_random(world, 12) / 4.0F,
                                y * 8 - 6 + test_random(world, 12) / 4.0F, .color = {1, 1, 1, 1}};
        qn_draw_list_clear(list);
        qn_transform turn = test_placement(16, -20, 45, 1).transform;
        if (round % 2)
            assert_ok(world, qn_draw_push_clip(list, (qn_rect){0, 0, 51, 51}, &turn, &world->error));
        for (uint32_t at = 0; at < 41; at++) {
            uint32_t indices[6] = {at, at + 1, at + 8, at, at + 7, at + 8};
            if (at % 7 < 6)
                assert_ok(world,
                          qn_draw_triangles(list, NULL, additive, grid, 49, indices, 6, &world->error));
        }
        qn_image image = test_render(world, list, 32, 32, 1);
        for (int i = 0; i < 32 * 32 * 4; i++)
            assert_int_equal(image.pixels[i], 1);
        qn_image_free(world->context, &image);
    }
    qn_draw_list_destroy(list);
}

static void top_and_left_edges_own_their_pixels(void **state) {
    test_world *world = *state;
    qn_image image =
        render_one(world, NULL, test_placement(0.5F, 0.5F, 0, 1), test_instance(0, 0, 0, 0, 2, 2), 3, 1);
    for (int i = 0; i < 9; i++)
        assert_int_equal(test_pixel(&image, i % 3, i / 3).a, i % 3 < 2 && i / 3 < 2 ? 255 : 0);
    qn_image_free(world->context, &image);
}

static void corner_colours_are_interpolated(void **state) {
    test_world *world = *state;
    qn_draw_list *list = test_list(world);
    qn_vertex corners[3] = {{0, 0, .color = {0, 0, 200, 255}},
                            {10, 0, .color = {200, 0, 0, 255}},
                            {0, 10, .color = {0, 200, 0, 255}}};
    assert_ok(world,
              qn_draw_triangles(list, NULL, normal, corners, 3, (uint32_t[]){0, 1, 2}, 3, &world->error));
    qn_image image = test_render(world, list, 10, 10, 1);
    assert_pixel(&image, 0, 0, {10, 10, 180, 255});
    assert_pixel(&image, 5, 2, {110, 50, 40, 255});
    assert_pixel(&image, 6, 6, {0});
    qn_image_free(world->context, &image);
    qn_draw_list_destroy(list);
}

static void fields_stay_sharp_and_take_spread_and_softness(void **state) {
    test_world *world = *state;
    for (int round = 0; round < 6; round++) {
        qn_texture *texture = test_disc_field(world, round % 2 ? QN_FIELD_MSDF : QN_FIELD_SDF);
        qn_placement placement = test_placement(0, 0, 0, 4);
        placement.spread = round < 2 ? 0 : 2 * 256;
        placement.softness = round < 4 ? 0 : 3 * 256;
        qn_image image = render_one(world, texture, placement, test_instance(0, 0, 0, 0, 32, 32), 128, 1);
        for (int x = 0; x < 128; x++) {
            double inside = 32 + placement.spread / 64.0 - hypot(x - 63.5, 0.5);
            double wanted = fmax(0, fmin(inside / (1 + placement.softness / 64.0) + 0.5, 1));
            assert_true(fabs(test_pixel(&image, x, 64).a / 255.0 - wanted) < 0.15);
        }
        qn_image_free(world->context, &image);

        /* Neither shrinking nor too much spread may show the quad. */
        placement = test_placement(0.4F, 0.4F, 0, round < 2 ? 0.05F : 1);
        placement.spread = INT16_MAX;
        image = render_one(world, texture, placement, test_instance(0, 0, 0, 0, 32, 32), 32, 1);
        assert_pixel(&image, 0, 0, {0});
        qn_image_free(world->context, &image);
        qn_texture_release(texture);
    }
}

static float wild_number(test_world *world) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e20F, -1e9F, 1e-30F, 0};
    uint32_t pick = test_random(world, 40);
    return pick < QN_COUNT(wild) ? wild[pick] : test_random(world, 400) / 10.0F - 10;
}

static qn_transform wild_transform(test_world *world) {
    float parts[6];
    for (int i = 0; i < 6; i++)
        parts[i] = wild_number(world);
    return (qn_transform){parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]};
}

/* Reads out of bounds are for the sanitizers to find. */
static void wild_input_stays_inside_its_scissor(void **state) {
    test_world *world = *state;
    qn_texture *textures[] = {
        test_noise(world, (qn_texture_info){.width = 3, .height = 5, .format = QN_PIXELS_ALPHA}),
        test_noise(world, (qn_texture_info){.width = 5, .height = 1, .format = QN_PIXELS_RGBA}),
        test_disc_field(world, QN_FIELD_MSDF)};
    qn_draw_list *list = test_list(world);
    assert_ok(world, qn_draw_push_clip(list, (qn_rect){1, 1, 29, 29}, NULL, &world->error));
    for (int round = 0; round < 3000; round++) {
        qn_transform turn = wild_transform(world);
        assert_ok(world,
                  qn_draw_push_clip(list, (qn_rect){0, 0, 40, 40}, round % 2 ? &turn : NULL, &world->error));
        qn_placement placement = {round % 5 ? wild_transform(world) : QN_IDENTITY, QN_WHITE,
                                  (int16_t)(round * 99), (uint16_t)(round * 77)};
        qn_instance instance = test_instance(0, 0, round % 7, round % 11, round % 13, round % 17);
        for (uint32_t damage = test_random(world, 3); damage; damage--)
            ((uint8_t *)&instance)[test_random(world, sizeof instance)] = (uint8_t)test_random(world, 256);
        assert_ok(world, qn_draw_instances(list, textures[round % 3], normal, &placement, &instance, 1,
                                           &world->error));
        qn_vertex corners[3];
        for (int i = 0; i < 3; i++) {
            qn_transform numbers = wild_transform(world);
            corners[i] = (qn_vertex){numbers.a, numbers.b, numbers.c, numbers.d, {i * 99, 9, 9, 255}};
        }
        assert_ok(world, qn_draw_triangles(list, textures[round % 3], normal, corners, 3,
                                           (uint32_t[]){0, 1, 2}, 3, &world->error));
        qn_draw_pop_clip(list);
    }
    test_draw_rect(world, list, (qn_rect){-1e9F, -1e9F, 2e9F, 2e9F}, QN_WHITE, normal);
    qn_image image = test_render(world, list, 31, 31, 1);
    for (int i = 0; i < 31 * 31; i++)
        assert_int_equal(test_pixel(&image, i % 31, i / 31).r, i % 31 % 30 && i / 31 % 30 ? 255 : 0);
    qn_image_free(world->context, &image);
    qn_draw_list_destroy(list);
    for (size_t i = 0; i < QN_COUNT(textures); i++)
        qn_texture_release(textures[i]);
}

static void what_cannot_be_drawn_is_refused(void **state) {
    test_world *world = *state;
    qn_draw_list *list = test_list(world);
    qn_image image = test_render(world, list, 2, 2, 0);
    assert_refused(world, qn_render(list, &image, &(qn_render_options){.scale = NAN}, &world->error),
                   QN_ERROR_ARGUMENT, "scale");
    qn_texture_info info = {.width = 1, .height = 1, .format = QN_PIXELS_RGBA, .host = 7};
    qn_texture *texture = qn_texture_create(world->context, &info, NULL, &world->error);
    assert_ok(world, qn_draw_instances(list, texture, normal, &(qn_placement){0}, &(qn_instance){0}, 1,
                                       &world->error));
    assert_refused(world, qn_render(list, &image, NULL, &world->error), QN_ERROR_UNSUPPORTED,
                   "only the host");
    qn_image_unpremultiply(&image);
    assert_refused(world, qn_render(list, &image, NULL, &world->error), QN_ERROR_ARGUMENT, "premultiplied");
    qn_texture_release(texture);
    qn_image_free(world->context, &image);
    qn_draw_list_destroy(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(aligned_texels_are_copied_exactly),
        CORE_TEST(filters_follow_gl_and_clamp_to_the_edge),
        CORE_TEST(every_pair_of_blend_factors_works),
        CORE_TEST(a_mesh_covers_each_pixel_once),
        CORE_TEST(top_and_left_edges_own_their_pixels),
        CORE_TEST(corner_colours_are_interpolated),
        CORE_TEST(fields_stay_sharp_and_take_spread_and_softness),
        CORE_TEST(wild_input_stays_inside_its_scissor),
        CORE_TEST(what_cannot_be_drawn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
