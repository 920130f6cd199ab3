/* malloc, in a tenth of the code of libc's. Blocks lie end to end and know their neighbours' sizes, so a
 * freed one merges at once. Free blocks are listed by the logarithm of their size. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ALIGNMENT 16
#define PAGE 65536
#define LISTS 32
#define MAX_REQUEST (SIZE_MAX / 2)
/* How many blocks of one list are tried before a larger one is split. */
#define MAX_TRIES 16

typedef struct block {
    size_t size_before;
    size_t size; /* with this header */
    struct block *next,
        **link; /* while it is free; `link` is what points to it, and NULL while it is in use */
} block;

_Static_assert(sizeof(block) == ALIGNMENT, "what follows a header is aligned");

static block *free_lists[LISTS];

static block *block_at(block *from, size_t offset) {
    return (block *)((char *)from + offset);
}

static int list_for(size_t size) {
    return LISTS - 1 - __builtin_clz(size);
}

static size_t size_for(size_t request) {
    return (request + sizeof(block) + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
}

static void set_size(block *at, size_t size) {
    at->size = block_at(at, size)->size_before = size;
}

static void unlist(block *at) {
    *at->link = at->next;
    if (at->next)
        at->next->link = at->link;
    at->link = NULL;
}

static void absorb_next(block *at) {
    block *next = block_at(at, at->size);
    if (!next->link)
        return;
    unlist(next);
    set_size(at, at->size + next->size);
}

static void release(block *at) {
    absorb_next(at);
    /* The first block is its own neighbour, and is not yet listed. */
    block *before = (block *)((char *)at - at->size_before);
    if (before->link) {
        unlist(before);
        set_size(before, before->size + at->size);
        at = before;
    }
    at->link = &free_lists[list_for(at->size)];
    at->next = *at->link;
    if (at->next)
        at->next->link = &at->next;
    *at->link = at;
}

static void *trim(block *at, size_t size) {
    if (at->size > size) {
        block *rest = block_at(at, size);
        rest->link = NULL;
        set_size(rest, at->size - size);
        set_size(at, size);
        release(rest);
    }
    return at + 1;
}

/* Memory ends in a header that is never free. It becomes that of the new pages, which arrive zeroed. */
static bool grow(size_t size) {
    static bool started;
    size_t pages = size / PAGE + 2;
    size_t old_pages = __builtin_wasm_memory_grow(0, pages);
    if (old_pages == SIZE_MAX)
        return false;
    size_t reused = started ? sizeof(block) : 0;
    block *added = (block *)(old_pages * PAGE - reused); /* NOLINT(performance-no-int-to-ptr) */
    started = true;
    set_size(added, pages * PAGE + reused - sizeof(block));
    release(added);
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc names them for itself */
void *malloc(size_t request) {
    if (request > MAX_REQUEST)
        return NULL;
    size_t size = size_for(request);
    do {
        for (int list = list_for(size); list < LISTS; list++) {
            block *at = free_lists[list];
            for (int tries = 0; at && tries < MAX_TRIES; tries++, at = at->next) {
                if (at->size >= size) {
                    unlist(at);
                    return trim(at, size);
                }
            }
        }
    } while (grow(size));
    return NULL;
}

void free(void *data) {
    if (data)
        release((block *)data - 1);
}

void *realloc(void *data, size_t request) {
    if (!data || request > MAX_REQUEST)
        return malloc(request);
    block *at = (block *)data - 1;
    size_t had = at->size;
    absorb_next(at);
    if (at->size >= size_for(request))
        return trim(at, size_for(request));
    trim(at, had);
    void *moved = malloc(request);
    if (moved) {
        memcpy(moved, data, had - sizeof(block));
        release(at);
    }
    return moved;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
