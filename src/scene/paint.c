#include "scene/paint.h"

#include <float.h>
#include <math.h>

#include "scene/particles.h"

/* A node that is being painted. */
typedef struct brush {
    const qn_painter *painter;
    const qn_body *body;
    qn_color color; /* premultiplied */
} brush;

/* False if nothing within the bounds shows. */
QN_ALWAYS_INLINE bool choose_clip(const qn_painter *painter, qn_f32x4 *bounds, uint32_t *clip) {
    if (!qn_bounds_overlap(*bounds, painter->visible))
        return false;
    const qn_scene_clip *clips = painter->batcher->clips.items;
    *clip = painter->clip;
    while (*clip && clips[*clip].can_be_left &&
           qn_bounds_within(*bounds, qn_bounds_load(&clips[*clip].bounds)))
        *clip = clips[*clip].parent;
    *bounds = qn_max_f32x4(*bounds, painter->visible);
    return true;
}

QN_ALWAYS_INLINE void place(qn_placement *placement, qn_pose pose, qn_color color) {
    _Static_assert(sizeof *placement == 32 && offsetof(qn_placement, color) == 24, "written as two vectors");
    qn_u32x4 rest = {qn_read_u32(&color)};
    qn_store16(placement, (qn_u8x16)qn_shuffle(pose.x_axis, pose.y_axis, 0, 1, 4, 5));
    qn_store16((char *)placement + 16, (qn_u8x16)qn_shuffle((qn_u32x4)pose.origin, rest, 0, 1, 4, 5));
}

/* One instance, whose top left and texels `pose` gives. A `crop` is copied; any other must last. */
QN_ALWAYS_INLINE bool paint_quad(const brush *with, qn_texture *texture, const qn_instance *instance,
                                 bool crop, qn_pose pose, qn_size texels) {
    const qn_painter *painter = with->painter;
    qn_batcher *batcher = painter->batcher;
    qn_f32x4 bounds = qn_pose_bounds(pose, texels.width, texels.height);
    qn_batch_kind kind = {.texture = texture, .blend = with->body->blend};
    if (!choose_clip(painter, &bounds, &kind.clip))
        return true;
    if (crop && !qn_array_push(batcher->context, &batcher->crops, *instance, painter->error))
        return false;
    qn_placement *placement =
        qn_batcher_add(batcher, kind, bounds, crop ? NULL : instance, 1, QN_SPREAD_TOGETHER, painter->error);
    if (placement)
        place(placement, pose, with->color);
    return placement;
}

/* The pose of a picture's trimmed texels, when its untrimmed ones fill a box. */
QN_ALWAYS_INLINE qn_pose fit(const qn_cutout *picture, qn_pose box, qn_size size) {
    qn_point offset = picture->frame.offset;
    if (qn_read_u64(&size) == qn_read_u64(&picture->frame.source_size))
        return (qn_pose){box.x_axis, -box.y_axis, qn_pose_point(box, offset.x, size.height - offset.y)};
    float scale_x = size.width / picture->frame.source_size.width;
    float scale_y = size.height / picture->frame.source_size.height;
    return qn_pose_shift(box, offset.x * scale_x, size.height - offset.y * scale_y, scale_x, -scale_y);
}

QN_ALWAYS_INLINE bool paint_stretched(const brush *with, const qn_cutout *picture, qn_pose box,
                                      qn_size size) {
    const qn_rect *rect = &picture->frame.rect;
    return paint_quad(with, picture->texture, &picture->whole, false, fit(picture, box, size),
                      (qn_size){rect->width, rect->height});
}

static bool paint_centred(const brush *with, const qn_cutout *picture, const qn_pose *pose, float x,
                          float y) {
    qn_size size = picture->frame.source_size;
    return paint_stretched(with, picture, qn_pose_shift(*pose, x - size.width / 2, y - size.height / 2, 1, 1),
                           size);
}

