#include "font/raster/compositor.h"

#include "base/geometry.h"
#include "base/simd.h"
#include "draw/pixel_vectors.h"

enum {
    MOST_KEPT_BYTES = 1 << 22,
};

bool qn_compositor_begin(qn_compositor *compositor, const qn_image *target, qn_error *error) {
    compositor->target = *target;
    compositor->plane_size = (size_t)target->width * (size_t)target->height + 32; /* vectors run over */
    size_t needed = compositor->plane_size * QN_COMPOSITOR_PLANES;
    if (needed <= compositor->planes.count)
        return true;
    if (!qn_array_reserve(compositor->context, &compositor->planes, needed, error))
        return false;
    memset(compositor->planes.items, 0, needed);
    compositor->planes.count = needed;
    return true;
}

void qn_compositor_free(qn_compositor *compositor) {
    qn_array_free(compositor->context, &compositor->planes);
}

/* ---- Layers to the image ---- */

/* Each byte twice, so that 255 becomes 65535. */
QN_ALWAYS_INLINE qn_u16x8 stretch(qn_u8x16 bytes, bool high) {
    return (
        qn_u16x8)(high ? qn_shuffle(bytes, bytes, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15)
                       : qn_shuffle(bytes, bytes, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7));
}

typedef struct paint {
    qn_u16x8 channels[3]; /* times 256 */
    qn_u16x8 opacity;     /* of 65535 */
    bool black, opaque;   /* as outlines and shadows mostly are, which saves most of the multiplying */
} paint;

/* Eight pixels, being coloured from the front layer to the back. */
typedef struct mix {
    qn_u16x8 channels[3]; /* times 256, with a half for rounding */
    qn_u16x8 clear;       /* how much of what is behind still shows */
} mix;

QN_ALWAYS_INLINE void mix_in(mix *into, qn_u16x8 mask, const paint *with) {
    qn_u16x8 weight = qn_multiply_high(mask, into->clear);
    into->clear -= with->opaque ? weight : qn_multiply_high(weight, with->opacity);
    if (with->black)
        return;
    into->channels[0] += qn_multiply_high(weight, with->channels[0]);
    into->channels[1] += qn_multiply_high(weight, with->channels[1]);
    into->channels[2] += qn_multiply_high(weight, with->channels[2]);
}

QN_ALWAYS_INLINE void store_mix(const mix *mixed, uint8_t *pixels) {
    /* A little over a half, so that truncation never leaves a colour above its alpha. */
    qn_u16x8 alpha = qn_multiply_high(~mixed->clear, (qn_u16x8){0} + 0xFF00) + 134;
    qn_u16x8 red_green = mixed->channels[0] >> 8 | (mixed->channels[1] & 0xFF00);
    qn_u16x8 blue_alpha = mixed->channels[2] >> 8 | (alpha & 0xFF00);
    qn_store16(pixels, (qn_u8x16)qn_shuffle(red_green, blue_alpha, 0, 8, 1, 9, 2, 10, 3, 11));
    qn_store16(pixels + 16, (qn_u8x16)qn_shuffle(red_green, blue_alpha, 4, 12, 5, 13, 6, 14, 7, 15));
}

static bool is_blank(qn_u8x16 bytes) {
    return qn_byte_mask((qn_u8x16)(bytes == 0)) == 0xFFFF;
}

/* Blends sixteen pixels, and blanks their masks. */
QN_ALWAYS_INLINE void blend_sixteen(uint8_t *planes, size_t plane_size, const paint *paints, int count,
                                    uint8_t *pixels) {
    const qn_u16x8 half = (qn_u16x8){0} + 128;
    mix low = {{half, half, half}, ~(qn_u16x8){0}};
    mix high = low;
    for (int layer = count - 1; layer >= 0; layer--) {
        uint8_t *at = planes + (size_t)layer * plane_size;
        qn_u8x16 mask = qn_load16(at);
        qn_store16(at, (qn_u8x16){0});
        mix_in(&low, stretch(mask, false), &paints[layer]);
        mix_in(&high, stretch(mask, true), &paints[layer]);
    }
    bool first_here = is_blank(qn_load16(pixels) | qn_load16(pixels + 16) | qn_load16(pixels + 32) |
                               qn_load16(pixels + 48));
    qn_color above[16];
    uint8_t *to = first_here ? pixels : (uint8_t *)above;
    store_mix(&low, to);
    store_mix(&high, to + 32);
    for (int i = 0; !first_here && i < 16; i++)
        ((qn_color *)pixels)[i] = qn_color_over(above[i], ((qn_color *)pixels)[i]);
}

