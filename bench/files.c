#include "files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench.h"

int bench_open_file(const char *path, size_t *size) {
    struct stat status;
    int file = open(path, O_RDONLY);
    BENCH_REQUIRE(file >= 0 && fstat(file, &status) == 0, NULL);
    *size = (size_t)status.st_size;
    return file;
}

char *bench_read_file(const char *path, size_t *size) {
    int file = bench_open_file(path, size);
    char *bytes = malloc(*size);
    BENCH_REQUIRE(bytes && read(file, bytes, *size) == (ssize_t)*size, NULL);
    close(file);
    return bytes;
}
