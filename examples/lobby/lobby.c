/* A lobby publishes its font once, and every game that it starts uses that one copy. */
#include <quoin/quoin.h>
#include <stdio.h>

#include "system.h"

enum {
    GAMES = 8
};

int main(void) {
    qn_error error;
    path font = beside_this_program(FONT_NAME);
    const char *paths[] = {font.text};
    qn_context *context = qn_context_create(NULL, &error);
    qn_share *share = context ? qn_share_publish(context, SHARE_NAME, paths, 1, NULL, &error) : NULL;
    bool played = share;
    if (share)
        printf("lobby: %zu KB of its own, sharing %zu KB\n", private_kilobytes(),
               qn_share_size(share) / 1024);
    else
        fprintf(stderr, "%s: %s\n", error.file, error.message);
    fflush(stdout);

    for (int i = 0; played && i < GAMES; i++)
        played = run_program("lobby_game");

    qn_share_stop(share);
    qn_context_destroy(context);
    return !played;
}
