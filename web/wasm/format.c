/* snprintf for what the core prints: %s, %d, %u, %x and %X, with a zero-padded width, a precision for %s,
 * and the lengths l, ll and z. libc's is ten times the size, mostly for floating point. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/ascii.h"

typedef struct output {
    char *text;
    size_t capacity, length;
} output;

static void put(output *out, char character) {
    if (++out->length < out->capacity)
        out->text[out->length - 1] = character;
}

static void put_digits(output *out, uint64_t number, char conversion, int width) {
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    if (number >= base || width > 1)
        put_digits(out, number / base, conversion, width - 1);
    int digit = (int)(number % base);
    put(out, (char)(digit < 10 ? '0' + digit : conversion - 'x' + 'a' + digit - 10));
}

static int read_count(const char **at, va_list *arguments) {
    if (**at == '*') {
        ++*at;
        return va_arg(*arguments, int);
    }
    int count = 0;
    while (qn_is_digit(**at))
        count = count * 10 + *(*at)++ - '0';
    return count;
}

/* Returns the conversion's last character. */
static const char *convert(output *out, const char *at, va_list *arguments) {
    int width = read_count(&at, arguments), precision = -1;
    if (*at == '.') {
        at++;
        precision = read_count(&at, arguments);
    }
    bool wide = at[0] == 'l' && at[1] == 'l';
    while (*at == 'l' || *at == 'z')
        at++;
    if (*at == '%') {
        put(out, '%');
    } else if (*at == 's') {
        for (const char *text = va_arg(*arguments, const char *); precision-- != 0 && *text; text++)
            put(out, *text);
    } else if (*at == 'd') {
        int64_t number = wide ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
        if (number < 0)
            put(out, '-');
        put_digits(out, number < 0 ? -(uint64_t)number : (uint64_t)number, *at, width);
    } else {
        put_digits(out, wide ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned), *at, width);
    }
    return at;
}

int vsnprintf(char *text, size_t capacity, const char *format, va_list arguments) {
    output out = {text, capacity, 0};
    for (const char *at = format; *at; at++) {
        if (*at == '%')
            at = convert(&out, at + 1, &arguments);
        else
            put(&out, *at);
    }
    if (capacity)
        text[out.length < capacity ? out.length : capacity - 1] = 0;
    return (int)out.length;
}

int snprintf(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}
