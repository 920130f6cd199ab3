#include "formats/font/bmfont.h"

#include <math.h>
#include <string.h>

#include "base/ascii.h"
#include "base/decimal.h"
#include "base/error.h"

enum {
    PAGE_FILE,
    PAGE_ID
};
enum {
    LINE_HEIGHT,
    BASE,
    PAGE_WIDTH,
    PAGE_HEIGHT,
    PACKED,
    FRACTION_BITS,
    RED_CONTENT,
    GREEN_CONTENT,
    BLUE_CONTENT,
    ALPHA_CONTENT
};
enum {
    FIELD_TYPE,
    FIELD_RANGE
};
enum {
    LIST_COUNT
};
enum {
    FACE,
    CHARSET,
    PADDING,
    SPACING,
    SIZE,
    BOLD,
    ITALIC,
    SMOOTH,
    UNICODE_IDS,
    STRETCH,
    SUPERSAMPLING,
    OUTLINE
};

static const struct {
    char name[14];
    uint8_t texts, required; /* so many of its first keys are text, and so many must be given */
    char keys[QN_MAX_KEYS][14];
} tags[] = {
    [QN_TAG_CHAR] = {"char",
                     0,
                     6,
                     {"id", "x", "y", "width", "height", "xadvance", "xoffset", "yoffset", "page", "chnl",
                      "img"}},
    [QN_TAG_KERNING] = {"kerning", 0, 3, {"first", "second", "amount"}},
    [QN_TAG_PAGE] = {"page", 1, 0, {"file", "id"}},
    [QN_TAG_COMMON] = {"common",
                       0,
                       0,
                       {"lineHeight", "base", "scaleW", "scaleH", "packed", "xFpBits", "redChnl", "greenChnl",
                        "blueChnl", "alphaChnl"}},
    [QN_TAG_FIELD] = {"distanceField", 1, 0, {"fieldType", "distanceRange"}},
    [QN_TAG_CHARS] = {"chars", 0, 0, {"count"}},
    [QN_TAG_KERNINGS] = {"kernings", 0, 0, {"count"}},
    [QN_TAG_INFO] = {"info",
                     4,
                     0,
                     {"face", "charset", "padding", "spacing", "size", "bold", "italic", "smooth", "unicode",
                      "stretchH", "aa", "outline"}},
};

qn_bmfont_tag qn_bmfont_find_tag(const char *name, size_t length) {
    qn_bmfont_tag tag = 0;
    while (tag < QN_TAG_UNKNOWN && !qn_spells(name, length, tags[tag].name))
        tag++;
    return tag;
}

int qn_bmfont_find_key(qn_bmfont_tag tag, const char *name, size_t length) {
    if (!length || length >= sizeof tags[tag].keys[0])
        return -1;
    for (int key = 0; key < QN_MAX_KEYS; key++) {
        const char *known = tags[tag].keys[key];
        if (!known[length] && known[length - 1] && qn_spells(name, length, known))
            return key;
    }
    return -1;
}

bool qn_bmfont_key_is_text(qn_bmfont_tag tag, int key) {
    return key < tags[tag].texts;
}

/* Drawing does without the rest. */
static bool must_be_number(qn_bmfont_tag tag, int key) {
    return tag == QN_TAG_COMMON ? key <= BASE
                                : tag != QN_TAG_INFO && tag != QN_TAG_CHARS && tag != QN_TAG_KERNINGS;
}

bool qn_bmfont_set_text(qn_bmfont_record *record, int key, const char *text, size_t length, qn_error *error) {
    if (qn_bmfont_key_is_text(record->tag, key)) {
        record->texts[key] = (qn_bmfont_text){text, length};
        record->given |= 1U << key;
        return true;
    }
    const char *end = text + length;
    while (text < end && qn_is_space(*text))
        text++;
    while (text < end && qn_is_space(end[-1]))
        end--;
    double number = 0;
    if (qn_parse_decimal(text, end, &number) == end || (record->tag == QN_TAG_CHAR && key == QN_CHAR_IMAGE))
        qn_bmfont_set_number(record, key, number);
    else if (text < end && must_be_number(record->tag, key))
        return qn_fail(error, QN_ERROR_FORMAT, "%s is \"%.*s\", which is not a number",
                       tags[record->tag].keys[key], (int)QN_MIN(end - text, 24), text);
    return true;
}

