/* Collects a scene's quads in drawing order, and merges them into few batches: a quad joins an earlier
 * batch of its kind if nothing drawn since lies under it. */
#ifndef QN_SCENE_BATCHER_H
#define QN_SCENE_BATCHER_H

#include "scene/pose.h"

/* How many batches back a quad may go. */
#define QN_BATCH_REACH 32
#define QN_MOST_PIECE_PLACEMENTS 9

/* Bounds are in the form that qn_pose describes, and unaligned. */
typedef struct qn_bounds {
    float lanes[4];
} qn_bounds;

typedef struct qn_scene_clip {
    uint32_t parent; /* clip 0 is none */
    /* What lies inside such a clip may leave it, and so merge with what is in other ones. */
    bool can_be_left;
    qn_bounds bounds;
    qn_size size;
    qn_transform transform;
} qn_scene_clip;

typedef struct qn_batch_kind {
    qn_texture *texture;
    union {
        struct {
            uint32_t clip;
            qn_blend blend;
            uint16_t is_gradient;
        };
        uint64_t state; /* to compare them at once */
    };
} qn_batch_kind;

typedef struct qn_scene_batch {
    qn_batch_kind kind;
    uint64_t count;   /* of instances */
    uint32_t first;   /* instance, or a gradient's first vertex */
    bool is_earliest; /* of its kind, within reach */
    /* Two boxes around its quads. A grid's full rows end up in one and its last row in the other. */
    qn_bounds settled, recent;
} qn_scene_batch;

typedef enum qn_piece_spread {
    QN_SPREAD_TOGETHER, /* the instances share a placement */
    QN_SPREAD_APART,    /* each has its own */
    QN_SPREAD_COPIES,   /* one instance is drawn under each placement */
} qn_piece_spread;

/* Instances that are still to be copied to their batch. */
typedef struct qn_scene_piece {
    const qn_instance *instances; /* NULL for the next of the batcher's `crops` */
    uint32_t count, batch;
    uint32_t placement;
    qn_piece_spread spread;
} qn_scene_piece;

/* Start one zeroed, but for its context and its set's id. */
typedef struct qn_batcher {
    qn_context *context;
    QN_ARRAY(qn_scene_batch) batches;
    QN_ARRAY(qn_scene_piece) pieces;
    size_t gathered; /* the pieces that `instances` still holds; 0 once one has come that differs */
    QN_ARRAY(qn_placement) placements;
    size_t room; /* for placements, and so for pieces: one check serves both */
    QN_ARRAY(qn_scene_clip) clips;
    QN_ARRAY(qn_instance) crops;
    QN_ARRAY(qn_vertex) gradients;
    QN_ARRAY(qn_instance) instances;
    QN_ARRAY(uint32_t) owners;
    qn_instance_set set;
} qn_batcher;

/* If the instances that were added last time are all `unchanged`, and the same are added again, only the
 * placements of the set change, and a back end need upload nothing else. */
void qn_batcher_clear(qn_batcher *batcher, bool unchanged);
void qn_batcher_free(qn_batcher *batcher);

/* The steps of qn_batcher_add that are not inlined. */
bool qn_batcher_grow(qn_batcher *batcher, qn_error *error);
qn_scene_batch *qn_batcher_find(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds, qn_error *error);

QN_ALWAYS_INLINE bool qn_same_batch_kind(const qn_batch_kind *a, qn_batch_kind b) {
    return a->texture == b.texture && a->state == b.state;
}

/* A crop is never the same, since its texels are elsewhere. Placements follow from the pieces before. */
QN_ALWAYS_INLINE bool qn_same_piece(const qn_scene_piece *a, const qn_scene_piece *b) {
    return b->instances && a->instances == b->instances && a->count == b->count && a->batch == b->batch &&
           a->spread == b->spread;
}

/* Adds instances, which must last until qn_batcher_finish, and returns their placements to fill in. More than
 * QN_MOST_PIECE_PLACEMENTS must be reserved first. */
QN_ALWAYS_INLINE qn_placement *qn_batcher_add(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds,
                                              const qn_instance *instances, uint32_t count,
                                              qn_piece_spread spread, qn_error *error) {
    size_t placement = batcher->placements.count;
    if (QN_UNLIKELY(placement + QN_MOST_PIECE_PLACEMENTS > batcher->room) && !qn_batcher_grow(batcher, error))
        return NULL;
    qn_scene_batch *first = batcher->batches.items;
    qn_scene_batch *batch = first;
    if (batcher->batches.count != 1 || !qn_same_batch_kind(&first->kind, kind)) {
        batch = qn_batcher_find(batcher, kind, bounds, error);
        if (!batch)
            return NULL;
        first = batcher->batches.items;
    }
    batch->count += count;
    qn_scene_piece piece = {instances, count, (uint32_t)(batch - first), (uint32_t)placement, spread};
    size_t index = batcher->pieces.count++;
    if (index >= batcher->gathered || !qn_same_piece(&batcher->pieces.items[index], &piece)) {
        batcher->pieces.items[index] = piece;
        batcher->gathered = 0;
    }
    batcher->placements.count = placement + (spread == QN_SPREAD_TOGETHER ? 1 : count);
    return batcher->placements.items + placement;
}

/* The placements that qn_batcher_add will return next, which may be filled in already. */
qn_placement *qn_batcher_reserve(qn_batcher *batcher, uint32_t count, qn_error *error);
/* The corners are in the order of a triangle strip. */
bool qn_batcher_add_gradient(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds,
                             const qn_vertex corners[4], qn_error *error);
bool qn_batcher_finish(qn_batcher *batcher, qn_error *error);
/* Adds what was finished to a list, which borrows it. */
bool qn_batcher_draw(const qn_batcher *batcher, qn_draw_list *list, qn_error *error);

static inline qn_f32x4 qn_bounds_load(const qn_bounds *bounds) {
    return (qn_f32x4)qn_load16(bounds);
}

static inline void qn_bounds_store(qn_bounds *to, qn_f32x4 bounds) {
    qn_store16(to, (qn_u8x16)bounds);
}

#endif
