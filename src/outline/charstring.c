/* Runs a Type 2 charstring for its outline. Hints are only counted, since their masks must be skipped. */
#include <quoin/limits.h>

#include "base/error.h"
#include "outline/cff.h"

enum {
    HSTEM = 1,
    VSTEM = 3,
    VMOVETO = 4,
    RLINETO = 5,
    HLINETO = 6,
    VLINETO = 7,
    RRCURVETO = 8,
    CALLSUBR = 10,
    RETURN = 11,
    ESCAPE = 12,
    ENDCHAR = 14,
    HSTEMHM = 18,
    HINTMASK = 19,
    CNTRMASK = 20,
    RMOVETO = 21,
    HMOVETO = 22,
    VSTEMHM = 23,
    RCURVELINE = 24,
    RLINECURVE = 25,
    VVCURVETO = 26,
    HHCURVETO = 27,
    SHORT_NUMBER = 28,
    CALLGSUBR = 29,
    VHCURVETO = 30,
    HVCURVETO = 31,
    FIRST_SMALL_NUMBER = 32,
    FIRST_MEDIUM_NUMBER = 247,
    FIXED_NUMBER = 255,
};

/* After ESCAPE. */
enum {
    DIV = 12,
    HFLEX = 34,
    FLEX = 35,
    HFLEX1 = 36,
    FLEX1 = 37,
};

enum {
    MOST_OPERANDS = 512, /* the format allows 48, but other readers take as many as CFF2 does */
    DEEPEST_CALL = 16,   /* likewise 10 */
};

typedef struct interpreter {
    const qn_cff *cff;
    qn_path *path;
    qn_error *error;
    size_t bytes_run;
    size_t stems; /* the hints so far, each of which has a bit in a mask */
    qn_point at;
    /* Whether the path has this contour's move. A move that draws nothing must not widen the box. */
    bool drawing;
    float operands[MOST_OPERANDS];
} interpreter;

static bool damaged(const interpreter *self, const char *why) {
    return qn_fail(self->error, QN_ERROR_FORMAT, "a glyph is damaged: %s", why);
}

/* ---- Drawing ---- */

static inline qn_point advance(qn_point *at, float dx, float dy) {
    return *at = (qn_point){at->x + dx, at->y + dy};
}

QN_ALWAYS_INLINE void line(qn_path *path, qn_point *at, float dx, float dy) {
    qn_path_line(path, advance(at, dx, dy));
}

QN_ALWAYS_INLINE void curve(qn_path *path, qn_point *at, float dx1, float dy1, float dx2, float dy2,
                            float dx3, float dy3) {
    qn_point first = advance(at, dx1, dy1);
    qn_point second = advance(at, dx2, dy2);
    qn_path_cubic(path, first, second, advance(at, dx3, dy3));
}

/* Two curves that together are nearly flat. */
static void draw_flex(qn_path *path, qn_point *at, uint32_t op, const float *v, size_t count) {
    if (op == HFLEX && count >= 7) {
        curve(path, at, v[0], 0, v[1], v[2], v[3], 0);
        curve(path, at, v[4], 0, v[5], -v[2], v[6], 0);
    } else if (op == HFLEX1 && count >= 9) {
        curve(path, at, v[0], v[1], v[2], v[3], v[4], 0);
        curve(path, at, v[5], 0, v[6], v[7], v[8], -(v[1] + v[3] + v[7]));
    } else if (op == FLEX && count >= 12) {
        curve(path, at, v[0], v[1], v[2], v[3], v[4], v[5]);
        curve(path, at, v[6], v[7], v[8], v[9], v[10], v[11]);
    } else if (op == FLEX1 && count >= 11) {
        float dx = v[0] + v[2] + v[4] + v[6] + v[8], dy = v[1] + v[3] + v[5] + v[7] + v[9];
        bool wide = __builtin_fabsf(dx) > __builtin_fabsf(dy);
        curve(path, at, v[0], v[1], v[2], v[3], v[4], v[5]);
        curve(path, at, v[6], v[7], v[8], v[9], wide ? v[10] : -dx, wide ? -dy : v[10]);
    }
}

static inline void start_drawing(interpreter *self) {
    if (!self->drawing)
        qn_path_move(self->path, self->at);
    self->drawing = true;
}

