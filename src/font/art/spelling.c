#include "font/art/spelling.h"

#include <string.h>

#include "base/ascii.h"
#include "base/utf8.h"

/* With this many names, what they share may end within a word or number: num20 to num29, fonta to fontz. */
#define MANY_NAMES 10
#define LONGEST_SPELLING 12

/* Each character, and then the words for it in English and pinyin. */
static const char *const words[] = {
    ". dot period point fullstop dian",
    ", comma douhao",
    ": colon maohao",
    "; semicolon",
    "+ plus add jia",
    "- minus dash hyphen sub jian",
    "× times multiply cheng",
    "= equal equals",
    "/ slash xiegang",
    "\\ backslash",
    "% percent baifenhao",
    "? question wenhao",
    "! exclamation exclaim tanhao",
    "* asterisk star",
    "\" quote doublequote",
    "' apostrophe",
    "< less lt",
    "> greater gt",
    "| bar pipe",
    "_ underscore",
    "# hash",
    "$ dollar",
    "& ampersand",
    "@ at",
    "~ tilde",
    "^ caret",
    "( lparen",
    ") rparen",
    "  space blank",
    "万 wan",
    "亿 yi",
    "0 zero",
    "1 one",
    "2 two",
    "3 three",
    "4 four",
    "5 five",
    "6 six",
    "7 seven",
    "8 eight",
    "9 nine",
};

qn_stem qn_stem_of(const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", "_png"};
    size_t length = strlen(name);
    for (size_t i = 0; i < QN_COUNT(extensions); i++) {
        size_t size = strlen(extensions[i]);
        if (length > size && qn_spells(name + length - size, size, extensions[i]))
            return (qn_stem){name, length - size};
    }
    return (qn_stem){name, length};
}

static qn_decoded first_character(const char *text, size_t length) {
    return qn_utf8_decode((const uint8_t *)text, (const uint8_t *)text + length);
}

static bool spelled_word(qn_stem spelling, uint32_t *code) {
    char word[LONGEST_SPELLING + 1] = {0};
    memcpy(word, spelling.text, spelling.length);
    for (size_t i = 0; i < QN_COUNT(words); i++) {
        qn_decoded character = first_character(words[i], strlen(words[i]));
        for (const char *at = words[i] + character.size; *at; at += strcspn(at, " ")) {
            at++;
            if (qn_spells(at, strcspn(at, " "), word)) {
                *code = character.code;
                return true;
            }
        }
    }
    return false;
}

static bool spelled_code(qn_stem spelling, uint32_t *code) {
    static const char *const leads[] = {"U+", "uni", "u", "0x"};
    for (size_t i = 0; i < QN_COUNT(leads); i++) {
        size_t at = strlen(leads[i]), fewest_digits = leads[i][0] == '0' ? 2 : 4;
        if (spelling.length < at + fewest_digits || !qn_spells(spelling.text, at, leads[i]))
            continue;
        for (*code = 0; at < spelling.length && qn_hex_value(spelling.text[at]) >= 0 && *code <= QN_LAST_CODE;
             at++)
            *code = *code * 16 + (uint32_t)qn_hex_value(spelling.text[at]);
        if (at == spelling.length && *code <= QN_LAST_CODE)
            return true;
    }
    return false;
}

bool qn_spelled_character(qn_stem spelling, uint32_t *code) {
    if (!spelling.length || spelling.length > LONGEST_SPELLING)
        return false;
    size_t zeros = 0;
    while (zeros + 1 < spelling.length && spelling.text[zeros] == '0' &&
           qn_is_digit(spelling.text[zeros + 1]))
        zeros++;
    qn_decoded character = first_character(spelling.text + zeros, spelling.length - zeros);
    *code = character.code;
    if (zeros + character.size == spelling.length)
        return character.code != QN_REPLACEMENT_CODE;
    return spelled_word(spelling, code) || spelled_code(spelling, code);
}

qn_stem qn_strip_affixes(qn_stem stem, const qn_affixes *affixes) {
    qn_stem prefix = affixes->prefix, suffix = affixes->suffix;
    if (stem.length <= prefix.length + suffix.length || memcmp(stem.text, prefix.text, prefix.length) != 0 ||
        memcmp(stem.text + stem.length - suffix.length, suffix.text, suffix.length) != 0)
        return (qn_stem){stem.text, 0};
    return (qn_stem){stem.text + prefix.length, stem.length - prefix.length - suffix.length};
}

static bool splits_word(const char *at) {
    return (qn_is_digit(at[-1]) && qn_is_digit(at[0])) || (qn_is_letter(at[-1]) && qn_is_letter(at[0]));
}

static size_t count_spelled(const qn_stem *stems, size_t count, const qn_affixes *affixes) {
    size_t spelled = 0;
    uint32_t code;
    for (size_t i = 0; i < count; i++)
        spelled += qn_spelled_character(qn_strip_affixes(stems[i], affixes), &code);
    return spelled;
}

typedef struct search {
    const qn_stem *stems;
    size_t count, least_prefix;
    qn_affixes best;
    size_t best_score;
} search;

/* Tries each prefix under which `sample` spells a character that stops at `end`, the shortest first. */
static void try_prefixes(search *state, qn_stem sample, size_t end) {
    size_t first = QN_MAX(state->least_prefix, end - QN_MIN(end, LONGEST_SPELLING));
    for (size_t start = first; start < end && state->best_score < state->count; start++) {
        uint32_t code;
        if (!qn_spelled_character((qn_stem){sample.text + start, end - start}, &code))
            continue;
        qn_affixes affixes = {{sample.text, start}, {sample.text + end, sample.length - end}};
        size_t score = count_spelled(state->stems, state->count, &affixes);
        bool splits = start > state->least_prefix && splits_word(sample.text + start);
        if (score > state->best_score &&
            (!splits || score >= QN_MAX(MANY_NAMES, state->count - state->count / 8))) {
            state->best = affixes;
            state->best_score = score;
        }
    }
}

qn_affixes qn_find_affixes(const qn_stem *stems, size_t count, size_t least_prefix) {
    search state = {stems, count, least_prefix,
                    .best = {{stems[0].text, QN_MIN(least_prefix, stems[0].length)}, {"", 0}}};
    /* A stray file or two cannot be all of these samples, so the error will name the stray. */
    const size_t samples[] = {count / 2, 0, count - 1, count / 4};
    for (size_t i = 0; i < QN_COUNT(samples); i++) {
        qn_stem sample = stems[samples[i]];
        for (size_t end = sample.length; end > 0; end--)
            if (end == sample.length || strchr("_-@ ", sample.text[end]))
                try_prefixes(&state, sample, end);
    }
    return state.best;
}

bool qn_is_among(uint32_t code, const char *characters) {
    char character[5] = {0};
    qn_utf8_encode(code, character);
    return code && strstr(characters, character);
}
