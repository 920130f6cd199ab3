#include <quoin/context.h>

#include "formats/font/import.h"

const qn_hooks *qn_core_hooks(void) {
    static const qn_hooks hooks = {
        .import_font = qn_import_core_font,
    };
    return &hooks;
}
