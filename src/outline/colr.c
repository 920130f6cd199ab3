/* A glyph is a graph of paints: outlines that clip, transforms, layers, blends and, at the leaves, fills.
 * One walk serves to measure it and to draw it. */
#include "outline/colr.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "outline/colr_colors.h"
#include "outline/face_glyphs.h"

enum {
    FLAT_GLYPH_COUNT_AT = 2, /* in the table's header; version 0 has only flat layers of one colour */
    FLAT_GLYPHS_AT = 4,
    FLAT_LAYERS_AT = 8,
    GLYPH_LIST_AT = 14,
    LAYER_LIST_AT = 18,
    CLIP_LIST_AT = 22,
    DEEPEST_PAINT = 64,
    MOST_PAINTS = 1 << 15,
    MOST_POINTS = 1 << 18,
    LEAST_CHARGED_EM = 16, /* in pixels: below it, a small layer's box is mostly rounding */
    FARTHEST_PAINTED_PIXEL = 1 << 17,
};

typedef struct colr_walk {
    const qn_face *face;
    qn_face_worker *worker;
    qn_table table;
    float size;
    qn_colr_deltas deltas;
    qn_colr_palette palette;
    struct colr_cost {
        uint32_t paints, points;
        uint64_t pixels;
    } cost;
    qn_pixel_rect extent; /* of the outlines that measuring has met */
    qn_error *error;
} colr_walk;

/* Where a paint goes. Pixels count from the pen, with y growing downward. */
typedef struct colr_easel {
    qn_transform transform; /* from the paint's units */
    qn_color *canvas;       /* NULL while measuring */
    qn_pixel_rect canvas_box;
    const uint8_t *mask; /* or NULL */
    qn_pixel_rect clip;  /* within the canvas; the mask's box */
    uint32_t depth;
    bool bounded; /* while measuring: by a clip box or an outline */
} colr_easel;

static bool draw_paint(colr_walk *walk, qn_table paint, colr_easel easel);

/* ---- Lists ---- */

static hb_blob_t *open_colr(const qn_face *face) {
    return hb_face_reference_table(hb_font_get_face(face->harfbuzz), HB_TAG('C', 'O', 'L', 'R'));
}

static qn_table colr_list(qn_table table, size_t at) {
    return qn_table_u16(table, 0) == 1 ? qn_table_follow32(table, at) : (qn_table){0};
}

