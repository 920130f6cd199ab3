#include "base/sort.h"

#define FEW 32

static void insert_rest(qn_ranked *items, size_t ordered, size_t count) {
    for (; ordered < count; ordered++) {
        qn_ranked item = items[ordered];
        size_t at = ordered;
        for (; at && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sift_down(qn_ranked *heap, size_t at, size_t count) {
    qn_ranked item = heap[at];
    for (size_t child; (child = at * 2 + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= item)
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

void qn_sort_ranked(qn_ranked *items, size_t count) {
    size_t ordered = 1;
    while (ordered < count && items[ordered - 1] <= items[ordered])
        ordered++;
    if (ordered >= count)
        return;
    if (count <= FEW) {
        insert_rest(items, ordered, count);
        return;
    }
    for (size_t at = count / 2; at--;)
        sift_down(items, at, count);
    while (--count) {
        qn_ranked largest = items[0];
        items[0] = items[count];
        items[count] = largest;
        sift_down(items, 0, count);
    }
}
