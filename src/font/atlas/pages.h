/* The room in the atlas. Glyphs are packed on shelves, and a page grows before another is added, so that all
 * the texts of a frame can share one batch. */
#ifndef QN_FONT_PAGES_H
#define QN_FONT_PAGES_H

#include <quoin/texture.h>

#include "base/memory.h"

#define QN_WIDEST_PAGE 8192

/* Pictures can share a page only if they agree in all of these. */
typedef struct qn_page_kind {
    qn_pixel_format format;
    qn_filter filter;
    float field_range; /* 0 for no field */
} qn_page_kind;

typedef struct qn_atlas_page {
    qn_page_kind kind;
    int32_t width, height;
    int32_t top;                     /* the first row that no shelf has taken */
    QN_ARRAY(qn_pixel_rect) shelves; /* each as wide as it is filled */
    qn_texture *texture;             /* smaller than the page, or NULL, until qn_pages_commit */
} qn_atlas_page;

/* Start one as {.context = context}. */
typedef struct qn_pages {
    qn_context *context;
    QN_ARRAY(qn_atlas_page) all;
} qn_pages;

/* The room for one picture. It begins with a blank row and column, so filtering picks up no neighbour. */
typedef struct qn_atlas_slot {
    uint32_t page;
    qn_pixel_rect rect;
} qn_atlas_slot;

typedef enum qn_room_search {
    QN_ROOM_FOUND,
    QN_NO_ROOM,
    QN_SEARCH_FAILED,
} qn_room_search;

/* Finds room for a picture. The pages may grow, up to `most_bytes` in all. */
qn_room_search qn_pages_pack(qn_pages *pages, qn_page_kind kind, int32_t width, int32_t height,
                             size_t most_bytes, qn_atlas_slot *slot, qn_error *error);
size_t qn_pages_bytes(const qn_pages *pages);
/* Gives the page a new texture of the page's size, with the pixels of its old texture. */
bool qn_pages_commit(qn_pages *pages, qn_atlas_page *page, qn_error *error);
void qn_pages_free(qn_pages *pages);

void qn_copy_pixels(qn_texture *to, int32_t x, int32_t y, const qn_texture *from, qn_pixel_rect rect);

static inline bool qn_same_page_kind(qn_page_kind a, qn_page_kind b) {
    return a.format == b.format && a.filter == b.filter && a.field_range == b.field_range;
}

#endif
