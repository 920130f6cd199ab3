/* Arithmetic on canonical names. */
#ifndef QN_STORE_NAME_H
#define QN_STORE_NAME_H

#include <quoin/store.h>

/* The length of a leading "/", "//" or "C:/"; 0 for a relative name. Either slash counts. */
size_t qn_name_root_length(const char *name);
/* Whether a canonical name starts with "..". */
bool qn_name_climbs(const char *name);
/* What follows the last slash of either kind. */
const char *qn_name_base(const char *name);
/* The length of `name` without the extension of its last part. A leading dot starts no extension. */
size_t qn_name_stem_length(const char *name);
/* Whether `name` ends in a dot and `extension`, in any letter case. */
bool qn_name_has_extension(const char *name, const char *extension);
/* Where the first part of a relative name that starts with a dot ends, as in "a/.git/b"; or else 0. */
size_t qn_name_hidden_length(const char *name);

/* The real path of a file of the operating system: absolute, canonical and free of links. */
bool qn_name_real(const char *path, qn_name *real);
/* Adds `length` bytes, as they are, after a slash. */
bool qn_name_add_part(qn_name *name, const char *part, size_t length, qn_error *error);
/* Follows the relative `path` from the canonical `name`, which stays canonical. */
bool qn_name_append(qn_name *name, const char *path, qn_error *error);
/* Goes to the folder that holds `name`. */
bool qn_name_ascend(qn_name *name, qn_error *error);
/* The rest of `name` if it is `folder` or lies in it, or else NULL. Both are canonical. */
const char *qn_name_within(const char *name, const char *folder);

/* Orders names as strcmp would if all their letters were small. */
int qn_name_compare_folded(const char *a, size_t a_length, const char *b, size_t b_length);
/* The same, with strcmp to break ties. */
int qn_name_compare(const char *a, const char *b);

#endif
