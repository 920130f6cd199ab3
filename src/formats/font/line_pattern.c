#include "formats/font/line_pattern.h"

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/decimal.h"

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
    *item = (qn_pattern_item){.key = key < 0 ? QN_MAX_KEYS : (size_t)key};
    memcpy((char *)&item->spelling + sizeof item->spelling - length, lead, length);
    memset((char *)&item->mask + sizeof item->mask - length, 0xFF, length);
}

QN_ALWAYS_INLINE uint64_t find_equals_16(const char *at) {
    return qn_byte_mask((qn_u8x16)(qn_load16(at) == '='));
}

/* Finding these first lets the items be read side by side, where each would wait for the one before. */
QN_ALWAYS_INLINE uint64_t find_equals(const char *at) {
    return find_equals_16(at) | find_equals_16(at + 16) << 16 | find_equals_16(at + 32) << 32 |
           find_equals_16(at + 48) << 48;
}

/* From the last value to the next line's start. NULL if there is another item on the way. */
QN_ALWAYS_INLINE const char *find_next_line(const char *at, const char *last_window) {
    for (; at <= last_window; at += 16) {
        qn_u8x16 bytes = qn_load16(at);
        uint32_t stops = qn_byte_mask((qn_u8x16)((bytes == '=') | (bytes == '\n') | (bytes == '\r')));
        if (!stops)
            continue;
        at += __builtin_ctz(stops);
        if (*at == '=')
            return NULL;
        do
            at++;
        while (at <= last_window && (uint8_t)*at <= ' ');
        return at;
    }
    return NULL;
}

/* Points `values` at those of this line, and returns the next line, or NULL if this one does not match. */
QN_ALWAYS_INLINE const char *match_line(const qn_line_pattern *pattern, const char *line,
                                        const char *last_window, const char **values) {
    const char *window = line, *value = line;
    uint64_t marks = find_equals(window);
    if ((marks & -marks) != 1ULL << (pattern->first_length - 1))
        return NULL;
    qn_u8x16 differences = {0};
    for (const qn_pattern_item *item = pattern->items, *end = item + pattern->count; item < end; item++) {
        while (QN_UNLIKELY(!marks)) {
            if ((window += WINDOW) > last_window)
                return NULL;
            marks = find_equals(window);
        }
        value = window + (unsigned)__builtin_ctzll(marks) + 1;
        marks &= marks - 1;
        differences |= (qn_load16(value - 16) ^ item->spelling) & item->mask;
        values[item->key] = value;
    }
    return ((qn_u64x2)differences)[0] | ((qn_u64x2)differences)[1] ? NULL
                                                                   : find_next_line(value, last_window);
}

/* A whole number of up to seven digits, and then a blank. Sets bits of `*odd` for anything else. */
QN_ALWAYS_INLINE uint32_t read_unsigned(const char *at, uint64_t *odd) {
    uint64_t digits = qn_read_u64(at) ^ EACH_BYTE('0');
    uint64_t others = ((digits + EACH_BYTE(0x76)) | digits) & EACH_BYTE(0x80);
    unsigned length = (unsigned)__builtin_ctzll(others | 1ULL << 63) / 8;
    *odd |= (uint64_t)((uint8_t)at[length] > ' ') | (others & 0x80);
    digits <<= -length * 8 & 63;
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FFU;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(digits * (10000ULL << 32 | 1) >> 32);
}