static bool is_given(const qn_bmfont_record *record, int key) {
    return record->given >> key & 1;
}

/* -1 and 4294967295 are the same id. */
static bool read_id(const qn_bmfont_record *record, int key, uint32_t *id, qn_error *error) {
    double number = record->numbers[key];
    if (!(number >= INT32_MIN && number <= UINT32_MAX) || number != (double)(int64_t)number)
        return qn_fail(error, QN_ERROR_FORMAT, "%s is not a whole number of 32 bits",
                       tags[record->tag].keys[key]);
    *id = (uint32_t)(int64_t)number;
    return true;
}

static bool take_char(qn_font_import *in, const qn_bmfont_record *record, qn_error *error) {
    const double *n = record->numbers;
    qn_glyph glyph = {
        .rect = {qn_bounded_float(n[QN_CHAR_X]), qn_bounded_float(n[QN_CHAR_Y]),
                 qn_bounded_float(n[QN_CHAR_WIDTH]), qn_bounded_float(n[QN_CHAR_HEIGHT])},
        .offset = {qn_bounded_float(n[QN_CHAR_X_OFFSET]), qn_bounded_float(n[QN_CHAR_Y_OFFSET])},
        .advance = qn_bounded_float(n[QN_CHAR_ADVANCE] * in->advance_steps / QN_POSITION_STEPS),
        .channels = (uint8_t)qn_whole_within(n[QN_CHAR_CHANNELS], 0, UINT8_MAX),
    };
    return read_id(record, QN_CHAR_ID, &glyph.code, error) &&
           read_id(record, QN_CHAR_PAGE, &glyph.page, error) && qn_import_glyph(in, glyph, error);
}

static bool take_kerning(qn_font_import *in, const qn_bmfont_record *record, qn_error *error) {
    uint32_t first, second;
    float amount =
        qn_bounded_float(record->numbers[QN_KERNING_AMOUNT] * in->advance_steps / QN_POSITION_STEPS);
    return read_id(record, QN_KERNING_FIRST, &first, error) &&
           read_id(record, QN_KERNING_SECOND, &second, error) &&
           qn_builder_add_pair(&in->builder, first, second, qn_pixels_to_steps(amount), error);
}

static bool take_page(qn_font_import *in, const qn_bmfont_record *record, qn_error *error) {
    uint32_t page = (uint32_t)in->builder.pages.count;
    const qn_bmfont_text *file = &record->texts[PAGE_FILE];
    return (!is_given(record, PAGE_ID) || read_id(record, PAGE_ID, &page, error)) &&
           qn_builder_name_page(&in->builder, page, file->start, file->length, error);
}

static void take_common(qn_font_import *in, const qn_bmfont_record *record) {
    const double *n = record->numbers;
    qn_font_facts *facts = &in->builder.facts;
    facts->line_height = qn_pixels_to_steps(n[LINE_HEIGHT]);
    facts->base = qn_pixels_to_steps(n[BASE]);
    facts->page_width = (uint16_t)qn_whole_within(n[PAGE_WIDTH], 0, UINT16_MAX);
    facts->page_height = (uint16_t)qn_whole_within(n[PAGE_HEIGHT], 0, UINT16_MAX);
    facts->packed = n[PACKED] != 0;
    in->has_base = is_given(record, BASE);
    in->has_contents = is_given(record, ALPHA_CONTENT);
    in->advance_steps = QN_POSITION_STEPS >> qn_whole_within(n[FRACTION_BITS], 0, 8);
    for (int i = 0; i < 4; i++)
        facts->contents[i] = (uint8_t)qn_whole_within(n[RED_CONTENT + i], 0, QN_CHANNEL_ONE);
}

