#include "outline/rasterizer.h"

#include FT_MODULE_H
#include FT_OUTLINE_H
#include <math.h>
#include <quoin/limits.h>
#include <stdlib.h>

#include "base/error.h"

enum {
    SUBPIXELS = 64,
    FARTHEST_POINT = 1 << 24, /* in subpixels: the rasteriser's own bound */
    FIXED_ONE = 1 << 16,
    SAMPLES = 4, /* across a pixel, where contours overlap */
    GROWTH_STEP = 1 << 17,
};

/* FreeType grows some arrays an item at a time, and an allocator may copy at each step. */
static size_t room_for(long size) {
    return size < GROWTH_STEP ? (size_t)size : ((size_t)size + GROWTH_STEP - 1) & ~(size_t)(GROWTH_STEP - 1);
}

/* Stands before each of FreeType's blocks. */
typedef union block_header {
    bool from_libc;
    uint8_t room[16]; /* keeps the allocator's alignment */
} block_header;

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    if (block && room_for(size) == room_for(old_size))
        return block;
    qn_rasterizer *rasterizer = memory->user;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    size_t room = sizeof *old + room_for(size);
    bool allowed = size <= QN_MAX_GLYPH_BYTES;
    block_header *resized = NULL;
    if (allowed && !(old && old->from_libc))
        resized = qn_realloc(rasterizer->context, old, room, 1, NULL);
    bool refused = !resized;
    if (refused)
        rasterizer->refusal = allowed ? QN_ERROR_MEMORY : QN_ERROR_LIMIT;
    if (refused && !old && rasterizer->opening)
        resized = malloc(room);
    if (!resized)
        return NULL;
    resized->from_libc = refused;
    return resized + 1;
}

