/* A stable sort by whole numbers which, unlike qsort, allocates nothing. */
#ifndef QN_BASE_SORT_H
#define QN_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* An index with its rank. Equal ranks are ordered by index. */
typedef uint64_t qn_ranked;

static inline qn_ranked qn_rank(int32_t rank, uint32_t index) {
    return (uint64_t)((uint32_t)rank ^ 0x80000000U) << 32 | index;
}

static inline uint32_t qn_ranked_index(qn_ranked item) {
    return (uint32_t)item;
}

void qn_sort_ranked(qn_ranked *items, size_t count);

#endif
