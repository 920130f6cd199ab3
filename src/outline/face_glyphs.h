/* The callbacks that draw a face's glyphs. `user` is the qn_face, and `worker` a qn_face_worker. */
#ifndef QN_OUTLINE_FACE_GLYPHS_H
#define QN_OUTLINE_FACE_GLYPHS_H

#include "outline/face.h"

/* Sends HarfBuzz's outlines to a qn_path. */
hb_draw_funcs_t *qn_face_create_draw_funcs(void);
/* Opens `worker->freetype`, unless it is open. */
bool qn_face_need_freetype(const qn_face *face, qn_face_worker *worker, qn_error *error);

/* Leaves a glyph's outline in the path of the worker's rasterizer, in font units, with y growing upward. */
bool qn_face_trace(const qn_face *face, qn_face_worker *worker, uint32_t glyph, qn_error *error);

bool qn_face_measure(void *user, void *worker, const qn_glyph_request *request, qn_glyph_bounds *bounds,
                     qn_error *error);
bool qn_face_paint(void *user, void *worker, const qn_glyph_request *request, const qn_image *target,
                   qn_error *error);

#endif
