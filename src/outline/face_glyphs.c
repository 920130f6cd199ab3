#include "outline/face_glyphs.h"

#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include <hb-ot.h>
#include <math.h>

#include <quoin/limits.h>

#include "base/error.h"
#include "outline/colr.h"

/* ---- Outlines from HarfBuzz, whose y grows upward ---- */

static void move_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_move(pen, (qn_point){x, -y});
}

static void line_to(hb_draw_funcs_t *funcs, void *pen, hb_draw_state_t *state, float x, float y, void *user) {
    (void)funcs, (void)state, (void)user;
    qn_pen_line(pen, (qn_point){x, -y});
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
    hb_draw_funcs_set_cubic_to_func(funcs, cubic_to, NULL, NULL);
    hb_draw_funcs_make_immutable(funcs);
    return funcs;
}

static bool trace_with_harfbuzz(const qn_face *face, qn_rasterizer *rasterizer,
                                const qn_glyph_request *request, qn_error *error) {
    float em = (float)hb_face_get_upem(hb_font_get_face(face->harfbuzz));
    qn_pen *pen = qn_rasterizer_begin_path(rasterizer, request->size / em);
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(face->harfbuzz, request->glyph, face->draw, pen);
#else
    hb_font_get_glyph_shape(face->harfbuzz, request->glyph, face->draw, pen);
#endif
    return qn_rasterizer_end_path(rasterizer, false, error);
}

/* ---- Glyphs from FreeType ---- */

static FT_Error set_axes(const qn_face *face, FT_Face freetype) {
    unsigned count;
    const float *values = hb_font_get_var_coords_design(face->harfbuzz, &count);
    FT_Fixed fixed[QN_MOST_AXES];
    count = QN_MIN(count, QN_MOST_AXES);
    for (unsigned i = 0; i < count; i++)
        fixed[i] = lrintf(values[i] * 65536);
    return count ? FT_Set_Var_Design_Coordinates(freetype, count, fixed) : FT_Err_Ok;
}

bool qn_face_need_freetype(const qn_face *face, qn_face_worker *worker, qn_error *error) {
    if (worker->freetype)
        return true;
    FT_Face opened = NULL;
    FT_Error status = FT_New_Memory_Face(worker->rasterizer.library, face->file->data,
                                         (FT_Long)face->file->size, (FT_Long)face->choice.index, &opened);
    if (!status)
        status = set_axes(face, opened);
    if (!qn_rasterizer_check(&worker->rasterizer, status, "the font", error)) {
        FT_Done_Face(opened);
        return false;
    }
    /* Layers in "the text's colour" would otherwise be black. */
    FT_Palette_Set_Foreground_Color(opened, (FT_Color){255, 255, 255, 255});
    worker->freetype = opened;
    return true;
}

/* The smallest set of pictures that need not be enlarged, or else the largest. */
static int choose_strike(FT_Face freetype, float size) {
    int best = 0;
    for (int i = 1; i < freetype->num_fixed_sizes; i++) {
        FT_Pos candidate = freetype->available_sizes[i].y_ppem;
        FT_Pos chosen = freetype->available_sizes[best].y_ppem;
        bool too_small = (float)chosen < size * 64;
        if (too_small ? candidate > chosen : candidate < chosen && (float)candidate >= size * 64)
            best = i;
    }
    return best;
}

static bool has_pictures(FT_Face freetype) {
    return FT_HAS_COLOR(freetype) && FT_HAS_FIXED_SIZES(freetype);
}

static FT_Error set_size(qn_face_worker *worker, float size) {
    if (worker->size == size)
        return FT_Err_Ok;
    FT_Face freetype = worker->freetype;
    FT_Size_RequestRec request = {.type = FT_SIZE_REQUEST_TYPE_NOMINAL,
                                  .height = QN_MAX(lrintf(size * 64), 1)};
    /* FreeType's TrueType driver refuses an em that rounds to no pixels. */
    request.height = QN_MAX(request.height, 32);
    FT_Error status = has_pictures(freetype) ? FT_Select_Size(freetype, choose_strike(freetype, size))
                                             : FT_Request_Size(freetype, &request);
    worker->size = status ? 0 : size;
    return status;
}

static bool has_layers(const qn_face *face, uint32_t glyph) {
    return hb_ot_color_glyph_get_layers(hb_font_get_face(face->harfbuzz), glyph, 0, NULL, NULL) > 0;
}

static bool has_svg_picture(const qn_face *face, uint32_t glyph) {
    hb_blob_t *svg = hb_ot_color_glyph_reference_svg(hb_font_get_face(face->harfbuzz), glyph);
    bool found = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    return found;
}

