/* --encoding, for the commands that read several files of text. */
#ifndef QUOIN_CLI_ENCODINGS_H
#define QUOIN_CLI_ENCODINGS_H

#include "options.h"

cli_option_group cli_encoding_options(qn_context *context);

/* The encoding of one input, or NULL if none is given for it. It suits a `choose_encoding`, and ignores
 * `user`. */
const char *cli_choose_encoding(void *user, const char *name, qn_blob *source);
/* For the commands that take one --encoding and obey it as it stands. It reaches the fonts that a scene
 * names. */
void cli_obey_encoding(const char *encoding);
/* qn_full_hooks(), with fonts read in the encoding that is given for them. The result is static. */
const qn_hooks *cli_hooks_with_encodings(void);

#endif
