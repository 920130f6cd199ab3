/* Usage: quoin-fuzz --target=NAME [LIBFUZZER'S FLAGS AND FOLDERS]. libFuzzer passes over two dashes. */
#include <string.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static fuzz_target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *equals = *argc > 1 ? strchr((*argv)[1], '=') : NULL;
    target = fuzz_find_target(equals ? equals + 1 : "");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_try(target, data, size);
    return 0;
}
