#include <signal.h>
#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#endif

#include "store_options.h"

extern const cli_command cli_share;

static void announce(const qn_share *share, const char *name) {
    printf("Sharing %zu bytes as %s until stopped.\n", qn_share_size(share), name);
    fflush(stdout);
}

#ifdef _WIN32
/* Ctrl+C ends the process, and Windows then withdraws the share. */
static void serve_until_stopped(const qn_share *share, const char *name) {
    announce(share, name);
    Sleep(INFINITE);
}
#else
static void serve_until_stopped(const qn_share *share, const char *name) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    /* A blocked signal is delivered even if it is ignored, which would undo nohup. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        sigaddset(&stops, SIGHUP);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    announce(share, name);
    int stop;
    sigwait(&stops, &stop);
}
#endif

static cli_status run(qn_context *context, int argc, char **argv) {
    cli_list words = cli_parse(&cli_share, (const cli_option_group[]){{0}}, argc, argv);
    if (words.count < 2)
        return cli_bad_usage(&cli_share, "give a name, and the files, folders or packs to share");
    qn_error error;
    qn_share *share = qn_share_publish(context, words.items[0], words.items + 1, words.count - 1,
                                       &(qn_mount_options){.key = cli_pack_key()}, &error);
    if (!share)
        return cli_fail(&error);
    serve_until_stopped(share, words.items[0]);
    qn_share_stop(share);
    return CLI_OK;
}

const cli_command cli_share = {
    .name = "share",
    .summary = "Publish assets in shared memory until stopped",
    .usage = "share NAME PATH... [--key-file FILE]",
    .example = "share lobby-fonts fonts.qpack fonts_cn.swf",
    .run = run,
};