/* The part of a stretched picture that a percentage leaves, from one side. */
static bool paint_cropped(const brush *with, const qn_cutout *picture, const qn_pose *box) {
    const qn_body *body = with->body;
    const qn_rect *rect = &picture->frame.rect;
    float shown = rect->width * QN_MIN(body->percent / 100, 1);
    if (!(shown > 0))
        return true;
    /* Instances are cut at half texels; the scale takes up the difference. */
    float texels = QN_MIN(ceilf(shown * QN_TEXEL_STEPS) / QN_TEXEL_STEPS, rect->width);
    bool from_right = body->look->settings.options & QN_LOOK_FROM_RIGHT;
    qn_instance cut =
        qn_cutout_cut(picture, (qn_rect){from_right ? rect->width - texels : 0, 0, texels, rect->height});
    qn_pose pose = qn_pose_shift(fit(picture, *box, body->size), from_right ? rect->width - shown : 0, 0,
                                 shown / texels, 1);
    return paint_quad(with, picture->texture, &cut, true, pose, (qn_size){texels, rect->height});
}

/* How far each of three slices is stretched. Borders too large for the length share it equally. */
QN_ALWAYS_INLINE qn_f32x4 slice_lengths(const float texels[3], float length) {
    float centre = length - texels[0] - texels[2];
    return centre >= 0 ? (qn_f32x4){texels[0], centre, texels[2]} : (qn_f32x4){length / 2, 0, length / 2};
}

QN_ALWAYS_INLINE qn_f32x4 slice_scales(const float texels[3], qn_f32x4 lengths) {
    const float least = 1.0F / QN_TEXEL_STEPS; /* a slice with less has no instance */
    return lengths /
           qn_max_f32x4((qn_f32x4){texels[0], texels[1], texels[2]}, (qn_f32x4){least, least, least, least});
}

static QN_NOINLINE bool paint_sliced(const brush *with, const qn_cutout *picture, const qn_pose *box) {
    const qn_painter *painter = with->painter;
    const qn_frame *frame = &picture->frame;
    qn_size size = with->body->size;
    /* What was trimmed off keeps its size, as the borders do. */
    float width = QN_MAX(size.width - frame->source_size.width + frame->rect.width, 0);
    float height = QN_MAX(size.height - frame->source_size.height + frame->rect.height, 0);
    qn_pose pose = qn_pose_shift(*box, frame->offset.x, size.height - frame->offset.y, 1, -1);
    qn_f32x4 bounds = qn_pose_bounds(pose, width, height);
    qn_batch_kind kind = {.texture = picture->texture, .blend = with->body->blend};
    if (!choose_clip(painter, &bounds, &kind.clip))
        return true;
    qn_placement *placement =
        qn_batcher_add(painter->batcher, kind, bounds, picture->slices, 9, QN_SPREAD_APART, painter->error);
    if (!placement)
        return false;
    qn_f32x4 widths = slice_lengths(picture->columns, width);
    qn_f32x4 heights = slice_lengths(picture->rows, height);
    qn_f32x4 x_scales = slice_scales(picture->columns, widths);
    qn_f32x4 y_scales = slice_scales(picture->rows, heights);
    qn_f32x4 x_axes[3] = {pose.x_axis * x_scales[0], pose.x_axis * x_scales[1], pose.x_axis * x_scales[2]};
    qn_f32x4 second = pose.x_axis * widths[0];
    qn_f32x4 third = second + pose.x_axis * widths[1];
    qn_color color = with->color;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        qn_f32x4 y_axis = pose.y_axis * y_scales[row];
        place(placement++, (qn_pose){x_axes[0], y_axis, pose.origin}, color);
        place(placement++, (qn_pose){x_axes[1], y_axis, pose.origin + second}, color);
        place(placement++, (qn_pose){x_axes[2], y_axis, pose.origin + third}, color);
        pose.origin += pose.y_axis * heights[row];
    }
    return true;
}

/* Fills the node's box. */
static bool paint_background(const brush *with, const qn_cutout *picture, const qn_pose *pose) {
    return with->body->look->settings.options & QN_LOOK_SLICED
               ? paint_sliced(with, picture, pose)
               : paint_stretched(with, picture, *pose, with->body->size);
}

