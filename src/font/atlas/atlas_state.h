/* What the atlas's own files share. */
#ifndef QN_FONT_ATLAS_STATE_H
#define QN_FONT_ATLAS_STATE_H

#include <quoin/limits.h>

#include "base/map.h"
#include "base/thread.h"
#include "font/atlas/atlas.h"
#include "font/atlas/pages.h"

/* What a glyph costs beside its pixels, so that those with no ink are evicted too. */
#define QN_GLYPH_OVERHEAD 128

typedef struct qn_glyph_key {
    uint64_t font; /* its id */
    uint32_t glyph;
    qn_ink ink;
} qn_glyph_key;

#define QN_GLYPH_KEY_SIZE (offsetof(qn_glyph_key, ink) + sizeof(qn_ink)) /* without its padding */

/* One layer of one glyph. */
typedef struct qn_atlas_glyph {
    qn_glyph_key key;
    qn_pixel_rect box; /* of its picture, from the pen; empty if it has no ink */
    qn_atlas_slot slot;
    size_t cost;        /* in bytes */
    uint64_t last_use;  /* the atlas's `uses` when it was last looked up */
    uint32_t epoch;     /* in which a frame last drew it */
    uint32_t pins;      /* the calls and queues that are waiting for it, so that it must not be evicted */
    qn_font *unpainted; /* retained while it is in the queue of deferred glyphs */
    bool placed, painted, own_colors, takes_color;
} qn_atlas_glyph;

typedef struct qn_atlas {
    qn_context *context;
    _Atomic float scale;
    _Atomic uint32_t revision; /* changes with the pages and with the epoch; never 0 */
    /* It is held only for moments: glyphs are rasterised without it. */
    qn_mutex lock;
    qn_atlas_options options;
    qn_pages pages;
    qn_map glyphs;
    /* An epoch is one frame or more. Each begins with a new revision, so every glyph that its frames draw is
     * looked up in it. */
    uint32_t epoch;
    uint64_t uses;
    size_t cost;                         /* of all the glyphs */
    size_t added_cost, drawn_cost;       /* of those added, and those drawn, in this epoch */
    size_t packed_bytes, packed_glyphs;  /* as the last eviction left them */
    int32_t side_limit;                  /* the device's limit, when the pages were last checked against it */
    QN_ARRAY(qn_atlas_glyph *) deferred; /* oldest first */
    QN_ARRAY(qn_inker) idle_inkers;
    qn_atlas_stats stats;
} qn_atlas;

/* The caller of each of these has the lock. */

static inline size_t qn_atlas_limit(const qn_atlas *atlas) {
    return QN_MAX(atlas->options.budget, (size_t)QN_MAX_ATLAS_BYTES);
}

static inline void qn_atlas_revise(qn_atlas *atlas) {
    atlas->revision = QN_MAX(atlas->revision + 1, 1);
}

bool qn_atlas_refuse(const qn_atlas *atlas, qn_error *error);
/* Finds room for a glyph that has its box, by growing or evicting. */
bool qn_atlas_make_room(qn_atlas *atlas, qn_atlas_glyph *glyph, qn_page_kind kind, qn_error *error);
/* Evicts if there are too many glyphs, however small they are. */
void qn_atlas_bound_count(qn_atlas *atlas);
/* Evicts every glyph that is not pinned. */
bool qn_atlas_evict_all(qn_atlas *atlas, qn_error *error);
/* Gives back what is over the budget. Call it after a frame that lay wholly in this epoch. */
void qn_atlas_end_frame(qn_atlas *atlas);

typedef enum qn_fill_step {
    QN_FILL_CHECK, /* measure the glyphs, and fail unless they could fit */
    QN_FILL_PLACE, /* give them room */
    QN_FILL_PAINT, /* give them room and pixels */
} qn_fill_step;

/* Does a step for each query that needs work. Their entries are pinned, and the caller has no lock. */
bool qn_atlas_fill(qn_atlas *atlas, qn_atlas_query *queries, size_t count, qn_fill_step step,
                   qn_error *error);

#endif
