#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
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

size_t qn_print_decimal(float value, char out[QN_DECIMAL_SIZE]) {
    double magnitude = fabsf(value);
    /* Drops the digits that a float does not have, so that the rest fit an integer. */
    int places = 0;
    while (times_power_of_ten(magnitude, places) >= 1e10)
        places--;
    double digits = rint(times_power_of_ten(magnitude, places));
    while (digits < 1e10 && (float)times_power_of_ten(digits, -places) != (float)magnitude)
        digits = rint(times_power_of_ten(magnitude, ++places));

    const char *sign = value < 0 ? "-" : "";
    long long whole = (long long)digits, unit = 1;
    if (places == 0)
        return (size_t)snprintf(out, QN_DECIMAL_SIZE, "%s%lld", sign, whole);
    if (places < 0 || places > 12)
        return (size_t)snprintf(out, QN_DECIMAL_SIZE, "%s%llde%d", sign, whole, -places);
    for (int i = 0; i < places; i++)
        unit *= 10;
    return (size_t)snprintf(out, QN_DECIMAL_SIZE, "%s%lld.%0*lld", sign, whole / unit, places, whole % unit);
}
