/* Sprite sheet files. */
#ifndef QN_FORMATS_SHEET_H
#define QN_FORMATS_SHEET_H

#include <quoin/sheet.h>

/* The import_sheet hook. */
qn_sheet *qn_import_sheet(qn_context *context, qn_blob *source, qn_error *error);

#endif
