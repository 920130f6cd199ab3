/* --encoding, for the commands that read several files of text. */
#ifndef QUOIN_CLI_ENCODINGS_H
#define QUOIN_CLI_ENCODINGS_H

#include "options.h"

cli_option_group cli_encoding_options(qn_context *context);

/* The encoding of one input, or NULL if none is given for it. It suits a `choose_encoding`, and ignores
 * `user`. */
const char *cli_choose_encoding(void *user, const char *name, qn_blob *source);
/* The same for a font that has yet to be read, which may be named as FILE#FACE. */
const char *cli_font_encoding(qn_context *context, const char *name);

#endif
