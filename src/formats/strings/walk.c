#include "formats/strings/walk.h"

#include <string.h>

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/error.h"

char qn_walk_take(qn_string_walk *walk) {
    char taken = qn_walk_peek(walk);
    walk->at += walk->at < walk->end;
    if (taken != '\r' && taken != '\n')
        return taken;
    walk->at += taken == '\r' && qn_walk_peek(walk) == '\n';
    walk->line++;
    return '\n';
}

bool qn_walk_sees(const qn_string_walk *walk, const char *mark) {
    return qn_starts_with(walk->at, (size_t)(walk->end - walk->at), mark);
}

bool qn_walk_skip(qn_string_walk *walk, const char *mark) {
    bool seen = qn_walk_sees(walk, mark);
    walk->at += seen ? strlen(mark) : 0;
    return seen;
}

bool qn_walk_past(qn_string_walk *walk, const char *mark) {
    while (!qn_walk_skip(walk, mark))
        if (!qn_walk_take(walk))
            return false;
    return true;
}

static uint8_t read_number(qn_string_walk *walk, int base, int most_digits) {
    int value = 0;
    for (int digit; most_digits-- && (digit = qn_hex_value(qn_walk_peek(walk))) >= 0 && digit < base;
         walk->at++)
        value = value * base + digit;
    return (uint8_t)value;
}

uint8_t qn_walk_escape(qn_string_walk *walk, int base) {
    static const char letters[] = "abfnrtv";
    if (qn_is_digit(qn_walk_peek(walk)))
        return read_number(walk, base, 3);
    char c = qn_walk_take(walk);
    if (c == 'x')
        return read_number(walk, 16, 2);
    const char *letter = c ? strchr(letters, c) : NULL;
    return (uint8_t)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : c);
}

void qn_walk_to_line_end(qn_string_walk *walk) {
    while (walk->at < walk->end && *walk->at != '\r' && *walk->at != '\n')
        walk->at++;
}

bool qn_walk_visit(const qn_string_walk *walk, uint32_t line, const void *text, size_t length) {
    qn_found_string found = {walk->file, line, text, length, walk->cell};
    return !length || walk->visitor->visit(walk->visitor->user, &found, walk->error);
}

bool qn_walk_visit_buffer(const qn_string_walk *walk, uint32_t line, const qn_buffer *text) {
    return text->failed ? qn_fail_memory(walk->error)
                        : qn_walk_visit(walk, line, text->bytes.items, text->bytes.count);
}
