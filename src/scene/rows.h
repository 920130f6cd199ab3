/* Long lists: finding the rows that may show somewhere, without visiting the others. */
#ifndef QN_SCENE_ROWS_H
#define QN_SCENE_ROWS_H

#include "scene/scroll.h"

/* Siblings up to `end`, which is not among them and may be 0. */
typedef struct qn_row_span {
    uint32_t first, end;
} qn_row_span;

/* Call this when a list or page view has lined up. */
bool qn_rows_restart(qn_scene *scene, uint32_t list, qn_error *error);
/* The nearest, or 0. */
uint32_t qn_long_list_above(const qn_tree *tree, uint32_t node);
/* Call this when a node that may have tracks has been put somewhere. */
void qn_rows_adopt(qn_tree *tree, uint32_t node);
/* Call this before a node changes its size or anchor. */
void qn_rows_disturb(qn_tree *tree, uint32_t node);
/* Brings the tree's ruler to a row. That is quick from the same row or the one before. */
const qn_list_ruler *qn_rows_measure_to(qn_tree *tree, uint32_t row);
qn_row_span qn_rows_near(qn_scene *scene, uint32_t list, const qn_pose *content, qn_f32x4 bounds);

/* Whether it is a long list that no timeline from above reaches into, so that time can pass it by. */
QN_ALWAYS_INLINE bool qn_rows_keep_own_time(const qn_body *body) {
    return QN_UNLIKELY(body->kind >= QN_NODE_LIST_VIEW) && body->state &&
           ((const qn_view_state *)body->state)->rows_keep_own_time;
}

/* The children that may lie within the bounds, which are in the space of the content's pose. */
QN_ALWAYS_INLINE qn_row_span qn_children_near(qn_scene *scene, uint32_t node, const qn_pose *content,
                                              qn_f32x4 bounds) {
    const qn_tree_node *parent = &scene->tree.nodes[node];
    return QN_UNLIKELY(parent->body.kind >= QN_NODE_LIST_VIEW) && parent->body.state
               ? qn_rows_near(scene, node, content, bounds)
               : (qn_row_span){parent->first_child, 0};
}

#endif
