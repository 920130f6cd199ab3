#include "formats/zip.h"

#include <libdeflate.h>

#include "base/blob.h"
#include "base/bytes.h"
#include "base/error.h"

/* The sizes of the three records, and the offsets of the fields that are used. */
enum {
    END_SIZE = 22,
    END_DIRECTORY = 16,
    ENTRY_SIZE = 46,
    ENTRY_FLAGS = 8,
    ENTRY_METHOD = 10,
    ENTRY_CRC = 16,
    ENTRY_STORED_SIZE = 20,
    ENTRY_FILE_SIZE = 24,
    ENTRY_NAME_SIZE = 28,
    ENTRY_EXTRA_SIZE = 30,
    ENTRY_COMMENT_SIZE = 32,
    ENTRY_HEADER = 42,
    HEADER_SIZE = 30,
    HEADER_NAME_SIZE = 26,
    HEADER_EXTRA_SIZE = 28,
    END64_SIZE = 56,
    END64_DIRECTORY = 48,
    LOCATOR_SIZE = 20,
    LOCATOR_END64 = 8,
};

enum {
    STORED = 0,
    DEFLATED = 8,
    ENCRYPTED_FLAG = 1,
    ZIP64_TAG = 1,
};

static bool fail_damaged(qn_error *error) {
    return qn_fail(error, QN_ERROR_FORMAT, "its ZIP archive is damaged or cut short");
}

/* The record at `offset`, if it is whole and has that signature. */
static const uint8_t *record_at(const qn_blob *bytes, uint64_t offset, uint32_t size, const char *signature) {
    return qn_table_fits(bytes->size, offset, 1, size) &&
                   qn_starts_with(bytes->data + offset, size, signature)
               ? bytes->data + offset
               : NULL;
}

bool qn_is_zip(const qn_blob *bytes) {
    return qn_starts_with(bytes->data, bytes->size, "PK\3\4");
}

/* The last record ends in a comment of unknown length, so it is searched for from the end. */
static uint64_t find_directory(const qn_blob *bytes) {
    for (size_t back = END_SIZE; back <= bytes->size && back <= END_SIZE + UINT16_MAX; back++) {
        uint64_t at = bytes->size - back;
        const uint8_t *end = record_at(bytes, at, END_SIZE, "PK\5\6");
        if (!end)
            continue;
        const uint8_t *locator = record_at(bytes, at - LOCATOR_SIZE, LOCATOR_SIZE, "PK\6\7");
        const uint8_t *end64 =
            locator ? record_at(bytes, qn_read_u64(locator + LOCATOR_END64), END64_SIZE, "PK\6\6") : NULL;
        return end64 ? qn_read_u64(end64 + END64_DIRECTORY) : qn_read_u32(end + END_DIRECTORY);
    }
    return UINT64_MAX;
}

bool qn_zip_open(qn_context *context, qn_blob *bytes, qn_zip *zip, qn_error *error) {
    *zip = (qn_zip){.context = context, .bytes = bytes};
    uint64_t at = find_directory(bytes);
    for (const uint8_t *entry; (entry = record_at(bytes, at, ENTRY_SIZE, "PK\1\2"));) {
        size_t name_size = qn_read_u16(entry + ENTRY_NAME_SIZE);
        at += ENTRY_SIZE + name_size + qn_read_u16(entry + ENTRY_EXTRA_SIZE) +
              qn_read_u16(entry + ENTRY_COMMENT_SIZE);
        if (at > bytes->size)
            return fail_damaged(error);
        if (!qn_map_put(context, &zip->entries, entry + ENTRY_SIZE, name_size, (void *)entry, error))
            return false;
    }
    return (zip->entries.count &&
            (record_at(bytes, at, END_SIZE, "PK\5\6") || record_at(bytes, at, END64_SIZE, "PK\6\6"))) ||
           fail_damaged(error);
}

void qn_zip_close(qn_zip *zip) {
    qn_map_free(zip->context, &zip->entries);
}

bool qn_zip_has(const qn_zip *zip, const char *name) {
    return qn_map_find(&zip->entries, name, strlen(name));
}

typedef struct extent {
    uint64_t size, stored_size, header;
} extent;

