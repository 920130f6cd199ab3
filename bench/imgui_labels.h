/* Dear ImGui drawing numbers and strings: the peer of the benchmarks that draw text. */
#ifndef QUOIN_BENCH_IMGUI_LABELS_H
#define QUOIN_BENCH_IMGUI_LABELS_H

#include <quoin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One frame's labels. An array that is NULL leaves its property at the default. */
typedef struct label_frame {
    size_t count;
    int64_t *numbers;
    qn_point *positions, *scales;
    float *opacities;
} label_frame;

/* A string that is ready to draw. */
typedef struct ready_text {
    const char *bytes;
    size_t length;
    qn_point position;
    qn_color color;
} ready_text;

typedef struct imgui_labels imgui_labels;

/* For numbers, in ImGui's own font. */
imgui_labels *imgui_labels_create(void);
/* With a font file's glyphs for ASCII and `characters`. ImGui sizes a font by the height of its lines. */
imgui_labels *imgui_labels_open(const char *path, int face, float line_height, const char *characters,
                                size_t length);
void imgui_labels_destroy(imgui_labels *peer);
/* Refills a draw list with AddText, and returns how many vertices it holds. */
size_t imgui_labels_draw(imgui_labels *peer, const label_frame *frame);
/* The same for strings. A `wrap_width` of 0 wraps none. */
size_t imgui_labels_draw_texts(imgui_labels *peer, const ready_text *texts, size_t count, float wrap_width);
/* How many vertices those strings should take, or 0 if the font lacks one of their characters. */
size_t imgui_labels_count_vertices(const imgui_labels *peer, const ready_text *texts, size_t count);

#ifdef __cplusplus
}
#endif

#endif
