/* Flattening. A vector holds a whole edge, x0 y0 x1 y1, or one point twice.
 *
 * No two glyphs are alike, so the processor cannot learn their branches. The loops here and in the rasterizer
 * therefore write every item, and advance only past those that they keep. */
#include "outline/polygon.h"

#include <math.h>

#include "base/simd.h"

enum {
    MOST_CHORDS = 128, /* to a curve: enough for a quarter circle 2,000 pixels in radius */
};

typedef struct qn_curve {
    uint32_t last; /* the index in the path of its last point */
    int32_t chords;
} curve;

void qn_polygon_free(qn_polygon *polygon) {
    qn_array_free(polygon->context, &polygon->edges);
    qn_array_free(polygon->context, &polygon->spare);
    qn_array_free(polygon->context, &polygon->curves);
}

static qn_f32x4 far_corner(const qn_polygon *polygon) {
    qn_i32x4 pixels = {polygon->width, polygon->height, polygon->width, polygon->height};
    return qn_convert(pixels, qn_f32x4) * QN_SUBPIXELS;
}

/* Each edge is first taken from `origin` and scaled. */
static bool adopt_spare(qn_polygon *polygon, qn_f32x4 origin, float scale, qn_error *error) {
    if (!qn_polygon_reserve(polygon, 1, error) ||
        !qn_array_reserve(polygon->context, &polygon->edges, polygon->spare.count + 1, error))
        return false;
    const qn_f32x4 corner = far_corner(polygon);
    qn_polygon_edge *to = polygon->edges.items;
    qn_f32x4 length = {0};
    for (const qn_polygon_edge *from = polygon->spare.items, *end = from + polygon->spare.count; from < end;
         from++) {
        qn_f32x4 edge = ((qn_f32x4)qn_load16(from) - origin) * scale + 0.5F;
        qn_i32x4 whole = qn_convert(qn_min_f32x4(qn_max_f32x4(edge, (qn_f32x4){0}), corner), qn_i32x4);
        edge = qn_convert(whole, qn_f32x4);
        qn_store16(to, (qn_u8x16)edge);
        length += qn_abs_f32x4(edge - qn_rearrange(edge, 2, 3, 0, 1));
        to += whole[1] != whole[3];
    }
    polygon->edges.count = (size_t)(to - polygon->edges.items);
    uint64_t steps = polygon->spare.count + (uint64_t)(int64_t)((length[0] + length[1]) / QN_SUBPIXELS);
    polygon->spare.count = 0;
    return qn_polygon_charge(polygon, steps, error);
}

bool qn_polygon_adopt_spare(qn_polygon *polygon, qn_error *error) {
    return adopt_spare(polygon, (qn_f32x4){0}, 1, error);
}

static qn_f32x4 load_twice(const qn_point *point) {
    uint64_t bits;
    memcpy(&bits, point, sizeof bits);
    return (qn_f32x4)(qn_u64x2){bits, bits};
}

/* Adds the path's lines, and lists its curves. */
static bool add_lines(qn_polygon *polygon, const qn_path *path, qn_error *error) {
    if (!qn_polygon_reserve(polygon, path->count + 1, error) ||
        !qn_array_reserve(polygon->context, &polygon->curves, path->count + 1, error))
        return false;
    const qn_point *points = path->points;
    const uint8_t *tags = path->tags;
    qn_polygon_edge *line = polygon->spare.items;
    curve *listed = polygon->curves.items;
    for (uint32_t i = 1, count = path->count; i < count; i++) {
        uint32_t tag = tags[i];
        qn_store16(line, qn_load16(&points[i - 1]));
        line += tag == QN_PATH_LINE;
        listed->last = i;
        listed += tag >= QN_PATH_QUADRATIC;
    }
    polygon->spare.count = (size_t)(line - polygon->spare.items);
    polygon->curves.count = (size_t)(listed - polygon->curves.items);
    return true;
}

/* A curve as start + c t + b t² + a t³, and its two ends. */
typedef struct polynomial {
    const qn_point *first, *last;
    qn_f32x4 start, c, b, a;
} polynomial;

static inline polynomial polynomial_of(const qn_path *path, uint32_t last_index) {
    int degree = path->tags[last_index] - QN_PATH_QUADRATIC + 2;
    const qn_point *last = &path->points[last_index], *first = last - degree;
    qn_f32x4 start = load_twice(first), end = load_twice(last);
    /* The derivative at each end. */
    qn_f32x4 entering = (float)degree * (load_twice(first + 1) - start);
    qn_f32x4 leaving = (float)degree * (end - load_twice(last - 1));
    qn_f32x4 a = entering + leaving - 2 * (end - start);
    return (polynomial){first, last, start, entering, end - start - entering - a, a};
}

