// Node loads this before a solution. Online judges run Linux, so many solutions read `/dev/stdin`,
// or read it only if the system is Linux. This lets them do so on a Mac and on Windows too.
// It also keeps all of a solution's output, as a judge that sends it to a file does.

const process = require("node:process");

const PATH = "/dev/stdin";

function pretendToBeLinux() {
  // These ask for the system when they are loaded, and have to get the true one.
  for (const name of ["child_process", "net", "readline", "tty", "worker_threads"]) {
    require(`node:${name}`);
  }
  Object.assign(require("node:os"), { platform: () => "linux", type: () => "Linux" });
  Object.defineProperty(require("node:os"), "EOL", { value: "\n" });
  Object.defineProperty(process, "platform", { value: "linux" });
}

function provideDevStdin() {
  const fs = require("node:fs");
  const { createReadStream, existsSync, openSync, readFile, readFileSync } = fs;

  /** @type {Record<string, (path: any, first: any, second: any) => unknown>} */
  const replacements = {
    createReadStream: (path, options) => {
      const given = typeof options === "string" ? { encoding: options } : options;
      return createReadStream(path, path === PATH ? { ...given, fd: 0 } : options);
    },
    existsSync: (path) => path === PATH || existsSync(path),
    openSync: (path, flags, mode) => (path === PATH ? 0 : openSync(path, flags, mode)),
    readFile: (path, options, done) => readFile(path === PATH ? 0 : path, options, done),
    readFileSync: (path, options) => readFileSync(path === PATH ? 0 : path, options),
  };
  Object.assign(fs, replacements);

  // Unlike the others, this function takes no number for a file.
  const promiseFile = fs.promises.readFile;
  const promiseNumber = require("node:util").promisify(readFile);
  /** @type {(path: any, options: any) => Promise<unknown>} */
  const promise = (path, options) =>
    path === PATH ? promiseNumber(0, options) : promiseFile(path, options);
  Object.assign(fs.promises, { readFile: promise });
}

// Node keeps what a full pipe cannot take for later, and `process.exit()` throws that away.
function writeAtOnce() {
  for (const stream of [process.stdout, process.stderr]) {
    Reflect.get(stream, "_handle")?.setBlocking?.(true);
  }
}

writeAtOnce();
if (process.platform !== "linux") {
  pretendToBeLinux();
  provideDevStdin();
  require("node:module").syncBuiltinESMExports();
}
