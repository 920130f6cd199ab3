#include "scene/field.h"
#include "scene/rows.h"
#include "stand_in.h"

/* With no time and no input, there are no particles and no caret. */
STAND_IN(bool, qn_paint_particles, const qn_painter *painter, const qn_body *body, const qn_pose *pose,
         qn_color color) {
    return true;
}

STAND_IN(bool, qn_paint_caret, const qn_painter *painter, qn_scene *scene, uint32_t field,
         const qn_pose *pose, qn_color color) {
    return true;
}

/* Without this short cut, each row of a list is culled by itself. */
STAND_IN(qn_row_span, qn_rows_near, qn_scene *scene, uint32_t list, const qn_pose *content, qn_f32x4 bounds) {
    return (qn_row_span){scene->tree.nodes[list].first_child, 0};
}
