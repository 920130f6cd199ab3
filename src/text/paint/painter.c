/* Painting has two steps. The first looks every glyph up, and is done again once the atlas has been asked for
 * those that were new. The second writes each layer's instances. */
#include "text/paint/painter.h"

#include "text/layout/assets.h"
#include "text/paint/painted_run.h"

enum {
    GRADIENT_BANDS = 48, /* to a line */
};

/* One that needs a run of its own, or that stands off the baseline. */
typedef struct qn_irregular_glyph {
    qn_cached_glyph glyph;
    const qn_glyph_cache *cache;
    const qn_painted_run *painted;
    double pen, baseline;
} qn_irregular_glyph;

void qn_text_painter_init(qn_text_painter *painter, qn_context *context) {
    *painter = (qn_text_painter){.caches.context = context, .sorter.context = context};
}

void qn_text_painter_free(qn_text_painter *painter) {
    qn_glyph_caches_free(&painter->caches);
    qn_sorter_free(&painter->sorter);
    void *blocks[] = {painter->painted.items, painter->regular.items,     painter->irregular.items,
                      painter->bars.items,    painter->buffer.runs.items, painter->buffer.instances.items};
    for (size_t i = 0; i < QN_COUNT(blocks); i++)
        qn_free(painter->caches.context, blocks[i]);
}

/* ---- Looking glyphs up ---- */

bool qn_span_gathers(const qn_text_painter *painter, const qn_glyph_runs *runs, const qn_span *span) {
    const qn_bitmap_font *first = span->typeface->members[0].bitmap;
    bool has_pages = span->typeface->member_count > 1 || (first && first->texture_count > 1);
    return painter->caches.use != QN_FOR_IMAGE &&
           (runs->markup || span->underline || span->strike || qn_has_backing(&span->effects) ||
            (painter->gathers_pages && has_pages));
}

qn_glyph_cache *qn_span_cache(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_span *span,
                              bool faded, qn_error *error) {
    faded |=
        painter->caches.use != QN_FOR_IMAGE && qn_scale_byte(span->color.a, runs->alpha) < QN_FADED_BELOW;
    qn_glyph_cache_key key =
        qn_glyph_cache_key_of(span, qn_span_size(runs, span), faded, qn_span_gathers(painter, runs, span));
    return qn_glyph_cache_find(&painter->caches, &key, span, error);
}

static bool add_irregular(qn_text_painter *painter, qn_irregular_glyph added, qn_glyph_id id,
                          qn_error *error) {
    qn_glyph_cache *cache = added.painted->cache;
    added.glyph = qn_glyph_cache_ask(&painter->caches, cache, id, error);
    /* Only the atlas can tell that a glyph takes the text's colour. All others are shared among colours. */
    if (qn_cached_flags(added.glyph) & QN_CACHED_TAKES_COLOR) {
        qn_glyph_cache_key key = cache->key;
        key.color = qn_color_opaque(added.painted->color);
        if (!(cache = qn_glyph_cache_find(&painter->caches, &key, added.painted->span, error)))
            return false;
        added.glyph = qn_glyph_cache_ask(&painter->caches, cache, id, error);
    }
    added.cache = cache;
    return added.glyph.quads && qn_array_push(painter->caches.context, &painter->irregular, added, error);
}

static QN_NOINLINE bool add_irregular_cell(qn_text_painter *painter, const qn_glyph_runs *runs,
                                           const qn_painted_run *painted, const qn_cell *cell, double pen,
                                           qn_error *error) {
    qn_irregular_glyph added = {.painted = painted, .pen = pen, .baseline = painted->run->baseline};
    if ((cell->flags & (QN_CELL_LISTED | QN_CELL_BLANK)) == QN_CELL_LISTED) {
        double em = (double)painted->span->typeface->em * painted->span->ratio;
        for (const qn_listed_glyph *listed = &runs->listed[cell->glyph];; listed++) {
            added.pen = pen + listed->offset.x * em;
            added.baseline = painted->run->baseline + listed->offset.y * em;
            if (!add_irregular(painter, added, qn_make_glyph_id(listed->glyph, cell->member), error))
                return false;
            if (listed->last)
                return true;
        }
    }
    if ((cell->flags & (QN_CELL_BOX | QN_CELL_BLANK)) != QN_CELL_BOX) {
        if (!add_irregular(painter, added, qn_glyph_id_of(cell), error))
            return false;
        if (qn_cached_flags(painter->irregular.items[painter->irregular.count - 1].glyph) !=
            QN_CACHED_NO_PAGE)
            return true;
    }
    return cell->flags & QN_CELL_SPACE ||
           qn_add_missing_box(painter, runs, painted, pen, cell->advance, error);
}

