/* The ranges of the pool's instance array: their order, their holes and the batches that they make. */
#ifndef QN_LABEL_RANGES_H
#define QN_LABEL_RANGES_H

#include "label/pool.h"

/* Slots that need a range, linked through their records' `start`, each with its `room` set. */
typedef struct qn_waiting_list {
    uint32_t first;
    uint64_t room;
} qn_waiting_list;

void qn_range_request(qn_labels *pool, qn_waiting_list *waiting, uint32_t slot, uint32_t room);
/* Leaves a hole. Does nothing for a slot with no range. */
void qn_range_release(qn_labels *pool, uint32_t slot);

/* Grows the instance array so that the waiting slots fit. */
bool qn_ranges_reserve(qn_labels *pool, const qn_waiting_list *waiting, qn_error *error);
/* Gives each waiting slot its range and calls `fill` for it, closes the holes once they are worth it, and
 * brings the stretches up to date. Only that last can fail. */
bool qn_ranges_arrange(qn_labels *pool, const qn_waiting_list *waiting,
                       void (*fill)(qn_labels *, uint32_t slot), qn_error *error);

#endif
