#include "outline/path.h"

#include <math.h>
#include <quoin/limits.h>

#include "base/error.h"
#include "base/simd.h"

enum {
    FIRST_CAPACITY = 256,
    FARTHEST_PIXEL = 1 << 18,
};

void qn_path_free(qn_path *path) {
    qn_free(path->context, path->points);
    qn_free(path->context, path->tags);
    *path = (qn_path){.context = path->context};
}

bool qn_path_grow(qn_path *path, uint32_t added) {
    if (path->count + added > QN_MAX_GLYPH_POINTS)
        path->failure = QN_ERROR_LIMIT;
    if (path->failure)
        return false;
    uint32_t capacity = QN_MIN(QN_MAX(2 * path->capacity, FIRST_CAPACITY), QN_MAX_GLYPH_POINTS);
    /* One point more, since they are transformed in pairs. */
    qn_point *points = qn_realloc(path->context, path->points, capacity + 1, sizeof *points, NULL);
    path->points = points ? points : path->points;
    uint8_t *tags = points ? qn_realloc(path->context, path->tags, capacity, 1, NULL) : NULL;
    if (!tags) {
        path->failure = QN_ERROR_MEMORY;
        return false;
    }
    path->tags = tags;
    path->capacity = capacity;
    return true;
}

static void close_contour(qn_path *path) {
    if (path->count && !path->failure)
        qn_path_line(path, path->points[path->contour_start]);
}

void qn_path_move(qn_path *path, qn_point to) {
    close_contour(path);
    path->contour_start = path->count;
    qn_path_add(path, QN_PATH_MOVE, &to, 1);
}

/* ---- Synthetic bold ---- */

typedef struct path_side {
    qn_point direction; /* of length 1 */
    float length;
} path_side;

static path_side side_between(qn_point from, qn_point to) {
    qn_point step = {to.x - from.x, to.y - from.y};
    float length = sqrtf(step.x * step.x + step.y * step.y);
    return length > 0 ? (path_side){{step.x / length, step.y / length}, length} : (path_side){0};
}

static uint32_t contour_end(const qn_path *path, uint32_t start) {
    uint32_t end = start + 1;
    while (end < path->count && path->tags[end] != QN_PATH_MOVE)
        end++;
    return end;
}

/* Which way the outer contours turn, as the sign of the area within the points. It is 0 where the areas
 * cancel, as when one half of a glyph is the other's mirror image. */
static float orientation(const qn_path *path) {
    const float rounding = 1e-5F;
    float area = 0, magnitude = 0;
    for (uint32_t start = 0, end; start < path->count; start = end) {
        end = contour_end(path, start);
        for (uint32_t i = start, before = end - 1; i < end; before = i++) {
            float strip =
                (path->points[i].y - path->points[before].y) * (path->points[i].x + path->points[before].x);
            area += strip;
            magnitude += fabsf(strip);
        }
    }
    return fabsf(area) > rounding * magnitude ? copysignf(1, area) : 0;
}

/* How far a corner moves when both its sides move sideways by `distance`. */
static qn_point miter(path_side in, path_side out, float distance) {
    const float hairpin = 0.0625F; /* a turn of over 160 degrees, whose miter would be a long spike */
    float straightness = 1 + in.direction.x * out.direction.x + in.direction.y * out.direction.y;
    if (straightness <= hairpin)
        return (qn_point){0, 0};
    float reach = distance / straightness;
    /* An inner corner slides along its sides, and stops at the end of the shorter side. */
    float slide = reach * (out.direction.x * in.direction.y - out.direction.y * in.direction.x);
    float room = QN_MIN(in.length, out.length);
    if (slide > room)
        reach *= room / slide;
    return (qn_point){(in.direction.y + out.direction.y) * reach,
                      -(in.direction.x + out.direction.x) * reach};
}

static void offset_contour(qn_point *points, uint32_t count, float distance) {
    qn_point first = points[0];
    path_side in = {0};
    for (uint32_t i = count - 1; i > 0 && in.length == 0; i--)
        in = side_between(points[i], first);
    qn_point first_shift = {0, 0};
    /* Points that coincide are one corner, and move together. */
    for (uint32_t corner = 0, next; corner < count; corner = next) {
        path_side out = {0};
        for (next = corner; next < count && out.length == 0;) {
            next++;
            out = side_between(points[corner], next < count ? points[next] : first);
        }
        qn_point shift = out.length == 0 ? first_shift : miter(in, out, distance);
        if (corner == 0)
            first_shift = shift;
        for (uint32_t i = corner; i < next; i++)
            points[i] = (qn_point){points[i].x + shift.x, points[i].y + shift.y};
        in = out;
    }
}

void qn_path_embolden(qn_path *path, float extra_width) {
    float distance = extra_width / 2 * orientation(path);
    for (uint32_t start = 0, end; start < path->count; start = end) {
        end = contour_end(path, start);
        offset_contour(path->points + start, end - start, distance);
    }
}

/* ---- Placing ---- */

bool qn_check_glyph_span(qn_pixel_rect box, float size, qn_error *error) {
    return (float)QN_MAX(box.width, box.height) <= QN_MAX_GLYPH_EMS * ceilf(size) ||
           qn_fail(error, QN_ERROR_LIMIT, "a glyph is over %d ems across", QN_MAX_GLYPH_EMS);
}

/* Rounds down, but leaves out a pixel that only a rounding error has entered. */
static int32_t first_pixel(float edge) {
    float inside = edge + 1.0F / 1024;
    int32_t whole = (int32_t)inside;
    return whole - ((float)whole > inside);
}

bool qn_path_place(qn_path *path, const qn_transform *transform, float size, qn_error *error) {
    path->box = (qn_pixel_rect){0};
    close_contour(path);
    if (path->failure == QN_ERROR_MEMORY)
        return qn_fail_memory(error);
    if (path->failure)
        return qn_fail(error, QN_ERROR_LIMIT, "a glyph has over %d points", QN_MAX_GLYPH_POINTS);
    if (!path->count)
        return true;
    const qn_transform t = *transform;
    qn_point *end = path->points + path->count;
    *end = end[-1];
    qn_f32x4 low = qn_splat_f32x4(INFINITY), high = -low;
    qn_i32x4 in_range = ~(qn_i32x4){0}; /* which NaN is not */
    for (qn_point *pair = path->points; pair < end; pair += 2) {
        qn_f32x4 at = (qn_f32x4)qn_load16(pair);
        at = at * (qn_f32x4){t.a, t.d, t.a, t.d} +
             qn_rearrange(at, 1, 0, 3, 2) * (qn_f32x4){t.c, t.b, t.c, t.b} +
             (qn_f32x4){t.tx, t.ty, t.tx, t.ty};
        qn_store16(pair, (qn_u8x16)at);
        low = qn_min_f32x4(low, at);
        high = qn_max_f32x4(high, at);
        in_range &= qn_abs_f32x4(at) < (float)FARTHEST_PIXEL;
    }
    if (qn_byte_mask((qn_u8x16)in_range) != 0xFFFF)
        return qn_fail(error, QN_ERROR_LIMIT, "a glyph is over %d ems across, or far from its pen",
                       QN_MAX_GLYPH_EMS);
    int32_t left = first_pixel(QN_MIN(low[0], low[2]));
    int32_t top = first_pixel(QN_MIN(low[1], low[3]));
    path->box = (qn_pixel_rect){left, top, -first_pixel(-QN_MAX(high[0], high[2])) - left,
                                -first_pixel(-QN_MAX(high[1], high[3])) - top};
    return qn_check_glyph_span(path->box, size, error);
}
