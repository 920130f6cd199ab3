/* Drawing sprites into the atlas, on the calling thread or on the game's workers. A worker decodes and
 * rasterises on its own, and waits for the others only to be given a place. */
#include "base/error.h"
#include "draw/texture.h"
#include "font/atlas/atlas_state.h"
#include "font/bitmap/bitmap.h"

enum {
    SPRITES_A_TURN = 12,        /* whole glyphs, whether they have one, two, three or four layers */
    MOST_KEPT_PIXELS = 1 << 18, /* of scratch: one huge glyph must not keep its memory for good */
};

typedef struct filling {
    qn_atlas *atlas;
    qn_sprite *const *sprites;
    size_t count;
    bool paint;
    atomic_size_t next;
    atomic_bool failed;
    qn_error *error; /* for the first worker to fail */
} filling;

static qn_page_kind kind_for(const qn_sprite *sprite, const qn_picture *picture) {
    qn_page_kind kind = {picture->image.format, QN_FILTER_LINEAR,
                         picture->field ? sprite->key.ink.field_range : 0};
    /* Pixel art keeps its hard edges. */
    const qn_bitmap_font *bitmap = qn_font_as_bitmap(sprite->unpainted);
    for (uint32_t i = 0; bitmap && sprite->key.ink.blur == 0 && i < bitmap->texture_count; i++)
        if (bitmap->textures[i] && bitmap->textures[i]->info.filter == QN_FILTER_NEAREST)
            kind.filter = QN_FILTER_NEAREST;
    return kind;
}

static bool place(qn_atlas *atlas, qn_sprite *sprite, const qn_picture *picture, qn_error *error) {
    if (!sprite->placed) {
        sprite->x = picture->x;
        sprite->y = picture->y;
        sprite->own_colors = picture->own_colors;
        sprite->takes_color = picture->takes_color;
        sprite->plot.rect = (qn_pixel_rect){0, 0, picture->image.width, picture->image.height};
        if (picture->image.width &&
            !qn_atlas_make_room(atlas, kind_for(sprite, picture), &sprite->plot, error))
            return false;
        sprite->placed = true;
    }
    if (picture->image.pixels && sprite->plot.texture) {
        qn_texture_mark_changed(sprite->plot.texture, sprite->plot.rect);
        atlas->stats.rasterized++;
    }
    return true;
}

static bool fill_sprite(const filling *job, qn_inker *inker, qn_sprite *sprite, qn_error *error) {
    /* A distance field may be drawn at twice its size. */
    inker->most_pixels = (uint64_t)job->atlas->options.budget * (sprite->key.ink.field_range > 0 ? 4 : 1);
    qn_picture picture;
    if (!(job->paint ? qn_ink_draw : qn_ink_measure)(inker, sprite->unpainted, sprite->key.glyph,
                                                     &sprite->key.ink, &picture, error))
        return false;
    qn_mutex_lock(&job->atlas->placing);
    bool placed = place(job->atlas, sprite, &picture, error);
    qn_mutex_unlock(&job->atlas->placing);
    if (!placed || !sprite->plot.texture || !job->paint)
        return placed;
    qn_image page = qn_plot_image(&sprite->plot);
    return qn_picture_paste(&picture, &page, sprite->plot.rect, error);
}

static void work(void *shared, uint32_t index) {
    filling *job = shared;
    qn_inker inker = job->atlas->inkers.items[index]; /* a copy, since neighbours would share cache lines */
    qn_error error;
    bool fine = true;
    while (!job->failed) {
        size_t first = atomic_fetch_add(&job->next, SPRITES_A_TURN);
        for (size_t i = first; fine && i < QN_MIN(first + SPRITES_A_TURN, job->count); i++) {
            qn_sprite *sprite = job->sprites[i];
            fine = !sprite->unpainted || fill_sprite(job, &inker, sprite, &error);
            sprite->painted = fine && (job->paint || !sprite->plot.texture);
        }
        if (!fine && !atomic_exchange(&job->failed, true) && job->error)
            *job->error = error;
        if (first + SPRITES_A_TURN >= job->count)
            break;
    }
    qn_inker_rest(&inker);
    if (inker.plain_pixels.capacity + inker.scratch.framed.capacity > MOST_KEPT_PIXELS)
        qn_inker_free(&inker);
    job->atlas->inkers.items[index] = inker;
}

bool qn_atlas_fill(qn_atlas *atlas, qn_sprite *const *sprites, size_t count, bool paint, qn_error *error) {
    if (!count)
        return true;
    const qn_workers *workers = &atlas->options.workers;
    uint32_t threads = (uint32_t)QN_MAX(QN_MIN(workers->count, count / SPRITES_A_TURN), 1);
    if (!qn_array_reserve(atlas->context, &atlas->inkers, threads, error))
        return false;
    while (atlas->inkers.count < threads)
        qn_inker_init(&atlas->inkers.items[atlas->inkers.count++], atlas->context);
    filling job = {atlas, sprites, count, paint, .error = error};
    if (threads > 1)
        workers->run(workers->user, work, &job, threads);
    else
        work(&job, 0);
    /* Only now, since an inker may still have borrowed from a font that this is the last to hold. */
    for (size_t i = 0; i < count; i++) {
        if (sprites[i]->painted) {
            qn_font_release(sprites[i]->unpainted);
            sprites[i]->unpainted = NULL;
        }
    }
    return !job.failed;
}
