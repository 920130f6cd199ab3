/* The values that tracks have at a frame, and giving them to nodes. */
#ifndef QN_SCENE_TRACKS_H
#define QN_SCENE_TRACKS_H

#include "scene/prefab.h"

typedef union qn_sample {
    uint64_t bits; /* to compare them at once */
    qn_point point;
    qn_color tint;
    int32_t number;
    uint32_t look;
    qn_blend blend;
} qn_sample;

/* Tracks of events and actions have keys, but no value between them. */
static inline bool qn_track_has_value(const qn_track_record *track) {
    return track->property < QN_PROPERTY_EVENT;
}

/* The last key at or before the frame, or else the first. */
const qn_key_record *qn_find_key(const qn_prefab *prefab, const qn_track_record *track, int32_t frame);
qn_sample qn_sample_track(const qn_prefab *prefab, const qn_track_record *track, int32_t frame);

/* Every copy of a prefab passes the same frames, so the first to reach one samples all tracks for the rest,
 * in any scene and thread. This returns the samples by track, or NULL where they are not kept. */
const qn_sample *qn_sample_frame(const qn_prefab *prefab, int32_t frame);

/* The part of qn_set_property that is not inlined. */
void qn_set_rare_property(qn_tree *tree, uint32_t node, qn_property property, qn_sample sample);

/* The sample is from a track of the node's own. */
QN_ALWAYS_INLINE void qn_set_property(qn_tree *tree, uint32_t node, qn_property property, qn_sample sample) {
    qn_body *body = &tree->nodes[node].body;
    if (property == QN_PROPERTY_POSITION)
        body->position = sample.point;
    else if (property == QN_PROPERTY_SKEW)
        body->skew = sample.point;
    else if (property == QN_PROPERTY_SCALE)
        body->scale = sample.point;
    else if (property == QN_PROPERTY_OPACITY)
        body->color.a = (uint8_t)sample.number;
    else
        qn_set_rare_property(tree, node, property, sample);
}

#endif
