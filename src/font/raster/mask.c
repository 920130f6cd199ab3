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
    MOST_RINGS = 24,     /* in a sweep, up to QN_MAX_EFFECT_PIXELS */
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
    qn_array_free(scratch->context, &scratch->inside);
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

/* The neighbours at one distance. Each offers its value, raised by `gain` if it has ink, less `loss`. */
typedef struct ring {
    ptrdiff_t offsets[4]; /* and their opposites */
    bool four;            /* or else the last two offsets repeat the first */
    uint8_t gain, loss;
} ring;

/* The neighbours `a` pixels along one axis and `b` along the other. Past `radius` they offer less. */
static void make_ring(ring *made, ptrdiff_t width, int32_t a, int32_t b, float radius, float range) {
    float offer = (radius - sqrtf((float)(a * a + b * b))) * 255 / range;
    uint8_t levels = (uint8_t)(QN_MIN(fabsf(offer), 255) + 0.5F);
    *made = (ring){{b * width + a, a * width - b, a * width + b, b * width - a}, .four = b != 0 && b != a};
    *(offer > 0 ? &made->gain : &made->loss) = levels;
}

QN_ALWAYS_INLINE qn_u8x16 either_way(const uint8_t *at, ptrdiff_t offset) {
    return qn_max_u8x16(qn_load16(at + offset), qn_load16(at - offset));
}

static void sweep(const uint8_t *from, size_t size, const ring *rings, const ring *end, uint8_t *out) {
    for (size_t i = 0; i < size; i += STRIDE) {
        qn_u8x16 best[STRIDE / 16] = {{0}};
        for (const ring *r = rings; r < end; r++) {
            qn_u8x16 gain = (qn_u8x16){0} + r->gain;
            qn_u8x16 loss = (qn_u8x16){0} + r->loss;
#pragma GCC unroll 4
            for (size_t lane = 0; lane < STRIDE / 16; lane++) {
                const uint8_t *at = from + i + 16 * lane;
                qn_u8x16 most = qn_max_u8x16(either_way(at, r->offsets[0]), either_way(at, r->offsets[1]));
                if (r->four)
                    most = qn_max_u8x16(
                        most, qn_max_u8x16(either_way(at, r->offsets[2]), either_way(at, r->offsets[3])));
                if (r->gain)
                    most = qn_add_saturated(most, gain & ~(qn_u8x16)(most == 0));
                best[lane] = qn_max_u8x16(best[lane], qn_subtract_saturated(most, loss));
            }
        }
#pragma GCC unroll 4
        for (size_t lane = 0; lane < STRIDE / 16; lane++)
            qn_store16(out + i + 16 * lane, best[lane]);
    }
}

/* Spreads the values in `work`, which fall from 255 to 0 in `range` pixels, for `reach` pixels. With `grows`,
 * they fall only past the reach. The first sweep visits every near neighbour. Each later sweep jumps to a few
 * points on a circle about as wide as all that is settled, and so nearly doubles the distance covered. */
static void spread(const frame *work, float reach, float range, bool grows, uint8_t *out) {
    float settled = QN_MIN(reach, FIRST_REACH);
    float farthest = settled + (grows ? range / 2 : 0) + 0.5F;
    ring rings[MOST_RINGS];
    ring *end = rings;
    for (int32_t a = 0; (float)a < farthest; a++)
        for (int32_t b = 0; b <= a && sqrtf((float)(a * a + b * b)) < farthest + OFF_AXIS_REACH; b++)
            make_ring(end++, work->width, a, b, (grows ? settled : 0) + (b ? OFF_AXIS_REACH : 0), range);
    for (;;) {
        size_t unreached = (size_t)((int32_t)QN_MAX(reach - settled - 2, 0) * work->width / STRIDE) * STRIDE;
        sweep(work->pixels + unreached, work->size - 2 * unreached, rings, end, out + unreached);
        if (settled >= reach)
            return;
        memcpy(work->pixels + unreached, out + unreached, work->size - 2 * unreached);
        /* A field must be right at every distance, so its jumps overlap. An outline has only its edge. */
        float jump = QN_MIN(reach - settled, grows ? settled : settled * 0.75F);
        settled += jump;
        end = rings;
        make_ring(end++, work->width, 0, 0, grows ? jump : 0, range);
        /* With this many parts to an eighth of the circle, its dents are under a tenth of a pixel deep. */
        for (int32_t i = 0, parts = (int32_t)(1.4F * sqrtf(jump)) + 1; i <= parts; i++) {
            int32_t b = (int32_t)(0.707F * jump * (float)i / (float)parts + 0.5F);
            int32_t a = (int32_t)(sqrtf(fabsf(jump * jump - (float)(b * b))) + 0.5F);
            make_ring(end++, work->width, a, b, grows ? jump : 0, range);
        }
    }
}

