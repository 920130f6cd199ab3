/* The compiled sheet, which needs no parser. docs/sheets.md gives its bytes. */
#ifndef QN_DRAW_QSHEET_H
#define QN_DRAW_QSHEET_H

#include <quoin/sheet.h>

#define QN_QSHEET_MAGIC "QSHT"

/* A sheet with no texture, as the import_sheet hook gives. */
qn_sheet *qn_qsheet_read(qn_context *context, const qn_blob *source, qn_error *error);

#endif
