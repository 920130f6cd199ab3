#include "font/atlas/shelves.h"

#include <string.h>

#include "draw/texture.h"

enum {
    UNIT = 4, /* pixels: room is counted in squares of this side */
    MOST_UNITS = 256,
    WIDEST_PAGE = UNIT * MOST_UNITS,
    LOWEST_PAGE = 64,
    MOST_PAGE_BYTES = 1 << 20,
    FEWEST_PAGES = 8, /* in a budget, so that kinds of page can take turns with it */
};

/* One bit for each unit along a line, set where it is taken. */
typedef struct line {
    uint64_t words[MOST_UNITS / 64];
} line;

typedef struct shelf {
    line taken;
    uint16_t height;  /* 0 in a row where no shelf starts */
    uint16_t longest; /* no free stretch is longer */
    uint16_t plots;
} shelf;

struct qn_atlas_page {
    qn_texture *texture;
    qn_image image;
    qn_page_kind kind;
    uint32_t plots;
    int32_t columns, rows; /* none on a page made for one large picture */
    line taken_rows;
    shelf shelves[]; /* by their first row */
};

/* ---- Lines of units ---- */

static int32_t next_unit(const line *units, int32_t from, bool taken) {
    for (; from < MOST_UNITS; from = (from | 63) + 1) {
        uint64_t rest = (taken ? units->words[from / 64] : ~units->words[from / 64]) >> from % 64;
        if (rest)
            return from + __builtin_ctzll(rest);
    }
    return MOST_UNITS;
}

static void flip_units(line *units, int32_t first, int32_t count) {
    for (int32_t i = first; i < first + count; i++)
        units->words[i / 64] ^= (uint64_t)1 << i % 64;
}

/* Takes the first free stretch of `count` before `end`, and returns its start, or else -1. */
static int32_t take_units(line *units, int32_t count, int32_t end) {
    for (int32_t start = next_unit(units, 0, false); start + count <= end;) {
        int32_t stop = next_unit(units, start, true);
        if (stop - start >= count) {
            flip_units(units, start, count);
            return start;
        }
        start = next_unit(units, stop, false);
    }
    return -1;
}

/* With a blank pixel before it. */
static int32_t units_for(int32_t pixels) {
    return pixels / UNIT + 1;
}

/* ---- Finding a place ---- */

static bool same_kind(qn_page_kind a, qn_page_kind b) {
    return a.format == b.format && a.filter == b.filter && a.field_range == b.field_range;
}

static bool place_on_shelf(qn_atlas_page *page, int32_t row, qn_plot *plot) {
    shelf *on = &page->shelves[row];
    int32_t width = units_for(plot->rect.width);
    int32_t column = take_units(&on->taken, width, page->columns);
    if (column < 0) {
        on->longest = (uint16_t)(width - 1);
        return false;
    }
    on->plots++;
    page->plots++;
    *plot = (qn_plot){
        page, page->texture, {column * UNIT + 1, row * UNIT + 1, plot->rect.width, plot->rect.height}};
    return true;
}

/* A shelf takes what is a little lower than itself. */
static bool find_shelf(qn_atlas_page *page, qn_plot *plot) {
    int32_t width = units_for(plot->rect.width);
    int32_t height = units_for(plot->rect.height);
    for (int32_t row = 0; row < page->rows;) {
        const shelf *on = &page->shelves[row];
        if (on->longest >= width && on->height >= height && on->height <= height + 1 + height / 8 &&
            place_on_shelf(page, row, plot))
            return true;
        row = on->height ? row + on->height : next_unit(&page->taken_rows, row, true);
    }
    return false;
}

static bool open_shelf(qn_atlas_page *page, qn_plot *plot) {
    int32_t height = units_for(plot->rect.height);
    int32_t row =
        units_for(plot->rect.width) <= page->columns ? take_units(&page->taken_rows, height, page->rows) : -1;
    if (row < 0)
        return false;
    page->shelves[row] = (shelf){.height = (uint16_t)height, .longest = MOST_UNITS};
    return place_on_shelf(page, row, plot);
}

bool qn_page_find(qn_atlas_page *page, qn_page_kind kind, qn_plot *plot) {
    return same_kind(page->kind, kind) && (find_shelf(page, plot) || open_shelf(page, plot));
}

bool qn_shelves_find(qn_shelves *shelves, qn_page_kind kind, qn_plot *plot) {
    for (size_t i = shelves->pages.count; i--;)
        if (qn_page_find(shelves->pages.items[i], kind, plot))
            return true;
    return false;
}

