/* The string literals and templates of JavaScript and TypeScript. Comments, regular expressions and the keys
 * of objects are not shown. */
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "formats/strings/walk.h"

/* What the last token says of the next. A slash divides after a value, and otherwise starts a pattern. */
typedef enum position {
    AFTER_OPERATOR,
    AFTER_VALUE,
    AFTER_DOT,
    BEFORE_CONDITION, /* after `if` and its like, whose closing parenthesis ends no value */
    BEFORE_KEY,
} position;

typedef enum bracket {
    PLAIN,
    CONDITION,
    SUBSTITUTION, /* the ${ of a template */
} bracket;

typedef struct lexer {
    qn_string_walk *walk;
    position position;
    QN_ARRAY(uint8_t) open; /* brackets */
    qn_buffer text;
} lexer;

static void skip_blanks_and_comments(qn_string_walk *walk) {
    for (;;) {
        if (qn_walk_sees(walk, "//") || qn_walk_sees(walk, "#!"))
            qn_walk_to_line_end(walk);
        else if (qn_walk_skip(walk, "/*"))
            qn_walk_past(walk, "*/");
        else if (qn_is_space(qn_walk_peek(walk)))
            qn_walk_take(walk);
        else
            return;
    }
}

static void read_escape(qn_string_walk *walk, qn_buffer *text) {
    uint32_t code;
    const char *after = qn_read_numbered_character(walk->at - 1, walk->end, &code);
    char next = qn_walk_peek(walk);
    if (after) {
        walk->at = after;
        qn_append_character(text, code);
    } else if (next == 'u') { /* half of a surrogate pair, or NUL */
        for (int i = 0; i < 5 && (!i || qn_hex_value(qn_walk_peek(walk)) >= 0); i++)
            walk->at++;
    } else if (next == '\r' || next == '\n') {
        qn_walk_take(walk);
    } else if ((uint8_t)next < 0x80 && next != 'a') {
        qn_append_character(text, qn_walk_escape(walk, 8));
    }
}

static bool open_bracket(lexer *in, bracket kind) {
    return qn_array_push(in->walk->context, &in->open, kind, in->walk->error);
}

/* Reads up to the closing `quote`, or in a template up to the next substitution. */
static bool read_string(lexer *in, char quote) {
    qn_string_walk *walk = in->walk;
    uint32_t line = walk->line;
    bool may_be_key = in->position == BEFORE_KEY && quote != '`';
    in->text.bytes.count = 0;
    for (char c; (c = qn_walk_take(walk)) != quote;) {
        if (!c || (c == '\n' && quote != '`'))
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line, "a string does not end");
        if (quote == '`' && c == '$' && qn_walk_skip(walk, "{")) {
            in->position = AFTER_OPERATOR;
            return open_bracket(in, SUBSTITUTION) && qn_walk_visit_buffer(walk, line, &in->text);
        }
        if (c == '\\')
            read_escape(walk, &in->text);
        else
            qn_buffer_append(&in->text, &c, 1);
    }
    in->position = AFTER_VALUE;
    skip_blanks_and_comments(walk);
    return (may_be_key && qn_walk_peek(walk) == ':') || qn_walk_visit_buffer(walk, line, &in->text);
}

static bool skip_pattern(qn_string_walk *walk) {
    uint32_t line = walk->line;
    bool in_class = false;
    for (char c; (c = qn_walk_take(walk)) != '/' || in_class;) {
        if (!c || c == '\n')
            return qn_fail_at_line(walk->error, QN_ERROR_FORMAT, line, "a regular expression does not end");
        if (c == '\\')
            qn_walk_take(walk);
        in_class = c == '[' || (in_class && c != ']');
    }
    return true;
}

static bool is_word_byte(char c) {
    return qn_is_letter(c) || qn_is_digit(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

static position read_word(lexer *in) {
    static const struct {
        const char *word;
        position after;
    } keywords[] = {{"if", BEFORE_CONDITION},   {"for", BEFORE_CONDITION}, {"while", BEFORE_CONDITION},
                    {"await", AFTER_OPERATOR},  {"case", AFTER_OPERATOR},  {"default", AFTER_OPERATOR},
                    {"do", AFTER_OPERATOR},     {"else", AFTER_OPERATOR},  {"in", AFTER_OPERATOR},
                    {"return", AFTER_OPERATOR}, {"throw", AFTER_OPERATOR}, {"typeof", AFTER_OPERATOR},
                    {"void", AFTER_OPERATOR},   {"yield", AFTER_OPERATOR}};
    qn_string_walk *walk = in->walk;
    const char *word = walk->at;
    while (is_word_byte(qn_walk_peek(walk)) || (qn_is_digit(*word) && qn_walk_peek(walk) == '.'))
        walk->at++;
    size_t length = (size_t)(walk->at - word);
    for (size_t i = 0; in->position != AFTER_DOT && i < QN_COUNT(keywords); i++)
        if (strncmp(word, keywords[i].word, length) == 0 && !keywords[i].word[length])
            return keywords[i].after;
    return AFTER_VALUE;
}

static bool read_punctuation(lexer *in) {
    qn_string_walk *walk = in->walk;
    position before = in->position;
    /* These leave a value a value: x++, and TypeScript's x! on the same line. */
    if (qn_walk_skip(walk, "++") || qn_walk_skip(walk, "--") ||
        (before == AFTER_VALUE && !qn_is_space(walk->at[-1]) && qn_walk_skip(walk, "!")))
        return true;
    char c = qn_walk_take(walk);
    if (c == '"' || c == '\'' || c == '`')
        return read_string(in, c);
    if (c == '/' && before != AFTER_VALUE) {
        in->position = AFTER_VALUE;
        return skip_pattern(walk);
    }
    in->position = c == '{' || c == ',' ? BEFORE_KEY
                   : c == ']'           ? AFTER_VALUE
                   : c == '.'           ? AFTER_DOT
                                        : AFTER_OPERATOR;
    if (c == '(' || c == '{')
        return open_bracket(in, c == '(' && before == BEFORE_CONDITION ? CONDITION : PLAIN);
    bracket closed = (c == ')' || c == '}') && in->open.count ? in->open.items[--in->open.count] : PLAIN;
    if (c == ')' && closed != CONDITION)
        in->position = AFTER_VALUE;
    return closed != SUBSTITUTION || read_string(in, '`');
}

/* JSX's text stands between tags, with no quotation marks, so all of such a file counts. */
static bool sees_closing_tag(const qn_string_walk *walk) {
    if (!qn_walk_sees(walk, "</"))
        return false;
    const char *at = walk->at + 2;
    while (at < walk->end && (is_word_byte(*at) || *at == '.'))
        at++;
    return at < walk->end && *at == '>';
}

bool qn_walk_javascript(qn_string_walk *walk) {
    lexer in = {walk, .text.context = walk->context};
    qn_string_walk whole = *walk;
    bool fine = true;
    for (skip_blanks_and_comments(walk); fine && walk->at < walk->end && !sees_closing_tag(walk);
         skip_blanks_and_comments(walk)) {
        if (is_word_byte(*walk->at))
            in.position = read_word(&in);
        else
            fine = read_punctuation(&in);
    }
    qn_array_free(walk->context, &in.open);
    qn_buffer_free(&in.text);
    return fine && (walk->at == walk->end || qn_walk_source(&whole));
}
