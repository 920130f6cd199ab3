/* Counts the glyphs, pairs, frames and nodes of a document before it becomes a tree, which takes many times
 * the file's size. So a file that is past a limit is refused at the speed of reading it. */
#ifndef QN_FORMATS_CENSUS_H
#define QN_FORMATS_CENSUS_H

#include <quoin/base.h>

/* Each takes UTF-8, well-formed or not, and fails only with QN_ERROR_LIMIT. */
bool qn_census_json(const qn_blob *text, qn_error *error);
bool qn_census_xml(const qn_blob *text, qn_error *error);

#endif
