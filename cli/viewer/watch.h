/* The files that what is shown was made from. They are compared through the store, so a save by renaming, a
 * file that comes to exist and a mounted folder all work alike. */
#ifndef QUOIN_VIEWER_WATCH_H
#define QUOIN_VIEWER_WATCH_H

#include <quoin/quoin.h>

typedef struct watched_file {
    char *name;
    qn_blob *bytes; /* NULL if it was not read: then only whether it exists counts */
    bool exists;
} watched_file;

/* Start one zeroed, but for its context. */
typedef struct file_watch {
    qn_context *context;
    watched_file *files;
    size_t count, capacity;
} file_watch;

/* Call it before the file is loaded, so that no later save is missed. */
void watch_add(file_watch *watch, const char *name, bool by_content);
/* Adds each file that an asset looks for; `watch` is the user. */
qn_reference_listener watch_reference;
/* Whether any file has changed since it was added or last polled. */
bool watch_poll(file_watch *watch);
void watch_clear(file_watch *watch);

#endif
