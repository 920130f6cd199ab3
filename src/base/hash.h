/* Hashes for tables in memory. Files must not depend on them. */
#ifndef QN_BASE_HASH_H
#define QN_BASE_HASH_H

#include "base/bytes.h"

static inline uint64_t qn_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static inline uint64_t qn_hash_bytes(const void *data, size_t size) {
    const uint8_t *at = data;
    uint64_t hash = size;
    for (; size >= 8; size -= 8, at += 8)
        hash = qn_hash_mix(hash, qn_read_u64(at));
    uint64_t tail = 0;
    while (size)
        tail = tail << 8 | at[--size];
    return qn_hash_mix(qn_hash_mix(hash, tail), 0);
}

#endif