static bool paint_gradient(const qn_painter *painter, const qn_body *body, const qn_pose *pose,
                           uint8_t opacity) {
    const qn_fill *fill = &body->look->settings.fill;
    qn_f32x4 bounds = qn_pose_bounds(*pose, body->size.width, body->size.height);
    qn_batch_kind kind = {.blend = body->blend};
    if (!choose_clip(painter, &bounds, &kind.clip))
        return true;
    qn_point way = fill->direction;
    float reach = fabsf(way.x) + fabsf(way.y);
    way = reach > 0 && isfinite(reach) ? (qn_point){way.x / reach, way.y / reach} : (qn_point){0, -1};
    qn_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float along = (1 + (i & 1 ? way.x : -way.x) + (i & 2 ? way.y : -way.y)) / 2;
        qn_color color = {qn_mix_byte(fill->color.r, fill->end.r, along),
                          qn_mix_byte(fill->color.g, fill->end.g, along),
                          qn_mix_byte(fill->color.b, fill->end.b, along),
                          qn_scale_byte(qn_mix_byte(fill->color.a, fill->end.a, along), opacity)};
        qn_f32x4 at = qn_pose_point(*pose, i & 1 ? body->size.width : 0, i & 2 ? body->size.height : 0);
        corners[i] = (qn_vertex){.x = at[0], .y = at[1], .color = qn_color_premultiply(color)};
    }
    return qn_batcher_add_gradient(painter->batcher, kind, bounds, corners, painter->error);
}

static bool paint_solid(const brush *with, const qn_pose *pose, qn_rect rect) {
    static const qn_instance unit = {.width = QN_TEXEL_STEPS, .height = QN_TEXEL_STEPS};
    return !with->color.a ||
           paint_quad(with, NULL, &unit, false, qn_pose_shift(*pose, rect.x, rect.y, rect.width, rect.height),
                      (qn_size){1, 1});
}

bool qn_paint_rect(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_rect rect,
                   qn_color color) {
    return paint_solid(&(brush){painter, body, qn_color_premultiply(color)}, pose, rect);
}

static QN_NOINLINE bool paint_fill(brush with, const qn_pose *pose) {
    const qn_fill *fill = &with.body->look->settings.fill;
    if (fill->kind == QN_FILL_GRADIENT)
        return paint_gradient(with.painter, with.body, pose, with.color.a);
    with.color = qn_color_multiply(with.color, qn_color_premultiply(fill->color));
    qn_size size = with.body->size;
    return paint_solid(&with, pose, (qn_rect){0, 0, size.width, size.height});
}

/* In the middle of the node's box, which for all but a button is the caption's own. */
static QN_NOINLINE bool paint_caption(const brush *with, const qn_pose *box) {
    const qn_painter *painter = with->painter;
    const qn_caption *caption = with->body->caption;
    qn_size size = with->body->size;
    qn_pose pose = qn_pose_shift(*box, (size.width - caption->box.width) / 2,
                                 (size.height + caption->box.height) / 2, 1, -1);
    if (caption->quads.on_pixels) {
        qn_transform snapped;
        qn_pose_store(pose, &snapped);
        qn_snap_to_pixels(&snapped, caption->scale);
        pose = qn_pose_from(&snapped);
    }
    qn_rect ink = caption->ink;
    qn_f32x4 bounds = qn_pose_bounds(qn_pose_shift(pose, ink.x, ink.y, 1, 1), ink.width, ink.height);
    qn_batch_kind kind = {.blend =
                              qn_read_u16(&caption->style.blend) ? caption->style.blend : with->body->blend};
    if (!choose_clip(painter, &bounds, &kind.clip))
        return true;
    if (QN_UNLIKELY(caption->quads.overlaps) && with->color.a < 255 &&
        !(caption = qn_caption_flat(painter->typesetter, caption, with->body->look, painter->error)))
        return false;
    for (uint32_t i = 0; i < caption->quads.run_count; i++) {
        const qn_quad_run *run = &caption->quads.runs[i];
        kind.texture = run->texture;
        qn_placement *placement =
            qn_batcher_add(painter->batcher, kind, bounds, caption->quads.instances + run->first, run->count,
                           QN_SPREAD_TOGETHER, painter->error);
        if (!placement)
            return false;
        *placement = run->placement;
        qn_pose_store(qn_pose_compose(pose, &run->placement.transform), &placement->transform);
        if (qn_read_u32(&with->color) != UINT32_MAX)
            placement->color = qn_color_multiply(placement->color, with->color);
    }
    return true;
}

