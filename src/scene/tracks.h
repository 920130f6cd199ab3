/* Finding a track's keys, and giving a node the values that they have at a frame. */
#ifndef QN_SCENE_TRACKS_H
#define QN_SCENE_TRACKS_H

#include "base/geometry.h"
#include "scene/easing.h"
#include "scene/prefab.h"

/* For `shown`, when the node's values are not those of any earlier frame. */
#define QN_NO_FRAME INT32_MIN

/* The last key at or before the frame, or else the first. */
QN_ALWAYS_INLINE const qn_key_record *qn_find_key(const qn_key_record *keys, uint32_t count, int32_t frame) {
    while (count > 1) {
        uint32_t half = count / 2;
        keys += keys[half].frame <= frame ? half : 0;
        count -= half;
    }
    return keys;
}

/* Takes a track that has a value, unlike those of events and actions, from the frame that is `shown` to a
 * later one. As in cocos2d-x, a value that stands still is not set again, so the game may change it. */
void qn_apply_track(qn_tree *tree, uint32_t node, const qn_prefab *prefab, const qn_track_record *track,
                    int32_t shown, int32_t frame);

#endif
