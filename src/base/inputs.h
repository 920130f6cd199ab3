/* The files that a context has read, which `protect_inputs` keeps it from replacing. A file is known by its
 * device and number, so every spelling of its path and every link to it is the same input. */
#ifndef QN_BASE_INPUTS_H
#define QN_BASE_INPUTS_H

#include "base/arena.h"
#include "base/map.h"
#include "base/os.h"
#include "base/thread.h"

typedef struct qn_inputs {
    bool is_protected; /* otherwise none are noted */
    qn_mutex lock;
    qn_map files;
    qn_arena keys;
} qn_inputs;

void qn_inputs_init(qn_context *context, bool is_protected);
void qn_inputs_free(qn_context *context);

/* A zeroed status, as an entry of a pack has, is no file. */
bool qn_inputs_note(qn_context *context, const qn_file_status *file, qn_error *error);
/* Fails, naming `path`, if it leads to a file that was noted. */
bool qn_inputs_check_output(qn_context *context, const char *path, qn_error *error);
bool qn_fail_as_input(qn_error *error, const char *path);

#endif
