/* Each reader is a program of its own, so that none of this process's memory is counted. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suites.h"

enum {
    READERS = 8
};

static double proportional_megabytes(pid_t process) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/smaps_rollup", (int)process);
    FILE *rollup = fopen(line, "r");
    BENCH_REQUIRE(rollup, NULL);
    double kilobytes = 0;
    while (fgets(line, sizeof line, rollup))
        if (strncmp(line, "Pss:", 4) == 0)
            kilobytes = strtod(line + 4, NULL);
    fclose(rollup);
    return kilobytes / 1024;
}

/* The reader stops itself once it has read every byte, and then exits with 0 if their sum was right. */
static double measure_readers(const char *share, uint64_t sum) {
    char expected[32];
    snprintf(expected, sizeof expected, "%llu", (unsigned long long)sum);
    char *words[] = {BENCH_FONT_READER, BENCH_CJK_FONT, expected, (char *)share, NULL};
    pid_t readers[READERS];
    int status;
    for (int i = 0; i < READERS; i++)
        BENCH_REQUIRE(posix_spawn(&readers[i], words[0], NULL, NULL, words, (char *[]){NULL}) == 0 &&
                          waitpid(readers[i], &status, WUNTRACED) > 0 && WIFSTOPPED(status),
                      NULL);
    double total = 0;
    for (int i = 0; i < READERS; i++)
        total += proportional_megabytes(readers[i]);
    for (int i = 0; i < READERS; i++)
        BENCH_REQUIRE(kill(readers[i], SIGCONT) == 0 && waitpid(readers[i], &status, 0) > 0 && status == 0,
                      NULL);
    return total;
}

void bench_shared_memory(bench *run) {
    if (!bench_wants(run, "store.shared_memory"))
        return;
    qn_error error;
    qn_blob *font = qn_store_read(bench_context(run), BENCH_CJK_FONT, &error);
    BENCH_REQUIRE(font, &error);
    uint64_t sum = 0;
    for (size_t i = 0; i < font->size; i++)
        sum += font->data[i];
    qn_blob_release(font);

    char name[32];
    snprintf(name, sizeof name, "bench-%d", (int)getpid());
    qn_share *share =
        qn_share_publish(bench_context(run), name, (const char *[]){BENCH_CJK_FONT}, 1, NULL, &error);
    BENCH_REQUIRE(share, &error);
    double shared = measure_readers(name, sum);
    qn_share_stop(share);
    bench_case job = {
        .name = "store.shared_memory", .peer = "8 processes, each with its own copy", .target = 6.5};
    bench_report(run, &job, shared, measure_readers(NULL, sum), "MB");
}
