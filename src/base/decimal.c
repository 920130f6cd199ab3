#include "base/decimal.h"

#include <float.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/ascii.h"

/* Past this, any digits are infinite or zero as a float. */
#define EXPONENT_BOUND 300

/* Rounds once where `digits` is below 2^53 and the power within 10^22, as in any ordinary number. */
static double times_power_of_ten(double digits, int64_t exponent) {
    double power = 1;
    for (int64_t i = 0; i < llabs(exponent) && i < EXPONENT_BOUND; i++)
        power *= 10;
    return exponent < 0 ? digits / power : digits * power;
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at + (at < end && (*at == '-' || *at == '+'));
}

static const char *add_exponent(const char *at, const char *end, int64_t *exponent) {
    if (at == end || qn_to_lower(*at) != 'e')
        return at;
    bool negative;
    const char *digit = read_sign(at + 1, end, &negative);
    int64_t written = 0;
    for (; digit < end && qn_is_digit(*digit); at = ++digit)
        if (written < INT32_MAX)
            written = written * 10 + (*digit - '0');
    *exponent += negative ? -written : written;
    return at;
}

const char *qn_parse_decimal(const char *at, const char *end, double *value) {
    bool negative, any_digit = false, after_point = false;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (at = read_sign(at, end, &negative); at < end; at++) {
        if (qn_is_digit(*at)) {
            bool fits = digits < UINT64_MAX / 10;
            digits = fits ? digits * 10 + (uint64_t)(*at - '0') : digits;
            exponent += !fits - after_point;
            any_digit = true;
        } else if (*at == '.' && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    at = add_exponent(at, end, &exponent);
    double magnitude = times_power_of_ten((double)digits, exponent);
    if (!any_digit || magnitude > FLT_MAX)
        return NULL;
    *value = negative ? -magnitude : magnitude;
    return at;
}
