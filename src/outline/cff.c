/* Finding a glyph's charstring and subroutines in the table. */
#include "outline/cff.h"

#include "base/error.h"

/* A dictionary's keys. */
enum {
    KEY_ESCAPE = 12, /* the first of two bytes */
    KEY_CHARSET = 15,
    KEY_CHARSTRINGS = 17,
    KEY_PRIVATE = 18,
    KEY_SUBRS = 19,
    KEY_FD_ARRAY = KEY_ESCAPE << 8 | 36,
    KEY_FD_SELECT = KEY_ESCAPE << 8 | 37,
};

enum {
    HEADER_SIZE_AT = 2,
    LAST_PREDEFINED_CHARSET = 2,
    MOST_DICTIONARIES = 256, /* a byte chooses among them */
    LONGEST_DICTIONARY = 1 << 16,
};

/* Moves `from` past the index. A damaged index is empty. */
static qn_cff_index read_index(qn_table *from) {
    qn_table table = *from;
    uint32_t count = qn_table_u16(table, 0), offset_size = qn_table_u8(table, 2);
    size_t data_at = 3 + ((size_t)count + 1) * offset_size;
    *from = qn_table_from(table, 2);
    if (!count || offset_size < 1 || offset_size > 4 || data_at > table.size)
        return (qn_cff_index){0};
    qn_cff_index index = {table.data + 3, count, offset_size, {table.data + data_at, table.size - data_at}};
    *from = qn_table_from(index.data, qn_cff_offset(&index, count) - 1);
    return index;
}

static qn_cff_index index_at(qn_table table, uint32_t offset) {
    qn_table from = offset ? qn_table_from(table, offset) : (qn_table){0};
    return read_index(&from);
}

/* Reads a dictionary's number and moves `at` past it. No offset is a real number, so those read as 0. */
static uint32_t read_operand(qn_table dictionary, size_t *at) {
    size_t start = (*at)++;
    uint32_t first = dictionary.data[start];
    if (first == 28 || first == 29) {
        *at += first == 28 ? 2 : 4;
        return first == 28 ? (uint32_t)qn_table_i16(dictionary, start + 1)
                           : qn_table_u32(dictionary, start + 1);
    }
    if (first == 30) {
        while (*at < dictionary.size && (dictionary.data[(*at)++] & 0xF) != 0xF)
            continue;
        return 0;
    }
    if (first < 247)
        return first - 139;
    uint32_t second = qn_table_u8(dictionary, (*at)++);
    return first < 251 ? (first - 247) * 256 + second + 108 : 0 - ((first - 251) * 256 + second + 108);
}

/* The last two operands of a key. Both are 0 if the key is not there. */
typedef struct dictionary_entry {
    uint32_t size, offset;
} dictionary_entry;

static dictionary_entry look_up(qn_table dictionary, uint32_t wanted) {
    dictionary_entry entry = {0};
    for (size_t at = 0; at < QN_MIN(dictionary.size, LONGEST_DICTIONARY);) {
        uint32_t key = dictionary.data[at];
        if (key >= 28) {
            entry = (dictionary_entry){entry.offset, read_operand(dictionary, &at)};
            continue;
        }
        if (key == KEY_ESCAPE)
            key = qn_table_u16(dictionary, at++);
        if (key == wanted)
            return entry;
        entry = (dictionary_entry){0};
        at++;
    }
    return (dictionary_entry){0};
}

static qn_cff_index find_local_subrs(qn_table table, qn_table font_dictionary) {
    dictionary_entry place = look_up(font_dictionary, KEY_PRIVATE);
    qn_table from = qn_table_from(table, place.offset);
    return index_at(from, look_up((qn_table){from.data, QN_MIN(from.size, place.size)}, KEY_SUBRS).offset);
}

