#include "font/atlas/atlas.h"

#include <quoin/limits.h>
#include <string.h>

#include "base/context.h"
#include "base/error.h"
#include "base/hash.h"
#include "draw/draw_list.h"
#include "draw/texture.h"
#include "font/atlas/atlas_state.h"
#include "font/font.h"

enum {
    /* Glyphs with little or no ink would never fill the budget, so their number is bounded too. */
    BUDGET_PER_SPRITE = 128,
    LEAST_BUDGET = 1 << 16,
};

_Static_assert(sizeof(qn_sprite_key) == 40, "a key has no padding");

/* ---- Lists ---- */

static void append(qn_sprite_list *list, qn_sprite *sprite) {
    sprite->older = list->newest;
    sprite->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = sprite;
    list->newest = sprite;
    list->count++;
}

static void unlink_from(qn_sprite_list *list, qn_sprite *sprite) {
    *(sprite->older ? &sprite->older->newer : &list->oldest) = sprite->newer;
    *(sprite->newer ? &sprite->newer->older : &list->newest) = sprite->older;
    list->count--;
}

static void renew(qn_sprite_list *list, qn_sprite *sprite) {
    unlink_from(list, sprite);
    append(list, sprite);
}

/* ---- Sprites come and go ---- */

static qn_sprite *new_sprite(qn_atlas *atlas, qn_error *error) {
    qn_sprite *sprite = atlas->spare.newest;
    if (!sprite)
        return qn_new(atlas->context, qn_sprite, error);
    unlink_from(&atlas->spare, sprite);
    *sprite = (qn_sprite){0};
    return sprite;
}

/* Returns the page that has more room for it, if any. */
static qn_atlas_page *discard(qn_atlas *atlas, qn_sprite *sprite) {
    bool is_glyph = sprite->key.font;
    if (is_glyph)
        qn_map_remove(&atlas->by_key, &sprite->key, sizeof sprite->key);
    unlink_from(is_glyph ? &atlas->glyphs : &atlas->lent, sprite);
    qn_font_release(sprite->unpainted);
    sprite->key.font = 0; /* so that `recent` no longer finds it */
    append(&atlas->spare, sprite);
    qn_shelves *shelves = is_glyph ? &atlas->shelves : &atlas->lent_shelves;
    return sprite->plot.page ? qn_shelves_vacate(shelves, &sprite->plot) : NULL;
}

/* The oldest sprite that nothing holds, among the next `*unseen`. One that is held is in use, so it becomes
 * the newest. */
static qn_sprite *next_victim(qn_sprite_list *list, size_t *unseen) {
    while (*unseen && list->oldest) {
        --*unseen;
        if (atomic_load_explicit(&list->oldest->holds, memory_order_acquire) == 0)
            return list->oldest;
        renew(list, list->oldest);
    }
    return NULL;
}

static void discard_unheld(qn_atlas *atlas, qn_sprite_list *list, size_t unseen) {
    for (qn_sprite *victim; (victim = next_victim(list, &unseen));) {
        atlas->stats.evicted += list == &atlas->glyphs;
        discard(atlas, victim);
    }
}

/* Eviction frees plots, but seldom whole pages. So a kind that has pages evicts before it grows into the
 * last quarter of the budget, which is kept for a kind that has none, as when the first emoji comes. */
bool qn_atlas_make_room(qn_atlas *atlas, qn_page_kind kind, qn_plot *plot, qn_error *error) {
    qn_shelves *shelves = &atlas->shelves;
    if (qn_shelves_find(shelves, kind, plot))
        return true;
    size_t budget = atlas->options.budget;
    size_t page_bytes = qn_shelves_page_bytes(kind, plot, budget);
    size_t allowance = qn_shelves_have_kind(shelves, kind) ? budget - budget / 4 : budget;
    size_t unseen = atlas->glyphs.count;
    while (page_bytes <= budget && shelves->bytes + page_bytes > allowance) {
        qn_sprite *victim = next_victim(&atlas->glyphs, &unseen);
        if (!victim)
            break;
        atlas->stats.evicted++;
        qn_atlas_page *page = discard(atlas, victim);
        if (page && qn_page_find(page, kind, plot))
            return true;
    }
    if (shelves->bytes + page_bytes > budget)
        return qn_fail(
            error, QN_ERROR_LIMIT,
            "the glyphs in use do not fit the atlas's budget of %zu KB; raise it with qn_atlas_configure",
            budget >> 10);
    return qn_shelves_grow(shelves, kind, plot, budget, error);
}

