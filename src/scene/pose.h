/* Where a node stands: its box's axes and origin in some space. */
#ifndef QN_SCENE_POSE_H
#define QN_SCENE_POSE_H

#include "base/bytes.h"
#include "scene/tree.h"
#include "scene/turn.h"

/* Each vector is (x, y, -x, -y). In that form the least of several points is the box around them, as
 * (left, low, -right, -high), so bounds cost next to nothing. */
typedef struct qn_pose {
    qn_f32x4 x_axis, y_axis, origin;
} qn_pose;

static inline qn_pose qn_pose_from(const qn_transform *t) {
    return (qn_pose){{t->a, t->b, -t->a, -t->b}, {t->c, t->d, -t->c, -t->d}, {t->tx, t->ty, -t->tx, -t->ty}};
}

QN_ALWAYS_INLINE void qn_pose_store(qn_pose pose, qn_transform *t) {
    qn_store16(t, (qn_u8x16)qn_shuffle(pose.x_axis, pose.y_axis, 0, 1, 4, 5));
    memcpy(&t->tx, &pose.origin, 2 * sizeof(float));
}

QN_ALWAYS_INLINE qn_f32x4 qn_pose_point(qn_pose pose, float x, float y) {
    return pose.origin + pose.x_axis * x + pose.y_axis * y;
}

/* The other way. Not finite if the pose flattens the plane. */
static inline qn_point qn_pose_localize(qn_pose pose, qn_point point) {
    qn_point from = {point.x - pose.origin[0], point.y - pose.origin[1]};
    float area = pose.x_axis[0] * pose.y_axis[1] - pose.x_axis[1] * pose.y_axis[0];
    return (qn_point){(from.x * pose.y_axis[1] - from.y * pose.y_axis[0]) / area,
                      (from.y * pose.x_axis[0] - from.x * pose.x_axis[1]) / area};
}

/* Moves the origin to (x, y), and scales the axes. */
QN_ALWAYS_INLINE qn_pose qn_pose_shift(qn_pose pose, float x, float y, float scale_x, float scale_y) {
    return (qn_pose){pose.x_axis * scale_x, pose.y_axis * scale_y, qn_pose_point(pose, x, y)};
}

QN_ALWAYS_INLINE qn_pose qn_pose_compose(qn_pose outer, const qn_transform *inner) {
    return (qn_pose){outer.x_axis * inner->a + outer.y_axis * inner->b,
                     outer.x_axis * inner->c + outer.y_axis * inner->d,
                     qn_pose_point(outer, inner->tx, inner->ty)};
}

/* Around the rectangle from the origin to (width, height). */
QN_ALWAYS_INLINE qn_f32x4 qn_pose_bounds(qn_pose pose, float width, float height) {
    const qn_f32x4 zero = {0};
    return pose.origin + qn_min_f32x4(pose.x_axis * width, zero) + qn_min_f32x4(pose.y_axis * height, zero);
}

/* The pose of a node, from the pose of its parent's content. */
QN_ALWAYS_INLINE qn_pose qn_pose_of(const qn_body *body, qn_pose parent) {
    qn_point scale = body->scale;
    if (QN_UNLIKELY(body->flags & (QN_NODE_FLIP_X | QN_NODE_FLIP_Y)) && body->kind >= QN_NODE_IMAGE) {
        scale.x = body->flags & QN_NODE_FLIP_X ? -scale.x : scale.x;
        scale.y = body->flags & QN_NODE_FLIP_Y ? -scale.y : scale.y;
    }
    qn_pose pose = {parent.x_axis, parent.y_axis, qn_pose_point(parent, body->position.x, body->position.y)};
    if (qn_read_u64(&body->skew)) {
        qn_f32x4 angles = {body->skew.y, body->skew.y, body->skew.x, body->skew.x};
        qn_f32x4 sines = qn_sines(angles + (qn_f32x4){90, 0, 0, 90});
        pose.x_axis = parent.x_axis * sines[0] - parent.y_axis * sines[1];
        pose.y_axis = parent.x_axis * sines[2] + parent.y_axis * sines[3];
    }
    pose.x_axis *= scale.x;
    pose.y_axis *= scale.y;
    pose.origin =
        qn_pose_point(pose, -body->anchor.x * body->size.width, -body->anchor.y * body->size.height);
    return pose;
}

/* The box that a node's children are placed in. */
static inline qn_size qn_content_size(const qn_body *body) {
    return qn_kind_is_view(body->kind) ? qn_size_max(body->size, body->viewport.content) : body->size;
}

/* The pose of that box, from the node's own. Unscrolled, their top left corners meet. */
QN_ALWAYS_INLINE qn_pose qn_content_pose(const qn_body *body, qn_pose pose) {
    if (qn_kind_is_view(body->kind))
        pose.origin =
            qn_pose_point(pose, -body->viewport.scroll.x,
                          body->size.height - qn_content_size(body).height + body->viewport.scroll.y);
    return pose;
}

static inline qn_rect qn_bounds_rect(qn_f32x4 bounds) {
    return (qn_rect){bounds[0], bounds[1], -bounds[2] - bounds[0], -bounds[3] - bounds[1]};
}

/* Bounds that only touch do not overlap, and nor do those that are not numbers. */
QN_ALWAYS_INLINE bool qn_bounds_overlap(qn_f32x4 a, qn_f32x4 b) {
    return qn_byte_mask((qn_u8x16)(a < -qn_shuffle(b, b, 2, 3, 0, 1))) == 0xFFFF;
}

QN_ALWAYS_INLINE bool qn_bounds_within(qn_f32x4 inner, qn_f32x4 outer) {
    return qn_byte_mask((qn_u8x16)(inner >= outer)) == 0xFFFF;
}

#endif
