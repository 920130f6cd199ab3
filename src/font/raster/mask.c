/* A mask is framed with as much blank as an effect reaches, so the kernels can treat it as one long row:
 * a neighbour is a fixed offset away, and what wraps around the side is blank. */
#include "font/raster/mask.h"

#include <math.h>
#include <quoin/limits.h>

#include "base/simd.h"

enum {
    STRIDE = 64,         /* pixels in one step of a sweep */
    WIDEST_SWEEP = 8,    /* more is done in several, so that time is linear in the reach */
    EDGE_REACH = 2,      /* of the sweep that finds the distances beside an edge */
    MOST_RINGS = 45,     /* within WIDEST_SWEEP */
    FAINTEST_SHAPE = 48, /* the alpha below which art is a haze, such as its own shadow */
    MOST_BLUR_TAPS = 2 * QN_MAX_EFFECT_PIXELS,
};

/* At a corner or a stroke's end, coverage understates how far the ink reaches on a slant. This much more
 * gives the least error against exact offsets of Latin and Chinese glyphs. */
#define OFF_AXIS_REACH 0.08F

int32_t qn_grow_margin(float radius) {
    return (int32_t)ceilf(radius);
}

/* At 2.5 deviations, under 1% of the ink is left. */
int32_t qn_blur_margin(float blur) {
    return (int32_t)ceilf(blur * 1.25F);
}

int32_t qn_field_margin(float range) {
    return (int32_t)ceilf(range / 2);
}

void qn_mask_scratch_free(qn_mask_scratch *scratch) {
    qn_array_free(scratch->context, &scratch->framed);
    qn_array_free(scratch->context, &scratch->result);
    qn_array_free(scratch->context, &scratch->inside);
    qn_array_free(scratch->context, &scratch->blurring);
}

/* A mask with its margin, and blank memory before and after it for sweeps to read. */
typedef struct frame {
    uint8_t *pixels;
    int32_t width, height;
    size_t size; /* rounded up to whole steps */
} frame;

/* `place` has the frame's size, and the mask's position in it. */
static bool make_frame_at(qn_mask_scratch *scratch, const qn_image *mask, qn_pixel_rect place, frame *made,
                          qn_error *error) {
    int32_t width = place.width;
    int32_t height = place.height;
    size_t size = ((size_t)width * (size_t)height + STRIDE - 1) / STRIDE * STRIDE;
    size_t apron = (size_t)QN_MIN(place.x + EDGE_REACH, WIDEST_SWEEP) * ((size_t)width + 1);
    if (!qn_array_reserve(scratch->context, &scratch->framed, size + 2 * apron, error))
        return false;
    memset(scratch->framed.items, 0, size + 2 * apron);
    *made = (frame){scratch->framed.items + apron, width, height, size};
    for (int32_t y = 0; y < mask->height; y++) {
        uint8_t *to = made->pixels + (size_t)(y + place.y) * (size_t)width + place.x;
        const uint8_t *from = mask->pixels + (size_t)y * (size_t)mask->width * mask->format;
        if (mask->format == QN_PIXELS_ALPHA)
            memcpy(to, from, (size_t)mask->width);
        else
            for (int32_t x = 0; x < mask->width; x++)
                to[x] = from[4 * x + 3] < FAINTEST_SHAPE ? 0 : from[4 * x + 3];
    }
    /* Only now, since the mask may be the last result. */
    return qn_array_reserve(scratch->context, &scratch->result, size, error);
}

static bool make_frame(qn_mask_scratch *scratch, const qn_image *mask, int32_t margin, frame *made,
                       qn_error *error) {
    qn_pixel_rect place = {margin, margin, mask->width + 2 * margin, mask->height + 2 * margin};
    return make_frame_at(scratch, mask, place, made, error);
}

static qn_image result_of(const qn_mask_scratch *scratch, const frame *source) {
    return (qn_image){scratch->result.items, source->width, source->height, QN_PIXELS_ALPHA, true};
}

/* ---- Sweeps: each pixel takes the most that any inked neighbour offers it ---- */

/* The neighbours at one distance. Each offers its value, raised by `gain` if it has ink, less `loss`. */
typedef struct ring {
    ptrdiff_t offsets[4]; /* and their opposites */
    int count;
    uint8_t gain, loss;
} ring;

typedef struct brush {
    ring rings[MOST_RINGS];
    int count;
} brush;

static uint8_t to_byte(float value) {
    return (uint8_t)(QN_MIN(QN_MAX(value, 0), 255) + 0.5F);
}

