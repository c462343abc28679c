/* Misbehaves as its argument says, and ends by itself after half a minute. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void eat(void) {
    /* Bounded, in case the judge under test fails to stop it. */
    for (int i = 0; i < 1024; i++) memset(malloc(1 << 20), 1, 1 << 20);
}

/* Work between two lines, so that the processor time runs out before the clock does. */
static int busy(void) {
    volatile int sum = 0;
    for (int i = 0; i < 2000; i++) sum += i;
    return sum;
}

int main(int count, char **words) {
    const char *mode = count > 1 ? words[1] : "";
    alarm(30);
    if (!strcmp(mode, "spin")) for (;;) {}
    if (!strcmp(mode, "flood")) for (;;) puts("Trapped!");
    if (!strcmp(mode, "flood-stderr")) for (;;) fprintf(stderr, "debug %d\n", busy());
    if (!strcmp(mode, "eat")) eat();
    if (!strcmp(mode, "eat-in-child") && !fork()) eat();
    if (!strcmp(mode, "fork")) for (int i = 0; i < 7; i++) fork();
    if (!strcmp(mode, "daemon") && (fork() || setsid() < 0 || fork())) return 0;
    if (!strcmp(mode, "family") && !fork()) setsid();
    if (!strcmp(mode, "zombies")) {
        for (int i = 0; i < 70; i++, usleep(200)) if (!vfork()) _exit(0);
        return usleep(50000);
    }
    if (!strcmp(mode, "deaf")) return 0;
    if (!strcmp(mode, "complain")) return fputs("\033[2Jbad\n", stderr), 3;
    sleep(30);
}