qn_cff *qn_cff_open(qn_context *context, hb_face_t *face, qn_error *error) {
    hb_blob_t *blob = hb_face_reference_table(face, QN_CFF_TAG);
    qn_table table = qn_blob_table(blob);
    qn_table rest = qn_table_from(table, qn_table_u8(table, HEADER_SIZE_AT));
    read_index(&rest); /* the names */
    qn_cff_index tops = read_index(&rest);
    read_index(&rest); /* the strings */
    qn_table top = qn_cff_item(&tops, 0);
    qn_cff_index dictionaries = index_at(table, look_up(top, KEY_FD_ARRAY).offset);
    uint32_t count = QN_MIN(QN_MAX(dictionaries.count, 1), MOST_DICTIONARIES);
    qn_cff *cff = qn_alloc_zeroed(context, 1, sizeof *cff + count * sizeof *cff->local_subrs, error);
    if (!cff) {
        hb_blob_destroy(blob);
        return NULL;
    }
    cff->blob = blob;
    cff->global_subrs = read_index(&rest);
    cff->charstrings = index_at(table, look_up(top, KEY_CHARSTRINGS).offset);
    uint32_t charset = look_up(top, KEY_CHARSET).offset, fd_select = look_up(top, KEY_FD_SELECT).offset;
    if (charset > LAST_PREDEFINED_CHARSET)
        cff->charset = qn_table_from(table, charset);
    if (dictionaries.count && fd_select)
        cff->fd_select = qn_table_from(table, fd_select);
    cff->dictionary_count = count;
    for (uint32_t i = 0; i < count; i++)
        cff->local_subrs[i] =
            find_local_subrs(table, dictionaries.count ? qn_cff_item(&dictionaries, i) : top);
    if (cff->charstrings.count)
        return cff;
    qn_cff_close(context, cff);
    qn_fail(error, QN_ERROR_FORMAT, "the font is damaged: its CFF table has no glyphs");
    return NULL;
}

void qn_cff_close(qn_context *context, qn_cff *cff) {
    if (cff)
        hb_blob_destroy(cff->blob);
    qn_free(context, cff);
}

/* Format 0 has a byte for each glyph. Format 3 has ranges, each a first glyph and a byte. */
static uint32_t select_dictionary(qn_table select, uint32_t glyph) {
    if (qn_table_u8(select, 0) == 0)
        return qn_table_u8(select, 1 + (size_t)glyph);
    size_t first = 0;
    for (size_t count = qn_table_u16(select, 1); count > 1; count -= count / 2)
        first += qn_table_u16(select, 3 + 3 * (first + count / 2)) <= glyph ? count / 2 : 0;
    return qn_table_u8(select, 3 + 3 * first + 2);
}

const qn_cff_index *qn_cff_local_subrs(const qn_cff *cff, uint32_t glyph) {
    uint32_t dictionary = select_dictionary(cff->fd_select, glyph);
    return dictionary < cff->dictionary_count ? &cff->local_subrs[dictionary] : NULL;
}

/* The standard strings, from 1, name the Standard Encoding's characters in order. 0 for a code with none. */
static uint32_t standard_string(uint32_t code) {
    static const uint8_t ranges[][2] = {{32, 126},  {161, 175}, {177, 180}, {182, 189}, {191, 191},
                                        {193, 200}, {202, 203}, {205, 208}, {225, 225}, {227, 227},
                                        {232, 235}, {241, 241}, {245, 245}, {248, 251}};
    uint32_t string = 1;
    for (size_t i = 0; i < QN_COUNT(ranges) && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1])
            return string + code - ranges[i][0];
        string += ranges[i][1] - ranges[i][0] + 1U;
    }
    return 0;
}

/* A charset lists ranges of strings for the glyphs from 1. Its format is the size of a range's length. */
uint32_t qn_cff_standard_glyph(const qn_cff *cff, uint32_t code) {
    uint32_t string = standard_string(code), format = qn_table_u8(cff->charset, 0);
    if (!cff->charset.size || !string)
        return string;
    size_t at = 1;
    for (uint32_t glyph = 1; glyph < cff->charstrings.count; at += 2 + format) {
        uint32_t first = qn_table_u16(cff->charset, at);
        uint32_t more = format == 0   ? 0
                        : format == 1 ? qn_table_u8(cff->charset, at + 2)
                                      : qn_table_u16(cff->charset, at + 2);
        if (string >= first && string - first <= more)
            return glyph + string - first;
        glyph += more + 1;
    }
    return 0;
}
