/* Keeping the atlas within its budget. Evicting copies the glyphs that stay to new pages, which gives memory
 * back however they were scattered, and leaves the old pages whole for the draw lists that show them. */
#include <stdlib.h>

#include "base/context.h"
#include "base/error.h"
#include "draw/texture.h"
#include "font/atlas/atlas_state.h"

/* Which glyphs stay, beside those that are pinned. */
typedef struct eviction {
    uint32_t since;            /* those that frames have drawn from this epoch on */
    size_t recent_cost;        /* and the most recently used, until all that stay cost this much */
    size_t least_gain;         /* unless so much goes, nothing is done */
    const qn_page_kind *grows; /* the kind that needs room, whose page keeps its size */
} eviction;

typedef struct candidate {
    qn_atlas_glyph *glyph;
    uint64_t rank;
    qn_atlas_slot slot;
} candidate;

static int by_falling_rank(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    return (a->rank < b->rank) - (a->rank > b->rank);
}

/* Lists all glyphs, with those that stay first, and returns how many stay. */
static size_t choose(const qn_atlas *atlas, const eviction *rule, candidate *all, size_t *kept_cost) {
    const uint64_t needed = (uint64_t)1 << 63;
    size_t count = 0;
    for (size_t i = 0; i < atlas->glyphs.capacity; i++) {
        qn_atlas_glyph *glyph = atlas->glyphs.entries[i].value;
        if (glyph)
            all[count++] = (candidate){
                glyph, .rank = glyph->last_use | (glyph->pins || glyph->epoch >= rule->since ? needed : 0)};
    }
    qsort(all, count, sizeof *all, by_falling_rank);
    size_t kept = 0;
    for (; kept < count &&
           (all[kept].rank >= needed || *kept_cost + all[kept].glyph->cost <= rule->recent_cost);
         kept++)
        *kept_cost += all[kept].glyph->cost;
    return kept;
}

static bool has_slot(const qn_atlas_glyph *glyph) {
    return glyph->placed && glyph->box.width;
}

/* The tallest go first, which fills shelves best. */
static bool repack(const qn_atlas *atlas, const eviction *rule, candidate *kept, size_t count,
                   qn_pages *pages, qn_error *error) {
    const qn_atlas_page *old = atlas->pages.all.items;
    for (size_t i = 0; rule->grows && !pages->all.count && i < atlas->pages.all.count; i++) {
        qn_atlas_page empty = {old[i].kind, old[i].width, old[i].height, .top = 0};
        if (qn_same_page_kind(empty.kind, *rule->grows) &&
            !qn_array_push(atlas->context, &pages->all, empty, error))
            return false;
    }
    size_t untrimmed = pages->all.count;
    for (size_t i = 0; i < count; i++)
        kept[i].rank = (uint64_t)kept[i].glyph->box.height << 48 | (kept[i].rank & UINT64_MAX >> 16);
    qsort(kept, count, sizeof *kept, by_falling_rank);
    for (candidate *each = kept; each < kept + count; each++) {
        const qn_atlas_glyph *glyph = each->glyph;
        if (has_slot(glyph) &&
            qn_pages_pack(pages, old[glyph->slot.page].kind, glyph->box.width, glyph->box.height, SIZE_MAX,
                          &each->slot, error) != QN_ROOM_FOUND)
            return false;
    }
    for (size_t i = 0; i < pages->all.count; i++) {
        if (i >= untrimmed)
            pages->all.items[i].height = pages->all.items[i].top + 1;
        if (!qn_pages_commit(pages, &pages->all.items[i], error))
            return false;
    }
    return true;
}

static void move_glyphs(qn_atlas *atlas, candidate *all, size_t kept, const qn_pages *pages) {
    for (size_t i = 0, count = atlas->glyphs.count; i < count; i++) {
        qn_atlas_glyph *glyph = all[i].glyph;
        if (i >= kept) {
            qn_map_remove(&atlas->glyphs, &glyph->key, QN_GLYPH_KEY_SIZE);
            qn_free(atlas->context, glyph);
            atlas->stats.evicted++;
        } else if (has_slot(glyph)) {
            qn_atlas_slot to = all[i].slot;
            qn_pixel_rect from = {glyph->slot.rect.x, glyph->slot.rect.y, glyph->box.width + 1,
                                  glyph->box.height + 1};
            qn_copy_pixels(pages->all.items[to.page].texture, to.rect.x, to.rect.y,
                           atlas->pages.all.items[glyph->slot.page].texture, from);
            glyph->slot = to;
        }
    }
    qn_pages_free(&atlas->pages);
    atlas->pages = *pages;
    atlas->packed_bytes = qn_pages_bytes(pages);
    atlas->packed_glyphs = kept;
    qn_atlas_revise(atlas);
}

