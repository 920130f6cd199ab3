/* Packs a known set of rectangles tightly onto pages, the same way on every run. */
#ifndef QN_FONT_PACKER_H
#define QN_FONT_PACKER_H

#include <quoin/base.h>

typedef struct qn_packed {
    qn_pixel_rect rect; /* the caller gives its size and gets its place; an empty one goes at (0, 0) */
    uint32_t page;
} qn_packed;

typedef struct qn_packing {
    int32_t width, height; /* of every page: the smallest powers of two that do, up to the largest side */
    uint32_t page_count;   /* at least 1 */
} qn_packing;

/* Leaves `gap` pixels between rectangles and along the edges. Fails with QN_ERROR_LIMIT for a rectangle that
 * no page can hold, or past QN_MAX_PAGES. */
bool qn_pack_rects(qn_context *context, qn_packed *items, size_t count, int32_t largest_side, int32_t gap,
                   qn_packing *packing, qn_error *error);

#endif
