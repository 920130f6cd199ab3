#include "text/paint.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "font/atlas.h"
#include "font/bitmap.h"
#include "text/composite.h"
#include "text/runs.h"

/* A span's layers, and which of its glyphs' sprites each shows. Layers with one ink share a sprite. */
typedef struct span_plan {
    qn_layer_plan plan;
    uint8_t slots[QN_LAYER_COUNT];
    uint8_t inks_per_glyph;
    size_t first_sprite;
} span_plan;

typedef struct qn_paint_scratch {
    QN_ARRAY(span_plan) plans;
    QN_ARRAY(qn_sprite_request) requests;
    qn_run_sorter sorter;
} qn_paint_scratch;

void qn_quad_buffer_clear(qn_quad_buffer *buffer) {
    qn_sprites_drop(buffer->sprites.items, buffer->sprites.count);
    buffer->runs.count = buffer->instances.count = buffer->sprites.count = 0;
    buffer->layered = buffer->see_through = false;
}

void qn_quad_buffer_free(qn_context *context, qn_quad_buffer *buffer) {
    qn_quad_buffer_clear(buffer);
    qn_array_free(context, &buffer->runs);
    qn_array_free(context, &buffer->instances);
    qn_array_free(context, &buffer->sprites);
    qn_flattener_destroy(buffer->flattener);
    if (buffer->scratch) {
        qn_array_free(context, &buffer->scratch->plans);
        qn_array_free(context, &buffer->scratch->requests);
        qn_sorter_free(&buffer->scratch->sorter);
        qn_free(context, buffer->scratch);
    }
    *buffer = (qn_quad_buffer){0};
}

/* ---- Asking the atlas ---- */

static bool plan_span(qn_context *context, const qn_paint_job *job, size_t index, qn_paint_scratch *scratch,
                      qn_error *error) {
    const qn_paint_span *span = &job->spans[index];
    span_plan *made = &scratch->plans.items[index];
    *made = (span_plan){.first_sprite = scratch->requests.count};
    if (!qn_plan_layers(&span->look, job->scale, &made->plan, error))
        return false;
    const qn_ink *inks[QN_LAYER_COUNT];
    for (size_t layer = 0; layer < QN_LAYER_COUNT; layer++) {
        if (!made->plan.layers[layer].present || made->plan.layers[layer].on_page)
            continue;
        uint8_t slot = 0;
        inks[made->inks_per_glyph] = &made->plan.layers[layer].ink;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): as the atlas compares them */
        while (memcmp(inks[slot], inks[made->inks_per_glyph], sizeof(qn_ink)) != 0)
            slot++;
        made->slots[layer] = slot;
        made->inks_per_glyph += slot == made->inks_per_glyph;
    }
    if (!qn_array_reserve(context, &scratch->requests,
                          made->first_sprite + (size_t)span->count * made->inks_per_glyph, error))
        return false;
    for (uint32_t i = 0; i < span->count; i++)
        for (size_t slot = 0; slot < made->inks_per_glyph; slot++)
            scratch->requests.items[scratch->requests.count++] =
                (qn_sprite_request){span->look.font, inks[slot], job->glyphs[span->first + i].glyph};
    return true;
}

/* ---- Instances ---- */

/* Draws one layer of one span. */
typedef struct stroke {
    const qn_look *look;
    const qn_layer *layer;
    const qn_bitmap_font *bitmap; /* the font, if it is one */
    qn_placement placement;
    float texels_per_point;
    qn_point offset; /* in texels */
    bool on_pixels;  /* a texel is a pixel of the screen, so it must lie on one */
} stroke;

static stroke begin_stroke(const qn_look *look, const qn_layer_plan *plan, size_t index, float scale) {
    const qn_layer *layer = &plan->layers[index];
    float texels = plan->texels_per_point;
    stroke made = {
        .look = look,
        .layer = layer,
        .bitmap = qn_font_as_bitmap(look->font),
        .placement = {.transform = {1 / texels, 0, 0, 1 / texels, 0, 0},
                      .color = qn_color_fade(layer->color, look->color.a),
                      .spread = (int16_t)(layer->spread * 256),
                      .softness = (uint16_t)(layer->softness * 256)},
        .texels_per_point = texels,
        .offset = {layer->offset.x * texels, layer->offset.y * texels},
        .on_pixels = !plan->field && texels == scale,
    };
    if (made.on_pixels)
        made.offset = (qn_point){roundf(made.offset.x), roundf(made.offset.y)};
    made.on_pixels &= !made.bitmap; /* which keeps the places that it has without effects */
    return made;
}

static int32_t position(const stroke *with, float pen, float offset, float bearing) {
    int32_t steps = qn_texels_to_steps((double)pen * with->texels_per_point + offset + bearing);
    return with->on_pixels ? (steps + QN_POSITION_STEPS / 2) & -QN_POSITION_STEPS : steps;
}

