import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";
import writeRegistry from "./registry.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  // These are loaded on first use, through createRequire(import.meta.url).
  external: ["tree-sitter", "tree-sitter-cpp", "web-tree-sitter", "ts-morph"],
};

// Node starts a CommonJS file sooner than a module.
const COMMON_JS = { ...COMMON, format: "cjs", define: { "import.meta.url": "importMetaUrl" } };
const PRELUDE = '"use strict";const importMetaUrl = require("node:url").pathToFileURL(__filename).href;';
// The launcher calls the command as a function.
const AS_FUNCTION = { banner: { js: `(function (require, __filename, __dirname) {${PRELUDE}` }, footer: { js: "})" } };

/** Writes the commands, the worker threads and the library into a directory. */
export function bundle(directory, plugins = []) {
  const output = (entry, name, options) =>
    build({ ...options, entryPoints: [entry], outfile: join(directory, name), plugins });
  return Promise.all([
    output("src/cli/launcher.ts", "cli.cjs", { ...COMMON_JS, banner: { js: "#!/usr/bin/env node" } }),
    output("src/cli/main.ts", "command.cjs", { ...COMMON_JS, ...AS_FUNCTION, minifyWhitespace: true, lineLimit: 200 }),
    output("src/run/worker.ts", "worker.cjs", { ...COMMON_JS, banner: { js: PRELUDE } }),
    output("src/trace/main.ts", "trace.cjs", { ...COMMON_JS, banner: { js: `#!/usr/bin/env node\n${PRELUDE}` } }),
    output("src/cpp/syntax/wasm-thread.ts", "wasm-thread.cjs", { ...COMMON_JS, banner: { js: PRELUDE } }),
    output("src/index.ts", "index.js", { ...COMMON, format: "esm" }),
  ]);
}

/** Stores the bytecode of all the command's functions, for src/cli/launcher.ts. */
function precompile(directory) {
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(join(directory, "command.cjs"), "utf8"));
  // V8 takes a cache only under the flags with which it was stored.
  setFlagsFromString("--lazy");
  const name = `command-${process.platform}-${process.arch}-${process.version}.cache`;
  writeFileSync(join(directory, name), script.createCachedData());
}

/** The grammar's package is optional, so its WebAssembly goes into ours. */
function copyGrammar(directory) {
  const grammar = join(root, "node_modules/tree-sitter-cpp");
  cpSync(join(grammar, "tree-sitter-cpp.wasm"), join(directory, "tree-sitter-cpp.wasm"));
  cpSync(join(grammar, "LICENSE"), join(directory, "tree-sitter-cpp.LICENSE"));
}

/** The public types import nothing else, so two files declare the whole library. */
function declare(directory) {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  const flags = "--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --module nodenext".split(" ");
  const files = ["src/index.ts", "src/public-types.ts"];
  const tsc = [join(typescript, "bin/tsc"), ...flags, "--rootDir", "src", "--outDir", directory, ...files];
  execFileSync(process.execPath, tsc, { cwd: root, stdio: ["ignore", 2, 2] });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeRegistry();
  const dist = join(root, "dist");
  // No bytecode may outlive its source.
  rmSync(dist, { recursive: true, force: true });
  await bundle(dist);
  chmodSync(join(dist, "cli.cjs"), 0o755);
  chmodSync(join(dist, "trace.cjs"), 0o755);
  cpSync(join(root, "src/trace/probe"), join(dist, "probe"), { recursive: true });
  copyGrammar(dist);
  precompile(dist);
  declare(dist);
}
