#include "store_options.h"

static const cli_option options[] = {
    {"output", "DIR", cli_parse_text, 0, "The folder to write into; it is made if need be"},
    {0},
};

extern const cli_command cli_unpack;

static cli_status run(qn_context *context, int argc, char **argv) {
    const char *folder = NULL;
    const cli_option_group groups[] = {{"Options", options, &folder}, {0}};
    cli_list words = cli_parse(&cli_unpack, groups, argc, argv);
    if (words.count != 1 || !folder || !*folder)
        return cli_bad_usage(&cli_unpack, "name one pack, and a folder with -o");
    qn_error error;
    qn_blob *bytes = qn_store_read(context, words.items[0], &error);
    qn_pack *pack = bytes ? qn_pack_from_blob(context, bytes, words.items[0], cli_pack_key(), &error) : NULL;
    bool extracted = pack && qn_pack_extract(pack, folder, &error);
    qn_pack_destroy(pack);
    qn_blob_release(bytes);
    return extracted ? CLI_OK : cli_fail(&error);
}

const cli_command cli_unpack = {
    .name = "unpack",
    .summary = "Write a pack's files into a folder",
    .usage = "unpack PACK -o DIR [--key-file FILE]",
    .example = "unpack game.qpack -o assets",
    .run = run,
};