QN_ALWAYS_INLINE qn_u32x4 zip_two(const char *const *at) {
    qn_u16x8 a = (qn_u16x8)(qn_u64x2){qn_read_u64(at[0])}, b = (qn_u16x8)(qn_u64x2){qn_read_u64(at[1])};
    return (qn_u32x4)qn_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

/* Takes one more character of eight numbers. A lane stays `reading` until its first that is no digit. */
QN_ALWAYS_INLINE void take_column(qn_u16x8 characters, qn_i16x8 *reading, qn_u16x8 *numbers, qn_i16x8 *odd) {
    qn_i16x8 column = (qn_i16x8)characters;
    qn_i16x8 ended = *reading;
    *reading &= (qn_i16x8)(characters + (0x8000 - '0')) < INT16_MIN + 10;
    *odd |= (ended ^ *reading) & (column > ' ');
    *numbers += (*numbers * 9 + (characters - '0')) & (qn_u16x8)*reading;
}

/* Eight whole numbers at once, each of at most four characters and followed by a
 * blank. Sets lanes of `*odd` for anything else. */
QN_ALWAYS_INLINE qn_i16x8 read_eight(const char *const *at, qn_i16x8 *odd) {
    qn_u32x4 ab = zip_two(at), cd = zip_two(at + 2), ef = zip_two(at + 4), gh = zip_two(at + 6);
    qn_u64x2 early_abcd = (qn_u64x2)qn_shuffle(ab, cd, 0, 4, 1, 5),
             late_abcd = (qn_u64x2)qn_shuffle(ab, cd, 2, 6, 3, 7);
    qn_u64x2 early_efgh = (qn_u64x2)qn_shuffle(ef, gh, 0, 4, 1, 5),
             late_efgh = (qn_u64x2)qn_shuffle(ef, gh, 2, 6, 3, 7);
    /* Each lane now holds two characters of one number. */
    qn_u16x8 first = (qn_u16x8)qn_shuffle(early_abcd, early_efgh, 0, 2);
    qn_u16x8 second = (qn_u16x8)qn_shuffle(early_abcd, early_efgh, 1, 3);
    qn_u16x8 third = (qn_u16x8)qn_shuffle(late_abcd, late_efgh, 0, 2);

    qn_i16x8 negative = (qn_i16x8)(first & 0xFF) == '-';
    qn_u16x8 numbers = ((first & 0xFF) - '0') & ~(qn_u16x8)negative;
    qn_i16x8 reading = ~(qn_i16x8){0};
    *odd |= (qn_i16x8)(numbers + 0x8000) > INT16_MIN + 9;
    take_column(first >> 8, &reading, &numbers, odd);
    *odd |= negative & ~reading;
    take_column(second & 0xFF, &reading, &numbers, odd);
    take_column(second >> 8, &reading, &numbers, odd);
    *odd |= reading & ((qn_i16x8)(third & 0xFF) > ' ');
    return ((qn_i16x8)numbers ^ negative) - negative;
}

/* A decimal and then a blank, in units of `steps`. False for anything else, or a length past the limit. */
static bool read_fraction(const char *at, const char *end, int32_t steps, int32_t *length) {
    double number;
    const char *stop = qn_parse_decimal(at, end, &number);
    if (!stop || stop == end || !qn_is_space(*stop))
        return false;
    *length = qn_pixels_to_steps(qn_bounded_float(number * steps / QN_POSITION_STEPS));
    return *length <= QN_MAX_FONT_STEPS;
}

#define LANE(key) lanes[(key)-QN_CHAR_X]
#define LANE_BITS(key) (3U << 2 * ((key)-QN_CHAR_X))

/* Reads again those of the advance and the offsets that are odd. False if any other lane is. */
QN_NOINLINE static bool mend_fractions(const qn_font_import *in, const char *const *values, const char *end,
                                       uint32_t odd_lanes, qn_glyph_record *glyph) {
    int32_t *lengths[] = {&glyph->advance, &glyph->quad.x, &glyph->quad.y};
    for (int key = QN_CHAR_ADVANCE; key <= QN_CHAR_Y_OFFSET; key++) {
        int32_t steps = key == QN_CHAR_ADVANCE ? in->advance_steps : QN_POSITION_STEPS;
        if (odd_lanes & LANE_BITS(key) &&
            !read_fraction(values[key], end, steps, lengths[key - QN_CHAR_ADVANCE]))
            return false;
        odd_lanes &= ~LANE_BITS(key);
    }
    return !odd_lanes;
}

QN_ALWAYS_INLINE bool add_plain_glyph(qn_font_import *in, const char *const *values, const char *end) {
    qn_i16x8 odd_lanes = {0};
    uint64_t odd = 0;
    qn_i16x8 lanes = read_eight(values + QN_CHAR_X, &odd_lanes);
    odd_lanes |= lanes < (qn_i16x8){0, 0, 0, 0, INT16_MIN, INT16_MIN, INT16_MIN, 0};
    uint32_t code = read_unsigned(values[QN_CHAR_ID], &odd),
             channels = read_unsigned(values[QN_CHAR_CHANNELS], &odd);
    if (odd || LANE(QN_CHAR_PAGE) >= QN_MAX_PAGES || channels > UINT8_MAX)
        return false;
    qn_font_builder *builder = &in->builder;
    size_t count = builder->glyphs.count;
    qn_glyph_record *glyph = &builder->glyphs.items[count];
    uint64_t rect = ((qn_u64x2)lanes)[0] * QN_TEXEL_STEPS;
    builder->codes.items[count] = code;
    glyph->quad.x = LANE(QN_CHAR_X_OFFSET) * QN_POSITION_STEPS;
    glyph->quad.y = LANE(QN_CHAR_Y_OFFSET) * QN_POSITION_STEPS;
    memcpy((uint8_t *)&glyph->quad + offsetof(qn_instance, u), &rect, sizeof rect);
    glyph->advance = LANE(QN_CHAR_ADVANCE) * in->advance_steps;
    glyph->texture = (uint16_t)LANE(QN_CHAR_PAGE);
    glyph->channels = (uint8_t)channels;
    glyph->flags = 0;
    uint32_t odd_bits = qn_byte_mask((qn_u8x16)odd_lanes);
    if (QN_UNLIKELY(odd_bits) && !mend_fractions(in, values, end, odd_bits, glyph))
        return false;
    builder->codes.count = builder->glyphs.count = count + 1;
    return true;
}

QN_ALWAYS_INLINE bool add_plain_pair(qn_font_import *in, const char *const *values, const char *end) {
    uint64_t odd = 0, odd_amount = 0;
    bool negative = *values[QN_KERNING_AMOUNT] == '-';
    uint32_t first = read_unsigned(values[QN_KERNING_FIRST], &odd),
             second = read_unsigned(values[QN_KERNING_SECOND], &odd);
    int32_t amount = (int32_t)read_unsigned(values[QN_KERNING_AMOUNT] + negative, &odd_amount);
    if (odd)
        return false;
    if (!odd_amount && amount <= QN_MAX_FONT_PIXELS)
        amount = (negative ? -amount : amount) * in->advance_steps;
    else if (!read_fraction(values[QN_KERNING_AMOUNT], end, in->advance_steps, &amount))
        return false;
    in->builder.pairs.items[in->builder.pairs.count++] = (qn_pair_record){first, second, amount};
    return true;
}

/* For fractional rectangles, and whatever else the two above turn down. */
static bool add_decimals(qn_font_import *in, const qn_line_pattern *pattern, const char *const *values,
                         const char *end) {
    qn_bmfont_record record = {.tag = pattern->tag};
    for (size_t i = 0; i < pattern->count; i++) {
        size_t key = pattern->items[i].key;
        if (key == QN_MAX_KEYS)
            continue;
        double number;
        const char *stop = qn_parse_decimal(values[key], end, &number);
        if (!stop || stop == end || !qn_is_space(*stop))
            return false;
        qn_bmfont_set_number(&record, (int)key, number);
    }
    return qn_bmfont_take(in, &record, NULL);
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
    static const char absent[8] = "0";
    const char *values[QN_MAX_KEYS + 1];
    for (size_t i = 0; i < QN_COUNT(values); i++)
        values[i] = absent;
    for (const char *last_window = end - MARGIN; room && at <= last_window; room--) {
        const char *next = match_line(pattern, at, last_window, values);
        if (!next || !((glyphs ? add_plain_glyph(in, values, next) : add_plain_pair(in, values, next)) ||
                       add_decimals(in, pattern, values, next)))
            break;
        at = next;
    }
    return at;
}
