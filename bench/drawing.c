#include "drawing.h"

#include <math.h>
#include <stdlib.h>

#include "cjk_font.h"

font_pair font_pair_open(bench *run, font_choice choice, const char *characters, size_t length) {
    qn_error error = {0};
    qn_context *context = bench_context(run);
    qn_font *font =
        choice == FONT_CJK
            ? bench_open_cjk_face(run)
            : qn_font_open(context, choice == FONT_LATIN ? BENCH_LATIN_FONT : bench_cjk_font(run)->qfont,
                           NULL, &error);
    qn_layout *layout = font ? qn_layout_create(context, &error) : NULL;
    BENCH_REQUIRE(layout, &error);
    font_pair fonts = {.style = {font, .size = BENCH_CJK_SIZE}};
    const qn_text_metrics *line = qn_layout_text(layout, &fonts.style, "x", 1, &error);
    BENCH_REQUIRE(line, &error);
    fonts.peer = choice == FONT_LATIN
                     ? imgui_labels_open(BENCH_LATIN_FONT, 0, line->height, characters, length)
                     : imgui_labels_open(BENCH_CJK_FONT, BENCH_CJK_FACE, line->height, characters, length);
    qn_layout_destroy(layout);
    return fonts;
}

void font_pair_close(font_pair *fonts) {
    qn_font_release(fonts->style.font);
    imgui_labels_destroy(fonts->peer);
}

void require_peer_draws_all(imgui_labels *peer, const ready_text *texts, size_t count, float wrap_width) {
    size_t vertices = imgui_labels_count_vertices(peer, texts, count);
    BENCH_REQUIRE(vertices > 0 && imgui_labels_draw_texts(peer, texts, count, wrap_width) == vertices, NULL);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Each quad's two far corners in quarters of a pixel, 16 bits apiece, sorted. */
static uint64_t *list_quads(qn_draw_list *list, size_t *count) {
    qn_error error;
    const qn_draw_data *data = qn_draw_list_triangles(list, &error);
    BENCH_REQUIRE(data, &error);
    *count = data->vertex_count / 4;
    uint64_t *quads = bench_allocate(*count + 1, sizeof *quads);
    for (size_t i = 0; i < *count; i++) {
        const qn_vertex *corners = data->vertices + 4 * i;
        const float sides[] = {corners[0].x, corners[0].y, corners[2].x, corners[2].y};
        for (size_t side = 0; side < 4; side++)
            quads[i] = quads[i] << 16 | (uint16_t)lroundf(sides[side] * 4);
    }
    qsort(quads, *count, sizeof *quads, ascending);
    return quads;
}

void require_same_quads(qn_draw_list *list, qn_draw_list *expected) {
    size_t count, expected_count;
    uint64_t *quads = list_quads(list, &count), *expected_quads = list_quads(expected, &expected_count);
    BENCH_REQUIRE(count > 0 && count == expected_count, NULL);
    for (size_t i = 0; i < count; i++)
        BENCH_REQUIRE(quads[i] == expected_quads[i], NULL);
    free(quads);
    free(expected_quads);
}

qn_image render_list(bench *run, qn_draw_list *list, int32_t width, int32_t height) {
    qn_error error;
    qn_image image;
    BENCH_REQUIRE(qn_image_create(bench_context(run), width, height, QN_PIXELS_RGBA, &image, &error) &&
                      qn_render(list, &image, NULL, &error),
                  &error);
    return image;
}

void require_picture(bench *run, qn_draw_list *list, const qn_image *expected, double tolerance) {
    qn_image drawn = render_list(run, list, expected->width, expected->height);
    size_t inked = 0, difference = 0;
    for (size_t at = 0; at < (size_t)drawn.width * (size_t)drawn.height * 4; at += 4) {
        inked += drawn.pixels[at + 3] || expected->pixels[at + 3];
        for (size_t channel = at; channel < at + 4; channel++)
            difference += (size_t)abs(drawn.pixels[channel] - expected->pixels[channel]);
    }
    BENCH_REQUIRE(inked > 0 && (double)difference <= tolerance * 4 * (double)inked, NULL);
    qn_image_free(bench_context(run), &drawn);
}
