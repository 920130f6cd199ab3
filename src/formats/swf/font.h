/* A face of an SWF or GFX file as an outline font. */
#ifndef QN_FORMATS_SWF_FONT_H
#define QN_FORMATS_SWF_FONT_H

#include <quoin/font.h>
#include <quoin/swf.h>

/* As the import_font hook, for bytes that pass qn_is_swf. An uncompressed movie is used in place. */
qn_font *qn_swf_import(qn_context *context, qn_blob *source, const char *name, const qn_font_options *options,
                       qn_error *error);

#endif
