/* For systems with one process and no shared memory. */
#include "base/region.h"

#include "base/error.h"

static bool fail_unsupported(qn_error *error) {
    return qn_fail(error, QN_ERROR_UNSUPPORTED, "this system has no shared memory");
}

qn_region_outcome qn_region_create(const char *name, const qn_blob *bytes, qn_region *region,
                                   qn_error *error) {
    (void)name, (void)bytes, (void)region;
    fail_unsupported(error);
    return QN_REGION_FAILED;
}

bool qn_region_open(const char *name, qn_region *region) {
    (void)name, (void)region;
    return false;
}

qn_blob *qn_region_map(qn_context *context, const qn_region *region, qn_error *error) {
    (void)context, (void)region;
    fail_unsupported(error);
    return NULL;
}

void qn_region_let_go(const char *name, const qn_region *region) {
    (void)name, (void)region;
}

void qn_region_reclaim(void) {
}

void qn_region_pause(void) {
}
