/* The draw list, for the folders that keep geometry of their own. */
#ifndef QN_DRAW_DRAW_LIST_H
#define QN_DRAW_DRAW_LIST_H

#include <quoin/draw.h>

/* Of a batch's blend, whose defaults are filled in. */
static inline bool qn_is_normal_blend(qn_blend blend) {
    return blend.source == QN_FACTOR_ONE && blend.destination == QN_FACTOR_ONE_MINUS_SRC_ALPHA;
}

/* Adds a range of a set, which the list borrows; under a rotated clip it is cut into triangles. */
bool qn_draw_instance_range(qn_draw_list *list, qn_texture *texture, qn_blend blend,
                            const qn_instance_set *set, uint32_t first, uint32_t count, qn_error *error);
/* Call this before a set is filled anew. The list copies what it has borrowed from it. */
bool qn_draw_stop_borrowing(qn_draw_list *list, const qn_instance_set *set, qn_error *error);

/* Copies the pointers, and hands them to `drop` when the list is cleared or destroyed; on failure it does
 * neither. Every call on one list gives the same `drop`. */
bool qn_draw_hold(qn_draw_list *list, void (*drop)(void *const *objects, size_t count), void *const *objects,
                  size_t count, qn_error *error);

#endif
