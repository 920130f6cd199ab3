#include "outline/icu.h"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/utf16.h>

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

bool qn_icu_bidi_levels(qn_context *context, const uint32_t *codes, size_t count, uint8_t *levels,
                        bool *right_to_left, qn_error *error) {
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

bool qn_icu_word_starts(qn_context *context, const uint32_t *codes, size_t count, uint8_t *starts,
                        qn_error *error) {
    utf16 text = encode(context, codes, count, error);
    if (!text.units)
        return false;
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *breaks = ubrk_open(UBRK_LINE, "", text.units, text.length, &status);
    int32_t next = 0;
    int32_t unit = 0;
    for (size_t i = 0; U_SUCCESS(status) && i < count; i++) {
        starts[i] = unit == next;
        if (starts[i])
            next = ubrk_next(breaks);
        unit += U16_LENGTH(codes[i]);
    }
    ubrk_close(breaks);
    qn_free(context, text.units);
    return check(status, "find the text's words", error);
}