/* A neighbour offers `slope` levels less for each pixel by which it is farther than `radius`. */
static void make_brush(brush *made, int32_t reach, ptrdiff_t width, float radius, float slope) {
    made->count = 0;
    for (int32_t a = 0; a <= reach; a++) {
        for (int32_t b = 0; b <= a; b++) {
            float offer = (radius - sqrtf((float)(a * a + b * b)) + (b ? OFF_AXIS_REACH : 0)) * slope;
            if (offer <= -255)
                continue;
            made->rings[made->count++] = (ring){
                .offsets = {b * width + a, a * width - b, a * width + b, b * width - a},
                .count = b == 0 || b == a ? 2 : 4,
                .gain = to_byte(offer),
                .loss = to_byte(-offer),
            };
        }
    }
}

QN_ALWAYS_INLINE qn_u8x16 either_way(const uint8_t *at, ptrdiff_t offset) {
    return qn_max_u8x16(qn_load16(at + offset), qn_load16(at - offset));
}

static void sweep(const frame *source, const brush *with, uint8_t *out) {
    for (size_t i = 0; i < source->size; i += STRIDE) {
        qn_u8x16 best[STRIDE / 16] = {{0}};
        for (const ring *r = with->rings; r < with->rings + with->count; r++) {
            qn_u8x16 gain = (qn_u8x16){0} + r->gain;
            qn_u8x16 loss = (qn_u8x16){0} + r->loss;
#pragma GCC unroll 4
            for (size_t lane = 0; lane < STRIDE / 16; lane++) {
                const uint8_t *at = source->pixels + i + 16 * lane;
                qn_u8x16 most = qn_max_u8x16(either_way(at, r->offsets[0]), either_way(at, r->offsets[1]));
                if (r->count == 4)
                    most = qn_max_u8x16(
                        most, qn_max_u8x16(either_way(at, r->offsets[2]), either_way(at, r->offsets[3])));
                if (r->gain)
                    most = qn_add_saturated(most, gain & ~(qn_u8x16)(most == 0));
                best[lane] = qn_max_u8x16(best[lane], qn_subtract_saturated(most, loss));
            }
        }
        memcpy(out + i, best, STRIDE);
    }
}

bool qn_mask_grow(qn_mask_scratch *scratch, qn_image *mask, float radius, qn_error *error) {
    frame source;
    if (!make_frame(scratch, mask, qn_grow_margin(radius), &source, error))
        return false;
    for (;;) {
        float step = QN_MIN(radius, WIDEST_SWEEP);
        brush with;
        make_brush(&with, qn_grow_margin(step), source.width, step, 255);
        sweep(&source, &with, scratch->result.items);
        radius -= step;
        if (radius <= 0)
            break;
        memcpy(source.pixels, scratch->result.items, source.size);
    }
    *mask = result_of(scratch, &source);
    return true;
}

/* ---- Distance fields ---- */

/* Carries the values in `work` for `reach` pixels, falling as distances do. */
static void carry(const frame *work, int32_t reach, float range, uint8_t *out) {
    int32_t step = QN_MIN(reach, WIDEST_SWEEP);
    brush with;
    make_brush(&with, step, work->width, 0, 255 / range);
    for (int32_t reached = step;; reached += step) {
        sweep(work, &with, out);
        if (reached >= reach)
            break;
        memcpy(work->pixels, out, work->size);
    }
}

/* What the distances start from. */
typedef enum seeding {
    FROM_COVERAGE, /* a pixel's centre lies about its coverage less a half inside the edge */
    FROM_FIELD,    /* which is right only within half a pixel of the edge */
} seeding;

/* With `flip` at 255, inside and outside change places. */
static void seed(const frame *work, const uint8_t *given, seeding how, uint8_t flip, float range) {
    uint16_t slope = (uint16_t)(256 / range + 0.5F);
    uint16_t base = (uint16_t)(128 * 256 - slope * 255 / 2);
    qn_u8x16 half_a_pixel_in = (qn_u8x16){0} + (uint8_t)((base + slope * 255) >> 8);
    for (size_t i = 0; i < work->size; i += 16) {
        qn_u8x16 values = qn_load16(given + i) ^ flip;
        if (how == FROM_FIELD)
            values -= qn_subtract_saturated(values, half_a_pixel_in);
        else
            values = qn_narrow((qn_widen_low(values) * slope + base) >> 8,
                               (qn_widen_high(values) * slope + base) >> 8) &
                     ~(qn_u8x16)(values == 0);
        qn_store16(work->pixels + i, values);
    }
}

/* Carries distances outward and then inward from what `work` holds. Past `reach` they are 0 or 255. */
static bool find_distances(qn_mask_scratch *scratch, const frame *work, seeding how, int32_t reach,
                           float range, qn_error *error) {
    if (!qn_array_reserve(scratch->context, &scratch->inside, 2 * work->size, error))
        return false;
    uint8_t *inside = scratch->inside.items;
    uint8_t *given = memcpy(inside + work->size, work->pixels, work->size);
    uint8_t *field = scratch->result.items;
    seed(work, given, how, 0, range);
    carry(work, reach, range, field);
    seed(work, given, how, 255, range);
    carry(work, reach, range, inside);
    uint8_t least_inside = how == FROM_FIELD ? 128 : 255;
    for (size_t i = 0; i < work->size; i += 16) {
        qn_u8x16 within = (qn_u8x16)(qn_load16(given + i) >= least_inside);
        qn_store16(field + i, (within & ~qn_load16(inside + i)) | (~within & qn_load16(field + i)));
    }
    return true;
}

