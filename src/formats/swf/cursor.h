/* Reads a span of an SWF. Past its end all is zero and `overrun` is set, so a reader checks once. */
#ifndef QN_FORMATS_SWF_CURSOR_H
#define QN_FORMATS_SWF_CURSOR_H

#include "base/bytes.h"
#include "base/compiler.h"

typedef struct qn_swf_cursor {
    const uint8_t *at, *end;
    uint64_t bits; /* the low `bit_count` are unread; reading whole bytes drops them */
    unsigned bit_count;
    bool overrun;
} qn_swf_cursor;

static inline size_t qn_swf_left(const qn_swf_cursor *in) {
    return (size_t)(in->end - in->at);
}

/* Returns where the bytes start, which is no use after an overrun. */
static inline const uint8_t *qn_swf_skip(qn_swf_cursor *in, uint64_t size) {
    const uint8_t *start = in->at;
    in->overrun |= size > qn_swf_left(in);
    in->at = in->overrun ? in->end : in->at + size;
    in->bit_count = 0;
    return start;
}

/* A cursor over the next `size` bytes, which this one steps past. */
static inline qn_swf_cursor qn_swf_take(qn_swf_cursor *in, uint64_t size) {
    const uint8_t *start = qn_swf_skip(in, size);
    return (qn_swf_cursor){start, in->at, .overrun = in->overrun};
}

static inline qn_swf_cursor qn_swf_from(qn_swf_cursor span, uint64_t offset) {
    qn_swf_skip(&span, offset);
    return span;
}

/* A little-endian integer of up to four bytes. */
static inline uint32_t qn_swf_uint(qn_swf_cursor *in, unsigned size) {
    const uint8_t *start = qn_swf_skip(in, size);
    uint32_t value = 0;
    while (size && !in->overrun)
        value = value << 8 | start[--size];
    return value;
}

static inline int32_t qn_sign_extend(uint32_t value, unsigned width) {
    unsigned unused = (32 - width) % 32;
    return width ? (int32_t)(value << unused) >> unused : 0;
}

/* A field of up to 31 bits, most significant first. */
static inline uint32_t qn_swf_bits(qn_swf_cursor *in, unsigned width) {
    for (; in->bit_count < width; in->bit_count += 8) {
        in->overrun |= in->at == in->end;
        in->bits = in->bits << 8 | (in->overrun ? 0 : *in->at++);
    }
    in->bit_count -= width;
    return (uint32_t)(in->bits >> in->bit_count) & ((1U << width) - 1);
}

static inline int32_t qn_swf_signed_bits(qn_swf_cursor *in, unsigned width) {
    return qn_sign_extend(qn_swf_bits(in, width), width);
}

static inline void qn_swf_skip_rect(qn_swf_cursor *in) {
    unsigned width = qn_swf_uint(in, 1) >> 3;
    qn_swf_skip(in, (5 + 4 * width + 7) / 8 - 1);
}

/* Text up to a NUL, which this cursor steps past. */
static inline qn_swf_cursor qn_swf_string(qn_swf_cursor *in) {
    const uint8_t *nul = memchr(in->at, 0, qn_swf_left(in));
    qn_swf_cursor text = qn_swf_take(in, nul ? (size_t)(nul - in->at) : qn_swf_left(in));
    qn_swf_skip(in, 1);
    return text;
}

/* Scaleform's integer of one to four bytes, whose low two bits give its size. */
static inline uint32_t qn_swf_v30(qn_swf_cursor *in) {
    return qn_swf_uint(in, qn_swf_left(in) ? (*in->at & 3U) + 1 : 1) >> 2;
}

#endif
