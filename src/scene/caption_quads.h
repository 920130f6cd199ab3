/* The quads of the captions that a scene draws. A caption is shared and names only glyphs, so each scene
 * makes the quads when the caption shows, and keeps them for as long as the atlas lets it. */
#ifndef QN_SCENE_CAPTION_QUADS_H
#define QN_SCENE_CAPTION_QUADS_H

#include "base/recycler.h"
#include "scene/caption.h"
#include "text/paint/painter.h"

typedef struct qn_caption_key {
    uint64_t caption;              /* its first_id, so that a changing text keeps one entry */
    uint32_t first_run, run_count; /* those that show */
    uint64_t faded;
} qn_caption_key;

typedef struct qn_painted_caption {
    qn_caption_key key;
    uint64_t caption; /* the id of the caption that was painted */
    qn_quads quads;
    qn_rect ink;
    uint32_t walk; /* the last walk that drew it */
    size_t size;   /* of its block */
} qn_painted_caption;

/* Start one with qn_caption_quads_init. */
typedef struct qn_caption_quads {
    qn_text_painter painter;
    qn_map by_key;
    qn_recycler recycler;
    qn_painted_caption *recent[64];
    uint32_t flushes; /* of the painter's caches, when the quads were made */
    uint32_t walk;    /* counts the walks through the scene */
    size_t drawn;     /* how many painted captions this walk has drawn */
    bool painted;     /* this walk has made new quads */
    bool failed;      /* this walk could not make some caption's quads */
} qn_caption_quads;

void qn_caption_quads_init(qn_caption_quads *all, qn_context *context);
void qn_caption_quads_free(qn_caption_quads *all);

/* Whether the atlas has changed since the last walk began, so that another is needed. */
static inline bool qn_caption_quads_outdated(const qn_caption_quads *all) {
    return all->flushes != all->painter.caches.flushes;
}

/* Begins a walk, and frees what is outdated or no longer drawn. */
void qn_caption_quads_begin(qn_caption_quads *all);
/* The quads of the `shown` runs of a caption. They last until the next walk. NULL if they cannot be made,
 * which sets `failed`; only the first failure of a walk sets `error`. */
const qn_painted_caption *qn_caption_paint(qn_caption_quads *all, const qn_caption *caption,
                                           const qn_glyph_runs *shown, bool faded, qn_error *error);

#endif
