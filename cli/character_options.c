#include "character_options.h"

#include "encodings.h"
#include "passed_over.h"
#include "store_options.h"

const cli_option cli_character_options[] = {
    {"charset", "NAME", cli_parse_list, offsetof(cli_characters, charsets),
     "ascii (the default), latin, gb2312, big5, jis or ksx1001; may repeat"},
    {"chars", "TEXT", cli_parse_list, offsetof(cli_characters, texts), "These characters; may repeat"},
    {"chars-from", "PATH...", cli_parse_list, offsetof(cli_characters, paths),
     "The characters that scenes, string tables and scripts show; files or folders"},
    {"allow-unshaped", NULL, cli_parse_flag, offsetof(cli_characters, allow_unshaped),
     "Bake even text that only an outline font draws rightly, such as Arabic or Thai"},
    {0},
};

bool cli_names_characters(const cli_characters *given) {
    return given->charsets.count || given->texts.count || given->paths.count;
}

typedef struct gathering {
    qn_charset *set;
    json_t *passed_over;
    bool out_of_memory;
} gathering;

static bool add_string(void *user, const qn_found_string *string, qn_error *error) {
    (void)error;
    qn_charset_add_string(((gathering *)user)->set, string);
    return true;
}

static void pass_over(void *user, const char *name) {
    gathering *job = user;
    job->out_of_memory |= !cli_pass_over(job->passed_over, name);
}

static cli_status gather_from_files(qn_context *context, cli_list paths, qn_charset *set) {
    gathering job = {set, .passed_over = json_object()};
    qn_string_visitor visitor = {add_string, &job, .choose_encoding = cli_choose_encoding,
                                 .pass_over = pass_over};
    qn_error error;
    qn_name room;
    bool gathered = true;
    for (size_t i = 0; gathered && i < paths.count; i++)
        gathered = qn_walk_strings(context, cli_locate(paths.items[i], &room), &visitor, &error);
    cli_warn_of_passed_over(job.passed_over);
    json_decref(job.passed_over);
    return !gathered ? cli_fail(&error) : job.out_of_memory ? cli_fail_with(NULL, "out of memory") : CLI_OK;
}

cli_status cli_gather_characters(const cli_command *command, qn_context *context, const cli_characters *given,
                                 qn_charset *set) {
    qn_error error;
    if (!cli_names_characters(given))
        return qn_charset_add_named(set, "ascii", &error) ? CLI_OK : cli_fail(&error);
    for (size_t i = 0; i < given->charsets.count; i++)
        if (!qn_charset_add_named(set, given->charsets.items[i], &error))
            return error.kind == QN_ERROR_NOT_FOUND ? cli_bad_usage(command, "%s", error.message)
                                                    : cli_fail(&error);
    for (size_t i = 0; i < given->texts.count; i++)
        qn_charset_add_text(set, given->texts.items[i], QN_TO_NUL);
    cli_status status = gather_from_files(context, given->paths, set);
    return status != CLI_OK || qn_charset_count(set) ? status
                                                     : cli_fail_with(NULL, "there are no characters to bake");
}
