#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/decimal.h"
#include "support/support.h"

static const char *parse(const char *text, double *value) {
    return qn_parse_decimal(text, text + strlen(text), value);
}

static void numbers_read_as_the_c_library_reads_them(void **state) {
    (void)state;
    static const char *const texts[] = {"0",
                                        "-12",
                                        "+7.",
                                        ".5",
                                        "12.76171875x",
                                        "1.5E-3",
                                        "1e",
                                        "2e+",
                                        "1.2.3",
                                        "0.1",
                                        "44.09,",
                                        "3.4e38",
                                        "1e-999",
                                        "0e999",
                                        "123456789012345678901234567890",
                                        "0.000000000000000000000000000001"};
    for (size_t i = 0; i < QN_COUNT(texts); i++) {
        char *end;
        double expected = strtod(texts[i], &end), value;
        assert_ptr_equal(parse(texts[i], &value), end);
        assert_true((float)value == (float)expected);
    }
}

static void what_is_no_finite_float_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "", "-", ".", "e5", "nan", "inf", " 1", "1e39", "1e99999999999999999999"};
    for (size_t i = 0; i < QN_COUNT(texts); i++)
        assert_null(parse(texts[i], &(double){0}));
}

static void any_printed_float_reads_back(void **state) {
    for (int i = 0; i < 50000; i++) {
        uint32_t bits = test_random(*state, 1 << 16) << 16 | test_random(*state, 1 << 16);
        float value = qn_read_f32(&bits);
        if (!isfinite(value))
            continue;
        char text[32];
        double back;
        int length = snprintf(text, sizeof text, "%.9g", value);
        if (parse(text, &back) != text + length || (float)back != value)
            fail_msg("%s was misread", text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(numbers_read_as_the_c_library_reads_them),
        CORE_TEST(what_is_no_finite_float_is_refused),
        CORE_TEST(any_printed_float_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
