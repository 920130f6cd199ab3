/* Everything here works on four premultiplied pixels at a time. */
#include "draw/paint.h"

#include <math.h>

#include "base/compiler.h"
#include "draw/draw_list.h"
#include "draw/pixel_vectors.h"

/* GL's filters also resolve a texel into this many steps. */
#define SUBTEXELS 256
/* So much of a row is sampled at a time. */
#define SPAN_PIXELS 128

static const qn_f32x4 lanes = {0, 1, 2, 3};

/* ---- Blending ---- */

static qn_u8x16 factor_value(uint8_t factor, qn_u8x16 source, qn_u8x16 destination) {
    switch (factor) {
    case QN_FACTOR_ONE:
        return ~(qn_u8x16){0};
    case QN_FACTOR_SRC_COLOR:
        return source;
    case QN_FACTOR_ONE_MINUS_SRC_COLOR:
        return ~source;
    case QN_FACTOR_SRC_ALPHA:
        return qn_pixels_alpha(source);
    case QN_FACTOR_ONE_MINUS_SRC_ALPHA:
        return ~qn_pixels_alpha(source);
    case QN_FACTOR_DST_COLOR:
        return destination;
    case QN_FACTOR_ONE_MINUS_DST_COLOR:
        return ~destination;
    case QN_FACTOR_DST_ALPHA:
        return qn_pixels_alpha(destination);
    case QN_FACTOR_ONE_MINUS_DST_ALPHA:
        return ~qn_pixels_alpha(destination);
    default:
        return (qn_u8x16){0};
    }
}

static qn_u8x16 blend_by_factors(qn_blend blend, qn_u8x16 source, qn_u8x16 destination) {
    return qn_add_saturated(
        qn_pixels_scale(source, factor_value(blend.source, source, destination)),
        qn_pixels_scale(destination, factor_value(blend.destination, source, destination)));
}

/* ---- Sampling ---- */

QN_ALWAYS_INLINE qn_u32x4 load_neighbours(const uint8_t *first, const uint8_t *second) {
    return (qn_u32x4)(qn_u64x2){qn_read_u64(first), qn_read_u64(second)};
}

/* Reads four texels into `pair[0]`, and with each the one on its right. Coverage arrives as alpha alone. */
QN_ALWAYS_INLINE void gather_pairs(const uint8_t *pixels, qn_pixel_format format, const size_t at[4],
                                   qn_u32x4 pair[2]) {
    if (format == QN_PIXELS_ALPHA) {
        qn_u32x4 both = (qn_u32x4)(qn_u16x8){0, qn_read_u16(pixels + at[0]), 0, qn_read_u16(pixels + at[1]),
                                             0, qn_read_u16(pixels + at[2]), 0, qn_read_u16(pixels + at[3])};
        pair[0] = both << 8;
        pair[1] = both & 0xFF000000;
        return;
    }
    qn_u32x4 low = load_neighbours(pixels + at[0] * 4, pixels + at[1] * 4);
    qn_u32x4 high = load_neighbours(pixels + at[2] * 4, pixels + at[3] * 4);
    pair[0] = qn_shuffle(low, high, 0, 2, 4, 6);
    pair[1] = qn_shuffle(low, high, 1, 3, 5, 7);
}

/* The same in a texture one texel wide, where each stands in for its neighbour. */
QN_ALWAYS_INLINE void gather_singles(const uint8_t *pixels, qn_pixel_format format, const size_t at[4],
                                     qn_u32x4 pair[2]) {
    pair[0] = pair[1] = format == QN_PIXELS_ALPHA
                            ? (qn_u32x4){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]} << 24
                            : (qn_u32x4){qn_read_u32(pixels + at[0] * 4), qn_read_u32(pixels + at[1] * 4),
                                         qn_read_u32(pixels + at[2] * 4), qn_read_u32(pixels + at[3] * 4)};
}

