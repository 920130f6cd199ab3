#include <libdeflate.h>
#include <string.h>

#include "base/blob.h"
#include "base/context.h"
#include "base/error.h"
#include "base/file.h"
#include "formats/pack/packing.h"
#include "store/store.h"

static qn_pack_compiler *const compilers[] = {
    qn_pack_compile_font,
};

enum {
    COMPRESSION_LEVEL = 7
};

bool qn_packing_is_settled(const qn_packing *packing, const char *name) {
    return qn_map_find(&packing->settled, name, strlen(name));
}

static bool settle(qn_packing *packing, char *lasting_name, qn_error *error) {
    return qn_map_put(packing->context, &packing->settled, lasting_name, strlen(lasting_name), lasting_name,
                      error);
}

bool qn_packing_leave_out(qn_packing *packing, const char *name, qn_error *error) {
    return settle(packing, (char *)name, error);
}

/* Gives `plain` back unless an eighth is saved: less is not worth losing its use in place. */
static qn_blob *compress(qn_packing *packing, qn_blob *plain, qn_error *error) {
    if (!packing->compressor || !plain->size)
        return qn_blob_retain(plain);
    uint8_t *data;
    qn_blob *packed = qn_blob_create(packing->context, plain->size - 1 - plain->size / 8, &data, error);
    if (!packed)
        return NULL;
    packed->size =
        libdeflate_zlib_compress(packing->compressor, plain->data, plain->size, data, packed->size);
    if (packed->size)
        return packed;
    qn_blob_release(packed);
    return qn_blob_retain(plain);
}

/* The nonce comes from the bytes, so equal files stay equal, and so do packs of them. */
static qn_blob *guard(qn_packing *packing, qn_blob *bytes, qn_pack_record *record, qn_error *error) {
    if (packing->builder.guard != QN_PACK_ENCRYPTED) {
        qn_checksum(bytes->data, bytes->size, record->digest);
        return qn_blob_retain(bytes);
    }
    uint8_t *data;
    qn_blob *sealed = qn_blob_create(packing->context, bytes->size + QN_TAG_SIZE, &data, error);
    if (!sealed)
        return NULL;
    qn_cipher_digest(&packing->cipher, bytes->data, bytes->size, record->digest);
    qn_cipher_seal(&packing->cipher, qn_pack_nonce(record->digest, QN_NONCE_OF_CONTENT), NULL, 0, bytes->data,
                   bytes->size, data);
    return sealed;
}

static bool put_entry(qn_packing *packing, const char *name, qn_blob *bytes, const qn_ingredients *made_from,
                      qn_error *error) {
    qn_blob *packed = compress(packing, bytes, error);
    qn_pack_record record = {.size = (uint32_t)bytes->size, .compressed = packed != bytes};
    qn_blob *stored = packed ? guard(packing, packed, &record, error) : NULL;
    bool put = stored && qn_pack_builder_add(&packing->builder, name, made_from, stored, record, error);
    qn_blob_release(stored);
    qn_blob_release(packed);
    return put;
}

bool qn_packing_put(qn_packing *packing, const char *name, qn_blob *bytes, qn_error *error) {
    const qn_pack_builder *builder = &packing->builder;
    return qn_packing_is_settled(packing, name) ||
           (put_entry(packing, name, bytes, NULL, error) &&
            settle(packing, builder->entries.items[builder->entries.count - 1]->name, error));
}

void qn_packing_add_ingredient(qn_packing *packing, const char *name, const char *ingredient,
                               qn_ingredients *made_from) {
    if (!ingredient || !qn_pack_can_hold(ingredient))
        return;
    size_t shared = 0, climbs = 0;
    for (size_t i = 0; name[i] && name[i] == ingredient[i]; i++)
        shared = name[i] == '/' ? i + 1 : shared;
    for (const char *at = name + shared; *at; at++)
        climbs += *at == '/';
    size_t rest = strlen(ingredient + shared) + 1;
    if (strlen(name) + made_from->size + 3 * climbs + rest > QN_MAX_NAME_BYTES) {
        qn_error warning;
        qn_fail(&warning, QN_ERROR_LIMIT,
                "has too many images to list: a patch to %s must hold this file too", ingredient);
        qn_error_blame(&warning, name);
        qn_context_warn(packing->context, &warning);
        return;
    }
    for (; climbs; climbs--, made_from->size += 3)
        memcpy(made_from->names + made_from->size, "../", sizeof "../");
    memcpy(made_from->names + made_from->size, ingredient + shared, rest);
    made_from->size += rest;
}

bool qn_packing_put_beside(qn_packing *packing, const char *name, qn_blob *compiled,
                           const qn_ingredients *made_from, qn_error *error) {
    qn_blob *file = qn_store_read(packing->context, name, error);
    bool put = file && qn_packing_put(packing, name, file, error) &&
               put_entry(packing, name, compiled, made_from, error);
    qn_blob_release(file);
    return put;
}

/* A file that comes from a pack keeps the compiled form that it had there. */
static bool keep_compiled(qn_packing *packing, const char *name, qn_error *error) {
    qn_blob *compiled;
    qn_ingredients made_from;
    bool kept =
        qn_store_find_compiled(packing->context, name, &compiled, &made_from, &(qn_stamp){0}, error) &&
        (!compiled || qn_packing_put_beside(packing, name, compiled, &made_from, error));
    qn_blob_release(compiled);
    return kept;
}

