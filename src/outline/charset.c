#include "outline/charset.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "font/font.h"
#include "font/source.h"

qn_charset *qn_charset_create(qn_context *context, qn_error *error) {
    if (!qn_given(context, error))
        return NULL;
    qn_charset *set = qn_new(context, qn_charset, error);
    if (set)
        set->context = context;
    return set;
}

void qn_charset_destroy(qn_charset *set) {
    if (set)
        qn_free(set->context, set);
}

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

void qn_charset_add(qn_charset *set, uint32_t code) {
    if (!set || code < ' ' || within(code, 0x7F, 0x9F) || within(code, 0xD800, 0xDFFF) || code > QN_LAST_CODE)
        return;
    uint64_t bit = (uint64_t)1 << code % 64;
    set->count += !(set->bits[code / 64] & bit);
    set->bits[code / 64] |= bit;
}

void qn_charset_add_text(qn_charset *set, const char *text, size_t length) {
    if (!set || !text)
        return;
    const uint8_t *at = (const uint8_t *)text;
    const uint8_t *end = at + (length == QN_TO_NUL ? strlen(text) : length);
    while (at < end) {
        qn_decoded next = qn_utf8_decode(at, end);
        qn_charset_add(set, next.code);
        at += next.size;
    }
}

size_t qn_charset_count(const qn_charset *set) {
    return set ? set->count : 0;
}

uint32_t qn_charset_next(const qn_charset *set, uint32_t after) {
    if (!set)
        return 0;
    for (uint64_t code = (uint64_t)after + 1; code <= QN_LAST_CODE; code = (code | 63) + 1) {
        uint64_t rest = set->bits[code / 64] >> code % 64;
        if (rest)
            return (uint32_t)code + (uint32_t)__builtin_ctzll(rest);
    }
    return 0;
}

/* Joiners, marks of direction, separators, variation selectors and tags. */
static bool is_invisible(uint32_t code) {
    return within(code, 0x200B, 0x200F) || within(code, 0x2028, 0x202E) || within(code, 0x2060, 0x206F) ||
           within(code, 0xFE00, 0xFE0F) || code == 0xFEFF || within(code, 0xE0000, 0xE0FFF);
}

static bool has_character(const qn_font *font, uint32_t code) {
    for (uint32_t i = 0; i < qn_font_member_count(font); i++) {
        const qn_glyph_source *source = qn_font_source(qn_font_member(font, i));
        if (source && source->glyph(source->user, code))
            return true;
    }
    return qn_font_glyph(font, code, NULL);
}

void qn_charset_add_font(qn_charset *set, const qn_font *font) {
    if (!set || !font)
        return;
    for (uint32_t code = ' '; code <= QN_LAST_CODE; code++)
        if (!is_invisible(code) && has_character(font, code))
            qn_charset_add(set, code);
}

void qn_font_find_missing(const qn_font *font, const qn_charset *characters, qn_charset *missing) {
    if (!font || !missing)
        return;
    for (uint32_t code = 0; (code = qn_charset_next(characters, code));)
        if (!is_invisible(code) && !has_character(font, code))
            qn_charset_add(missing, code);
}
