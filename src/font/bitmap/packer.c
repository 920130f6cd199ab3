#include "font/bitmap/packer.h"

#include <quoin/limits.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

/* A rectangle with the gap to its right and below. Sorted by height, the tallest first, glyphs fill rows
 * with almost no waste; the end of each row is then filled from those that are left. */
typedef struct piece {
    int32_t width, height;
    uint32_t item;
    bool placed;
} piece;

typedef struct packer {
    qn_packed *items;
    piece *pieces;
    size_t count;
    int32_t gap, narrowest;
} packer;

enum {
    /* How far to look for a piece that fits the end of a row. It keeps packing linear. */
    LOOK_AHEAD = 256,
};

static int tallest_first(const void *left, const void *right) {
    const piece *a = left;
    const piece *b = right;
    if (a->height != b->height)
        return b->height - a->height;
    if (a->width != b->width)
        return b->width - a->width;
    return a->item < b->item ? -1 : 1;
}

static void fill_row(const packer *p, size_t first, uint32_t page, int32_t y, int32_t width) {
    int32_t x = p->gap;
    size_t misses = 0;
    for (size_t i = first; i < p->count && misses < LOOK_AHEAD && width - x >= p->narrowest; i++) {
        piece *next = &p->pieces[i];
        if (next->placed || next->width > width - x) {
            misses++;
            continue;
        }
        qn_packed *item = &p->items[next->item];
        item->rect.x = x;
        item->rect.y = y;
        item->page = page;
        next->placed = true;
        x += next->width;
    }
}

/* Returns the number of pages, or 0 once that would be over `most_pages`. */
static uint32_t fill_pages(const packer *p, int32_t width, int32_t height, uint32_t most_pages) {
    for (size_t i = 0; i < p->count; i++)
        p->pieces[i].placed = false;
    uint32_t page = 0;
    int32_t y = p->gap;
    for (size_t i = 0; i < p->count; i++) {
        if (p->pieces[i].placed)
            continue;
        if (p->pieces[i].height > height - y) {
            if (++page == most_pages)
                return 0;
            y = p->gap;
        }
        fill_row(p, i, page, y, width);
        y += p->pieces[i].height;
    }
    return page + 1;
}

static bool choose_pages(packer *p, int32_t largest_side, qn_packing *packing, qn_error *error) {
    int64_t area = 0;
    int32_t widest = 0;
    for (size_t i = 0; i < p->count; i++) {
        area += (int64_t)p->pieces[i].width * p->pieces[i].height;
        widest = QN_MAX(widest, p->pieces[i].width);
        p->narrowest = QN_MIN(p->narrowest, p->pieces[i].width);
    }
    int32_t tallest = p->count ? p->pieces[0].height : 0;
    for (int32_t width = 1, height = 1; height < largest_side;) {
        *packing = (qn_packing){width, height, 1};
        if ((int64_t)width * height >= area && widest + p->gap <= width && tallest + p->gap <= height &&
            fill_pages(p, width, height, 1))
            return true;
        int32_t *side = width == height ? &width : &height;
        *side = QN_MIN(*side * 2, largest_side);
    }
    uint32_t pages = fill_pages(p, largest_side, largest_side, QN_MAX_PAGES);
    *packing = (qn_packing){largest_side, largest_side, pages};
    return pages || qn_fail(error, QN_ERROR_LIMIT, "the glyphs need more than %d pages of %d by %d pixels",
                            QN_MAX_PAGES, largest_side, largest_side);
}

bool qn_pack_rects(qn_context *context, qn_packed *items, size_t count, int32_t largest_side, int32_t gap,
                   qn_packing *packing, qn_error *error) {
    for (size_t i = 0; i < count; i++)
        if (QN_MAX(items[i].rect.width, items[i].rect.height) > largest_side - 2 * gap)
            return qn_fail(error, QN_ERROR_LIMIT,
                           "a glyph of %d by %d pixels does not fit a page of %d by %d", items[i].rect.width,
                           items[i].rect.height, largest_side, largest_side);
    packer p = {.items = items, .gap = gap, .narrowest = largest_side};
    p.pieces = qn_alloc(context, count + 1, sizeof *p.pieces, error);
    if (!p.pieces)
        return false;
    for (size_t i = 0; i < count; i++) {
        qn_pixel_rect size = items[i].rect;
        items[i] = (qn_packed){.rect = {0, 0, size.width, size.height}};
        if (size.width > 0 && size.height > 0)
            p.pieces[p.count++] = (piece){size.width + gap, size.height + gap, (uint32_t)i, false};
    }
    qsort(p.pieces, p.count, sizeof *p.pieces, tallest_first);
    bool packed = choose_pages(&p, largest_side, packing, error);
    qn_free(context, p.pieces);
    return packed;
}
