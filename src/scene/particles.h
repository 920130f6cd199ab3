/* Live particles. A node's body has its emitter's clock, and its state has the particles, which are in the
 * node's own space and in the order of their birth. */
#ifndef QN_SCENE_PARTICLES_H
#define QN_SCENE_PARTICLES_H

#include "scene/emitter.h"
#include "scene/pose.h"

struct qn_step;

/* A value at birth, and how much it changes over a life. */
typedef struct qn_ramp {
    float start, change;
} qn_ramp;

typedef struct qn_particle {
    qn_point position;
    float age, life; /* in seconds */
    qn_ramp size, spin;
    float color[4], color_change[4];
    union {
        struct {
            qn_point velocity;
            float radial, tangential;
        } flight;
        struct {
            qn_ramp radius;
            float angle, turn_rate;
        } orbit;
    };
} qn_particle;

typedef struct qn_particle_cloud {
    qn_part part;
    uint32_t count;
    qn_particle particles[];
} qn_particle_cloud;

/* NULL in a node that has none, or is of another kind. */
static inline const qn_particle_cloud *qn_cloud_of(const qn_body *body) {
    return body->kind == QN_NODE_PARTICLES ? (const qn_particle_cloud *)body->state : NULL;
}

/* To the node's space, from a square with a side of 1 and its top left at the origin, y downward. */
QN_ALWAYS_INLINE qn_transform qn_particle_square(const qn_particle *particle) {
    float progress = particle->age / particle->life;
    float size = particle->size.start + particle->size.change * progress;
    qn_point turn = qn_turn_by(particle->spin.start + particle->spin.change * progress);
    float along = turn.x * size;
    float across = turn.y * size;
    return (qn_transform){along,
                          -across,
                          -across,
                          -along,
                          particle->position.x + (across - along) / 2,
                          particle->position.y + (across + along) / 2};
}

/* Straight, under the node's `tint`. */
QN_ALWAYS_INLINE qn_color qn_particle_color(const qn_particle *particle, qn_f32x4 tint) {
    qn_f32x4 color = (qn_f32x4)qn_load16(particle->color) +
                     (qn_f32x4)qn_load16(particle->color_change) * (particle->age / particle->life);
    qn_u16x8 wide = (qn_u16x8)qn_convert(qn_clamp_f32x4(color, 0, 1) * tint, qn_i32x4);
    qn_u16x8 narrower = (qn_u16x8)qn_narrow(wide, wide);
    qn_u8x16 bytes = qn_narrow(narrower, narrower);
    qn_color packed;
    memcpy(&packed, &bytes, sizeof packed);
    return packed;
}

/* Clears the particles of a node that has an emitter, and starts it. */
void qn_particles_start(qn_tree *tree, uint32_t node, uint32_t seed);
bool qn_particles_step(struct qn_step *step, uint32_t node);
/* Widens bounds to take in the node's particles. */
qn_f32x4 qn_particles_bounds(const qn_body *body, qn_pose pose, qn_f32x4 bounds);

#endif
