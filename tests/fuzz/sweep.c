/* Usage: quoin-sweep TARGET FILE... Each file must load, and each truncation of a small one be survived.
 * Prints how many truncations it tried. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    SMALL_FILE_BYTES = 4096
};

/* From a copy, so that reading past the cut is reading past a block. */
static void try_start(fuzz_target *target, const qn_blob *file, size_t size) {
    uint8_t *copy = malloc(size + !size);
    fuzz_require(copy);
    fuzz_try(target, memcpy(copy, file->data, size), size);
    free(copy);
}

int main(int argc, char **argv) {
    fuzz_target *target = fuzz_find_target(argc > 1 ? argv[1] : "");
    qn_context *context = qn_context_create(NULL, NULL);
    fuzz_require(context);
    size_t tried = 0;
    int status = 0;
    for (int i = 2; i < argc; i++) {
        qn_blob *file = qn_store_read(context, argv[i], NULL);
        if (file && fuzz_try(target, file->data, file->size)) {
            for (size_t size = 0; file->size <= SMALL_FILE_BYTES && size < file->size; size++, tried++)
                try_start(target, file, size);
        } else {
            fprintf(stderr, "%s does not load\n", argv[i]);
            status = 1;
        }
        qn_blob_release(file);
    }
    qn_context_destroy(context);
    printf("%zu\n", tried);
    return status;
}
