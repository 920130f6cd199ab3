#include "base/utf8.h"

#include "base/bytes.h"

qn_decoded qn_utf8_decode_multibyte(const uint8_t *at, const uint8_t *end) {
    uint8_t lead = at[0];
    if (lead < 0xC2 || lead > 0xF4)
        return (qn_decoded){QN_REPLACEMENT_CODE, 1};
    uint32_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = lead & (0x7FU >> size);
    /* The second byte's range excludes overlong forms, surrogates and codes past U+10FFFF. */
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (uint32_t i = 1; i < size; i++) {
        if (at + i == end || at[i] < low || at[i] > high)
            return (qn_decoded){QN_REPLACEMENT_CODE, i};
        code = code << 6 | (at[i] & 0x3FU);
        low = 0x80;
        high = 0xBF;
    }
    return (qn_decoded){code, size};
}

size_t qn_utf8_encode(uint32_t code, char *out) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (code > QN_LAST_CODE || (code >= 0xD800 && code <= 0xDFFF))
        code = QN_REPLACEMENT_CODE;
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(leads[size] | code);
    return size;
}

size_t qn_utf8_valid_length(const void *text, size_t size) {
    const uint8_t *bytes = text;
    size_t at = 0;
    while (at < size) {
        qn_decoded next = qn_utf8_decode(bytes + at, bytes + size);
        if (next.code == QN_REPLACEMENT_CODE && !qn_starts_with(bytes + at, size - at, "\xEF\xBF\xBD"))
            break;
        at += next.size;
    }
    return at;
}
