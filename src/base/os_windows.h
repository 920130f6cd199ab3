/* What the two Windows files share. */
#ifndef QN_BASE_OS_WINDOWS_H
#define QN_BASE_OS_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <quoin/base.h>

/* From GetLastError. */
bool qn_windows_fail(qn_error *error);
/* A read-only stretch of a file mapping, which may then be closed. */
qn_blob *qn_windows_view(qn_context *context, HANDLE mapping, uint64_t offset, size_t size, qn_error *error);

#endif
