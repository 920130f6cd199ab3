#include "scene/tracks.h"

#include "base/bytes.h"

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

void qn_apply_track(qn_tree *tree, uint32_t node, const qn_prefab *prefab, const qn_track_record *track,
                    int32_t shown, int32_t frame) {
    const qn_key_record *keys = prefab->file.keys + track->first_key;
    const qn_key_record *from = qn_find_key(keys, track->key_count, frame);
    const qn_key_record *to = from;
    float amount = 0;
    if (from->easing != QN_EASE_HOLD && from->frame <= frame && from + 1 < keys + track->key_count &&
        qn_read_u64(&from->value) != qn_read_u64(&from[1].value)) {
        to = from + 1;
        amount = (float)((int64_t)frame - from->frame) / (float)((int64_t)to->frame - from->frame);
        if (from->easing != QN_EASE_LINEAR)
            amount = qn_ease(from->easing, &prefab->file.curves[from->curve], amount);
    } else if (shown != QN_NO_FRAME && (from == keys || from->frame <= shown)) {
        return;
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
    default:
        body->blend = from->value.blend;
        break;
    }
}