/* ---- Glyphs ---- */

static qn_sprite *add_glyph(qn_atlas *atlas, const qn_sprite_key *key, qn_font *font, qn_error *error) {
    if (atlas->glyphs.count >= atlas->options.budget / BUDGET_PER_SPRITE)
        discard_unheld(atlas, &atlas->glyphs, 2);
    if (!qn_array_reserve(atlas->context, &atlas->fresh, atlas->fresh.count + 1, error))
        return NULL;
    qn_sprite *sprite = new_sprite(atlas, error);
    if (!sprite)
        return NULL;
    sprite->key = *key;
    if (!qn_map_put(atlas->context, &atlas->by_key, &sprite->key, sizeof *key, sprite, error)) {
        sprite->key.font = 0;
        append(&atlas->spare, sprite);
        return NULL;
    }
    sprite->unpainted = qn_font_retain(font);
    append(&atlas->glyphs, sprite);
    atlas->fresh.items[atlas->fresh.count++] = sprite;
    return sprite;
}

/* A cheap guess at where `recent` has a request's sprite. A run of glyphs in one ink never collides. */
static qn_sprite **recent_slot(qn_atlas *atlas, const qn_sprite_request *request) {
    uint64_t size_and_growth = qn_read_u64(request->ink);
    uint64_t ink = qn_hash_mix(qn_hash_mix(0, size_and_growth), request->font->id);
    return &atlas->recent[(ink + request->glyph) % QN_RECENT_SPRITES];
}

static bool answers(const qn_sprite *sprite, const qn_sprite_request *request) {
    return sprite && sprite->key.glyph == request->glyph && sprite->key.font == request->font->id &&
           qn_same_ink(&sprite->key.ink, request->ink);
}

/* Returns how many it has held. */
static size_t look_up(qn_atlas *atlas, const qn_sprite_request *requests, size_t count, qn_sprite **sprites,
                      qn_error *error) {
    for (size_t i = 0; i < count; i++) {
        qn_sprite **slot = recent_slot(atlas, &requests[i]);
        qn_sprite *sprite = *slot;
        if (!answers(sprite, &requests[i])) {
            qn_sprite_key key = {requests[i].font->id, requests[i].glyph, *requests[i].ink};
            sprite = qn_map_find(&atlas->by_key, &key, sizeof key);
            if (!sprite && !(sprite = add_glyph(atlas, &key, requests[i].font, error)))
                return i;
            *slot = sprite;
        }
        renew(&atlas->glyphs, sprite);
        qn_refcount_raise(&sprite->holds);
        sprites[i] = sprite;
    }
    return count;
}

static bool defer_fresh(qn_atlas *atlas, qn_error *error) {
    if (!qn_array_reserve(atlas->context, &atlas->deferred, atlas->deferred.count + atlas->fresh.count,
                          error))
        return false;
    for (size_t i = 0; i < atlas->fresh.count; i++) {
        if (atlas->fresh.items[i]->unpainted) {
            qn_refcount_raise(&atlas->fresh.items[i]->holds);
            atlas->deferred.items[atlas->deferred.count++] = atlas->fresh.items[i];
        }
    }
    return true;
}

