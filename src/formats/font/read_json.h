/* The formats that are spelled in JSON, besides BMFont's own. */
#ifndef QN_FORMATS_FONT_READ_JSON_H
#define QN_FORMATS_FONT_READ_JSON_H

#include "formats/font/bmfont.h"
#include "formats/json.h"

bool qn_read_msdf_atlas(qn_font_import *in, json_t *root, qn_error *error);
bool qn_read_egret_font(qn_font_import *in, json_t *root, qn_error *error);

/* 0 if there is none. It always fits a float. */
double qn_json_number(const json_t *object, const char *key);
/* Puts "item N of LIST: " before an error, since JSON values do not know their lines. Always false. */
bool qn_fail_on_item(qn_error *error, const char *list, size_t index);

#endif
