/* Unicode's own conformance files, through the scan that every text takes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/fonts.h"
#include "text/layout/layout.h"

#define UNICODE_TESTS "/usr/share/unicode/auxiliary/"

typedef struct test_case {
    char text[1024];
    size_t length, count;
    bool breaks[256]; /* before each character */
} test_case;

static test_case parse_case(char *line) {
    test_case parsed = {0};
    for (char *word = strtok(line, " \t\n"); word && *word != '#'; word = strtok(NULL, " \t\n")) {
        if (*word & 0x80) {
            parsed.breaks[parsed.count] = strcmp(word, "÷") == 0;
        } else {
            parsed.length += qn_utf8_encode((uint32_t)strtoul(word, NULL, 16), parsed.text + parsed.length);
            parsed.count++;
        }
    }
    return parsed;
}

/* Each case runs twice: a layout scans what it has met before by another path. */
static void check_file(test_world *world, const char *path, size_t cases,
                       bool (*breaks)(const qn_cell *cell)) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[8192];
    assert_non_null(fgets(line, sizeof line, file));
    if (!strstr(line, "-15.0.0.txt")) {
        fclose(file);
        skip();
    }
    qn_text_style style = {.font = test_font(world, NULL)};
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    size_t checked = 0;
    for (int number = 2; fgets(line, sizeof line, file); number++) {
        test_case expected = parse_case(line);
        for (int round = 0; expected.count && round < 2; round++) {
            assert_ok(world, qn_layout_text(layout, &style, expected.text, expected.length, &world->error));
            assert_int_equal(layout->cells.count, expected.count);
            for (size_t i = 1; i < expected.count; i++)
                if (breaks(&layout->cells.items[i]) != expected.breaks[i])
                    fail_msg("%s:%d: wrong before character %zu", path, number, i);
        }
        checked += expected.count > 0;
    }
    assert_int_equal(checked, cases);
    fclose(file);
    qn_layout_destroy(layout);
    qn_font_release(style.font);
}

static bool line_may_break(const qn_cell *cell) {
    return qn_break_before(cell) != QN_BREAK_NEVER;
}

static void passes_the_line_break_test(void **state) {
    check_file(*state, UNICODE_TESTS "LineBreakTest.txt", 7654, line_may_break);
}

static void passes_the_grapheme_break_test(void **state) {
    check_file(*state, UNICODE_TESTS "GraphemeBreakTest.txt", 602, qn_starts_cluster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(passes_the_line_break_test),
        CORE_TEST(passes_the_grapheme_break_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
