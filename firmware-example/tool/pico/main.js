// Usage: node main.js CHIP IMAGE.uf2 SOCKET [--stop-at-reset]
// Runs a Pico. Its USB serial port is standard input and output. The socket takes the commands
// of a debug probe, one on each line, and gives one line for each.

import { createServer } from "node:net";
import process from "node:process";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";

import { Pico } from "./pico.js";

const [chip, image, socket, flag] = process.argv.slice(2);
const stopsAtReset = flag === "--stop-at-reset";
const powerOn = () => new Pico(chip, image, (bytes) => process.stdout.write(bytes));
let pico = powerOn();
/** @type {Buffer} */
let input = Buffer.alloc(0);
let isRunning = false;

/** Runs the board until it sleeps. */
async function wake() {
  if (isRunning) return;
  isRunning = true;
  for (;;) {
    const isBusy = pico.run();
    if (pico.state === "reset" && !stopsAtReset) pico = powerOn();
    const waiting = input.length;
    input = pico.send(input);
    if (!isBusy && input.length === waiting) break;
    await setImmediate();
  }
  isRunning = false;
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
const commands = {
  state: () => pico.state,
  "program-counter": () => pico.chip.core.PC,
  read(address, length) {
    const bytes = Array.from({ length }, (_, index) => pico.chip.bus.readUint8(address + index));
    return Buffer.from(bytes).toString("hex");
  },
  write: (address, word) => pico.chip.bus.writeUint32(address, word),
  jump(address, argument, until) {
    pico.chip.registers.fill(argument, 0, 4);
    Object.assign(pico.chip.core, { PC: address, waiting: false });
    pico.breakpoint = until;
  },
  async wait() {
    while (!pico.isHalted) await setTimeout(5);
  },
  resume: () => (pico.breakpoint = -1),
  open: () => pico.setOpen(true),
  close: () => pico.setOpen(false),
  "longest-pause": () => pico.longestPause,
};

createServer(async (probe) => {
  for await (const line of createInterface({ input: probe })) {
    const [name, ...numbers] = line.split(" ");
    const reply = await commands[name](...numbers.map(Number));
    wake();
    probe.write(`${reply ?? ""}\n`);
  }
}).listen(socket);

process.stdin.on("data", (bytes) => {
  input = Buffer.concat([input, bytes]);
  wake();
});
process.stdin.on("end", () => process.exit());
wake();
