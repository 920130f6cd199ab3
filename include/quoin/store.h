/* The store: bytes by name. Every loader reads through it, from any thread. */
#ifndef QUOIN_STORE_H
#define QUOIN_STORE_H

#include <quoin/base.h>

/* A whole file. Release it with qn_blob_release. */
QN_API qn_blob *qn_store_read(qn_context *context, const char *name, qn_error *error);

#endif
