#include "formats/json.h"

#include "base/encoding.h"
#include "base/error.h"
#include "formats/census.h"

json_t *qn_json_read(qn_context *context, qn_blob *source, const char *encoding, qn_error *error) {
    qn_blob *text = qn_decode_text_unchecked(context, source, encoding, error);
    if (!text || !qn_census_json(text, error)) {
        qn_blob_release(text);
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(text->size ? (const char *)text->data : "", text->size, JSON_ALLOW_NUL, &fault);
    if (!root && qn_check_utf8(text, error)) {
        enum json_error_code code = json_error_code(&fault);
        qn_error_kind kind = code == json_error_out_of_memory    ? QN_ERROR_MEMORY
                             : code == json_error_stack_overflow ? QN_ERROR_LIMIT
                                                                 : QN_ERROR_FORMAT;
        qn_fail_at_line(error, kind, (uint32_t)QN_MAX(fault.line, 0), "bad JSON: %s", fault.text);
    }
    qn_blob_release(text);
    return root;
}
