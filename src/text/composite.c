#include "text/composite.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "draw/texture.h"
#include "font/atlas/atlas.h"
#include "font/raster/compositor.h"
#include "text/runs.h"

/* Rounding in a placement must not add a row of pixels. */
#define SLACK 0.01F
#define FARTHEST_PIXEL 0x1p22F /* an instance reaches twice as far */

struct qn_flattener {
    qn_compositor compositor;
    qn_draw_list *list; /* for runs that need resampling */
    QN_ARRAY(uint8_t) canvas;
    qn_quad_buffer tiles; /* the result, while the quads that it replaces are still being read */
};

void qn_flattener_destroy(qn_flattener *flattener) {
    if (!flattener)
        return;
    qn_context *context = flattener->compositor.context;
    qn_compositor_free(&flattener->compositor);
    qn_draw_list_destroy(flattener->list);
    qn_array_free(context, &flattener->canvas);
    qn_quad_buffer_free(context, &flattener->tiles);
    qn_free(context, flattener);
}

static qn_flattener *flattener_of(qn_context *context, qn_quad_buffer *buffer, qn_error *error) {
    if (!buffer->flattener && (buffer->flattener = qn_new(context, qn_flattener, error)))
        buffer->flattener->compositor.context = context;
    return buffer->flattener;
}

/* From a run's texels to pixels, counted from (x, y). */
static qn_transform to_pixels(const qn_quad_run *run, float scale, int32_t x, int32_t y) {
    return qn_transform_compose(&(qn_transform){scale, 0, 0, scale, (float)-x, (float)-y},
                                &run->placement.transform);
}

bool qn_quads_bounds(const qn_quad_buffer *buffer, float scale, qn_pixel_rect *bounds, qn_error *error) {
    qn_point least = {INFINITY, INFINITY};
    qn_point most = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < buffer->runs.count; i++) {
        const qn_quad_run *run = &buffer->runs.items[i];
        const int64_t steps_per_half = QN_POSITION_STEPS / QN_TEXEL_STEPS;
        int64_t xs[2] = {INT64_MAX, INT64_MIN};
        int64_t ys[2] = {INT64_MAX, INT64_MIN};
        for (uint32_t at = run->first; at < run->first + run->count; at++) {
            qn_instance quad = buffer->instances.items[at];
            xs[0] = QN_MIN(xs[0], quad.x);
            ys[0] = QN_MIN(ys[0], quad.y);
            xs[1] = QN_MAX(xs[1], quad.x + quad.width * steps_per_half);
            ys[1] = QN_MAX(ys[1], quad.y + quad.height * steps_per_half);
        }
        qn_transform transform = to_pixels(run, scale, 0, 0);
        for (int corner = 0; run->count && corner < 4; corner++) {
            qn_point point = {(float)xs[corner & 1] / QN_POSITION_STEPS,
                              (float)ys[corner >> 1] / QN_POSITION_STEPS};
            point = qn_transform_point(&transform, point);
            least = (qn_point){QN_MIN(least.x, point.x), QN_MIN(least.y, point.y)};
            most = (qn_point){QN_MAX(most.x, point.x), QN_MAX(most.y, point.y)};
        }
    }
    *bounds = (qn_pixel_rect){0};
    if (least.x > most.x)
        return true;
    if (!(QN_MIN(least.x, least.y) > -FARTHEST_PIXEL && QN_MAX(most.x, most.y) < FARTHEST_PIXEL))
        return qn_fail(error, QN_ERROR_LIMIT, "the text reaches too far across to make a picture of it");
    int32_t x = (int32_t)floorf(least.x + SLACK);
    int32_t y = (int32_t)floorf(least.y + SLACK);
    *bounds = (qn_pixel_rect){x, y, (int32_t)ceilf(most.x - SLACK) - x, (int32_t)ceilf(most.y - SLACK) - y};
    return true;
}

/* Whether each texel of the run falls on one pixel. */
static bool lies_on_pixels(const qn_quad_run *run, const qn_instance *quads, float scale) {
    const qn_transform *t = &run->placement.transform;
    if ((run->texture && (!run->texture->info.pixels || run->texture->info.field != QN_FIELD_NONE)) ||
        fabsf(t->a * scale - 1) > 1e-6F || t->d != t->a || t->b != 0 || t->c != 0 || t->tx != 0 || t->ty != 0)
        return false;
    uint32_t odd = 0;
    for (uint32_t i = 0; i < run->count; i++)
        odd |= ((uint32_t)(quads[i].x | quads[i].y) % QN_POSITION_STEPS) | (quads[i].u & QN_TURNED) |
               (uint32_t)(quads[i].u | quads[i].v | quads[i].width | quads[i].height) % QN_TEXEL_STEPS;
    return !odd;
}