bool qn_atlas_acquire(qn_context *context, const qn_sprite_request *requests, size_t count,
                      qn_sprite **sprites, qn_error *error) {
    qn_atlas *atlas = context->atlas;
    qn_mutex_lock(&atlas->lock);
    atlas->fresh.count = 0;
    size_t held = look_up(atlas, requests, count, sprites, error);
    bool deferred = atlas->options.deferred;
    bool fine = held == count &&
                qn_atlas_fill(atlas, atlas->fresh.items, atlas->fresh.count, !deferred, error) &&
                (!deferred || defer_fresh(atlas, error));
    if (!fine) {
        qn_sprites_drop(sprites, held);
        for (size_t i = 0; i < atlas->fresh.count; i++)
            if (atlas->fresh.items[i]->unpainted)
                discard(atlas, atlas->fresh.items[i]);
    }
    qn_mutex_unlock(&atlas->lock);
    return fine;
}

static bool paint_deferred(qn_atlas *atlas, size_t limit, qn_error *error) {
    qn_sprite_array *queue = &atlas->deferred;
    if (atlas->deferred_done == queue->count)
        return true;
    qn_sprite **next = queue->items + atlas->deferred_done;
    size_t count = 0;
    for (; atlas->deferred_done + count < queue->count && (limit || !next[count]->unpainted); count++)
        limit -= next[count]->unpainted != NULL;
    bool painted = qn_atlas_fill(atlas, next, count, true, error);
    /* A damaged glyph stays blank, and must not stop the queue. Any other fault may pass. */
    size_t finished = 0;
    while (finished < count && !next[finished]->unpainted)
        finished++;
    if (!painted && finished < count && error->kind != QN_ERROR_MEMORY) {
        qn_font_release(next[finished]->unpainted);
        next[finished++]->unpainted = NULL;
    }
    qn_sprites_drop(next, finished);
    atlas->deferred_done += finished;
    if (atlas->deferred_done > queue->count / 2) {
        queue->count -= atlas->deferred_done;
        memmove(queue->items, queue->items + atlas->deferred_done, queue->count * sizeof(qn_sprite *));
        atlas->deferred_done = 0;
    }
    return painted;
}

bool qn_atlas_rasterize(qn_context *context, size_t limit, qn_error *error) {
    qn_error ignored;
    qn_mutex_lock(&context->atlas->lock);
    bool painted = paint_deferred(context->atlas, limit, error ? error : &ignored);
    qn_mutex_unlock(&context->atlas->lock);
    return painted;
}

bool qn_atlas_begin_reading(qn_context *context, qn_sprite *const *sprites, size_t count, qn_error *error) {
    qn_atlas *atlas = context->atlas;
    qn_mutex_lock(&atlas->lock);
    /* One at a time, since a sprite may be there twice and workers must not share one. */
    for (size_t i = 0; atlas->deferred.count && i < count; i++) {
        if (sprites[i]->unpainted && !qn_atlas_fill(atlas, &sprites[i], 1, true, error)) {
            qn_mutex_unlock(&atlas->lock);
            return false;
        }
    }
    return true;
}

void qn_atlas_end_reading(qn_context *context) {
    qn_mutex_unlock(&context->atlas->lock);
}

static void drop_for_list(void *const *sprites, size_t count) {
    for (size_t i = 0; i < count; i++)
        (void)qn_refcount_drop(&((qn_sprite *)sprites[i])->holds);
}

bool qn_draw_hold_sprites(qn_draw_list *list, qn_sprite *const *sprites, size_t count, qn_error *error) {
    if (count && !qn_draw_hold(list, drop_for_list, (void *const *)sprites, count, error))
        return false;
    qn_sprites_hold(sprites, count);
    return true;
}

/* ---- Lent pictures ---- */

