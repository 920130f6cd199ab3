/* Packs, and the files that tools go through for their strings. */
#include <libdeflate.h>

#include "base/bytes.h"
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
    fuzz_touch_text(string->cell ? string->cell : "");
    return true;
}

/* Makes the checksums of a ZIP archive's stored files true, or no change to them would reach their reader. */
static void mend_checksums(uint8_t *zip, size_t size) {
    for (uint8_t *entry = zip; (size_t)(entry - zip) + 46 <= size; entry++) {
        uint64_t header = qn_read_u32(entry + 42);
        if (memcmp(entry, "PK\1\2", 4) != 0 || qn_read_u16(entry + 10) || !qn_table_fits(size, header, 1, 30))
            continue;
        uint64_t start = header + 30 + qn_read_u16(zip + header + 26) + qn_read_u16(zip + header + 28);
        if (qn_table_fits(size, start, qn_read_u32(entry + 20), 1))
            memcpy(entry + 16, &(uint32_t){libdeflate_crc32(0, zip + start, qn_read_u32(entry + 20))}, 4);
    }
}

static void walk_as_workbook(fuzz_run *run) {
    qn_blob *copy = qn_blob_copy(run->context, run->input->data, run->input->size, NULL);
    fuzz_require(copy);
    mend_checksums((uint8_t *)copy->data, copy->size);
    if (qn_store_mount_memory(run->context, "a.xlsx", copy, NULL, NULL).id)
        qn_walk_strings(run->context, "a.xlsx", &(qn_string_visitor){.visit = visit_string}, NULL);
    qn_blob_release(copy);
}

bool fuzz_strings(fuzz_run *run) {
    static const char *const names[] = {"a.txt", "a.json", "a.csv", "a.tsv", "a.po",
                                        "a.csd", "a.lua",  "a.ts",  "a.xml"};
    run->may_expand = true;
    bool loaded = false;
    for (size_t i = 0; i < QN_COUNT(names); i++) {
        fuzz_mount(run, names[i]);
        loaded |=
            qn_walk_strings(run->context, names[i], &(qn_string_visitor){.visit = visit_string}, &run->error);
    }
    walk_as_workbook(run);
    qn_identify(run->context, run->input, "a.json");
    qn_identify(run->context, run->input, "a.plist");
    qn_xxtea wrapping = {.sign = {"XX", 2}, .key = KEY};
    touch_and_release(qn_xxtea_decode(&wrapping, run->context, "a.lua", run->input, NULL));
    return loaded;
}
