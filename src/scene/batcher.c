#include "scene/batcher.h"

#include <quoin/limits.h>

#include "base/error.h"
#include "draw/draw_list.h"

/* Up to this many placements at a time, their room grows fourfold. */
#define LONGEST_STRIDE 65536

void qn_batcher_clear(qn_batcher *batcher, bool unchanged) {
    batcher->gathered = unchanged ? batcher->gathered : 0;
    batcher->batches.count = batcher->pieces.count = batcher->placements.count = 0;
    batcher->clips.count = batcher->crops.count = batcher->gradients.count = 0;
}

void qn_batcher_free(qn_batcher *batcher) {
    qn_context *context = batcher->context;
    qn_array_free(context, &batcher->batches);
    qn_array_free(context, &batcher->pieces);
    qn_array_free(context, &batcher->placements);
    qn_array_free(context, &batcher->clips);
    qn_array_free(context, &batcher->crops);
    qn_array_free(context, &batcher->gradients);
    qn_array_free(context, &batcher->instances);
    qn_array_free(context, &batcher->owners);
}

/* Lanes 0 and 2 are the areas. */
QN_ALWAYS_INLINE qn_f32x4 areas(qn_f32x4 a, qn_f32x4 b) {
    qn_f32x4 sides = qn_shuffle(a, b, 0, 1, 4, 5) + qn_shuffle(a, b, 2, 3, 6, 7);
    return sides * qn_shuffle(sides, sides, 1, 0, 3, 2);
}

/* Of the two ways to take in more bounds, this picks the one that covers less. */
QN_ALWAYS_INLINE void cover(qn_scene_batch *batch, qn_f32x4 bounds) {
    qn_f32x4 settled = qn_bounds_load(&batch->settled);
    qn_f32x4 recent = qn_bounds_load(&batch->recent);
    qn_f32x4 longer = qn_min_f32x4(recent, bounds);
    qn_f32x4 merged = qn_min_f32x4(settled, recent);
    qn_f32x4 gain = areas(settled, longer) - areas(merged, bounds);
    if (gain[0] + gain[2] < 0) {
        qn_bounds_store(&batch->recent, longer);
    } else {
        qn_bounds_store(&batch->settled, merged);
        qn_bounds_store(&batch->recent, bounds);
    }
}

static qn_scene_batch *start_batch(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds,
                                   qn_error *error) {
    if (!qn_array_push(batcher->context, &batcher->batches, (qn_scene_batch){.kind = kind}, error))
        return NULL;
    qn_scene_batch *batch = &batcher->batches.items[batcher->batches.count - 1];
    qn_bounds_store(&batch->settled, bounds);
    batch->recent = batch->settled;
    batch->is_earliest = true;
    for (size_t back = 1; back < QN_MIN(batcher->batches.count, QN_BATCH_REACH); back++)
        batch->is_earliest &= !qn_same_batch_kind(&(batch - back)->kind, kind);
    return batch;
}

/* The earliest that it can join: that leaves the later ones small, and so easy to pass. */
qn_scene_batch *qn_batcher_find(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds, qn_error *error) {
    size_t count = batcher->batches.count;
    if (!count)
        return start_batch(batcher, kind, bounds, error);
    qn_scene_batch *first = batcher->batches.items;
    qn_scene_batch *farthest = first + (count - QN_MIN(count, QN_BATCH_REACH));
    qn_scene_batch *found = NULL;
    for (qn_scene_batch *batch = first + count - 1;; batch--) {
        if (qn_same_batch_kind(&batch->kind, kind)) {
            found = batch;
            if (batch->is_earliest)
                break;
        }
        if (batch == farthest || qn_bounds_overlap(qn_bounds_load(&batch->recent), bounds) ||
            qn_bounds_overlap(qn_bounds_load(&batch->settled), bounds))
            break;
    }
    if (!found)
        return start_batch(batcher, kind, bounds, error);
    if (found != first) /* nothing ever passes the first */
        cover(found, bounds);
    return found;
}

bool qn_batcher_grow(qn_batcher *batcher, qn_error *error) {
    /* Each move touches fresh pages, which is most of what a first frame costs, so there are few. */
    size_t room = batcher->room + QN_MAX(QN_MIN(batcher->room * 3, LONGEST_STRIDE), batcher->room / 2);
    room = QN_MAX(room, 2 * QN_MOST_PIECE_PLACEMENTS);
    if (!qn_array_reserve(batcher->context, &batcher->placements, room, error) ||
        !qn_array_reserve(batcher->context, &batcher->pieces, room, error))
        return false;
    batcher->room = room;
    return true;
}

qn_placement *qn_batcher_reserve(qn_batcher *batcher, uint32_t count, qn_error *error) {
    while (batcher->placements.count + count + QN_MOST_PIECE_PLACEMENTS > batcher->room)
        if (!qn_batcher_grow(batcher, error))
            return NULL;
    return batcher->placements.items + batcher->placements.count;
}