/* A dropped picture is never wanted again, so its room is always taken before more is made. */
static bool make_room_to_lend(qn_atlas *atlas, qn_plot *plot, qn_loan loan, qn_error *error) {
    const qn_page_kind kind = {.format = QN_PIXELS_RGBA};
    qn_shelves *shelves = &atlas->lent_shelves;
    if (qn_shelves_find(shelves, kind, plot))
        return true;
    size_t unseen = atlas->lent.count;
    for (qn_sprite *victim; (victim = next_victim(&atlas->lent, &unseen));) {
        qn_atlas_page *page = discard(atlas, victim);
        if (page && qn_page_find(page, kind, plot))
            return true;
    }
    size_t budget = atlas->options.picture_budget;
    if (shelves->bytes + qn_shelves_page_bytes(kind, plot, budget) >
        (loan == QN_LOAN_OPTIONAL ? budget / 2 : budget))
        return qn_fail(
            error, QN_ERROR_LIMIT,
            "the translucent texts in use do not fit the atlas's picture_budget of %zu KB; raise it "
            "with qn_atlas_configure",
            budget >> 10);
    return qn_shelves_grow(shelves, kind, plot, budget, error);
}

static qn_sprite *lend(qn_atlas *atlas, qn_pixel_rect size, qn_loan loan, qn_error *error) {
    qn_sprite *sprite = new_sprite(atlas, error);
    if (!sprite)
        return NULL;
    sprite->plot.rect = size;
    if (!make_room_to_lend(atlas, &sprite->plot, loan, error)) {
        append(&atlas->spare, sprite);
        return NULL;
    }
    sprite->holds = 1;
    append(&atlas->lent, sprite);
    return sprite;
}

qn_sprite *qn_atlas_lend(qn_context *context, int32_t width, int32_t height, qn_loan loan, qn_error *error) {
    qn_mutex_lock(&context->atlas->lock);
    qn_sprite *sprite = lend(context->atlas, (qn_pixel_rect){0, 0, width, height}, loan, error);
    qn_mutex_unlock(&context->atlas->lock);
    return sprite;
}

bool qn_atlas_fill_lent(qn_context *context, qn_sprite *sprite, const qn_image *image, int32_t x, int32_t y,
                        qn_error *error) {
    qn_image page = qn_plot_image(&sprite->plot);
    qn_pixel_rect place = {sprite->plot.rect.x + x, sprite->plot.rect.y + y, image->width, image->height};
    qn_mutex_lock(&context->atlas->lock);
    bool filled = qn_picture_paste(&(qn_picture){.image = *image}, &page, place, error);
    qn_texture_mark_changed(sprite->plot.texture, place);
    qn_mutex_unlock(&context->atlas->lock);
    return filled;
}

/* ---- The whole ---- */

bool qn_atlas_create(qn_context *context, qn_error *error) {
    qn_atlas *atlas = context->atlas = qn_new(context, qn_atlas, error);
    if (!atlas)
        return false;
    atlas->context = atlas->shelves.context = atlas->lent_shelves.context = context;
    atlas->scale = 1;
    atlas->options.budget = QN_DEFAULT_ATLAS_BUDGET;
    atlas->options.picture_budget = QN_DEFAULT_PICTURE_BUDGET;
    qn_mutex_init(&atlas->lock);
    qn_mutex_init(&atlas->placing);
    return true;
}

static void free_spare(qn_atlas *atlas) {
    memset(atlas->recent, 0, sizeof atlas->recent);
    for (qn_sprite *sprite; (sprite = atlas->spare.newest);) {
        unlink_from(&atlas->spare, sprite);
        qn_free(atlas->context, sprite);
    }
    for (; atlas->inkers.count; atlas->inkers.count--)
        qn_inker_free(&atlas->inkers.items[atlas->inkers.count - 1]);
}

void qn_atlas_destroy(qn_context *context) {
    qn_atlas *atlas = context->atlas;
    if (!atlas)
        return;
    while (atlas->glyphs.count + atlas->lent.count)
        discard(atlas, atlas->glyphs.count ? atlas->glyphs.oldest : atlas->lent.oldest);
    free_spare(atlas);
    qn_map_free(context, &atlas->by_key);
    qn_array_free(context, &atlas->shelves.pages);
    qn_array_free(context, &atlas->lent_shelves.pages);
    qn_array_free(context, &atlas->fresh);
    qn_array_free(context, &atlas->deferred);
    qn_array_free(context, &atlas->inkers);
    qn_mutex_destroy(&atlas->lock);
    qn_mutex_destroy(&atlas->placing);
    qn_free(context, atlas);
}

