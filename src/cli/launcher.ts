// Compiling the command takes longer than a small run, so the build leaves V8's bytecode beside it.
// Under another version of Node, or on another kind of machine, the source is compiled as usual.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "command.cjs");
const cache = join(__dirname, `command-${process.platform}-${process.arch}-${process.version}.cache`);
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const command: (load: NodeJS.Require, file: string, directory: string) => void = new Script(
  readFileSync(filename, "utf8"),
  { filename, cachedData },
).runInThisContext();
command(require, filename, __dirname);
