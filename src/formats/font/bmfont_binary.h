/* The records of BMFont's binary form, version 3, and of sxbmfont. */
#ifndef QN_FORMATS_FONT_BMFONT_BINARY_H
#define QN_FORMATS_FONT_BMFONT_BINARY_H

#include "formats/font/import.h"

#define QN_BMF_MAGIC "BMF"
#define QN_SXBMFONT_MAGIC "type=sxbmfont"

enum {
    QN_BMF_INFO = 1,
    QN_BMF_COMMON,
    QN_BMF_PAGES,
    QN_BMF_CHARS,
    QN_BMF_KERNING,
};

/* As AngelCode's program has them. Some writers mirror the bits of both flag bytes. */
enum {
    QN_BMF_SMOOTH = 0x80,
    QN_BMF_UNICODE = 0x40,
    QN_BMF_ITALIC = 0x20,
    QN_BMF_BOLD = 0x10,
    QN_BMF_PACKED = 0x01,
};

#pragma pack(push, 1)

typedef struct qn_bmf_block {
    uint8_t type;
    uint32_t size;
} qn_bmf_block;

/* The face follows. */
typedef struct qn_bmf_info {
    int16_t size;
    uint8_t flags, charset;
    uint16_t stretch;
    uint8_t supersampling, padding[4], spacing[2], outline;
} qn_bmf_info;

typedef struct qn_bmf_common {
    uint16_t line_height;
    int16_t base;
    uint16_t page_width, page_height, page_count;
    uint8_t flags;
    uint8_t contents[4]; /* alpha, red, green, blue */
} qn_bmf_common;

typedef struct qn_bmf_char {
    uint32_t id;
    uint16_t x, y, width, height;
    int16_t x_offset, y_offset, advance;
    uint8_t page, channels;
} qn_bmf_char;

typedef struct qn_bmf_pair {
    uint32_t first, second;
    int16_t amount;
} qn_bmf_pair;

typedef struct qn_sx_char {
    int32_t id, x, y, width, height, x_offset, y_offset, advance;
} qn_sx_char;

#pragma pack(pop)

#endif
