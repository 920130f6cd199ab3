/* What every kind of font starts with, and the chain, which is one kind. */
#ifndef QN_FONT_FONT_H
#define QN_FONT_FONT_H

#include <quoin/font.h>

#include "base/refcount.h"

typedef enum qn_font_kind {
    QN_FONT_BITMAP, /* a qn_bitmap_font */
    QN_FONT_CHAIN,  /* a qn_chain_font */
    QN_FONT_SOURCE, /* see font/source.h */
} qn_font_kind;

/* A cache that a higher folder keeps for a font, such as a typeface. It is freed with the font. */
typedef struct qn_font_cache {
    struct qn_font_cache *next;
    void (*destroy)(struct qn_font_cache *cache);
} qn_font_cache;

/* The first member of each kind's own struct. */
struct qn_font {
    qn_font_kind kind;
    qn_refcount references;
    uint64_t id; /* never reused, so a cache may keep it after the font has gone */
    qn_context *context;
    void (*destroy)(qn_font *font); /* frees the font and all that it holds */
    qn_font_cache *_Atomic caches;
};

/* Gives a new font its id and its first reference. */
void qn_font_init(qn_font *font, qn_context *context, qn_font_kind kind, void (*destroy)(qn_font *font));

/* Chains within a chain are flattened, so no member is one. */
typedef struct qn_chain_font {
    qn_font font;
    uint32_t count;
    qn_font *members[];
} qn_chain_font;

/* These two treat any other font as a chain of itself. */
static inline uint32_t qn_font_member_count(const qn_font *font) {
    return font->kind == QN_FONT_CHAIN ? ((const qn_chain_font *)font)->count : 1;
}

static inline qn_font *qn_font_member(const qn_font *font, uint32_t index) {
    return font->kind == QN_FONT_CHAIN ? ((const qn_chain_font *)font)->members[index] : (qn_font *)font;
}

#endif
