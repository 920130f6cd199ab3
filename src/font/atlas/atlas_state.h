/* What the atlas's own files share. The caller of each function has the lock. */
#ifndef QN_FONT_ATLAS_STATE_H
#define QN_FONT_ATLAS_STATE_H

#include "base/map.h"
#include "base/thread.h"
#include "font/atlas/atlas.h"

enum {
    QN_RECENT_SPRITES = 512,
};

typedef struct qn_sprite_list {
    qn_sprite *oldest, *newest;
    size_t count;
} qn_sprite_list;

typedef QN_ARRAY(qn_sprite *) qn_sprite_array;

typedef struct qn_atlas {
    qn_context *context;
    _Atomic float scale;
    qn_mutex lock;
    qn_mutex placing; /* among the workers of the thread that has `lock` */
    qn_atlas_options options;
    qn_shelves shelves, lent_shelves;
    qn_map by_key;
    qn_sprite *recent[QN_RECENT_SPRITES]; /* a shortcut past the map; an entry may be stale or spare */
    qn_sprite_list glyphs;                /* by last use */
    qn_sprite_list lent;
    qn_sprite_list spare;     /* to use again, so that a full atlas allocates nothing */
    qn_sprite_array fresh;    /* made by the request in hand */
    qn_sprite_array deferred; /* each is held; those before `deferred_done` are finished with */
    size_t deferred_done;
    QN_ARRAY(qn_inker) inkers; /* one for each worker */
    qn_atlas_stats stats;
} qn_atlas;

/* Gives `plot`, which has its size, a place, evicting as it must. */
bool qn_atlas_make_room(qn_atlas *atlas, qn_page_kind kind, qn_plot *plot, qn_error *error);

/* Gives a place to each of `sprites` that has none, and pixels too if `paint`. They must be held. */
bool qn_atlas_fill(qn_atlas *atlas, qn_sprite *const *sprites, size_t count, bool paint, qn_error *error);

#endif
