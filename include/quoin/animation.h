/* Playing timelines and particles. Nothing moves until qn_scene_advance lets time pass.
 * A node that has no timeline, or no emitter, is refused with QN_ERROR_ARGUMENT. */
#ifndef QUOIN_ANIMATION_H
#define QUOIN_ANIMATION_H

#include <quoin/event.h>

/* ---- Timelines. The root of an instance has one, and so has each scene nested in it. Each runs on a clock
 * of its own, at 60 times its speed in frames a second, and shows whole frames. ---- */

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

/* ---- Particles. The emitters of a new instance are running, each with its action tag as its seed. ---- */

/* Gives a QN_NODE_PARTICLES node the emitter and blending of a particle .plist, and starts it with seed 0.
 * Nodes that name one file share what was loaded. */
QN_API bool qn_node_load_particles(qn_scene *scene, qn_node node, const char *name, qn_error *error);
/* Clears the particles and starts the emitter anew. The same seed and time steps give the same run. */
QN_API bool qn_node_start_particles(qn_scene *scene, qn_node node, uint32_t seed, qn_error *error);
/* No more are born, and those that are alive live out their time. */
QN_API bool qn_node_stop_particles(qn_scene *scene, qn_node node, qn_error *error);
/* Of those alive now; 0 for any other node. */
QN_API uint32_t qn_node_particle_count(const qn_scene *scene, qn_node node);

#endif
