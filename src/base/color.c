#include <string.h>

#include <quoin/base.h>

#include "base/ascii.h"
#include "base/compiler.h"

/* As in CSS. */
static const struct {
    char name[12];
    qn_color color;
} named_colors[] = {
    {"black", {0, 0, 0, 255}},      {"white", {255, 255, 255, 255}}, {"gray", {128, 128, 128, 255}},
    {"grey", {128, 128, 128, 255}}, {"red", {255, 0, 0, 255}},       {"green", {0, 128, 0, 255}},
    {"lime", {0, 255, 0, 255}},     {"blue", {0, 0, 255, 255}},      {"yellow", {255, 255, 0, 255}},
    {"cyan", {0, 255, 255, 255}},   {"magenta", {255, 0, 255, 255}}, {"orange", {255, 165, 0, 255}},
    {"purple", {128, 0, 128, 255}}, {"gold", {255, 215, 0, 255}},    {"transparent", {255, 255, 255, 0}},
};

bool qn_color_parse(const char *text, size_t length, qn_color *color) {
    if (!text)
        return false;
    if (length == QN_TO_NUL)
        length = strlen(text);
    for (size_t i = 0; length && text[0] != '#' && i < QN_COUNT(named_colors); i++) {
        if (qn_spells(text, length, named_colors[i].name)) {
            *color = named_colors[i].color;
            return true;
        }
    }
    if (length && text[0] == '#') {
        text++;
        length--;
    }
    if (length != 3 && length != 4 && length != 6 && length != 8)
        return false;
    size_t digits = length > 4 ? 2 : 1;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length; i += digits) {
        int high = qn_hex_value(text[i]);
        int low = qn_hex_value(text[i + digits - 1]);
        if (high < 0 || low < 0)
            return false;
        channels[i / digits] = (uint8_t)(high << 4 | low);
    }
    *color = (qn_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}
