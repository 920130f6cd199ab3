/* Outlines, blurs and distance fields of shapes whose distances are known exactly. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "font/raster/mask.h"
#include "support/support.h"

enum {
    WIDTH = 61,
    HEIGHT = 47,
    SAMPLES = 8, /* across a pixel */
};

/* A box with round corners, turned by the angle whose cosine and sine are given. */
static const struct {
    double x, y, half_width, half_height, corner, cosine, sine;
} shapes[] = {
    {17, 14, 12, 3, 0, 0.8, 0.6},
    {35, 40, 23, 1.2, 0, 399.0 / 401, 40.0 / 401},
    {48.3, 12.6, 0, 0, 10.5, 1, 0},
    {4.2, 41.9, 0, 0, 2.2, 1, 0},
};

/* Negative inside. */
static double distance_at(double x, double y) {
    double least = INFINITY;
    for (size_t i = 0; i < QN_COUNT(shapes); i++) {
        double dx = x - shapes[i].x, dy = y - shapes[i].y;
        double u = fabs(dx * shapes[i].cosine + dy * shapes[i].sine) - shapes[i].half_width;
        double v = fabs(dy * shapes[i].cosine - dx * shapes[i].sine) - shapes[i].half_height;
        least = fmin(least, (u > 0 && v > 0 ? sqrt(u * u + v * v) : fmax(u, v)) - shapes[i].corner);
    }
    return least;
}

/* The pixels last until the next call with that scale, which is 1 or 2. */
static qn_image draw_shapes(int32_t scale) {
    static uint8_t pixels[2][4 * WIDTH * HEIGHT];
    qn_image mask = {pixels[scale - 1], WIDTH * scale, HEIGHT * scale, QN_PIXELS_ALPHA, true};
    for (int32_t y = 0; y < mask.height; y++) {
        for (int32_t x = 0; x < mask.width; x++) {
            int inside = 0;
            for (int v = 0; v < SAMPLES; v++)
                for (int u = 0; u < SAMPLES; u++)
                    inside +=
                        distance_at((x + (u + 0.5) / SAMPLES) / scale, (y + (v + 0.5) / SAMPLES) / scale) < 0;
            mask.pixels[y * mask.width + x] = (uint8_t)(inside * 255 / (SAMPLES * SAMPLES));
        }
    }
    return mask;
}

/* How far a result's edge or levels lie from the exact ones, in pixels. */
typedef struct deviation {
    double mean, worst;
} deviation;

/* The result should fall from 255 to 0 over `range` pixels, and be half way at `radius` from the shapes. */
static deviation compare_distances(const qn_image *result, double radius, double range) {
    int32_t margin = (result->width - WIDTH) / 2;
    deviation found = {0};
    size_t count = 0;
    for (int32_t y = 0; y < result->height; y++) {
        for (int32_t x = 0; x < result->width; x++) {
            double exact = 0.5 + (radius - distance_at(x - margin + 0.5, y - margin + 0.5)) / range;
            double off =
                fabs(fmin(fmax(exact, 0), 1) - result->pixels[y * result->width + x] / 255.0) * range;
            count += exact > 0 && exact < 1;
            found.mean += off;
            found.worst = fmax(found.worst, off);
        }
    }
    found.mean /= (double)count;
    return found;
}

static void outlines_are_round_and_even_at_every_radius(void **state) {
    test_world *world = *state;
    static const float radii[] = {1, 2.5F, 4, 4.1F, 4.8F, 6, 8, 8.5F, 13, 16, 23.7F, 32, 33, 64, 100, 128};
    qn_mask_scratch scratch = {.context = world->context};
    qn_image drawn = draw_shapes(1);
    for (size_t i = 0; i < QN_COUNT(radii); i++) {
        qn_image mask = drawn;
        assert_ok(world, qn_mask_grow(&scratch, &mask, radii[i], &world->error));
        deviation off = compare_distances(&mask, radii[i], 1);
        assert_true(off.mean < (radii[i] < 20 ? 0.085 : 0.15) && off.worst < 0.5);
    }
    qn_mask_scratch_free(&scratch);
}

