// Node loads this before a solution on Windows, which has no `/dev/stdin`.

const fs = require("node:fs");

const PATH = "/dev/stdin";
const { createReadStream, openSync, readFile, readFileSync } = fs;

/** @type {Record<string, (path: any, first: any, second: any) => unknown>} */
const replacements = {
  createReadStream: (path, options) => {
    const given = typeof options === "string" ? { encoding: options } : options;
    return createReadStream(path, path === PATH ? { ...given, fd: 0 } : options);
  },
  openSync: (path, flags, mode) => (path === PATH ? 0 : openSync(path, flags, mode)),
  readFile: (path, options, done) => readFile(path === PATH ? 0 : path, options, done),
  readFileSync: (path, options) => readFileSync(path === PATH ? 0 : path, options),
};
Object.assign(fs, replacements);
require("node:module").syncBuiltinESMExports();