/* The texels around each of four points, in reading order, and how far across and down the point lies. */
typedef struct footprint {
    qn_u32x4 texels[4];
    qn_i32x4 across, down;
} footprint;

/* Where four points lie along one side of a texture: past the texel `before`, by `share` subtexels. */
typedef struct straddle {
    qn_i32x4 before, share;
} straddle;

/* `before` is never the last texel, unless it is the only one, so that its neighbour can be read. */
QN_ALWAYS_INLINE straddle find_straddle(qn_f32x4 place, int32_t size, qn_filter filter) {
    qn_i32x4 fine = qn_convert(qn_clamp_f32x4(place, 0, (float)(size - 1)) * SUBTEXELS + 0.5F, qn_i32x4);
    if (filter == QN_FILTER_NEAREST)
        fine = (fine + SUBTEXELS / 2) & -SUBTEXELS;
    qn_i32x4 before = (fine >> 8) + (fine >> 8 == QN_MAX(size - 1, 1));
    return (straddle){before, fine - (before << 8)};
}

/* Four points in a texture: the index of the texel above and to the left of each, and how far past it. */
typedef struct texel_places {
    uint32_t at[4];
    qn_i32x4 across, down;
} texel_places;

QN_ALWAYS_INLINE void find_places(const qn_texture_info *texture, qn_f32x4 u, qn_f32x4 v,
                                  texel_places *places) {
    straddle x = find_straddle(u, texture->width, texture->filter);
    straddle y = find_straddle(v, texture->height, texture->filter);
    qn_store16(places->at, (qn_u8x16)(y.before * texture->width + x.before));
    places->across = x.share;
    places->down = y.share;
}

QN_ALWAYS_INLINE footprint find_texels(const qn_texture_info *texture, const texel_places *places) {
    size_t at[4] = {places->at[0], places->at[1], places->at[2], places->at[3]};
    const uint8_t *top = texture->pixels;
    const uint8_t *bottom = top + (texture->height > 1 ? (size_t)texture->width * texture->format : 0);
    footprint around = {.across = places->across, .down = places->down};
    if (QN_LIKELY(texture->width > 1)) {
        gather_pairs(top, texture->format, at, around.texels);
        gather_pairs(bottom, texture->format, at, around.texels + 2);
    } else {
        gather_singles(top, texture->format, at, around.texels);
        gather_singles(bottom, texture->format, at, around.texels + 2);
    }
    return around;
}

QN_ALWAYS_INLINE qn_u8x16 filter_colors(const footprint *around, qn_pixel_format format) {
    qn_u8x16 top = qn_pixels_mix((qn_u8x16)around->texels[0], (qn_u8x16)around->texels[1], around->across);
    qn_u8x16 bottom = qn_pixels_mix((qn_u8x16)around->texels[2], (qn_u8x16)around->texels[3], around->across);
    qn_u8x16 mixed = qn_pixels_mix(top, bottom, around->down);
    return format == QN_PIXELS_ALPHA ? qn_pixels_alpha(mixed) : mixed;
}

/* In floats, because a magnified field needs the values between bytes. */
QN_ALWAYS_INLINE qn_f32x4 filter_channel(const footprint *around, int channel) {
    qn_f32x4 values[4];
    for (int i = 0; i < 4; i++)
        values[i] = qn_convert((qn_i32x4)(around->texels[i] >> (channel * 8) & 255), qn_f32x4);
    qn_f32x4 across = qn_convert(around->across, qn_f32x4) / SUBTEXELS;
    qn_f32x4 top = values[0] + (values[1] - values[0]) * across;
    qn_f32x4 bottom = values[2] + (values[3] - values[2]) * across;
    return top + (bottom - top) * (qn_convert(around->down, qn_f32x4) / SUBTEXELS);
}

/* ---- Distance fields ---- */

/* Coverage is value * slope + offset, both from 0 to 255. */
typedef struct edge_ramp {
    float slope, offset;
} edge_ramp;