/* A glyph's picture in one layer, and where it lies in texels from the pen. */
typedef struct piece {
    qn_texture *texture; /* NULL if there is nothing to draw */
    qn_instance quad;
    qn_point bearing;
    bool own_colors;
} piece;

static piece piece_on_page(const qn_bitmap_font *font, uint32_t code) {
    const qn_glyph_record *record = qn_bitmap_record(font, code);
    if (!record)
        return (piece){0};
    qn_point bearing = {qn_steps_to_pixels(record->quad.x),
                        qn_steps_to_pixels(record->quad.y) - qn_steps_to_pixels(font->facts.base)};
    return (piece){qn_bitmap_texture(font, record), record->quad, bearing, false};
}

static piece piece_in_atlas(const qn_bitmap_font *font, const qn_sprite *sprite) {
    qn_point origin = {0};
    if (font && sprite->plot.texture)
        origin = qn_ink_origin(font, qn_bitmap_record(font, sprite->key.glyph));
    qn_point bearing = {origin.x + (float)sprite->x, origin.y + (float)sprite->y};
    return (piece){sprite->plot.texture, qn_sprite_instance(sprite, 0, 0), bearing, sprite->own_colors};
}

static void add_piece(const stroke *with, qn_run_sorter *sorter, piece shown, qn_point pen) {
    shown.quad.x = position(with, pen.x, with->offset.x, shown.bearing.x);
    shown.quad.y = position(with, pen.y, with->offset.y, shown.bearing.y);
    qn_placement placement = with->placement;
    if (shown.own_colors)
        placement.color = qn_color_fade(QN_WHITE, with->look->color.a);
    /* A bitmap font leans by its placement, about the baseline. */
    if (with->bitmap && with->look->italic) {
        placement.transform.c = -QN_ITALIC_SLANT * placement.transform.a;
        placement.transform.tx = QN_ITALIC_SLANT * (pen.y + with->layer->offset.y);
    }
    qn_sorter_add(sorter, shown.texture, &placement, shown.quad);
}

static void add_layer(const qn_paint_job *job, size_t layer, qn_sprite *const *sprites,
                      qn_quad_buffer *buffer) {
    qn_paint_scratch *scratch = buffer->scratch;
    for (size_t i = 0; i < job->span_count; i++) {
        const qn_paint_span *span = &job->spans[i];
        const span_plan *planned = &scratch->plans.items[i];
        if (!planned->plan.layers[layer].present)
            continue;
        stroke with = begin_stroke(&span->look, &planned->plan, layer, job->scale);
        buffer->layered |= layer != QN_LAYER_FILL;
        buffer->see_through |= layer != QN_LAYER_FILL && span->look.color.a < 255;
        buffer->see_through |= layer == QN_LAYER_OUTLINE && with.layer->color.a < 255;
        size_t next = planned->first_sprite + planned->slots[layer];
        for (uint32_t at = 0; at < span->count; at++, next += planned->inks_per_glyph) {
            qn_paint_glyph glyph = job->glyphs[span->first + at];
            piece shown = with.bitmap && with.layer->on_page ? piece_on_page(with.bitmap, glyph.glyph)
                                                             : piece_in_atlas(with.bitmap, sprites[next]);
            if (shown.texture)
                add_piece(&with, &scratch->sorter, shown, glyph.pen);
        }
    }
}

bool qn_paint_text(qn_context *context, const qn_paint_job *job, qn_quad_buffer *buffer, qn_error *error) {
    if (!buffer->scratch && !(buffer->scratch = qn_new(context, qn_paint_scratch, error)))
        return false;
    qn_paint_scratch *scratch = buffer->scratch;
    scratch->requests.count = 0;
    if (!qn_check_scale(job->scale, error) ||
        !qn_array_reserve(context, &scratch->plans, job->span_count, error))
        return false;
    for (size_t i = 0; i < job->span_count; i++)
        if (!plan_span(context, job, i, scratch, error))
            return false;

    size_t count = scratch->requests.count;
    if (!qn_array_reserve(context, &buffer->sprites, buffer->sprites.count + count + 1, error))
        return false;
    qn_sprite **sprites = buffer->sprites.items + buffer->sprites.count;
    if (!qn_atlas_acquire(context, scratch->requests.items, count, sprites, error))
        return false;
    buffer->sprites.count += count;

    for (size_t layer = 0; layer < QN_LAYER_COUNT; layer++) {
        qn_sorter_reset(&scratch->sorter, context);
        add_layer(job, layer, sprites, buffer);
        if (!qn_sorter_flush(&scratch->sorter, buffer, error))
            return false;
    }
    return true;
}
