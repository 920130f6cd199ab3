/* BMFont's binary form, and sxbmfont. */
#include "base/blob.h"
#include "base/bytes.h"
#include "base/encoding.h"
#include "base/error.h"
#include "formats/font/bmfont.h"
#include "formats/font/bmfont_binary.h"

typedef struct binary_file {
    qn_font_import *in;
    qn_blob *source;
    qn_error *error;
    bool mirrored; /* the writer counted flag bits from the other end */
} binary_file;

static uint8_t mirror(uint8_t bits) {
    uint8_t mirrored = 0;
    for (int i = 0; i < 8; i++)
        mirrored = (uint8_t)(mirrored << 1 | (bits >> i & 1));
    return mirrored;
}

/* The name at `*at`, in the caller's encoding if there is one. Moves `*at` past its NUL. */
static qn_blob *read_name(binary_file *file, const uint8_t **at, const uint8_t *end) {
    qn_context *context = file->in->builder.context;
    const uint8_t *nul = memchr(*at, 0, (size_t)(end - *at));
    qn_blob *bytes = qn_blob_slice(context, file->source, (size_t)(*at - file->source->data),
                                   (size_t)((nul ? nul : end) - *at), file->error);
    *at = nul ? nul + 1 : end;
    if (!bytes || !file->in->options->encoding)
        return bytes;
    qn_blob *text = qn_decode_text_unchecked(context, bytes, file->in->options->encoding, file->error);
    qn_blob_release(bytes);
    return text;
}

static bool read_info(binary_file *file, const uint8_t *at, const uint8_t *end) {
    qn_bmf_info info;
    memcpy(&info, at, sizeof info);
    file->mirrored = info.flags & 0x07 && !(info.flags & 0xE0);
    uint8_t flags = file->mirrored ? mirror(info.flags) : info.flags;
    qn_font_facts *facts = &file->in->builder.facts;
    facts->size = (info.size < 0 ? -info.size : info.size) * QN_POSITION_STEPS;
    facts->style =
        (uint8_t)((flags & QN_BMF_BOLD ? QN_STYLE_BOLD : 0) | (flags & QN_BMF_ITALIC ? QN_STYLE_ITALIC : 0) |
                  (flags & QN_BMF_SMOOTH ? QN_STYLE_SMOOTH : 0));
    facts->stretch = info.stretch;
    facts->supersampling = info.supersampling;
    facts->outline = info.outline;
    for (size_t i = 0; i < QN_COUNT(info.padding); i++)
        facts->padding[i] = info.padding[i];
    for (size_t i = 0; i < QN_COUNT(info.spacing); i++)
        facts->spacing[i] = info.spacing[i];
    file->in->code_page = flags & QN_BMF_UNICODE ? NULL : qn_code_page_by_number(info.charset);
    at += sizeof info;
    qn_blob *face = read_name(file, &at, end);
    bool read =
        face && qn_builder_set_face(&file->in->builder, (const char *)face->data, face->size, file->error);
    qn_blob_release(face);
    return read;
}

static bool read_common(binary_file *file, const uint8_t *at, const uint8_t *end) {
    (void)end;
    qn_bmf_common common;
    memcpy(&common, at, sizeof common);
    qn_font_import *in = file->in;
    qn_font_facts *facts = &in->builder.facts;
    facts->line_height = common.line_height * QN_POSITION_STEPS;
    facts->base = common.base * QN_POSITION_STEPS;
    facts->page_width = common.page_width;
    facts->page_height = common.page_height;
    facts->packed = (file->mirrored ? mirror(common.flags) : common.flags) & QN_BMF_PACKED;
    if (file->mirrored)
        in->advance_steps = QN_POSITION_STEPS >> (common.flags & 0x07);
    for (int i = 0; i < 4; i++)
        facts->contents[i] = common.contents[(i + 1) % 4];
    in->has_base = true;
    return true;
}

static bool read_pages(binary_file *file, const uint8_t *at, const uint8_t *end) {
    qn_font_builder *builder = &file->in->builder;
    bool read = true;
    for (uint32_t page = 0; read && at < end; page++) {
        qn_blob *name = read_name(file, &at, end);
        read = name && qn_builder_name_page(builder, page, (const char *)name->data, name->size, file->error);
        qn_blob_release(name);
    }
    return read;
}

static bool read_chars(binary_file *file, const uint8_t *at, const uint8_t *end) {
    qn_font_builder *builder = &file->in->builder;
    size_t count = (size_t)(end - at) / sizeof(qn_bmf_char);
    file->in->has_glyph_list = true;
    if (!count)
        return true;
    if (!qn_builder_reserve_glyphs(builder, count, file->error))
        return false;
    uint32_t *code = builder->codes.items + builder->codes.count;
    qn_glyph_record *glyph = builder->glyphs.items + builder->glyphs.count;
    const int32_t advance_steps = file->in->advance_steps;
    uint64_t all_rects = 0;
    for (const qn_bmf_char *c = (const qn_bmf_char *)at; c < (const qn_bmf_char *)end; c++, glyph++) {
        /* The rectangle's four sides go from texels to half texels at once. */
        uint64_t rect = qn_read_u64((const uint8_t *)c + offsetof(qn_bmf_char, x));
        all_rects |= rect;
        rect *= QN_TEXEL_STEPS;
        *code++ = c->id;
        glyph->quad.x = c->x_offset * QN_POSITION_STEPS;
        glyph->quad.y = c->y_offset * QN_POSITION_STEPS;
        memcpy((uint8_t *)&glyph->quad + offsetof(qn_instance, u), &rect, sizeof rect);
        glyph->advance = c->advance * advance_steps;
        glyph->texture = c->page;
        glyph->channels = c->channels;
        glyph->flags = 0;
    }
    builder->codes.count = builder->glyphs.count += count;
    return !(all_rects & 0x0001000100010001U * (uint16_t)-QN_MAX_IMAGE_SIDE) ||
           qn_fail(file->error, QN_ERROR_LIMIT, "the rectangle of a glyph is past %d pixels",
                   QN_MAX_IMAGE_SIDE);
}

