#include "character_options.h"

const cli_option cli_character_options[] = {
    {"charset", "NAME", cli_parse_list, offsetof(cli_characters, charsets),
     "ascii (the default), latin, gb2312, big5, jis or ksx1001; may repeat"},
    {"chars", "TEXT", cli_parse_list, offsetof(cli_characters, texts), "These characters; may repeat"},
    {"chars-from", "PATH...", cli_parse_list, offsetof(cli_characters, paths),
     "The characters that text, JSON, CSV and .po files show; files or folders"},
    {0},
};

bool cli_names_characters(const cli_characters *given) {
    return given->charsets.count || given->texts.count || given->paths.count;
}

cli_status cli_gather_characters(const cli_command *command, const cli_characters *given,
                                 const char *encoding, qn_charset *set) {
    qn_error error;
    if (!cli_names_characters(given))
        return qn_charset_add_named(set, "ascii", &error) ? CLI_OK : cli_fail(&error);
    for (size_t i = 0; i < given->charsets.count; i++)
        if (!qn_charset_add_named(set, given->charsets.items[i], &error))
            return error.kind == QN_ERROR_NOT_FOUND ? cli_bad_usage(command, "%s", error.message)
                                                    : cli_fail(&error);
    for (size_t i = 0; i < given->texts.count; i++)
        qn_charset_add_text(set, given->texts.items[i], QN_TO_NUL);
    for (size_t i = 0; i < given->paths.count; i++)
        if (!qn_charset_add_from(set, given->paths.items[i], encoding, &error))
            return cli_fail(&error);
    return qn_charset_count(set) ? CLI_OK : cli_fail_with(NULL, "there are no characters to bake");
}
