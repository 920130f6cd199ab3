#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"
#include "draw/sheet.h"
#include "draw/texture.h"
#include "font/art/pieces.h"

typedef struct cell {
    uint32_t code, column, row;
} cell;

typedef struct grid {
    qn_context *context;
    const qn_strip *strip;
    qn_frame picture;
    QN_ARRAY(cell) cells;
    uint32_t columns, rows;
    qn_size cell_size;
} grid;

static bool add_cell(grid *cut, uint32_t code, uint32_t column, uint32_t row, qn_error *error) {
    if (cut->cells.count == QN_MAX_GLYPHS)
        return qn_fail(error, QN_ERROR_LIMIT, "a font holds at most %d glyphs", QN_MAX_GLYPHS);
    cut->columns = QN_MAX(cut->columns, column + 1);
    cut->rows = row + 1;
    return qn_array_push(cut->context, &cut->cells, ((cell){code, column, row}), error);
}

static uint32_t cells_that_fit(float length, float cell_length) {
    return (uint32_t)(length / cell_length + 0.001F);
}

static bool list_codes(grid *cut, qn_error *error) {
    const qn_strip *strip = cut->strip;
    if (!strip->cell.width)
        return qn_fail(error, QN_ERROR_ARGUMENT,
                       "a strip needs its characters, or a cell size and a first code");
    qn_size size = cut->picture.source_size;
    uint32_t columns = strip->columns ? strip->columns : cells_that_fit(size.width, strip->cell.width);
    uint32_t rows = strip->cell.height ? cells_that_fit(size.height, strip->cell.height) : 1;
    /* A picture too small for one cell is reported with the others that are too small. */
    for (uint32_t row = 0, code = strip->first_code; row < QN_MAX(rows, 1); row++)
        for (uint32_t column = 0; column < QN_MAX(columns, 1); column++)
            if (!add_cell(cut, code++, column, row, error))
                return false;
    return true;
}

static bool list_characters(grid *cut, qn_error *error) {
    const qn_strip *strip = cut->strip;
    const char *text = strip->characters;
    size_t length = strlen(text);
    if (!length)
        return qn_fail(error, QN_ERROR_ARGUMENT, "the strip has no characters");
    if (!qn_check_characters(text, error))
        return false;
    bool spaces_break = !strip->columns && !strchr(text, '\n') && text[0] != ' ' && text[length - 1] != ' ';
    uint32_t wrap = strip->columns;
    if (!wrap && strip->cell.width)
        wrap = cells_that_fit(cut->picture.source_size.width, strip->cell.width);
    /* With no cell height to show that there are more rows, a row that is too long is a mistake. */
    bool wraps = strip->columns || (wrap && strip->cell.height &&
                                    cells_that_fit(cut->picture.source_size.height, strip->cell.height) > 1);
    cut->columns = strip->columns;

    uint32_t column = 0, row = 0;
    for (const uint8_t *at = (const uint8_t *)text, *end = at + length; at < end;) {
        qn_decoded next = qn_utf8_decode(at, end);
        at += next.size;
        bool breaks = next.code == '\n' || next.code == '\r' || (next.code == ' ' && spaces_break);
        if (column && (breaks || (wraps && column == wrap))) {
            column = 0;
            row++;
        }
        if (!breaks && !add_cell(cut, next.code, column++, row, error))
            return false;
    }
    return cut->cells.count || qn_fail(error, QN_ERROR_ARGUMENT, "the strip has no characters");
}

static bool size_cells(grid *cut, qn_error *error) {
    qn_size size = cut->picture.source_size, given = cut->strip->cell;
    cut->cell_size = (qn_size){given.width ? given.width : size.width / (float)cut->columns,
                               given.height ? given.height : size.height / (float)cut->rows};
    if (cells_that_fit(size.width, fmaxf(cut->cell_size.width, 1)) < cut->columns)
        return qn_fail(
            error, QN_ERROR_ARGUMENT,
            "the strip is narrower than its characters: a row of %u needs %d pixels, and it has %d",
            (unsigned)cut->columns, (int)fminf(ceilf(fmaxf(given.width, 1) * (float)cut->columns), 1e9F),
            (int)size.width);
    if (cells_that_fit(size.height, fmaxf(cut->cell_size.height, 1)) < cut->rows)
        return qn_fail(error, QN_ERROR_ARGUMENT,
                       "the strip is too low for its characters: %u rows need %d pixels, and it has %d",
                       (unsigned)cut->rows,
                       (int)fminf(ceilf(fmaxf(given.height, 1) * (float)cut->rows), 1e9F), (int)size.height);
    return true;
}

/* ---- Rows whose glyphs are not in equal cells ---- */

typedef struct run {
    int32_t left, right;
} run;

static bool column_is_inked(const grid *cut, int32_t x) {
    qn_frame column = qn_frame_crop(&cut->picture, (qn_rect){x, 0, 1, cut->picture.source_size.height});
    return qn_frame_ink(cut->strip->texture, &column, QN_SOLID_ALPHA).width > 0;
}

/* Fills one run of inked columns for each cell. False if the picture has more or fewer. */
static bool find_runs(const grid *cut, run *runs) {
    size_t count = 0;
    bool inside = false;
    for (int32_t x = 0; x < (int32_t)cut->picture.source_size.width; x++) {
        bool inked = column_is_inked(cut, x);
        if (inked && !inside) {
            if (count == cut->cells.count)
                return false;
            runs[count++].left = x;
        }
        if (inked)
            runs[count - 1].right = x + 1;
        inside = inked;
    }
    return count == cut->cells.count;
}

