/* A correct solution in the usual contest style. The judge's tests put slips into it. */
#include <stdio.h>
#include <string.h>

struct cell { int z, y, x; };

static const int dz[] = {1, -1, 0, 0, 0, 0}, dy[] = {0, 0, 1, -1, 0, 0}, dx[] = {0, 0, 0, 0, 1, -1};
static char grid[32][32][32];
static int dist[32][32][32];
enum { QUEUE = 27001 };
static struct cell queue[QUEUE];
static int L, R, C, head, tail;

static int inside(struct cell c) {
    return c.z >= 0 && c.z < L && c.y >= 0 && c.y < R && c.x >= 0 && c.x < C;
}

static int search(struct cell start) {
    memset(dist, 0, sizeof dist);
    head = tail = 0;
    queue[tail++] = start;
    dist[start.z][start.y][start.x] = 1;
    while (head != tail) {
        struct cell at = queue[head++ % QUEUE];
        int here = dist[at.z][at.y][at.x];
        if (grid[at.z][at.y][at.x] == 'E') return here - 1;
        for (int k = 0; k < 6; k++) {
            struct cell to = {at.z + dz[k], at.y + dy[k], at.x + dx[k]};
            if (!inside(to) || dist[to.z][to.y][to.x]) continue;
            if (grid[to.z][to.y][to.x] == '#') continue;
            dist[to.z][to.y][to.x] = here + 1;
            queue[tail++ % QUEUE] = to;
        }
    }
    return -1;
}

int main(void) {
    while (scanf("%d %d %d", &L, &R, &C) == 3 && L) {
        struct cell start = {0, 0, 0};
        for (int z = 0; z < L; z++)
            for (int y = 0; y < R; y++) {
                if (scanf("%31s", grid[z][y]) != 1) return 1;
                for (int x = 0; x < C; x++)
                    if (grid[z][y][x] == 'S') start = (struct cell){z, y, x};
            }
        int minutes = search(start);
        if (minutes < 0) puts("Trapped!");
        else printf("Escaped in %d minute(s).\n", minutes);
    }
    return 0;
}
