/* Glyph caches: where each glyph of one typeface lies in the atlas, at one size and with one set of effects.
 * Each layout, label pool and scene has its own, so drawing a known glyph takes no lock. They are emptied
 * when the atlas's revision changes. */
#ifndef QN_TEXT_GLYPH_CACHE_H
#define QN_TEXT_GLYPH_CACHE_H

#include "base/arena.h"
#include "base/map.h"
#include "base/simd.h"
#include "draw/draw_list.h"
#include "font/atlas/atlas.h"
#include "font/raster/layers.h"
#include "text/layout/layout.h"

/* ---- Naming a glyph ---- */

/* A cell's or a character's glyph, member and kind of picture, as they lie together in memory. */
typedef uint64_t qn_glyph_id;

#define QN_GLYPH_ID_BITS                                                                                     \
    (UINT32_MAX | (uint64_t)(QN_CELL_BLANK | QN_CELL_BOX | QN_CELL_LISTED) << 32 | (uint64_t)UINT8_MAX << 48)
#define qn_glyph_id_of(cell)                                                                                 \
    (qn_read_u64((const char *)(cell) + offsetof(__typeof__(*(cell)), glyph)) & QN_GLYPH_ID_BITS)

static inline qn_glyph_id qn_make_glyph_id(uint32_t glyph, uint8_t member) {
    return glyph | (uint64_t)member << 48;
}

/* ---- One cache ---- */

/* A glyph with no flag is regular: it is drawn from the cache's own textures, in the first font's texels. */
enum {
    QN_CACHED_IRREGULAR = 1 << 0,
    QN_CACHED_OWN_COLORS = 1 << 1,
    QN_CACHED_TAKES_COLOR = 1 << 2,
    QN_CACHED_NO_PAGE = 1 << 3, /* of a bitmap font, whose page did not load */
    QN_CACHED_UNKNOWN = 1 << 4, /* the atlas has yet to be asked */
    QN_CACHED_ASKED = 1 << 5,   /* and is about to be */
};

typedef struct qn_cached_glyph {
    uint64_t tag; /* its id, with its flags in the top byte */
    /* For each layer that the cache has, its picture from the pen on the baseline. The layers' textures
     * follow. */
    qn_instance *quads;
} qn_cached_glyph;

/* How the glyphs of one font of the typeface are drawn. */
typedef struct qn_member_plan {
    qn_layer_plan layers;
    const qn_member *member; /* NULL for bars */
    float texel;             /* in points */
    bool on_pixels;          /* a texel is a pixel of the screen, so it must lie on one */
    bool leans;              /* a bitmap font is made italic by its placement, about the baseline */
} qn_member_plan;

typedef struct qn_glyph_cache_key {
    uint64_t typeface; /* its id */
    float size;
    qn_color color; /* only for the glyphs that have it among their own */
    uint8_t effects[offsetof(qn_effects, distance_field) + 1];
    bool faded;
    bool gathers;  /* a bitmap font's glyphs are copied to the atlas, to share a batch with what else is drawn
                    */
    bool bars;     /* its glyphs are those of qn_bar_glyph */
    uint32_t zero; /* in place of padding, since keys are compared as bytes */
} qn_glyph_cache_key;

/* A hash table. A loop copies it, so that its fields stay in registers. */
typedef struct qn_glyph_table {
    qn_cached_glyph *slots;
    size_t mask;
} qn_glyph_table;

typedef struct qn_glyph_cache {
    qn_glyph_table glyphs;
    uint32_t count, layer_count;
    uint8_t layers[QN_LAYER_COUNT];       /* that it has, from the back */
    qn_texture *textures[QN_LAYER_COUNT]; /* of those, in its regular glyphs; NULL until one has ink */
    qn_member_plan *first_plan, **plans;  /* by member, made as they are needed */
    qn_glyph_cache_key key;
    const qn_typeface *typeface; /* it may have been freed, unless the cache was just found */
    qn_effects effects;
    qn_arena memory;
    uint32_t users; /* that keep a pointer to it */
} qn_glyph_cache;

