/* The rasteriser, on paths that no font need spell: any float for a point, any weight, and any clip. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "outline/rasterizer.h"

/* The input's first bytes. Each part of the path then has a byte for its kind, and its points. */
typedef struct path_settings {
    uint8_t flags, size, embolden, slant;
    int8_t clip[4];
} path_settings;

enum {
    EVEN_ODD = 1,
    OVERLAPPING = 2,
    CLIPPED = 4,
    RAW_FLOATS = 0x80, /* in a kind; otherwise a coordinate is one byte, and points often coincide */
};

static void add_parts(qn_path *path, const uint8_t *at, const uint8_t *end) {
    qn_path_move(path, (qn_point){0, 0});
    while (at < end) {
        uint8_t kind = *at++;
        size_t count = QN_MAX(kind & 3, 1), size = kind & RAW_FLOATS ? sizeof(qn_point) : 2;
        if ((size_t)(end - at) < count * size)
            return;
        qn_point points[3];
        for (size_t i = 0; i < count; i++, at += size) {
            points[i] = (qn_point){(int8_t)at[0], (int8_t)at[1]};
            if (kind & RAW_FLOATS)
                memcpy(&points[i], at, size);
        }
        if ((kind & 3) == 0)
            qn_path_move(path, points[0]);
        else if (count == 1)
            qn_path_line(path, points[0]);
        else if (count == 2)
            qn_path_quadratic(path, points[0], points[1]);
        else
            qn_path_cubic(path, points[0], points[1], points[2]);
    }
}

bool fuzz_path(fuzz_run *run) {
    path_settings settings = {0};
    size_t header = QN_MIN(sizeof settings, run->input->size);
    if (!header)
        return true;
    memcpy(&settings, run->input->data, header);
    qn_rasterizer rasterizer;
    qn_rasterizer_init(&rasterizer, run->context);
    qn_path_begin(&rasterizer.path, settings.flags & EVEN_ODD);
    rasterizer.path.overlapping = settings.flags & OVERLAPPING;
    add_parts(&rasterizer.path, run->input->data + header, run->input->data + run->input->size);
    qn_glyph_request request = {.size = (float)(settings.size + 1) / 8,
                                .embolden = (float)settings.embolden / 64,
                                .slant = (float)settings.slant / 256};
    qn_glyph_bounds bounds;
    bool drawn = qn_rasterizer_measure(&rasterizer, &request, 64, &bounds, &run->error);
    qn_pixel_rect box = bounds.box;
    if (settings.flags & CLIPPED)
        box = (qn_pixel_rect){settings.clip[0], settings.clip[1], settings.clip[2], settings.clip[3]};
    if (drawn && box.width > 0 && box.height > 0) {
        uint8_t *coverage = malloc((size_t)box.width * (size_t)box.height);
        fuzz_require(coverage);
        drawn = qn_rasterizer_paint(&rasterizer, box, coverage, &run->error);
        free(coverage);
    }
    qn_rasterizer_free(&rasterizer);
    return drawn;
}
