/* Misbehaves as its argument says. Named gcc.exe, it stands in for a compiler. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* "Builds" the solution by copying the program that is named in it. */
static int compile(int count, char **words) {
    char name[MAX_PATH] = "", *output = "";
    int has_stack = 0;
    for (int i = 1; i < count; i++) {
        if (!strcmp(words[i - 1], "-o")) output = words[i];
        if (!strcmp(words[i], "-Wl,--stack,67108864")) has_stack = 1;
        if (!strncmp(words[i], "-fsanitize", 10)) return 1;
    }
    fgets(name, sizeof name, fopen("solution.c", "r"));
    if (has_stack && CopyFileA(name, output, FALSE)) return 0;
    return fputs("solution.c:1: error: no such program\n", stderr), 1;
}

int main(int count, char **words) {
    const char *mode = count > 1 ? words[1] : "";
    if (!strcmp(mode, "-dumpmachine")) return puts("x86_64-w64-mingw32") < 0;
    if (!strcmp(mode, "-O2")) return compile(count, words);
    if (!strcmp(mode, "flood")) for (;;) puts("Trapped!");
    if (!strcmp(mode, "eat")) for (int i = 0; i < 200; i++) memset(malloc(1 << 20), 1, 1 << 20);
    if (!strcmp(mode, "crash")) return *(volatile int *)NULL;
    if (!strcmp(mode, "parent")) {
        STARTUPINFOA startup = {sizeof startup};
        PROCESS_INFORMATION child;
        char command[] = "unruly.exe child";
        CreateProcessA(NULL, command, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child);
        return fclose(fopen(child.hProcess ? "child-started" : "no-child", "w"));
    }
    if (!strcmp(mode, "child")) return Sleep(2000), fclose(fopen("child-survived", "w"));
    Sleep(30000);
}