/* The picture for a widget's state, of the three from `normal` on. False only on failure. */
static bool choose_picture(const brush *with, qn_image_slot normal, const qn_cutout **picture) {
    const qn_look *look = with->body->look;
    bool is_enabled = with->body->flags & QN_NODE_ENABLED;
    int state = !is_enabled ? QN_IMAGE_DISABLED : with->body->flags & QN_NODE_PRESSED ? QN_IMAGE_PRESSED : 0;
    *picture = qn_look_picture(look, normal + state);
    if (*picture)
        return true;
    *picture = qn_look_picture(look, normal);
    if (!*picture || is_enabled)
        return true;
    *picture = qn_cutout_grey(with->painter->batcher->context, *picture, look->settings.centre,
                              with->painter->error);
    return *picture;
}

static bool paint_state(const brush *with, qn_image_slot normal, const qn_pose *pose) {
    const qn_cutout *picture;
    return choose_picture(with, normal, &picture) && (!picture || paint_background(with, picture, pose));
}

static bool paint_slider(const brush *with, const qn_pose *pose) {
    const qn_body *body = with->body;
    const qn_cutout *track = qn_look_picture(body->look, QN_IMAGE_NORMAL);
    const qn_cutout *progress = qn_look_picture(body->look, QN_IMAGE_PROGRESS);
    const qn_cutout *knob;
    float percent = body->percent > 0 ? QN_MIN(body->percent, 100) : 0;
    return (!track || paint_background(with, track, pose)) &&
           (!progress || paint_cropped(with, progress, pose)) && choose_picture(with, QN_IMAGE_MARK, &knob) &&
           (!knob ||
            paint_centred(with, knob, pose, body->size.width * percent / 100, body->size.height / 2));
}

/* A flip mirrors what is no widget within its box, and leaves its children alone. */
static QN_NOINLINE bool paint_flipped(const brush *with, const qn_cutout *picture, const qn_pose *pose) {
    bool in_x = with->body->flags & QN_NODE_FLIP_X;
    bool in_y = with->body->flags & QN_NODE_FLIP_Y;
    qn_size size = with->body->size;
    qn_pose flipped =
        qn_pose_shift(*pose, in_x ? size.width : 0, in_y ? size.height : 0, in_x ? -1 : 1, in_y ? -1 : 1);
    return paint_background(with, picture, &flipped);
}

static QN_NOINLINE bool paint_pictures(const brush *with, const qn_pose *pose) {
    const qn_body *body = with->body;
    if (body->kind == QN_NODE_BUTTON || body->kind == QN_NODE_CHECK_BOX)
        return paint_state(with, QN_IMAGE_NORMAL, pose) &&
               (!(body->flags & QN_NODE_CHECKED) || paint_state(with, QN_IMAGE_MARK, pose));
    if (body->kind == QN_NODE_SLIDER)
        return paint_slider(with, pose);
    const qn_cutout *picture = qn_look_picture(body->look, QN_IMAGE_NORMAL);
    if (!picture)
        return true;
    if (body->kind == QN_NODE_LOADING_BAR)
        return paint_cropped(with, picture, pose);
    if (body->kind >= QN_NODE_PANEL && !(body->look->settings.options & QN_LOOK_SLICED))
        return paint_centred(with, picture, pose, body->size.width / 2, body->size.height / 2);
    if (body->kind < QN_NODE_IMAGE && body->flags & (QN_NODE_FLIP_X | QN_NODE_FLIP_Y))
        return paint_flipped(with, picture, pose);
    return paint_background(with, picture, pose);
}

