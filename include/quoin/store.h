/* The store: bytes by name. Every loader reads through it, from any thread. */
#ifndef QUOIN_STORE_H
#define QUOIN_STORE_H

#include <quoin/base.h>
#include <quoin/limits.h>

typedef struct qn_name {
    size_t length;
    char text[QN_MAX_NAME_BYTES + 1];
} qn_name;

/* The one spelling of a name: forward slashes, and no empty, "." or cancelled ".." parts. */
QN_API bool qn_name_canonical(const char *name, qn_name *canonical, qn_error *error);

/* A whole file. Release it with qn_blob_release. */
QN_API qn_blob *qn_store_read(qn_context *context, const char *name, qn_error *error);
QN_API bool qn_store_exists(qn_context *context, const char *name);
QN_API bool qn_store_is_folder(qn_context *context, const char *name);

/* Finds the file that the asset named `asset` refers to as `written`, starting from the asset's folder. */
QN_API bool qn_store_resolve(qn_context *context, const char *asset, const char *written, qn_name *found,
                             qn_error *error);
/* The same for a name that is relative to a resource root. */
QN_API bool qn_store_resolve_in(qn_context *context, const char *root, const char *written, qn_name *found,
                                qn_error *error);

typedef struct qn_listing {
    const char *const *names; /* of files, sorted by their bytes; each starts with the folder's name */
    size_t count;
} qn_listing;

/* Free the listing with qn_listing_free. */
QN_API bool qn_store_list(qn_context *context, const char *folder, bool recursive, qn_listing *listing,
                          qn_error *error);
QN_API void qn_listing_free(qn_context *context, qn_listing *listing);

#endif
