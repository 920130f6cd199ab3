/* Pictures that are cropped to their ink have lost their places on the line. Each is put back where print
 * has its character, judged against the digits. */
#include "font/art/line.h"

#include <math.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "font/art/spelling.h"

/* The first four are in the order of how well they show where the line is. */
typedef enum shape {
    CAPITAL,   /* from the baseline to the cap height, as digits are */
    IDEOGRAPH, /* on the baseline, and all about one height; any unlisted script counts as this */
    SMALL,     /* from the baseline to the x-height */
    STANDING,  /* on the baseline */
    DOT,       /* on the baseline; its height tells where a comma starts */
    COMMA,
    SEMICOLON,
    DESCENDING, /* down from the x-height */
    HANGING,    /* down from the cap height */
    CENTRED,
    UNDERSCORE,
    SHAPE_COUNT,
} shape;

static shape shape_of(uint32_t code) {
    static const char *const members[SHAPE_COUNT] = {
        [SMALL] = "acemnorsuvwxz",
        [STANDING] = "!?%&#…！？％",
        [DOT] = ".。．、",
        [COMMA] = ",，",
        [SEMICOLON] = ";；",
        [DESCENDING] = "gpqyçµруф",
        [HANGING] = "jQÇ'\"`^*°‘’“”′″²³™",
        [CENTRED] = "+-=~<>:/\\|()[]{}$@×÷±·•−–—～＋－＝：／（）【】《》一ー",
        [UNDERSCORE] = "_",
    };
    for (shape each = SMALL; each < SHAPE_COUNT; each++)
        if (qn_is_among(code, members[each]))
            return each;
    if (qn_is_digit((int)code) || (code >= 'A' && code <= 'Z'))
        return CAPITAL;
    return code < 0x2E80 ? STANDING : IDEOGRAPH;
}

/* The medians of one shape's inked pieces. */
typedef struct typical {
    size_t count;
    float ink_height, ink_bottom, width, height;
    bool height_is_shared; /* most pieces have this height, so it is the artist's cell rather than chance */
} typical;

static int by_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float median(float *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

/* `scratch` has room for four floats a piece. SHAPE_COUNT takes every piece. */
static typical find_typical(const qn_piece *pieces, size_t count, shape wanted, float *scratch) {
    float *ink_heights = scratch, *bottoms = scratch + count;
    float *widths = scratch + 2 * count, *heights = scratch + 3 * count;
    size_t found = 0, sharing = 0;
    for (const qn_piece *piece = pieces; piece < pieces + count; piece++) {
        if (wanted != SHAPE_COUNT && (!piece->ink.height || shape_of(piece->code) != wanted))
            continue;
        ink_heights[found] = piece->ink.height;
        bottoms[found] =
            piece->ink.height ? piece->ink.y + piece->ink.height : piece->frame.source_size.height;
        widths[found] = piece->frame.source_size.width;
        heights[found++] = piece->frame.source_size.height;
    }
    if (!found)
        return (typical){0};
    typical usual = {found, median(ink_heights, found), median(bottoms, found), median(widths, found),
                     .height = median(heights, found)};
    for (size_t i = 0; i < found; i++)
        sharing += heights[i] == usual.height;
    usual.height_is_shared = 2 * sharing > found;
    return usual;
}

/* Round glyphs overshoot their neighbours at both ends, so one of about their height shares their middle. */
static float rise_among(float height, float usual_height) {
    return fabsf(height - usual_height) <= usual_height / 6 ? (height + usual_height) / 2 : height;
}

/* How far the top of a piece's ink is above the baseline. */
static float rise(const qn_piece *piece, const typical shapes[], float cap_height) {
    float height = piece->ink.height;
    shape own = shape_of(piece->code);
    switch (own) {
    case CAPITAL:
    case SMALL:
        return rise_among(height, shapes[own].ink_height);
    case IDEOGRAPH: {
        /* Those taller than the digits stand out at both ends. */
        float usual = shapes[own].ink_height;
        return (height + fminf(usual, cap_height)) / 2;
    }
    case COMMA:
        return shapes[DOT].count ? fminf(shapes[DOT].ink_height, height) : height / 2;
    case SEMICOLON:
        return height - cap_height / 6;
    case DESCENDING:
        return shapes[SMALL].count ? shapes[SMALL].ink_height : height * 0.73F;
    case HANGING:
        return cap_height;
    case CENTRED:
        return (height + cap_height) / 2;
    case UNDERSCORE:
        return 0;
    default:
        return height;
    }
}

static bool is_in_place(const qn_piece *piece, const typical *guide) {
    /* A descender that is cropped to its ink may be as tall as a capital by chance. */
    bool cropped = piece->ink.y <= guide->ink_bottom - guide->ink_height + 1;
    return !piece->ink.height ||
           (guide->height_is_shared && piece->frame.source_size.height == guide->height &&
            !(cropped && shape_of(piece->code) == DESCENDING));
}

bool qn_set_on_line(qn_context *context, qn_piece *pieces, size_t count, qn_art_line *line, qn_error *error) {
    float *scratch = qn_alloc(context, count, 4 * sizeof *scratch, error);
    if (!scratch)
        return false;
    typical shapes[DOT + 1], guide = find_typical(pieces, count, SHAPE_COUNT, scratch);
    for (int each = DOT; each >= CAPITAL; each--) {
        shapes[each] = find_typical(pieces, count, (shape)each, scratch);
        if (each < DOT && shapes[each].count)
            guide = shapes[each];
    }
    qn_free(context, scratch);

    bool one_height = true;
    for (size_t i = 1; i < count; i++)
        one_height &= pieces[i].frame.source_size.height == pieces[0].frame.source_size.height;
    float top = 0, bottom = 0;
    for (qn_piece *piece = pieces; piece < pieces + count; piece++) {
        if (!one_height && !is_in_place(piece, &guide))
            piece->top =
                floorf(guide.ink_bottom - rise(piece, shapes, guide.ink_height) - piece->ink.y + 0.5F);
        top = fminf(top, piece->top);
        bottom = fmaxf(bottom, piece->top + piece->frame.source_size.height);
    }
    for (size_t i = 0; i < count; i++)
        pieces[i].top -= top;
    *line = (qn_art_line){bottom - top, guide.ink_bottom - top, guide.ink_height, guide.width};
    return true;
}