/* The ramp is a pixel wide, plus the softness. It is kept within the distances that the field holds, or the
 * whole quad would show. The GL back end's fragment shader does the same. */
static edge_ramp find_ramp(const qn_brush *brush) {
    const qn_gradient *u = &brush->u;
    const qn_gradient *v = &brush->v;
    float range = brush->texture->field_range;
    float pixel = (float)sqrt(
        (u->per_x * u->per_x + u->per_y * u->per_y + v->per_x * v->per_x + v->per_y * v->per_y) / 2);
    float width = fminf(pixel + brush->softness, range - 2 * fabsf(brush->spread));
    width = fmaxf(width, fminf(pixel, range));
    float room = (range - width) / 2;
    float spread = fmaxf(-room, fminf(brush->spread, room));
    return (edge_ramp){range / width, ((spread - range / 2) / width + 0.5F) * 255};
}

QN_ALWAYS_INLINE qn_u8x16 filter_field(const footprint *around, const qn_texture_info *texture,
                                       edge_ramp ramp) {
    qn_f32x4 value;
    if (texture->field == QN_FIELD_MSDF && texture->format == QN_PIXELS_RGBA) {
        qn_f32x4 red = filter_channel(around, 0);
        qn_f32x4 green = filter_channel(around, 1);
        value = qn_max_f32x4(qn_min_f32x4(red, green),
                             qn_min_f32x4(qn_max_f32x4(red, green), filter_channel(around, 2)));
    } else {
        value = filter_channel(around, 3);
    }
    qn_f32x4 coverage = qn_clamp_f32x4(value * ramp.slope + ramp.offset, 0, 255);
    return qn_pixels_spread((qn_u32x4)qn_convert(coverage + 0.5F, qn_i32x4));
}

/* ---- Any brush ---- */

static double value_at(const qn_gradient *gradient, int32_t x, int32_t y) {
    return gradient->at_origin + gradient->per_x * x + gradient->per_y * y;
}

QN_ALWAYS_INLINE qn_f32x4 values_from(const qn_gradient *gradient, int32_t x, int32_t y) {
    return (float)value_at(gradient, x, y) + lanes * (float)gradient->per_x;
}

static qn_u8x16 shade(const qn_brush *brush, int32_t x, int32_t y) {
    qn_u32x4 colors = {0};
    for (int channel = 0; channel < 4; channel++) {
        qn_f32x4 values = qn_clamp_f32x4(values_from(&brush->channels[channel], x, y), 0, 255);
        colors |= (qn_u32x4)qn_convert(values + 0.5F, qn_i32x4) << (channel * 8);
    }
    return (qn_u8x16)colors;
}

static uint8_t *pixel_at(const qn_image *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * image->width + x) * 4;
}

/* Each stage is a loop of its own. In one loop their chain is so long that a processor overlaps little. */
static void sample_span(const qn_brush *brush, int32_t x, int32_t y, int32_t count, edge_ramp ramp,
                        qn_u8x16 *restrict samples) {
    const qn_texture_info *texture = brush->texture;
    texel_places places[SPAN_PIXELS / 4];
    int32_t vectors = (count + 3) / 4;
    for (int32_t i = 0; i < vectors; i++)
        find_places(texture, values_from(&brush->u, x + 4 * i, y), values_from(&brush->v, x + 4 * i, y),
                    &places[i]);
    for (int32_t i = 0; i < vectors; i++) {
        footprint around = find_texels(texture, &places[i]);
        samples[i] =
            texture->field ? filter_field(&around, texture, ramp) : filter_colors(&around, texture->format);
    }
}

