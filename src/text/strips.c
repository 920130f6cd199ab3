#include "text/strips.h"

#include "font/atlas/atlas.h"
#include "text/composite.h"
#include "text/runs.h"

enum {
    STRIPS_TO_A_SHEET = 400, /* 200 for digits, and as many again for the ends and punctuation */
    FEWEST_STRIPS = 200,
    PADDING = 3, /* a pixel of the picture on each side for filtering, and a blank one */
};

qn_strips *qn_strips_create(qn_context *context, const qn_strip_stock *stock, const qn_figure *sample) {
    /* A figure's ink, with its effects, is about as wide as its advance or wider. */
    float area = (float)(sample->bounds.width + PADDING) * (float)(sample->bounds.height + PADDING);
    float side = QN_MIN(sqrtf(area * STRIPS_TO_A_SHEET), QN_TILE_SIDE);
    qn_strips *strips = side * side >= area * FEWEST_STRIPS ? qn_new(context, qn_strips, NULL) : NULL;
    if (!strips)
        return NULL;
    strips->context = context;
    strips->stock = *stock;
    strips->sheet = qn_atlas_lend(context, (int32_t)side, (int32_t)side, QN_LOAN_OPTIONAL, NULL);
    if (!strips->sheet) {
        qn_free(context, strips);
        return NULL;
    }
    strips->run.texture = strips->sheet->plot.texture;
    strips->run.placement = qn_upright_placement(1 / stock->scale, (qn_point){0}, QN_WHITE);
    return strips;
}

void qn_strips_destroy(qn_strips *strips) {
    if (!strips)
        return;
    qn_sprites_drop(&strips->sheet, 1);
    qn_quad_buffer_free(strips->context, &strips->pair);
    qn_free(strips->context, strips);
}

static int32_t middle_of(qn_pixel_rect rect) {
    return rect.x + rect.width / 2;
}

/* False where either figure reaches past the other's middle, and so into a further strip. */
static bool find_area(const qn_figure *figures, uint32_t first, uint32_t second, int32_t distance,
                      qn_pixel_rect *area) {
    qn_pixel_rect left = figures[first].bounds;
    qn_pixel_rect right = figures[second].bounds;
    right.x += distance;
    int32_t start = first == QN_NO_FIGURE ? right.x : middle_of(left);
    int32_t end = second == QN_NO_FIGURE ? left.x + left.width : middle_of(right);
    qn_pixel_rect both = qn_pixel_rect_union(left, right);
    *area = (qn_pixel_rect){start, both.y, end - start, QN_MAX(both.height, 1)};
    return first == QN_NO_FIGURE || second == QN_NO_FIGURE ||
           (left.x + left.width <= end && right.x >= start);
}

/* Gives `place`, which has its size, room in the sheet. */
static bool find_place(qn_strips *strips, qn_pixel_rect *place) {
    qn_pixel_rect sheet = strips->sheet->plot.rect;
    qn_pixel_rect row = strips->row;
    if (row.width + place->width > sheet.width)
        row = (qn_pixel_rect){.y = row.y + row.height + 1};
    place->x = row.width;
    place->y = row.y;
    if (place->width > sheet.width || place->y + place->height > sheet.height)
        return false;
    strips->row = (qn_pixel_rect){0, row.y, row.width + place->width + 1, QN_MAX(row.height, place->height)};
    return true;
}

static bool add_figure(qn_strips *strips, const qn_figure *figure, int32_t pen) {
    qn_context *context = strips->context;
    qn_quad_buffer *pair = &strips->pair;
    for (uint32_t i = 0; i < figure->sprite_count; i++) {
        if (!qn_array_push(context, &pair->sprites, figure->sprites[i], NULL))
            return false;
        qn_sprites_hold(&figure->sprites[i], 1);
    }
    for (uint32_t layer = 0; figure->inked && layer < strips->stock.layer_count; layer++) {
        qn_quad_run *run = &pair->runs.items[layer];
        qn_instance *quad = &pair->instances.items[run->first + run->count++];
        *quad = figure->layers[layer];
        quad->x += pen * QN_POSITION_STEPS;
    }
    return true;
}

static bool set_pair(qn_strips *strips, uint32_t first, uint32_t second, int32_t distance) {
    const qn_strip_stock *stock = &strips->stock;
    qn_quad_buffer *pair = &strips->pair;
    qn_quad_buffer_clear(pair);
    if (!qn_array_reserve(strips->context, &pair->runs, QN_LAYER_COUNT, NULL) ||
        !qn_array_reserve(strips->context, &pair->instances, 2 * QN_LAYER_COUNT, NULL))
        return false;
    for (uint32_t layer = 0; layer < stock->layer_count; layer++)
        pair->runs.items[pair->runs.count++] =
            (qn_quad_run){stock->layers[layer].texture, stock->layers[layer].placement, 2 * layer, 0};
    return add_figure(strips, &stock->figures[first], 0) &&
           add_figure(strips, &stock->figures[second], distance);
}

static bool paint_strip(qn_strips *strips, uint32_t first, uint32_t second, int32_t distance) {
    qn_pixel_rect area;
    if (!find_area(strips->stock.figures, first, second, distance, &area))
        return false;
    qn_pixel_rect picture = {area.x - 1, area.y, area.width + 2, area.height};
    qn_pixel_rect place = picture;
    if (!find_place(strips, &place) || !set_pair(strips, first, second, distance) ||
        !qn_quads_paint(strips->context, &strips->pair, strips->stock.scale, picture, strips->sheet, place.x,
                        place.y, NULL))
        return false;
    strips->cut[first][second][distance & 1] = qn_picture_instance(strips->sheet, area, place.x + 1, place.y);
    return true;
}

bool qn_strip_cut(qn_strips *strips, uint32_t first, uint32_t second, int32_t distance) {
    bool *refused = &strips->refused[first][second][distance & 1];
    *refused = *refused || !paint_strip(strips, first, second, distance);
    return !*refused;
}
