/* Files of no known format: YAML, Java's .properties, Apple's .strings. Their syntax is not read, but
 * they often spell a character by its number, and a font needs that character all the same. */
#include <string.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/bytes.h"
#include "base/utf8.h"
#include "formats/strings/walk.h"

typedef struct notation {
    const char *opening, *closing;
    int base, fewest_digits, most_digits;
} notation;

static const notation notations[] = {
    {"\\u", "", 16, 4, 4}, {"\\u{", "}", 16, 1, 6}, {"\\U00", "", 16, 6, 6},
    {"\\U", "", 16, 4, 4}, {"&#x", ";", 16, 1, 6},  {"&#", ";", 10, 1, 7},
};

/* Where the escape ends, or NULL if none starts here. */
static const char *read_in(const notation *form, const char *at, const char *end, uint32_t *code) {
    if (!qn_starts_with(at, (size_t)(end - at), form->opening))
        return NULL;
    at += strlen(form->opening);
    int digits = 0;
    for (*code = 0; digits < form->most_digits && at < end; digits++, at++) {
        int digit = qn_hex_value(*at);
        if (digit < 0 || digit >= form->base)
            break;
        *code = *code * (uint32_t)form->base + (uint32_t)digit;
    }
    bool whole = digits >= form->fewest_digits && qn_starts_with(at, (size_t)(end - at), form->closing);
    return whole && *code && *code <= QN_LAST_CODE ? at + strlen(form->closing) : NULL;
}

static const char *read_number(const char *at, const char *end, uint32_t *code) {
    const char *after = NULL;
    for (size_t i = 0; !after && i < QN_COUNT(notations); i++)
        after = read_in(&notations[i], at, end, code);
    return after;
}

void qn_append_character(qn_buffer *text, uint32_t code) {
    char bytes[4];
    qn_buffer_append(text, bytes, qn_utf8_encode(code, bytes));
}

/* A surrogate counts only as the first of a pair. */
const char *qn_read_numbered_character(const char *at, const char *end, uint32_t *code) {
    at = read_number(at, end, code);
    if (!at || *code < 0xD800 || *code > 0xDFFF)
        return at;
    uint32_t low;
    at = read_number(at, end, &low);
    if (!at || *code > 0xDBFF || low < 0xDC00 || low > 0xDFFF)
        return NULL;
    *code = 0x10000 + ((*code - 0xD800) << 10 | (low - 0xDC00));
    return at;
}

void qn_resolve_numbered_characters(const char *at, const char *end, qn_buffer *line) {
    const char *copied = at;
    while (at < end) {
        uint32_t code;
        const char *after = *at == '\\' || *at == '&' ? qn_read_numbered_character(at, end, &code) : NULL;
        if (!after) {
            at += qn_starts_with(at, (size_t)(end - at), "\\\\") ? 2 : 1;
            continue;
        }
        qn_buffer_append(line, copied, (size_t)(at - copied));
        qn_append_character(line, code);
        copied = at = after;
    }
    qn_buffer_append(line, copied, (size_t)(end - copied));
}

bool qn_walk_source(qn_string_walk *walk) {
    qn_buffer line = {.context = walk->context};
    bool fine = true;
    for (; fine && walk->at < walk->end; qn_walk_take(walk)) {
        const char *start = walk->at;
        qn_walk_to_line_end(walk);
        line.bytes.count = 0;
        qn_resolve_numbered_characters(start, walk->at, &line);
        fine = qn_walk_visit_buffer(walk, walk->line, &line);
    }
    qn_buffer_free(&line);
    return fine;
}