/* Operands that do not make a whole line or curve are ignored. */
QN_ALWAYS_INLINE void draw(interpreter *self, uint32_t op, size_t left) {
    start_drawing(self);
    qn_path *path = self->path;
    qn_point at = self->at;
    const float *v = self->operands;
    if (op == HLINETO || op == VLINETO) {
        /* Multiplying by 0 and 1 in turn takes no branch. */
        for (float across = (float)(op == HLINETO); left; left--, v++, across = 1 - across)
            line(path, &at, v[0] * across, v[0] * (1 - across));
    } else if (op == HVCURVETO || op == VHCURVETO) {
        for (float across = (float)(op == HVCURVETO); left >= 4; left -= 4, v += 4, across = 1 - across) {
            float down = 1 - across, last = v[3 + (left == 5)] * (float)(left == 5);
            curve(path, &at, v[0] * across, v[0] * down, v[1], v[2], v[3] * down + last * across,
                  v[3] * across + last * down);
        }
    } else if (op == HHCURVETO || op == VVCURVETO) {
        float across = (float)(op == HHCURVETO), down = 1 - across, first = left % 2 ? *v++ : 0;
        for (; left >= 4; left -= 4, v += 4, first = 0)
            curve(path, &at, v[0] * across + first * down, v[0] * down + first * across, v[1], v[2],
                  v[3] * across, v[3] * down);
    } else {
        for (size_t for_curve = op == RLINECURVE ? 6 : 0;
             (op == RLINETO || op == RLINECURVE) && left >= for_curve + 2; left -= 2, v += 2)
            line(path, &at, v[0], v[1]);
        for (; left >= 6; left -= 6, v += 6)
            curve(path, &at, v[0], v[1], v[2], v[3], v[4], v[5]);
        if (op == RCURVELINE && left >= 2)
            line(path, &at, v[0], v[1]);
    }
    self->at = at;
}

/* ---- Running ---- */

static bool run_glyph(interpreter *self, uint32_t glyph, qn_point origin, bool is_component);

/* An endchar with operands draws a letter and an accent, which it names by their standard codes. */
static bool run_accented(interpreter *self, const float *v) {
    qn_point offset = {v[0], v[1]};
    uint32_t parts[2];
    for (size_t i = 0; i < 2; i++)
        parts[i] = v[2 + i] >= 0 && v[2 + i] < 256 ? qn_cff_standard_glyph(self->cff, (uint32_t)v[2 + i]) : 0;
    if (!parts[0] || !parts[1])
        return damaged(self, "its letter or its accent is missing");
    return run_glyph(self, parts[0], (qn_point){0, 0}, true) && run_glyph(self, parts[1], offset, true);
}

/* Numbers count from the middle of the list, so that more of them are short. */
static inline qn_table find_subr(const qn_cff_index *subrs, float number) {
    int32_t bias = subrs->count < 1240 ? 107 : subrs->count < 33900 ? 1131 : 32768;
    return __builtin_fabsf(number) <= 32768 ? qn_cff_item(subrs, (uint32_t)((int32_t)number + bias))
                                            : (qn_table){0};
}

/* Subroutines that call each other many times could otherwise run for years. */
static inline bool charge(interpreter *self, qn_table code) {
    if (QN_UNLIKELY(!code.data))
        return damaged(self, "its outline or a subroutine is missing");
    self->bytes_run += code.size;
    return QN_LIKELY(self->bytes_run <= QN_MAX_CHARSTRING_BYTES) ||
           qn_fail(self->error, QN_ERROR_LIMIT, "a glyph runs over %d bytes of code",
                   QN_MAX_CHARSTRING_BYTES);
}

/* From 108 to 1,131, positive for the first four values of `first` and negative for the rest. */
static inline float medium_number(uint32_t first, uint32_t second) {
    int32_t kind = (int32_t)first - FIRST_MEDIUM_NUMBER;
    return (float)(((kind & 3) * 256 + (int32_t)second + 108) * (1 - (kind >> 2) * 2));
}

typedef struct other_result {
    size_t bytes_read, operand_count;
} other_result;

