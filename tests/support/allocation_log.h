/* Notes who asks for memory, so that scripts/coverage.py can tell which calls no test has starved. */
#ifndef QUOIN_TESTS_ALLOCATION_LOG_H
#define QUOIN_TESTS_ALLOCATION_LOG_H

#include <stdbool.h>

/* Where QUOIN_ALLOCATION_LOG names a folder, appends the callers that are new to its file "granted" or
 * "refused". Needs glibc. */
void test_log_allocation(bool refused);

#endif