static bool read_kerning(binary_file *file, const uint8_t *at, const uint8_t *end) {
    qn_font_builder *builder = &file->in->builder;
    const qn_bmf_pair *pairs = (const qn_bmf_pair *)at;
    size_t count = (size_t)(end - at) / sizeof *pairs, before = builder->pairs.count;
    if (!qn_builder_reserve_pairs(builder, count, file->error))
        return false;
    const int32_t advance_steps = file->in->advance_steps;
    for (size_t i = 0; i < count; i++)
        builder->pairs.items[before + i] =
            (qn_pair_record){pairs[i].first, pairs[i].second, pairs[i].amount * advance_steps};
    builder->pairs.count += count;
    return true;
}

static bool read_block(binary_file *file, qn_bmf_block block, const uint8_t *payload) {
    static const struct {
        char name[8];
        uint8_t least_size, unit;
        bool (*read)(binary_file *file, const uint8_t *at, const uint8_t *end);
    } kinds[] = {
        [QN_BMF_INFO] = {"info", sizeof(qn_bmf_info), 1, read_info},
        [QN_BMF_COMMON] = {"common", sizeof(qn_bmf_common), 1, read_common},
        [QN_BMF_PAGES] = {"pages", 0, 1, read_pages},
        [QN_BMF_CHARS] = {"chars", 0, sizeof(qn_bmf_char), read_chars},
        [QN_BMF_KERNING] = {"kerning", 0, sizeof(qn_bmf_pair), read_kerning},
    };
    bool known = block.type < QN_COUNT(kinds) && kinds[block.type].read;
    if (block.size > (size_t)(file->source->data + file->source->size - payload))
        return qn_fail(file->error, QN_ERROR_FORMAT, "the file ends inside %s%s block of %u bytes",
                       known ? "the " : "a", known ? kinds[block.type].name : "", (unsigned)block.size);
    if (!known)
        return true;
    if (block.size < kinds[block.type].least_size || block.size % kinds[block.type].unit)
        return qn_fail(file->error, QN_ERROR_FORMAT, "a %s block cannot have %u bytes",
                       kinds[block.type].name, (unsigned)block.size);
    return kinds[block.type].read(file, payload, payload + block.size);
}

static bool fail_at_offset(qn_error *error, size_t offset) {
    return error && error->kind != QN_ERROR_MEMORY &&
           qn_fail_at_offset(error, error->kind, offset, "%s", error->message);
}

bool qn_read_bmfont_binary(qn_font_import *in, qn_blob *source, qn_error *error) {
    in->builder.format = QN_FORMAT_BMFONT_BINARY;
    size_t at = strlen(QN_BMF_MAGIC);
    if (source->size == at)
        return qn_fail_at_offset(error, QN_ERROR_FORMAT, at, "the file ends before its version");
    if (source->data[at] != 3)
        return qn_fail_at_offset(error, QN_ERROR_UNSUPPORTED, at,
                                 "BMFont binary version %d is not read: export the font again, as version 3",
                                 source->data[at]);
    binary_file file = {in, source, .error = error};
    for (at++; at < source->size;) {
        qn_bmf_block block;
        if (source->size - at < sizeof block)
            return qn_fail_at_offset(error, QN_ERROR_FORMAT, at,
                                     "the file ends inside the header of a block");
        memcpy(&block, source->data + at, sizeof block);
        if (!read_block(&file, block, source->data + at + sizeof block))
            return fail_at_offset(error, at);
        at += sizeof block + block.size;
    }
    return true;
}

/* The header is the magic line, and up to four more that start with a known tag. */
static bool measure_sx_header(const qn_blob *source, size_t *size, qn_error *error) {
    *size = 0;
    for (int lines = 0; lines < 5; lines++) {
        const char *line = (const char *)source->data + *size;
        size_t rest = source->size - *size;
        const char *blank = memchr(line, ' ', QN_MIN(rest, 8));
        if (lines && (!blank || qn_bmfont_find_tag(line, (size_t)(blank - line)) == QN_TAG_UNKNOWN))
            break;
        const char *line_end = memchr(line, '\n', rest);
        if (!line_end)
            return qn_fail_at_offset(error, QN_ERROR_FORMAT, source->size, "the file ends inside its header");
        *size += (size_t)(line_end + 1 - line);
    }
    return true;
}

bool qn_read_sxbmfont(qn_font_import *in, qn_blob *source, qn_error *error) {
    size_t at;
    if (!measure_sx_header(source, &at, error) ||
        !qn_read_bmfont_text(in, (const char *)source->data, at, error))
        return false;
    in->builder.format = QN_FORMAT_SXBMFONT;
    size_t excess = (source->size - at) % sizeof(qn_sx_char);
    if (excess)
        return qn_fail_at_offset(error, QN_ERROR_FORMAT, source->size - excess,
                                 "the file ends inside a glyph's record");
    for (; at < source->size; at += sizeof(qn_sx_char)) {
        const qn_sx_char *c = (const qn_sx_char *)(source->data + at);
        qn_glyph glyph = {(uint32_t)c->id,
                          {(float)c->x, (float)c->y, (float)c->width, (float)c->height},
                          {(float)c->x_offset, (float)c->y_offset},
                          .advance = (float)c->advance * qn_steps_to_pixels(in->advance_steps)};
        if (!qn_import_glyph(in, glyph, error))
            return fail_at_offset(error, at);
    }
    return true;
}
