#include "store_options.h"

typedef struct settings {
    const char *folder;
    bool force;
} settings;

static const cli_option options[] = {
    {"output", "DIR", cli_parse_text, offsetof(settings, folder),
     "The folder to write into; it is made if need be"},
    {"force", NULL, cli_parse_flag, offsetof(settings, force),
     "Replace files that differ, even a scene's source"},
    {0},
};

extern const cli_command cli_unpack;

static cli_status run(qn_context *context, int argc, char **argv) {
    settings given = {0};
    const cli_option_group groups[] = {{"Options", options, &given}, {0}};
    cli_list words = cli_parse(&cli_unpack, groups, argc, argv);
    if (words.count != 1 || !given.folder || !*given.folder)
        return cli_bad_usage(&cli_unpack, "name one pack, and a folder with -o");
    qn_error error;
    qn_name room;
    qn_blob *bytes = qn_store_read(context, cli_locate(words.items[0], &room), &error);
    qn_pack *pack = bytes ? qn_pack_from_blob(context, bytes, words.items[0], cli_pack_key(), &error) : NULL;
    bool extracted =
        pack && (given.force ? qn_pack_extract_over : qn_pack_extract)(pack, given.folder, &error);
    qn_pack_destroy(pack);
    qn_blob_release(bytes);
    return extracted ? CLI_OK : cli_fail(&error);
}

const cli_command cli_unpack = {
    .name = "unpack",
    .summary = "Write a pack's files into a folder",
    .usage = "unpack PACK -o DIR [--force] [--key-file FILE]",
    .example = "unpack game.qpack -o assets",
    .run = run,
};
