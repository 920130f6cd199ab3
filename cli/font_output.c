#include "font_output.h"

#include <string.h>

static const char *parse_drop(const char *text, void *target) {
    static const char *const features[] = {"kerning", "pages", "fractions", "field", NULL};
    do {
        char word[16] = "";
        size_t length = strcspn(text, ",");
        memcpy(word, text, length < sizeof word ? length : 0);
        int feature = cli_choice(word, features);
        if (feature < 0)
            return "kerning, pages, fractions or field, with commas between";
        *(uint32_t *)target |= 1U << feature;
        text += length;
    } while (*text++);
    return NULL;
}

const cli_option cli_font_output_options[] = {
    {"output", "FILE", cli_parse_text, offsetof(cli_font_output, path), "The file to write"},
    {"to", "FORMAT", cli_parse_text, offsetof(cli_font_output, format),
     "qfont, text, xml, json, binary, sxbmfont or qscene; by default, as FILE's extension says"},
    {"drop", "WHAT", parse_drop, offsetof(cli_font_output, drop),
     "Leave out kerning, pages, fractions or field; several with commas"},
    {"repack", "SIDE", cli_parse_count, offsetof(cli_font_output, repack_side),
     "Pack the glyphs afresh, on pages of at most SIDE pixels"},
    {0},
};

static int format_of_extension(const char *path) {
    static const char *const extensions[] = {"qfont", "fnt", "xml", "json", "bin", "sxbmfont"};
    for (int i = 0; i <= QN_FORMAT_SXBMFONT; i++)
        if (cli_has_extension(path, extensions[i], NULL))
            return i;
    return cli_has_extension(path, "txt", NULL) ? QN_FORMAT_BMFONT_TEXT : -1;
}

cli_status cli_font_save_options(const cli_command *command, const cli_font_output *output,
                                 qn_font_save_options *options) {
    static const char *const names[] = {"qfont", "text", "xml", "json", "binary", "sxbmfont", NULL};
    if (!output->path)
        return cli_bad_usage(command, "name the file to write with -o");
    int format = output->format ? cli_choice(output->format, names) : format_of_extension(output->path);
    if (format < 0 && output->format)
        return cli_bad_usage(command,
                             "a font can be written as qfont, text, xml, json, binary or sxbmfont, not '%s'",
                             output->format);
    if (format < 0)
        return cli_bad_usage(command, "the extension of '%s' names no font format: give one with --to",
                             output->path);
    if (output->repack_side > QN_MAX_IMAGE_SIDE)
        return cli_bad_usage(command, "--repack takes at most %d", QN_MAX_IMAGE_SIDE);
    *options = (qn_font_save_options){(qn_font_format)format, output->drop, (int32_t)output->repack_side};
    return CLI_OK;
}
