/* Underlines, strikes and the boxes of missing glyphs. A bar is pieced together from a short sample in the
 * atlas: the two ends, and the middle as often as the length needs. So a bar takes every effect, and shares a
 * batch with the glyphs beside it. */
#include <quoin/limits.h>
#include <stdlib.h>

#include "text/paint/painted_run.h"

enum {
    MIDDLE = 64, /* pixels of the short bar that neither end affects */
    LONGEST_SOLID = UINT16_MAX / QN_TEXEL_STEPS,
};

/* ---- Collecting bars ---- */

static int32_t nearest_pixel(double pixels) {
    return (qn_texels_to_steps(pixels) + QN_POSITION_STEPS / 2) >> 8;
}

/* A rectangle in points, moved to whole pixels. It is never thinner than one. */
static qn_pixel_rect to_pixels(qn_rect rect, float scale) {
    int32_t left = nearest_pixel((double)rect.x * scale);
    int32_t right = nearest_pixel(((double)rect.x + rect.width) * scale);
    return (qn_pixel_rect){left, nearest_pixel((double)rect.y * scale), QN_MAX(right - left, 1),
                           QN_MAX(nearest_pixel((double)rect.height * scale), 1)};
}

/* Where the glyphs are not in the atlas, or are distance fields, a bar could share no batch with them. */
static bool can_be_solid(const qn_glyph_cache *glyphs) {
    const qn_layer_plan *plan = &glyphs->first_plan->layers;
    return (plan->field || (plan->layers[QN_LAYER_FILL].on_page && !glyphs->key.in_atlas)) &&
           glyphs->layer_count == 1;
}

/* How many pixels at each end of a bar differ from its middle, in any layer. */
static int32_t reach_of(const qn_layer_plan *plan) {
    int32_t reach = 1;
    for (const qn_layer *layer = plan->layers; layer < plan->layers + QN_LAYER_FILL; layer++)
        if (layer->present)
            reach = QN_MAX(reach, qn_grow_margin(layer->ink.grow) + qn_blur_margin(layer->ink.blur) + 1 +
                                      QN_MIN(abs(layer->ink.cover_x), QN_MAX_EFFECT_PIXELS));
    return reach;
}

static int32_t sample_length(const qn_bar *bar) {
    return QN_MIN(bar->rect.width, 2 * reach_of(&bar->cache->first_plan->layers) + MIDDLE);
}

/* In a gradient, a bar takes the colour at the bar's own height. */
static qn_color fill_color(const qn_glyph_runs *runs, const qn_painted_run *painted, qn_rect rect) {
    const qn_span *span = painted->span;
    if (!qn_has_gradient(&span->effects))
        return qn_color_premultiply(painted->color);
    float below = (float)((rect.y + rect.height / 2) / runs->scale - painted->run->baseline) / span->ratio;
    float along = (span->typeface->ascent + below) / (span->typeface->ascent + span->typeface->descent);
    return qn_color_multiply(
        qn_color_premultiply(painted->color),
        qn_gradient_at(span->effects.gradient_top, span->effects.gradient_bottom, along));
}

static bool add_bar(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_painted_run *painted,
                    qn_rect rect, qn_error *error) {
    qn_glyph_caches *caches = &painter->caches;
    qn_bar bar = {to_pixels(rect, caches->scale), fill_color(runs, painted, rect), .alpha = painted->color.a};
    if (!can_be_solid(painted->cache)) {
        qn_glyph_cache_key key = painted->cache->key;
        key.bars = true;
        qn_glyph_cache *cache = qn_glyph_cache_find(caches, &key, painted->span, error);
        if (!cache)
            return false;
        bar.cache = cache;
        bar.sample = qn_glyph_cache_ask(
            caches, cache, qn_bar_glyph(sample_length(&bar), QN_MIN(bar.rect.height, QN_MAX_GLYPH_SIDE)),
            error);
        if (!bar.sample.quads)
            return false;
    }
    return qn_array_push(caches->context, &painter->bars, bar, error);
}

