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
    const qn_bitmap_font *imported_field; /* whose own pages serve every layer */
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
    made->imported_field = made->plan.field ? qn_font_as_bitmap(span->look.font) : NULL;
    const qn_ink *inks[QN_LAYER_COUNT];
    for (size_t layer = 0; layer < QN_LAYER_COUNT && !made->imported_field; layer++) {
        if (!made->plan.layers[layer].present)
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
    const span_plan *planned;
    const qn_layer *layer;
    qn_placement placement;
    qn_point offset; /* in texels */
    bool on_pixels;  /* a texel is a pixel of the screen, so it must lie on one */
} stroke;

static stroke begin_stroke(const qn_look *look, const span_plan *planned, const qn_layer *layer,
                           float scale) {
    float texels = planned->plan.texels_per_point;
    stroke made = {
        look,
        planned,
        layer,
        .placement = {.transform = {1 / texels, 0, 0, 1 / texels, 0, 0},
                      .color = qn_color_fade(layer->color, look->color.a),
                      .spread = (int16_t)QN_MIN(layer->spread * 256, INT16_MAX),
                      .softness = (uint16_t)QN_MIN(layer->softness * 256, UINT16_MAX)},
        .offset = {layer->offset.x * texels, layer->offset.y * texels},
        .on_pixels = !planned->plan.field && texels == scale,
    };
    if (made.on_pixels)
        made.offset = (qn_point){roundf(made.offset.x), roundf(made.offset.y)};
    return made;
}

static int32_t position(const stroke *with, float pen, float offset, double bearing) {
    double texels = (double)pen * with->planned->plan.texels_per_point;
    int32_t steps = qn_texels_to_steps(texels + offset + bearing);
    return with->on_pixels ? (steps + QN_POSITION_STEPS / 2) & -QN_POSITION_STEPS : steps;
}

static void add_instance(const stroke *with, qn_run_sorter *sorter, qn_texture *texture, qn_instance quad,
                         qn_point pen, bool own_colors) {
    qn_placement placement = with->placement;
    if (own_colors)
        placement.color = qn_color_fade(QN_WHITE, with->look->color.a);
    /* A bitmap font leans by its placement, about the baseline. */
    if (with->look->italic && !with->layer->ink.italic) {
        placement.transform.c = -QN_ITALIC_SLANT * placement.transform.a;
        placement.transform.tx = QN_ITALIC_SLANT * (pen.y + with->layer->offset.y);
    }
    qn_sorter_add(sorter, texture, &placement, quad);
}

static void add_sprite(const stroke *with, qn_run_sorter *sorter, const qn_sprite *sprite, qn_point pen) {
    qn_instance quad = qn_sprite_instance(sprite, position(with, pen.x, with->offset.x, sprite->x),
                                          position(with, pen.y, with->offset.y, sprite->y));
    if (sprite->plot.texture)
        add_instance(with, sorter, sprite->plot.texture, quad, pen, sprite->own_colors);
}

static void add_imported(const stroke *with, qn_run_sorter *sorter, qn_paint_glyph at) {
    const qn_bitmap_font *font = with->planned->imported_field;
    const qn_glyph_record *glyph =
        at.glyph == QN_FALLBACK_CODE ? font->fallback : qn_bitmap_glyph(font, at.glyph);
    qn_texture *texture = glyph ? qn_bitmap_texture(font, glyph) : NULL;
    if (!texture)
        return;
    qn_instance quad = glyph->quad;
    quad.x = position(with, at.pen.x, with->offset.x, (double)quad.x / QN_POSITION_STEPS);
    quad.y =
        position(with, at.pen.y, with->offset.y, ((double)quad.y - font->facts.base) / QN_POSITION_STEPS);
    add_instance(with, sorter, texture, quad, at.pen, false);
}

static void add_layer(const qn_paint_job *job, size_t layer, qn_sprite *const *sprites,
                      qn_quad_buffer *buffer) {
    qn_paint_scratch *scratch = buffer->scratch;
    for (size_t i = 0; i < job->span_count; i++) {
        const qn_paint_span *span = &job->spans[i];
        const span_plan *planned = &scratch->plans.items[i];
        if (!planned->plan.layers[layer].present)
            continue;
        stroke with = begin_stroke(&span->look, planned, &planned->plan.layers[layer], job->scale);
        buffer->layered |= layer != QN_LAYER_FILL;
        buffer->see_through |= layer != QN_LAYER_FILL && span->look.color.a < 255;
        buffer->see_through |= layer == QN_LAYER_OUTLINE && with.layer->color.a < 255;
        size_t next = planned->first_sprite + planned->slots[layer];
        for (uint32_t at = span->first; at < span->first + span->count;
             at++, next += planned->inks_per_glyph) {
            if (planned->imported_field)
                add_imported(&with, &scratch->sorter, job->glyphs[at]);
            else
                add_sprite(&with, &scratch->sorter, sprites[next], job->glyphs[at].pen);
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