/* ---- Pages ---- */

bool qn_shelves_have_kind(const qn_shelves *shelves, qn_page_kind kind) {
    for (size_t i = 0; i < shelves->pages.count; i++)
        if (same_kind(shelves->pages.items[i]->kind, kind))
            return true;
    return false;
}

/* False where the picture is too large to share a page. The last row and column of units stay blank. */
static bool shape_page(qn_page_kind kind, const qn_plot *plot, size_t budget, qn_texture_info *info) {
    *info = (qn_texture_info){.width = WIDEST_PAGE,
                              .height = WIDEST_PAGE,
                              .format = kind.format,
                              .filter = kind.filter,
                              .field = kind.field_range > 0 ? QN_FIELD_SDF : QN_FIELD_NONE,
                              .field_range = kind.field_range};
    size_t most = QN_MIN(budget / FEWEST_PAGES, MOST_PAGE_BYTES);
    while ((size_t)info->width * (size_t)info->height * kind.format > most && info->height > LOWEST_PAGE)
        *(info->width > 2 * info->height ? &info->width : &info->height) /= 2;
    if (units_for(plot->rect.width) < info->width / UNIT &&
        units_for(plot->rect.height) < info->height / UNIT)
        return true;
    info->width = plot->rect.width + 2;
    info->height = plot->rect.height + 2;
    return false;
}

static size_t bytes_of(const qn_texture_info *info) {
    return (size_t)info->width * (size_t)info->height * info->format;
}

size_t qn_shelves_page_bytes(qn_page_kind kind, const qn_plot *plot, size_t budget) {
    qn_texture_info info;
    shape_page(kind, plot, budget, &info);
    return bytes_of(&info);
}

bool qn_shelves_grow(qn_shelves *shelves, qn_page_kind kind, qn_plot *plot, size_t budget, qn_error *error) {
    qn_context *context = shelves->context;
    qn_texture_info info;
    bool shared = shape_page(kind, plot, budget, &info);
    int32_t rows = shared ? info.height / UNIT - 1 : 0;
    if (!qn_array_reserve(context, &shelves->pages, shelves->pages.count + 1, error))
        return false;
    qn_atlas_page *page = qn_alloc_zeroed(context, 1, sizeof *page + (size_t)rows * sizeof(shelf), error);
    if (!page)
        return false;
    page->image = (qn_image){NULL, info.width, info.height, kind.format, true};
    page->texture = qn_texture_create_writable(context, &info, &page->image.pixels, error);
    if (!page->texture) {
        qn_free(context, page);
        return false;
    }
    page->kind = kind;
    page->rows = rows;
    page->columns = shared ? info.width / UNIT - 1 : 0;
    shelves->pages.items[shelves->pages.count++] = page;
    shelves->bytes += bytes_of(&info);
    if (shared)
        return open_shelf(page, plot);
    page->plots = 1;
    *plot = (qn_plot){page, page->texture, {1, 1, plot->rect.width, plot->rect.height}};
    return true;
}

qn_image qn_plot_image(const qn_plot *plot) {
    return plot->page->image;
}

static void remove_page(qn_shelves *shelves, qn_atlas_page *page) {
    size_t kept = 0;
    for (size_t i = 0; i < shelves->pages.count; i++)
        if (shelves->pages.items[i] != page)
            shelves->pages.items[kept++] = shelves->pages.items[i];
    shelves->pages.count = kept;
    shelves->bytes -= bytes_of(&page->texture->info);
    qn_texture_release(page->texture);
    qn_free(shelves->context, page);
}

qn_atlas_page *qn_shelves_vacate(qn_shelves *shelves, const qn_plot *plot) {
    qn_atlas_page *page = plot->page;
    if (--page->plots == 0) {
        remove_page(shelves, page);
        return NULL;
    }
    qn_pixel_rect rect = plot->rect;
    size_t pixel_size = page->image.format;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        memset(page->image.pixels + ((size_t)y * (size_t)page->image.width + (size_t)rect.x) * pixel_size, 0,
               (size_t)rect.width * pixel_size);
    qn_texture_mark_changed(page->texture, rect);

    shelf *on = &page->shelves[rect.y / UNIT];
    flip_units(&on->taken, rect.x / UNIT, units_for(rect.width));
    on->longest = MOST_UNITS;
    if (--on->plots == 0) {
        flip_units(&page->taken_rows, rect.y / UNIT, on->height);
        *on = (shelf){0};
    }
    return page;
}
