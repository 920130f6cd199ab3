/* A sharp layer is a solid rectangle. A blurred one is cut from one short blurred bar in the atlas: its two
 * ends, and its middle as often as the length needs. */
#include "text/bars.h"

#include <quoin/limits.h>

#include "font/atlas/atlas.h"

enum {
    MIDDLE = 64, /* pixels of the short bar that neither end affects */
};

/* `length` columns of the sprite from number `from`, with their top left at the pixel (x, y). */
static qn_instance slice(const qn_sprite *sprite, int32_t from, int32_t length, int32_t x, int32_t y) {
    qn_instance quad = qn_sprite_instance(sprite, qn_texels_to_steps(x), qn_texels_to_steps(y));
    quad.u += (uint16_t)(from * QN_TEXEL_STEPS);
    quad.width = (uint16_t)(length * QN_TEXEL_STEPS);
    return quad;
}

static bool add_blurred(qn_font *font, const qn_ink *ink, qn_pixel_rect bar, const qn_placement *placement,
                        qn_run_sorter *sorter, qn_quad_buffer *buffer, qn_error *error) {
    int32_t margin = qn_grow_margin(ink->grow) + qn_blur_margin(ink->blur);
    int32_t length = QN_MIN(bar.width, 2 * margin + MIDDLE);
    qn_sprite_request request = {font, ink, qn_bar_glyph(length, QN_MIN(bar.height, QN_MAX_GLYPH_SIDE))};
    qn_sprite *sprite;
    if (!qn_array_reserve(sorter->context, &buffer->sprites, buffer->sprites.count + 1, error) ||
        !qn_atlas_acquire(sorter->context, &request, 1, &sprite, error))
        return false;
    buffer->sprites.items[buffer->sprites.count++] = sprite;

    uint32_t run = qn_sorter_find_run(sorter, sprite->plot.texture, placement);
    int32_t x = bar.x - margin;
    int32_t y = bar.y - margin;
    int32_t head = length / 2 + margin;
    qn_sorter_put(sorter, run, slice(sprite, 0, head, x, y));
    int32_t added = bar.width - length;
    for (int32_t done = 0; done < added; done += MIDDLE)
        qn_sorter_put(sorter, run,
                      slice(sprite, 2 * margin, QN_MIN(added - done, MIDDLE), x + head + done, y));
    qn_sorter_put(sorter, run, slice(sprite, head, length + 2 * margin - head, x + head + added, y));
    return true;
}

bool qn_paint_bars(const qn_paint_job *job, size_t index, qn_run_sorter *sorter, qn_quad_buffer *buffer,
                   qn_error *error) {
    for (size_t i = 0; i < job->bar_count; i++) {
        const qn_paint_bar *bar = &job->bars[i];
        qn_layer_plan plan;
        if (!qn_plan_bar_layers(bar->effects, job->scale, &plan, error))
            return false;
        const qn_layer *layer = &plan.layers[index];
        if (!layer->present)
            continue;
        qn_quad_buffer_note_layer(buffer, &plan, index);
        qn_placement placement = qn_upright_placement(1 / job->scale, (qn_point){0}, QN_WHITE);
        placement.color = layer->color;
        qn_pixel_rect pixels = qn_solid_pixels(bar->rect, job->scale);
        pixels.x += (int32_t)roundf(layer->offset.x * job->scale);
        pixels.y += (int32_t)roundf(layer->offset.y * job->scale);
        if (layer->ink.blur > 0) {
            if (!add_blurred(bar->font, &layer->ink, pixels, &placement, sorter, buffer, error))
                return false;
            continue;
        }
        int32_t reach = (int32_t)ceilf(layer->ink.grow);
        qn_sorter_add_solid(sorter, &placement,
                            (qn_pixel_rect){pixels.x - reach, pixels.y - reach, pixels.width + 2 * reach,
                                            pixels.height + 2 * reach});
    }
    return true;
}
