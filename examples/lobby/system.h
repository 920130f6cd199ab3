/* What the lobby and its games need of the system, on Linux and on Windows. */
#ifndef LOBBY_SYSTEM_H
#define LOBBY_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

#define SHARE_NAME "quoin-lobby-example"
#define FONT_NAME "lobby.qfont"

double now_milliseconds(void);
/* What this process has to itself, leaving out all that it shares. */
size_t private_kilobytes(void);

typedef struct path {
    char text[2048];
} path;

/* In UTF-8. */
path beside_this_program(const char *name);
/* Runs the program of that name beside this one, to its end. */
bool run_program(const char *name);

#endif