static void read_list(qn_bmfont_text text, int16_t *values, size_t count) {
    const char *at = text.start, *end = text.length ? at + text.length : at;
    for (size_t i = 0; at && i < count; i++) {
        while (at < end && (*at == ',' || qn_is_space(*at)))
            at++;
        double number;
        if ((at = qn_parse_decimal(at, end, &number)))
            values[i] = (int16_t)qn_whole_within(number, INT16_MIN, INT16_MAX);
    }
}

static bool take_info(qn_font_import *in, const qn_bmfont_record *record, qn_error *error) {
    const double *n = record->numbers;
    qn_font_facts *facts = &in->builder.facts;
    facts->size = qn_pixels_to_steps(fabs(n[SIZE]));
    facts->style = (uint8_t)((n[BOLD] != 0 ? QN_STYLE_BOLD : 0) | (n[ITALIC] != 0 ? QN_STYLE_ITALIC : 0) |
                             (n[SMOOTH] != 0 ? QN_STYLE_SMOOTH : 0));
    facts->stretch = (uint16_t)qn_whole_within(n[STRETCH], 0, UINT16_MAX);
    facts->supersampling = (uint8_t)qn_whole_within(n[SUPERSAMPLING], 0, UINT8_MAX);
    facts->outline = (uint16_t)qn_whole_within(n[OUTLINE], 0, UINT16_MAX);
    read_list(record->texts[PADDING], facts->padding, QN_COUNT(facts->padding));
    read_list(record->texts[SPACING], facts->spacing, QN_COUNT(facts->spacing));
    if (is_given(record, UNICODE_IDS) && n[UNICODE_IDS] == 0)
        in->code_page = qn_code_page_by_name(record->texts[CHARSET].start, record->texts[CHARSET].length);
    return qn_builder_set_face(&in->builder, record->texts[FACE].start, record->texts[FACE].length, error);
}

bool qn_import_field(qn_font_import *in, const char *type, size_t length, double range, qn_error *error) {
    qn_font_facts *facts = &in->builder.facts;
    if (qn_spells(type, length, "sdf") || qn_spells(type, length, "psdf"))
        facts->field = QN_FIELD_SDF;
    else if (qn_spells(type, length, "msdf") || qn_spells(type, length, "mtsdf"))
        facts->field = QN_FIELD_MSDF;
    else
        return true;
    facts->field_range = qn_pixels_to_steps(range);
    return facts->field_range > 0 ||
           qn_fail(error, QN_ERROR_FORMAT, "a distance field needs a distanceRange above 0");
}

bool qn_bmfont_take(qn_font_import *in, const qn_bmfont_record *record, qn_error *error) {
    int missing = __builtin_ctz(~record->given);
    if (missing < tags[record->tag].required) {
        if (record->tag == QN_TAG_CHAR && is_given(record, QN_CHAR_IMAGE))
            return qn_fail(error, QN_ERROR_UNSUPPORTED,
                           "a FairyGUI font names images of its package, and cannot be drawn without it");
        return qn_fail(error, QN_ERROR_FORMAT, "a %s has no %s", tags[record->tag].name,
                       tags[record->tag].keys[missing]);
    }
    switch (record->tag) {
    case QN_TAG_CHAR:
        return take_char(in, record, error);
    case QN_TAG_KERNING:
        return take_kerning(in, record, error);
    case QN_TAG_PAGE:
        return take_page(in, record, error);
    case QN_TAG_COMMON:
        take_common(in, record);
        return true;
    case QN_TAG_FIELD:
        return qn_import_field(in, record->texts[FIELD_TYPE].start, record->texts[FIELD_TYPE].length,
                               record->numbers[FIELD_RANGE], error);
    case QN_TAG_CHARS:
        in->has_glyph_list = true;
        in->promised_glyphs = (size_t)qn_whole_within(record->numbers[LIST_COUNT], 0, INT32_MAX);
        return true;
    case QN_TAG_KERNINGS:
        in->has_pair_list = true;
        in->promised_pairs = (size_t)qn_whole_within(record->numbers[LIST_COUNT], 0, INT32_MAX);
        return true;
    default:
        return take_info(in, record, error);
    }
}
