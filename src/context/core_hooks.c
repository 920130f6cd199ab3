#include <quoin/context.h>

#include "formats/font/import.h"
#include "formats/studio/studio.h"

const qn_hooks *qn_core_hooks(void) {
    static const qn_hooks hooks = {
        .import_font = qn_import_core_font,
        .is_scene = qn_is_studio_binary,
        .import_scene = qn_import_csb,
    };
    return &hooks;
}
