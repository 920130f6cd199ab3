/* Making a text fit its box, by measuring alone. */
#include "text/layout/layout.h"

#define ELLIPSIS_CODE 0x2026
#define SIZE_STEPS 4 /* to a point: shrunken texts then share glyphs in the atlas */

static double room(const qn_layout *layout, float points) {
    return qn_box_room(points, layout->scale);
}

static bool wrap_to_box(qn_layout *layout, qn_error *error) {
    return qn_wrap(layout, qn_style_wraps(&layout->style) ? room(layout, layout->style.width) : INFINITY,
                   error);
}

static bool fits(const qn_layout *layout) {
    return layout->width <= room(layout, layout->style.width) &&
           layout->height <= room(layout, layout->style.height);
}

static bool wrap_at_size(qn_layout *layout, uint32_t steps, qn_error *error) {
    layout->metrics.size = QN_MIN((float)steps / SIZE_STEPS, layout->base.size);
    layout->scale = layout->metrics.size / layout->base.typeface->em;
    return wrap_to_box(layout, error);
}

/* To the largest size that fits with no word split. */
static bool shrink(qn_layout *layout, qn_error *error) {
    uint32_t small = 1;
    uint32_t too_large = (uint32_t)ceilf(layout->base.size * SIZE_STEPS);
    while (small + 1 < too_large) {
        uint32_t middle = (small + too_large) / 2;
        if (!wrap_at_size(layout, middle, error))
            return false;
        *(fits(layout) && !layout->split_word ? &small : &too_large) = middle;
    }
    return wrap_at_size(layout, small, error);
}

/* Gives the row the ellipsis of the font at its end, and says how wide that is. */
static bool choose_ellipsis(const qn_layout *layout, qn_row *row, double *width, qn_error *error) {
    qn_cell mark;
    if (!qn_extra_cell(layout, ELLIPSIS_CODE, qn_suffix_model(row), &mark, error))
        return false;
    int count = mark.flags & QN_CELL_MISSING ? 3 : 1;
    if (count == 3 && !qn_extra_cell(layout, '.', qn_suffix_model(row), &mark, error))
        return false;
    row->suffix = mark.flags & QN_CELL_MISSING ? "" : count == 3 ? "..." : "\xE2\x80\xA6";
    *width = count * ((double)mark.advance + layout->letter_spacing);
    if (row->end == row->first)
        *width -= layout->letter_spacing;
    if (!*row->suffix)
        *width = 0;
    return true;
}

static bool end_with_ellipsis(qn_layout *layout, qn_row *row, double limit, qn_error *error) {
    const qn_cell *cells = layout->cells.items;
    double pen = -cells[row->first].gap;
    for (size_t i = row->first; i < row->end; i++)
        pen += (double)cells[i].gap + cells[i].advance;
    double mark = 0;
    for (;; row->end--) {
        const qn_cell *last = &cells[qn_suffix_model(row)];
        bool empty = row->end == row->first;
        if (empty || (pen <= limit && qn_starts_cluster(last + 1) && !(last->flags & QN_CELL_SPACE))) {
            pen = empty ? 0 : pen;
            if (!choose_ellipsis(layout, row, &mark, error))
                return false;
            if (empty || pen + mark <= limit)
                break;
        }
        pen -= (double)last->gap + last->advance;
    }
    if (pen + mark > limit) {
        row->suffix = "";
        mark = 0;
    }
    row->hang = row->end;
    row->width = (float)(pen + mark);
    return true;
}

static bool cut_with_ellipsis(qn_layout *layout, qn_error *error) {
    qn_row *rows = layout->rows.items;
    size_t kept = 1;
    double height = rows[0].height;
    for (; kept < layout->rows.count; kept++) {
        double taller = height + layout->line_spacing + rows[kept].height;
        if (taller > room(layout, layout->style.height))
            break;
        height = taller;
    }
    bool more = false;
    for (size_t i = kept; i < layout->rows.count; i++)
        more |= rows[i].end > rows[i].first;
    double limit = room(layout, layout->style.width);
    layout->width = 0;
    for (size_t i = 0; i < kept; i++) {
        if (rows[i].width > limit || (more && i + 1 == kept)) {
            if (!end_with_ellipsis(layout, &rows[i], limit, error))
                return false;
            layout->metrics.truncated = true;
        }
        layout->width = QN_MAX(layout->width, rows[i].width);
    }
    layout->rows.count = kept;
    layout->height = (float)height;
    return true;
}

bool qn_fit_box(qn_layout *layout, qn_error *error) {
    if (!wrap_to_box(layout, error))
        return false;
    if (layout->style.fit == QN_FIT_SHRINK && (!fits(layout) || layout->split_word))
        return shrink(layout, error);
    if (layout->style.fit == QN_FIT_ELLIPSIS && !fits(layout))
        return cut_with_ellipsis(layout, error);
    return true;
}