static bool resample_run(qn_flattener *flattener, const qn_quad_run *run, const qn_instance *quads,
                         qn_transform transform, qn_error *error) {
    qn_compositor *compositor = &flattener->compositor;
    if (!flattener->list && !(flattener->list = qn_draw_list_create(compositor->context, error)))
        return false;
    qn_compositor_flush(compositor);
    qn_placement placement = run->placement;
    placement.transform = transform;
    qn_draw_list_clear(flattener->list);
    return qn_draw_instances(flattener->list, run->texture, (qn_blend){0}, &placement, quads, run->count,
                             error) &&
           qn_render(flattener->list, &compositor->target, NULL, error);
}

bool qn_quads_composite(qn_context *context, qn_quad_buffer *buffer, float scale, int32_t x, int32_t y,
                        qn_image *target, qn_error *error) {
    qn_flattener *flattener = flattener_of(context, buffer, error);
    if (!flattener || !qn_compositor_begin(&flattener->compositor, target, error) ||
        !qn_atlas_begin_reading(context, buffer->sprites.items, buffer->sprites.count, error))
        return false;
    bool fine = true;
    for (size_t i = 0; fine && i < buffer->runs.count; i++) {
        const qn_quad_run *run = &buffer->runs.items[i];
        const qn_instance *quads = buffer->instances.items + run->first;
        if (!lies_on_pixels(run, quads, scale)) {
            fine = resample_run(flattener, run, quads, to_pixels(run, scale, x, y), error);
            continue;
        }
        for (const qn_instance *quad = quads; quad < quads + run->count; quad++) {
            qn_pixel_rect from = {quad->u / QN_TEXEL_STEPS, quad->v / QN_TEXEL_STEPS,
                                  quad->width / QN_TEXEL_STEPS, quad->height / QN_TEXEL_STEPS};
            qn_compositor_add(&flattener->compositor, run->texture ? &run->texture->info : NULL, from,
                              quad->x / QN_POSITION_STEPS - x, quad->y / QN_POSITION_STEPS - y,
                              run->placement.color);
        }
    }
    qn_atlas_end_reading(context);
    qn_compositor_end(&flattener->compositor);
    return fine;
}

bool qn_quads_paint(qn_context *context, qn_quad_buffer *buffer, float scale, qn_pixel_rect area,
                    qn_sprite *sprite, int32_t x, int32_t y, qn_error *error) {
    qn_flattener *flattener = flattener_of(context, buffer, error);
    size_t size = (size_t)area.width * (size_t)area.height * QN_PIXELS_RGBA;
    if (!flattener || !qn_array_reserve(context, &flattener->canvas, size, error))
        return false;
    qn_image image = {memset(flattener->canvas.items, 0, size), area.width, area.height, QN_PIXELS_RGBA,
                      true};
    return qn_quads_composite(context, buffer, scale, area.x, area.y, &image, error) &&
           qn_atlas_fill_lent(context, sprite, &image, x, y, error);
}

qn_instance qn_picture_instance(const qn_sprite *sprite, qn_pixel_rect area, int32_t x, int32_t y) {
    qn_instance quad = qn_sprite_instance(sprite, qn_texels_to_steps(area.x), qn_texels_to_steps(area.y));
    quad.u += (uint16_t)(x * QN_TEXEL_STEPS);
    quad.v += (uint16_t)(y * QN_TEXEL_STEPS);
    quad.width = (uint16_t)(area.width * QN_TEXEL_STEPS);
    quad.height = (uint16_t)(area.height * QN_TEXEL_STEPS);
    return quad;
}

/* Adds the part `tile` of the quads to the flattener's tiles. Where it has a neighbour within `bounds`, its
 * picture has one more pixel than it shows, so that filtering leaves no seam. */
static bool add_tile(qn_context *context, qn_quad_buffer *buffer, float scale, qn_pixel_rect bounds,
                     qn_pixel_rect tile, qn_error *error) {
    qn_quad_buffer *tiles = &buffer->flattener->tiles;
    int32_t left = tile.x > bounds.x;
    int32_t top = tile.y > bounds.y;
    qn_pixel_rect picture = {tile.x - left, tile.y - top,
                             left + tile.width + (tile.x + tile.width < bounds.x + bounds.width),
                             top + tile.height + (tile.y + tile.height < bounds.y + bounds.height)};
    uint32_t index = (uint32_t)tiles->runs.count;
    if (!qn_array_reserve(context, &tiles->sprites, index + 1, error) ||
        !qn_array_reserve(context, &tiles->runs, index + 1, error) ||
        !qn_array_reserve(context, &tiles->instances, index + 1, error))
        return false;
    qn_sprite *sprite = qn_atlas_lend(context, picture.width, picture.height, QN_LOAN_NEEDED, error);
    if (!sprite)
        return false;
    tiles->sprites.items[tiles->sprites.count++] = sprite;
    tiles->instances.items[tiles->instances.count++] = qn_picture_instance(sprite, tile, left, top);
    tiles->runs.items[tiles->runs.count++] = (qn_quad_run){
        sprite->plot.texture, qn_upright_placement(1 / scale, (qn_point){0}, QN_WHITE), index, 1};
    return qn_quads_paint(context, buffer, scale, picture, sprite, 0, 0, error);
}

