#include <quoin/context.h>

#include "formats/font/import.h"
#include "formats/image/codecs.h"
#include "formats/pack/codecs.h"
#include "formats/sheet.h"
#include "formats/studio/studio.h"
#include "formats/swf/container.h"
#include "formats/transcode.h"
#include "outline/icu.h"
#include "outline/system_font.h"

const qn_hooks *qn_full_hooks(void) {
    static const qn_hooks hooks = {
        .decode_image = qn_decode_image,
        .decrypt = qn_decrypt,
        .import_font = qn_import_font,
        .import_sheet = qn_import_sheet,
        .inflate = qn_inflate,
        .inflate_swf = qn_swf_inflate,
        .is_scene = qn_is_studio_file,
        .import_scene = qn_import_studio_file,
        .import_emitter = qn_import_emitter,
        .transcode = qn_transcode,
#ifdef QN_WITH_FONTCONFIG
        .open_system_font = qn_open_system_font,
#endif
#ifdef QN_WITH_ICU
        .bidi_levels = qn_icu_bidi_levels,
        .word_starts = qn_icu_word_starts,
#endif
    };
    return &hooks;
}
