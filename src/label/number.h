/* Spelling numbers. */
#ifndef QN_LABEL_NUMBER_H
#define QN_LABEL_NUMBER_H

#include <quoin/label.h>
#include <quoin/limits.h>

/* Every digit with a separator after it, then the affixes, the sign and a NUL. */
#define QN_SPELLING_SIZE (2 * QN_MAX_NUMBER_DIGITS * 5 + 2 * 32 + 2)

/* Copies `format` with its defaults filled in and its spare bytes zeroed, so that equal formats have
 * equal bytes. Fails for one that is out of range. */
bool qn_number_format_settle(const qn_number_format *format, qn_number_format *settled, qn_error *error);

/* Spells at the end of `buffer` by a settled format, and returns where the NUL-terminated text starts. */
const char *qn_number_spell(const qn_number_format *format, int64_t number, char buffer[QN_SPELLING_SIZE]);

#endif
