#include "label/number.h"

#include <string.h>

#include "base/error.h"

static bool copy_affix(char *to, const char *from, size_t size, const char *name, qn_error *error) {
    const char *end = memchr(from, 0, size);
    if (!end)
        return qn_fail(error, QN_ERROR_LIMIT, "a number's %s is longer than %u bytes", name,
                       (unsigned)size - 1);
    memcpy(to, from, (size_t)(end - from));
    return true;
}

bool qn_number_format_settle(const qn_number_format *format, qn_number_format *settled, qn_error *error) {
    if (format->decimals > QN_MAX_NUMBER_DIGITS || format->min_digits > QN_MAX_NUMBER_DIGITS)
        return qn_fail(error, QN_ERROR_LIMIT, "a number has at most %d digits on each side of its point",
                       QN_MAX_NUMBER_DIGITS);
    *settled = (qn_number_format){
        .decimals = format->decimals,
        .min_digits = QN_MAX(format->min_digits, 1),
        .pad_with_spaces = format->pad_with_spaces,
        .plus = format->plus,
        .group_size = format->group_size ? format->group_size : 3,
        .point = ".",
    };
    return copy_affix(settled->group, format->group, sizeof format->group, "group separator", error) &&
           copy_affix(settled->point, format->point, sizeof format->point, "point", error) &&
           copy_affix(settled->prefix, format->prefix, sizeof format->prefix, "prefix", error) &&
           copy_affix(settled->suffix, format->suffix, sizeof format->suffix, "suffix", error);
}

/* These texts are a byte or two, for which a loop beats strlen and memcpy. */
static char *prepend(char *at, const char *text) {
    const char *end = text;
    while (end[0])
        end++;
    while (end > text)
        *--at = *--end;
    return at;
}

static char *prepend_digit(char *at, uint64_t *magnitude) {
    *--at = (char)('0' + *magnitude % 10);
    *magnitude /= 10;
    return at;
}

static char *prepend_whole(char *at, const qn_number_format *format, uint64_t magnitude, unsigned *digits) {
    unsigned fewest = format->pad_with_spaces ? 1 : format->min_digits;
    *digits = 0;
    for (unsigned group_left = format->group_size; magnitude || *digits < fewest; ++*digits, group_left--) {
        if (!group_left) {
            at = prepend(at, format->group);
            group_left = format->group_size;
        }
        at = prepend_digit(at, &magnitude);
    }
    return at;
}

const char *qn_number_spell(const qn_number_format *format, int64_t number, char buffer[QN_SPELLING_SIZE]) {
    char *end = buffer + QN_SPELLING_SIZE - 1;
    *end = 0;
    char *at = prepend(end, format->suffix);

    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    for (unsigned i = format->decimals; i > 0; i--)
        at = prepend_digit(at, &magnitude);
    if (format->decimals)
        at = prepend(at, format->point);

    unsigned digits;
    at = prepend_whole(at, format, magnitude, &digits);
    if (number < 0 || (number > 0 && format->plus))
        *--at = number < 0 ? '-' : '+';
    for (; digits < format->min_digits; digits++)
        *--at = ' ';
    return prepend(at, format->prefix);
}
