/* Finding a path's true letter case. Folders are listed once and remembered until they change, so that
 * many misspelt names in a large folder stay cheap. Any thread may call it. */
#ifndef QN_STORE_SPELLING_H
#define QN_STORE_SPELLING_H

#include "base/map.h"
#include "base/thread.h"

typedef struct qn_spellings {
    qn_context *context;
    qn_mutex lock;
    qn_map folders;
} qn_spellings;

void qn_spellings_init(qn_spellings *spellings, qn_context *context);
void qn_spellings_clear(qn_spellings *spellings);
void qn_spellings_destroy(qn_spellings *spellings);

/* Corrects each part of `path` from offset `start` on, in place. True if that changed anything. */
bool qn_respell(qn_spellings *spellings, char *path, size_t start);

#endif
