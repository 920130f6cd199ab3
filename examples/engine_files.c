/* The store behind an engine's own file API: scripts, sounds and anything else get its packs, patches,
 * cache and decryption, and the engine's code does not change.
 *
 *   engine_files NAME SOURCE...     prints the file NAME from folders and packs, of which the last wins */
#include <quoin/quoin.h>
#include <stdio.h>
#include <string.h>

/* ---- The engine's interface, which might as well be cocos2d's FileUtils or an SDL_IOStream. ---- */

typedef struct engine_file {
    qn_blob *bytes;
    size_t position;
} engine_file;

static bool engine_open(qn_context *assets, const char *name, engine_file *file) {
    qn_error error;
    *file = (engine_file){qn_store_read(assets, name, &error), 0};
    if (!file->bytes)
        fprintf(stderr, "%s: %s\n", error.file, error.message);
    return file->bytes;
}

/* An engine that can take a pointer and a size uses `bytes` directly, and copies nothing. */
static size_t engine_read(engine_file *file, void *out, size_t size) {
    size_t left = file->bytes->size - file->position;
    size = size < left ? size : left;
    memcpy(out, file->bytes->data + file->position, size);
    file->position += size;
    return size;
}

static void engine_close(engine_file *file) {
    qn_blob_release(file->bytes);
}

/* ---- The game, which knows only that interface. ---- */

static bool run_script(qn_context *assets, const char *name) {
    engine_file script;
    if (!engine_open(assets, name, &script))
        return false;
    char chunk[256];
    for (size_t size; (size = engine_read(&script, chunk, sizeof chunk));)
        fwrite(chunk, 1, size, stdout);
    engine_close(&script);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("Usage: engine_files NAME SOURCE...\n", stderr);
        return 2;
    }
    qn_error error;
    qn_context *assets = qn_context_create(NULL, &error);
    bool mounted = assets;
    for (int i = 2; mounted && i < argc; i++)
        mounted = qn_store_mount(assets, argv[i], NULL, &error).id;
    if (!mounted)
        fprintf(stderr, "%s: %s\n", error.file, error.message);

    bool ran = mounted;
    for (int round = 0; ran && round < 3; round++)
        ran = run_script(assets, argv[1]);
    if (ran) {
        qn_store_stats counters = qn_store_get_stats(assets);
        printf("3 opens: %d read, %d from the cache\n", (int)counters.reads, (int)counters.hits);
    }
    qn_context_destroy(assets);
    return !ran;
}