/* Glyph numbers need no hashing. They do come in runs, so the next slot to try lies far off. */
#define QN_PROBE_STRIDE 0x9E3779B9U

/* The quads of a known and regular glyph, or NULL. */
QN_ALWAYS_INLINE const qn_instance *qn_regular_glyph(const qn_glyph_table *table, qn_glyph_id id) {
    size_t at = id & table->mask;
    for (; QN_UNLIKELY(table->slots[at].tag != id); at = (at + QN_PROBE_STRIDE) & table->mask)
        if (!table->slots[at].quads)
            return NULL;
    if (!table->slots[at].quads)
        __builtin_unreachable();
    return table->slots[at].quads;
}

static inline uint32_t qn_cached_flags(qn_cached_glyph glyph) {
    return (uint32_t)(glyph.tag >> 56);
}

static inline qn_texture **qn_cached_textures(const qn_glyph_cache *cache, qn_cached_glyph glyph) {
    return (qn_texture **)(glyph.quads + cache->layer_count);
}

/* Of a glyph that the cache has had. */
static inline const qn_member_plan *qn_cached_plan(const qn_glyph_cache *cache, qn_cached_glyph glyph) {
    return cache->plans[(uint8_t)(glyph.tag >> 48)];
}

/* ---- All the caches of one user ---- */

/* Start one as {.context = context}. */
typedef struct qn_glyph_caches {
    qn_context *context;
    qn_draw_list *list; /* that holds the atlas's pages for what is being drawn */
    qn_glyph_use use;
    float scale;
    uint32_t revision;     /* of the atlas */
    uint32_t flushes;      /* instances that were made before this last rose must be made again */
    uint32_t flushes_left; /* in this drawing: other threads may keep changing the atlas */
    bool uses_atlas;
    qn_map by_key;
    size_t sweep_at; /* so many, and those with no user are freed */
    qn_glyph_cache *recent[16];
    QN_ARRAY(struct qn_asked_glyph) asked;
    QN_ARRAY(qn_atlas_query) queries;
} qn_glyph_caches;

/* Call it before each drawing. */
bool qn_glyph_caches_begin(qn_glyph_caches *caches, qn_draw_list *list, qn_glyph_use use, float scale,
                           qn_error *error);
/* Frees those with no user if there are many. None that was found may still be in use. */
void qn_glyph_caches_sweep(qn_glyph_caches *caches);
void qn_glyph_caches_free(qn_glyph_caches *caches);

/* The key for the glyphs of a span, at a size in points. */
static inline qn_glyph_cache_key qn_glyph_cache_key_of(const qn_span *span, float size, bool faded,
                                                       bool gathers) {
    qn_glyph_cache_key key = {span->typeface->id, size, .faded = faded && qn_has_backing(&span->effects),
                              .gathers = gathers};
    memcpy(key.effects, &span->effects, sizeof key.effects);
    return key;
}

/* It lasts until the caches are swept or flushed, or for as long as it has users. */
qn_glyph_cache *qn_glyph_cache_find(qn_glyph_caches *caches, const qn_glyph_cache_key *key,
                                    const qn_span *span, qn_error *error);
/* Any glyph. A new one is QN_CACHED_UNKNOWN until the next fetch. It has no quads on failure. */
qn_cached_glyph qn_glyph_cache_ask(qn_glyph_caches *caches, qn_glyph_cache *cache, qn_glyph_id id,
                                   qn_error *error);
/* Gets all that were asked for from the atlas at once. If its revision has changed, the
 * caches may be emptied instead, and the glyphs must be asked for again. */
bool qn_glyph_caches_fetch(qn_glyph_caches *caches, qn_error *error);
/* In place of a fetch, after a failure. */
void qn_glyph_caches_cancel(qn_glyph_caches *caches);

#endif
