/* Letting time pass in a scene, and reading what has happened in it. Quoin never calls back: events wait
 * in the scene as data, so a game may do anything to the scene while it reads them. */
#ifndef QUOIN_EVENT_H
#define QUOIN_EVENT_H

#include <quoin/scene.h>

/* Moves on all that moves in the root's tree, shown or hidden; a detached node waits. Call it once a frame,
 * before drawing. A failure can lose events or particles, but time has passed for every node. */
QN_API bool qn_scene_advance(qn_scene *scene, float seconds, qn_error *error);
/* False when advancing would change nothing, so that a tool can sleep until its next input. */
QN_API bool qn_scene_is_moving(const qn_scene *scene);

typedef enum qn_event_kind {
    QN_EVENT_FRAME,    /* a timeline has reached one of the node's event keys, whose text is `name` */
    QN_EVENT_LOOPED,   /* the node's timeline has started its range again */
    QN_EVENT_FINISHED, /* the node's timeline has ended, or its emitter's last particle has died */
} qn_event_kind;

typedef struct qn_event {
    qn_event_kind kind;
    qn_node node;
    const char *name; /* never NULL; lasts until the next qn_scene_next_event, even if the node does not */
    int32_t frame;    /* of a timeline's event */
} qn_event;

/* Takes the oldest event, or returns false. The events of a destroyed node are passed over, and those that
 * stay unread for QN_MAX_UNREAD_STEPS advances are forgotten. */
QN_API bool qn_scene_next_event(qn_scene *scene, qn_event *event);

#endif
