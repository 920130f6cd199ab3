/* A mask is framed with as much blank as an effect reaches, so the kernels can treat it as one long row:
 * a neighbour is a fixed offset away, and what wraps around the side is blank. */
#include "font/raster/mask.h"

#include <math.h>
#include <quoin/limits.h>

#include "base/simd.h"

enum {
    STRIDE = 64,         /* pixels in one step of a sweep */
    FIRST_REACH = 4,     /* of the sweep that visits every neighbour */
    EDGE_REACH = 2,      /* of the sweep that finds the distances beside an edge */
    MOST_RINGS = 32,     /* in a sweep, up to QN_MAX_EFFECT_PIXELS */
    FAINTEST_SHAPE = 48, /* the alpha below which art is a haze, such as its own shadow */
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
    qn_array_free(scratch->context, &scratch->blurring);
}

/* A mask with its margin, and blank memory before and after it for sweeps to read. */
typedef struct frame {
    uint8_t *pixels;
    int32_t width, height;
    size_t size; /* rounded up to whole steps */
} frame;

void qn_mask_copy(const qn_image *mask, qn_pixel_rect place, uint8_t faintest, uint8_t *to) {
    int32_t left = QN_MAX(-place.x, 0);
    int32_t count = QN_MIN(mask->width, place.width - place.x) - left;
    int32_t end = count > 0 ? QN_MIN(mask->height, place.height - place.y) : 0;
    for (int32_t y = QN_MAX(-place.y, 0); y < end; y++) {
        uint8_t *row = to + (ptrdiff_t)(y + place.y) * place.width + place.x + left;
        const uint8_t *from = mask->pixels + ((ptrdiff_t)y * mask->width + left) * (ptrdiff_t)mask->format;
        if (mask->format == QN_PIXELS_ALPHA)
            memcpy(row, from, (size_t)count);
        else
            for (int32_t x = 0; x < count; x++)
                row[x] = from[4 * x + 3] < faintest ? 0 : from[4 * x + 3];
    }
}

static bool make_frame(qn_mask_scratch *scratch, const qn_image *mask, qn_pixel_rect place, frame *made,
                       qn_error *error) {
    size_t size = ((size_t)place.width * (size_t)place.height + STRIDE - 1) / STRIDE * STRIDE;
    size_t apron = (size_t)(place.x / 2 + FIRST_REACH + 1) * ((size_t)place.width + 1);
    if (!qn_array_reserve(scratch->context, &scratch->framed, size + 2 * apron, error))
        return false;
    memset(scratch->framed.items, 0, size + 2 * apron);
    *made = (frame){scratch->framed.items + apron, place.width, place.height, size};
    qn_mask_copy(mask, place, FAINTEST_SHAPE, made->pixels);
    /* Only now, since the mask may be the last result. A vector may run over the end. */
    return qn_array_reserve(scratch->context, &scratch->result, size + 16, error);
}

static qn_pixel_rect around(const qn_image *mask, int32_t margin) {
    return (qn_pixel_rect){margin, margin, mask->width + 2 * margin, mask->height + 2 * margin};
}

static bool take_result(const qn_mask_scratch *scratch, int32_t width, int32_t height, qn_image *mask) {
    *mask = (qn_image){scratch->result.items, width, height, QN_PIXELS_ALPHA, true};
    return true;
}

/* ---- Sweeps: each pixel takes the most that any inked neighbour offers it ---- */

/* Four neighbours, a quarter turn apart. Each offers its value, plus `gain` if it has ink, less `loss`. */
typedef struct ring {
    qn_u8x16 gain, loss;
    ptrdiff_t offsets[2]; /* and their opposites */
} ring;

/* Adds those `a` pixels along one axis and `b` along the other. Past `radius` they offer less. */
static ring *add_rings(ring *end, ptrdiff_t width, int32_t a, int32_t b, float radius, float range) {
    float offer = (radius - sqrtf((float)(a * a + b * b))) * 255 / range;
    qn_u8x16 none = {0}, levels = none + (uint8_t)(QN_MIN(fabsf(offer), 255) + 0.5F);
    end[0] = end[1] =
        (ring){offer > 0 ? levels : none, offer > 0 ? none : levels, {b * width + a, a * width - b}};
    end[1].offsets[0] = a * width + b;
    end[1].offsets[1] = b * width - a;
    return end + (b == 0 || b == a ? 1 : 2);
}

