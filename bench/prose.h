/* Seeded texts for the benchmarks. */
#ifndef QUOIN_BENCH_PROSE_H
#define QUOIN_BENCH_PROSE_H

#include "bench.h"

typedef struct prose {
    char *bytes;
    size_t *starts; /* of each text, and the end of the last */
    size_t count;
} prose;

/* Each has 2,000 characters. English is cut from a licence that every Debian system has. Chinese is
 * sentences of 3,500 hanzi, some far commoner than others, with quotes, titles and numbers. */
prose prose_paragraphs(bench *run, bool chinese, size_t count);
/* Distinct strings of a few words, many with a number, as a game's interface has. */
prose prose_phrases(bench *run, bool chinese, size_t count);
/* Distinct names of players: from 3 to about 20 letters, or from 2 to 7 hanzi. */
prose prose_names(bench *run, bool chinese, size_t count);
/* Distinct strings such as "HP 120/300". */
prose prose_gauges(bench *run, size_t count);
/* Distinct lines of markup: a coloured channel, a bold name, words of which some are italic, and an
 * underlined link. */
prose prose_chat(bench *run, bool chinese, size_t count);
void prose_free(prose *texts);

static inline const char *prose_text(const prose *texts, size_t index) {
    return texts->bytes + texts->starts[index];
}

static inline size_t prose_length(const prose *texts, size_t index) {
    return texts->starts[index + 1] - texts->starts[index];
}

#endif
