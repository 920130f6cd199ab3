/* Dear ImGui wrapping text: the peer of the bitmap layout benchmarks. */
#ifndef QUOIN_BENCH_IMGUI_LAYOUT_H
#define QUOIN_BENCH_IMGUI_LAYOUT_H

#include <quoin/font.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct imgui_layout imgui_layout;

/* With the size and advances of a bitmap font. */
imgui_layout *imgui_layout_create(const qn_font *font);
void imgui_layout_destroy(imgui_layout *peer);
/* Wraps the text with CalcTextSizeA, and returns how many lines it has. */
int imgui_layout_wrap(const imgui_layout *peer, const char *text, size_t length, float width);

#ifdef __cplusplus
}
#endif

#endif