static bool spread_field(qn_mask_scratch *scratch, qn_image *mask, seeding how, int32_t margin, float range,
                         qn_error *error) {
    frame work;
    if (!make_frame(scratch, mask, margin, &work, error) ||
        !find_distances(scratch, &work, how, qn_field_margin(range), range, error))
        return false;
    *mask = result_of(scratch, &work);
    return true;
}

bool qn_mask_to_field(qn_mask_scratch *scratch, qn_image *mask, float range, qn_error *error) {
    return spread_field(scratch, mask, FROM_COVERAGE, qn_field_margin(range), range, error);
}

/* The sums of neighbouring bytes. */
QN_ALWAYS_INLINE qn_u16x8 add_pairs(const uint8_t *at) {
    qn_u16x8 pairs = (qn_u16x8)qn_load16(at);
    return (pairs & 0xFF) + (pairs >> 8);
}

/* Only the edge needs the mask's full size: one sweep there, and the rest after halving. */
bool qn_mask_to_half_field(qn_mask_scratch *scratch, qn_image *mask, int32_t left, int32_t top, float range,
                           qn_error *error) {
    int32_t width = (mask->width + left + 1) / 2 + 2;
    int32_t height = (mask->height + top + 1) / 2 + 2;
    frame work;
    if (!make_frame_at(scratch, mask, (qn_pixel_rect){2 + left, 2 + top, 2 * width, 2 * height}, &work,
                       error) ||
        !find_distances(scratch, &work, FROM_COVERAGE, EDGE_REACH, 2 * range, error))
        return false;
    /* Read from the frame, whose apron leaves room for vectors to run over. */
    const uint8_t *fine = memcpy(work.pixels, scratch->result.items, work.size);
    for (size_t y = 0; y < (size_t)height; y++) {
        for (size_t x = 0; x < (size_t)width; x += 8) {
            const uint8_t *at = fine + 2 * y * (size_t)work.width + 2 * x;
            qn_u16x8 means = (add_pairs(at) + add_pairs(at + work.width) + 2) >> 2;
            qn_store16(scratch->result.items + y * (size_t)width + x, qn_narrow(means, means));
        }
    }
    *mask = (qn_image){scratch->result.items, width, height, QN_PIXELS_ALPHA, true};
    return spread_field(scratch, mask, FROM_FIELD, qn_field_margin(range) - 1, range, error);
}

/* ---- Blur ---- */

static void make_gaussian(float blur, int32_t reach, float *weights) {
    float sum = 0;
    for (int32_t i = 0; i <= reach; i++) {
        float deviations = 2 * (float)i / QN_MAX(blur, 0.01F);
        weights[i] = expf(-deviations * deviations / 2);
        sum += i ? 2 * weights[i] : weights[i];
    }
    for (int32_t i = 0; i <= reach; i++)
        weights[i] /= sum;
}

static void convolve(const float *from, size_t size, ptrdiff_t step, const float *weights, int32_t reach,
                     float *to) {
    for (size_t i = 0; i < size; i += 4) {
        const float *at = from + i;
        qn_f32x4 sum = (qn_f32x4)qn_load16(at) * weights[0];
        for (int32_t tap = 1; tap <= reach; tap++)
            sum +=
                ((qn_f32x4)qn_load16(at + tap * step) + (qn_f32x4)qn_load16(at - tap * step)) * weights[tap];
        qn_store16(to + i, (qn_u8x16)sum);
    }
}

bool qn_mask_blur(qn_mask_scratch *scratch, qn_image *mask, float blur, qn_error *error) {
    int32_t reach = qn_blur_margin(blur);
    frame source;
    if (!make_frame(scratch, mask, reach, &source, error))
        return false;
    size_t apron = (size_t)reach * (size_t)source.width;
    size_t total = 2 * source.size + 3 * apron;
    if (!qn_array_reserve(scratch->context, &scratch->blurring, total, error))
        return false;
    memset(scratch->blurring.items, 0, total * sizeof(float));
    float *values = scratch->blurring.items + apron;
    float *across = values + source.size + apron;
    float weights[MOST_BLUR_TAPS];
    make_gaussian(blur, reach, weights);
    for (size_t i = 0; i < source.size; i++)
        values[i] = source.pixels[i];
    convolve(values, source.size, 1, weights, reach, across);
    convolve(across, source.size, source.width, weights, reach, values);
    for (size_t i = 0; i < source.size; i++)
        scratch->result.items[i] = (uint8_t)(values[i] + 0.5F);
    *mask = result_of(scratch, &source);
    return true;
}
