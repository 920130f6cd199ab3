/* font.*: opening and parsing a 9,237-glyph font, beside the least that any reader must do with its file. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cjk_font.h"
#include "files.h"
#include "suites.h"

enum {
    LOOKUPS = 20
};

typedef struct job {
    qn_context *context;
    const char *path;
    qn_font_options options;
    uint32_t codes[LOOKUPS];
    qn_glyph found[LOOKUPS];
    volatile size_t seen;
} job;

static void open_and_look_up(void *state) {
    job *work = state;
    qn_error error;
    qn_font *font = qn_font_open(work->context, work->path, &work->options, &error);
    BENCH_REQUIRE(font, &error);
    for (int i = 0; i < LOOKUPS; i++)
        BENCH_REQUIRE(qn_font_glyph(font, work->codes[i], &work->found[i]), NULL);
    qn_font_release(font);
}

static void map_and_touch(void *state) {
    job *work = state;
    size_t size;
    int file = bench_open_file(work->path, &size);
    uint8_t *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    BENCH_REQUIRE(bytes != MAP_FAILED, NULL); /* NOLINT(performance-no-int-to-ptr): libc's macro */
    close(file);
    work->seen = bytes[0];
    munmap(bytes, size);
}

static void read_only(void *state) {
    size_t size;
    free(bench_read_file(((job *)state)->path, &size));
}

static void read_and_find_lines(void *state) {
    job *work = state;
    size_t size, lines = 0;
    char *text = bench_read_file(work->path, &size);
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(text + size - at))); at++)
        lines++;
    work->seen = lines;
    free(text);
}

static qn_glyph *list_glyphs(const job *work, const char *path) {
    qn_error error;
    qn_font *font = qn_font_open(work->context, path, &work->options, &error);
    BENCH_REQUIRE(font, &error);
    qn_glyph *glyphs = calloc(BENCH_CJK_GLYPHS + 1, sizeof *glyphs);
    BENCH_REQUIRE(glyphs && qn_font_list_glyphs(font, glyphs, BENCH_CJK_GLYPHS + 1) == BENCH_CJK_GLYPHS,
                  NULL);
    qn_font_release(font);
    return glyphs;
}

static bool is_same_glyph(const qn_glyph *a, const qn_glyph *b) {
    return a->code == b->code && a->rect.x == b->rect.x && a->rect.y == b->rect.y &&
           a->rect.width == b->rect.width && a->rect.height == b->rect.height && a->offset.x == b->offset.x &&
           a->offset.y == b->offset.y && a->advance == b->advance && a->page == b->page;
}

/* Every glyph must be as it is in `reference`, the same font in another format. */
static void compare(bench *run, bench_case timed, job *work, const char *reference) {
    qn_glyph *expected = list_glyphs(work, reference), *parsed = list_glyphs(work, work->path);
    for (size_t i = 0; i < BENCH_CJK_GLYPHS; i++)
        BENCH_REQUIRE(is_same_glyph(&expected[i], &parsed[i]), NULL);
    /* From all over the table, so that each of its pages of memory may be touched. */
    const size_t stride = BENCH_CJK_GLYPHS / LOOKUPS;
    for (size_t i = 0; i < LOOKUPS; i++)
        work->codes[i] = expected[i * stride + stride / 2].code;
    timed.ours = open_and_look_up;
    timed.state = work;
    if (bench_compare(run, &timed))
        for (size_t i = 0; i < LOOKUPS; i++)
            BENCH_REQUIRE(is_same_glyph(&work->found[i], &expected[i * stride + stride / 2]), NULL);
    free(expected);
    free(parsed);
}

void bench_fonts(bench *run) {
    if (!bench_wants(run, "font."))
        return;
    const bench_cjk_files *files = bench_cjk_font(run);
    job work = {.context = bench_context(run), .path = files->qfont};
    compare(run, (bench_case){"font.open", "floor: map it, touch a page", 0.75, .theirs = map_and_touch},
            &work, files->text);
    work.options.metrics_only = true;
    work.path = files->text;
    compare(run,
            (bench_case){"font.parse_text", "floor: read it, find its lines", 0.22,
                         .theirs = read_and_find_lines},
            &work, files->qfont);
    work.path = files->binary;
    compare(run, (bench_case){"font.parse_binary", "floor: read it", 0.13, .theirs = read_only}, &work,
            files->qfont);
}