static void fields_hold_true_distances_in_every_range(void **state) {
    test_world *world = *state;
    static const float ranges[] = {2, 5, 8, 11, 16, 32, 64, 128};
    qn_mask_scratch scratch = {.context = world->context};
    qn_image drawn = draw_shapes(1), doubled = draw_shapes(2);
    for (size_t i = 0; i < QN_COUNT(ranges); i++) {
        qn_image mask = drawn;
        assert_ok(world, qn_mask_to_field(&scratch, &mask, ranges[i], &world->error));
        deviation off = compare_distances(&mask, 0, ranges[i]);
        mask = doubled;
        assert_ok(world, qn_mask_to_half_field(&scratch, &mask, 0, 0, ranges[i], &world->error));
        deviation halved = compare_distances(&mask, 0, ranges[i]);
        double level = ranges[i] / 255.0;
        assert_true(fmax(off.mean, halved.mean) < 0.04 + 0.75 * level);
        assert_true(fmax(off.worst, halved.worst) < 0.42 + 1.6 * level);
    }
    qn_mask_scratch_free(&scratch);
}

/* Gives the transpose of the blurred rows, with `margin` more at both ends of each. Frees `values`. */
static double *blur_and_transpose(double *values, int32_t width, int32_t height, int32_t margin,
                                  double blur) {
    double *blurred = calloc((size_t)(width + 2 * margin) * (size_t)height, sizeof *blurred);
    double total = 0;
    for (int32_t i = -2 * margin; i <= 2 * margin; i++)
        total += exp(-2.0 * i * i / (blur * blur));
    for (int32_t to = 0; to < width + 2 * margin; to++) {
        for (int32_t x = 0; x < width; x++) {
            double weight = exp(-2 * pow((to - margin - x) / blur, 2)) / total;
            for (int32_t y = 0; y < height; y++)
                blurred[to * height + y] += weight * values[y * width + x];
        }
    }
    free(values);
    return blurred;
}

static double worst_blur_error(test_world *world, qn_image mask, float blur) {
    int32_t margin = qn_blur_margin(blur);
    double *exact = calloc((size_t)mask.width * (size_t)mask.height, sizeof *exact);
    for (int32_t i = 0; i < mask.width * mask.height; i++)
        exact[i] = mask.pixels[i];
    exact = blur_and_transpose(exact, mask.width, mask.height, margin, blur);
    exact = blur_and_transpose(exact, mask.height, mask.width + 2 * margin, margin, blur);
    qn_mask_scratch scratch = {.context = world->context};
    assert_ok(world, qn_mask_blur(&scratch, &mask, blur, &world->error));
    double worst = 0;
    for (int32_t i = 0; i < mask.width * mask.height; i++)
        worst = fmax(worst, fabs(exact[i] - mask.pixels[i]));
    qn_mask_scratch_free(&scratch);
    free(exact);
    return worst;
}

static void blurs_are_gaussian_at_every_radius(void **state) {
    static const float blurs[] = {0.001F, 0.5F, 1, 2, 4, 4.9F, 5, 7.5F, 10, 16, 31, 64, 128};
    qn_image drawn = draw_shapes(2);
    uint8_t dot = 255;
    for (size_t i = 0; i < QN_COUNT(blurs); i++) {
        double worst =
            fmax(worst_blur_error(*state, drawn, blurs[i]),
                 worst_blur_error(*state, (qn_image){&dot, 1, 1, QN_PIXELS_ALPHA, true}, blurs[i]));
        assert_true(worst < 3);
    }
}

/* A wide blur works on a few of the rows, which must not show as bands. */
static void a_blur_leaves_solid_ink_solid(void **state) {
    test_world *world = *state;
    static uint8_t solid[256 * 256];
    memset(solid, 255, sizeof solid);
    qn_mask_scratch scratch = {.context = world->context};
    for (int halves = 1; halves <= 160; halves += 1 + halves / 16) {
        qn_image mask = {solid, 256, 256, QN_PIXELS_ALPHA, true};
        int32_t margin = qn_blur_margin((float)halves / 2);
        assert_ok(world, qn_mask_blur(&scratch, &mask, (float)halves / 2, &world->error));
        for (int32_t y = 3 * margin; y < mask.height - 3 * margin; y++)
            assert_int_equal(mask.pixels[y * mask.width + mask.width / 2], 255);
    }
    qn_mask_scratch_free(&scratch);
}

