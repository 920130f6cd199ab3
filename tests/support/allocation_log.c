#include "support/allocation_log.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <execinfo.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum {
    DEEPEST_STACK = 64,
    REMEMBERED_CALLERS = 65521,
};

void test_log_allocation(bool refused) {
    static _Atomic(void *) logged[2][REMEMBERED_CALLERS];
    const char *folder = getenv("QUOIN_ALLOCATION_LOG");
    void *callers[DEEPEST_STACK];
    int count = folder ? backtrace(callers, DEEPEST_STACK) : 0;
    for (int i = 0; i < count; i++) {
        if (atomic_exchange(&logged[refused][(uintptr_t)callers[i] % REMEMBERED_CALLERS], callers[i]) ==
            callers[i])
            continue;
        char path[512];
        snprintf(path, sizeof path, "%s/%s", folder, refused ? "refused" : "granted");
        int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
        if (file < 0)
            abort();
        backtrace_symbols_fd(&callers[i], 1, file);
        close(file);
    }
}
#else
void test_log_allocation(bool refused) {
    (void)refused;
}
#endif
