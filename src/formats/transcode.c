#include "formats/transcode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/error.h"

static const char gb18030[] = "GB18030";

/* The labels that iconv does not know, or takes for an older and smaller character set. */
static const struct {
    const char *encoding, *labels;
} supersets[] = {
    {gb18030,
     "chinese cp936 csgb2312 csiso58gb231280 euc-cn gb18030 gb2312 gb_2312 gb_2312-80 gbk iso-ir-58 x-gbk"},
    {"CP932", "csshiftjis ms932 ms_kanji shift-jis shift_jis sjis windows-31j x-sjis"},
    {"CP949", "cseuckr csksc56011987 euc-kr euckr iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 "
              "ksc_5601 windows-949"},
    {"CP950", "big5 cn-big5 csbig5 x-x-big5"},
    {"EUC-JP", "cseucpkdfmtjapanese x-euc-jp"},
    {"CP874", "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620 windows-874"},
    {"CP1252", "ascii us-ascii iso-8859-1 iso8859-1 iso88591 iso_8859-1 l1 latin1 x-cp1252"},
    {"CP1254", "iso-8859-9 iso8859-9 iso88599 iso_8859-9 l5 latin5 x-cp1254"},
};

static const char *encoding_of(const char *label) {
    for (size_t i = 0; i < QN_COUNT(supersets); i++)
        for (const char *at = supersets[i].labels; *at; at += strspn(at, " ")) {
            size_t length = strcspn(at, " ");
            if (qn_spells(at, length, label))
                return supersets[i].encoding;
            at += length;
        }
    return label;
}

static qn_blob *convert(qn_context *context, const char *label, const char *encoding, const void *text,
                        size_t size, qn_error *error) {
    /* To iconv, an empty name would mean the locale's encoding. */
    iconv_t converter = *encoding ? iconv_open("UTF-8", encoding) : NULL;
    if (!*encoding || (intptr_t)converter == -1) {
        qn_fail(error, QN_ERROR_UNSUPPORTED, "the encoding '%s' is unknown", label);
        return NULL;
    }
    qn_buffer utf8 = {.context = context};
    char *in = (char *)text;
    size_t left = size;
    bool valid = true;
    /* The last round has no input, and flushes a character held back in case an accent followed. */
    for (bool flushed = false; valid && !flushed;) {
        size_t room = left + left / 2 + 32;
        char *out = (char *)qn_buffer_extend(&utf8, room);
        if (!out)
            break;
        flushed = !left;
        valid = iconv(converter, flushed ? NULL : &in, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
        utf8.bytes.count -= room;
        /* The one character of Windows' GBK that GB 18030 spells otherwise. */
        if (!valid && encoding == gb18030 && left && *in == '\x80') {
            qn_buffer_append_text(&utf8, "€");
            in++, left--;
            valid = true;
        }
    }
    iconv_close(converter);
    if (valid)
        return qn_buffer_finish(&utf8, error);
    qn_buffer_free(&utf8);
    qn_fail_at_offset(error, QN_ERROR_FORMAT, size - left, "the text is not in the encoding %s", label);
    return NULL;
}

qn_blob *qn_transcode(qn_context *context, const char *encoding, const void *text, size_t size,
                      qn_error *error) {
    return convert(context, encoding, encoding_of(encoding), text, size, error);
}

qn_blob *qn_transcode_strictly(qn_context *context, const char *encoding, const void *text, size_t size,
                               qn_error *error) {
    return convert(context, encoding, encoding, text, size, error);
}