/* Long numbers, hints and two-byte operators. `rest` follows the operator, and may be too short. */
static inline other_result run_other(interpreter *self, uint32_t op, qn_table rest, size_t count) {
    float *v = self->operands;
    switch (op) {
    case SHORT_NUMBER:
        v[count] = qn_table_i16(rest, 0);
        return (other_result){2, count + 1};
    case FIXED_NUMBER:
        v[count] = (float)(int32_t)qn_table_u32(rest, 0) / 65536;
        return (other_result){4, count + 1};
    case HSTEM:
    case VSTEM:
    case HSTEMHM:
    case VSTEMHM:
    case HINTMASK:
    case CNTRMASK:
        self->stems += count / 2;
        return (other_result){op == HINTMASK || op == CNTRMASK ? (self->stems + 7) / 8 : 0, 0};
    case ESCAPE:
        op = qn_table_u8(rest, 0);
        if (op == DIV && count >= 2) {
            v[count - 2] /= v[count - 1];
            return (other_result){1, count - 1};
        }
        if (op >= HFLEX && op <= FLEX1) {
            start_drawing(self);
            draw_flex(self->path, &self->at, op, v, count);
        }
        return (other_result){1, 0};
    default:
        return (other_result){0, 0};
    }
}

static bool run_glyph(interpreter *self, uint32_t glyph, qn_point origin, bool is_component) {
    const qn_cff_index *subrs[2] = {qn_cff_local_subrs(self->cff, glyph), &self->cff->global_subrs};
    qn_table code = qn_cff_item(&self->cff->charstrings, glyph);
    if (!subrs[0])
        return damaged(self, "its font dictionary is missing");
    if (!charge(self, code))
        return false;
    self->at = origin;
    self->stems = 0;
    self->drawing = false;
    struct {
        const uint8_t *next, *end;
    } callers[DEEPEST_CALL];
    const uint8_t *next = code.data, *end = next + code.size;
    float *v = self->operands;
    size_t count = 0, depth = 0;
    for (;;) {
        uint32_t op = next < end ? *next++ : RETURN;
        if (QN_UNLIKELY(count == MOST_OPERANDS))
            return damaged(self, "it has too many operands");
        if (op - FIRST_SMALL_NUMBER < FIRST_MEDIUM_NUMBER - FIRST_SMALL_NUMBER) {
            v[count++] = (float)((int32_t)op - 139);
            continue;
        }
        if (op - FIRST_MEDIUM_NUMBER < FIXED_NUMBER - FIRST_MEDIUM_NUMBER) {
            if (QN_UNLIKELY(next == end))
                return damaged(self, "it is cut short");
            v[count++] = medium_number(op, *next++);
            continue;
        }
        switch (op) {
        case CALLSUBR:
        case CALLGSUBR:
            if (!count || depth == DEEPEST_CALL)
                return damaged(self, "a call has no number, or subroutines nest too deeply");
            code = find_subr(subrs[op == CALLGSUBR], v[--count]);
            if (!charge(self, code))
                return false;
            callers[depth].next = next;
            callers[depth++].end = end;
            next = code.data;
            end = next + code.size;
            continue;
        case RETURN:
            if (!depth)
                return true;
            next = callers[--depth].next;
            end = callers[depth].end;
            continue;
        /* The first operator may have the glyph's width as one operand more, so these count from the last. */
        case ENDCHAR:
            if (count >= 4 && is_component)
                return damaged(self, "a part of an accented letter has parts itself");
            return count < 4 || run_accented(self, v + count - 4);
        case RMOVETO:
        case HMOVETO:
        case VMOVETO:
            if (count < 1 + (size_t)(op == RMOVETO))
                return damaged(self, "a move has too few operands");
            advance(&self->at, op == VMOVETO ? 0 : v[count - 1 - (op == RMOVETO)],
                    op == HMOVETO ? 0 : v[count - 1]);
            self->drawing = false;
            count = 0;
            continue;
        case RLINETO:
        case HLINETO:
        case VLINETO:
        case RRCURVETO:
        case RCURVELINE:
        case RLINECURVE:
        case VVCURVETO:
        case HHCURVETO:
        case VHCURVETO:
        case HVCURVETO:
            draw(self, op, count);
            count = 0;
            continue;
        default: {
            qn_table rest = {next, (size_t)(end - next)};
            other_result result = run_other(self, op, rest, count);
            if (QN_UNLIKELY(result.bytes_read > rest.size))
                return damaged(self, "it is cut short");
            next += result.bytes_read;
            count = result.operand_count;
        }
        }
    }
}

bool qn_cff_trace(const qn_cff *cff, uint32_t glyph, qn_path *path, qn_error *error) {
    interpreter self; /* whose operands are too many to clear for each glyph */
    self.cff = cff;
    self.path = path;
    self.error = error;
    self.bytes_run = 0;
    return run_glyph(&self, glyph, (qn_point){0, 0}, false);
}
