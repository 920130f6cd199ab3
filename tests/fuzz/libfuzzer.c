/* Usage: quoin-fuzz --target=NAME [LIBFUZZER'S FLAGS AND FOLDERS]. libFuzzer passes over two dashes. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/compiler.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static fuzz_target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *equals = *argc > 1 ? strchr((*argv)[1], '=') : NULL;
    target = fuzz_find_target(equals ? equals + 1 : "");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_try(target, data, size);
    return 0;
}

static bool is_numeral(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

/* Replaces the first number that is spelled from `start` on. */
static size_t spell_extreme(uint8_t *data, size_t size, size_t capacity, size_t start, size_t choice) {
    static const char *const numbers[] = {
        "0",   "-1",   "0.001", "1e-40", "255",        "32767",       "-32767",     "65536",
        "1e9", "3e38", "-3e38", "1e300", "2147483647", "-2147483648", "4294967295", "1114111"};
    while (start < size && !is_numeral(data[start]))
        start++;
    size_t end = start;
    while (end < size && is_numeral(data[end]))
        end++;
    const char *number = numbers[choice % QN_COUNT(numbers)];
    size_t length = strlen(number), grown = size - (end - start) + length;
    if (start == size || grown > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return grown;
}

/* Random bytes seldom leave a file well-formed and a number extreme, so a third of the changes do that. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const float floats[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 3e9F, -1, 0, 32767};
    if (seed % 3 || size < sizeof(float))
        return LLVMFuzzerMutate(data, size, capacity);
    size_t choice = seed / 3 % 256, place = seed / 3 / 256;
    if (!memchr(data + size / 2, 0, size - size / 2))
        return spell_extreme(data, size, capacity, place % size, choice);
    memcpy(data + place % (size / sizeof(float)) * sizeof(float), &floats[choice % QN_COUNT(floats)],
           sizeof(float));
    return size;
}
