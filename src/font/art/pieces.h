/* What every kind of art becomes on its way to a font: a list of characters and their pictures. */
#ifndef QN_FONT_ART_PIECES_H
#define QN_FONT_ART_PIECES_H

#include <quoin/art.h>

#include "font/bitmap/builder.h"

typedef struct qn_piece {
    uint32_t code;
    uint32_t page;
    qn_frame frame; /* with no name in a strip */
    qn_rect ink;    /* within the untrimmed picture; empty if it is blank */
    float top;      /* of the untrimmed picture on the line */
} qn_piece;

/* Start one as {.builder.context = context}, and give the builder its pages. */
typedef struct qn_art {
    qn_font_builder builder;
    QN_ARRAY(qn_piece) pieces;
} qn_art;

/* Fails if the frame leaves its page. */
bool qn_art_add(qn_art *art, uint32_t code, const qn_frame *frame, uint32_t page, qn_error *error);
/* Makes the font if the art is `complete`, and frees the art either way. */
qn_font *qn_art_finish(qn_art *art, bool complete, const qn_art_options *options, qn_error *error);

/* Fails, naming the frame, unless it lies in the texture. */
bool qn_check_frame_fits(const qn_texture *texture, const qn_frame *frame, qn_error *error);
/* The solid part of a frame within its untrimmed picture, leaving out glows and soft shadows. Where only the
 * host has the pixels, it is all of the frame. */
qn_rect qn_frame_ink(const qn_texture *texture, const qn_frame *frame, uint8_t least_alpha);

#define QN_SOLID_ALPHA 128

/* Fails unless `characters` is UTF-8. */
bool qn_check_characters(const char *characters, qn_error *error);

#endif
