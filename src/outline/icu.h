/* The hooks that stand on ICU. A build without it has neither. */
#ifndef QN_OUTLINE_ICU_H
#define QN_OUTLINE_ICU_H

#include <quoin/base.h>

bool qn_icu_bidi_levels(qn_context *context, const uint32_t *codes, size_t count, uint8_t *levels,
                        bool *right_to_left, qn_error *error);
bool qn_icu_word_starts(qn_context *context, const uint32_t *codes, size_t count, uint8_t *starts,
                        qn_error *error);

#endif
