/* What the benchmarks that draw strings share: a font on both sides, and checks of what was drawn.
 * Each function ends the program if it fails. */
#ifndef QUOIN_BENCH_DRAWING_H
#define QUOIN_BENCH_DRAWING_H

#include "bench.h"
#include "imgui_labels.h"

#define BENCH_IMGUI_PEER "Dear ImGui AddText, given ready strings"

/* The same typeface at the same size, for Quoin and for ImGui. */
typedef struct font_pair {
    qn_text_style style;
    imgui_labels *peer;
} font_pair;

typedef enum font_choice {
    FONT_BITMAP, /* baked from the CJK font */
    FONT_LATIN,
    FONT_CJK,
} font_choice;

/* ImGui gets glyphs for ASCII and `characters`. */
font_pair font_pair_open(bench *run, font_choice choice, const char *characters, size_t length);
void font_pair_close(font_pair *fonts);
/* ImGui must draw a quad for every character but the spaces, each from a glyph of its own. */
void require_peer_draws_all(imgui_labels *peer, const ready_text *texts, size_t count, float wrap_width);

/* Both lists must hold the same rectangles, in any order. */
void require_same_quads(qn_draw_list *list, qn_draw_list *expected);
/* The list must draw `expected`, which has ink, to within a mean of `tolerance` levels in inked pixels. */
void require_picture(bench *run, qn_draw_list *list, const qn_image *expected, double tolerance);
/* A new image of the list's top left corner. */
qn_image render_list(bench *run, qn_draw_list *list, int32_t width, int32_t height);

#endif