/* Whether equal cells would slice a glyph, with a pixel or two of overhang allowed. */
static bool runs_leave_cells(const grid *cut, const run *runs) {
    float width = cut->cell_size.width, overhang = fmaxf(1, width / 16);
    for (size_t i = 0; i < cut->cells.count; i++)
        if (runs[i].left < (float)i * width - overhang || runs[i].right > (float)(i + 1) * width + overhang)
            return true;
    return false;
}

/* Each glyph keeps all its pixels up to the middle of a gap, but advances by its ink and the narrowest gap.
 */
static bool add_runs(qn_art *art, const grid *cut, const run *runs, qn_error *error) {
    qn_size size = cut->picture.source_size;
    size_t last = cut->cells.count - 1;
    int32_t gap = INT32_MAX;
    for (size_t i = 0; i < last; i++)
        gap = QN_MIN(gap, runs[i + 1].left - runs[i].right);
    for (size_t i = 0; i <= last; i++) {
        int32_t left = i ? (runs[i - 1].right + runs[i].left) / 2 : 0;
        int32_t right = i < last ? (runs[i].right + runs[i + 1].left) / 2 : (int32_t)size.width;
        int32_t pen = runs[i].left - gap / 2;
        qn_frame frame = qn_frame_crop(&cut->picture, (qn_rect){left, 0, right - left, size.height});
        frame.name = NULL;
        frame.offset.x += (float)(left - pen);
        frame.source_size.width = (float)(runs[i].right - runs[i].left + gap);
        if (!qn_art_add(art, cut->cells.items[i].code, &frame, 0, error))
            return false;
    }
    return true;
}

/* ---- Equal cells ---- */

/* A cell's edges are whole texels, so that it draws sharply; it still advances by its exact width. */
static bool add_cells(qn_art *art, const grid *cut, qn_error *error) {
    qn_size size = cut->cell_size;
    for (const cell *each = cut->cells.items; each < cut->cells.items + cut->cells.count; each++) {
        float left = roundf((float)each->column * size.width), top = roundf((float)each->row * size.height);
        float right = roundf((float)(each->column + 1) * size.width);
        float bottom = roundf((float)(each->row + 1) * size.height);
        qn_frame frame = qn_frame_crop(&cut->picture, (qn_rect){left, top, right - left, bottom - top});
        frame.name = NULL;
        frame.source_size = (qn_size){size.width, ceilf(size.height)};
        if (!qn_art_add(art, each->code, &frame, 0, error))
            return false;
    }
    return true;
}

/* A char map's image may be larger than the cells in use, and a chain should look elsewhere for the rest. */
static void drop_unused_cells(qn_art *art) {
    while (art->pieces.count > 1 && !art->pieces.items[art->pieces.count - 1].ink.width)
        art->pieces.count--;
}

static bool cut_up(qn_art *art, const grid *cut, qn_error *error) {
    if (cut->rows > 1 || cut->cells.count < 2 || cut->strip->cell.width || cut->strip->columns)
        return add_cells(art, cut, error);
    run *runs = qn_alloc_zeroed(cut->context, cut->cells.count, sizeof *runs, error);
    bool added =
        runs && (find_runs(cut, runs) && runs_leave_cells(cut, runs) ? add_runs(art, cut, runs, error)
                                                                     : add_cells(art, cut, error));
    qn_free(cut->context, runs);
    return added;
}

static bool is_cell_side(float side) {
    return side == 0 || (side >= 1 && side <= QN_MAX_IMAGE_SIDE);
}

static bool find_picture(const qn_strip *strip, qn_frame *picture, qn_error *error) {
    if (!strip->texture)
        return qn_fail(error, QN_ERROR_ARGUMENT, "a strip needs a texture");
    if (!is_cell_side(strip->cell.width) || !is_cell_side(strip->cell.height))
        return qn_fail(error, QN_ERROR_ARGUMENT, "a cell must be 1 to %d pixels each way", QN_MAX_IMAGE_SIDE);
    const qn_texture_info *info = &strip->texture->info;
    *picture = strip->frame ? *strip->frame : (qn_frame){.rect = {0, 0, info->width, info->height}};
    picture->name = picture->name ? picture->name : "strip";
    return qn_frame_settle(picture, error) && qn_check_frame_fits(strip->texture, picture, error);
}

qn_font *qn_font_from_strip(qn_context *context, const qn_strip *strip, const qn_art_options *options,
                            qn_error *error) {
    if (!qn_given(context, error) || !qn_given(strip, error))
        return NULL;
    qn_art art = {.builder.context = context};
    grid cut = {.context = context, .strip = strip};
    bool complete = find_picture(strip, &cut.picture, error) &&
                    (strip->characters ? list_characters(&cut, error) : list_codes(&cut, error)) &&
                    size_cells(&cut, error) &&
                    qn_builder_set_texture(&art.builder, 0, strip->texture, error) &&
                    cut_up(&art, &cut, error);
    if (!strip->characters)
        drop_unused_cells(&art);
    qn_array_free(context, &cut.cells);
    return qn_art_finish(&art, complete, options, error);
}