/* What a clip hides is never rasterised, and what an instance cannot reach is not drawn. */
static qn_glyph_run trim_run(const qn_glyph_runs *runs, qn_glyph_run run, const qn_glyph_cache *cache) {
    float farthest = QN_FARTHEST_TEXEL * cache->first_plan->texel;
    float left = QN_MAX(runs->clip.left - cache->key.size, -farthest);
    float right = QN_MIN(runs->clip.right + cache->key.size, farthest);
    if (fabs(run.baseline) * runs->scale > farthest)
        run.count = 0;
    if (QN_LIKELY(run.left * runs->scale >= left && run.right * runs->scale <= right))
        return run;
    qn_glyph_run shown = {0};
    for (const qn_cell *cell = run.cells; cell < run.cells + run.count; cell++) {
        double x = run.pen + cell->gap;
        if (x * runs->scale <= right && (x + cell->advance) * runs->scale >= left) {
            shown = shown.cells ? shown : (qn_glyph_run){cell, .pen = run.pen};
            shown.count = (uint32_t)(cell - shown.cells) + 1;
        }
        run.pen = x + cell->advance;
    }
    return shown;
}

static bool look_up_run(qn_text_painter *painter, const qn_glyph_runs *runs, qn_painted_run *painted,
                        qn_error *error) {
    qn_glyph_run run = trim_run(runs, *painted->run, painted->cache);
    if (!qn_array_reserve(painter->caches.context, &painter->regular, painter->regular.count + run.count + 1,
                          error))
        return false;
    qn_placed_glyph *first = painter->regular.items + painter->regular.count;
    qn_placed_glyph *next = first;
    double pen = run.pen;
    qn_glyph_table glyphs = painted->cache->glyphs;
    for (uint32_t i = 0; i < run.count; i++) {
        const qn_cell *cell = &run.cells[i];
        const qn_instance *quads = qn_regular_glyph(&glyphs, qn_glyph_id_of(cell));
        double gap = cell->gap;
        if (QN_LIKELY(quads))
            *next++ = (qn_placed_glyph){pen + gap, quads};
        else if (add_irregular_cell(painter, runs, painted, cell, pen + gap, error))
            glyphs = painted->cache->glyphs;
        else
            return false;
        pen += gap + cell->advance;
    }
    painted->first = (uint32_t)painter->regular.count;
    painted->count = (uint32_t)(next - first);
    painter->regular.count += painted->count;
    return !(painted->span->underline || painted->span->strike) || painted->run->is_suffix ||
           qn_add_rules(painter, runs, painted, error);
}

static bool look_up(qn_text_painter *painter, const qn_glyph_runs *runs, bool faded, qn_error *error) {
    painter->painted.count = painter->regular.count = painter->irregular.count = painter->bars.count = 0;
    qn_painted_run next = {0};
    for (size_t i = 0; i < runs->count; i++) {
        next.run = &runs->items[i];
        const qn_span *span = &runs->spans[next.run->span];
        if (!span->color.a)
            continue;
        if (span != next.span) {
            next.span = span;
            next.color = span->color;
            next.color.a =
                painter->caches.use == QN_FOR_IMAGE ? UINT8_MAX : qn_scale_byte(span->color.a, runs->alpha);
            if (!(next.cache = qn_span_cache(painter, runs, span, faded, error)))
                return false;
        }
        qn_painted_run *painted = &painter->painted.items[painter->painted.count++];
        *painted = next;
        if (!look_up_run(painter, runs, painted, error))
            return false;
    }
    return true;
}

/* ---- Writing instances ---- */

qn_placement qn_layer_placement(const qn_member_plan *plan, size_t layer, float baseline) {
    const qn_layer *own = &plan->layers.layers[layer];
    qn_placement placement = {{plan->texel, 0, 0, plan->texel, 0, 0},
                              own->color,
                              (int16_t)(own->spread * 256),
                              (uint16_t)(own->softness * 256)};
    if (plan->leans) {
        placement.transform.c = -QN_ITALIC_SLANT * plan->texel;
        placement.transform.tx = QN_ITALIC_SLANT * (baseline + own->offset.y);
    }
    return placement;
}

