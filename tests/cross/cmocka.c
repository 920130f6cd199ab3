/* WASI has no longjmp, so a test that stops early never returns: it runs the remaining tests itself. */
#include "cmocka.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const struct CMUnitTest *test, *end;
    void *state;
    bool failed;
} run;

static void finish_test(const char *outcome) {
    printf("%-7s %s\n", outcome, run.test++->name);
    fflush(stdout);
}

static void tear_down(void) {
    assert_true(!run.test->teardown || run.test->teardown(&run.state) == 0);
}

_Noreturn static void run_the_rest(void) {
    while (run.test < run.end) {
        run.state = NULL;
        assert_true(!run.test->setup || run.test->setup(&run.state) == 0);
        run.test->run(&run.state);
        tear_down();
        finish_test("ok");
    }
    exit(run.failed);
}

int cross_run(const struct CMUnitTest *tests, size_t count) {
    run.test = tests;
    run.end = tests + count;
    run_the_rest();
}

void cross_skip(void) {
    tear_down();
    finish_test("skipped");
    run_the_rest();
}

void cross_fail(const char *file, int line) {
    print_error("  at %s:%d\n", file, line);
    run.failed = true;
    finish_test("FAILED");
    run_the_rest();
}

#define REQUIRE(condition, ...) ((condition) ? (void)0 : (print_error(__VA_ARGS__), cross_fail(file, line)))

void cross_check(bool holds, const char *what, const char *file, int line) {
    REQUIRE(holds, "%s\n", what);
}

void cross_check_range(uint64_t value, uint64_t low, uint64_t high, const char *file, int line) {
    REQUIRE(low <= value && value <= high, "%lld is not from %lld to %lld\n", (long long)value,
            (long long)low, (long long)high);
}

void cross_check_equal(uint64_t a, uint64_t b, const char *file, int line) {
    REQUIRE(a == b, "%lld != %lld\n", (long long)a, (long long)b);
}

void cross_check_near(float a, float b, float tolerance, const char *file, int line) {
    float allowed = fmaxf(tolerance, fmaxf(fabsf(a), fabsf(b)) * FLT_EPSILON);
    REQUIRE(a == b || fabsf(a - b) <= allowed, "%.9g != %.9g\n", a, b);
}

void cross_check_text(const char *a, const char *b, const char *file, int line) {
    REQUIRE(strcmp(a, b) == 0, "\"%s\" != \"%s\"\n", a, b);
}

void cross_check_bytes(const void *a, const void *b, size_t size, const char *file, int line) {
    REQUIRE(size == 0 || memcmp(a, b, size) == 0, "%zu bytes are not the same\n", size);
}
