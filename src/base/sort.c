#include "base/sort.h"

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
    for (size_t at = count / 2; at--;)
        sift_down(items, at, count);
    while (--count) {
        qn_ranked largest = items[0];
        items[0] = items[count];
        items[count] = largest;
        sift_down(items, 0, count);
    }
}