/* The buffer has room for them. */
static void paint_regular(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_painted_run *painted,
                          size_t layer) {
    const qn_glyph_cache *cache = painted->cache;
    size_t index = qn_layer_index(cache, layer);
    if (index == cache->layer_count)
        return;
    qn_quad_buffer *buffer = &painter->buffer;
    const qn_pen_map map = qn_pen_map_of(cache->first_plan, runs->scale, painted->run->baseline);
    qn_instance *first = buffer->instances.items + buffer->instances.count;
    qn_instance *next = first;
    for (const qn_placed_glyph *glyph = painter->regular.items + painted->first,
                               *end = glyph + painted->count;
         glyph < end; glyph++) {
        const qn_instance *quad = &glyph->quads[index];
        bool has_ink = quad->width; /* the next one overwrites a space, which spares a branch */
        qn_put_glyph(next, quad, glyph->pen, &map);
        next += has_ink;
    }
    if (next == first)
        return;
    qn_quad_run run = {
        cache->textures[index],
        qn_layer_placement(cache->first_plan, layer, (float)painted->run->baseline * runs->scale),
        (uint32_t)buffer->instances.count, (uint32_t)(next - first)};
    run.placement.color = qn_layer_color(run.placement.color, layer, painted->color);
    buffer->instances.count += run.count;
    qn_quad_run *last = buffer->runs.items + buffer->runs.count - (buffer->runs.count > 0);
    if (buffer->runs.count > buffer->layer_start && qn_run_matches(last, run.texture, &run.placement))
        last->count += run.count;
    else
        buffer->runs.items[buffer->runs.count++] = run;
}

/* Bands are counted from the top of the line, so that every glyph's share the same runs. `bearing` is in
 * steps, from the baseline. */
static void paint_bands(qn_run_sorter *sorter, const qn_irregular_glyph *glyph, qn_quad_run run,
                        qn_instance whole, int32_t bearing) {
    const qn_member_plan *plan = qn_cached_plan(glyph->cache, glyph->glyph);
    const qn_effects *effects = &glyph->cache->effects;
    qn_ink_line line = qn_ink_line_of(plan->member->font, plan->layers.layers[QN_LAYER_FILL].ink.size);
    float band = QN_MAX(roundf(line.height * QN_TEXEL_STEPS / GRADIENT_BANDS), 1); /* in half texels */
    float inset = roundf((qn_steps_to_pixels(bearing) - line.top) * QN_TEXEL_STEPS);
    qn_color color = run.placement.color;
    for (int top = 0, bottom; top < whole.height; top = bottom) {
        float number = floorf((inset + (float)top) / band);
        bottom = (int)QN_MIN(QN_MAX((number + 1) * band - inset, (float)top + 1), (float)whole.height);
        float along = (number + 0.5F) * band / QN_TEXEL_STEPS / line.height;
        run.placement.color =
            qn_color_multiply(color, qn_gradient_at(effects->gradient_top, effects->gradient_bottom, along));
        qn_instance quad = whole;
        qn_instance_trim(&quad, 0, top, 0, quad.height - bottom);
        qn_sorter_add(sorter, run.texture, &run.placement, quad);
    }
}

static void paint_irregular(qn_text_painter *painter, const qn_glyph_runs *runs,
                            const qn_irregular_glyph *glyph, size_t layer) {
    size_t index = qn_layer_index(glyph->cache, layer);
    if (index == glyph->cache->layer_count || !glyph->glyph.quads[index].width)
        return;
    const qn_member_plan *plan = qn_cached_plan(glyph->cache, glyph->glyph);
    bool own_colors = layer == QN_LAYER_FILL && qn_cached_flags(glyph->glyph) & QN_CACHED_OWN_COLORS;
    qn_color color = own_colors ? (qn_color){255, 255, 255, glyph->painted->color.a} : glyph->painted->color;
    qn_quad_run run = {qn_cached_textures(glyph->cache, glyph->glyph)[index],
                       .placement = qn_layer_placement(plan, layer, (float)glyph->baseline * runs->scale)};
    run.placement.color = qn_layer_color(run.placement.color, layer, color);
    qn_pen_map map = qn_pen_map_of(plan, runs->scale, glyph->baseline);
    qn_instance quad;
    qn_put_glyph(&quad, &glyph->glyph.quads[index], glyph->pen, &map);
    if (plan->layers.layers[layer].banded && !own_colors)
        paint_bands(&painter->sorter, glyph, run, quad, glyph->glyph.quads[index].y);
    else
        qn_sorter_add(&painter->sorter, run.texture, &run.placement, quad);
    painter->buffer.on_pixels |= plan->on_pixels;
}

