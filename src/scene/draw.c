/* Drawing a scene: the walk through its nodes in order, with their poses, colours and clips. */
#include <float.h>
#include <quoin/atlas.h>

#include "base/error.h"
#include "base/sort.h"
#include "scene/field.h"
#include "scene/particles.h"
#include "scene/rows.h"
#include "scene/scroll.h"

/* A prefab's caption that was made at another scale, and the one made for this scale. */
typedef struct replacement {
    const qn_caption *stale;
    qn_caption *fresh;
} replacement;

typedef struct walk {
    qn_painter painter;
    qn_scene *scene;
    const qn_tree_node *nodes;
    int depth;
    replacement rescaled[16]; /* the latest of this walk, so that copies go on sharing */
    size_t rescaled_count;
} walk;

static bool draw_node(walk *state, uint32_t index, const qn_pose *parent, qn_color inherited);

static QN_NOINLINE bool rescale_caption(walk *state, uint32_t index) {
    qn_scene *scene = state->scene;
    qn_body *body = &scene->tree.nodes[index].body;
    const qn_caption *stale = body->caption;
    qn_caption *fresh = NULL;
    for (size_t i = 0; i < QN_COUNT(state->rescaled); i++)
        fresh = state->rescaled[i].stale == stale ? state->rescaled[i].fresh : fresh;
    if (fresh) {
        fresh->part.references++;
    } else {
        fresh = qn_caption_create(&scene->typesetter, &stale->style, stale->text, stale->length, body->look,
                                  state->painter.error);
        if (!fresh)
            return false;
        if (!(body->counted >> QN_PART_CAPTION & 1))
            state->rescaled[state->rescaled_count++ % QN_COUNT(state->rescaled)] =
                (replacement){stale, fresh};
    }
    qn_tree_set_part(&scene->tree, body, QN_PART_CAPTION, &fresh->part, true);
    return true;
}

QN_ALWAYS_INLINE bool draw_self(walk *state, uint32_t index, const qn_pose *pose, qn_color color) {
    const qn_body *body = &state->nodes[index].body;
    if (color.a && qn_is_simple_sprite(body))
        return qn_paint_sprite(&state->painter, body, pose, color);
    if (color.a && qn_cloud_of(body))
        return qn_paint_particles(&state->painter, body, pose, color);
    if (!color.a || !(body->caption || body->look->picture_count || body->look->settings.fill.kind))
        return true;
    if (body->caption && QN_UNLIKELY(body->caption->scale != state->scene->scale) &&
        !rescale_caption(state, index))
        return false;
    return qn_paint_node(&state->painter, body, pose, color) &&
           (body->kind != QN_NODE_TEXT_FIELD ||
            qn_paint_caret(&state->painter, state->scene, index, pose, color));
}

static QN_NOINLINE qn_color tint(qn_color own, qn_color inherited) {
    /* Each channel is truncated, as in cocos2d-x. */
    return (qn_color){(uint8_t)(own.r * inherited.r / 255), (uint8_t)(own.g * inherited.g / 255),
                      (uint8_t)(own.b * inherited.b / 255), (uint8_t)(own.a * inherited.a / 255)};
}

QN_ALWAYS_INLINE qn_color cascade(qn_color own, qn_color inherited) {
    return qn_read_u32(&inherited) == UINT32_MAX ? own : tint(own, inherited);
}

QN_ALWAYS_INLINE qn_color passed_on(const qn_body *body, qn_color color) {
    uint32_t bits = qn_read_u32(&color) | (body->flags & QN_NODE_CASCADE_COLOR ? 0 : 0x00FFFFFFU) |
                    (body->flags & QN_NODE_CASCADE_OPACITY ? 0 : 0xFF000000U);
    memcpy(&color, &bits, sizeof color);
    return color;
}

