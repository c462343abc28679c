"""A correct solution that reads line by line, and so depends on every blank line."""

from collections import deque

MOVES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]

while (header := input()) != "0 0 0":
    levels, rows, columns = map(int, header.split(" "))
    grid = {}
    for z in range(levels):
        for y in range(rows):
            grid.update({(z, y, x): cell for x, cell in enumerate(input())})
        input()
    start = next(at for at, cell in grid.items() if cell == "S")
    minutes, waiting = {start: 0}, deque([start])
    while waiting and grid[waiting[0]] != "E":
        z, y, x = at = waiting.popleft()
        for dz, dy, dx in MOVES:
            to = (z + dz, y + dy, x + dx)
            if grid.get(to, "#") != "#" and to not in minutes:
                minutes[to] = minutes[at] + 1
                waiting.append(to)
    print(f"Escaped in {minutes[waiting[0]]} minute(s)." if waiting else "Trapped!")
