/* What every C test gets: a context that counts its memory and can be starved, and a scratch folder. */
#ifndef QUOIN_TESTS_SUPPORT_H
#define QUOIN_TESTS_SUPPORT_H

#ifndef __wasi__
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <quoin/quoin.h>

#define TEST_CJK_FONT "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
#define TEST_LATIN_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

typedef struct test_world {
    qn_context *context;
    qn_error error;
    qn_error last_warning;
    size_t warnings;
    atomic_size_t live_bytes, allocations;
    size_t failing_allocation; /* counted as `allocations` is; 0 for none */
    uint64_t seed;
    char folder[64];
    char paths[8][256];
    size_t next_path;
} test_world;

int test_begin(void **state, const qn_hooks *hooks);
int test_begin_core(void **state);
/* Fails the test if anything leaked. */
int test_end(void **state);

static inline int test_begin_full(void **state) {
    return test_begin(state, qn_full_hooks());
}

/* Entries of a cmocka table. The test's `*state` is its test_world. */
#define CORE_TEST(function) cmocka_unit_test_setup_teardown(function, test_begin_core, test_end)
#define FULL_TEST(function) cmocka_unit_test_setup_teardown(function, test_begin_full, test_end)

/* Fails with the world's error unless `result` is true. */
#define assert_ok(world, result) ((result) ? (void)0 : test_stop(world, #result, __FILE__, __LINE__))
/* Fails unless `result` is false and the world's error has that kind and holds those words. */
#define assert_refused(world, result, kind, words)                                                           \
    test_check_refusal(world, !(result), kind, words, __FILE__, __LINE__)

_Noreturn void test_stop(const test_world *world, const char *what, const char *file, int line);
void test_check_refusal(test_world *world, bool refused, qn_error_kind kind, const char *words,
                        const char *file, int line);

/* A path in the scratch folder. The last eight stay valid. */
const char *test_path(test_world *world, const char *name);
/* Writes a file there, making its folders, and returns its path. `size` may be QN_TO_NUL. */
const char *test_write(test_world *world, const char *name, const void *data, size_t size);
/* Below `bound`, from a fixed seed. */
uint32_t test_random(test_world *world, uint32_t bound);

/* Runs `attempt` once for each allocation that it makes, failing that one. It must then either succeed
 * or report QN_ERROR_MEMORY in the world's error. */
void test_starve(test_world *world, bool (*attempt)(test_world *world, void *user), void *user);

#endif