QN_ALWAYS_INLINE qn_u8x16 most_of(const uint8_t *at, const ptrdiff_t *offsets, qn_u8x16 flip) {
    return qn_max_u8x16(qn_max_u8x16(qn_load16(at + offsets[0]) ^ flip, qn_load16(at - offsets[0]) ^ flip),
                        qn_max_u8x16(qn_load16(at + offsets[1]) ^ flip, qn_load16(at - offsets[1]) ^ flip));
}

/* A `cap` makes the values a signed field, which is trusted only that far past the edge. A pixel inside the
 * edge then sees all values flipped, so one sweep finds the distances on both sides. */
static void sweep(const uint8_t *from, size_t size, const ring *rings, const ring *end, uint8_t cap,
                  uint8_t *out) {
    qn_u8x16 caps = (qn_u8x16){0} + cap;
    for (size_t i = 0; i < size; i += STRIDE) {
        qn_u8x16 best[STRIDE / 16] = {{0}}, flips[STRIDE / 16];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < STRIDE / 16; lane++)
            flips[lane] = (qn_u8x16)((qn_load16(from + i + 16 * lane) & caps) >= 128);
        for (const ring *r = rings; r < end; r++) {
#pragma GCC unroll 4
            for (size_t lane = 0; lane < STRIDE / 16; lane++) {
                qn_u8x16 most = most_of(from + i + 16 * lane, r->offsets, flips[lane]);
                if (cap)
                    most -= qn_subtract_saturated(most, caps);
                else
                    most = qn_add_saturated(most, r->gain & ~(qn_u8x16)(most == 0));
                best[lane] = qn_max_u8x16(best[lane], qn_subtract_saturated(most, r->loss));
            }
        }
#pragma GCC unroll 4
        for (size_t lane = 0; lane < STRIDE / 16; lane++)
            qn_store16(out + i + 16 * lane, best[lane] ^ flips[lane]);
    }
}

/* Spreads the values in `work`, which fall from 255 to 0 in `range` pixels, for `reach` pixels. With `grows`,
 * they fall only past the reach. The first sweep visits every near neighbour. Each later sweep jumps to a few
 * points on a circle about as wide as all that is settled, and so nearly doubles the distance covered. */
static void spread(const frame *work, float reach, float range, bool grows, uint8_t *out) {
    float settled = QN_MIN(reach, FIRST_REACH);
    float farthest = settled + (grows ? range / 2 : 0) + 0.5F;
    uint8_t cap = grows ? 0 : (uint8_t)(128 + 127.5F / range); /* half a pixel inside */
    ring rings[MOST_RINGS];
    ring *end = rings;
    for (int32_t a = 0; (float)a < farthest; a++)
        for (int32_t b = 0; b <= a && sqrtf((float)(a * a + b * b)) < farthest + OFF_AXIS_REACH; b++)
            end = add_rings(end, work->width, a, b, (grows ? settled : 0) + (b ? OFF_AXIS_REACH : 0), range);
    for (;;) {
        size_t unreached = (size_t)((int32_t)QN_MAX(reach - settled - 2, 0) * work->width / STRIDE) * STRIDE;
        sweep(work->pixels + unreached, work->size - 2 * unreached, rings, end, cap, out + unreached);
        if (settled >= reach)
            return;
        memcpy(work->pixels + unreached, out + unreached, work->size - 2 * unreached);
        /* A field must be right at every distance, so its jumps overlap. An outline has only its edge. */
        float jump = QN_MIN(reach - settled, grows ? settled : settled * 0.75F);
        settled += jump;
        end = add_rings(rings, work->width, 0, 0, grows ? jump : 0, range);
        /* With this many parts to an eighth of the circle, its dents are under a tenth of a pixel deep. */
        for (int32_t i = 0, parts = (int32_t)(1.4F * sqrtf(jump)) + 1; i <= parts; i++) {
            int32_t b = (int32_t)(0.707F * jump * (float)i / (float)parts + 0.5F);
            int32_t a = (int32_t)(sqrtf(fabsf(jump * jump - (float)(b * b))) + 0.5F);
            end = add_rings(end, work->width, a, b, grows ? jump : 0, range);
        }
    }
}