/* A chord over a step h of t lies inside its curve: by h²/8 of the second derivative at most. */
static inline int32_t count_chords(polynomial p, float tolerance) {
    qn_f32x4 bends = p.b + p.a * (qn_f32x4){0, 0, 3, 3}; /* half the second derivative, at each end */
    bends *= bends;
    bends += qn_rearrange(bends, 1, 0, 3, 2);
    float bend = sqrtf(qn_max_f32x4(bends, qn_rearrange(bends, 2, 3, 0, 1))[0]);
    return QN_MIN((int32_t)sqrtf(bend * (1 / (4 * tolerance))) + 2, MOST_CHORDS);
}

/* On average, a chord lies inside by h²/12 of the second derivative. Moving the corners outward by that much
 * gives the polygon the area of the curve, so that a few chords suffice and round letters are not thinned.
 * Up to three more chords are written than were asked for. */
static inline void write_chords(polynomial p, int32_t count, qn_polygon_edge *chords) {
    /* The two ends stay, so the corners between them move a little further. */
    float outward = 1 / (float)(6 * count * (count - 1));
    qn_f32x4 start = p.start - p.b * outward, c = p.c - p.a * (3 * outward);
    float step = 1 / (float)count;
    qn_f32x4 corners = {0, 0, 1, 1};
    for (qn_polygon_edge *chord = chords; chord < chords + count; chord += 4) {
        QN_UNROLL
        for (int i = 0; i < 4; i++) {
            qn_f32x4 t = corners * step;
            qn_store16(chord + i, (qn_u8x16)(start + t * (c + t * (p.b + t * p.a))));
            corners += 1;
        }
    }
    memcpy(chords, p.first, sizeof *p.first);
    memcpy((char *)(chords + count) - sizeof *p.last, p.last, sizeof *p.last);
}

static bool add_curves(qn_polygon *polygon, const qn_path *path, qn_error *error) {
    curve *curves = polygon->curves.items, *end = curves + polygon->curves.count;
    /* How far a chord may lie from its curve, in pixels. More of a small glyph's pixels are on its edge. */
    const float tolerance = QN_MIN((float)(polygon->width + polygon->height) / 900, 0.08F);
    size_t total = 0;
    for (curve *c = curves; c < end; c++) {
        c->chords = count_chords(polynomial_of(path, c->last), tolerance);
        total += (size_t)c->chords;
    }
    if (!qn_polygon_reserve(polygon, total + 3, error))
        return false;
    qn_polygon_edge *next = polygon->spare.items + polygon->spare.count;
    for (const curve *c = curves; c < end; next += c->chords, c++)
        write_chords(polynomial_of(path, c->last), c->chords, next);
    polygon->spare.count += total;
    return true;
}

/* Cuts each spare edge where it crosses the line of a side of the box. Adopting the pieces presses those that
 * are outside flat against the sides, which leaves the winding of every point inside as it was. */
static bool cut_at_sides(qn_polygon *polygon, qn_pixel_rect box, qn_error *error) {
    const qn_f32x4 sides =
        qn_convert(((qn_i32x4){box.x, box.y, box.x + box.width, box.y + box.height}), qn_f32x4);
    for (size_t i = 0, count = polygon->spare.count; i < count; i++) {
        if (!qn_polygon_reserve(polygon, 4, error))
            return false;
        qn_polygon_edge *rest = &polygon->spare.items[i];
        qn_f32x4 edge = (qn_f32x4)qn_load16(rest);
        qn_f32x4 start = qn_rearrange(edge, 0, 1, 0, 1), step = qn_rearrange(edge, 2, 3, 2, 3) - start;
        qn_f32x4 cuts = (sides - start) / step;
        for (float done = 0;;) {
            float next = 1;
            for (int side = 0; side < 4; side++)
                next = cuts[side] > done && cuts[side] < next ? cuts[side] : next;
            if (next == 1)
                break;
            qn_f32x4 cut = start + step * next;
            polygon->spare.items[polygon->spare.count++] =
                (qn_polygon_edge){rest->x0, rest->y0, cut[0], cut[1]};
            *rest = (qn_polygon_edge){cut[0], cut[1], rest->x1, rest->y1};
            done = next;
        }
    }
    return true;
}

bool qn_polygon_flatten(qn_polygon *polygon, const qn_path *path, qn_pixel_rect box, qn_error *error) {
    polygon->width = box.width;
    polygon->height = box.height;
    polygon->spare.count = 0;
    if (!add_lines(polygon, path, error) || !add_curves(polygon, path, error))
        return false;
    bool clipped = memcmp(&box, &path->box, sizeof box) != 0;
    return (!clipped || cut_at_sides(polygon, box, error)) &&
           adopt_spare(polygon, qn_convert(((qn_i32x4){box.x, box.y, box.x, box.y}), qn_f32x4), QN_SUBPIXELS,
                       error);
}