void qn_compositor_flush(qn_compositor *compositor) {
    int count = compositor->waiting;
    if (count <= 0)
        return;
    paint paints[QN_COMPOSITOR_PLANES];
    for (int layer = 0; layer < count; layer++) {
        qn_color color = compositor->colors[layer];
        const qn_u16x8 each = {0};
        paints[layer] = (paint){
            .channels = {each + (uint16_t)(color.r * 256), each + (uint16_t)(color.g * 256),
                         each + (uint16_t)(color.b * 256)},
            .opacity = each + (uint16_t)(color.a * 257),
            .black = !(color.r | color.g | color.b),
            .opaque = color.a == 255,
        };
    }
    uint8_t *planes = compositor->planes.items;
    uint8_t *pixels = compositor->target.pixels;
    size_t plane_size = compositor->plane_size;
    size_t end = compositor->end;
    uint8_t last[64] = {0};
    for (size_t i = compositor->first; i < end; i += 16) {
        bool whole = end - i >= 16;
        blend_sixteen(planes + i, plane_size, paints, count,
                      whole ? pixels + 4 * i : memcpy(last, pixels + 4 * i, 4 * (end - i)));
        if (!whole)
            memcpy(pixels + 4 * i, last, 4 * (end - i));
    }
    compositor->waiting = 0;
}

void qn_compositor_end(qn_compositor *compositor) {
    qn_compositor_flush(compositor);
    if (compositor->planes.capacity > MOST_KEPT_BYTES)
        qn_compositor_free(compositor);
}

/* ---- Pictures to layers ---- */

/* a + b - a b, as when one opaque mask is drawn over another. */
QN_ALWAYS_INLINE qn_u8x16 unite(qn_u8x16 a, qn_u8x16 b) {
    return ~qn_narrow(qn_multiply_high(stretch(~a, false), stretch(~b, false)) >> 8,
                      qn_multiply_high(stretch(~a, true), stretch(~b, true)) >> 8);
}

static void unite_mask(const qn_texture_info *source, qn_pixel_rect from, uint8_t *plane,
                       size_t plane_width) {
    size_t stride = (size_t)source->width;
    const uint8_t *end = source->pixels + stride * (size_t)source->height;
    for (int32_t x = 0; x < from.width; x += 16) {
        qn_u8x16 lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        qn_u8x16 wanted = (qn_u8x16)(lanes < (uint8_t)QN_MIN(from.width - x, 16));
        const uint8_t *at = source->pixels + (size_t)from.y * stride + from.x + x;
        uint8_t *to = plane + x;
        for (int32_t y = 0; y < from.height; y++) {
            const uint8_t *row = at + (size_t)y * stride;
            uint8_t last[16];
            if (QN_UNLIKELY(end - row < 16))
                row = memcpy(memset(last, 0, sizeof last), row, (size_t)(end - row));
            uint8_t *out = to + (size_t)y * plane_width;
            qn_store16(out, unite(qn_load16(out), qn_load16(row) & wanted));
        }
    }
}

static void add_mask(qn_compositor *compositor, const qn_texture_info *source, qn_pixel_rect from,
                     size_t first, qn_color color) {
    int count = compositor->waiting;
    if (!count || !qn_color_equal(compositor->colors[count - 1], color)) {
        if (count == QN_COMPOSITOR_PLANES)
            qn_compositor_flush(compositor);
        if (!compositor->waiting)
            compositor->first = compositor->end = first;
        compositor->colors[compositor->waiting++] = color;
    }
    size_t width = (size_t)compositor->target.width;
    compositor->first = QN_MIN(compositor->first, first);
    compositor->end = QN_MAX(compositor->end, first + (size_t)(from.height - 1) * width + (size_t)from.width);
    uint8_t *plane = compositor->planes.items + (size_t)(compositor->waiting - 1) * compositor->plane_size;
    unite_mask(source, from, plane + first, width);
}

static void add_colors(qn_compositor *compositor, const qn_texture_info *source, qn_pixel_rect from,
                       size_t first, qn_color color) {
    qn_compositor_flush(compositor);
    for (int32_t y = 0; y < from.height; y++) {
        const uint8_t *in = source->pixels + ((size_t)(from.y + y) * (size_t)source->width + from.x) * 4;
        uint8_t *out = compositor->target.pixels + (first + (size_t)y * (size_t)compositor->target.width) * 4;
        for (int32_t left = from.width; left > 0; left -= 4, in += 16, out += 16) {
            qn_u8x16 tinted = qn_pixels_scale(qn_pixels_load(in, left), qn_pixels_of(color));
            qn_pixels_store(out, left, qn_pixels_over(tinted, qn_pixels_load(out, left)));
        }
    }
}

/* Trims one axis of a copy to what both images have. */
static void trim(int32_t *from, int32_t *to, int32_t *length, int32_t source_size, int32_t target_size) {
    int32_t cut = QN_MAX(QN_MAX(-*from, -*to), 0);
    *from += cut;
    *to += cut;
    *length = QN_MIN(*length - cut, QN_MIN(source_size - *from, target_size - *to));
}

void qn_compositor_add(qn_compositor *compositor, const qn_texture_info *source, qn_pixel_rect from,
                       int32_t x, int32_t y, qn_color color) {
    trim(&from.x, &x, &from.width, source->width, compositor->target.width);
    trim(&from.y, &y, &from.height, source->height, compositor->target.height);
    if (from.width <= 0 || from.height <= 0)
        return;
    size_t first = (size_t)y * (size_t)compositor->target.width + (size_t)x;
    if (source->format == QN_PIXELS_ALPHA)
        add_mask(compositor, source, from, first, color);
    else
        add_colors(compositor, source, from, first, color);
}
