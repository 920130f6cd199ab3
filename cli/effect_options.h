/* The effects, for every command that draws or bakes text. */
#ifndef QUOIN_CLI_EFFECT_OPTIONS_H
#define QUOIN_CLI_EFFECT_OPTIONS_H

#include "options.h"

/* --outline, --shadow, --glow, --gradient and --sdf. They fill a qn_effects. */
extern const cli_option cli_effect_options[];

#endif
