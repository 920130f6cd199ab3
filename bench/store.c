#include <fcntl.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "suites.h"

enum {
    SMALL_SIZE = 2048,
    READS_A_RUN = 1000, /* so that the clock does not outweigh a hit */
};

typedef struct small_file {
    qn_context *context;
    const char *name, *path;
    uint8_t content[SMALL_SIZE];
} small_file;

static void get_cached(void *state) {
    const small_file *file = state;
    for (int i = 0; i < READS_A_RUN; i++) {
        qn_blob *bytes = qn_store_read(file->context, file->name, NULL);
        BENCH_REQUIRE(bytes && bytes->size == SMALL_SIZE && bytes->data[i] == file->content[i], NULL);
        qn_blob_release(bytes);
    }
}

static void open_read_close(void *state) {
    const small_file *file = state;
    for (int i = 0; i < READS_A_RUN; i++) {
        uint8_t bytes[SMALL_SIZE];
        int opened = open(file->path, O_RDONLY);
        BENCH_REQUIRE(read(opened, bytes, sizeof bytes) == SMALL_SIZE && bytes[i] == file->content[i], NULL);
        close(opened);
    }
}

/* Dated as an installed asset is: a file that changed in the last two seconds is checked on every read. */
static void install(small_file *file) {
    uint64_t seed = 1;
    for (size_t i = 0; i < SMALL_SIZE; i++)
        file->content[i] = (uint8_t)bench_random(&seed);
    FILE *out = fopen(file->path, "wb");
    BENCH_REQUIRE(out && fwrite(file->content, SMALL_SIZE, 1, out) == 1 && fclose(out) == 0, NULL);
    BENCH_REQUIRE(utimes(file->path, (struct timeval[]){{1000000000, 0}, {1000000000, 0}}) == 0, NULL);
}

/* With the default settings, which go on watching the file for changes. */
void bench_store(bench *run) {
    if (!bench_wants(run, "store.hit"))
        return;
    qn_error error;
    small_file file = {
        qn_context_create(NULL, &error), "button_normal.png", bench_path(run, "button_normal.png"), {0}};
    BENCH_REQUIRE(file.context, &error);
    install(&file);
    BENCH_REQUIRE(qn_store_mount(file.context, bench_path(run, ""), NULL, &error).id, &error);
    bench_case job = {"store.hit",   "open, read, close (1,000 times)", 50, get_cached, open_read_close,
                      .state = &file};
    if (bench_compare(run, &job))
        BENCH_REQUIRE(qn_store_get_stats(file.context).reads == 1, NULL);
    qn_context_destroy(file.context);
}
