/* A laid-out text as glyph instances, for the folders that keep them between frames. */
#ifndef QN_TEXT_QUADS_H
#define QN_TEXT_QUADS_H

#include <quoin/text.h>

/* Instances with one texture and one placement, which maps them to the text's box. */
typedef struct qn_quad_run {
    qn_texture *texture;
    qn_placement placement;
    uint32_t first, count;
} qn_quad_run;

typedef struct qn_quads {
    const qn_quad_run *runs; /* in drawing order */
    const qn_instance *instances;
    uint32_t run_count, instance_count;
} qn_quads;

/* Of the last text laid out. The result lasts until the layout is next used. */
const qn_quads *qn_layout_quads(qn_layout *layout, qn_error *error);

#endif
