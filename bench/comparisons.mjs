// opaquify on an LLVM checkout, beside what people would run instead.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { count, duration, factor, memory, table } from "./format.mjs";
import { execute, executeWithMemory, opaquify, timePair } from "./measure.mjs";

const SMALL_IR = "llvm/test/CodeGen/AMDGPU/lower-kernargs.ll";
const LARGE_CPP = "clang/lib/CodeGen/CGBuiltin.cpp";
const LIBRARIES = ["clang/lib", "llvm/lib", "polly/lib"];
export const NEEDED_PATHS = [SMALL_IR, LARGE_CPP, ...LIBRARIES];

const POINTEE = String.raw`(\b(i[0-9]+|half|float|double)|%[-A-Za-z0-9_.$]+)`;
const SUBSTITUTIONS = [String.raw`s/${POINTEE} (addrspace\([0-9]+\))\*/ptr \3/g`, String.raw`s/${POINTEE}\*+/ptr/g`];
const CALL_PATTERNS = ["$B.CreateBitCast($V, $T)", "$B.getInt8PtrTy($$$ARGS)", "$B.CreateLoad($P)"];

/** A run of a fraction of a second is noisy, and cheap to repeat. */
const SHORT_RUN_REPEATS = 4;

function filesUnder(directory) {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return entry.name === ".git" ? [] : filesUnder(path);
    return entry.isFile() ? [path] : [];
  });
}

function copyInto(folder, name, file) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  copyFileSync(file, join(folder, name));
}

function ratioRow(work, against, { ours, theirs }, limit, goal) {
  return [work, duration(ours), against, duration(theirs), `**${factor(ours / theirs)}**`, `${limit}×`, `${goal}×`];
}

function againstSed({ checkout, scratch, runs }) {
  const cwd = join(scratch, "ir");
  const files = filesUnder(join(checkout, "llvm/test")).filter((file) => file.endsWith(".ll"));
  const names = files.map((file) => relative(checkout, file));
  for (const name of names) copyInto(cwd, name, join(checkout, name));
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);

  const xargs = ["env", "LC_ALL=C", "xargs", "-0", "-n", "500", "-P", String(availableParallelism())];
  const argv = [...xargs, "sed", "-E", ...SUBSTITUTIONS.flatMap((script) => ["-e", script])];
  const times = timePair(opaquify(cwd), { cwd, argv, input: names.join("\0") }, runs);
  const work = `The ${count(files.length)} \`.ll\` files of \`llvm/test\`, ${memory(bytes / 1e6)}`;
  return ratioRow(work, "two `sed -E` substitutions", times, 3, 1.5);
}

function findAstGrep(scratch) {
  if (!spawnSync("ast-grep", ["--version"]).error) return "ast-grep";
  // Not through `execute`, which drops the certificates that a download may need.
  execFileSync("npm", ["install", "--prefix", scratch, "--no-save", "--ignore-scripts", "@ast-grep/cli"]);
  // The platform's own package holds the binary, which spares ast-grep the start of a Node wrapper.
  const packages = join(scratch, "node_modules/@ast-grep");
  return join(packages, `${readdirSync(packages).find((name) => name.startsWith("cli-"))}/ast-grep`);
}

function againstAstGrep({ checkout, scratch, runs }) {
  const astGrep = findAstGrep(scratch);
  const rules = CALL_PATTERNS.map((call, index) => {
    const pattern = { context: `void f() { ${call}; }`, selector: "call_expression" };
    return JSON.stringify({ id: `call-${index}`, language: "cpp", rule: { pattern } });
  });
  const scan = { cwd: checkout, argv: [astGrep, "scan", "--inline-rules", rules.join("\n---\n")] };
  if (!execute({ ...scan, argv: [...scan.argv, LARGE_CPP] }, "pipe").stdout.includes("CreateBitCast")) {
    throw new Error(`ast-grep's patterns match nothing in ${LARGE_CPP}`);
  }
  const times = timePair(opaquify(checkout, ...LIBRARIES), { ...scan, argv: [...scan.argv, ...LIBRARIES] }, runs);
  const version = execute({ argv: [astGrep, "--version"] }, "pipe").stdout.trim();
  const work = LIBRARIES.map((path) => `\`${path}\``).join(", ");
  return ratioRow(work, `${version}, three call patterns`, times, 0.6, 0.25);
}

function againstNode(work, command, runs, limit, goal) {
  const times = timePair(command, { argv: [process.execPath, "-e", "0"] }, runs * SHORT_RUN_REPEATS);
  return ratioRow(work, "`node -e 0`", times, limit, goal);
}

function alone(file, { checkout, scratch, runs }, limit, goal) {
  const name = basename(file);
  const cwd = join(scratch, `only-${name}`);
  copyInto(cwd, name, join(checkout, file));
  return againstNode(`\`${name}\`, alone in a folder`, opaquify(cwd, name), runs, limit, goal);
}

function asAHook({ checkout, runs }) {
  return againstNode("The same file, named inside the checkout", opaquify(checkout, LARGE_CPP), runs, 50, 25);
}

function wholeTree({ checkout }) {
  const { seconds, megabytes } = executeWithMemory(opaquify(checkout, "--jobs", "2"));
  const work = `The whole tree, ${count(filesUnder(checkout).length)} files, two jobs`;
  return [work, duration(seconds), "peak memory", "", `**${memory(megabytes)}**`, memory(650), memory(400)];
}

export const COMPARISONS = {
  sed: againstSed,
  "ast-grep": againstAstGrep,
  "small-file": (setting) => alone(SMALL_IR, setting, 4, 3),
  "large-file": (setting) => alone(LARGE_CPP, setting, 25, 10),
  hook: asAHook,
  memory: wholeTree,
};

export function comparisonTable(rows) {
  return table(["Work, as a dry run", "opaquify", "Against", "Its time", "Result", "Limit", "Goal"], rows);
}
