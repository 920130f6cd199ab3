#include "scene/timeline.h"

#include <string.h>

#include "base/geometry.h"
#include "scene/easing.h"
#include "scene/prefab.h"

/* The last key at or before the frame, or else the first. */
static const qn_key_record *find_key(const qn_key_record *keys, uint32_t count, int32_t frame) {
    while (count > 1) {
        uint32_t half = count / 2;
        keys += keys[half].frame <= frame ? half : 0;
        count -= half;
    }
    return keys;
}

static qn_point mix_point(qn_point from, qn_point to, float amount) {
    return (qn_point){from.x + (to.x - from.x) * amount, from.y + (to.y - from.y) * amount};
}

static void show_image(qn_tree *tree, uint32_t node, const qn_look *look) {
    qn_body *body = &tree->nodes[node].body;
    const qn_cutout *picture = qn_look_picture(look, QN_IMAGE_NORMAL);
    if (body->kind != QN_NODE_SPRITE || body->look == look)
        return;
    qn_tree_set_part(tree, body, QN_PART_LOOK, &look->part, false);
    body->size = picture ? picture->frame.source_size : (qn_size){0};
}

/* Sends a nested scene to where an action key starts it. */
static void start_action(qn_tree *tree, uint32_t node, const qn_prefab *outer, const qn_key_record *key) {
    qn_body *body = &tree->nodes[node].body;
    const qn_prefab *inner = body->traits->timeline;
    if (!inner || inner == outer)
        return;
    if (key->mode == QN_ACTION_SHOW_FRAME) {
        qn_timeline_seek(tree, node, key->value.action.frame);
        return;
    }
    const char *name = qn_prefab_string(outer, key->value.action.clip);
    qn_clip_range range = {.last = inner->info.duration};
    qn_clip_range clip;
    for (uint32_t i = 0; *name && qn_prefab_clip(inner, i, &clip); i++)
        if (strcmp(clip.name, name) == 0)
            range = clip;
    int64_t last_in_time = (int64_t)range.first + outer->info.duration - key->frame;
    body->playback.first = range.first;
    body->playback.last = (int32_t)QN_MAX(range.first, QN_MIN(range.last, last_in_time));
    qn_timeline_seek(tree, node, range.first);
}

static void apply_track(qn_tree *tree, uint32_t node, const qn_prefab *prefab, const qn_track_record *track,
                        int32_t frame) {
    const qn_key_record *keys = prefab->file.keys + track->first_key;
    const qn_key_record *from = find_key(keys, track->key_count, frame);
    const qn_key_record *to = from;
    float amount = 0;
    if (from->easing != QN_EASE_HOLD && from->frame <= frame && from + 1 < keys + track->key_count) {
        to = from + 1;
        amount = (float)((int64_t)frame - from->frame) / (float)((int64_t)to->frame - from->frame);
        if (from->easing != QN_EASE_LINEAR)
            amount = qn_ease(from->easing, &prefab->file.curves[from->curve], amount);
    }
    qn_body *body = &tree->nodes[node].body;
    switch (track->property) {
    case QN_PROPERTY_POSITION:
        body->position = mix_point(from->value.point, to->value.point, amount);
        break;
    case QN_PROPERTY_ANCHOR:
        body->anchor = mix_point(from->value.point, to->value.point, amount);
        break;
    case QN_PROPERTY_SCALE:
        body->scale = mix_point(from->value.point, to->value.point, amount);
        break;
    case QN_PROPERTY_SKEW:
        body->skew = mix_point(from->value.point, to->value.point, amount);
        break;
    case QN_PROPERTY_TINT:
        body->color.r = qn_mix_byte(from->value.tint.r, to->value.tint.r, amount);
        body->color.g = qn_mix_byte(from->value.tint.g, to->value.tint.g, amount);
        body->color.b = qn_mix_byte(from->value.tint.b, to->value.tint.b, amount);
        break;
    case QN_PROPERTY_OPACITY:
        body->color.a = qn_mix_byte((float)from->value.number, (float)to->value.number, amount);
        break;
    case QN_PROPERTY_Z_ORDER:
        qn_tree_set_z_order(tree, node, from->value.number);
        break;
    case QN_PROPERTY_VISIBLE:
        body->flags =
            (uint16_t)((body->flags & ~QN_NODE_VISIBLE) | (from->value.number ? QN_NODE_VISIBLE : 0));
        break;
    case QN_PROPERTY_IMAGE:
        show_image(tree, node, prefab->looks[from->value.look]);
        break;
    case QN_PROPERTY_BLEND:
        body->blend = from->value.blend;
        break;
    case QN_PROPERTY_ACTION:
        start_action(tree, node, prefab, from);
        break;
    default: /* events fire only as time passes */
        break;
    }
}

void qn_timeline_seek(qn_tree *tree, uint32_t owner, int32_t frame) {
    qn_body *body = &tree->nodes[owner].body;
    const qn_prefab *prefab = body->traits->timeline;
    body->playback.frame = (float)frame;
    if (!qn_scene_count(&prefab->file, QN_TABLE_TRACKS))
        return;
    for (uint32_t at = owner; at;) {
        const qn_traits *traits = tree->nodes[at].body.traits;
        /* What came from another file, or is another copy of this one, keeps its own time. */
        if (at != owner && ((traits->source && traits->source != prefab) || traits->timeline == prefab)) {
            at = qn_tree_skip(tree, at, owner);
            continue;
        }
        for (uint32_t i = 0; traits->source == prefab && i < traits->track_count; i++)
            apply_track(tree, at, prefab, &traits->tracks[i], frame);
        at = qn_tree_step(tree, at, owner);
    }
}
