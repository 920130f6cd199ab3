/* Functions of libc that the browser already has, or that can be far smaller. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

QN_IMPORT(Math, sin) double host_sin(double x);
QN_IMPORT(Math, cos) double host_cos(double x);
QN_IMPORT(Math, exp) double host_exp(double x);
QN_IMPORT(Math, pow) double host_pow(double x, double y);

float sinf(float x) {
    return (float)host_sin(x);
}

float cosf(float x) {
    return (float)host_cos(x);
}

float expf(float x) {
    return (float)host_exp(x);
}

float exp2f(float x) {
    return (float)host_pow(2, x);
}

float powf(float x, float y) {
    return (float)host_pow(x, y);
}

/* Adding just under a half takes halves away from zero, and nothing below a half. */
double round(double x) {
    return trunc(x + copysign(0x1.fffffffffffffp-2, x));
}

float roundf(float x) {
    return truncf(x + copysignf(0x1.fffffep-2F, x));
}

/* The core searches only names, and for short parts or small sets. */
char *strchr(const char *text, int wanted) {
    for (; *text != (char)wanted; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

static size_t span(const char *text, const char *set, bool within) {
    size_t length = 0;
    while (text[length] && (strchr(set, text[length]) != NULL) == within)
        length++;
    return length;
}

size_t strspn(const char *text, const char *set) {
    return span(text, set, true);
}

size_t strcspn(const char *text, const char *set) {
    return span(text, set, false);
}

char *strstr(const char *text, const char *part) {
    for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

static void swap(char *first, char *second, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}

/* A heapsort. While `unheaped` is above 0 the heap is being built; then it is taken apart. */
void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *items = base;
    for (size_t unheaped = count / 2; count > 1;) {
        if (unheaped)
            unheaped--;
        else
            swap(items, items + --count * size, size);
        for (size_t at = unheaped, child; (child = 2 * at + 1) < count; at = child) {
            child += child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0;
            if (compare(items + at * size, items + child * size) >= 0)
                break;
            swap(items + at * size, items + child * size, size);
        }
    }
}
