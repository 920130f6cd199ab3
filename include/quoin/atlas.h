/* The glyph atlas: the textures into which a context draws glyphs as texts first need them.
 *
 * It needs no set-up and no call each frame. It has room for all that a frame draws, where a frame lasts from
 * one clearing of a draw list to the next. The rest is a cache, which is evicted least recently used first.
 * Any thread may call these functions, even while a back end draws. */
#ifndef QUOIN_ATLAS_H
#define QUOIN_ATLAS_H

#include <quoin/text.h>

#define QN_DEFAULT_ATLAS_BUDGET ((size_t)16 << 20)

/* The game's own threads, lent for a moment whenever a text brings many new glyphs. */
typedef struct qn_workers {
    uint32_t count;
    /* Calls `task(job, i)` once for each i below `count`, on any threads, and returns when all have. */
    void (*run)(void *user, void (*task)(void *job, uint32_t index), void *job, uint32_t count);
    void *user;
} qn_workers;

typedef struct qn_atlas_options {
    /* The bytes of pixels to keep; 0 means QN_DEFAULT_ATLAS_BUDGET. A frame that needs more gets it, up to
     * QN_MAX_ATLAS_BYTES, and gives it back afterwards. */
    size_t budget;
    qn_workers workers;
    /* New glyphs get their place at once, but stay blank until qn_atlas_rasterize reaches them. */
    bool deferred;
} qn_atlas_options;

/* Empties the atlas too. Draw lists keep what they show. */
QN_API bool qn_atlas_configure(qn_context *context, const qn_atlas_options *options, qn_error *error);
/* Fills in at most `limit` deferred glyphs, oldest first. Call it once a frame, before drawing the list. */
QN_API bool qn_atlas_rasterize(qn_context *context, size_t limit, qn_error *error);
/* Rasterises a text's glyphs ahead of their first show, as on a loading screen, or queues them if the atlas
 * defers. It lays the text out in `layout`. */
QN_API bool qn_text_prepare(qn_layout *layout, const qn_text_style *style, const char *text, size_t length,
                            qn_error *error);

/* The pixels to a point at which glyphs are drawn: 1 until it is set. It may change between any two frames,
 * and moves no line break. */
QN_API bool qn_context_set_scale(qn_context *context, float scale, qn_error *error);
QN_API float qn_context_scale(const qn_context *context);

typedef struct qn_atlas_stats {
    size_t bytes, pages;
    size_t glyphs;                /* each layer of an effect counts as one */
    size_t pending;               /* of those, how many are deferred and still blank */
    uint64_t rasterized, evicted; /* since the context was made */
} qn_atlas_stats;

QN_API qn_atlas_stats qn_atlas_get_stats(qn_context *context);

#endif
