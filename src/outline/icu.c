#include "outline/icu.h"

#include <string.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "base/context.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct utf16 {
    UChar *units;
    int32_t length;
} utf16;

static utf16 encode(qn_context *context, const uint32_t *codes, size_t count, qn_error *error) {
    utf16 text = {qn_alloc(context, count, 2 * sizeof(UChar), error), 0};
    for (size_t i = 0; text.units && i < count; i++)
        U16_APPEND_UNSAFE(text.units, text.length, codes[i]);
    return text;
}

static bool check(UErrorCode status, const char *job, qn_error *error) {
    return U_SUCCESS(status) ||
           qn_fail(error, status == U_MEMORY_ALLOCATION_ERROR ? QN_ERROR_MEMORY : QN_ERROR_UNSUPPORTED,
                   "ICU could not %s: %s", job, u_errorName(status));
}

enum {
    LEFTWARD = 1,
    RIGHTWARD = 2,
    BRACKET = 4
};

/* Most paragraphs have only letters, marks and neutrals, and then rules W1, N1 and N2 of UAX #9 are all that
 * apply. That takes a fraction of the time of opening a UBiDi. False for any other paragraph. */
static bool find_simple_levels(const uint32_t *codes, size_t count, uint8_t *levels, bool *right_to_left) {
    const uint32_t neutrals = U_MASK(U_WHITE_SPACE_NEUTRAL) | U_MASK(U_OTHER_NEUTRAL) |
                              U_MASK(U_COMMON_NUMBER_SEPARATOR) | U_MASK(U_EUROPEAN_NUMBER_SEPARATOR) |
                              U_MASK(U_EUROPEAN_NUMBER_TERMINATOR) | U_MASK(U_DIR_NON_SPACING_MARK);
    uint8_t paragraph = 0;
    uint8_t last = 0; /* the direction of the last letter */
    uint8_t seen = 0;
    size_t settled = 0; /* neutrals from here on wait for the next letter */
    for (size_t i = 0; i < count; i++) {
        if (codes[i] == ' ')
            continue;
        /* The letters of Arabic need no look-up. */
        UCharDirection type =
            codes[i] - 0x620 < 0x2B ? U_RIGHT_TO_LEFT_ARABIC : u_charDirection((UChar32)codes[i]);
        uint8_t now = type == U_LEFT_TO_RIGHT                                     ? RIGHTWARD
                      : type == U_RIGHT_TO_LEFT || type == U_RIGHT_TO_LEFT_ARABIC ? LEFTWARD
                      : type == U_DIR_NON_SPACING_MARK && settled == i            ? last
                                                                                  : 0;
        if (!now) {
            if (!(U_MASK(type) & neutrals))
                return false;
            if (type == U_OTHER_NEUTRAL && u_isMirrored((UChar32)codes[i]))
                seen |= BRACKET;
            continue;
        }
        paragraph = paragraph ? paragraph : now;
        uint8_t level = now == LEFTWARD ? 1 : paragraph == LEFTWARD ? 2 : 0;
        while (settled < i)
            levels[settled++] = now == last ? level : paragraph == LEFTWARD;
        levels[settled++] = level;
        seen |= last = now;
    }
    *right_to_left = paragraph == LEFTWARD;
    memset(levels + settled, *right_to_left, count - settled);
    return seen != (LEFTWARD | RIGHTWARD | BRACKET);
}

bool qn_icu_bidi_levels(qn_context *context, const uint32_t *codes, size_t count, uint8_t *levels,
                        bool *right_to_left, qn_error *error) {
    if (find_simple_levels(codes, count, levels, right_to_left))
        return true;
    utf16 text = encode(context, codes, count, error);
    if (!text.units)
        return false;
    UErrorCode status = U_ZERO_ERROR;
    UBiDi *bidi = ubidi_openSized(text.length, 0, &status);
    ubidi_setPara(bidi, text.units, text.length, UBIDI_DEFAULT_LTR, NULL, &status);
    const UBiDiLevel *found = ubidi_getLevels(bidi, &status);
    for (size_t i = 0; U_SUCCESS(status) && i < count; i++) {
        levels[i] = *found;
        found += U16_LENGTH(codes[i]);
    }
    *right_to_left = ubidi_getParaLevel(bidi) & 1;
    ubidi_close(bidi);
    qn_free(context, text.units);
    return check(status, "order the text", error);
}

static void close_iterator(void *iterator) {
    ubrk_close(iterator);
}

/* Opening an iterator costs more than using it, so the context keeps one. A thread that finds it taken opens
 * another. */
bool qn_icu_word_starts(qn_context *context, const uint32_t *codes, size_t count, uint8_t *starts,
                        qn_error *error) {
    utf16 text = encode(context, codes, count, error);
    if (!text.units)
        return false;
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *breaks = atomic_exchange(&context->break_iterator, NULL);
    if (breaks)
        ubrk_setText(breaks, text.units, text.length, &status);
    else
        breaks = ubrk_open(UBRK_LINE, "", text.units, text.length, &status);
    int32_t next = 0;
    int32_t unit = 0;
    for (size_t i = 0; U_SUCCESS(status) && i < count; i++) {
        starts[i] = unit == next;
        if (starts[i])
            next = ubrk_next(breaks);
        unit += U16_LENGTH(codes[i]);
    }
    context->close_break_iterator = close_iterator;
    ubrk_close(U_SUCCESS(status) ? atomic_exchange(&context->break_iterator, breaks) : breaks);
    qn_free(context, text.units);
    /* An ICU that was built without its dictionaries finds no words, and the text is shown all the same. */
    return status != U_MEMORY_ALLOCATION_ERROR || check(status, "find the text's words", error);
}
