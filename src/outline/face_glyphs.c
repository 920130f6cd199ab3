#include "outline/face_glyphs.h"

#include <hb-ot.h>
#include <math.h>

#include "base/error.h"
#include "outline/colr.h"
#include "outline/strike.h"

/* ---- Outlines from HarfBuzz, whose y grows upward ---- */

static void move_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_move(pen, (qn_point){x, -y});
}

static void line_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_line(pen, (qn_point){x, -y});
}

static void curve_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x1, float y1, float x,
                     float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_curve(pen, (qn_point){x1, -y1}, (qn_point){x, -y});
}

static void cubic_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x1, float y1, float x2,
                     float y2, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_cubic(pen, (qn_point){x1, -y1}, (qn_point){x2, -y2}, (qn_point){x, -y});
}

hb_draw_funcs_t *qn_face_create_draw_funcs(void) {
    hb_draw_funcs_t *funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(funcs, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(funcs, curve_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, cubic_to, NULL, NULL);
    hb_draw_funcs_make_immutable(funcs);
    return funcs;
}

static bool trace_with_harfbuzz(const qn_face *face, qn_rasterizer *rasterizer, uint32_t glyph,
                                float pixels_per_unit, qn_error *error) {
    qn_pen *pen = qn_rasterizer_begin_path(rasterizer, pixels_per_unit);
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(face->harfbuzz, glyph, face->draw, pen);
#else
    hb_font_get_glyph_shape(face->harfbuzz, glyph, face->draw, pen);
#endif
    return qn_rasterizer_end_path(rasterizer, false, error);
}

/* ---- Outlines from FreeType ---- */

bool qn_face_need_freetype(const qn_face *face, qn_face_worker *worker, qn_error *error) {
    if (!worker->freetype)
        worker->freetype = qn_rasterizer_open(&worker->rasterizer, face->file, face->choice.index, error);
    return worker->freetype;
}

static FT_Error set_size(qn_face_worker *worker, float size) {
    if (worker->size == size)
        return FT_Err_Ok;
    /* FreeType's TrueType driver refuses an em that rounds to no pixels. */
    FT_Size_RequestRec request = {.type = FT_SIZE_REQUEST_TYPE_NOMINAL,
                                  .height = QN_MAX(lrintf(size * 64), 32)};
    FT_Error status = FT_Request_Size(worker->freetype, &request);
    worker->size = status ? 0 : size;
    return status;
}

static bool trace_with_freetype(qn_face_worker *worker, uint32_t glyph, float size, qn_error *error) {
    bool scaled = size != QN_FONT_UNITS;
    FT_Error status = scaled ? set_size(worker, size) : FT_Err_Ok;
    if (!status)
        status = FT_Load_Glyph(worker->freetype, glyph,
                               scaled ? FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP : FT_LOAD_NO_SCALE);
    worker->rasterizer.outline = worker->freetype->glyph->outline;
    return qn_rasterizer_check(&worker->rasterizer, status, "a glyph", error);
}

bool qn_face_trace(const qn_face *face, qn_face_worker *worker, uint32_t glyph, float size, qn_error *error) {
    float em = (float)hb_face_get_upem(hb_font_get_face(face->harfbuzz));
    bool traced = face->draw ? trace_with_harfbuzz(face, &worker->rasterizer, glyph,
                                                   size == QN_FONT_UNITS ? 1.0F / 64 : size / em, error)
                             : qn_face_need_freetype(face, worker, error) &&
                                   trace_with_freetype(worker, glyph, size, error);
    /* A variable font keeps its strokes apart so that they can vary, and need not flag them as others do. */
    if (face->is_variable)
        worker->rasterizer.outline.flags |= FT_OUTLINE_OVERLAP;
    return traced;
}

/* ---- The callbacks ---- */

static bool has_svg_picture(const qn_face *face, uint32_t glyph) {
    hb_blob_t *svg = hb_ot_color_glyph_reference_svg(hb_font_get_face(face->harfbuzz), glyph);
    bool found = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    return found;
}

static bool measure(const qn_face *face, qn_face_worker *self, const qn_glyph_request *request,
                    qn_glyph_bounds *bounds, qn_error *error) {
    if (face->colored && qn_colr_has_glyph(face, request->glyph))
        return qn_colr_measure(face, self, request, bounds, error);
    if (face->colored && qn_strike_has_glyph(face, request->glyph))
        return qn_face_need_freetype(face, self, error) && qn_strike_measure(self, request, bounds, error);
    return qn_face_trace(face, self, request->glyph, request->size, error) &&
           qn_rasterizer_measure(&self->rasterizer, request, bounds, error);
}

bool qn_face_measure(void *user, void *worker, const qn_glyph_request *request, qn_glyph_bounds *bounds,
                     qn_error *error) {
    if (!measure(user, worker, request, bounds, error))
        return false;
    return bounds->box.width > 0 || !request->glyph || !has_svg_picture(user, request->glyph) ||
           qn_fail(error, QN_ERROR_UNSUPPORTED, "a glyph is only in SVG; use the font's CBDT or COLR form");
}

bool qn_face_paint(void *user, void *worker, const qn_glyph_request *request, const qn_image *target,
                   qn_error *error) {
    qn_face_worker *self = worker;
    if (target->format == QN_PIXELS_ALPHA)
        return qn_rasterizer_paint(&self->rasterizer, target, error);
    if (qn_colr_has_glyph(user, request->glyph))
        return qn_colr_paint(user, self, request, target, error);
    return qn_strike_paint(self, request, target, error);
}
