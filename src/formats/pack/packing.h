/* A pack being written, as its compilers see it. Each compiler is shown every file, and puts what it makes
 * of it under any names. Every file that nobody has put anything in place of then goes in as it is. */
#ifndef QN_FORMATS_PACK_PACKING_H
#define QN_FORMATS_PACK_PACKING_H

#include "base/map.h"
#include "formats/pack/codecs.h"
#include "store/pack_builder.h"

typedef struct qn_packing {
    qn_context *context;
    qn_pack_options options;
    qn_pack_builder builder;
    qn_map settled; /* names that have been put, or left out */
    struct libdeflate_compressor *compressor;
    qn_cipher cipher;
} qn_packing;

/* Whether a name has been put, or is to be left out. */
bool qn_packing_is_settled(const qn_packing *packing, const char *name);
/* The name must last as long as the packing. */
bool qn_packing_leave_out(qn_packing *packing, const char *name, qn_error *error);
/* Does nothing if the name is settled. */
bool qn_packing_put(qn_packing *packing, const char *name, qn_blob *bytes, qn_error *error);
/* Puts a file as it is, and `compiled` beside it for Quoin's loaders. The name is not settled yet. */
bool qn_packing_put_beside(qn_packing *packing, const char *name, qn_blob *compiled,
                           const qn_ingredients *made_from, qn_error *error);
/* Notes that the compiled form of `name` holds something of the file `ingredient`, which may be NULL. */
void qn_packing_add_ingredient(qn_packing *packing, const char *name, const char *ingredient,
                               qn_ingredients *made_from);
/* For a file that should have compiled and did not: warns, and succeeds unless memory ran out. */
bool qn_packing_leave_as_is(qn_packing *packing, const char *name, const qn_error *cause, qn_error *error);

/* Leaves out the files that do not belong in the pack at `output`, and warns of those that might be missed.
 */
bool qn_pack_select(qn_packing *packing, const qn_listing *files, const char *output, qn_error *error);

/* A file that is not the compiler's kind is no failure. They are listed in write.c. */
typedef bool qn_pack_compiler(qn_packing *packing, const char *name, qn_blob *source, qn_error *error);

qn_pack_compiler qn_pack_compile_font;

/* Scenes are compiled together, and first, since one baked font serves the texts of all. */
bool qn_pack_compile_scenes(qn_packing *packing, const qn_listing *files, qn_error *error);

#endif
