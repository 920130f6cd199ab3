#include "formats/swf/shapes.h"

#include <quoin/limits.h>

#include "base/error.h"

typedef struct tracer {
    qn_path *path;
    qn_swf_extent extent;
    qn_point at;
    bool drawing; /* since the last move */
    uint32_t edges;
} tracer;

static void move_to(tracer *self, int32_t x, int32_t y) {
    self->at = (qn_point){(float)x, (float)y};
    self->drawing = false;
}

static void include(qn_swf_extent *extent, qn_point point) {
    *extent = (qn_swf_extent){QN_MIN(extent->left, point.x), QN_MIN(extent->top, point.y),
                              QN_MAX(extent->right, point.x), QN_MAX(extent->bottom, point.y)};
}

/* A curve has two steps, of which the first leads to its control point; a line has one. */
static void add_edge(tracer *self, const int32_t steps[4], bool curved) {
    if (!self->edges++)
        self->extent = (qn_swf_extent){self->at.x, self->at.y, self->at.x, self->at.y};
    if (!self->drawing && self->path)
        qn_path_move(self->path, self->at);
    self->drawing = true;
    include(&self->extent, self->at);
    qn_point first = {self->at.x + (float)steps[0], self->at.y + (float)steps[1]};
    self->at = curved ? (qn_point){first.x + (float)steps[2], first.y + (float)steps[3]} : first;
    include(&self->extent, self->at);
    if (self->path && curved)
        qn_path_quadratic(self->path, first, self->at);
    else if (self->path)
        qn_path_line(self->path, self->at);
}

static bool may_go_on(const tracer *self, const qn_swf_cursor *in) {
    return !in->overrun && self->edges <= QN_MAX_SWF_EDGES;
}

/* ---- Flash shapes ---- */

static void read_flash_edge(tracer *self, qn_swf_cursor *in) {
    bool curved = !qn_swf_bits(in, 1);
    unsigned width = qn_swf_bits(in, 4) + 2;
    int32_t steps[4] = {0};
    if (curved || qn_swf_bits(in, 1)) {
        for (int i = 0; i < (curved ? 4 : 2); i++)
            steps[i] = qn_swf_signed_bits(in, width);
    } else {
        uint32_t vertical = qn_swf_bits(in, 1);
        steps[vertical] = qn_swf_signed_bits(in, width);
    }
    add_edge(self, steps, curved);
}

static void read_flash_shape(tracer *self, qn_swf_cursor *in) {
    enum {
        MOVE = 1,
        FILL_0 = 2,
        FILL_1 = 4,
        LINE = 8,
        NEW_STYLES = 16
    };
    unsigned fill_width = qn_swf_bits(in, 4), line_width = qn_swf_bits(in, 4);
    while (may_go_on(self, in)) {
        if (qn_swf_bits(in, 1)) {
            read_flash_edge(self, in);
            continue;
        }
        uint32_t changes = qn_swf_bits(in, 5);
        if (!changes)
            return;
        in->overrun |= (changes & NEW_STYLES) != 0;
        if (changes & MOVE) {
            unsigned width = qn_swf_bits(in, 5);
            int32_t x = qn_swf_signed_bits(in, width);
            move_to(self, x, qn_swf_signed_bits(in, width));
        }
        qn_swf_bits(in, changes & FILL_0 ? fill_width : 0);
        qn_swf_bits(in, changes & FILL_1 ? fill_width : 0);
        qn_swf_bits(in, changes & LINE ? line_width : 0);
    }
}

/* ---- Scaleform's compacted glyphs ---- */

/* One or two bytes, as the low bit says. */
static int32_t read_v15(qn_swf_cursor *in, bool is_signed) {
    unsigned size = qn_swf_left(in) ? (*in->at & 1U) + 1 : 1;
    uint32_t value = qn_swf_uint(in, size) >> 1;
    return is_signed ? qn_sign_extend(value, 8 * size - 1) : (int32_t)value;
}

/* Unlike Flash's, these fields start at the least significant bit. */
static void read_compacted_edge(tracer *self, qn_swf_cursor *in) {
    enum {
        FIRST_VERTICAL = 2,
        FIRST_LINE = 4,
        FIRST_CURVE = 8
    };
    static const uint8_t widths[16] = {12, 20, 12, 20, 6, 10, 14, 18, 5, 7, 9, 11, 13, 15, 17, 19};
    uint32_t bits = qn_swf_uint(in, 1), kind = bits & 15, bit_count = 4, width = widths[kind];
    bits >>= 4;
    int32_t steps[4] = {0};
    int first = kind >= FIRST_VERTICAL && kind < FIRST_LINE;
    int count = kind < FIRST_LINE ? 1 : kind < FIRST_CURVE ? 2 : 4;
    for (int i = first; i < first + count; i++) {
        for (; bit_count < width; bit_count += 8)
            bits |= qn_swf_uint(in, 1) << bit_count;
        steps[i] = qn_sign_extend(bits, width);
        bits >>= width;
        bit_count -= width;
    }
    add_edge(self, steps, kind >= FIRST_CURVE);
}

static void read_compacted_glyph(tracer *self, qn_swf_cursor *in, qn_swf_cursor outlines) {
    for (int i = 0; i < 4; i++)
        read_v15(in, true); /* the bounds */
    for (int32_t contours = read_v15(in, false); contours && may_go_on(self, in); contours--) {
        int32_t x = read_v15(in, true);
        move_to(self, x, read_v15(in, true));
        uint32_t header = qn_swf_v30(in);
        /* An odd header points at the edges of another contour. */
        qn_swf_cursor shared = qn_swf_from(outlines, header & 1 ? header >> 1 : 0);
        qn_swf_cursor *edges = header & 1 ? &shared : in;
        for (uint32_t count = (header & 1 ? qn_swf_v30(edges) : header) >> 1; count && may_go_on(self, edges);
             count--)
            read_compacted_edge(self, edges);
        in->overrun |= edges->overrun;
    }
}

bool qn_swf_trace(const qn_swf_face *face, uint32_t glyph, qn_path *path, qn_swf_extent *extent,
                  qn_error *error) {
    tracer self = {.path = path};
    uint32_t offset = qn_swf_cell(face->offsets, glyph);
    qn_swf_cursor in = qn_swf_from(face->outlines, offset);
    if (face->tag == QN_SWF_COMPACTED_FONT) {
        read_compacted_glyph(&self, &in, face->outlines);
    } else {
        uint32_t next = glyph + 1 < face->glyph_count ? qn_swf_cell(face->offsets, glyph + 1) : 0;
        if (next > offset && next - offset < qn_swf_left(&in))
            in.end = in.at + (next - offset);
        /* A shape with no room for a record is blank. */
        if (qn_swf_left(&in) > 1)
            read_flash_shape(&self, &in);
    }
    *extent = self.extent;
    if (self.edges > QN_MAX_SWF_EDGES)
        return qn_fail(error, QN_ERROR_LIMIT, "glyph %u has more than %d edges", (unsigned)glyph,
                       QN_MAX_SWF_EDGES);
    return !in.overrun ||
           qn_fail(error, QN_ERROR_FORMAT, "the outline of glyph %u is damaged", (unsigned)glyph);
}
