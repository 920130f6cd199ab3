/* A set of characters. */
#ifndef QN_OUTLINE_CHARSET_H
#define QN_OUTLINE_CHARSET_H

#include <quoin/charset.h>

#include "base/utf8.h"

struct qn_charset {
    qn_context *context;
    size_t count;
    uint64_t bits[(QN_LAST_CODE + 1) / 64];
};

static inline bool qn_charset_has(const qn_charset *set, uint32_t code) {
    return code <= QN_LAST_CODE && set->bits[code / 64] >> code % 64 & 1;
}

#endif
