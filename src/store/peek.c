#include "store/peek.h"

#include "base/error.h"
#include "store/store.h"

static qn_blob *peek(qn_store *store, const char *name, qn_file_status *status, qn_error *error) {
    qn_name spelled;
    if (!qn_store_spell(store, name, &spelled, error))
        return NULL;
    qn_source *source = qn_store_locate(store, &spelled);
    if (!source) {
        qn_fail_absent(error);
        return NULL;
    }
    qn_blob *raw = source->kind->read(source, qn_source_part(source, spelled.text), status, error);
    return qn_store_decode(source, spelled.text, raw, error);
}

qn_blob *qn_store_peek(qn_context *context, const char *name, qn_file_status *status, qn_error *error) {
    qn_error cause;
    *status = (qn_file_status){0};
    qn_store_enter(context->store);
    qn_blob *bytes = peek(context->store, name, status, &cause);
    qn_store_leave(context->store);
    if (!bytes && error) {
        *error = cause;
        qn_error_blame(error, name);
    }
    return bytes;
}
