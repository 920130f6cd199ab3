/* Reading characters from the names that artists give their pictures. */
#ifndef QN_FONT_ART_SPELLING_H
#define QN_FONT_ART_SPELLING_H

#include <quoin/base.h>

/* A name without its extension. */
typedef struct qn_stem {
    const char *text;
    size_t length;
} qn_stem;

/* What the names of a set have around their characters. */
typedef struct qn_affixes {
    qn_stem prefix, suffix;
} qn_affixes;

/* Takes off an image file's extension, and nothing else. */
qn_stem qn_stem_of(const char *name);
/* The affixes that leave the most names spelling a character. The prefix has at least `least_prefix` bytes,
 * which all the stems share. */
qn_affixes qn_find_affixes(const qn_stem *stems, size_t count, size_t least_prefix);
/* What lies between the affixes; empty if the stem lacks them. */
qn_stem qn_strip_affixes(qn_stem stem, const qn_affixes *affixes);
/* Reads a character itself, a word for one such as "dot", or a code such as U+4E07. */
bool qn_spelled_character(qn_stem spelling, uint32_t *code);
/* Whether the UTF-8 of `characters` holds `code`. */
bool qn_is_among(uint32_t code, const char *characters);

#endif
