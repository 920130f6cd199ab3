/* The files of a folder whose text, if they have any, was not read. */
#ifndef QUOIN_CLI_PASSED_OVER_H
#define QUOIN_CLI_PASSED_OVER_H

#include "json_values.h"

/* Adds a file to `files`, an object with an array for each extension, unless it is a picture, a sound or the
 * like. False for lack of memory. */
bool cli_pass_over(json_t *files, const char *name);
/* One warning for each extension. */
void cli_warn_of_passed_over(json_t *files);

#endif
