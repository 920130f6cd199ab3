#include "formats/transcode.h"

#include <errno.h>
#include <iconv.h>

#include "base/buffer.h"
#include "base/error.h"

qn_blob *qn_transcode(qn_context *context, const char *encoding, const void *text, size_t size,
                      qn_error *error) {
    /* To iconv, an empty name would mean the locale's encoding. */
    iconv_t converter = *encoding ? iconv_open("UTF-8", encoding) : NULL;
    if (!*encoding || (intptr_t)converter == -1) {
        qn_fail(error, QN_ERROR_UNSUPPORTED, "the encoding '%s' is unknown", encoding);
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
    }
    iconv_close(converter);
    if (valid)
        return qn_buffer_finish(&utf8, error);
    qn_buffer_free(&utf8);
    qn_fail_at_offset(error, QN_ERROR_FORMAT, size - left, "the text is not in the encoding %s", encoding);
    return NULL;
}
