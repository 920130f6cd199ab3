/* "bplist00": big-endian objects that refer to each other by number, a table of their offsets, and a
 * trailer. Xcode turns a game's property lists into these. */
#include <float.h>
#include <math.h>
#include <quoin/limits.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/plist.h"
#include "formats/transcode.h"

enum {
    HEADER_SIZE = 8,
    TRAILER_SIZE = 32
};
enum {
    SIMPLE = 0,
    INTEGER = 1,
    REAL = 2,
    ASCII = 5,
    UTF16 = 6,
    ARRAY = 10,
    DICTIONARY = 13
};
enum {
    SIMPLE_FALSE = 8,
    SIMPLE_TRUE = 9,
    LENGTH_FOLLOWS = 15
};

typedef struct object {
    json_t *value;
    int height; /* the levels below it */
} object;

typedef struct reader {
    qn_context *context;
    qn_error *error;
    const uint8_t *data;
    uint64_t table, object_count; /* the objects lie before the table */
    uint64_t unread;              /* bytes not yet part of an object, so that none are read twice over */
    unsigned offset_size, reference_size;
    int deepest;
    object *objects; /* those read so far, which later references share */
} reader;

static uint64_t big_endian(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | *at++;
    return value;
}

static json_t *damaged(const reader *in, uint64_t at) {
    qn_fail_at_offset(in->error, QN_ERROR_FORMAT, at, "the binary property list is damaged");
    return NULL;
}

static json_t *made(const reader *in, json_t *value) {
    if (!value)
        qn_fail_memory(in->error);
    return value;
}

static bool claim(reader *in, uint64_t at, uint64_t count, unsigned size) {
    if (count > UINT32_MAX || !qn_table_fits(in->table, at, (uint32_t)count, size) ||
        count * size > in->unread)
        return false;
    in->unread -= count * size;
    return true;
}

static json_t *read_number(reader *in, uint64_t at, bool real, unsigned size) {
    if (!claim(in, at, 1, size) || (real && size != 4 && size != 8))
        return damaged(in, at);
    uint64_t bits = big_endian(in->data + at, size);
    double number = (double)(int64_t)bits;
    if (real && size == 8)
        memcpy(&number, &bits, sizeof number);
    else if (real)
        number = qn_read_f32(&bits);
    return made(in, json_real(fabs(number) <= FLT_MAX ? number : 0));
}

static json_t *read_string(reader *in, uint64_t at, uint64_t length, bool wide) {
    if (!claim(in, at, length, wide ? 2 : 1))
        return damaged(in, at);
    if (!wide) {
        json_t *string = json_stringn((const char *)in->data + at, (size_t)length);
        return string ? string : damaged(in, at);
    }
    qn_blob *text = qn_transcode(in->context, "UTF-16BE", in->data + at, (size_t)length * 2, in->error);
    json_t *string = text ? made(in, json_stringn((const char *)text->data, text->size)) : NULL;
    qn_blob_release(text);
    return string;
}

static json_t *borrow_object(reader *in, uint64_t number, int depth);

static json_t *borrow_member(reader *in, uint64_t list, uint64_t index, int depth) {
    return borrow_object(in, big_endian(in->data + list + index * in->reference_size, in->reference_size),
                         depth + 1);
}

static bool read_members(reader *in, uint64_t at, uint64_t count, json_t *container, int depth) {
    bool keyed = json_is_object(container);
    if (!claim(in, at, count, in->reference_size << keyed))
        return damaged(in, at);
    if (keyed && count > QN_MAX_FRAMES)
        return qn_fail(in->error, QN_ERROR_LIMIT, "a dictionary has more than %d keys", QN_MAX_FRAMES);
    for (uint64_t i = 0; i < count; i++) {
        json_t *first = borrow_member(in, at, i, depth);
        json_t *value = first && keyed ? borrow_member(in, at, count + i, depth) : first;
        if (!value)
            return false;
        /* Jansson copies a key for each use, so a long one would multiply the file's size. */
        if (keyed && (!json_is_string(first) || json_string_length(first) > 1024))
            return damaged(in, at);
        if (keyed ? json_object_set(container, json_string_value(first), value)
                  : json_array_append(container, value))
            return qn_fail_memory(in->error);
    }
    return true;
}

static json_t *read_object(reader *in, uint64_t at, int depth) {
    if (at >= in->table)
        return damaged(in, in->table);
    unsigned type = in->data[at] >> 4, detail = in->data[at] & 15;
    at++;
    if (type == SIMPLE && (detail == SIMPLE_FALSE || detail == SIMPLE_TRUE))
        return json_boolean(detail == SIMPLE_TRUE);
    if (type == INTEGER || type == REAL)
        return read_number(in, at, type == REAL, 1U << detail);
    if (type != ASCII && type != UTF16 && type != ARRAY && type != DICTIONARY)
        return json_null();

    uint64_t length = detail;
    if (detail == LENGTH_FOLLOWS) {
        unsigned size = 1U << (in->data[at++] & 3);
        if (!claim(in, at, 1, size))
            return damaged(in, at);
        length = big_endian(in->data + at, size);
        at += size;
    }
    if (type == ASCII || type == UTF16)
        return read_string(in, at, length, type == UTF16);
    json_t *container = made(in, type == ARRAY ? json_array() : json_object());
    if (container && read_members(in, at, length, container, depth))
        return container;
    json_decref(container);
    return NULL;
}

static json_t *borrow_object(reader *in, uint64_t number, int depth) {
    if (number >= in->object_count)
        return damaged(in, in->table);
    object *wanted = &in->objects[number];
    int deepest = in->deepest;
    if (!wanted->value && depth <= QN_MAX_NESTING) {
        uint64_t at = big_endian(in->data + in->table + number * in->offset_size, in->offset_size);
        in->deepest = depth;
        json_t *value = read_object(in, at, depth);
        if (!value)
            return NULL;
        *wanted = (object){value, in->deepest - depth};
    }
    in->deepest = QN_MAX(deepest, depth + wanted->height);
    if (in->deepest <= QN_MAX_NESTING)
        return wanted->value;
    qn_fail(in->error, QN_ERROR_LIMIT, "values nest more than %d deep", QN_MAX_NESTING);
    return NULL;
}

json_t *qn_binary_plist_read(qn_context *context, const qn_blob *source, qn_error *error) {
    reader in = {.context = context, .error = error, .data = source->data, .unread = source->size};
    if (source->size < HEADER_SIZE + TRAILER_SIZE)
        return damaged(&in, source->size);
    size_t end = source->size - TRAILER_SIZE;
    const uint8_t *trailer = source->data + end;
    in.offset_size = trailer[6];
    in.reference_size = trailer[7];
    in.object_count = big_endian(trailer + 8, 8);
    in.table = big_endian(trailer + 24, 8);
    if (!in.offset_size || !in.reference_size || in.object_count > end ||
        !qn_table_fits(end, in.table, (uint32_t)in.object_count, in.offset_size))
        return damaged(&in, end);
    in.objects = qn_alloc_zeroed(context, (size_t)in.object_count, sizeof *in.objects, error);
    if (!in.objects)
        return NULL;
    json_t *root = json_incref(borrow_object(&in, big_endian(trailer + 16, 8), 0));
    for (size_t i = 0; i < in.object_count; i++)
        json_decref(in.objects[i].value);
    qn_free(context, in.objects);
    return root;
}
