/* Spelling numbers. */
#ifndef QN_LABEL_NUMBER_H
#define QN_LABEL_NUMBER_H

#include <quoin/label.h>
#include <quoin/limits.h>

#include "base/compiler.h"

/* Every digit with a separator after it, then the affixes, the sign and a NUL. */
#define QN_SPELLING_SIZE (2 * QN_MAX_NUMBER_DIGITS * 5 + 2 * 32 + 2)

/* Copies `format` with its defaults filled in and its spare bytes zeroed, so that equal formats have
 * equal bytes. Fails for one that is out of range. */
bool qn_number_format_settle(const qn_number_format *format, qn_number_format *settled, qn_error *error);

/* Spells at the end of `buffer` by a settled format, and returns where the NUL-terminated text starts. */
const char *qn_number_spell(const qn_number_format *format, int64_t number, char buffer[QN_SPELLING_SIZE]);

/* ---- The same spelling in symbols of four bits, without its prefix and suffix ---- */

enum {
    QN_SYMBOL_GROUP = 10, /* after the digits */
    QN_SYMBOL_POINT,
    QN_SYMBOL_MINUS,
    QN_SYMBOL_PLUS,
    QN_SYMBOL_SPACE,
    QN_SYMBOL_END,
    QN_SYMBOLS,
};

typedef struct qn_symbols {
    uint64_t bits;  /* the first is highest, and QN_SYMBOL_END fills the rest */
    uint32_t count; /* QN_SYMBOLS or more if they do not fit */
} qn_symbols;

/* Binary-coded decimal, of a value below 10^8. Each step splits every lane of the word in two. */
QN_ALWAYS_INLINE uint64_t qn_eight_digits(uint64_t value) {
    uint64_t fours = value + (uint32_t)value / 10000 * (((uint64_t)1 << 32) - 10000);
    uint64_t twos = fours + (fours * 10486 >> 20 & 0x0000007F0000007FU) * ((1 << 16) - 100);
    uint64_t digits = twos + (twos * 103 >> 10 & 0x000F000F000F000FU) * ((1 << 4) - 10);
    digits = (digits | digits >> 8) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(digits | digits >> 16);
}

/* Puts a symbol before the last `after`, which are fewer than QN_SYMBOLS. */
QN_ALWAYS_INLINE uint64_t qn_insert_symbol(uint64_t bits, uint32_t after, uint64_t symbol) {
    uint64_t last = bits & (((uint64_t)1 << 4 * after) - 1);
    return (bits - last) << 4 | symbol << 4 * after | last;
}

/* `is_plain` says that the format has no decimals, padding or groups. Only so many `places` get their
 * separators, so that a number's own length decides no branch. */
QN_ALWAYS_INLINE qn_symbols qn_spell_symbols(const qn_number_format *format, bool is_plain, int64_t number,
                                             uint32_t places) {
    const uint64_t eight = 100000000;
    const qn_symbols too_long = {0, QN_SYMBOLS};
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    if (QN_UNLIKELY(magnitude >= eight * eight))
        return too_long;
    uint64_t bits = QN_LIKELY(magnitude < eight)
                        ? qn_eight_digits(magnitude)
                        : qn_eight_digits(magnitude / eight) << 32 | qn_eight_digits(magnitude % eight);
    uint32_t count = (uint32_t)(__builtin_clzll(bits | 1) ^ 63) / 4 + 1;
    uint32_t spaces = 0;
    if (!is_plain) {
        uint32_t whole = QN_MAX(count, format->decimals + 1U) - format->decimals;
        uint32_t padding = QN_MAX(whole, format->min_digits) - whole;
        spaces = format->pad_with_spaces ? padding : 0;
        uint32_t fraction = format->decimals + (format->decimals > 0U);
        count = fraction + whole + padding - spaces;
        if (count >= QN_SYMBOLS)
            return too_long;
        if (fraction)
            bits = qn_insert_symbol(bits, format->decimals, QN_SYMBOL_POINT);
        for (uint32_t at = fraction + format->group_size; format->group[0] && at <= places;
             at += format->group_size + 1U) {
            bits = qn_insert_symbol(bits, at, at < count ? QN_SYMBOL_GROUP : 0);
            count += at < count;
        }
    }
    uint64_t sign = number < 0 ? QN_SYMBOL_MINUS : (number > 0) & format->plus ? QN_SYMBOL_PLUS : 0;
    if (QN_UNLIKELY(count + spaces + (sign != 0) >= QN_SYMBOLS))
        return too_long;
    bits |= sign << 4 * count;
    count += sign != 0;
    for (; spaces; spaces--)
        bits |= (uint64_t)QN_SYMBOL_SPACE << 4 * count++;
    return (qn_symbols){~(~bits << (64 - 4 * count)), count};
}

#endif