bool qn_paint_particles(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color) {
    const qn_particle_cloud *cloud = qn_cloud_of(body);
    const qn_emitter *emitter = body->look->emitter;
    qn_size texel = {(float)QN_TEXEL_STEPS / (float)emitter->quad.width,
                     (float)QN_TEXEL_STEPS / (float)emitter->quad.height};
    /* cocos2d-x premultiplies a particle's colour for normal blending alone. */
    bool is_normal = (!body->blend.source || body->blend.source == QN_FACTOR_ONE) &&
                     (!body->blend.destination || body->blend.destination == QN_FACTOR_ONE_MINUS_SRC_ALPHA);
    if (!is_normal && body->blend.source != QN_FACTOR_SRC_ALPHA)
        color = qn_color_premultiply(color); /* or the node would not fade */
    qn_f32x4 tint = {color.r, color.g, color.b, color.a};
    qn_placement *placements = qn_batcher_reserve(painter->batcher, cloud->count, painter->error);
    if (!placements)
        return false;
    /* A loop of its own, since one long chain of work for each particle would keep the processor waiting. */
    for (uint32_t i = 0; i < cloud->count; i++)
        placements[i].transform = qn_particle_square(&cloud->particles[i]);
    qn_pose node = *pose;
    qn_f32x4 bounds = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    uint32_t count = 0;
    for (uint32_t i = 0; i < cloud->count; i++) {
        qn_pose square = qn_pose_compose(node, &placements[i].transform);
        qn_f32x4 own_bounds = qn_pose_bounds(square, 1, 1);
        if (!qn_bounds_overlap(own_bounds, painter->visible))
            continue;
        bounds = qn_min_f32x4(bounds, own_bounds);
        square.x_axis *= texel.width;
        square.y_axis *= texel.height;
        qn_color own = qn_particle_color(&cloud->particles[i], tint);
        place(&placements[count++], square, is_normal ? qn_color_premultiply(own) : own);
    }
    qn_batch_kind kind = {.texture = emitter->texture, .blend = body->blend};
    return !count || !choose_clip(painter, &bounds, &kind.clip) ||
           qn_batcher_add(painter->batcher, kind, bounds, &emitter->quad, count, QN_SPREAD_COPIES,
                          painter->error);
}

/* The commonest node of all takes no detours. */
bool qn_paint_sprite(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color) {
    brush with = {painter, body, color.a == 255 ? color : qn_color_premultiply(color)};
    return paint_stretched(&with, body->look->pictures, *pose, body->size);
}

/* What has no image for being pressed grows about its middle instead. */
static QN_NOINLINE qn_pose swell(const qn_body *body, const qn_pose *pose) {
    bool has_states = body->kind == QN_NODE_BUTTON || body->kind == QN_NODE_CHECK_BOX;
    float growth = body->look->settings.options & QN_LOOK_GROWS_WHEN_TOUCHED      ? 0.2F
                   : has_states && !qn_look_picture(body->look, QN_IMAGE_PRESSED) ? 0.1F
                                                                                  : 0;
    return qn_pose_shift(*pose, -body->size.width * growth / 2, -body->size.height * growth / 2, 1 + growth,
                         1 + growth);
}

bool qn_paint_node(const qn_painter *painter, const qn_body *body, const qn_pose *pose, qn_color color) {
    qn_pose pressed;
    if (QN_UNLIKELY(body->flags & QN_NODE_PRESSED)) {
        pressed = swell(body, pose);
        pose = &pressed;
    }
    brush with = {painter, body, color.a == 255 ? color : qn_color_premultiply(color)};
    return (!body->look->settings.fill.kind || paint_fill(with, pose)) &&
           (!body->look->picture_count || paint_pictures(&with, pose)) &&
           (!body->caption || paint_caption(&with, pose));
}
