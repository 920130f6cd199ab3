/* What one node shows: its fill, its pictures and its text, as quads for the batcher. */
#ifndef QN_SCENE_PAINT_H
#define QN_SCENE_PAINT_H

#include "scene/batcher.h"

typedef struct qn_painter {
    qn_f32x4 visible; /* the bounds outside which nothing shows */
    qn_batcher *batcher;
    qn_typesetter *typesetter;
    qn_error *error;
    uint32_t clip;
} qn_painter;

/* `color` is the node's own under those of its ancestors, and straight. */
bool qn_paint_node(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color);

/* A plain rectangle in the node's box. */
bool qn_paint_rect(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_rect rect,
                   qn_color color);

/* Whether qn_paint_sprite does all that qn_paint_node would. */
static inline bool qn_is_simple_sprite(const qn_body *body) {
    const qn_look *look = body->look;
    return body->kind == QN_NODE_SPRITE && !(body->flags & (QN_NODE_FLIP_X | QN_NODE_FLIP_Y)) &&
           !(look->settings.options | look->settings.fill.kind) && qn_look_picture(look, QN_IMAGE_NORMAL);
}

bool qn_paint_sprite(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color);
/* For a node that has a cloud. */
bool qn_paint_particles(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color);

#endif
