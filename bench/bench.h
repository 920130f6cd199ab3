/* The harness: times Quoin and a peer in turn, and reports medians. */
#ifndef QUOIN_BENCH_BENCH_H
#define QUOIN_BENCH_BENCH_H

#include <quoin/quoin.h>

#define BENCH_CJK_FONT "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
#define BENCH_LATIN_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define BENCH_NOTO "/usr/share/fonts/truetype/noto/"

typedef struct bench bench;

typedef struct bench_case {
    const char *name; /* "labels.instances/4000-fresh" */
    const char *peer;
    double target; /* the ratio to reach, or 0 where there is none */
    /* Each does the whole job once. */
    void (*ours)(void *state);
    void (*theirs)(void *state);
    /* Untimed, before each run of that side. Optional. */
    void (*before_ours)(void *state);
    void (*before_theirs)(void *state);
    void *state;
} bench_case;

/* Whether the command line asks for any row whose name starts so. Ask before costly set-up. */
bool bench_wants(const bench *run, const char *name);
/* Times a case and reports its row, if it is wanted. Check the output afterwards, if it was. */
bool bench_compare(bench *run, const bench_case *job);
/* Reports a row that is not a time. */
void bench_report(bench *run, const bench_case *job, double ours, double theirs, const char *unit);

/* Sorts the values. */
double bench_median(double *values, size_t count);

qn_context *bench_context(bench *run);
/* A path in a folder that is deleted when the program ends. The string lives until then. */
const char *bench_path(bench *run, const char *file_name);
/* Zeroed memory to free. Ends the program if there is none. */
void *bench_allocate(size_t count, size_t size);
/* A seeded sequence, so that both sides and every run get the same work. */
uint32_t bench_random(uint64_t *seed);

/* Ends the program if `condition` is false. `error` may be NULL. */
#define BENCH_REQUIRE(condition, error) ((condition) ? (void)0 : bench_abort(#condition, error))
_Noreturn void bench_abort(const char *condition, const qn_error *error);

#endif
