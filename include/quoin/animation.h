/* Playing timelines. Nothing moves until qn_scene_advance lets time pass.
 *
 * The root of an instance has a timeline, and so has each scene nested in it. Each runs on a clock of its
 * own, at 60 times its speed in frames a second, and shows whole frames. Any other node is refused with
 * QN_ERROR_ARGUMENT. */
#ifndef QUOIN_ANIMATION_H
#define QUOIN_ANIMATION_H

#include <quoin/event.h>

/* ---- Timelines ---- */

/* Shows the first frame of a clip and plays on from there. NULL means the whole timeline. Fails with
 * QN_ERROR_NOT_FOUND if the prefab has no clip of that name. */
QN_API bool qn_node_play(qn_scene *scene, qn_node node, const char *clip, bool loop, qn_error *error);
/* The same for a range of frames, both included. */
QN_API bool qn_node_play_range(qn_scene *scene, qn_node node, int32_t first, int32_t last, bool loop,
                               qn_error *error);
/* Shows a frame and pauses there. No time passes. A frame outside the range that was being played makes
 * the whole timeline the range. */
QN_API bool qn_node_seek(qn_scene *scene, qn_node node, int32_t frame, qn_error *error);
/* Stops the node's own clock. Nested timelines and particles go on. */
QN_API bool qn_node_pause(qn_scene *scene, qn_node node, qn_error *error);
/* Plays on from where it stands. A timeline that has finished stays so. */
QN_API bool qn_node_resume(qn_scene *scene, qn_node node, qn_error *error);
/* From 0 to QN_MAX_TIMELINE_SPEED. It replaces the speed that the file gave. */
QN_API bool qn_node_set_speed(qn_scene *scene, qn_node node, float speed, qn_error *error);

typedef struct qn_timeline_info {
    const qn_prefab *prefab; /* which has its duration and clips; lasts as long as the node */
    int32_t frame, first, last;
    float speed;
    bool is_playing, loops;
} qn_timeline_info;

QN_API bool qn_node_get_timeline(const qn_scene *scene, qn_node node, qn_timeline_info *info,
                                 qn_error *error);

#endif
