// A correct solution that opens standard input by its name, and makes a lot of garbage.
const words = require("fs").readFileSync("/dev/stdin", "utf8").split(/\s+/);
const MOVES = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
// With strings for keys, a slow machine needs all of the time limit.
const key = (at) => (at[0] * 256 + at[1]) * 256 + at[2];
for (let next = 0; words[next] !== "0"; ) {
  const [levels, rows] = words.slice(next, (next += 3)).map(Number);
  const unseen = new Map();
  const waiting = [];
  words.slice(next, (next += levels * rows)).forEach((row, i) =>
    [...row].forEach((cell, x) => {
      const at = [Math.floor(i / rows), i % rows, x];
      if (cell === "S") waiting.push([at, 0]);
      else if (cell !== "#") unseen.set(key(at), cell);
    }),
  );
  let answer = "Trapped!";
  for (const [at, minutes] of waiting)
    for (const move of MOVES) {
      const to = at.map((coordinate, axis) => coordinate + move[axis]);
      const cell = unseen.get(key(to));
      if (!cell) continue;
      if (cell === "E") answer = `Escaped in ${minutes + 1} minute(s).`;
      unseen.delete(key(to));
      waiting.push([to, minutes + 1]);
    }
  console.log(answer);
}
