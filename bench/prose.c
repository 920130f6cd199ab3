#include "prose.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENGLISH_FILE "/usr/share/common-licenses/GPL-3"

enum {
    PARAGRAPH_CHARACTERS = 2000,
    LONGEST_PHRASE = 128,
    LONGEST_CHAT_LINE = 512,
    HANZI = 3500,
};

typedef struct writer {
    uint64_t seed;
    char *at;
    size_t characters; /* written so far to this text */
    uint16_t hanzi[HANZI];
    char english[40000];
    size_t english_length;
} writer;

static uint32_t below(writer *w, size_t bound) {
    return bench_random(&w->seed) % (uint32_t)bound;
}

static void choose_hanzi(bench *run, writer *w) {
    qn_error error;
    qn_charset *set = qn_charset_create(bench_context(run), &error);
    BENCH_REQUIRE(set && qn_charset_add_named(set, "gb2312", &error), &error);
    for (size_t i = 0; i < HANZI;) {
        uint32_t code = 0x4E00 + below(w, 0x51A6);
        w->hanzi[i] = (uint16_t)code;
        i += qn_charset_next(set, code - 1) == code;
    }
    qn_charset_destroy(set);
}

/* With one space between words. */
static void read_english(writer *w) {
    FILE *file = fopen(ENGLISH_FILE, "r");
    BENCH_REQUIRE(file && ENGLISH_FILE, NULL);
    char word[64];
    while (w->english_length < sizeof w->english - sizeof word - 1 && fscanf(file, "%63s", word) == 1)
        w->english_length += (size_t)sprintf(w->english + w->english_length, "%s ", word);
    fclose(file);
}

static void put(writer *w, const char *text) {
    for (; *text; text++) {
        w->characters += (*text & 0xC0) != 0x80;
        *w->at++ = *text;
    }
}

static void put_number(writer *w, const char *format, size_t bound) {
    char text[32];
    snprintf(text, sizeof text, format, below(w, bound));
    put(w, text);
}

static void put_hanzi(writer *w, size_t count) {
    while (count--) {
        unsigned code = w->hanzi[below(w, 1 + below(w, 1 + below(w, HANZI)))];
        put(w, (char[]){(char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 63)),
                        (char)(0x80 | (code & 63)), 0});
    }
}

static void put_clause(writer *w) {
    static const char *const ends[] = {"，", "，", "，", "，", "。", "。", "、", "；", "！", "？"};
    uint32_t kind = below(w, 16);
    put_hanzi(w, 2 + below(w, 6));
    put(w, kind == 0 ? "《" : kind == 1 ? "：“" : "");
    if (kind == 2)
        put_number(w, "%u", 3000);
    put_hanzi(w, 2 + below(w, 6));
    put(w, kind == 0 ? "》" : "");
    put(w, kind == 1 ? "。”" : ends[below(w, sizeof ends / sizeof *ends)]);
}

static const char *find_word(writer *w) {
    return strchr(w->english + below(w, w->english_length - 2 * PARAGRAPH_CHARACTERS), ' ') + 1;
}

static void put_paragraph(writer *w, bool chinese) {
    if (!chinese) {
        w->at = (char *)memcpy(w->at, find_word(w), PARAGRAPH_CHARACTERS) + PARAGRAPH_CHARACTERS;
        return;
    }
    while (w->characters < PARAGRAPH_CHARACTERS - 24)
        put_clause(w);
    put_hanzi(w, PARAGRAPH_CHARACTERS - 1 - w->characters);
    put(w, "。");
}

static void put_phrase(writer *w, bool chinese) {
    if (chinese) {
        put_hanzi(w, 2 + below(w, 11));
    } else {
        const char *first = find_word(w);
        const char *end = first;
        for (uint32_t words = 1 + below(w, 4); words--;)
            end = strchr(end + 1, ' ');
        memcpy(w->at, first, (size_t)(end - first));
        *w->at = (char)toupper(*first);
        w->at += end - first;
    }
    if (below(w, 3) == 0)
        put_number(w, chinese ? "：%u" : ": %u", 1000);
}

#define PUT_ONE_OF(w, words) put(w, (words)[below(w, sizeof(words) / sizeof *(words))])

