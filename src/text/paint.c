#include "text/paint.h"

#include <math.h>

#include "base/error.h"
#include "font/atlas/atlas.h"
#include "font/bitmap/bitmap.h"
#include "font/source.h"
#include "text/bars.h"
#include "text/composite.h"
#include "text/runs.h"
#include "text/style.h"

enum {
    GRADIENT_BANDS = 48, /* to a line */
};

/* A span's layers, and which of its glyphs' sprites each shows. Layers with one ink share a sprite. */
typedef struct span_plan {
    /* What it was made for: the next text is likely to want the same. */
    uint64_t font;
    qn_glyph_style look;
    qn_effects effects;
    float scale;

    qn_layer_plan plan;
    uint8_t slots[QN_LAYER_COUNT];
    uint8_t layers_by_slot[QN_LAYER_COUNT];
    uint8_t inks_per_glyph;
    uint8_t present; /* a bit for each layer */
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
    buffer->layered = buffer->see_through = buffer->touching = buffer->on_pixels = false;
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

void qn_quad_buffer_note_layer(qn_quad_buffer *buffer, const qn_layer_plan *plan, size_t index) {
    if (index == QN_LAYER_FILL)
        return;
    const qn_layer *layer = &plan->layers[index];
    /* Outlines overlap their neighbours, and so do their shadows, which a blur would hide. A field is left
     * as it is where it can be, since a picture of it does not stay sharp. */
    bool overlaps = index == QN_LAYER_OUTLINE || (layer->ink.grow > 0 && layer->ink.blur == 0);
    buffer->layered = true;
    buffer->see_through |= overlaps && layer->color.a < 255;
}

/* ---- Asking the atlas ---- */

static bool serves(const span_plan *made, const qn_glyph_style *look, float scale) {
    return made->font == look->font->id && made->scale == scale && made->look.size == look->size &&
           qn_color_equal(made->look.color, look->color) && made->look.bold == look->bold &&
           made->look.italic == look->italic && qn_effects_equal(&made->effects, look->effects);
}

static bool plan_span(span_plan *made, const qn_glyph_style *look, float scale, qn_error *error) {
    *made = (span_plan){.look = *look, .effects = *look->effects, .scale = scale};
    if (!qn_check_scale(scale, error) || !qn_plan_layers(look, scale, &made->plan, error))
        return false;
    made->font = look->font->id;
    const qn_layer *layers = made->plan.layers;
    for (size_t layer = 0; layer < QN_LAYER_COUNT; layer++) {
        made->present |= (uint8_t)(layers[layer].present << layer);
        if (!layers[layer].present || layers[layer].on_page)
            continue;
        uint8_t slot = 0;
        made->layers_by_slot[made->inks_per_glyph] = (uint8_t)layer;
        while (!qn_same_ink(&layers[made->layers_by_slot[slot]].ink, &layers[layer].ink))
            slot++;
        made->slots[layer] = slot;
        made->inks_per_glyph += slot == made->inks_per_glyph;
    }
    return true;
}

static bool request_span(qn_context *context, const qn_paint_job *job, size_t index,
                         qn_paint_scratch *scratch, qn_error *error) {
    const qn_paint_span *span = &job->spans[index];
    span_plan *made = &scratch->plans.items[index];
    bool known = index < scratch->plans.count && serves(made, &span->look, job->scale);
    scratch->plans.count = QN_MAX(scratch->plans.count, index + 1);
    if (!known && !plan_span(made, &span->look, job->scale, error))
        return false;
    made->first_sprite = scratch->requests.count;
    size_t end = made->first_sprite + (size_t)span->count * made->inks_per_glyph;
    if (!qn_array_reserve(context, &scratch->requests, end, error))
        return false;
    for (size_t slot = 0; slot < made->inks_per_glyph; slot++) {
        const qn_ink *ink = &made->plan.layers[made->layers_by_slot[slot]].ink;
        for (size_t i = 0; i < span->count; i++)
            scratch->requests.items[made->first_sprite + i * made->inks_per_glyph + slot] =
                (qn_sprite_request){span->look.font, ink, job->glyphs[span->first + i].glyph};
    }
    scratch->requests.count = end;
    return true;
}

/* Only its sprite tells that a glyph takes the text's colour. So that is asked for again, and all others are
 * shared among the colours. */
static bool recolor_span(qn_context *context, const qn_paint_span *span, const span_plan *planned,
                         qn_sprite **sprites, qn_error *error) {
    const qn_glyph_source *source = qn_font_source(span->look.font);
    if (!source || !source->colored)
        return true;
    qn_ink ink = qn_ink_in_color(planned->plan.layers[QN_LAYER_FILL].ink, span->look.color);
    sprites += planned->first_sprite + planned->slots[QN_LAYER_FILL];
    for (size_t i = 0; i < span->count; i++, sprites += planned->inks_per_glyph) {
        qn_sprite_request request = {span->look.font, &ink, (*sprites)->key.glyph};
        qn_sprite *colored;
        if (!(*sprites)->takes_color)
            continue;
        if (!qn_atlas_acquire(context, &request, 1, &colored, error))
            return false;
        qn_sprites_drop(sprites, 1);
        *sprites = colored;
    }
    return true;
}

/* ---- Instances ---- */

/* Draws one layer of one span. */
typedef struct stroke {
    const qn_glyph_style *look;
    const qn_layer *layer;
    const qn_bitmap_font *bitmap; /* the font, if it is one */
    qn_placement placement;
    float texels_per_point;
    qn_point offset; /* in texels */
    bool on_pixels;  /* a texel is a pixel of the screen, so it must lie on one */
    bool leans;      /* a bitmap font is made italic by its placement, about the baseline */
} stroke;

static stroke begin_stroke(const qn_glyph_style *look, const qn_layer_plan *plan, size_t index, float scale) {
    const qn_layer *layer = &plan->layers[index];
    float texels = plan->texels_per_point;
    stroke made = {
        .look = look,
        .layer = layer,
        .bitmap = qn_font_as_bitmap(look->font),
        .placement = {.transform = {1 / texels, 0, 0, 1 / texels, 0, 0},
                      .color = layer->color,
                      .spread = (int16_t)(layer->spread * 256),
                      .softness = (uint16_t)(layer->softness * 256)},
        .texels_per_point = texels,
        .offset = {layer->offset.x * texels, layer->offset.y * texels},
        .on_pixels = !plan->field && texels == scale,
    };
    if (made.on_pixels)
        made.offset = (qn_point){roundf(made.offset.x), roundf(made.offset.y)};
    made.leans = made.bitmap && look->italic;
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

static uint32_t find_run(const stroke *with, qn_run_sorter *sorter, const piece *shown, qn_point pen,
                         qn_color color) {
    qn_placement placement = with->placement;
    placement.color = shown->own_colors ? QN_WHITE : color;
    if (with->leans) {
        placement.transform.c = -QN_ITALIC_SLANT * placement.transform.a;
        placement.transform.tx = QN_ITALIC_SLANT * (pen.y + with->layer->offset.y);
    }
    return qn_sorter_find_run(sorter, shown->texture, &placement);
}

/* Bands are counted from the top of the line, so that every glyph's share the same runs. */
static QN_NOINLINE void add_bands(const stroke *with, qn_run_sorter *sorter, const piece *shown,
                                  qn_point pen) {
    const qn_effects *effects = with->look->effects;
    qn_ink_line line = qn_ink_line_of(with->look->font, with->layer->ink.size);
    float band = QN_MAX(roundf(line.height * QN_TEXEL_STEPS / GRADIENT_BANDS), 1); /* in half texels */
    float inset = roundf((shown->bearing.y - line.top) * QN_TEXEL_STEPS);
    for (int top = 0, bottom; top < shown->quad.height; top = bottom) {
        float number = floorf((inset + (float)top) / band);
        bottom = (int)QN_MIN(QN_MAX((number + 1) * band - inset, (float)top + 1), (float)shown->quad.height);
        float along = (number + 0.5F) * band / QN_TEXEL_STEPS / line.height;
        qn_color color = qn_color_multiply(
            with->placement.color, qn_gradient_at(effects->gradient_top, effects->gradient_bottom, along));
        qn_instance quad = shown->quad;
        qn_instance_trim(&quad, 0, top, 0, quad.height - bottom);
        qn_sorter_put(sorter, find_run(with, sorter, shown, pen, color), quad);
    }
}

/* The first glyph's sprite is `*sprites`, and each next one's is `step` further. */
static void add_glyphs(const stroke *with, const qn_paint_glyph *glyphs, size_t count,
                       qn_sprite *const *sprites, size_t step, qn_run_sorter *sorter) {
    bool on_page = with->bitmap && with->layer->on_page;
    const qn_texture *last_texture = NULL;
    bool last_own_colors = false;
    uint32_t run = 0;
    for (size_t i = 0; i < count; i++) {
        piece shown = on_page ? piece_on_page(with->bitmap, glyphs[i].glyph)
                              : piece_in_atlas(with->bitmap, sprites[i * step]);
        if (!shown.texture)
            continue;
        shown.quad.x = position(with, glyphs[i].pen.x, with->offset.x, shown.bearing.x);
        shown.quad.y = position(with, glyphs[i].pen.y, with->offset.y, shown.bearing.y);
        if (QN_UNLIKELY(with->layer->banded) && !shown.own_colors) {
            add_bands(with, sorter, &shown, glyphs[i].pen);
            continue;
        }
        if (shown.texture != last_texture || shown.own_colors != last_own_colors || with->leans)
            run = find_run(with, sorter, &shown, glyphs[i].pen, with->placement.color);
        last_texture = shown.texture;
        last_own_colors = shown.own_colors;
        qn_sorter_put(sorter, run, shown.quad);
    }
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
        buffer->on_pixels |= with.on_pixels;
        qn_quad_buffer_note_layer(buffer, &planned->plan, layer);
        add_glyphs(&with, job->glyphs + span->first, span->count,
                   sprites + planned->first_sprite + planned->slots[layer], planned->inks_per_glyph,
                   &scratch->sorter);
    }
}

bool qn_paint_text(qn_context *context, const qn_paint_job *job, qn_quad_buffer *buffer, qn_error *error) {
    if (!buffer->scratch && !(buffer->scratch = qn_new(context, qn_paint_scratch, error)))
        return false;
    qn_paint_scratch *scratch = buffer->scratch;
    scratch->requests.count = 0;
    if (!qn_array_reserve(context, &scratch->plans, job->span_count, error))
        return false;
    unsigned present = job->bar_count ? (1U << QN_LAYER_FILL) - 1 : 0;
    for (size_t i = 0; i < job->span_count; i++) {
        if (!request_span(context, job, i, scratch, error))
            return false;
        present |= scratch->plans.items[i].present;
    }

    size_t count = scratch->requests.count;
    if (!qn_array_reserve(context, &buffer->sprites, buffer->sprites.count + count + 1, error))
        return false;
    size_t first = buffer->sprites.count;
    if (!qn_atlas_acquire(context, scratch->requests.items, count, buffer->sprites.items + first, error))
        return false;
    buffer->sprites.count += count;
    for (size_t i = 0; i < job->span_count; i++)
        if (!recolor_span(context, &job->spans[i], &scratch->plans.items[i], buffer->sprites.items + first,
                          error))
            return false;

    for (size_t layer = 0; layer < QN_LAYER_COUNT; layer++) {
        if (!(present >> layer & 1))
            continue;
        qn_sorter_reset(&scratch->sorter, context);
        add_layer(job, layer, buffer->sprites.items + first, buffer);
        if ((job->bar_count && !qn_paint_bars(job, layer, &scratch->sorter, buffer, error)) ||
            !qn_sorter_flush(&scratch->sorter, buffer, error))
            return false;
    }
    return true;
}