/* FreeType paints all layers into one picture as it loads them, before its size can be refused. */
static bool check_layers(FT_Face freetype, uint32_t glyph, qn_error *error) {
    FT_BBox all = {0};
    FT_LayerIterator iterator = {0};
    for (FT_UInt layer, color; FT_Get_Color_Glyph_Layer(freetype, glyph, &layer, &color, &iterator);) {
        FT_BBox box = {0};
        if (FT_Load_Glyph(freetype, layer, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0)
            FT_Outline_Get_CBox(&freetype->glyph->outline, &box);
        all = (FT_BBox){QN_MIN(all.xMin, box.xMin), QN_MIN(all.yMin, box.yMin), QN_MAX(all.xMax, box.xMax),
                        QN_MAX(all.yMax, box.yMax)};
    }
    return QN_MAX((int64_t)all.xMax - all.xMin, (int64_t)all.yMax - all.yMin) / 64 <= QN_MAX_GLYPH_SIDE ||
           qn_fail(error, QN_ERROR_LIMIT, "a glyph's layers span more than the limit of %d pixels",
                   QN_MAX_GLYPH_SIDE);
}

static bool load(const qn_face *face, qn_face_worker *worker, const qn_glyph_request *request,
                 qn_error *error) {
    FT_Face freetype = worker->freetype;
    bool layered = face->colored && has_layers(face, request->glyph);
    FT_Int32 flags = FT_LOAD_NO_HINTING | (has_pictures(freetype) ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP);
    if (layered)
        flags |= FT_LOAD_COLOR | FT_LOAD_RENDER;
    FT_Error status = set_size(worker, request->size);
    if (!status && layered && !check_layers(freetype, request->glyph, error))
        return false;
    if (!status)
        status = FT_Load_Glyph(freetype, request->glyph, flags);
    return qn_rasterizer_check(&worker->rasterizer, status, "a glyph", error);
}

/* ---- Colour pictures ---- */

static void measure_picture(qn_face_worker *worker, float size, qn_glyph_bounds *bounds) {
    FT_Face freetype = worker->freetype;
    FT_GlyphSlot slot = freetype->glyph;
    *bounds = (qn_glyph_bounds){.colored = true};
    if (slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return;
    float scale = has_pictures(freetype) ? size / QN_MAX(freetype->size->metrics.y_ppem, 1) : 1;
    float left = (float)slot->bitmap_left * scale;
    float top = (float)-slot->bitmap_top * scale;
    qn_rect picture = {left - floorf(left), top - floorf(top), (float)slot->bitmap.width * scale,
                       (float)slot->bitmap.rows * scale};
    bounds->box = (qn_pixel_rect){(int32_t)floorf(left), (int32_t)floorf(top),
                                  (int32_t)ceilf(picture.x + picture.width),
                                  (int32_t)ceilf(picture.y + picture.height)};
    worker->picture = picture;
}

/* The source pixels under one target pixel along an axis. An enlarged picture gets a window of a whole
 * source pixel, which interpolates linearly. */
typedef struct window {
    float from, to;
    int32_t first, end;
} window;

static window find_window(int32_t pixel, float origin, float extent, unsigned source_size) {
    float step = (float)source_size / extent;
    float middle = ((float)pixel + 0.5F - origin) * step;
    float half = QN_MAX(step, 1) / 2;
    return (window){middle - half, middle + half, (int32_t)QN_MAX(middle - half, 0),
                    (int32_t)QN_MIN(ceilf(middle + half), (float)source_size)};
}

static float share_of(const window *w, int32_t pixel) {
    return (QN_MIN(w->to, (float)pixel + 1) - QN_MAX(w->from, (float)pixel)) / (w->to - w->from);
}

static void paint_picture(const FT_Bitmap *bitmap, qn_rect picture, const qn_image *target) {
    static const int from_bgra[4] = {2, 1, 0, 3};
    uint8_t *out = target->pixels;
    for (int32_t y = 0; y < target->height; y++) {
        window rows = find_window(y, picture.y, picture.height, bitmap->rows);
        for (int32_t x = 0; x < target->width; x++) {
            window columns = find_window(x, picture.x, picture.width, bitmap->width);
            float sum[4] = {0};
            for (int32_t v = rows.first; v < rows.end; v++) {
                const uint8_t *row = bitmap->buffer + (ptrdiff_t)v * bitmap->pitch;
                for (int32_t u = columns.first; u < columns.end; u++) {
                    float share = share_of(&rows, v) * share_of(&columns, u);
                    for (int c = 0; c < 4; c++)
                        sum[c] += share * (float)row[u * 4 + c];
                }
            }
            for (int c = 0; c < 4; c++)
                *out++ = (uint8_t)QN_MIN(sum[from_bgra[c]] + 0.5F, 255);
        }
    }
}

/* ---- The callbacks ---- */

/* A font of pictures alone has none for a space or for glyph 0, and FreeType calls that an error. */
static bool lacks_picture(const qn_face *face, FT_Face freetype, uint32_t glyph) {
    if (FT_IS_SCALABLE(freetype))
        return false;
    hb_blob_t *picture = hb_ot_color_glyph_reference_png(face->harfbuzz, glyph);
    bool lacking = hb_blob_get_length(picture) == 0;
    hb_blob_destroy(picture);
    return lacking;
}

static bool measure(const qn_face *face, qn_face_worker *self, const qn_glyph_request *request,
                    qn_glyph_bounds *bounds, qn_error *error) {
    if (face->draw)
        return trace_with_harfbuzz(face, &self->rasterizer, request, error) &&
               qn_rasterizer_measure(&self->rasterizer, request, bounds, error);
    if (!qn_face_need_freetype(face, self, error))
        return false;
    if (face->colored && qn_colr_has_glyph(face, request->glyph))
        return qn_colr_measure(face, self, request, bounds, error);
    if (lacks_picture(face, self->freetype, request->glyph)) {
        *bounds = (qn_glyph_bounds){0};
        return true;
    }
    if (!load(face, self, request, error))
        return false;
    if (self->freetype->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        measure_picture(self, request->size, bounds);
        return true;
    }
    self->rasterizer.outline = self->freetype->glyph->outline;
    return qn_rasterizer_measure(&self->rasterizer, request, bounds, error);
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
    paint_picture(&self->freetype->glyph->bitmap, self->picture, target);
    return true;
}
