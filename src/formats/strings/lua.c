/* The string literals of a Lua script. Comments are not shown, and nor is a key in square brackets. */
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "base/utf8.h"
#include "formats/strings/walk.h"

static void skip_blanks(qn_string_walk *walk) {
    while (qn_is_space(qn_walk_peek(walk)))
        qn_walk_take(walk);
}

/* Moves past a long bracket, such as [==[ or ]==], and returns its length; or else 0. */
static size_t skip_long_bracket(qn_string_walk *walk, char bracket, size_t wanted_length) {
    if (qn_walk_peek(walk) != bracket)
        return 0;
    const char *last = walk->at + 1;
    while (last < walk->end && *last == '=')
        last++;
    size_t length = (size_t)(last + 1 - walk->at);
    if (last == walk->end || *last != bracket || (wanted_length && length != wanted_length))
        return 0;
    walk->at = last + 1;
    return length;
}

static bool read_long(qn_string_walk *walk, size_t bracket_length, qn_buffer *text) {
    uint32_t line = walk->line;
    while (!skip_long_bracket(walk, ']', bracket_length)) {
        char c = qn_walk_take(walk);
        if (!c)
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line,
                                   "a long string or comment does not end");
        qn_buffer_append(text, &c, 1);
    }
    return true;
}

static void read_escape(qn_string_walk *walk, qn_buffer *text) {
    uint32_t code;
    const char *after = qn_read_numbered_character(walk->at - 1, walk->end, &code);
    if (after) {
        walk->at = after;
        qn_append_character(text, code);
    } else if (qn_walk_skip(walk, "z")) {
        skip_blanks(walk);
    } else {
        qn_buffer_append(text, &(uint8_t){qn_walk_escape(walk, 10)}, 1);
    }
}

/* Escaped bytes that spell no character are data, as in the pattern "[\128-\255]". */
static void drop_stray_bytes(qn_buffer *text) {
    uint8_t *bytes = text->bytes.items;
    size_t kept = 0;
    for (size_t at = 0; at < text->bytes.count; at++) {
        size_t valid = qn_utf8_valid_length(bytes + at, text->bytes.count - at);
        memmove(bytes + kept, bytes + at, valid);
        kept += valid;
        at += valid;
    }
    text->bytes.count = kept;
}

static bool read_quoted(qn_string_walk *walk, qn_buffer *text) {
    uint32_t line = walk->line;
    for (char quote = qn_walk_take(walk), c; (c = qn_walk_take(walk)) != quote;) {
        if (!c || c == '\n')
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line, "a string does not end");
        if (c == '\\')
            read_escape(walk, text);
        else
            qn_buffer_append(text, &c, 1);
    }
    drop_stray_bytes(text);
    return true;
}

static bool skip_comment(qn_string_walk *walk, qn_buffer *scratch) {
    size_t bracket_length = skip_long_bracket(walk, '[', 0);
    if (bracket_length)
        return read_long(walk, bracket_length, scratch);
    qn_walk_to_line_end(walk);
    return true;
}

/* `*last` is the last byte of code before this token, and then the token's own. */
static bool read_token(qn_string_walk *walk, char *last, qn_buffer *text) {
    text->bytes.count = 0;
    if (qn_walk_skip(walk, "--"))
        return skip_comment(walk, text);
    uint32_t line = walk->line;
    bool may_be_key = *last == '[';
    *last = *walk->at;
    size_t bracket_length = skip_long_bracket(walk, '[', 0);
    if (!bracket_length && *last != '"' && *last != '\'') {
        walk->at++;
        return true;
    }
    *last = '"';
    if (!(bracket_length ? read_long(walk, bracket_length, text) : read_quoted(walk, text)))
        return false;
    skip_blanks(walk);
    return (may_be_key && qn_walk_peek(walk) == ']') || qn_walk_visit_buffer(walk, line, text);
}

bool qn_walk_lua(qn_string_walk *walk) {
    if (qn_walk_sees(walk, "#"))
        qn_walk_to_line_end(walk);
    qn_buffer text = {.context = walk->context};
    bool fine = true;
    for (char last = 0; fine && (skip_blanks(walk), walk->at < walk->end);)
        fine = read_token(walk, &last, &text);
    qn_buffer_free(&text);
    return fine;
}
