/* For tests of the store. */
#ifndef QUOIN_TESTS_STORE_H
#define QUOIN_TESTS_STORE_H

#include "support/support.h"

/* Fails unless reading `name` gives `text`. */
#define assert_reads(world, name, text) test_check_read(world, name, text, __FILE__, __LINE__)
void test_check_read(test_world *world, const char *name, const char *text, const char *file, int line);

/* Writes a file that looks long installed, so that the cache need not watch it closely. */
const char *test_install(test_world *world, const char *name, const void *data, size_t size);
/* Mounts a path in the scratch folder. */
qn_mount test_mount(test_world *world, const char *name);
/* A pack with no checksums. `files` are names and texts in turn, ending with NULL. */
qn_blob *test_pack(test_world *world, const char *const *files);
void test_sleep(int milliseconds);

#endif