/* The children below z-order 0, the node itself, and then the rest. */
static QN_NOINLINE bool draw_sorted(walk *state, uint32_t index, const qn_pose *pose, qn_color color) {
    qn_scene *scene = state->scene;
    const qn_tree_node *nodes = state->nodes;
    size_t start = scene->draw_order.count;
    qn_pose content = qn_content_pose(&nodes[index].body, *pose);
    qn_row_span span = qn_children_near(scene, index, &content, state->painter.visible);
    uint32_t count = 0;
    for (uint32_t at = span.first; at != span.end; at = nodes[at].next)
        count++;
    if (!qn_array_reserve(scene->tree.context, &scene->draw_order, start + (size_t)count * 2,
                          state->painter.error))
        return false;
    /* The ranks, and behind them the nodes that they index. */
    uint64_t *order = scene->draw_order.items + start;
    for (uint32_t at = span.first, i = 0; at != span.end; at = nodes[at].next, i++) {
        order[i] = qn_rank(nodes[at].body.z_order, i);
        order[count + i] = at;
    }
    qn_sort_ranked(order, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = order[count + qn_ranked_index(order[i])];
    scene->draw_order.count += count;

    qn_color inherited = passed_on(&nodes[index].body, color);
    /* A view's children are all in its content, which lies over its own picture. */
    bool is_view = qn_kind_is_view(nodes[index].body.kind);
    bool drawn = true;
    bool self_is_drawn = false;
    for (uint32_t i = 0; drawn && i < count; i++) {
        uint32_t child = (uint32_t)scene->draw_order.items[start + i];
        if (!self_is_drawn && (is_view || nodes[child].body.z_order >= 0)) {
            drawn = draw_self(state, index, pose, color);
            self_is_drawn = true;
        }
        drawn = drawn && draw_node(state, child, &content, inherited);
    }
    scene->draw_order.count = start;
    return drawn && (self_is_drawn || draw_self(state, index, pose, color));
}

QN_ALWAYS_INLINE bool draw_contents(walk *state, uint32_t index, const qn_pose *pose, qn_color color) {
    const qn_tree_node *node = &state->nodes[index];
    if (!node->first_child)
        return draw_self(state, index, pose, color);
    if (++state->depth > QN_MAX_SCENE_DEPTH)
        return qn_fail_too_deep(state->painter.error);
    qn_color inherited = passed_on(&node->body, color);
    bool drawn;
    if (node->body.flags & QN_NODE_HAS_Z_ORDERS) {
        drawn = draw_sorted(state, index, pose, color);
    } else {
        drawn = draw_self(state, index, pose, color);
        qn_pose content = qn_content_pose(&node->body, *pose);
        qn_row_span span = qn_children_near(state->scene, index, &content, state->painter.visible);
        for (uint32_t at = span.first; drawn && at != span.end; at = state->nodes[at].next)
            drawn = draw_node(state, at, &content, inherited);
    }
    state->depth--;
    return drawn && (!qn_kind_is_view(node->body.kind) ||
                     qn_paint_scroll_bars(&state->painter, &node->body, pose, color.a));
}

static QN_NOINLINE bool draw_clipped(walk *state, uint32_t index, const qn_pose *pose, qn_color color) {
    qn_painter *painter = &state->painter;
    qn_batcher *batcher = painter->batcher;
    const qn_body *body = &state->nodes[index].body;
    qn_f32x4 bounds = qn_pose_bounds(*pose, body->size.width, body->size.height);
    if (!qn_bounds_overlap(bounds, painter->visible))
        return true;
    /* Rows that left a view's clip would be parted from those that cross its edge. */
    qn_scene_clip clip = {
        .parent = painter->clip,
        .can_be_left = pose->x_axis[1] == 0 && pose->y_axis[0] == 0 && !qn_kind_is_view(body->kind),
        .size = body->size,
    };
    qn_bounds_store(&clip.bounds, bounds);
    qn_pose_store(*pose, &clip.transform);
    if (!qn_array_push(batcher->context, &batcher->clips, clip, painter->error))
        return false;
    qn_f32x4 visible = painter->visible;
    painter->visible = qn_max_f32x4(visible, bounds);
    painter->clip = (uint32_t)batcher->clips.count - 1;
    bool drawn = draw_contents(state, index, pose, color);
    painter->visible = visible;
    painter->clip = clip.parent;
    return drawn;
}

/* A bone's colour reaches only its own skins, and a skeleton counts as a bone. */
static QN_NOINLINE bool draw_skeleton(walk *state, uint32_t index, const qn_pose *pose, qn_color inherited) {
    qn_skin_list *list = &state->scene->skins;
    size_t first = list->skins.count;
    bool drawn = ++state->depth > QN_MAX_SCENE_DEPTH
                     ? qn_fail_too_deep(state->painter.error)
                     : qn_list_skins(&state->scene->tree, index, pose, list, state->painter.error);
    for (size_t place = first, end = list->skins.count; drawn && place < end; place++) {
        const qn_skin *skin = qn_skin_at(list, place);
        const qn_body *bone = &state->nodes[state->nodes[skin->node].parent].body;
        qn_pose bone_pose = qn_pose_from(&skin->bone);
        drawn = draw_node(state, skin->node, &bone_pose, cascade(passed_on(bone, bone->color), inherited));
    }
    list->skins.count = list->order.count = first;
    state->depth--;
    return drawn;
}

static bool draw_node(walk *state, uint32_t index, const qn_pose *parent, qn_color inherited) {
    const qn_body *body = &state->nodes[index].body;
    if (!(body->flags & QN_NODE_VISIBLE))
        return true;
    qn_pose pose = qn_pose_of(body, *parent);
    if (body->kind == QN_NODE_SKELETON)
        return draw_skeleton(state, index, &pose, inherited);
    qn_color color = cascade(body->color, inherited);
    return body->flags & QN_NODE_CLIPS ? draw_clipped(state, index, &pose, color)
                                       : draw_contents(state, index, &pose, color);
}

/* The pose of scene space in the draw list's, and the bounds there of what the view shows. */
static qn_pose project(const qn_scene *scene, const qn_scene_view *view, qn_f32x4 *visible) {
    const qn_transform *given = &view->transform;
    bool is_unset = given->a == 0 && given->b == 0 && given->c == 0 && given->d == 0;
    qn_pose list = qn_pose_from(is_unset ? &(qn_transform){1, 0, 0, 1, given->tx, given->ty} : given);
    qn_rect rect = view->rect;
    qn_size root_size = scene->tree.nodes[QN_SCENE_ROOT].body.size;
    if (rect.width == 0 && rect.height == 0)
        rect = (qn_rect){rect.x, rect.y, root_size.width, root_size.height};
    *visible = rect.width != 0 && rect.height != 0 ? qn_pose_bounds(list, rect.width, rect.height)
                                                   : (qn_f32x4){-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    return qn_pose_shift(list, -rect.x, rect.y + rect.height, 1, -1);
}

qn_point qn_scene_unproject(const qn_scene *scene, const qn_scene_view *view, qn_point point) {
    qn_f32x4 visible;
    return qn_pose_localize(project(scene, view ? view : &(qn_scene_view){0}, &visible), point);
}

static bool rebuild(qn_scene *scene, qn_error *error) {
    qn_batcher *batcher = &scene->batcher;
    walk state = {
        .painter = {.batcher = batcher, .typesetter = &scene->typesetter, .error = error},
        .scene = scene,
        .nodes = scene->tree.nodes,
    };
    qn_pose space = project(scene, &scene->view, &state.painter.visible);
    qn_batcher_clear(batcher, !scene->changed);
    return qn_array_push(batcher->context, &batcher->clips, (qn_scene_clip){0}, error) &&
           draw_node(&state, QN_SCENE_ROOT, &space, QN_WHITE) && qn_batcher_finish(batcher, error);
}

bool qn_scene_draw(qn_scene *scene, qn_draw_list *list, const qn_scene_view *view, qn_error *error) {
    qn_scene_view wanted = view ? *view : (qn_scene_view){0};
    float scale = qn_context_scale(scene->tree.context);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost a redraw */
    if (scale != scene->scale || memcmp(&wanted, &scene->view, sizeof wanted) != 0) {
        scene->changed = true;
        scene->view = wanted;
        scene->scale = scale;
    }
    if ((scene->changed || scene->moved) &&
        !(qn_scene_arrange(scene, QN_SCENE_ROOT, error) && rebuild(scene, error)))
        return false;
    scene->changed = scene->moved = false;
    return qn_batcher_draw(&scene->batcher, list, error);
}
