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

/* The core searches only names, and for short parts. */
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
