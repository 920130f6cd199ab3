#include <windows.h>

#include <process.h>
#include <psapi.h>
#include <stdio.h>
#include <string.h>

#include "system.h"

double now_milliseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart * 1e3 / (double)rate.QuadPart;
}

size_t private_kilobytes(void) {
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return memory.PagefileUsage / 1024;
}

path beside_this_program(const char *name) {
    path found = {0};
    wchar_t wide[sizeof found.text / 4];
    if (GetModuleFileNameW(NULL, wide, sizeof wide / sizeof *wide))
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, found.text, sizeof found.text, NULL, NULL);
    char *slash = strrchr(found.text, '\\');
    size_t folder = slash ? (size_t)(slash + 1 - found.text) : 0;
    snprintf(found.text + folder, sizeof found.text - folder, "%s", name);
    return found;
}

bool run_program(const char *name) {
    wchar_t program[sizeof(path)];
    return MultiByteToWideChar(CP_UTF8, 0, beside_this_program(name).text, -1, program, sizeof(path)) &&
           _wspawnl(_P_WAIT, program, L"game", NULL) == 0;
}
