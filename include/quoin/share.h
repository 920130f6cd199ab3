/* Sharing: one process publishes files in memory, and the user's other processes use them in place.
 * Any thread may call these. Where the system has no shared memory, publishing is unsupported. */
#ifndef QUOIN_SHARE_H
#define QUOIN_SHARE_H

#include <quoin/store.h>

typedef struct qn_share qn_share;

/* Publishes folders, packs and single files, named as if qn_store_mount had mounted each in turn with
 * `options`, and already decoded, decrypted and inflated. A folder's hidden files are left out, with a
 * warning. `name` has no slashes. Games that attach from now on get these files; those that are attached keep
 * what they have. */
QN_API qn_share *qn_share_publish(qn_context *context, const char *name, const char *const *paths,
                                  size_t count, const qn_mount_options *options, qn_error *error);
/* In bytes. */
QN_API size_t qn_share_size(const qn_share *share);
/* Withdraws it, as the end of the process would. Games that are attached go on. */
QN_API void qn_share_stop(qn_share *share);

/* Mounts what is published as `name`, read-only. If nothing is, mounts the path `fallback` instead, or
 * fails with QN_ERROR_NOT_FOUND if that is NULL. `attached`, which may be NULL, tells which it was. */
QN_API qn_mount qn_share_attach(qn_context *context, const char *name, const char *fallback,
                                const qn_mount_options *options, bool *attached, qn_error *error);

#endif
