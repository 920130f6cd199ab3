/* The 9,237-glyph Chinese font that several suites work on. */
#ifndef QUOIN_BENCH_CJK_FONT_H
#define QUOIN_BENCH_CJK_FONT_H

#include "bench.h"

#define BENCH_CJK_FACE 2 /* of BENCH_CJK_FONT: simplified Chinese */
#define BENCH_CJK_GLYPHS 9237
#define BENCH_CJK_SIZE 19

typedef struct bench_cjk_files {
    const char *qfont, *text, *binary; /* the last two have a PNG page beside them */
} bench_cjk_files;

/* Bakes them the first time that it is called. */
const bench_cjk_files *bench_cjk_font(bench *run);
/* ASCII, all of GB 2312, and further hanzi to make up the number. The caller destroys the set. */
qn_charset *bench_cjk_characters(bench *run);
/* The outline font. The caller releases it. */
qn_font *bench_open_cjk_face(bench *run);

#endif