static void a_wide_field_is_true_deep_inside(void **state) {
    test_world *world = *state;
    static uint8_t solid[140 * 140];
    qn_image mask = {memset(solid, 255, sizeof solid), 140, 140, QN_PIXELS_ALPHA, true};
    qn_mask_scratch scratch = {.context = world->context};
    assert_ok(world, qn_mask_to_field(&scratch, &mask, 128, &world->error));
    const uint8_t *middle = mask.pixels + (ptrdiff_t)mask.height / 2 * mask.width;
    for (int32_t x = 0; x < 128; x++)
        assert_true(fabs(middle[x] - (x + 0.5) * 255 / 128) <= 2.5);
    qn_mask_scratch_free(&scratch);
}

static bool halve(qn_mask_scratch *scratch, qn_image *mask, float range, qn_error *error) {
    return qn_mask_to_half_field(scratch, mask, mask->width & 1, mask->height & 1, range, error);
}

static bool (*const effects[])(qn_mask_scratch *, qn_image *, float,
                               qn_error *) = {qn_mask_grow, qn_mask_blur, qn_mask_to_field, halve};

/* The kernels read a mask as one long row, so ink at one side could come back in at the other. */
static void ink_does_not_wrap_around_a_mask_of_any_size(void **state) {
    test_world *world = *state;
    enum {
        GAP = 200
    };
    static uint8_t pixels[40 * (40 + GAP)];
    for (uint32_t round = 0; round < 200; round++) {
        int32_t width = 1 + (int32_t)test_random(world, 40), height = 1 + (int32_t)test_random(world, 40);
        float reach = 2 + (float)test_random(world, round % 8 < 4 ? 100 : 1261) / 10;
        qn_image tight = {pixels, width, height, QN_PIXELS_ALPHA, true};
        for (int32_t i = 0; i < width * height; i++)
            pixels[i] =
                (uint8_t)(test_random(world, 3) ? 255 * test_random(world, 2) : test_random(world, 256));
        qn_image loose = {calloc(sizeof pixels, 1), width + GAP, height, QN_PIXELS_ALPHA, true};
        uint8_t *padded = loose.pixels;
        qn_mask_copy(&tight, (qn_pixel_rect){0, 0, loose.width, height}, 0, padded);
        qn_mask_scratch first = {.context = world->context}, second = first;
        assert_ok(world, effects[round % 4](&first, &tight, reach, &world->error) &&
                             effects[round % 4](&second, &loose, reach, &world->error));
        for (ptrdiff_t y = 0; y < tight.height; y++)
            assert_memory_equal(tight.pixels + y * tight.width, loose.pixels + y * loose.width, tight.width);
        qn_mask_scratch_free(&first);
        qn_mask_scratch_free(&second);
        free(padded);
    }
}

static void every_platform_gives_the_same_bytes(void **state) {
    test_world *world = *state;
    static const float reaches[] = {2.3F, 7, 41.5F};
    qn_mask_scratch scratch = {.context = world->context};
    qn_image drawn = draw_shapes(1);
    uint32_t hash = 0;
    for (size_t i = 0; i < QN_COUNT(effects) * QN_COUNT(reaches); i++) {
        qn_image mask = drawn;
        assert_ok(world, effects[i % 4](&scratch, &mask, reaches[i / 4], &world->error));
        for (int32_t at = 0; at < mask.width * mask.height; at++)
            hash = hash * 31 + mask.pixels[at];
    }
    assert_int_equal(hash, 0xD95CADE4);
    qn_mask_scratch_free(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(outlines_are_round_and_even_at_every_radius),
        CORE_TEST(fields_hold_true_distances_in_every_range),
        CORE_TEST(blurs_are_gaussian_at_every_radius),
        CORE_TEST(a_blur_leaves_solid_ink_solid),
        CORE_TEST(a_wide_field_is_true_deep_inside),
        CORE_TEST(ink_does_not_wrap_around_a_mask_of_any_size),
        CORE_TEST(every_platform_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