static bool add_tiles(qn_context *context, qn_quad_buffer *buffer, float scale, qn_pixel_rect bounds,
                      qn_error *error) {
    for (int32_t y = 0; y < bounds.height; y += QN_TILE_SIDE) {
        for (int32_t x = 0; x < bounds.width; x += QN_TILE_SIDE) {
            qn_pixel_rect tile = {bounds.x + x, bounds.y + y, QN_MIN(bounds.width - x, QN_TILE_SIDE),
                                  QN_MIN(bounds.height - y, QN_TILE_SIDE)};
            if (!add_tile(context, buffer, scale, bounds, tile, error))
                return false;
        }
    }
    return true;
}

static bool append_quads(qn_context *context, qn_quad_buffer *to, const qn_quad_buffer *from, uint8_t alpha,
                         qn_error *error) {
    if (!qn_array_reserve(context, &to->sprites, to->sprites.count + from->sprites.count, error) ||
        !qn_array_reserve(context, &to->runs, to->runs.count + from->runs.count, error) ||
        !qn_array_reserve(context, &to->instances, to->instances.count + from->instances.count, error))
        return false;
    for (size_t i = 0; i < from->runs.count; i++) {
        qn_quad_run run = from->runs.items[i];
        run.first += (uint32_t)to->instances.count;
        run.placement.color = qn_color_fade(run.placement.color, alpha);
        to->runs.items[to->runs.count++] = run;
    }
    for (size_t i = 0; i < from->instances.count; i++)
        to->instances.items[to->instances.count++] = from->instances.items[i];
    for (size_t i = 0; i < from->sprites.count; i++)
        to->sprites.items[to->sprites.count++] = from->sprites.items[i];
    qn_sprites_hold(from->sprites.items, from->sprites.count);
    return true;
}

static bool take_tiles(qn_context *context, qn_quad_buffer *buffer, const qn_quad_buffer *tiles,
                       qn_error *error) {
    bool on_pixels = buffer->on_pixels; /* so that it does not move when it starts to fade */
    qn_quad_buffer_clear(buffer);
    buffer->on_pixels = on_pixels;
    return append_quads(context, buffer, tiles, UINT8_MAX, error);
}

/* The pixels of a texture that only the host has cannot be read. */
static bool is_readable(const qn_quad_buffer *buffer) {
    for (size_t i = 0; i < buffer->runs.count; i++)
        if (buffer->runs.items[i].texture && !buffer->runs.items[i].texture->info.pixels)
            return false;
    return true;
}

bool qn_quads_flatten(qn_context *context, qn_quad_buffer *buffer, float scale, qn_error *error) {
    bool overlaps = buffer->layered || buffer->touching;
    buffer->touching = false;
    if (!overlaps || !is_readable(buffer))
        return true;
    qn_pixel_rect bounds;
    qn_flattener *flattener = flattener_of(context, buffer, error);
    if (!flattener || !qn_quads_bounds(buffer, scale, &bounds, error))
        return false;
    /* Those few pixels are not worth a picture of a whole document. */
    if (!buffer->layered && QN_MAX(bounds.width, bounds.height) > QN_TILE_SIDE)
        return true;
    qn_quad_buffer *tiles = &flattener->tiles;
    bool made = add_tiles(context, buffer, scale, bounds, error) && take_tiles(context, buffer, tiles, error);
    qn_quad_buffer_clear(tiles);
    return made;
}

bool qn_quads_add_faded(qn_context *context, qn_quad_buffer *buffer, qn_quad_buffer *group, uint8_t alpha,
                        float scale, qn_error *error) {
    buffer->layered |= group->layered; /* its effects may reach over its neighbours */
    buffer->on_pixels |= group->on_pixels;
    bool added =
        qn_quads_flatten(context, group, scale, error) && append_quads(context, buffer, group, alpha, error);
    qn_quad_buffer_clear(group);
    return added;
}
