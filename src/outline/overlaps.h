/* Adding up signed areas is exact only where contours wind once, all the same way. Where strokes overlap, it
 * counts their common part twice, and their edges come out dark. This removes such overlaps. */
#ifndef QN_OUTLINE_OVERLAPS_H
#define QN_OUTLINE_OVERLAPS_H

#include "base/sort.h"
#include "outline/polygon.h"

/* Memory for removing overlaps, empty when zeroed. */
typedef struct qn_sweep {
    QN_ARRAY(qn_ranked) order; /* of the edges, by their tops */
    QN_ARRAY(uint32_t) bucket_ends;
    QN_ARRAY(struct qn_active_edge) active;
} qn_sweep;

void qn_sweep_free(qn_context *context, qn_sweep *sweep);
/* Leaves only the parts of edges that have ink on one side and none on the other, winding one way. */
bool qn_polygon_remove_overlaps(qn_polygon *polygon, bool even_odd, qn_sweep *sweep, qn_error *error);

#endif