static bool configure(qn_atlas *atlas, const qn_atlas_options *options, qn_error *error) {
    if (!options->deferred && !paint_deferred(atlas, SIZE_MAX, error))
        return false;
    discard_unheld(atlas, &atlas->lent, atlas->lent.count);
    discard_unheld(atlas, &atlas->glyphs, atlas->glyphs.count);
    free_spare(atlas);
    if (atlas->shelves.bytes > options->budget)
        return qn_fail(error, QN_ERROR_LIMIT,
                       "the glyphs in use take %zu KB of the atlas, which is over that budget",
                       atlas->shelves.bytes >> 10);
    if (atlas->lent_shelves.bytes > options->picture_budget)
        return qn_fail(error, QN_ERROR_LIMIT,
                       "the translucent texts in use take %zu KB, which is over that picture_budget",
                       atlas->lent_shelves.bytes >> 10);
    atlas->options = *options;
    return true;
}

bool qn_atlas_configure(qn_context *context, const qn_atlas_options *options, qn_error *error) {
    qn_atlas_options given = options ? *options : (qn_atlas_options){0};
    given.budget = given.budget ? given.budget : QN_DEFAULT_ATLAS_BUDGET;
    given.picture_budget = given.picture_budget ? given.picture_budget : QN_DEFAULT_PICTURE_BUDGET;
    if (QN_MIN(given.budget, given.picture_budget) < LEAST_BUDGET)
        return qn_fail(error, QN_ERROR_ARGUMENT, "an atlas's budget is in bytes, and at least %d",
                       LEAST_BUDGET);
    if (given.workers.count > QN_MAX_WORKERS)
        return qn_fail(error, QN_ERROR_LIMIT, "the atlas can use at most %d workers", QN_MAX_WORKERS);
    if (given.workers.count && !given.workers.run)
        return qn_fail(error, QN_ERROR_ARGUMENT, "workers need a function that runs them");
    qn_error ignored;
    qn_mutex_lock(&context->atlas->lock);
    bool configured = configure(context->atlas, &given, error ? error : &ignored);
    qn_mutex_unlock(&context->atlas->lock);
    return configured;
}

qn_atlas_stats qn_atlas_get_stats(qn_context *context) {
    qn_atlas *atlas = context->atlas;
    qn_mutex_lock(&atlas->lock);
    qn_atlas_stats stats = atlas->stats;
    stats.bytes = atlas->shelves.bytes;
    stats.pages = atlas->shelves.pages.count;
    stats.picture_bytes = atlas->lent_shelves.bytes;
    stats.glyphs = atlas->glyphs.count;
    for (size_t i = atlas->deferred_done; i < atlas->deferred.count; i++)
        stats.pending += atlas->deferred.items[i]->unpainted != NULL;
    qn_mutex_unlock(&atlas->lock);
    return stats;
}

bool qn_check_scale(float scale, qn_error *error) {
    return (scale >= 1.0F / QN_MAX_SCALE && scale <= QN_MAX_SCALE) ||
           qn_fail(error, QN_ERROR_LIMIT, "the scale must be from 1/%d to %d", QN_MAX_SCALE, QN_MAX_SCALE);
}

bool qn_context_set_scale(qn_context *context, float scale, qn_error *error) {
    if (!qn_check_scale(scale, error))
        return false;
    atomic_store_explicit(&context->atlas->scale, scale, memory_order_relaxed);
    return true;
}

float qn_context_scale(const qn_context *context) {
    return atomic_load_explicit(&context->atlas->scale, memory_order_relaxed);
}
