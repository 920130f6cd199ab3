/* The room in the atlas: pages, cut into shelves as glyphs of each height come and go. */
#ifndef QN_FONT_SHELVES_H
#define QN_FONT_SHELVES_H

#include <quoin/texture.h>

#include "base/memory.h"

typedef struct qn_atlas_page qn_atlas_page;

/* What sharing a texture requires to be the same. */
typedef struct qn_page_kind {
    qn_pixel_format format;
    qn_filter filter;
    float field_range; /* 0 for no field */
} qn_page_kind;

/* The room for one picture. It has blank pixels all around it, so filtering picks up no neighbour. */
typedef struct qn_plot {
    qn_atlas_page *page;
    qn_texture *texture;
    qn_pixel_rect rect;
} qn_plot;

typedef struct qn_shelves {
    qn_context *context;
    QN_ARRAY(qn_atlas_page *) pages;
    size_t bytes;
} qn_shelves;

/* These give `plot`, which has its size, a blank place. False if there is none. */
bool qn_shelves_find(qn_shelves *shelves, qn_page_kind kind, qn_plot *plot);
bool qn_page_find(qn_atlas_page *page, qn_page_kind kind, qn_plot *plot);

bool qn_shelves_have_kind(const qn_shelves *shelves, qn_page_kind kind);
/* The bytes of the page that qn_shelves_grow would add. */
size_t qn_shelves_page_bytes(qn_page_kind kind, const qn_plot *plot, size_t budget);
/* Places `plot` on a new page, of a size that suits the budget. */
bool qn_shelves_grow(qn_shelves *shelves, qn_page_kind kind, qn_plot *plot, size_t budget, qn_error *error);

qn_image qn_plot_image(const qn_plot *plot);
/* Blanks the plot. Returns its page, or NULL if that became empty and is gone. */
qn_atlas_page *qn_shelves_vacate(qn_shelves *shelves, const qn_plot *plot);

#endif
