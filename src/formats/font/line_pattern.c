#include "formats/font/line_pattern.h"

#include "base/ascii.h"
#include "base/bytes.h"

/* Lines are searched in windows of 64 bytes, and this much must remain to search one. */
#define WINDOW 64
#define MARGIN (WINDOW + 16)

#define EACH_BYTE(value) (0x0101010101010101U * (value))

void qn_pattern_add(qn_line_pattern *pattern, const char *lead, size_t length, int key) {
    if (length > sizeof(qn_u8x16) || pattern->count >= QN_MAX_PATTERN_ITEMS) {
        pattern->count = QN_MAX_PATTERN_ITEMS + 1;
        return;
    }
    if (!pattern->count)
        pattern->first_length = length;
    qn_pattern_item *item = &pattern->items[pattern->count++];
    *item = (qn_pattern_item){.key = key};
    memcpy((char *)&item->spelling + sizeof item->spelling - length, lead, length);
    memset((char *)&item->mask + sizeof item->mask - length, 0xFF, length);
}

QN_ALWAYS_INLINE uint64_t find_marks_16(const char *at) {
    qn_u8x16 bytes = qn_load16(at);
    return qn_byte_mask((qn_u8x16)((bytes == '=') | (bytes == '\n') | (bytes == '\r')));
}

/* A bit for each "=" and line end. Finding these first lets the items be read side by side. */
QN_ALWAYS_INLINE uint64_t find_marks(const char *at) {
    return find_marks_16(at) | find_marks_16(at + 16) << 16 | find_marks_16(at + 32) << 32 |
           find_marks_16(at + 48) << 48;
}

/* A whole number of up to seven bytes, and then a blank. Sets bits of `*odd` for anything else. */
QN_ALWAYS_INLINE int32_t read_whole(const char *at, uint64_t *odd) {
    uint64_t negative = *at == '-';
    at += negative;
    uint64_t digits = qn_read_u64(at) ^ EACH_BYTE('0');
    uint64_t others = ((digits + EACH_BYTE(0x76)) | digits) & EACH_BYTE(0x80);
    unsigned length = (unsigned)__builtin_ctzll(others | 1ULL << 63) / 8;
    *odd |= (uint64_t)((uint8_t)at[length] > ' ') | (others & 0x80);
    digits <<= -length * 8 & 63;
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FFU;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFFU;
    digits = digits * (10000ULL << 32 | 1) >> 32;
    return (int32_t)((digits ^ -negative) + negative);
}

/* Returns the start of the next line, or NULL if this one does not match. */
QN_ALWAYS_INLINE const char *match_line(const qn_line_pattern *pattern, const char *line,
                                        const char *last_window, int32_t *values) {
    const qn_pattern_item *item = pattern->items, *items_end = item + pattern->count;
    const char *window = line, *mark;
    uint64_t marks = find_marks(window), odd = 0;
    if ((marks & -marks) != 1ULL << (pattern->first_length - 1))
        return NULL;
    qn_u8x16 differences = {0};
    for (;; item++) {
        while (!marks) {
            if ((window += WINDOW) > last_window)
                return NULL;
            marks = find_marks(window);
        }
        mark = window + __builtin_ctzll(marks);
        marks &= marks - 1;
        if (item == items_end)
            break;
        differences |= (qn_load16(mark - 15) ^ item->spelling) & item->mask;
        if (item->key >= 0)
            values[item->key] = read_whole(mark + 1, &odd);
    }
    if (odd | ((qn_u64x2)differences)[0] | ((qn_u64x2)differences)[1] || *mark == '=')
        return NULL;
    do
        mark++;
    while (mark < last_window && qn_is_space(*mark));
    return mark;
}

static bool within(int32_t value, int32_t most) {
    return (uint32_t)(value + most) <= (uint32_t)(2 * most);
}

QN_ALWAYS_INLINE bool add_glyph(qn_font_import *in, const int32_t *v) {
    qn_font_builder *builder = &in->builder;
    size_t count = builder->glyphs.count;
    if ((uint32_t)(v[QN_CHAR_X] | v[QN_CHAR_Y] | v[QN_CHAR_WIDTH] | v[QN_CHAR_HEIGHT]) >= QN_MAX_IMAGE_SIDE ||
        !within(v[QN_CHAR_X_OFFSET], QN_MAX_FONT_PIXELS) ||
        !within(v[QN_CHAR_Y_OFFSET], QN_MAX_FONT_PIXELS) || !within(v[QN_CHAR_ADVANCE], QN_MAX_FONT_PIXELS) ||
        (uint32_t)v[QN_CHAR_PAGE] >= QN_MAX_PAGES || (uint32_t)v[QN_CHAR_CHANNELS] > UINT8_MAX)
        return false;
    builder->codes.items[count] = (uint32_t)v[QN_CHAR_ID];
    builder->glyphs.items[count] = (qn_glyph_record){
        .quad = {v[QN_CHAR_X_OFFSET] * QN_POSITION_STEPS, v[QN_CHAR_Y_OFFSET] * QN_POSITION_STEPS,
                 (uint16_t)(v[QN_CHAR_X] * QN_TEXEL_STEPS), (uint16_t)(v[QN_CHAR_Y] * QN_TEXEL_STEPS),
                 (uint16_t)(v[QN_CHAR_WIDTH] * QN_TEXEL_STEPS),
                 (uint16_t)(v[QN_CHAR_HEIGHT] * QN_TEXEL_STEPS)},
        .advance = v[QN_CHAR_ADVANCE] * in->advance_steps,
        .texture = (uint16_t)v[QN_CHAR_PAGE],
        .channels = (uint8_t)v[QN_CHAR_CHANNELS],
    };
    builder->codes.count = builder->glyphs.count = count + 1;
    return true;
}

QN_ALWAYS_INLINE bool add_pair(qn_font_import *in, const int32_t *v) {
    if (!within(v[QN_KERNING_AMOUNT], QN_MAX_FONT_PIXELS))
        return false;
    in->builder.pairs.items[in->builder.pairs.count++] =
        (qn_pair_record){(uint32_t)v[QN_KERNING_FIRST], (uint32_t)v[QN_KERNING_SECOND],
                         v[QN_KERNING_AMOUNT] * in->advance_steps};
    return true;
}

const char *qn_read_matching_lines(qn_font_import *in, const qn_line_pattern *pattern, const char *at,
                                   const char *end) {
    if (pattern->count > QN_MAX_PATTERN_ITEMS || end - at < MARGIN)
        return at;
    const qn_font_builder *builder = &in->builder;
    bool glyphs = pattern->tag == QN_TAG_CHAR;
    size_t room = glyphs ? QN_MIN(QN_MIN(builder->codes.capacity, builder->glyphs.capacity), QN_MAX_GLYPHS) -
                               builder->glyphs.count
                         : QN_MIN(builder->pairs.capacity, QN_MAX_KERNING_PAIRS) - builder->pairs.count;
    int32_t values[QN_MAX_KEYS] = {0};
    for (const char *last_window = end - MARGIN; room && at <= last_window; room--) {
        const char *next = match_line(pattern, at, last_window, values);
        if (!next || !(glyphs ? add_glyph(in, values) : add_pair(in, values)))
            break;
        at = next;
    }
    return at;
}
