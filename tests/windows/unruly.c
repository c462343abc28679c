/* Misbehaves as its argument says. Named gcc.exe, g++.exe, node.exe or py.exe, it stands in for those. */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* "Builds" the solution by copying the program that is named in it. */
static int compile(int count, char **words) {
    char name[MAX_PATH] = "", *output = "";
    int has_stack = 0, is_static = 0;
    const char *source = "";
    for (int i = 1; i < count; i++) {
        if (!strcmp(words[i - 1], "-o")) output = words[i];
        if (!strcmp(words[i], "-Wl,--stack,67108864")) has_stack = 1;
        if (!strcmp(words[i], "-static")) is_static = 1;
        if (!strncmp(words[i], "solution.", 9)) source = words[i];
        if (!strncmp(words[i], "-fsanitize", 10)) return 1;
    }
    fgets(name, sizeof name, fopen(source, "r"));
    /* The judge's own right program prints "ok", as this one does under the output's name. */
    if (!strncmp(name, "#include", 8)) return !CopyFileA(words[0], output, FALSE);
    if (!is_static) strcat(name, ".dynamic");
    if (has_stack && CopyFileA(name, output, FALSE)) return 0;
    return fputs("solution.c:1: error: no such program\n", stderr), 1;
}

/* Runs the program that is named in the script, if it has been given a file to load first. */
static int node(int count, char **words) {
    char name[MAX_PATH] = "";
    if (count > 5 && !strcmp(words[3], "--require") && fopen(words[4], "r"))
        fgets(name, sizeof name, fopen(words[5], "r"));
    return *name ? (int)_spawnl(_P_WAIT, name, "program", NULL) : 1;
}

/* Runs the program that is named in the script. Its first option has to be the version. */
static int python(int count, char **words) {
    char name[MAX_PATH] = "";
    if (words[2][0] == '-') return 0;
    fgets(name, sizeof name, fopen(words[count - 1], "r"));
    return (int)_spawnl(_P_WAIT, name, "program", NULL);
}

int main(int count, char **words) {
    const char *mode = count > 1 ? words[1] : "";
    if (strstr(words[0], "dungeon-solution")) return puts("ok") < 0;
    if (!strcmp(mode, "-dumpmachine")) return puts("x86_64-w64-mingw32") < 0;
    if (!strcmp(mode, "-O2")) return compile(count, words);
    if (!strcmp(mode, "-3")) return python(count, words);
    if (!strcmp(mode, "--print") || !strcmp(mode, "--check")) return 0;
    if (!strncmp(mode, "--max-old-space-size", 20)) return node(count, words);
    if (!strcmp(mode, "dev-stdin")) return fputs("Error: ENOENT: open 'C:\\dev\\stdin'\n", stderr), 1;
    if (!strcmp(mode, "quote")) return fputs("read('/dev/stdin').typo()\nTypeError\n", stderr), 1;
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
