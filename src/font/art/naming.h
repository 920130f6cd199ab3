/* Applies a qn_art_naming to a set of names. */
#ifndef QN_FONT_ART_NAMING_H
#define QN_FONT_ART_NAMING_H

#include <quoin/art.h>

#include "base/memory.h"

typedef struct qn_choice {
    size_t picture; /* its place among the names */
    uint32_t code;
} qn_choice;

typedef struct qn_chooser {
    qn_context *context;
    const char *const *names;
    size_t count;
    bool is_sheet; /* which holds other pictures too, and whose pictures are called frames */
    QN_ARRAY(qn_choice) choices;
} qn_chooser;

/* Fills `choices`, which the caller frees even on failure. `naming` may be NULL. */
bool qn_choose_pictures(qn_chooser *chooser, const qn_art_naming *naming, qn_error *error);

#endif
