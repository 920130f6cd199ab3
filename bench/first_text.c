/* font.first_text: opening a font and drawing a menu. Each run is a process of its own, which times itself,
 * so that no library has been used before. */
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suites.h"
#include "translations.h"

enum {
    MENU_ITEMS = 10,
    LONGEST_ITEM = 24, /* bytes */
    CANDIDATES = 700,
    TURNS = 101,
};

typedef struct menu {
    const char *name, *locale, *font, *face;
} menu;

static const menu menus[] = {
    {"font.first_text/latin", NULL, BENCH_NOTO "NotoSans-Regular.ttf", "0"},
    {"font.first_text/dejavu", NULL, BENCH_LATIN_FONT, "0"},
    {"font.first_text/chinese", "zh_CN", BENCH_CJK_FONT, "2"},
    {"font.first_text/arabic", "ar", BENCH_NOTO "NotoSansArabic-Regular.ttf", "0"},
};

/* As programs/first_text.c writes it. */
typedef struct result {
    double microseconds, width, ink;
} result;

static result run_side(char **arguments, char *side) {
    arguments[1] = side;
    int ends[2];
    posix_spawn_file_actions_t actions;
    pid_t process;
    BENCH_REQUIRE(!pipe(ends) && !posix_spawn_file_actions_init(&actions) &&
                      !posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) &&
                      !posix_spawn(&process, arguments[0], &actions, NULL, arguments, (char *[]){NULL}),
                  NULL);
    close(ends[1]);
    result drawn;
    int status;
    BENCH_REQUIRE(waitpid(process, &status, 0) > 0 && status == 0 &&
                      read(ends[0], &drawn, sizeof drawn) == sizeof drawn,
                  NULL);
    close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    return drawn;
}

/* The peer shapes an item in one call, which is right only for one script and direction. */
static bool is_menu_item(const menu *given, const char *text, size_t length) {
    for (size_t i = 0; given->locale && i < length; i++)
        if (text[i] != ' ' && !(text[i] & 0x80))
            return false;
    return length <= LONGEST_ITEM && text[length - 1] != ' ';
}

static void compare(bench *run, const menu *given) {
    char items[MENU_ITEMS][LONGEST_ITEM + 1] = {0};
    char *arguments[4 + MENU_ITEMS + 1] = {BENCH_FIRST_TEXT, NULL, (char *)given->font, (char *)given->face};
    prose texts = bench_translations(given->locale, CANDIDATES);
    size_t count = 0;
    for (size_t i = 0; i < texts.count && count < MENU_ITEMS; i++) {
        if (!is_menu_item(given, prose_text(&texts, i), prose_length(&texts, i)))
            continue;
        arguments[4 + count] = memcpy(items[count], prose_text(&texts, i), prose_length(&texts, i));
        count++;
    }
    prose_free(&texts);
    BENCH_REQUIRE(count == MENU_ITEMS, NULL);

    double ours[TURNS];
    double theirs[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++) {
        result quoin = run_side(arguments, "quoin");
        result peer = run_side(arguments, "peer");
        BENCH_REQUIRE(fabs(quoin.width - peer.width) < 0.01 && fabs(quoin.ink / peer.ink - 1) < 0.03, NULL);
        ours[turn] = quoin.microseconds;
        theirs[turn] = peer.microseconds;
    }
    bench_report(run, &(bench_case){given->name, "FreeType and HarfBuzz, called directly", .target = 0.9},
                 bench_median(ours, TURNS), bench_median(theirs, TURNS), "us");
}

void bench_first_text(bench *run) {
    for (size_t i = 0; i < sizeof menus / sizeof *menus; i++)
        if (bench_wants(run, menus[i].name))
            compare(run, &menus[i]);
}
