/* Corrected Block TEA, with the sign before it and the length inside it that cocos games use. */
#include <quoin/store.h>

#include "base/blob.h"
#include "base/bytes.h"
#include "base/error.h"

static void decipher(uint32_t *words, size_t count, const uint32_t key[4]) {
    const uint32_t delta = 0x9E3779B9;
    uint32_t next = words[0];
    for (uint32_t round = 6 + (uint32_t)(52 / count); round > 0; round--) {
        uint32_t sum = round * delta;
        for (size_t i = count; i-- > 0;) {
            uint32_t previous = words[(i ? i : count) - 1];
            uint32_t shifted = (previous >> 5 ^ next << 2) + (next >> 3 ^ previous << 4);
            uint32_t keyed = (sum ^ next) + (key[(i ^ sum >> 2) & 3] ^ previous);
            next = words[i] -= shifted ^ keyed;
        }
    }
}

qn_blob *qn_xxtea_decode(void *user, qn_context *context, const char *name, qn_blob *bytes, qn_error *error) {
    if (!qn_given(user, error) || !qn_given(context, error) || !qn_given(bytes, error))
        return NULL;
    (void)name;
    const qn_xxtea *secrets = user;
    size_t lead = secrets->sign.size;
    if (bytes->size < lead || (lead && memcmp(bytes->data, secrets->sign.data, lead) != 0))
        return qn_blob_retain(bytes);
    size_t size = bytes->size - lead;
    if (size % 4 || size == 4) {
        qn_fail(error, QN_ERROR_FORMAT, "starts with the XXTEA sign, but is cut short or not enciphered");
        return NULL;
    }
    uint8_t *data;
    qn_blob *plain = qn_blob_create(context, size, &data, error);
    if (!plain || !size)
        return plain;
    uint32_t key[4] = {0};
    if (secrets->key.size)
        memcpy(key, secrets->key.data, QN_MIN(secrets->key.size, sizeof key));
    decipher(memcpy(data, bytes->data + lead, size), size / 4, key);
    plain->size = qn_read_u32(data + size - 4);
    if (plain->size <= size - 4 && plain->size >= size - 7)
        return plain;
    qn_blob_release(plain);
    qn_fail(error, QN_ERROR_FORMAT, "the XXTEA key is wrong, or the file is damaged");
    return NULL;
}
