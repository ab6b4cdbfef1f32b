// Builds and runs many programs at once. All the `main` files are one translation unit and all the `other` files a
// second, so a program's two files see no more of each other than they would alone.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute } from "./toolchain.mjs";

const C_WORDS = new Set(
  `auto break case char const continue default do double else enum extern float for goto if inline int long return short
  signed sizeof static struct switch typedef union unsigned void volatile while define undef ifdef ifndef elif endif
  defined NULL size_t calloc memcpy abort assert`.split(/\s+/),
);

/** C has no namespaces, so every name that is the program's own gets a suffix. */
const renamed = (text, id) =>
  text.replace(/"[^"\n]*"|#\s*line.*|(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]*/gu, (word) =>
    /^(?:["#]|LLVM|__)/.test(word) || C_WORDS.has(word) ? word : `${word}_${id}`,
  );

/** One source file with its header in place, apart from the other programs of its translation unit. */
function isolated(files, name, id) {
  const marked = (file) => `#line 1 "${id}/${file}"\n${files[file]}`;
  let text = marked(name).replace('#include "shared.h"', () => `${marked("shared.h")}\n#line 2 "${id}/${name}"`);
  const includes = text.match(/^#include .*/gm) ?? [];
  text = text.replace(/^#include .*/gm, "");
  const macros = [...text.matchAll(/^#define (\w+)/gm)].map(([, macro]) => `#undef ${macro}\n`).join("");
  const isCpp = name.endsWith(".cpp");
  const run = isCpp ? `void run_${id}() { runCpp(${id}::build); }\n` : `void run_${id}(void) { runC(build_${id}); }\n`;
  const body = isCpp ? `namespace ${id} {\n${text}\n}\n${macros}` : `${renamed(text, id)}\n`;
  return { includes, text: body + (name.startsWith("main") ? `${isCpp ? 'extern "C" ' : ""}${run}` : "") };
}

const RUNNERS = {
  cpp: "void runCpp(void (llvm::Module &, llvm::IRBuilder<> &, int));",
  c: "void runC(void (LLVMContextRef, LLVMModuleRef, LLVMBuilderRef, int));",
};

/** The first error that a log gives for each program. One in LLVM's headers may name its program in a note. */
function blamed(log, onlyProgram) {
  const errors = new Map();
  for (const diagnostic of log.split(/^(?=.*\berror: )/m)) {
    const [message, id] = [
      /error: (.*)/.exec(diagnostic)?.[1],
      /(?<![a-z])program\d+/.exec(diagnostic)?.[0] ?? onlyProgram,
    ];
    if (message && id && !errors.has(id)) errors.set(id, message.replaceAll(/_?program\d+(?:::)?/g, ""));
  }
  return errors;
}

/** Compiles, links and runs. Gives a line for each program, or else the log of the step that failed. */
async function attempt(toolchain, programs, folder) {
  const objects = [];
  let log = "";
  const compile = async (name, text) => {
    const source = join(folder, name);
    writeFileSync(source, text);
    const { ok, stderr } = await toolchain.compile(name.split(".")[1], source, `${source}.o`);
    if (!ok) log += stderr;
    objects.push(`${source}.o`);
  };
  for (const name of ["main.cpp", "other.cpp", "main.c", "other.c"]) {
    const parts = [...programs].filter(([, files]) => name in files).map(([id, files]) => isolated(files, name, id));
    const includes = new Set(parts.flatMap((part) => part.includes));
    if (parts.length > 0)
      await compile(name, [...includes, RUNNERS[name.split(".")[1]], ...parts.map(({ text }) => text)].join("\n"));
  }
  const calls = [...programs.keys()].map((id) => `void run_${id}(void); run_${id}();`);
  if (toolchain.runs) await compile("all.c", `int main(void) {\n${calls.join("\n")}\n}\n`);
  if (log) return { log };
  if (!toolchain.runs) return { lines: calls.map(() => "") };
  const executable = join(folder, "batch");
  const linked = await toolchain.link(objects, executable);
  if (!linked.ok) return { log: linked.stderr };
  // Freed memory is overwritten, so that asking an erased instruction shows, at no cost.
  const env = { MALLOC_PERTURB_: "165", GLIBC_TUNABLES: "glibc.malloc.tcache_count=0" };
  const { ok, stdout, stderr } = await execute(executable, [], { env, cwd: folder });
  if (!ok) throw new Error(`The driver failed:\n${stderr}`);
  return { lines: stdout.split("\n") };
}

/** For each program, `{ error }` if it does not build, or else the `instructions` that it builds. */
export async function outcomes(toolchain, list, scratch) {
  const ids = list.map((_, index) => `program${index}`);
  const results = new Map();
  const folder = mkdtempSync(join(scratch, "batch-"));
  async function settle(programs) {
    if (programs.length === 0) return;
    const { log, lines } = await attempt(toolchain, new Map(programs), folder);
    if (lines) {
      for (const [index, [id]] of programs.entries()) results.set(id, { instructions: lines[index] });
      return;
    }
    const errors = blamed(log, programs.length === 1 ? programs[0][0] : undefined);
    for (const [id, error] of errors) results.set(id, { error });
    const left = programs.filter(([id]) => !errors.has(id));
    if (left.length < programs.length) return settle(left);
    if (left.length === 1) throw new Error(`The compiler failed with no error:\n${log}`);
    // An error deep in a template may name no program.
    await settle(left.splice(0, left.length >> 1));
    await settle(left);
  }
  await settle(ids.map((id, index) => [id, list[index]]));
  rmSync(folder, { recursive: true });
  return ids.map((id) => results.get(id));
}
