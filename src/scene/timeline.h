/* Showing a frame of a timeline. Keys stay in the prefab; a node finds its own tracks through its traits,
 * so clones and moved nodes need no binding. */
#ifndef QN_SCENE_TIMELINE_H
#define QN_SCENE_TIMELINE_H

#include "scene/tree.h"

/* Sets what the timeline of `owner`, whose traits have one, animates, and makes that its frame. */
void qn_timeline_seek(qn_tree *tree, uint32_t owner, int32_t frame);

#endif