static void put_latin_word(writer *w) {
    static const char *const onsets[] = {"b",  "br", "c", "ch", "d", "dr", "f", "fl", "g", "gw",
                                         "h",  "j",  "k", "l",  "m", "n",  "p", "qu", "r", "s",
                                         "sh", "st", "t", "th", "v", "w",  "x", "y",  "z"};
    static const char *const vowels[] = {"a", "a", "e", "e", "i", "i", "o", "o", "u", "y", "ae", "ia", "ou"};
    static const char *const endings[] = {"n", "r", "s", "l", "th", "ck", "nd", "ra", "na", "lf", "ff", "x"};
    char *first = w->at;
    for (uint32_t syllables = 1 + below(w, 2); syllables--;) {
        PUT_ONE_OF(w, onsets);
        PUT_ONE_OF(w, vowels);
    }
    PUT_ONE_OF(w, endings);
    *first = (char)toupper(*first);
}

static void put_name(writer *w, bool chinese) {
    static const char *const surnames[] = {"王", "李", "张", "刘",   "陈",  "杨",
                                           "黄", "赵", "周", "欧阳", "慕容"};
    static const char *const joints[] = {" ", " ", "", "_"};
    uint32_t kind = below(w, 4);
    if (chinese) {
        if (kind < 2)
            PUT_ONE_OF(w, surnames);
        put_hanzi(w, kind < 2 ? 1 + below(w, 2) : 2 + below(w, 6));
        return;
    }
    put_latin_word(w);
    if (kind == 0) {
        put_number(w, "%u", 2000);
    } else if (kind == 1) {
        PUT_ONE_OF(w, joints);
        put_latin_word(w);
    }
}

static void put_gauge(writer *w, bool chinese) {
    (void)chinese;
    uint32_t full = 10 * (5 + below(w, 1 + below(w, 500)));
    w->at += sprintf(w->at, "HP %u/%u", below(w, full + 1), full);
}

static void put_escaped_phrase(writer *w, bool chinese) {
    char phrase[LONGEST_PHRASE];
    char *start = w->at;
    w->at = phrase;
    put_phrase(w, chinese);
    size_t length = qn_markup_escape(phrase, (size_t)(w->at - phrase), start, LONGEST_PHRASE);
    BENCH_REQUIRE(length < LONGEST_PHRASE, NULL);
    w->at = start + length;
}

static void put_chat_line(writer *w, bool chinese) {
    static const char *const channels[2][3] = {
        {"<color=#fc4>[World]", "<color=#6e6>[Guild]", "<color=#6bf>[Party]"},
        {"<color=#fc4>[世界]", "<color=#6e6>[公会]", "<color=#6bf>[队伍]"}};
    PUT_ONE_OF(w, channels[chinese]);
    put(w, "</color> <b>");
    put_name(w, chinese);
    put(w, chinese ? "</b>：" : "</b>: ");
    put_escaped_phrase(w, chinese);
    put(w, chinese ? "，<i>" : " <i>");
    put_escaped_phrase(w, chinese);
    put_number(w, "</i> <link=item:%u>", 10000);
    put(w, "<color=#c8f><u>");
    put_name(w, chinese);
    put(w, "</u></color></link>");
}

static prose compose(bench *run, bool chinese, size_t count, size_t most_bytes,
                     void (*put_text)(writer *, bool)) {
    prose texts = {malloc(count * most_bytes), calloc(count + 1, sizeof(size_t)), 0};
    writer *w = calloc(1, sizeof *w);
    json_t *seen = json_object();
    BENCH_REQUIRE(texts.bytes && texts.starts && w && seen, NULL);
    choose_hanzi(run, w);
    read_english(w);
    while (texts.count < count) {
        char *start = w->at = texts.bytes + texts.starts[texts.count];
        w->characters = 0;
        put_text(w, chinese);
        json_object_setn_new(seen, start, (size_t)(w->at - start), json_null());
        if (json_object_size(seen) > texts.count)
            texts.starts[++texts.count] = (size_t)(w->at - texts.bytes);
    }
    json_decref(seen);
    free(w);
    return texts;
}

prose prose_paragraphs(bench *run, bool chinese, size_t count) {
    return compose(run, chinese, count, (size_t)PARAGRAPH_CHARACTERS * 3, put_paragraph);
}

prose prose_phrases(bench *run, bool chinese, size_t count) {
    return compose(run, chinese, count, LONGEST_PHRASE, put_phrase);
}

prose prose_names(bench *run, bool chinese, size_t count) {
    return compose(run, chinese, count, LONGEST_PHRASE, put_name);
}

prose prose_gauges(bench *run, size_t count) {
    return compose(run, false, count, LONGEST_PHRASE, put_gauge);
}

prose prose_chat(bench *run, bool chinese, size_t count) {
    return compose(run, chinese, count, LONGEST_CHAT_LINE, put_chat_line);
}

void prose_free(prose *texts) {
    free(texts->bytes);
    free(texts->starts);
}