/* Turns coverage into a field, in which a pixel's centre lies its coverage less a half inside the edge. A
 * blank pixel is as far out as can be, and a full pixel is at least `deepest`. */
static void seed(const frame *work, float range, uint8_t deepest) {
    uint16_t slope = (uint16_t)(256 / range + 0.5F);
    uint16_t base = (uint16_t)(128 * 256 - slope * 255 / 2);
    for (uint8_t *at = work->pixels, *end = at + work->size; at < end; at += 16) {
        qn_u8x16 given = qn_load16(at);
        qn_u8x16 levels =
            qn_narrow((qn_widen_low(given) * slope + base) >> 8, (qn_widen_high(given) * slope + base) >> 8);
        qn_store16(at, (levels & ~(qn_u8x16)(given == 0)) | (deepest & (qn_u8x16)(given == 255)));
    }
}

/* A jump lands up to half a pixel off its circle, so a wide outline grows as a field with room for that. */
bool qn_mask_grow(qn_mask_scratch *scratch, qn_image *mask, float radius, qn_error *error) {
    frame work;
    if (!make_frame(scratch, mask, around(mask, qn_grow_margin(radius)), &work, error))
        return false;
    uint8_t *grown = scratch->result.items;
    bool wide = radius > FIRST_REACH;
    if (wide)
        seed(&work, 3, 0);
    spread(&work, radius, wide ? 3 : 1, true, grown);
    for (size_t i = 0; wide && i < work.size; i += 16) {
        qn_u8x16 third = qn_subtract_saturated(qn_load16(grown + i), (qn_u8x16){0} + 255 / 3);
        qn_store16(grown + i, qn_add_saturated(qn_add_saturated(third, third), third));
    }
    return take_result(scratch, work.width, work.height, mask);
}

/* ---- Distance fields ---- */

/* Past `reach`, the distances are 0 or 255. */
static bool find_distances(qn_mask_scratch *scratch, qn_image *mask, qn_pixel_rect place, bool from_coverage,
                           int32_t reach, float range, qn_error *error) {
    frame work;
    if (!make_frame(scratch, mask, place, &work, error))
        return false;
    if (from_coverage)
        seed(&work, range, 255);
    spread(&work, (float)reach, range, false, scratch->result.items);
    return take_result(scratch, work.width, work.height, mask);
}

bool qn_mask_to_field(qn_mask_scratch *scratch, qn_image *mask, float range, qn_error *error) {
    int32_t reach = qn_field_margin(range);
    return find_distances(scratch, mask, around(mask, reach), true, reach, range, error);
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
    qn_pixel_rect place = {2 + left, 2 + top, 2 * width, 2 * height};
    if (!find_distances(scratch, mask, place, true, EDGE_REACH, 2 * range, error))
        return false;
    for (ptrdiff_t y = 0; y < height; y++) {
        for (ptrdiff_t x = 0; x < width; x += 8) {
            const uint8_t *at = mask->pixels + 2 * (y * place.width + x);
            qn_u16x8 means = (add_pairs(at) + add_pairs(at + place.width) + 2) >> 2;
            qn_u8x16 bytes = qn_narrow(means, means);
            memcpy(mask->pixels + y * width + x, &bytes, 8); /* behind all that is yet to be read */
        }
    }
    int32_t reach = qn_field_margin(range);
    return take_result(scratch, width, height, mask) &&
           find_distances(scratch, mask, around(mask, reach - 1), false, reach, range, error);
}

/* ---- Blur ----
 * Downward, two Gaussians of half the variance make the whole. The first leaves no fine detail, so only every
 * few rows are made, and blurred across. The second fills in between. A wider blur has more taps but fewer
 * rows, which comes to about twenty taps a pixel. */