/* Makes the values to spread. A pixel's centre lies about its coverage less a half inside the edge, and a
 * `field` is right only within half a pixel of it. With `flip` at 255, inside and outside change places. */
static void seed(const frame *work, const uint8_t *given, bool field, uint8_t flip, float range) {
    uint16_t slope = (uint16_t)(256 / range + 0.5F);
    uint16_t base = (uint16_t)(128 * 256 - slope * 255 / 2);
    qn_u8x16 half_a_pixel_in = (qn_u8x16){0} + (uint8_t)((base + slope * 255) >> 8);
    for (size_t i = 0; i < work->size; i += 16) {
        qn_u8x16 values = qn_load16(given + i) ^ flip;
        if (field)
            values -= qn_subtract_saturated(values, half_a_pixel_in);
        else
            values = qn_narrow((qn_widen_low(values) * slope + base) >> 8,
                               (qn_widen_high(values) * slope + base) >> 8) &
                     ~(qn_u8x16)(values == 0);
        qn_store16(work->pixels + i, values);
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
        seed(&work, work.pixels, false, 0, 3);
    spread(&work, radius, wide ? 3 : 1, true, grown);
    for (size_t i = 0; wide && i < work.size; i += 16) {
        qn_u8x16 third = qn_subtract_saturated(qn_load16(grown + i), (qn_u8x16){0} + 255 / 3);
        qn_store16(grown + i, qn_add_saturated(qn_add_saturated(third, third), third));
    }
    return take_result(scratch, work.width, work.height, mask);
}

/* ---- Distance fields ---- */

/* Spreads distances outward and then inward from the mask's edge. Past `reach` they are 0 or 255. */
static bool find_distances(qn_mask_scratch *scratch, qn_image *mask, qn_pixel_rect place, bool field,
                           int32_t reach, float range, qn_error *error) {
    frame work;
    if (!make_frame(scratch, mask, place, &work, error) ||
        !qn_array_reserve(scratch->context, &scratch->inside, 2 * work.size, error))
        return false;
    uint8_t *inside = scratch->inside.items;
    uint8_t *given = memcpy(inside + work.size, work.pixels, work.size);
    uint8_t *outside = scratch->result.items;
    seed(&work, given, field, 0, range);
    spread(&work, (float)reach, range, false, outside);
    seed(&work, given, field, 255, range);
    spread(&work, (float)reach, range, false, inside);
    uint8_t least_inside = field ? 128 : 255;
    for (size_t i = 0; i < work.size; i += 16) {
        qn_u8x16 within = (qn_u8x16)(qn_load16(given + i) >= least_inside);
        qn_store16(outside + i, (within & ~qn_load16(inside + i)) | (~within & qn_load16(outside + i)));
    }
    return take_result(scratch, work.width, work.height, mask);
}

bool qn_mask_to_field(qn_mask_scratch *scratch, qn_image *mask, float range, qn_error *error) {
    int32_t reach = qn_field_margin(range);
    return find_distances(scratch, mask, around(mask, reach), false, reach, range, error);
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
    if (!find_distances(scratch, mask, place, false, EDGE_REACH, 2 * range, error))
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
           find_distances(scratch, mask, around(mask, reach - 1), true, reach, range, error);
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
    for (ptrdiff_t i = -reach; i <= reach; i++) {
        /* Squaring stands in for expf, whose last bit differs between platforms. */
        float weight = 1 - (float)(i * i) / (2048 * variance + 1e-3F);
        for (int squarings = 0; squarings < 10; squarings++)
            weight = weight < 1e-4F ? 0 : weight * weight;
        sum += made->weights[reach + i] = weight;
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
        for (ptrdiff_t tap = first * with->step - top; tap < end; tap += with->step, at += pitch)
#pragma GCC unroll 8
            for (ptrdiff_t lane = 0; lane < 8; lane++)
                sums[lane] += (qn_f32x4)qn_load16(at + 4 * lane) * with->weights[tap];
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
