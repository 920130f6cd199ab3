/* A glyph's contours, as lines and Bézier curves. Every font format is decoded into this. */
#ifndef QN_OUTLINE_PATH_H
#define QN_OUTLINE_PATH_H

#include <quoin/base.h>

#include "base/memory.h"

/* What a point is: a control point, or the end of a move, a line or a curve. */
typedef enum qn_path_tag {
    QN_PATH_CONTROL,
    QN_PATH_MOVE,
    QN_PATH_LINE,
    QN_PATH_QUADRATIC,
    QN_PATH_CUBIC,
} qn_path_tag;

/* Start one as {.context = context}. A failure to add a point is reported by qn_path_place. */
typedef struct qn_path {
    qn_context *context;
    qn_point *points;
    uint8_t *tags;
    uint32_t count, capacity;
    uint32_t contour_start; /* the index of the last move */
    bool even_odd;          /* the fill rule; otherwise non-zero winding */
    bool overlapping;       /* the font says that contours may overlap */
    qn_error_kind failure;
    qn_pixel_rect box; /* the pixels that it touches, once it is placed */
} qn_path;

void qn_path_free(qn_path *path);

/* Empties the path. Its first point must then be a move. */
static inline void qn_path_begin(qn_path *path, bool even_odd) {
    path->count = 0;
    path->even_odd = even_odd;
    path->overlapping = false;
    path->failure = QN_OK;
}

bool qn_path_grow(qn_path *path, uint32_t added);

/* Adds control points, and then a last point with that tag. */
QN_ALWAYS_INLINE void qn_path_add(qn_path *path, qn_path_tag tag, const qn_point *points, uint32_t added) {
    uint32_t count = path->count;
    if (QN_UNLIKELY(count + added > path->capacity) && !qn_path_grow(path, added))
        return;
    qn_point *to = path->points + count;
    uint8_t *tags = path->tags + count;
    path->count = count + added;
    QN_UNROLL
    for (uint32_t i = 0; i < added; i++) {
        to[i] = points[i];
        tags[i] = (uint8_t)(i + 1 < added ? QN_PATH_CONTROL : tag);
    }
}

/* Closes the last contour, and starts another. */
void qn_path_move(qn_path *path, qn_point to);

static inline void qn_path_line(qn_path *path, qn_point to) {
    qn_path_add(path, QN_PATH_LINE, &to, 1);
}

static inline void qn_path_quadratic(qn_path *path, qn_point control, qn_point to) {
    qn_path_add(path, QN_PATH_QUADRATIC, (qn_point[]){control, to}, 2);
}

static inline void qn_path_cubic(qn_path *path, qn_point first, qn_point second, qn_point to) {
    qn_path_add(path, QN_PATH_CUBIC, (qn_point[]){first, second, to}, 3);
}

/* Thickens every stroke by `extra_width`, half on each side. */
void qn_path_embolden(qn_path *path, float extra_width);
/* Closes the path, transforms it to pixels with y growing downward, and finds its box. `size` is the em in
 * pixels, which limits how far the path may span. */
bool qn_path_place(qn_path *path, const qn_transform *transform, float size, qn_error *error);

/* Keeps the cost of a glyph in proportion to the size asked for, whatever the font's own numbers say. */
bool qn_check_glyph_span(qn_pixel_rect box, float size, qn_error *error);

#endif