static void paint_sampled(const qn_brush *brush, qn_pixel_rect area) {
    bool textured = brush->texture;
    edge_ramp ramp = textured && brush->texture->field ? find_ramp(brush) : (edge_ramp){0};
    qn_u8x16 color = qn_pixels_of(brush->color);
    bool shaded = brush->shaded;
    bool tinted = shaded || qn_read_u32(&brush->color) != UINT32_MAX;
    bool normal = qn_is_normal_blend(brush->blend);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint8_t *pixels = pixel_at(brush->target, area.x, y);
        for (int32_t x = area.x, right = x + area.width; x < right;) {
            qn_u8x16 samples[SPAN_PIXELS / 4];
            int32_t end = QN_MIN(x + SPAN_PIXELS, right);
            if (textured)
                sample_span(brush, x, y, end - x, ramp, samples);
            for (const qn_u8x16 *sample = samples; x < end; x += 4, pixels += 16, sample++) {
                qn_u8x16 source = shaded ? shade(brush, x, y) : color;
                if (textured)
                    source = tinted ? qn_pixels_scale(source, *sample) : *sample;
                qn_u8x16 destination = qn_pixels_load(pixels, end - x);
                qn_pixels_store(pixels, end - x,
                                normal ? qn_pixels_over(source, destination)
                                       : blend_by_factors(brush->blend, source, destination));
            }
        }
    }
}

/* ---- Texels that lie on pixels ---- */

/* True if `gradient` rounds to `*start` at the area's first pixel, and goes up by the steps given all over
 * it. */
static bool steps_by_texels(const qn_gradient *gradient, qn_pixel_rect area, int step_x, int step_y,
                            int32_t size, int32_t *start) {
    double first = value_at(gradient, area.x, area.y);
    if (!(first > -0.5 && first < size))
        return false;
    *start = (int32_t)(first + 0.5);
    double drift = fabs(first - *start) + fabs(gradient->per_x - step_x) * (area.width - 1) +
                   fabs(gradient->per_y - step_y) * (area.height - 1);
    return drift < 2.0 / SUBTEXELS && *start + area.width * step_x + area.height * step_y <= size;
}

QN_ALWAYS_INLINE void blend_texels(uint8_t *pixels, const uint8_t *texels, qn_pixel_format format,
                                   int32_t count, qn_u8x16 color) {
    qn_u8x16 source =
        format == QN_PIXELS_ALPHA ? qn_pixels_load_coverage(texels, count) : qn_pixels_load(texels, count);
    qn_pixels_store(pixels, count,
                    qn_pixels_over(qn_pixels_scale(source, color), qn_pixels_load(pixels, count)));
}

QN_ALWAYS_INLINE void paint_aligned(const qn_brush *brush, qn_pixel_rect area, int32_t u, int32_t v,
                                    qn_pixel_format format) {
    size_t texel_pitch = (size_t)brush->texture->width * format;
    size_t pixel_pitch = (size_t)brush->target->width * 4;
    const uint8_t *texels = brush->texture->pixels + v * texel_pitch + (size_t)u * format;
    uint8_t *pixels = pixel_at(brush->target, area.x, area.y);
    qn_u8x16 color = qn_pixels_of(brush->color);
    for (size_t row = 0; row < (size_t)area.height; row++) {
        uint8_t *to = pixels + row * pixel_pitch;
        const uint8_t *from = texels + row * texel_pitch;
        int32_t left = area.width;
        for (; left >= 4; left -= 4, to += 16, from += 4 * format)
            blend_texels(to, from, format, 4, color);
        if (left)
            blend_texels(to, from, format, left, color);
    }
}

void qn_paint(const qn_brush *brush, qn_pixel_rect area) {
    const qn_texture_info *texture = brush->texture;
    int32_t u;
    int32_t v;
    bool aligned = texture && !texture->field && !brush->shaded && qn_is_normal_blend(brush->blend) &&
                   steps_by_texels(&brush->u, area, 1, 0, texture->width, &u) &&
                   steps_by_texels(&brush->v, area, 0, 1, texture->height, &v);
    if (!aligned)
        paint_sampled(brush, area);
    else if (texture->format == QN_PIXELS_ALPHA)
        paint_aligned(brush, area, u, v, QN_PIXELS_ALPHA);
    else
        paint_aligned(brush, area, u, v, QN_PIXELS_RGBA);
}
