#include "translations.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "files.h"

/* The header of a gettext .mo file. Each table holds a length and an offset for each string. */
typedef struct catalog {
    uint32_t magic, revision, count, originals, translations;
} catalog;

/* An ASCII string in a translation was left untranslated, and a control is a line end or a context. */
static bool is_wanted(const char *text, bool translated) {
    bool ascii = true;
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ')
            return false;
        ascii &= !(*at & 0x80);
    }
    return *text && ascii != translated;
}

static void read_catalog(const char *locale, const char *domain, json_t *set) {
    char path[128];
    snprintf(path, sizeof path, "/usr/share/locale/%s/LC_MESSAGES/%s.mo", locale ? locale : "vi", domain);
    size_t size;
    char *bytes = bench_read_file(path, &size);
    catalog header;
    memcpy(&header, bytes, sizeof header);
    BENCH_REQUIRE(header.magic == 0x950412DE, NULL);
    for (size_t i = 0; i < header.count; i++) {
        uint32_t offset;
        memcpy(&offset, bytes + (locale ? header.translations : header.originals) + 8 * i + 4, sizeof offset);
        /* A player sees no underscore before a menu's key. */
        char text[1024];
        size_t length = 0;
        for (const char *at = bytes + offset; *at && length + 1 < sizeof text; at++)
            if (*at != '_')
                text[length++] = *at;
        text[length] = 0;
        if (is_wanted(text, locale != NULL))
            json_object_set_new(set, text, json_null());
    }
    free(bytes);
}

prose bench_translations(const char *locale, size_t count) {
    json_t *set = json_object();
    read_catalog(locale, "gtk20", set);
    read_catalog(locale, "glib20", set);
    size_t total = json_object_size(set);
    const char **texts = malloc(total * sizeof *texts);
    BENCH_REQUIRE(texts && total >= count, NULL);
    size_t bytes = 1;
    void *entry = json_object_iter(set);
    for (size_t i = 0; i < total; i++, entry = json_object_iter_next(set, entry)) {
        texts[i] = json_object_iter_key(entry);
        bytes += strlen(texts[i]);
    }
    prose chosen = {malloc(bytes), calloc(count + 1, sizeof(size_t)), count};
    BENCH_REQUIRE(chosen.bytes && chosen.starts, NULL);
    uint64_t seed = 1;
    for (size_t i = 0; i < count && i < total; i++) {
        size_t pick = i + bench_random(&seed) % (total - i);
        chosen.starts[i + 1] = (size_t)(stpcpy(chosen.bytes + chosen.starts[i], texts[pick]) - chosen.bytes);
        texts[pick] = texts[i];
    }
    free(texts);
    json_decref(set);
    return chosen;
}
