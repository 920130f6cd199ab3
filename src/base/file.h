/* Reading and writing files of the operating system. Paths are UTF-8, and errors name them. */
#ifndef QN_BASE_FILE_H
#define QN_BASE_FILE_H

#include <quoin/base.h>

#include "base/memory.h"

/* Maps a file of `map_from` bytes or more; reads a smaller one, which is quicker. */
qn_blob *qn_file_read(qn_context *context, const char *path, size_t map_from, qn_error *error);

typedef struct qn_pending_file {
    char *path, *temporary;
} qn_pending_file;

/* Files that replace their namesakes only once all are whole. Start one as {.context = context}. */
typedef struct qn_output {
    qn_context *context;
    QN_ARRAY(qn_pending_file) files;
} qn_output;

bool qn_output_add(qn_output *output, const char *path, const void *data, size_t size, qn_error *error);
/* Renames the files in the order they were added, and ends the output. */
bool qn_output_commit(qn_output *output, qn_error *error);
/* Deletes what was not committed. Harmless after a commit. */
void qn_output_abandon(qn_output *output);

/* An output of one file. */
bool qn_file_write(qn_context *context, const char *path, const void *data, size_t size, qn_error *error);

#endif