static void *allocate(FT_Memory memory, long size) {
    return reallocate(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *block) {
    block_header *header = block ? (block_header *)block - 1 : NULL;
    if (header && header->from_libc)
        free(header);
    else
        qn_free(((qn_rasterizer *)memory->user)->context, header);
}

bool qn_rasterizer_init(qn_rasterizer *rasterizer, qn_context *context, qn_error *error) {
    *rasterizer = (qn_rasterizer){
        .context = context,
        .memory = {.user = rasterizer, .alloc = allocate, .free = release, .realloc = reallocate},
        .pen = {.context = context},
    };
    if (FT_New_Library(&rasterizer->memory, &rasterizer->library) == FT_Err_Ok)
        FT_Add_Default_Modules(rasterizer->library);
    if (rasterizer->library && !rasterizer->refusal)
        return true;
    qn_rasterizer_free(rasterizer);
    return qn_fail_memory(error);
}

void qn_rasterizer_free(qn_rasterizer *rasterizer) {
    FT_Done_Library(rasterizer->library);
    rasterizer->library = NULL;
    qn_array_free(rasterizer->context, &rasterizer->pen.points);
    qn_array_free(rasterizer->context, &rasterizer->pen.tags);
    qn_array_free(rasterizer->context, &rasterizer->pen.contours);
}

static const char *describe(FT_Error status) {
    /* FreeType's way to list its errors, since most builds leave out FT_Error_String. */
#undef FTERRORS_H_
#define FT_ERROR_START_LIST switch (FT_ERROR_BASE(status)) {
#define FT_ERRORDEF(name, value, text)                                                                       \
    case value:                                                                                              \
        return text;
#define FT_ERROR_END_LIST }
#include FT_ERRORS_H
    return "unknown fault";
}

bool qn_rasterizer_check(qn_rasterizer *rasterizer, FT_Error status, const char *what, qn_error *error) {
    qn_error_kind refusal = rasterizer->refusal;
    rasterizer->refusal = QN_OK;
    if (refusal == QN_ERROR_MEMORY)
        return qn_fail_memory(error);
    if (refusal)
        return qn_fail(error, refusal, "%s takes over %d bytes to decode", what, QN_MAX_GLYPH_BYTES);
    return status == FT_Err_Ok ||
           qn_fail(error, QN_ERROR_FORMAT, "%s is damaged: %s", what, describe(status));
}

/* FreeType 2.14 crashes if it is refused memory while it reads a font's axes. So it is lent some from libc to
 * finish with, and the face is then closed. */
FT_Face qn_rasterizer_open(qn_rasterizer *rasterizer, const qn_blob *file, uint32_t index, qn_error *error) {
    FT_Face face = NULL;
    rasterizer->opening = true;
    FT_Error status =
        FT_New_Memory_Face(rasterizer->library, file->data, (FT_Long)file->size, (FT_Long)index, &face);
    rasterizer->opening = false;
    if (qn_rasterizer_check(rasterizer, status, "the font", error))
        return face;
    FT_Done_Face(face);
    return NULL;
}

/* ---- The pen ---- */

static void add_point(qn_pen *pen, qn_point at, char tag) {
    float x = at.x * pen->scale;
    float y = at.y * -pen->scale;
    size_t count = pen->points.count;
    if (QN_UNLIKELY(!(fabsf(x) < FARTHEST_POINT && fabsf(y) < FARTHEST_POINT) || count >= SHRT_MAX)) {
        pen->failure = QN_ERROR_LIMIT;
    } else if (!qn_array_reserve(pen->context, &pen->points, count + 1, NULL) ||
               !qn_array_reserve(pen->context, &pen->tags, count + 1, NULL)) {
        pen->failure = QN_ERROR_MEMORY;
    } else {
        pen->points.items[count] = (FT_Vector){lrintf(x), lrintf(y)};
        pen->tags.items[count] = tag;
        pen->points.count++;
    }
}

static void end_contour(qn_pen *pen) {
    if (pen->points.count &&
        !qn_array_push(pen->context, &pen->contours, (short)(pen->points.count - 1), NULL))
        pen->failure = QN_ERROR_MEMORY;
}

static void start_at_origin(qn_pen *pen) {
    if (QN_UNLIKELY(!pen->points.count))
        add_point(pen, (qn_point){0, 0}, FT_CURVE_TAG_ON);
}

void qn_pen_move(qn_pen *pen, qn_point to) {
    end_contour(pen);
    add_point(pen, to, FT_CURVE_TAG_ON);
}

void qn_pen_line(qn_pen *pen, qn_point to) {
    start_at_origin(pen);
    add_point(pen, to, FT_CURVE_TAG_ON);
}

void qn_pen_curve(qn_pen *pen, qn_point control, qn_point to) {
    start_at_origin(pen);
    add_point(pen, control, FT_CURVE_TAG_CONIC);
    add_point(pen, to, FT_CURVE_TAG_ON);
}

void qn_pen_cubic(qn_pen *pen, qn_point first_control, qn_point second_control, qn_point to) {
    start_at_origin(pen);
    add_point(pen, first_control, FT_CURVE_TAG_CUBIC);
    add_point(pen, second_control, FT_CURVE_TAG_CUBIC);
    add_point(pen, to, FT_CURVE_TAG_ON);
}

qn_pen *qn_rasterizer_begin_path(qn_rasterizer *rasterizer, float pixels_per_unit) {
    qn_pen *pen = &rasterizer->pen;
    pen->points.count = pen->contours.count = 0;
    pen->scale = pixels_per_unit * SUBPIXELS;
    pen->failure = QN_OK;
    return pen;
}

bool qn_rasterizer_end_path(qn_rasterizer *rasterizer, bool even_odd, qn_error *error) {
    qn_pen *pen = &rasterizer->pen;
    if (!pen->failure)
        end_contour(pen);
    if (pen->failure == QN_ERROR_MEMORY)
        return qn_fail_memory(error);
    if (pen->failure)
        return qn_fail(error, QN_ERROR_LIMIT, "a glyph's outline is too large, or has over %d points",
                       SHRT_MAX);
    rasterizer->outline = (FT_Outline){
        .n_contours = (short)pen->contours.count,
        .n_points = (short)pen->points.count,
        .points = pen->points.items,
        .tags = pen->tags.items,
        .contours = pen->contours.items,
        .flags = even_odd ? FT_OUTLINE_EVEN_ODD_FILL : FT_OUTLINE_NONE,
    };
    return true;
}

/* ---- Pixels ---- */

bool qn_check_glyph_span(qn_pixel_rect box, float size, qn_error *error) {
    return (float)QN_MAX(box.width, box.height) <= QN_MAX_GLYPH_EMS * ceilf(size) ||
           qn_fail(error, QN_ERROR_LIMIT, "a glyph is over %d ems across", QN_MAX_GLYPH_EMS);
}

bool qn_rasterizer_measure(qn_rasterizer *rasterizer, const qn_glyph_request *request,
                           qn_glyph_bounds *bounds, qn_error *error) {
    FT_Outline *outline = &rasterizer->outline;
    FT_Pos extra = lrintf(request->embolden * SUBPIXELS);
    /* Emboldening keeps the left and bottom edges in place. It declines an outline that has no area. */
    if (extra && FT_Outline_Embolden(outline, extra) == FT_Err_Ok)
        FT_Outline_Translate(outline, -extra / 2, -extra / 2);
    if (request->slant != 0)
        FT_Outline_Transform(outline,
                             &(FT_Matrix){FIXED_ONE, lrintf(request->slant * FIXED_ONE), 0, FIXED_ONE});
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    if (QN_MIN(box.xMin, box.yMin) < -FARTHEST_POINT || QN_MAX(box.xMax, box.yMax) > FARTHEST_POINT)
        return qn_fail(error, QN_ERROR_LIMIT, "a glyph's outline is too large");
    FT_Pos left = box.xMin & -SUBPIXELS;
    FT_Pos bottom = box.yMin & -SUBPIXELS;
    int32_t width = (int32_t)((box.xMax - left + SUBPIXELS - 1) / SUBPIXELS);
    int32_t height = (int32_t)((box.yMax - bottom + SUBPIXELS - 1) / SUBPIXELS);
    FT_Outline_Translate(outline, -left, -bottom);
    *bounds = (qn_glyph_bounds){
        .box = {(int32_t)(left / SUBPIXELS), -(int32_t)(bottom / SUBPIXELS) - height, width, height}};
    return qn_check_glyph_span(bounds->box, request->size, error);
}

/* Adds each sample's share to its pixel. The y of a span grows upward. */
static void add_samples(int y, int count, const FT_Span *spans, void *user) {
    const qn_image *target = user;
    uint8_t *row = target->pixels + (size_t)(target->height - 1 - y / SAMPLES) * (size_t)target->width;
    for (const FT_Span *span = spans; span < spans + count; span++) {
        int share = (span->coverage + SAMPLES * SAMPLES / 2) / (SAMPLES * SAMPLES);
        for (int x = span->x, end = x + span->len; x < end;) {
            int within = QN_MIN(end - x, SAMPLES - x % SAMPLES);
            row[x / SAMPLES] = (uint8_t)QN_MIN(row[x / SAMPLES] + share * within, 255);
            x += within;
        }
    }
}

static void scale_outline(FT_Outline *outline, FT_Fixed factor) {
    FT_Outline_Transform(outline, &(FT_Matrix){factor, 0, 0, factor});
}

/* FreeType adds up the areas of contours, so an edge that two of them share comes out twice as dark. Smaller
 * samples confine that error. It obeys FT_OUTLINE_OVERLAP itself only when it renders a glyph slot. */
static FT_Error paint_oversampled(qn_rasterizer *rasterizer, const qn_image *target) {
    FT_Raster_Params request = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_samples,
        .user = (void *)target,
        .clip_box = {0, 0, (FT_Pos)target->width * SAMPLES, (FT_Pos)target->height * SAMPLES},
    };
    scale_outline(&rasterizer->outline, (FT_Fixed)FIXED_ONE * SAMPLES);
    FT_Error status = FT_Outline_Render(rasterizer->library, &rasterizer->outline, &request);
    scale_outline(&rasterizer->outline, FIXED_ONE / SAMPLES);
    return status;
}

static bool wants_oversampling(const FT_Outline *outline, const qn_image *target) {
    if (!(outline->flags & FT_OUTLINE_OVERLAP) || target->width > SHRT_MAX / SAMPLES)
        return false;
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    return QN_MAX(QN_MAX(-box.xMin, -box.yMin), QN_MAX(box.xMax, box.yMax)) < FARTHEST_POINT / SAMPLES;
}

bool qn_rasterizer_paint(qn_rasterizer *rasterizer, const qn_image *target, qn_error *error) {
    if (wants_oversampling(&rasterizer->outline, target))
        return qn_rasterizer_check(rasterizer, paint_oversampled(rasterizer, target), "a glyph", error);
    FT_Bitmap bitmap = {
        .rows = (unsigned)target->height,
        .width = (unsigned)target->width,
        .pitch = target->width,
        .buffer = target->pixels,
        .num_grays = 256,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
    };
    FT_Error status = FT_Outline_Get_Bitmap(rasterizer->library, &rasterizer->outline, &bitmap);
    return qn_rasterizer_check(rasterizer, status, "a glyph", error);
}