/* As high as the text's size, in the middle of its line. */
static void paint_image(qn_text_painter *painter, const qn_glyph_runs *runs, const qn_painted_run *painted) {
    const qn_span *span = painted->span;
    const qn_typeface *typeface = span->typeface;
    qn_pixel_rect part = span->image->part;
    float to_pixels = runs->scale * painter->caches.scale;
    double top =
        painted->run->baseline + (typeface->descent - typeface->ascent - typeface->em) / 2 * span->ratio;
    float texel = painted->cache->key.size / (float)part.height;
    double to_texels = 1 / (painter->caches.scale * (double)texel);
    qn_placement placement = {{texel, 0, 0, texel, 0, 0}, .color = qn_color_fade(QN_WHITE, painted->color.a)};
    qn_sorter_add(&painter->sorter, span->image->texture, &placement,
                  (qn_instance){qn_texels_to_steps(round((double)painted->run->left * to_pixels) * to_texels),
                                qn_texels_to_steps(round(top * to_pixels) * to_texels),
                                (uint16_t)(part.x * QN_TEXEL_STEPS), (uint16_t)(part.y * QN_TEXEL_STEPS),
                                (uint16_t)(part.width * QN_TEXEL_STEPS),
                                (uint16_t)(part.height * QN_TEXEL_STEPS)});
}

static bool paint_layer(qn_text_painter *painter, const qn_glyph_runs *runs, size_t layer, qn_error *error) {
    qn_context *context = painter->caches.context;
    qn_quad_buffer *buffer = &painter->buffer;
    if (!qn_array_reserve(context, &buffer->instances, buffer->instances.count + painter->regular.count + 1,
                          error) ||
        !qn_array_reserve(context, &buffer->runs, buffer->runs.count + painter->painted.count, error))
        return false;
    buffer->layer_start = buffer->runs.count;
    qn_sorter_reset(&painter->sorter);
    for (size_t i = 0; i < painter->bars.count; i++)
        qn_paint_bar(painter, &painter->bars.items[i], layer);
    for (size_t i = 0; i < painter->irregular.count; i++)
        paint_irregular(painter, runs, &painter->irregular.items[i], layer);
    for (size_t i = 0; i < painter->painted.count; i++) {
        const qn_painted_run *painted = &painter->painted.items[i];
        paint_regular(painter, runs, painted, layer);
        if (layer == QN_LAYER_FILL && painted->span->image && !painted->run->is_suffix)
            paint_image(painter, runs, painted);
    }
    return qn_sorter_flush(&painter->sorter, buffer, error);
}

bool qn_paint_text(qn_text_painter *painter, const qn_glyph_runs *runs, bool faded, qn_quads *quads,
                   qn_error *error) {
    qn_glyph_caches *caches = &painter->caches;
    qn_glyph_caches_sweep(caches);
    if (!qn_array_reserve(caches->context, &painter->painted, runs->count, error))
        return false;
    for (;;) {
        if (!look_up(painter, runs, faded, error)) {
            qn_glyph_caches_cancel(caches);
            return false;
        }
        if (QN_LIKELY(!caches->asked.count))
            break;
        if (!qn_glyph_caches_fetch(caches, error))
            return false;
    }

    qn_quad_buffer *buffer = &painter->buffer;
    buffer->runs.count = buffer->instances.count = 0;
    buffer->on_pixels = false;
    unsigned layers = 0;
    for (size_t i = 0; i < painter->painted.count; i++) {
        const qn_glyph_cache *cache = painter->painted.items[i].cache;
        for (size_t index = 0; index < cache->layer_count; index++)
            layers |= 1U << cache->layers[index];
        buffer->on_pixels |= cache->first_plan->on_pixels;
    }
    for (unsigned rest = layers; rest; rest &= rest - 1)
        if (!paint_layer(painter, runs, (size_t)__builtin_ctz(rest), error))
            return false;
    if (runs->clipped)
        qn_quads_cut(buffer, runs->clip);
    *quads = (qn_quads){buffer->runs.items,
                        buffer->instances.items,
                        (uint32_t)buffer->runs.count,
                        (uint32_t)buffer->instances.count,
                        .layered = (layers & (layers - 1)) != 0,
                        .on_pixels = buffer->on_pixels};
    return true;
}