bool qn_packing_leave_as_is(qn_packing *packing, const char *name, const qn_error *cause, qn_error *error) {
    if (cause->kind == QN_ERROR_MEMORY)
        return qn_fail_memory(error);
    bool elsewhere = cause->file[0] && strcmp(cause->file, name) != 0;
    qn_error warning;
    qn_fail(&warning, cause->kind, "is packed as it is, not compiled: %s%s%s", elsewhere ? cause->file : "",
            elsewhere ? ": " : "", cause->message);
    qn_error_blame(&warning, name);
    qn_context_warn(packing->context, &warning);
    return true;
}

static bool compile(qn_packing *packing, const char *name, qn_blob *source, qn_error *error) {
    for (size_t i = 0; i < QN_COUNT(compilers) && !qn_packing_is_settled(packing, name); i++)
        if (!compilers[i](packing, name, source, error))
            return false;
    return true;
}

static bool pass_over(qn_packing *packing, const qn_listing *files, qn_pack_compiler *take, size_t *done,
                      qn_error *error) {
    const qn_pack_options *options = &packing->options;
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->names[i];
        if (!qn_packing_is_settled(packing, name) && !keep_compiled(packing, name, error))
            return false;
        if (!qn_packing_is_settled(packing, name)) {
            qn_blob *source = qn_store_read(packing->context, name, error);
            bool taken = source && take(packing, name, source, error);
            qn_blob_release(source);
            if (!taken)
                return false;
        }
        if (options->progress)
            options->progress(options->user, ++*done, files->count * (options->as_is ? 1 : 2));
    }
    return true;
}

static void sign_with_checksums(uint8_t *bytes, qn_pack_header *header) {
    qn_checksum(bytes + sizeof *header, header->size - sizeof *header, header->digest);
    qn_checksum(header, offsetof(qn_pack_header, tag), header->tag);
}

/* The digest makes every tag's nonce this pack's own, so that no record can be brought in from another. */
static void sign_with_key(const qn_packing *packing, uint8_t *bytes, qn_pack_header *header) {
    const qn_cipher *cipher = &packing->cipher;
    qn_cipher_digest(cipher, bytes + header->records, header->size - header->records, header->digest);
    uint8_t *tags = bytes + header->records + header->count * sizeof(qn_pack_record);
    for (size_t i = 0; i < header->count; i++) {
        const qn_built_entry *entry = packing->builder.entries.items[i];
        qn_named_record named;
        size_t size = qn_pack_name_record(&entry->record, entry->name, &named);
        qn_cipher_seal(cipher, qn_pack_nonce(header->digest, i), &named, size, NULL, 0,
                       tags + i * QN_TAG_SIZE);
    }
    qn_cipher_seal(cipher, qn_pack_nonce(header->digest, QN_NONCE_OF_HEADER), header,
                   offsetof(qn_pack_header, tag), NULL, 0, header->tag);
}

static bool save(qn_packing *packing, const char *path, qn_error *error) {
    if (!qn_pack_builder_finish(&packing->builder, error))
        return qn_blame(error, path);
    uint8_t *bytes = packing->builder.bytes.bytes.items;
    qn_pack_header header;
    memcpy(&header, bytes, sizeof header);
    if (header.guard == QN_PACK_ENCRYPTED)
        sign_with_key(packing, bytes, &header);
    else
        sign_with_checksums(bytes, &header);
    memcpy(bytes, &header, sizeof header);
    return qn_file_write(packing->context, path, bytes, header.size, error);
}

static bool pack(qn_packing *packing, const qn_listing *files, const char *path, qn_error *error) {
    const qn_pack_options *options = &packing->options;
    if (options->key.size && !qn_cipher_start(&packing->cipher, options->key))
        return qn_fail(error, QN_ERROR_UNSUPPORTED, "libsodium cannot start");
    if (options->compress && !(packing->compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL)))
        return qn_fail_memory(error);
    if (!qn_inputs_check_output(packing->context, path, error) ||
        !qn_pack_select(packing, files, path, error))
        return false;
    size_t done = 0;
    return (options->as_is || (qn_pack_compile_scenes(packing, files, error) &&
                               pass_over(packing, files, compile, &done, error))) &&
           pass_over(packing, files, qn_packing_put, &done, error) && save(packing, path, error);
}

bool qn_pack_write(qn_context *context, const char *path, const qn_pack_options *options, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(path, error))
        return false;
    if (!qn_store_has_mounts(context))
        return qn_fail(error, QN_ERROR_ARGUMENT, "nothing is mounted, so there is nothing to pack");
    qn_packing packing = {.context = context, .options = options ? *options : (qn_pack_options){0}};
    packing.builder =
        (qn_pack_builder){.bytes = {.context = context},
                          .guard = packing.options.key.size ? QN_PACK_ENCRYPTED : QN_PACK_CHECKSUMS};
    qn_listing files;
    bool written = qn_store_list(context, "", true, &files, error) && pack(&packing, &files, path, error);
    qn_cipher_wipe(&packing.cipher);
    libdeflate_free_compressor(packing.compressor);
    qn_map_free(context, &packing.settled);
    qn_pack_builder_free(&packing.builder);
    qn_listing_free(context, &files);
    return written;
}
