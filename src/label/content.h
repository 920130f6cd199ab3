/* A label's text or number, and its run list. */
#ifndef QN_LABEL_CONTENT_H
#define QN_LABEL_CONTENT_H

#include "label/pool.h"

/* A text, or a number as spelled. The text ends with a NUL, and lasts until the pool is next used. */
typedef struct qn_content {
    const char *text;
    size_t length;
    bool is_number;
    int64_t number;
    uint32_t reveal_limit; /* as in qn_text_block */
} qn_content;

qn_content qn_content_of(qn_labels *pool, uint32_t slot);
/* Lays the label's text out in the pool's layout. */
const qn_text_metrics *qn_content_measure(qn_labels *pool, uint32_t slot, qn_error *error);
/* Writes a line over a label's last one. The label has its line writer's runs, with room for the line. */
void qn_overwrite_line(qn_labels *pool, uint32_t slot, const qn_line_run *line);
/* Writes a number over a label's last one. False if the digit table or the label's room will not do. */
bool qn_overwrite_number(qn_labels *pool, uint32_t slot, int64_t number);
/* Frees the label's block, if it has one. The caller gives the label other content, or destroys it. */
void qn_free_block(qn_labels *pool, qn_record *record);

/* Gives the label a list of `count` runs to fill in, in place of any runs that it had. */
qn_run_list *qn_take_own_runs(qn_labels *pool, uint32_t slot, uint32_t count, qn_error *error);
/* Drops the label's runs, and keeps its range. The caller marks it stale, or gives it new runs. */
void qn_drop_runs(qn_labels *pool, qn_record *record);

#endif
