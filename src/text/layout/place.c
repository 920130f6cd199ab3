/* Where each cell stands in its line, in the order in which the line is shown. */
#include "base/error.h"
#include "text/layout/layout.h"

/* Sets out one cluster from its left edge, and returns its right. */
static double set_cluster(qn_layout *layout, size_t first, size_t end, double pen) {
    const qn_cell *cells = layout->cells.items;
    for (size_t i = first; i < end; i++) {
        pen += i > first ? cells[i].gap : 0;
        layout->lefts.items[i] = pen;
        pen += cells[i].advance;
    }
    return pen;
}

/* Rule L2 of UAX #9: reverses each stretch at or above each level, from the highest down. */
static void reorder(const qn_layout *layout, uint32_t *clusters, size_t count) {
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = QN_MAX(highest, qn_cell_level(layout, clusters[i]));
    for (uint32_t level = highest; level > 0; level--) {
        for (size_t first = 0, end; first < count; first = end + 1) {
            for (end = first; end < count && qn_cell_level(layout, clusters[end]) >= level;)
                end++;
            for (size_t a = first, b = end; a + 1 < b; a++, b--) {
                uint32_t swapped = clusters[a];
                clusters[a] = clusters[b - 1];
                clusters[b - 1] = swapped;
            }
        }
    }
}

static bool place_both_ways(qn_layout *layout, const qn_row *row, qn_error *error) {
    if (!qn_array_reserve(layout->context, &layout->numbers, row->end - row->first, error))
        return false;
    const qn_cell *cells = layout->cells.items;
    uint32_t *clusters = layout->numbers.items;
    size_t count = 0;
    double width = 0;
    for (uint32_t i = row->first; i < row->end; i++) {
        width += (i > row->first ? cells[i].gap : 0) + (double)cells[i].advance;
        if (i == row->first || qn_starts_cluster(&cells[i]))
            clusters[count++] = i;
    }
    reorder(layout, clusters, count);
    /* A suffix and trailing spaces go at the paragraph's far side. */
    bool leftward = qn_row_right_to_left(layout, row);
    double start = row->left + (leftward ? row->width - width : 0);
    double pen = start;
    for (size_t i = 0; i < count; i++) {
        size_t first = clusters[i];
        double gap = first > row->first ? cells[first].gap : 0;
        bool reversed = qn_cell_level(layout, first) & 1;
        size_t end = QN_MIN(qn_cluster_end(cells, first), row->end);
        pen = set_cluster(layout, first, end, pen + (reversed ? 0 : gap)) + (reversed ? gap : 0);
    }
    for (size_t i = row->end; i < row->hang; i++) {
        start -= (double)cells[i].gap + cells[i].advance;
        layout->lefts.items[i] = leftward ? start : pen + cells[i].gap;
        pen += (double)cells[i].gap + cells[i].advance;
    }
    return true;
}

bool qn_place(qn_layout *layout, qn_error *error) {
    if (!layout->has_text)
        return qn_fail(error, QN_ERROR_ARGUMENT, "the layout holds no text: call qn_layout_text first");
    if (layout->placed)
        return true;
    if (!qn_array_reserve(layout->context, &layout->lefts, layout->cells.count + 1, error))
        return false;
    for (const qn_row *row = layout->rows.items; row < layout->rows.items + layout->rows.count; row++) {
        if (!(layout->needs & QN_NEEDS_BIDI))
            set_cluster(layout, row->first, row->hang, row->left);
        else if (!place_both_ways(layout, row, error))
            return false;
    }
    layout->placed = true;
    return true;
}
