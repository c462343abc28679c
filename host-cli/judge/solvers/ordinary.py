"""A correct solution that reads line by line, and so depends on every blank line."""

from collections import deque

MOVES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
minutes = {}


def search(grid, start):
    minutes.clear()
    minutes[start] = 0
    waiting = deque([start])
    while waiting:
        z, y, x = at = waiting.popleft()
        if grid[z][y][x] == "E":
            return minutes[at]
        for dz, dy, dx in MOVES:
            a, b, c = to = (z + dz, y + dy, x + dx)
            is_inside = 0 <= a < levels and 0 <= b < rows and 0 <= c < columns
            if is_inside and grid[a][b][c] != "#" and to not in minutes:
                minutes[to] = minutes[at] + 1
                waiting.append(to)
    return -1


while True:
    levels, rows, columns = map(int, input().split())
    if levels == 0:
        break
    grid, start = [], (0, 0, 0)
    for z in range(levels):
        grid.append([input() for _ in range(rows)])
        input()  # the blank line
    for z, level in enumerate(grid):
        for y, row in enumerate(level):
            start = (z, y, row.index("S")) if "S" in row else start
    answer = search(grid, start) if grid else -1
    print("Trapped!" if answer < 0 else f"Escaped in {answer} minute(s).")
