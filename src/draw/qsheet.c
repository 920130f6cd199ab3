#include "draw/qsheet.h"

#include "base/buffer.h"
#include "base/bytes.h"
#include "base/error.h"
#include "draw/sheet.h"

#define VERSION 1

/* The records follow, and then the names, of which the first is the image's. */
typedef struct header {
    char magic[4];
    uint32_t version, frame_count;
} header;

typedef struct record {
    qn_rect rect;
    qn_point offset;
    qn_size source_size;
    uint32_t turned;
} record;

_Static_assert(sizeof(header) == 12 && sizeof(record) == 36, "these are the file's bytes");

static void append_name(qn_buffer *file, const char *name) {
    qn_buffer_append(file, name, strlen(name) + 1);
}

qn_blob *qn_sheet_compile(const qn_sheet *sheet, qn_error *error) {
    if (!qn_given(sheet, error))
        return NULL;
    qn_buffer file = {.context = sheet->arena.context};
    qn_buffer_append(&file, &(header){QN_QSHEET_MAGIC, VERSION, (uint32_t)sheet->frame_count},
                     sizeof(header));
    for (size_t i = 0; i < sheet->frame_count; i++) {
        const qn_frame *frame = &sheet->frames[i];
        qn_buffer_append(&file, &(record){frame->rect, frame->offset, frame->source_size, frame->turned},
                         sizeof(record));
    }
    append_name(&file, sheet->image_name ? sheet->image_name : "");
    for (size_t i = 0; i < sheet->frame_count; i++)
        append_name(&file, sheet->frames[i].name);
    return qn_buffer_finish(&file, error);
}

static bool read_frames(const qn_blob *source, qn_frame *frames, uint32_t count, const char *name,
                        qn_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        name += strlen(name) + 1;
        if (name == (const char *)source->data + source->size)
            return qn_fail_at_offset(error, QN_ERROR_FORMAT, source->size, "the compiled sheet ends early");
        record stored;
        memcpy(&stored, source->data + sizeof(header) + i * sizeof stored, sizeof stored);
        frames[i] = (qn_frame){name, stored.rect, stored.offset, stored.source_size, stored.turned != 0};
    }
    return true;
}

static bool read_header(const qn_blob *source, header *head, qn_error *error) {
    if (source->size > sizeof *head) {
        memcpy(head, source->data, sizeof *head);
        if (head->version != VERSION)
            return qn_fail(error, QN_ERROR_UNSUPPORTED, "the compiled sheet is of version %u, not %d",
                           (unsigned)head->version, VERSION);
        if (qn_table_fits(source->size - 1, sizeof *head, head->frame_count, sizeof(record)) &&
            !source->data[source->size - 1])
            return true;
    }
    return qn_fail_at_offset(error, QN_ERROR_FORMAT, source->size, "the compiled sheet ends early");
}

qn_sheet *qn_qsheet_read(qn_context *context, const qn_blob *source, qn_error *error) {
    header head;
    if (!read_header(source, &head, error))
        return NULL;
    const char *image_name = (const char *)source->data + sizeof head + head.frame_count * sizeof(record);
    qn_frame *frames = qn_alloc(context, head.frame_count, sizeof *frames, error);
    qn_sheet *sheet = NULL;
    if (frames && read_frames(source, frames, head.frame_count, image_name, error))
        sheet = qn_sheet_describe(context, image_name, frames, head.frame_count, error);
    qn_free(context, frames);
    return sheet;
}