bool qn_add_rules(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_painted_run *painted,
                  qn_error *error) {
    const qn_span *span = painted->span;
    const qn_glyph_run *run = painted->run;
    const qn_rule *rules[] = {span->underline ? &span->typeface->underline : NULL,
                              span->strike ? &span->typeface->strike : NULL};
    for (size_t i = 0; i < QN_COUNT(rules) && run->right > run->left; i++) {
        if (!rules[i])
            continue;
        qn_rect rect = {
            run->left * runs->scale, (float)(run->baseline + rules[i]->top * span->ratio) * runs->scale,
            (run->right - run->left) * runs->scale, rules[i]->thickness * span->ratio * runs->scale};
        if (!add_bar(painter, runs, painted, rect, error))
            return false;
    }
    return true;
}

bool qn_add_missing_box(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_painted_run *painted,
                        double left, float advance, qn_error *error) {
    float size = painted->cache->key.size;
    float pixel = 1 / painter->caches.scale;
    float side = QN_MAX(roundf(size / 16 / pixel), 1) * pixel;
    float x = roundf((float)left * runs->scale / pixel) * pixel + side;
    float width = QN_MAX(roundf(advance * runs->scale / pixel) * pixel - 2 * side, 3 * side);
    float height = QN_MAX(roundf(size * 0.7F / pixel) * pixel, 3 * side);
    float y = (float)painted->run->baseline * runs->scale - height;
    const qn_rect sides[] = {{x, y, width, side},
                             {x, y + height - side, width, side},
                             {x, y + side, side, height - 2 * side},
                             {x + width - side, y + side, side, height - 2 * side}};
    for (size_t i = 0; i < QN_COUNT(sides); i++)
        if (!add_bar(painter, runs, painted, sides[i], error))
            return false;
    return true;
}

/* ---- Painting bars ---- */

static void paint_solid(qn_quad_buffer *buffer, const qn_quad_run *run, qn_pixel_rect rect) {
    uint16_t height = (uint16_t)(QN_MIN(rect.height, LONGEST_SOLID) * QN_TEXEL_STEPS);
    for (int32_t done = 0; done < rect.width; done += LONGEST_SOLID) {
        uint16_t width = (uint16_t)(QN_MIN(rect.width - done, LONGEST_SOLID) * QN_TEXEL_STEPS);
        qn_quads_add_loose(buffer, run,
                           (qn_instance){qn_texels_to_steps(rect.x + done), qn_texels_to_steps(rect.y), 0, 0,
                                         width, height});
    }
}

/* `length` columns of a quad from number `from`, moved to start at its column `to`. */
static qn_instance slice(qn_instance quad, int32_t from, int32_t length, int32_t to) {
    quad.u += (uint16_t)(from * QN_TEXEL_STEPS);
    quad.width = (uint16_t)(length * QN_TEXEL_STEPS);
    return qn_instance_moved(quad, qn_texels_to_steps(to), 0);
}

static void paint_slices(qn_quad_buffer *buffer, const qn_quad_run *run, qn_instance sample, int32_t added) {
    int32_t width = sample.width / QN_TEXEL_STEPS;
    int32_t head = added ? width / 2 : 0;
    if (added)
        qn_quads_add_loose(buffer, run, slice(sample, 0, head, 0));
    for (int32_t done = 0; done < added; done += MIDDLE)
        qn_quads_add_loose(buffer, run,
                           slice(sample, head - MIDDLE / 2, QN_MIN(added - done, MIDDLE), head + done));
    qn_quads_add_loose(buffer, run, slice(sample, head, width - head, head + added));
}

void qn_paint_bar(qn_text_painter *painter, const qn_bar *bar, size_t layer) {
    float pixel = 1 / painter->caches.scale;
    qn_quad_run run = {.placement = {{pixel, 0, 0, pixel, 0, 0}, .color = bar->fill}};
    if (!bar->cache) {
        if (layer == QN_LAYER_FILL)
            paint_solid(&painter->buffer, &run, bar->rect);
        return;
    }
    size_t index = qn_layer_index(bar->cache, layer);
    if (index == bar->cache->layer_count)
        return;
    run.texture = qn_cached_textures(bar->cache, bar->sample)[index];
    if (layer != QN_LAYER_FILL)
        run.placement.color = qn_color_fade(bar->cache->first_plan->layers.layers[layer].color, bar->alpha);
    paint_slices(&painter->buffer, &run,
                 qn_instance_moved(bar->sample.quads[index], qn_texels_to_steps(bar->rect.x),
                                   qn_texels_to_steps(bar->rect.y)),
                 bar->rect.width - sample_length(bar));
}