/* False, with nothing changed, if too little would go or memory runs out. */
static bool evict(qn_atlas *atlas, eviction rule, qn_error *error) {
    candidate *all = qn_alloc(atlas->context, atlas->glyphs.count + 1, sizeof *all, error);
    if (!all)
        return false;
    size_t kept_cost = 0;
    size_t kept = choose(atlas, &rule, all, &kept_cost);
    qn_pages pages = {.context = atlas->context};
    bool done = atlas->cost - kept_cost >= rule.least_gain && repack(atlas, &rule, all, kept, &pages, error);
    if (done) {
        move_glyphs(atlas, all, kept, &pages);
        atlas->cost = kept_cost;
    } else {
        qn_pages_free(&pages);
    }
    qn_free(atlas->context, all);
    return done;
}

/* A frame may be under way, so the glyphs of the last epoch stay too. Copying is worth it if a quarter goes.
 */
static eviction usual_eviction(const qn_atlas *atlas) {
    return (eviction){atlas->epoch - 1, QN_MIN(atlas->options.budget, atlas->cost) / 2, atlas->cost / 4 + 1,
                      NULL};
}

bool qn_atlas_evict_all(qn_atlas *atlas, qn_error *error) {
    atlas->drawn_cost = 0;
    return evict(atlas, (eviction){.since = UINT32_MAX}, error);
}

void qn_atlas_bound_count(qn_atlas *atlas) {
    if (atlas->glyphs.count > QN_MAX(atlas->options.budget / QN_GLYPH_OVERHEAD, 2 * atlas->packed_glyphs) &&
        !evict(atlas, usual_eviction(atlas), NULL))
        atlas->packed_glyphs = atlas->glyphs.count;
}

bool qn_atlas_refuse(const qn_atlas *atlas, qn_error *error) {
    return qn_fail(error, QN_ERROR_LIMIT, "the frame's glyphs do not fit the atlas's limit of %zu MB",
                   qn_atlas_limit(atlas) >> 20);
}

bool qn_atlas_make_room(qn_atlas *atlas, qn_atlas_glyph *glyph, qn_page_kind kind, qn_error *error) {
    eviction usual = usual_eviction(atlas);
    usual.grows = qn_pages_bytes(&atlas->pages) <= atlas->options.budget ? &kind : NULL;
    qn_room_search search = QN_NO_ROOM;
    /* Four tries: within the budget; the same after evicting; within the hard limit; the same after evicting
     * all that this epoch has not drawn. */
    for (int step = 0; step < 4 && search == QN_NO_ROOM; step++) {
        if (step % 2 &&
            !evict(atlas, step == 1 ? usual : (eviction){atlas->epoch, .least_gain = atlas->cost / 16 + 1},
                   NULL))
            continue;
        search = qn_pages_pack(&atlas->pages, kind, glyph->box.width, glyph->box.height,
                               step < 2 ? atlas->options.budget : qn_atlas_limit(atlas), &glyph->slot, error);
    }
    if (search != QN_ROOM_FOUND)
        return search == QN_NO_ROOM && qn_atlas_refuse(atlas, error);
    qn_atlas_page *page = &atlas->pages.all.items[glyph->slot.page];
    const qn_texture_info *has = qn_texture_get_info(page->texture);
    if (has->width == page->width && has->height == page->height)
        return true;
    qn_atlas_revise(atlas);
    return qn_pages_commit(&atlas->pages, page, error);
}

/* Whether a device has just turned out to take less than some page. */
static bool passes_new_limit(qn_atlas *atlas) {
    int32_t limit = atlas->context->texture_side_limit;
    bool passes = false;
    for (size_t i = 0; limit != atlas->side_limit && i < atlas->pages.all.count; i++)
        passes |= QN_MAX(atlas->pages.all.items[i].width, atlas->pages.all.items[i].height) > limit;
    atlas->side_limit = limit;
    return passes;
}

void qn_atlas_end_frame(qn_atlas *atlas) {
    size_t budget = atlas->options.budget;
    eviction rule = usual_eviction(atlas);
    rule.since = atlas->epoch;
    bool has_slack =
        atlas->drawn_cost <= budget - budget / 4 && qn_pages_bytes(&atlas->pages) > atlas->packed_bytes;
    bool too_wide = passes_new_limit(atlas);
    if (has_slack || too_wide)
        rule.least_gain = 0;
    if (too_wide ||
        (qn_pages_bytes(&atlas->pages) > budget && atlas->cost - atlas->drawn_cost >= rule.least_gain))
        evict(atlas, rule, NULL);
    /* A new epoch has every text look its glyphs up again. That is cheap beside rasterising an eighth of the
     * budget. Past the budget it is done for each frame, to notice when the room is no longer needed. */
    if (qn_pages_bytes(&atlas->pages) > budget || atlas->added_cost > budget / 8) {
        atlas->epoch++;
        atlas->added_cost = atlas->drawn_cost = 0;
        qn_atlas_revise(atlas);
    }
}
