#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "store_options.h"

extern const cli_command cli_bake;
extern const cli_command cli_convert;
extern const cli_command cli_inspect;
extern const cli_command cli_measure;
extern const cli_command cli_pack;
extern const cli_command cli_render;
extern const cli_command cli_share;
extern const cli_command cli_unpack;

static const cli_command *const commands[] = {
    &cli_bake,   &cli_convert, &cli_inspect, &cli_measure, &cli_pack,
    &cli_render, &cli_share,   &cli_unpack,  NULL,
};

static void print_commands(FILE *stream) {
    fputs("Quoin: text and UI for 2D games.\n\nUsage:\n  quoin COMMAND [OPTION...]\n\nCommands:\n", stream);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\nEach command has --help.\n", stream);
}

static void print_warning(void *user, const qn_error *warning) {
    (void)user;
    cli_fail_with(warning->file, "warning: %s", warning->message);
}

static cli_status run(const cli_command *command, int argc, char **argv) {
    qn_error error;
    qn_context *context =
        qn_context_create(&(qn_context_options){.hooks = qn_full_hooks(), .warn = print_warning}, &error);
    if (!context)
        return cli_fail(&error);
    cli_store_begin(context);
    cli_status status = command->run(context, argc, argv);
    cli_store_end();
    qn_context_destroy(context);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail_with("standard output", "%s", strerror(errno));
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_commands(stderr);
        return CLI_BAD_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_commands(stdout);
        return CLI_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("quoin " QN_VERSION);
        return CLI_OK;
    }
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return run(*command, argc - 1, argv + 1);
    cli_fail_with(NULL, "unknown command '%s'\nTry 'quoin --help'.", argv[1]);
    return CLI_BAD_USAGE;
}
