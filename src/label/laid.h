/* Labels that go through the layout, and their parts. */
#ifndef QN_LABEL_LAID_H
#define QN_LABEL_LAID_H

#include "label/content.h"
#include "label/ranges.h"

/* Makes the label a laid-out one with a copy of `content`, to be laid out when the pool is next drawn. */
bool qn_laid_assign(qn_labels *pool, uint32_t slot, qn_content content, qn_error *error);
/* Frees its text and parts. */
void qn_laid_remove(qn_labels *pool, uint32_t slot);
void qn_laid_drop_parts(qn_labels *pool, uint32_t slot);

/* Lays any label's text out in the pool's layout. */
const qn_text_metrics *qn_laid_measure(qn_labels *pool, uint32_t slot, qn_error *error);
/* Makes the label's instances: in its parts if they fit, or else staged for new parts, which join `waiting`.
 * If it fails, the label has no parts. */
bool qn_laid_refresh(qn_labels *pool, uint32_t slot, qn_waiting_list *waiting, qn_error *error);
/* Copies a new part's staged instances into its range. */
void qn_laid_write_part(qn_labels *pool, uint32_t part);

#endif
