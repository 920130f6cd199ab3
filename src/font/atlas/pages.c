#include "font/atlas/pages.h"

#include <string.h>

#include "base/context.h"
#include "draw/texture.h"

enum {
    FIRST_SIDE = 256,
    USUAL_SIDE = 4096, /* nearly every device takes this, so a page passes it only when it is full */
    MOST_PAGE_BYTES = 1 << 27,
    SHELF_STEP = 4,
};

static size_t bytes_of(const qn_atlas_page *page) {
    return (size_t)page->width * (size_t)page->height * page->kind.format;
}

size_t qn_pages_bytes(const qn_pages *pages) {
    size_t bytes = 0;
    for (size_t i = 0; i < pages->all.count; i++)
        bytes += bytes_of(&pages->all.items[i]);
    return bytes;
}

/* A shelf also takes pictures a little lower than itself. The page's last row and column stay blank. */
static qn_room_search pack_on(qn_pages *pages, qn_atlas_page *page, qn_pixel_rect *rect, qn_error *error) {
    qn_pixel_rect *shelf = NULL;
    for (size_t i = page->shelves.count; !shelf && i--;) {
        qn_pixel_rect *each = &page->shelves.items[i];
        if (each->height >= rect->height && each->height <= rect->height + rect->height / 16 + SHELF_STEP &&
            each->width + rect->width < page->width)
            shelf = each;
    }
    if (!shelf) {
        if (rect->width >= page->width || page->top + rect->height >= page->height)
            return QN_NO_ROOM;
        if (!qn_array_push(pages->context, &page->shelves, ((qn_pixel_rect){0, page->top, 0, rect->height}),
                           error))
            return QN_SEARCH_FAILED;
        page->top += rect->height;
        shelf = &page->shelves.items[page->shelves.count - 1];
    }
    *rect = (qn_pixel_rect){shelf->width, shelf->y, rect->width, shelf->height};
    shelf->width += rect->width;
    return QN_ROOM_FOUND;
}

static int32_t next_height(int32_t height) {
    return height < USUAL_SIDE ? QN_MIN(2 * height, USUAL_SIDE) : height + USUAL_SIDE / 4;
}

/* Widens or heightens a page, as far as `spare_bytes` allow. False if that would not help. */
static bool grow(const qn_pages *pages, qn_atlas_page *page, qn_pixel_rect wanted, size_t spare_bytes) {
    int32_t limit = pages->context->texture_side_limit;
    size_t most_pixels = QN_MIN(bytes_of(page) + spare_bytes, MOST_PAGE_BYTES) / page->kind.format;
    int32_t most_rows = (int32_t)QN_MIN(most_pixels / (size_t)page->width, (size_t)limit);
    bool can_widen = 2 * page->width <= limit && 2 * bytes_of(page) <= most_pixels * page->kind.format;
    bool can_heighten = wanted.width < page->width && page->top + wanted.height < most_rows;
    if (can_widen && (!can_heighten || (page->width <= page->height && page->width < USUAL_SIDE)))
        page->width *= 2;
    else if (can_heighten)
        page->height = QN_MIN(next_height(page->height), most_rows);
    return can_widen || can_heighten;
}

qn_room_search qn_pages_pack(qn_pages *pages, qn_page_kind kind, int32_t width, int32_t height,
                             size_t most_bytes, qn_atlas_slot *slot, qn_error *error) {
    qn_pixel_rect rect = {0, 0, width + 1, (height + SHELF_STEP) / SHELF_STEP * SHELF_STEP};
    for (;;) {
        qn_atlas_page *newest = NULL;
        for (uint32_t i = (uint32_t)pages->all.count; i--;) {
            qn_atlas_page *page = &pages->all.items[i];
            if (!qn_same_page_kind(page->kind, kind))
                continue;
            newest = newest ? newest : page;
            qn_room_search search = pack_on(pages, page, &rect, error);
            *slot = (qn_atlas_slot){i, rect};
            if (search != QN_NO_ROOM)
                return search;
        }
        size_t spare_bytes = most_bytes - QN_MIN(qn_pages_bytes(pages), most_bytes);
        if (newest && grow(pages, newest, rect, spare_bytes))
            continue;
        /* A second page of one kind splits batches, so it is added only when the first can never grow. */
        if (newest && spare_bytes < bytes_of(newest) && most_bytes < MOST_PAGE_BYTES)
            return QN_NO_ROOM;
        int32_t side = FIRST_SIDE;
        while ((size_t)side * (size_t)side * kind.format > most_bytes / 4)
            side /= 2;
        int32_t columns = side;
        while (columns <= rect.width && columns < QN_WIDEST_PAGE)
            columns *= 2;
        qn_atlas_page first = {kind, QN_MAX(columns, rect.width + 1), QN_MAX(side, rect.height + 1),
                               .top = 0};
        if (bytes_of(&first) > spare_bytes)
            return QN_NO_ROOM;
        if (!qn_array_push(pages->context, &pages->all, first, error))
            return QN_SEARCH_FAILED;
    }
}

void qn_copy_pixels(qn_texture *to, int32_t x, int32_t y, const qn_texture *from, qn_pixel_rect rect) {
    size_t format = to->info.format;
    uint8_t *out = qn_texture_image(to).pixels + ((size_t)y * (size_t)to->info.width + (size_t)x) * format;
    const uint8_t *in =
        from->info.pixels + ((size_t)rect.y * (size_t)from->info.width + (size_t)rect.x) * format;
    for (size_t row = 0; row < (size_t)rect.height; row++)
        memcpy(out + row * (size_t)to->info.width * format, in + row * (size_t)from->info.width * format,
               (size_t)rect.width * format);
}

bool qn_pages_commit(qn_pages *pages, qn_atlas_page *page, qn_error *error) {
    qn_texture_info info = {.width = page->width,
                            .height = page->height,
                            .format = page->kind.format,
                            .filter = page->kind.filter,
                            .field = page->kind.field_range > 0 ? QN_FIELD_SDF : QN_FIELD_NONE,
                            .field_range = page->kind.field_range};
    qn_texture *texture = qn_texture_create_writable(pages->context, &info, error);
    if (!texture)
        return false;
    qn_texture *old = page->texture;
    if (old) {
        qn_copy_pixels(texture, 0, 0, old, (qn_pixel_rect){0, 0, old->info.width, old->info.height});
        texture->id = old->id;
    }
    qn_texture_release(old);
    page->texture = texture;
    return true;
}

void qn_pages_free(qn_pages *pages) {
    for (size_t i = 0; i < pages->all.count; i++) {
        qn_array_free(pages->context, &pages->all.items[i].shelves);
        qn_texture_release(pages->all.items[i].texture);
    }
    qn_array_free(pages->context, &pages->all);
}
