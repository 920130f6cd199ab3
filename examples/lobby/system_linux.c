#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system.h"

extern char **environ;

double now_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

size_t private_kilobytes(void) {
    size_t kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "RssAnon:", 8) == 0)
            kilobytes = strtoul(line + 8, NULL, 10);
    if (status)
        fclose(status);
    return kilobytes;
}

path beside_this_program(const char *name) {
    path found = {0};
    char *slash =
        readlink("/proc/self/exe", found.text, sizeof found.text - 1) > 0 ? strrchr(found.text, '/') : NULL;
    size_t folder = slash ? (size_t)(slash + 1 - found.text) : 0;
    snprintf(found.text + folder, sizeof found.text - folder, "%s", name);
    return found;
}

bool run_program(const char *name) {
    path program = beside_this_program(name);
    pid_t child;
    int status;
    return posix_spawn(&child, program.text, NULL, NULL, (char *[]){program.text, NULL}, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}
