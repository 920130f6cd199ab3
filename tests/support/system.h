/* What the tests need of the operating system, and what some systems lack. */
#ifndef QUOIN_TESTS_SYSTEM_H
#define QUOIN_TESTS_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Where there are symbolic links and named pipes. */
#if defined(_WIN32) || defined(__wasi__)
#define TEST_ON_UNIX 0
#else
#define TEST_ON_UNIX 1
#endif

/* Paths are UTF-8. */
FILE *test_create_file(const char *path);
/* Dates a file to 2001. */
bool test_age_file(const char *path);
/* Makes it the user's home folder; "" leaves the user none. */
void test_set_home(const char *path);
/* Makes a new folder in /tmp, and writes its path. */
bool test_make_scratch_folder(char *path, size_t capacity);
void test_remove_folder(const char *path);

#endif
