/* Jansson keeps no places, so this finds the strings and has it decode their escapes. Game data often has
 * comments and trailing commas, which are let through. */
#include <jansson.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "formats/strings/walk.h"

static void skip_blanks(qn_string_walk *walk) {
    while (walk->at < walk->end) {
        if (qn_walk_sees(walk, "//")) {
            qn_walk_to_line_end(walk);
        } else if (qn_walk_skip(walk, "/*")) {
            qn_walk_past(walk, "*/");
        } else if (strchr(" \t\r\n", *walk->at)) {
            qn_walk_take(walk);
        } else {
            return;
        }
    }
}

static bool visit_literal(const qn_string_walk *walk, uint32_t line, const char *start, size_t length) {
    if (!memchr(start, '\\', length))
        return qn_walk_visit(walk, line, start + 1, length - 2);
    json_error_t fault;
    json_t *string = json_loadb(start, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault);
    if (!string)
        return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line, "bad JSON: %s", fault.text);
    bool visited = qn_walk_visit(walk, line, json_string_value(string), json_string_length(string));
    json_decref(string);
    return visited;
}

static bool read_string(qn_string_walk *walk) {
    const char *start = walk->at++;
    uint32_t line = walk->line;
    for (char c; (c = qn_walk_take(walk)) != '"';)
        if (!c || c == '\n' || (c == '\\' && !qn_walk_take(walk)))
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line, "bad JSON: a string does not end");
    size_t length = (size_t)(walk->at - start);
    skip_blanks(walk);
    return qn_walk_peek(walk) == ':' || visit_literal(walk, line, start, length);
}

/* Of a number, true, false or null. */
static bool is_scalar_byte(char c) {
    return qn_is_digit(c) || strchr("+-.eEtrufalsn", c);
}

bool qn_walk_json(qn_string_walk *walk) {
    ptrdiff_t depth = 0;
    for (skip_blanks(walk); walk->at < walk->end; skip_blanks(walk)) {
        char c = *walk->at;
        if (c == '"') {
            if (!read_string(walk))
                return false;
            continue;
        }
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth < 0 || (!strchr("{}[]:,", c) && !is_scalar_byte(c)))
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, walk->line,
                                   "bad JSON: something stands outside quotation marks");
        walk->at++;
    }
    return !depth || qn_fail_at_line(walk->error, QN_ERROR_FORMAT, walk->line, "bad JSON: it is cut short");
}
