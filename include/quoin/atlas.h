/* The glyph atlas: the textures into which a context draws glyphs as texts first need them.
 *
 * It needs no set-up and no call each frame. A glyph stays for as long as a draw list, a layout or a label
 * holds it; after that it may be evicted, least recently used first. A text whose glyphs do not fit beside
 * those that are held fails with QN_ERROR_LIMIT. Any thread may call these functions. */
#ifndef QUOIN_ATLAS_H
#define QUOIN_ATLAS_H

#include <quoin/text.h>

#define QN_DEFAULT_ATLAS_BUDGET ((size_t)16 << 20)
#define QN_DEFAULT_PICTURE_BUDGET ((size_t)64 << 20)

/* The game's own threads, lent for a moment whenever a text brings many new glyphs. */
typedef struct qn_workers {
    uint32_t count;
    /* Calls `task(job, i)` once for each i below `count`, on any threads, and returns when all have.
     * The atlas is locked meanwhile, so the calling thread must not take up other work that draws text. */
    void (*run)(void *user, void (*task)(void *job, uint32_t index), void *job, uint32_t count);
    void *user;
} qn_workers;

typedef struct qn_atlas_options {
    size_t budget; /* the most bytes of glyphs' pixels; 0 means QN_DEFAULT_ATLAS_BUDGET */
    /* The same for translucent texts, each blended into one picture so that nothing in it shows through.
     * 0 means QN_DEFAULT_PICTURE_BUDGET. */
    size_t picture_budget;
    qn_workers workers;
    /* New glyphs get their place at once, but stay blank until qn_atlas_rasterize reaches them. */
    bool deferred;
} qn_atlas_options;

/* Evicts all that nothing holds. Fails, with the old options kept, if the rest exceed a budget. */
QN_API bool qn_atlas_configure(qn_context *context, const qn_atlas_options *options, qn_error *error);
/* Fills in at most `limit` deferred glyphs, oldest first. Call it once a frame, before drawing the list. */
QN_API bool qn_atlas_rasterize(qn_context *context, size_t limit, qn_error *error);
/* Rasterises a text's glyphs ahead of their first show, as on a loading screen, or queues them if the atlas
 * defers. It lays the text out in `layout`, which holds them until its next text. */
QN_API bool qn_text_prepare(qn_layout *layout, const qn_text_style *style, const char *text, size_t length,
                            qn_error *error);

/* The pixels to a point at which glyphs are drawn: 1 until it is set. It may change between any two frames,
 * and moves no line break. */
QN_API bool qn_context_set_scale(qn_context *context, float scale, qn_error *error);
QN_API float qn_context_scale(const qn_context *context);

typedef struct qn_atlas_stats {
    size_t bytes, pages; /* of glyphs */
    size_t picture_bytes;
    size_t glyphs;                /* each layer of an effect counts as one */
    size_t pending;               /* of those, how many are deferred and still blank */
    uint64_t rasterized, evicted; /* since the context was made */
} qn_atlas_stats;

QN_API qn_atlas_stats qn_atlas_get_stats(qn_context *context);

#endif
