#include "outline/strike.h"

#include <hb-ot.h>
#include <math.h>

/* ---- Resampling ---- */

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

/* ---- Glyphs ---- */

bool qn_strike_has_glyph(const qn_face *face, uint32_t glyph) {
    hb_blob_t *picture = hb_ot_color_glyph_reference_png(face->harfbuzz, glyph);
    bool found = hb_blob_get_length(picture) > 0;
    hb_blob_destroy(picture);
    return found;
}

/* The smallest strike that need not be enlarged, or else the largest. */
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

static FT_Error load_from_strike(FT_Face freetype, float size, uint32_t glyph, FT_Int32 flags) {
    FT_Error status = FT_Select_Size(freetype, choose_strike(freetype, size));
    if (!status)
        status = FT_Load_Glyph(freetype, glyph, FT_LOAD_COLOR | FT_LOAD_NO_HINTING | flags);
    return status || freetype->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA ? status
                                                                              : FT_Err_Missing_Bitmap;
}

static bool load_picture(qn_face_worker *worker, const qn_glyph_request *request, FT_Int32 flags,
                         qn_error *error) {
    worker->size = 0;
    FT_Error status = load_from_strike(worker->freetype, request->size, request->glyph, flags);
    /* A strike may lack some glyphs. HarfBuzz found this one in the largest. */
    if (status && !worker->library.refusal)
        status = load_from_strike(worker->freetype, INFINITY, request->glyph, flags);
    return qn_freetype_check(&worker->library, status, "a glyph", error);
}

/* Of the picture just loaded, in pixels from the pen. */
static qn_rect place_picture(FT_Face freetype, float size) {
    FT_GlyphSlot slot = freetype->glyph;
    float scale = size / QN_MAX(freetype->size->metrics.y_ppem, 1);
    return (qn_rect){(float)slot->bitmap_left * scale, (float)-slot->bitmap_top * scale,
                     (float)slot->bitmap.width * scale, (float)slot->bitmap.rows * scale};
}

bool qn_strike_measure(qn_face_worker *worker, const qn_glyph_request *request, qn_glyph_bounds *bounds,
                       qn_error *error) {
    if (!load_picture(worker, request, FT_LOAD_BITMAP_METRICS_ONLY, error))
        return false;
    qn_rect place = place_picture(worker->freetype, request->size);
    float left = floorf(place.x);
    float top = floorf(place.y);
    *bounds =
        (qn_glyph_bounds){.box = {(int32_t)left, (int32_t)top, (int32_t)ceilf(place.x - left + place.width),
                                  (int32_t)ceilf(place.y - top + place.height)},
                          .colored = true};
    return qn_check_glyph_span(bounds->box, request->size, error);
}

bool qn_strike_paint(qn_face_worker *worker, const qn_glyph_request *request, const qn_image *target,
                     qn_error *error) {
    if (!load_picture(worker, request, 0, error))
        return false;
    qn_rect place = place_picture(worker->freetype, request->size);
    place.x -= floorf(place.x);
    place.y -= floorf(place.y);
    paint_picture(&worker->freetype->glyph->bitmap, place, target);
    return true;
}
