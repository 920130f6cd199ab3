/* Dear ImGui drawing numbers: the peer of the label benchmarks. */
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

typedef struct imgui_labels imgui_labels;

imgui_labels *imgui_labels_create(void);
void imgui_labels_destroy(imgui_labels *peer);
/* Refills a draw list with AddText, and returns how many vertices it holds. */
size_t imgui_labels_draw(imgui_labels *peer, const label_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
