/* Named shared memory that only its user can open. A region can be opened for as long as some process
 * holds it, and never before it is whole. Each name has QN_MAX_SHARE_VERSIONS slots, so that new bytes
 * never have to replace old ones. */
#ifndef QN_BASE_REGION_H
#define QN_BASE_REGION_H

#include "base/os.h"

/* Comes before a region's bytes, and keeps them aligned. */
typedef struct qn_region_preface {
    uint64_t serial, size;
    _Atomic uint32_t whole; /* on Windows; POSIX tells by the file's mode */
    uint8_t unused[44];
} qn_region_preface;

typedef struct qn_region {
    qn_os_file handle;
    unsigned slot;
    uint64_t serial; /* its publisher's, to tell which of a name's regions is the newest */
    size_t size;
    int64_t process; /* that took hold of it; POSIX only */
} qn_region;

typedef enum qn_region_outcome {
    QN_REGION_MADE,
    QN_REGION_SLOT_TAKEN,
    QN_REGION_FAILED,
} qn_region_outcome;

/* Each takes `region->slot`, and holds the region if it succeeds. Creating takes its serial too. */
qn_region_outcome qn_region_create(const char *name, const qn_blob *bytes, qn_region *region,
                                   qn_error *error);
bool qn_region_open(const char *name, qn_region *region);

/* Read-only. The mapping outlives the region. */
qn_blob *qn_region_map(qn_context *context, const qn_region *region, qn_error *error);
void qn_region_let_go(const char *name, const qn_region *region);

/* Frees what killed processes have left, under any name. */
void qn_region_reclaim(void);
/* Gives other publishers a moment. */
void qn_region_pause(void);

#endif
