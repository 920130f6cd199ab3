#include <math.h>
#include <quoin/limits.h>
#include <quoin/text_image.h>

#include "base/error.h"
#include "base/geometry.h"
#include "font/atlas/atlas.h"
#include "text/composite.h"
#include "text/layout/layout.h"
#include "text/style.h"

static qn_text_image_options settle(const qn_layout *layout, const qn_text_image_options *options) {
    qn_text_image_options given = options ? *options : (qn_text_image_options){0};
    given.scale = given.scale == 0 ? qn_context_scale(layout->context) : given.scale;
    return given;
}

static qn_quad_buffer *frame_quads(qn_layout *layout, float scale, qn_pixel_rect *frame, qn_error *error) {
    qn_quad_buffer *buffer =
        qn_check_scale(scale, error) ? qn_layout_opaque_quads(layout, scale, error) : NULL;
    qn_pixel_rect ink;
    if (!buffer || !qn_quads_bounds(buffer, scale, &ink, error))
        return NULL;
    const float slack = 1e-3F; /* rounding must not add a row of pixels */
    float width = ceilf(layout->metrics.box.width * scale - slack);
    float height = ceilf(layout->metrics.box.height * scale - slack);
    if (!(width <= QN_MAX_IMAGE_SIDE && height <= QN_MAX_IMAGE_SIDE) ||
        QN_MAX(ink.width, ink.height) > QN_MAX_IMAGE_SIDE) {
        qn_fail(error, QN_ERROR_LIMIT, "the text is over %d pixels across", QN_MAX_IMAGE_SIDE);
        return NULL;
    }
    *frame = qn_pixel_rect_union(
        ink, (qn_pixel_rect){0, 0, QN_MAX((int32_t)width, 1), QN_MAX((int32_t)height, 1)});
    return buffer;
}

/* The whole picture fades, and not each layer, so that none shows through another. */
static void fade_over_background(const qn_image *image, uint8_t alpha, qn_color background) {
    if (alpha == 255 && !background.a)
        return;
    background = qn_color_premultiply(background);
    qn_color *pixels = (qn_color *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        pixels[i] = qn_color_over(qn_color_fade(pixels[i], alpha), background);
}

bool qn_layout_image(qn_layout *layout, const qn_text_image_options *options, qn_image *image,
                     qn_pixel_rect *frame, qn_error *error) {
    qn_text_image_options given = settle(layout, options);
    qn_pixel_rect found;
    qn_quad_buffer *buffer = frame_quads(layout, given.scale, &found, error);
    if (!buffer || !qn_image_create(layout->context, found.width, found.height, QN_PIXELS_RGBA, image, error))
        return false;
    if (!qn_quads_composite(layout->context, buffer, given.scale, found.x, found.y, image, error)) {
        qn_image_free(layout->context, image);
        return false;
    }
    fade_over_background(image, qn_style_color(&layout->style).a, given.background);
    if (given.straight_alpha)
        qn_image_unpremultiply(image);
    if (frame)
        *frame = found;
    return true;
}

bool qn_text_image_measure(qn_layout *layout, const qn_text_style *style, const char *text, size_t length,
                           const qn_text_image_options *options, qn_pixel_rect *frame, qn_error *error) {
    return qn_layout_text(layout, style, text, length, error) &&
           frame_quads(layout, settle(layout, options).scale, frame, error);
}

bool qn_text_image_render(qn_layout *layout, const qn_text_style *style, const char *text, size_t length,
                          const qn_text_image_options *options, qn_image *image, qn_pixel_rect *frame,
                          qn_error *error) {
    return qn_layout_text(layout, style, text, length, error) &&
           qn_layout_image(layout, options, image, frame, error);
}

bool qn_text_prepare(qn_layout *layout, const qn_text_style *style, const char *text, size_t length,
                     qn_error *error) {
    return qn_layout_text(layout, style, text, length, error) &&
           qn_layout_opaque_quads(layout, qn_context_scale(layout->context), error);
}