typedef struct gaussian {
    float weights[3 * QN_MAX_EFFECT_PIXELS]; /* from -reach to reach */
    ptrdiff_t reach, step;                   /* it reads samples that lie `step` pixels apart */
} gaussian;

static void make_gaussian(gaussian *made, float variance, ptrdiff_t reach, ptrdiff_t step) {
    made->reach = reach;
    made->step = step;
    float sum = 0;
    for (ptrdiff_t i = 0; i <= 2 * reach; i++) {
        /* Squaring stands in for expf, whose last bit differs between platforms. */
        float weight = 1 - (float)((i - reach) * (i - reach)) / (2048 * variance + 1e-3F);
        for (int squarings = 0; squarings < 10; squarings++)
            weight = weight < 1e-4F ? 0 : weight * weight;
        sum += made->weights[i] = weight;
    }
    for (ptrdiff_t i = 0; i <= 2 * reach; i++)
        made->weights[i] *= (float)step / sum;
}

/* Blends `count` runs of `size` values, which start `pitch` apart, around the pixel `middle`. */
static void convolve(const float *from, ptrdiff_t pitch, ptrdiff_t count, ptrdiff_t size,
                     const gaussian *with, ptrdiff_t middle, float *to) {
    ptrdiff_t top = middle - with->reach, first = QN_MAX(top + with->step - 1, 0) / with->step;
    ptrdiff_t end = QN_MIN(2 * with->reach + 1, count * with->step - top);
    for (ptrdiff_t i = 0; i < size; i += 32) {
        qn_f32x4 sums[8] = {{0}};
        const float *at = from + first * pitch + i;
        for (ptrdiff_t tap = first * with->step - top; tap < end; tap += with->step, at += pitch) {
#pragma GCC unroll 8
            for (ptrdiff_t lane = 0; lane < 8; lane++)
                sums[lane] += (qn_f32x4)qn_load16(at + 4 * lane) * with->weights[tap];
        }
#pragma GCC unroll 8
        for (ptrdiff_t lane = 0; lane < 8; lane++)
            qn_store16(to + i + 4 * lane, (qn_u8x16)sums[lane]);
    }
}

bool qn_mask_blur(qn_mask_scratch *scratch, qn_image *mask, float blur, qn_error *error) {
    int32_t reach = qn_blur_margin(blur);
    frame work;
    if (!make_frame(scratch, mask, around(mask, reach), &work, error) ||
        !qn_array_reserve(scratch->context, &scratch->blurring, 2 * (work.size + STRIDE + reach), error))
        return false;
    ptrdiff_t step = (ptrdiff_t)QN_MAX(0.4F * blur, 1); /* 0.8 deviations leave a ripple of a thousandth */
    ptrdiff_t width = work.width, rows = (work.height - 1) / step + 1;
    float *values = scratch->blurring.items, *few = values + work.size + STRIDE + reach;
    for (ptrdiff_t i = 0; i < mask->height * width; i += 4)
        qn_store16(values + i, (qn_u8x16)qn_load_levels(work.pixels + reach * width + i));
    gaussian with;
    make_gaussian(&with, blur * blur / (step > 1 ? 8 : 4), reach, 1);
    for (ptrdiff_t y = 0; y < rows; y++)
        convolve(values, width, mask->height, width, &with, y * step - reach, few + y * width);
    memset(few - reach, 0, (size_t)reach * sizeof *few);
    memset(few + rows * width, 0, (size_t)reach * sizeof *few);
    make_gaussian(&with, blur * blur / 4, reach, 1);
    convolve(few - reach, 1, 2 * reach + 1, rows * width, &with, reach, values);
    make_gaussian(&with, blur * blur / 8, step > 1 ? reach : 0, step);
    uint8_t *blurred = scratch->result.items;
    for (ptrdiff_t y = 0; y < work.height; y++) {
        convolve(values, width, rows, width, &with, y, few);
        for (ptrdiff_t x = 0; x < width; x += 4)
            qn_store_levels(blurred + y * width + x, (qn_f32x4)qn_load16(few + x));
    }
    return take_result(scratch, work.width, work.height, mask);
}