bool qn_batcher_add_gradient(qn_batcher *batcher, qn_batch_kind kind, qn_f32x4 bounds,
                             const qn_vertex corners[4], qn_error *error) {
    kind.is_gradient = true;
    qn_scene_batch *batch = start_batch(batcher, kind, bounds, error);
    if (!batch ||
        !qn_array_reserve(batcher->context, &batcher->gradients, batcher->gradients.count + 4, error))
        return false;
    batch->first = (uint32_t)batcher->gradients.count;
    memcpy(batcher->gradients.items + batch->first, corners, 4 * sizeof *corners);
    batcher->gradients.count += 4;
    return true;
}

static void gather(qn_batcher *batcher) {
    qn_scene_batch *batches = batcher->batches.items;
    qn_instance *instances = batcher->instances.items;
    uint32_t *owners = batcher->owners.items;
    const qn_instance *crop = batcher->crops.items;
    const qn_scene_piece *pieces = batcher->pieces.items;
    for (size_t i = 0; i < batcher->batches.count; i++)
        batches[i].count = 0;
    for (size_t i = 0, piece_count = batcher->pieces.count; i < piece_count; i++) {
        qn_scene_piece piece = pieces[i];
        qn_scene_batch *batch = &batches[piece.batch];
        size_t at = batch->first + batch->count;
        batch->count += piece.count;
        const qn_instance *from = piece.instances ? piece.instances : crop++;
        for (size_t end = at + piece.count; at < end; at++) {
            instances[at] = *from;
            owners[at] = piece.placement;
            from += piece.spread != QN_SPREAD_COPIES;
            piece.placement += piece.spread != QN_SPREAD_TOGETHER;
        }
    }
}

bool qn_batcher_finish(qn_batcher *batcher, qn_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < batcher->batches.count; i++) {
        qn_scene_batch *batch = &batcher->batches.items[i];
        if (batch->kind.is_gradient)
            continue;
        batch->first = (uint32_t)total;
        total += batch->count;
    }
    if (total > QN_MAX_DRAW_ITEMS)
        return qn_fail(error, QN_ERROR_LIMIT, "a scene draws at most %d quads", QN_MAX_DRAW_ITEMS);
    if (!qn_array_reserve(batcher->context, &batcher->instances, total, error) ||
        !qn_array_reserve(batcher->context, &batcher->owners, total, error))
        return false;
    qn_instance_set *set = &batcher->set;
    set->placements_revision++;
    if (!batcher->gathered || batcher->gathered != batcher->pieces.count) {
        gather(batcher);
        batcher->gathered = batcher->pieces.count;
        set->instances_revision = set->owners_revision = set->placements_revision;
    }
    set->instances = batcher->instances.items;
    set->owners = batcher->owners.items;
    set->placements = batcher->placements.items;
    set->instance_count = (uint32_t)total;
    set->placement_count = (uint32_t)batcher->placements.count;
    return true;
}

/* Pushes a clip and all around it, counting them in `*pushed`. */
static bool push_clips(const qn_batcher *batcher, uint32_t index, qn_draw_list *list, int *pushed,
                       qn_error *error) {
    if (!index)
        return true;
    const qn_scene_clip *clip = &batcher->clips.items[index];
    if (!push_clips(batcher, clip->parent, list, pushed, error) ||
        !qn_draw_push_clip(list, (qn_rect){0, 0, clip->size.width, clip->size.height}, &clip->transform,
                           error))
        return false;
    ++*pushed;
    return true;
}

static bool draw_batch(const qn_batcher *batcher, const qn_scene_batch *batch, qn_draw_list *list,
                       qn_error *error) {
    static const uint32_t strip[] = {0, 1, 2, 2, 1, 3};
    const qn_batch_kind *kind = &batch->kind;
    if (kind->is_gradient)
        return qn_draw_triangles(list, NULL, kind->blend, batcher->gradients.items + batch->first, 4, strip,
                                 6, error);
    return qn_draw_instance_range(list, kind->texture, kind->blend, &batcher->set, batch->first,
                                  (uint32_t)batch->count, error);
}

bool qn_batcher_draw(const qn_batcher *batcher, qn_draw_list *list, qn_error *error) {
    const qn_scene_batch *batches = batcher->batches.items;
    bool drawn = true;
    for (size_t i = 0; drawn && i < batcher->batches.count;) {
        uint32_t clip = batches[i].kind.clip;
        int pushed = 0;
        drawn = push_clips(batcher, clip, list, &pushed, error);
        for (; drawn && i < batcher->batches.count && batches[i].kind.clip == clip; i++)
            drawn = draw_batch(batcher, &batches[i], list, error);
        while (pushed--)
            qn_draw_pop_clip(list);
    }
    return drawn;
}
