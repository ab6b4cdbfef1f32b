import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

export const TYPED = "declare void @f(i8*)\n";
export const OPAQUE = "declare void @f(ptr)\n";

/** A C++ file whose function has these statements. */
export const cpp = (...statements) =>
  `#include "llvm/IR/IRBuilder.h"\nusing namespace llvm;\nvoid emit(IRBuilder<> &B, Value *P) {\n${statements.map((line) => `  ${line}\n`).join("")}}\n`;

/** Enough files for a run to start threads. */
export function manyFiles(count = 250) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`many/${1000 + index}.ll`, TYPED]));
}

/** A scratch directory that holds these files, and goes with the test. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "opaquify-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name = ".") => join(root, name);
  const put = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  };
  for (const [name, content] of Object.entries(files)) put(name, content);

  function exec(command, args, { cwd = ".", env = {}, input = "" } = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|GITHUB_WORKSPACE$|NO_COLOR$)/.test(name));
    const all = { ...Object.fromEntries(inherited), TERM: "xterm", ...env };
    const result = spawnSync(command, args, { cwd: path(cwd), env: all, input, timeout: 50_000, maxBuffer: 2 ** 28 });
    if (result.error) throw result.error;
    const { status, signal, stdout, stderr } = result;
    return { code: status, signal, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  /** `preload` is JavaScript that the process runs first. */
  function opaquify(args = [], { cli = CLI, preload = "", ...options } = {}) {
    if (preload) put("preload.hook", preload);
    const result = exec(process.execPath, [...(preload ? ["-r", path("preload.hook")] : []), cli, ...args], options);
    expect(result.stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$/m);
    return result;
  }

  const report = (args = [], options = {}) => JSON.parse(opaquify(["--format", "json", ...args], options).stdout);

  return {
    path,
    put,
    exec,
    opaquify,
    report,
    /** The files that have findings. */
    found: (args = [], options = {}) => report(args, options).files.map((file) => file.path),
    read: (name) => readFileSync(path(name), "utf8"),
    bytes: (name) => readFileSync(path(name)),
    git: (...args) => expect(exec("git", args)).toMatchObject({ code: 0 }),
    temporaries: () => readdirSync(root, { recursive: true }).filter((name) => name.includes(".opaquify-")),
  };
}

/** A preload that makes both streams look like a terminal of 80 columns. */
export const AS_TERMINAL =
  "for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { isTTY: true, columns: 80 });";

/** A preload that runs a statement just before the given call, counted from 1, of a function of `fs`. */
export const onCall = (name, count, statement) => `const fs = require("fs"), real = fs.${name};
  let calls = 0;
  fs.${name} = (...args) => { if (++calls === ${count}) { ${statement}; } return real(...args); };`;

/** A preload under which a file without write permission is read-only. Root could write any. */
export const HONOURS_MODES = `require("fs").accessSync = (path) => {
  if (!(require("fs").statSync(path).mode & 0o200)) throw Object.assign(new Error(), { code: "EACCES" });
};`;
