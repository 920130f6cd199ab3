/* What a label says, and the instances that show it. */
#ifndef QN_LABEL_CONTENT_H
#define QN_LABEL_CONTENT_H

#include "label/pool.h"

/* A text, or a number as spelled. The text lasts until the pool is next used. */
typedef struct qn_content {
    const char *text;
    size_t length;
    bool is_number;
    int64_t number;
    uint32_t reveal_limit; /* as in qn_laid_text */
} qn_content;

qn_content qn_content_of(qn_labels *pool, uint32_t slot);
/* Gives up the label's ranges, so that it gets new ones when the pool is next drawn. */
void qn_content_unplace(qn_labels *pool, uint32_t slot);
/* Writes a tape into its range, which has room for it. */
void qn_content_write_tape(qn_labels *pool, uint32_t slot);

#endif