/* The last of a list's records that starts with `glyph` or a lower one. */
static qn_table find_glyph_record(qn_table list, size_t count, size_t record_size, uint32_t glyph) {
    size_t low = 0;
    for (size_t high = QN_MIN(count, list.size / record_size); low < high;) {
        size_t middle = (low + high) / 2;
        if (qn_table_u16(list, middle * record_size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? qn_table_from(list, (low - 1) * record_size) : (qn_table){0};
}

static qn_table find_root_paint(qn_table table, uint32_t glyph) {
    qn_table list = colr_list(table, GLYPH_LIST_AT);
    qn_table record = find_glyph_record(qn_table_from(list, 4), qn_table_u32(list, 0), 6, glyph);
    return record.size && qn_table_u16(record, 0) == glyph ? qn_table_from(list, qn_table_u32(record, 2))
                                                           : (qn_table){0};
}

static qn_table find_flat_glyph(qn_table table, uint32_t glyph) {
    qn_table record = find_glyph_record(qn_table_follow32(table, FLAT_GLYPHS_AT),
                                        qn_table_u16(table, FLAT_GLYPH_COUNT_AT), 6, glyph);
    return qn_table_u16(record, 0) == glyph && qn_table_u16(record, 4) ? record : (qn_table){0};
}

static qn_table find_clip_box(qn_table table, uint32_t glyph) {
    qn_table list = colr_list(table, CLIP_LIST_AT);
    qn_table record = find_glyph_record(qn_table_from(list, 5), qn_table_u32(list, 1), 7, glyph);
    return record.size && qn_table_u16(record, 2) >= glyph
               ? qn_table_from(list, qn_table_u32(record, 3) & 0xFFFFFF)
               : (qn_table){0};
}

/* ---- Pixels ---- */

static size_t index_in(qn_pixel_rect box, int32_t x, int32_t y) {
    return (size_t)(y - box.y) * (size_t)box.width + (size_t)(x - box.x);
}

static qn_pixel_rect common_pixels(qn_pixel_rect a, qn_pixel_rect b) {
    int32_t x = QN_MAX(a.x, b.x);
    int32_t y = QN_MAX(a.y, b.y);
    return (qn_pixel_rect){x, y, QN_MIN(a.x + a.width, b.x + b.width) - x,
                           QN_MIN(a.y + a.height, b.y + b.height) - y};
}

static void put_through_mask(const colr_easel *easel, int32_t x, int32_t y, qn_color color) {
    qn_color *pixel = &easel->canvas[index_in(easel->canvas_box, x, y)];
    *pixel = qn_color_over(
        easel->mask ? qn_color_fade(color, easel->mask[index_in(easel->clip, x, y)]) : color, *pixel);
}

static qn_point near_pixel(const qn_transform *transform, float x, float y) {
    qn_point at = qn_transform_point(transform, (qn_point){x, y});
    const float most = FARTHEST_PAINTED_PIXEL;
    return (qn_point){fmaxf(fminf(at.x, most), -most), fmaxf(fminf(at.y, most), -most)};
}

/* Comes before any pixels are allocated or touched. */
static bool charge_pixels(colr_walk *walk, qn_pixel_rect box, unsigned copies) {
    float em = QN_MAX(walk->size, LEAST_CHARGED_EM);
    walk->cost.pixels += (uint64_t)box.width * (uint64_t)box.height * copies;
    return (float)walk->cost.pixels <= QN_MAX_PAINTED_EMS * em * em ||
           qn_fail(walk->error, QN_ERROR_LIMIT, "a colour glyph's layers cover over %d square ems",
                   QN_MAX_PAINTED_EMS);
}

/* ---- Paints ---- */

static QN_NOINLINE bool draw_fill(colr_walk *walk, qn_table paint, const colr_easel *easel) {
    qn_transform to_units;
    qn_colr_fill fill;
    if (!qn_colr_read_fill(&walk->palette, &walk->deltas, paint, &fill))
        return qn_fail(walk->error, QN_ERROR_LIMIT, "a colour glyph's gradient has over %d stops",
                       QN_COLR_MOST_STOPS);
    if (!easel->canvas || !qn_transform_invert(&easel->transform, &to_units))
        return true;
    qn_pixel_rect clip = easel->clip;
    if (!charge_pixels(walk, clip, 1))
        return false;
    for (int32_t y = clip.y; y < clip.y + clip.height; y++) {
        for (int32_t x = clip.x; x < clip.x + clip.width; x++) {
            qn_point at = qn_transform_point(&to_units, (qn_point){(float)x + 0.5F, (float)y + 0.5F});
            if (!easel->mask || easel->mask[index_in(clip, x, y)])
                put_through_mask(easel, x, y, qn_colr_fill_at(&fill, at));
        }
    }
    return true;
}

/* Leaves the outline in the rasterizer. */
static bool place_outline(colr_walk *walk, uint32_t glyph, const qn_transform *transform,
                          qn_pixel_rect *box) {
    qn_rasterizer *rasterizer = &walk->worker->rasterizer;
    if (!qn_face_trace(walk->face, walk->worker, glyph, walk->error))
        return false;
    walk->cost.points += rasterizer->path.count;
    if (walk->cost.points > MOST_POINTS)
        return qn_fail(walk->error, QN_ERROR_LIMIT, "a colour glyph has over %d points", MOST_POINTS);
    bool placed = qn_path_place(&rasterizer->path, transform, walk->size, walk->error);
    *box = rasterizer->path.box;
    return placed;
}

/* What lies inside an outline cannot widen the glyph, but may use the text's colour. */
static bool measure_clipped(colr_walk *walk, qn_table paint, colr_easel easel) {
    qn_pixel_rect box = {0};
    if (!easel.bounded && !place_outline(walk, qn_table_u16(paint, 4), &easel.transform, &box))
        return false;
    walk->extent = qn_pixel_rect_union(walk->extent, box);
    easel.bounded = true;
    return draw_paint(walk, qn_table_follow24(paint, 1), easel);
}

static bool draw_clipped(colr_walk *walk, qn_table paint, const colr_easel *easel) {
    qn_pixel_rect box;
    if (!place_outline(walk, qn_table_u16(paint, 4), &easel->transform, &box))
        return false;
    qn_pixel_rect clip = common_pixels(easel->clip, box);
    if (clip.width <= 0 || clip.height <= 0)
        return true;
    qn_image mask;
    if (!charge_pixels(walk, clip, 1) ||
        !qn_image_create(walk->face->context, clip.width, clip.height, QN_PIXELS_ALPHA, &mask, walk->error))
        return false;
    bool drawn = qn_rasterizer_paint(&walk->worker->rasterizer, clip, mask.pixels, walk->error);
    for (int32_t y = clip.y; easel->mask && y < clip.y + clip.height; y++) {
        for (int32_t x = clip.x; x < clip.x + clip.width; x++) {
            uint8_t *coverage = &mask.pixels[index_in(clip, x, y)];
            *coverage = qn_scale_byte(*coverage, easel->mask[index_in(easel->clip, x, y)]);
        }
    }
    colr_easel inner = *easel;
    inner.mask = mask.pixels;
    inner.clip = clip;
    drawn = drawn && draw_paint(walk, qn_table_follow24(paint, 1), inner);
    qn_image_free(walk->face->context, &mask);
    return drawn;
}

static bool draw_blended(colr_walk *walk, qn_table paint, const colr_easel *easel) {
    qn_table source = qn_table_follow24(paint, 1);
    uint32_t mode = qn_table_u8(paint, 4);
    qn_table backdrop = qn_table_follow24(paint, 5);
    if (mode >= QN_COLR_BLEND_MODES)
        return qn_fail(walk->error, QN_ERROR_FORMAT,
                       "a colour glyph is damaged: a blend is of no known mode");
    if (!easel->canvas)
        return draw_paint(walk, source, *easel) && draw_paint(walk, backdrop, *easel);
    qn_pixel_rect clip = easel->clip;
    if (!charge_pixels(walk, clip, 2))
        return false;
    size_t area = (size_t)clip.width * (size_t)clip.height;
    qn_color *both = qn_alloc_zeroed(walk->face->context, 2 * area, sizeof *both, walk->error);
    bool drawn =
        both &&
        draw_paint(walk, source,
                   (colr_easel){easel->transform, both, clip, .clip = clip, .depth = easel->depth}) &&
        draw_paint(walk, backdrop,
                   (colr_easel){easel->transform, both + area, clip, .clip = clip, .depth = easel->depth});
    for (int32_t y = clip.y; drawn && y < clip.y + clip.height; y++) {
        for (int32_t x = clip.x; x < clip.x + clip.width; x++) {
            size_t at = index_in(clip, x, y);
            put_through_mask(easel, x, y, qn_colr_blend(mode, both[at], both[area + at]));
        }
    }
    qn_free(walk->face->context, both);
    return drawn;
}

static bool draw_layer_list(colr_walk *walk, qn_table paint, const colr_easel *easel) {
    qn_table list = colr_list(walk->table, LAYER_LIST_AT);
    size_t first = QN_MIN(qn_table_u32(paint, 2), list.size / 4);
    for (size_t i = first; i < first + qn_table_u8(paint, 1); i++)
        if (!draw_paint(walk, qn_table_follow32(list, 4 + 4 * i), *easel))
            return false;
    return true;
}

/* Of a record that holds 16-bit fields and then, if it is variable, the index of their deltas. */
static void read_fields(colr_walk *walk, qn_table record, bool variable, float *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        fields[i] = qn_table_i16(record, 2 * i);
    if (variable)
        qn_colr_vary(&walk->deltas, qn_table_u32(record, 2 * count), fields, count);
}

static qn_transform read_paint_matrix(colr_walk *walk, qn_table paint, uint32_t format) {
    qn_table matrix = qn_table_follow24(paint, 4);
    float m[6];
    for (size_t i = 0; i < QN_COUNT(m); i++)
        m[i] = (float)(int32_t)qn_table_u32(matrix, 4 * i);
    if (format & 1)
        qn_colr_vary(&walk->deltas, qn_table_u32(matrix, 4 * QN_COUNT(m)), m, QN_COUNT(m));
    const float one = 65536;
    return (qn_transform){m[0] / one, m[1] / one, m[2] / one, m[3] / one, m[4] / one, m[5] / one};
}

static qn_transform read_paint_transform(colr_walk *walk, qn_table paint, uint32_t format) {
    float fields[4] = {0};
    if (format < QN_COLR_SCALE) {
        read_fields(walk, qn_table_from(paint, 4), format & 1, fields, 2);
        return (qn_transform){1, 0, 0, 1, fields[0], fields[1]};
    }
    uint32_t kind = format & ~3U;
    size_t amounts = kind == QN_COLR_SCALE || kind == QN_COLR_SKEW ? 2 : 1;
    read_fields(walk, qn_table_from(paint, 4), format & 1, fields, amounts + (format & 2));
    float x = fields[0] / QN_F2DOT14_ONE;
    float y = fields[amounts - 1] / QN_F2DOT14_ONE;
    qn_transform t = {x, 0, 0, y, 0, 0};
    x *= QN_HALF_TURN;
    y *= QN_HALF_TURN;
    if (kind == QN_COLR_ROTATE)
        t = (qn_transform){cosf(x), sinf(x), -sinf(x), cosf(x), 0, 0};
    if (kind == QN_COLR_SKEW)
        t = (qn_transform){1, tanf(y), -tanf(x), 1, 0, 0};
    if (format & 2) {
        qn_point centre = {fields[amounts], fields[amounts + 1]};
        qn_point moved = qn_transform_point(&t, centre);
        t.tx = centre.x - moved.x;
        t.ty = centre.y - moved.y;
    }
    return t;
}

static bool draw_paint(colr_walk *walk, qn_table paint, colr_easel easel) {
    uint32_t format = qn_table_u8(paint, 0);
    if (!format || format > QN_COLR_COMPOSITE)
        return qn_fail(walk->error, QN_ERROR_FORMAT,
                       "a colour glyph is damaged: a paint is of no known format");
    if (++easel.depth > DEEPEST_PAINT || ++walk->cost.paints > MOST_PAINTS)
        return qn_fail(walk->error, QN_ERROR_LIMIT,
                       "a colour glyph has over %d paints, or over %d inside one another", MOST_PAINTS,
                       DEEPEST_PAINT);
    if (format == QN_COLR_LAYERS)
        return draw_layer_list(walk, paint, &easel);
    if (format < QN_COLR_OUTLINE)
        return draw_fill(walk, paint, &easel);
    if (format == QN_COLR_OUTLINE)
        return easel.canvas ? draw_clipped(walk, paint, &easel) : measure_clipped(walk, paint, easel);
    if (format == QN_COLR_GLYPH)
        return draw_paint(walk, find_root_paint(walk->table, qn_table_u16(paint, 1)), easel);
    if (format == QN_COLR_COMPOSITE)
        return draw_blended(walk, paint, &easel);
    qn_transform own = format < QN_COLR_TRANSLATE ? read_paint_matrix(walk, paint, format)
                                                  : read_paint_transform(walk, paint, format);
    easel.transform = qn_transform_compose(&easel.transform, &own);
    return draw_paint(walk, qn_table_follow24(paint, 1), easel);
}

/* ---- Glyphs ---- */

/* A layer of version 0 is an outline with an opaque solid in it, and is spelt out as those two paints. */
static bool draw_flat_layers(colr_walk *walk, qn_table record, colr_easel easel) {
    qn_table layers = qn_table_follow32(walk->table, FLAT_LAYERS_AT);
    uint8_t paints[] = {QN_COLR_OUTLINE, 0, 0, 6, 0, 0, QN_COLR_SOLID, 0, 0, 0x40, 0};
    for (size_t i = 0; i < qn_table_u16(record, 4); i++) {
        qn_table layer = qn_table_from(layers, 4 * (qn_table_u16(record, 2) + i));
        if (layer.size < 4)
            return qn_fail(walk->error, QN_ERROR_FORMAT, "a colour glyph is damaged: a layer is missing");
        memcpy(paints + 4, layer.data, 2);     /* the glyph */
        memcpy(paints + 7, layer.data + 2, 2); /* the colour */
        if (!draw_paint(walk, (qn_table){paints, sizeof paints}, easel))
            return false;
    }
    return true;
}

static bool draw_glyph(colr_walk *walk, uint32_t glyph, colr_easel easel) {
    qn_table root = find_root_paint(walk->table, glyph);
    walk->cost = (struct colr_cost){0};
    walk->worker->rasterizer.polygon.steps = 0;
    return root.size ? draw_paint(walk, root, easel)
                     : draw_flat_layers(walk, find_flat_glyph(walk->table, glyph), easel);
}

static qn_pixel_rect clip_box_pixels(colr_walk *walk, qn_table box, const qn_transform *transform) {
    float edges[4];
    read_fields(walk, qn_table_from(box, 1), qn_table_u8(box, 0) == 2, edges, QN_COUNT(edges));
    qn_point low = {INFINITY, INFINITY};
    qn_point high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 4; i++) {
        qn_point at = near_pixel(transform, edges[i & 1 ? 2 : 0], edges[i & 2 ? 3 : 1]);
        low = (qn_point){fminf(low.x, floorf(at.x)), fminf(low.y, floorf(at.y))};
        high = (qn_point){fmaxf(high.x, ceilf(at.x)), fmaxf(high.y, ceilf(at.y))};
    }
    return (qn_pixel_rect){(int32_t)low.x, (int32_t)low.y, (int32_t)(high.x - low.x),
                           (int32_t)(high.y - low.y)};
}

/* Finds the glyph's box, and draws it too if there is a canvas of that size. */
static bool walk_glyph(const qn_face *face, qn_face_worker *worker, const qn_glyph_request *request,
                       qn_color *canvas, qn_glyph_bounds *bounds, qn_error *error) {
    hb_blob_t *blob = open_colr(face);
    colr_walk walk = {face, worker, qn_blob_table(blob), request->size, .error = error};
    walk.deltas = qn_colr_find_deltas(walk.table, face->harfbuzz);
    walk.palette = (qn_colr_palette){hb_font_get_face(face->harfbuzz), .text_color = request->color};
    float scale = request->size / (float)hb_face_get_upem(walk.palette.face);
    qn_transform transform = {scale, 0, request->slant * scale, -scale, 0, 0};
    qn_table clip = find_clip_box(walk.table, request->glyph);
    bool fine = draw_glyph(&walk, request->glyph, (colr_easel){transform, .bounded = clip.size});
    qn_pixel_rect box = clip.size ? clip_box_pixels(&walk, clip, &transform) : walk.extent;
    *bounds = (qn_glyph_bounds){box, .colored = true, .takes_color = walk.palette.text_color_used};
    fine = fine && qn_check_glyph_span(box, request->size, error) &&
           (!canvas || draw_glyph(&walk, request->glyph, (colr_easel){transform, canvas, box, .clip = box}));
    hb_blob_destroy(blob);
    return fine && (walk.deltas.steps <= QN_COLR_MOST_DELTA_STEPS ||
                    qn_fail(error, QN_ERROR_LIMIT, "a colour glyph has too many variations"));
}

bool qn_colr_has_glyph(const qn_face *face, uint32_t glyph) {
    hb_blob_t *blob = open_colr(face);
    qn_table table = qn_blob_table(blob);
    bool found = find_root_paint(table, glyph).size || find_flat_glyph(table, glyph).size;
    hb_blob_destroy(blob);
    return found;
}

bool qn_colr_measure(const qn_face *face, qn_face_worker *worker, const qn_glyph_request *request,
                     qn_glyph_bounds *bounds, qn_error *error) {
    return walk_glyph(face, worker, request, NULL, bounds, error);
}

bool qn_colr_paint(const qn_face *face, qn_face_worker *worker, const qn_glyph_request *request,
                   const qn_image *target, qn_error *error) {
    return walk_glyph(face, worker, request, (qn_color *)target->pixels, &(qn_glyph_bounds){0}, error);
}
