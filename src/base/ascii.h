/* Classes of ASCII characters which, unlike <ctype.h>, do not depend on the locale. */
#ifndef QN_BASE_ASCII_H
#define QN_BASE_ASCII_H

#include <stdbool.h>
#include <stddef.h>

static inline bool qn_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool qn_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline int qn_to_lower(int c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

static inline bool qn_is_letter(int c) {
    return qn_to_lower(c) >= 'a' && qn_to_lower(c) <= 'z';
}

/* 0 to 15, or -1. */
static inline int qn_hex_value(int c) {
    c = qn_to_lower(c);
    return qn_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Whether the `length` bytes of `text` spell `word`, in any letter case. */
static inline bool qn_spells(const char *text, size_t length, const char *word) {
    size_t i = 0;
    while (i < length && word[i] && qn_to_lower(text[i]) == qn_to_lower(word[i]))
        i++;
    return i == length && !word[i];
}

#endif
