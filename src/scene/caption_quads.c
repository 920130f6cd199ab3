#include "scene/caption_quads.h"

void qn_caption_quads_init(qn_caption_quads *all, qn_context *context) {
    *all = (qn_caption_quads){0};
    qn_text_painter_init(&all->painter, context);
}

static void forget(qn_caption_quads *all, bool keeps_drawn) {
    for (size_t i = 0; i < all->by_key.capacity; i++) {
        /* Removing one may move the next into its entry. */
        for (qn_painted_caption *each;
             (each = all->by_key.entries[i].value) && !(keeps_drawn && each->walk == all->walk);)
            qn_recycler_give(&all->recycler, qn_map_remove(&all->by_key, &each->key, sizeof each->key),
                             each->size);
    }
    memset(all->recent, 0, sizeof all->recent);
}

void qn_caption_quads_free(qn_caption_quads *all) {
    qn_context *context = all->painter.caches.context;
    forget(all, false);
    qn_map_free(context, &all->by_key);
    qn_recycler_free(context, &all->recycler);
    qn_text_painter_free(&all->painter);
}

void qn_caption_quads_begin(qn_caption_quads *all) {
    if (qn_caption_quads_outdated(all) || all->by_key.count > 2 * all->drawn)
        forget(all, !qn_caption_quads_outdated(all));
    all->flushes = all->painter.caches.flushes;
    all->walk++;
    all->drawn = 0;
    all->painted = all->failed = false;
}

/* `old` is the key's outdated entry, or NULL. Its block is used again if it is large enough. */
static qn_painted_caption *paint(qn_caption_quads *all, const qn_caption_key *key, qn_painted_caption *old,
                                 uint64_t id, const qn_glyph_runs *shown, qn_error *error) {
    qn_context *context = all->painter.caches.context;
    qn_quads quads;
    if (!qn_paint_text(&all->painter, shown, key->faded, &quads, error))
        return NULL;
    size_t runs_size = quads.run_count * sizeof *quads.runs;
    size_t size = qn_recycled_size(sizeof *old + runs_size + quads.instance_count * sizeof *quads.instances);
    qn_painted_caption *made = old;
    if (!old || old->size < size) {
        if (!(made = qn_recycler_take(context, &all->recycler, size, error)))
            return NULL;
        *made = (qn_painted_caption){*key, .size = size};
        if (!qn_map_put(context, &all->by_key, &made->key, sizeof *key, made, error)) {
            qn_recycler_give(&all->recycler, made, size);
            return NULL;
        }
        if (old)
            qn_recycler_give(&all->recycler, old, old->size);
    }
    made->caption = id;
    made->quads = quads;
    made->ink = qn_quads_bounds(&quads);
    if (quads.run_count) {
        made->quads.runs = memcpy(made + 1, quads.runs, runs_size);
        made->quads.instances = memcpy((char *)(made + 1) + runs_size, quads.instances,
                                       quads.instance_count * sizeof *quads.instances);
    }
    all->painted = true;
    return made;
}

const qn_painted_caption *qn_caption_paint(qn_caption_quads *all, const qn_caption *caption,
                                           const qn_glyph_runs *shown, bool faded, qn_error *error) {
    /* A text with only a fill is drawn from the same quads at any opacity. */
    faded &= caption->style.markup || qn_has_backing(&caption->style.effects);
    qn_caption_key key = {caption->first_id, (uint32_t)(shown->items - caption->runs.items),
                          (uint32_t)shown->count, faded};
    qn_painted_caption **recent = &all->recent[(caption->first_id * 2 + faded) % QN_COUNT(all->recent)];
    if (!*recent || memcmp(&(*recent)->key, &key, sizeof key) != 0)
        *recent = qn_map_find(&all->by_key, &key, sizeof key);
    if ((!*recent || (*recent)->caption != caption->id) &&
        !(*recent = paint(all, &key, *recent, caption->id, shown, all->failed ? NULL : error))) {
        all->failed = true;
        return NULL;
    }
    all->drawn += (*recent)->walk != all->walk;
    (*recent)->walk = all->walk;
    return *recent;
}
