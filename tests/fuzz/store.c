/* Packs, and the files that tools go through for their strings. */
#include "base/compiler.h"
#include "fuzz/fuzz.h"

#define KEY ((qn_key){"secret", 6})

enum {
    MOST_READ_ENTRIES = 16,
};

static void touch_and_release(qn_blob *blob) {
    if (blob)
        fuzz_touch(blob->data, blob->size);
    qn_blob_release(blob);
}

static void read_by_name(fuzz_run *run, qn_key key) {
    qn_listing listing;
    if (!qn_store_mount_memory(run->context, "input", run->input, &(qn_mount_options){"in", key}, NULL).id ||
        !qn_store_list(run->context, "in", true, &listing, NULL))
        return;
    for (size_t i = 0; i < QN_MIN(listing.count, MOST_READ_ENTRIES); i++) {
        touch_and_release(qn_store_read(run->context, listing.names[i], NULL));
        qn_name found;
        qn_store_resolve(run->context, listing.names[i], "..\\Art/ICON.png", &found, NULL);
    }
    qn_listing_free(run->context, &listing);
    qn_sheet_release(qn_sheet_open(run->context, "in/format2.plist", NULL));
}

bool fuzz_pack(fuzz_run *run) {
    qn_key key = {0};
    qn_pack *pack = qn_pack_from_blob(run->context, run->input, "input", key, NULL);
    if (!pack)
        pack = qn_pack_from_blob(run->context, run->input, "input", key = KEY, &run->error);
    if (!pack)
        return false;
    for (uint32_t i = 0; i < QN_MIN(qn_pack_get_info(pack).count, MOST_READ_ENTRIES); i++) {
        qn_pack_entry entry;
        if (qn_pack_get_entry(pack, i, &entry, NULL))
            fuzz_touch_text(entry.name);
        touch_and_release(qn_pack_read(pack, i, NULL));
    }
    qn_pack_verify(pack, NULL);
    qn_pack_destroy(pack);
    read_by_name(run, key);
    return true;
}

static bool visit_string(void *user, const qn_found_string *string, qn_error *error) {
    (void)user;
    (void)error;
    fuzz_touch(string->text, string->length);
    return true;
}

bool fuzz_strings(fuzz_run *run) {
    static const char *const names[] = {"a.txt", "a.json", "a.csv", "a.tsv", "a.po", "a.csd"};
    bool loaded = false;
    for (size_t i = 0; i < QN_COUNT(names); i++) {
        fuzz_mount(run, names[i]);
        loaded |=
            qn_walk_strings(run->context, names[i], &(qn_string_visitor){.visit = visit_string}, &run->error);
    }
    qn_identify(run->context, run->input, "a.json");
    qn_identify(run->context, run->input, "a.plist");
    qn_xxtea wrapping = {.sign = {"XX", 2}, .key = KEY};
    touch_and_release(qn_xxtea_decode(&wrapping, run->context, "a.lua", run->input, NULL));
    return loaded;
}
