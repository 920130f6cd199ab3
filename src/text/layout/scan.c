/* The one pass over a text's bytes. Most characters cost three table lookups and no branch. */
#include "text/layout/assets.h"
#include "text/layout/layout.h"

typedef struct scanner {
    qn_layout *layout;
    const uint8_t *text, *at;
    const uint8_t *segment_end;
    const qn_cell *segment; /* its first */
    qn_cell *cell;          /* the next to fill */
    qn_char_table *table;
    size_t row; /* of the gaps, for the last character */
    size_t line_state;
    uint32_t status;
} scanner;

QN_ALWAYS_INLINE void append_cell(scanner *scan, const qn_char_entry *entry, uint32_t status, size_t size,
                                  float gap, qn_line_move move) {
    *scan->cell++ = (qn_cell){
        .offset = (uint32_t)(scan->at - scan->text),
        .gap = gap,
        .advance = entry->advance,
        .glyph = entry->glyph,
        .flags = entry->flags | move.before,
        .member = entry->member,
        .table = entry->table,
    };
    scan->at += size;
    scan->row = entry->row;
    scan->line_state = move.state;
    scan->status |= status;
}

/* Goes as far as the tables alone can. */
QN_ALWAYS_INLINE void scan_plain(scanner *shared, const uint8_t *end) {
    scanner scan = *shared;
    while (scan.at < end) {
        const qn_char_entry *entry;
        size_t size = 1;
        if (*scan.at < 0x80) {
            entry = &scan.table->ascii[*scan.at];
        } else {
            qn_decoded next = qn_utf8_decode(scan.at, end);
            entry = qn_char_peek(scan.table, next.code);
            size = next.size;
        }
        uint32_t status = qn_entry_status(entry);
        if (QN_UNLIKELY(!(status & QN_ENTRY_PLAIN)))
            break;
        float gap = qn_gap_peek(scan.table->gaps[scan.row], entry);
        qn_line_move move = qn_line_step(scan.line_state, entry->line_class);
        if (QN_UNLIKELY(!(gap < QN_TIED) || move.before >= QN_BREAK_WITHDRAWN))
            break;
        append_cell(&scan, entry, status, size, gap, move);
    }
    shared->at = scan.at;
    shared->cell = scan.cell;
    shared->row = scan.row;
    shared->line_state = scan.line_state;
    shared->status = scan.status;
}

static bool choose_script(scanner *scan, qn_typeface *typeface, qn_error *error) {
    scan->table = qn_first_table(typeface, scan->at, scan->segment_end, error);
    return scan->table != NULL;
}

static qn_line_move step_lines(scanner *scan, uint32_t line_class) {
    qn_line_move move = qn_line_step(scan->line_state, line_class);
    if (move.before < QN_BREAK_WITHDRAWN)
        return move;
    qn_cell *opener = scan->cell - 1;
    while (move.before == QN_BREAK_WITHDRAWN && qn_break_before(opener) != QN_BREAK_ALLOWED)
        opener--;
    qn_set_break(opener, move.before == QN_BREAK_GRANTED ? QN_BREAK_ALLOWED : QN_BREAK_NEVER);
    return (qn_line_move){move.state, QN_BREAK_NEVER};
}

static bool find_gap(scanner *scan, uint32_t code, float *gap, qn_error *error) {
    qn_layout *layout = scan->layout;
    const qn_cell *before = scan->cell - 1;
    while (before->flags & QN_CELL_INVISIBLE)
        before--;
    if (!qn_gap_find(scan->table, qn_cell_code(layout, before), code, gap, error))
        return false;
    if (*gap != QN_TIED)
        return true;
    *gap = 0;
    return qn_array_push(layout->context, &layout->ties, (uint32_t)(scan->cell - layout->cells.items), error);
}

/* Kerning passes over what is invisible. A shaper must see it, unless it is a control. */
static void pass_over(scanner *scan, uint32_t code, size_t row) {
    qn_cell *cell = scan->cell - 1;
    if (cell == scan->segment || !(cell[-1].flags & QN_CELL_SHAPED)) {
        scan->row = row;
    } else if (code > 0x9F) {
        cell->flags |= QN_CELL_SHAPED | QN_CELL_COMPLEX;
        cell->member = cell[-1].member;
        scan->status |= QN_NEEDS_SHAPING;
    }
}

/* Any one character. */
static QN_NOINLINE bool scan_one(scanner *scan, const uint8_t *end, qn_error *error) {
    const qn_char_table *before = scan->table;
    qn_decoded next = qn_utf8_decode(scan->at, end);
    const qn_char_entry *entry = qn_char_find_home(&scan->table, next.code, error);
    size_t row = scan->table == before ? scan->row : QN_NO_PAIRS;
    float gap = 0;
    if (!entry ||
        (row != QN_NO_PAIRS && entry->column != QN_NO_PAIRS && !find_gap(scan, next.code, &gap, error)))
        return false;
    append_cell(scan, entry, qn_entry_status(entry), next.size, gap, step_lines(scan, entry->line_class));
    if (entry->flags & QN_CELL_LINE_END)
        return choose_script(scan, before->typeface, error);
    if (entry->flags & QN_CELL_INVISIBLE)
        pass_over(scan, next.code, row);
    return true;
}

static void scan_image(scanner *scan, const qn_span *span) {
    qn_decoded next = qn_utf8_decode(scan->at, scan->segment_end);
    qn_char_entry entry = {
        .advance = span->typeface->em * (float)span->image->part.width / (float)span->image->part.height,
        .flags = QN_CELL_BLANK,
    };
    append_cell(scan, &entry, 0, next.size, 0, step_lines(scan, qn_kind_of(next.code).line_class));
}

static const uint8_t *start_of(const scanner *scan, const qn_span *span) {
    const qn_layout *layout = scan->layout;
    return scan->text + (span < layout->spans + layout->span_count ? span->start : layout->metrics.length);
}

bool qn_scan(qn_layout *layout, qn_error *error) {
    if (!qn_array_reserve(layout->context, &layout->cells, (size_t)layout->metrics.length + 1, error))
        return false;
    layout->ties.count = 0;
    const uint8_t *text = (const uint8_t *)layout->metrics.text;
    scanner scan = {layout, text, text, .cell = layout->cells.items};
    const qn_span *next_segment = layout->spans;
    for (qn_span *span = layout->spans; span < layout->spans + layout->span_count; span++) {
        span->first = (uint32_t)(scan.cell - layout->cells.items);
        if (span == next_segment) {
            next_segment = qn_segment_end(layout, span);
            scan.segment_end = start_of(&scan, next_segment);
            scan.segment = scan.cell;
            scan.row = QN_NO_PAIRS;
            if (span->image)
                scan_image(&scan, span);
            if (!choose_script(&scan, span->typeface, error))
                return false;
        }
        const uint8_t *end = start_of(&scan, span + 1);
        for (scan_plain(&scan, end); scan.at < end; scan_plain(&scan, end))
            if (!scan_one(&scan, end, error))
                return false;
    }
    *scan.cell =
        (qn_cell){layout->metrics.length, .flags = QN_CELL_LINE_END | QN_CELL_INVISIBLE | QN_BREAK_FORCED};
    layout->cells.count = (size_t)(scan.cell - layout->cells.items);
    layout->needs = scan.status & ~(QN_ENTRY_KNOWN | QN_ENTRY_PLAIN | QN_ENTRY_HAS_SCRIPT);
    return true;
}