/* Streaming writers use ZIP64 even for small files. It has, in order, each field that is all ones. */
static extent read_extent(const uint8_t *entry) {
    extent found = {qn_read_u32(entry + ENTRY_FILE_SIZE), qn_read_u32(entry + ENTRY_STORED_SIZE),
                    qn_read_u32(entry + ENTRY_HEADER)};
    const uint8_t *extra = entry + ENTRY_SIZE + qn_read_u16(entry + ENTRY_NAME_SIZE);
    size_t size = qn_read_u16(entry + ENTRY_EXTRA_SIZE), at = 0;
    while (at + 4 <= size && qn_read_u16(extra + at) != ZIP64_TAG)
        at += 4 + (size_t)qn_read_u16(extra + at + 2);
    at += 4;
    uint64_t *fields[] = {&found.size, &found.stored_size, &found.header};
    for (size_t i = 0; i < QN_COUNT(fields) && at + 8 <= size; i++) {
        if (*fields[i] == UINT32_MAX) {
            *fields[i] = qn_read_u64(extra + at);
            at += 8;
        }
    }
    return found;
}

static qn_blob *inflate(qn_context *context, const uint8_t *stored, extent sizes, qn_error *error) {
    uint8_t *data;
    qn_blob *file = qn_blob_create(context, (size_t)sizes.size, &data, error);
    struct libdeflate_decompressor *inflater = file ? libdeflate_alloc_decompressor() : NULL;
    bool inflated = inflater ? libdeflate_deflate_decompress(inflater, stored, (size_t)sizes.stored_size,
                                                             data, file->size, NULL) == LIBDEFLATE_SUCCESS ||
                                   fail_damaged(error)
                             : qn_fail_memory(error);
    libdeflate_free_decompressor(inflater);
    if (inflated)
        return file;
    qn_blob_release(file);
    return NULL;
}

/* Sets `*start` to where the entry's stored bytes are. */
static bool check_entry(const qn_blob *bytes, const uint8_t *entry, extent sizes, size_t most, size_t *start,
                        qn_error *error) {
    uint16_t method = qn_read_u16(entry + ENTRY_METHOD);
    if (qn_read_u16(entry + ENTRY_FLAGS) & ENCRYPTED_FLAG || (method != STORED && method != DEFLATED))
        return qn_fail(error, QN_ERROR_UNSUPPORTED,
                       "its ZIP archive is encrypted, or is not compressed with Deflate");
    const uint8_t *header = record_at(bytes, sizes.header, HEADER_SIZE, "PK\3\4");
    if (!header)
        return fail_damaged(error);
    *start = (size_t)sizes.header + HEADER_SIZE + qn_read_u16(header + HEADER_NAME_SIZE) +
             qn_read_u16(header + HEADER_EXTRA_SIZE);
    if (*start > bytes->size || sizes.stored_size > bytes->size - *start ||
        sizes.size > sizes.stored_size * QN_DEFLATE_BEST_RATIO)
        return fail_damaged(error);
    return sizes.size <= most || qn_fail(error, QN_ERROR_LIMIT, "it inflates to more than the limit");
}

qn_blob *qn_zip_read(const qn_zip *zip, const char *name, size_t most, qn_error *error) {
    const uint8_t *entry = qn_map_find(&zip->entries, name, strlen(name));
    if (!entry) {
        qn_fail(error, QN_ERROR_FORMAT, "its ZIP archive lacks %s", name);
        return NULL;
    }
    extent sizes = read_extent(entry);
    size_t start = 0;
    if (!check_entry(zip->bytes, entry, sizes, most, &start, error))
        return NULL;
    qn_blob *file = qn_read_u16(entry + ENTRY_METHOD) == DEFLATED
                        ? inflate(zip->context, zip->bytes->data + start, sizes, error)
                        : qn_blob_slice(zip->context, zip->bytes, start, (size_t)sizes.stored_size, error);
    if (!file || (file->size == sizes.size &&
                  libdeflate_crc32(0, file->data, file->size) == qn_read_u32(entry + ENTRY_CRC)))
        return file;
    qn_blob_release(file);
    fail_damaged(error);
    return NULL;
}
