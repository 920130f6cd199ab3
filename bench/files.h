/* Reading files with the fewest calls, as a floor. Each ends the program if it fails. */
#ifndef QUOIN_BENCH_FILES_H
#define QUOIN_BENCH_FILES_H

#include <stdlib.h>

/* A descriptor to close. */
int bench_open_file(const char *path, size_t *size);
/* Bytes to free. */
char *bench_read_file(const char *path, size_t *size);

#endif
