/* A label's placements, from its position, anchor, scale, rotation and colour. */
#ifndef QN_LABEL_PLACEMENT_H
#define QN_LABEL_PLACEMENT_H

#include "label/pool.h"

/* From a label's box, of that size, to the draw list. All zero if the label is hidden. */
qn_transform qn_box_transform(const qn_labels *pool, uint32_t slot, qn_size box, float content_scale);
void qn_update_placements(qn_labels *pool, uint32_t slot);

#endif
