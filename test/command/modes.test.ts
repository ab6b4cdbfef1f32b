import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES } from "../../src/migrate.js";
import { CLI, cpp, folder, manyFiles, OPAQUE, TYPED } from "../support/command.js";

const DIFF = `--- a/a.ll\n+++ b/a.ll\n@@ -1,1 +1,1 @@\n-${TYPED}+${OPAQUE}`;

test.each([[[]], [["--dry-run"]], [["."]], [["a.ll"]]])("a dry run prints the diff and writes nothing: %j", (args) => {
  const dir = folder({ "a.ll": TYPED, "done.ll": OPAQUE });
  const { code, stdout, stderr } = dir.opaquify(args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: DIFF });
  expect(stderr).toMatch(/ir-pointer-type +1 +- +-\n/);
  expect(stderr).toContain("1 file would change.\nRun again with --write");
  expect(dir.read("a.ll")).toBe(TYPED);
});

test.each(["--write", "-w"])("%s applies the edits, and then nothing is left", (flag) => {
  const dir = folder({ "a.ll": TYPED });
  expect(dir.opaquify([flag, "a.ll"])).toMatchObject({ code: 0, stdout: "" });
  expect(dir.read("a.ll")).toBe(OPAQUE);
  expect(dir.opaquify()).toMatchObject({
    code: 0,
    stdout: "",
    stderr: "Checked 1 file: no changes.\nNothing was found that must change. Next, build and run your tests.\n",
  });
});

test("--check prints one line a finding", () => {
  const { code, stdout } = folder({ "lib/a.ll": `\n${TYPED}` }).opaquify(["--check"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^lib\/a\.ll:2:17: fixed: .+ \[ir-pointer-type\]\n$/);
});

test("a manual finding gives exit 1 even after --write, and a note does not", () => {
  const dir = folder({ "a.cpp": cpp("B.CreateLoad(P);"), "b.ll": "; opaquify-ignore\n" });
  const manual = dir.opaquify(["--write", "a.cpp"]);
  expect(manual.code).toBe(1);
  expect(manual.stderr).toMatch(/^a\.cpp:4:\d+: manual: .+ \[[a-z-]+\]$/m);
  expect(dir.opaquify(["b.ll"])).toMatchObject({ code: 0, stderr: expect.stringContaining("b.ll:1:3: note: ") });
});

test("below --min-llvm 15, IR waits, and the summary says so", () => {
  const { code, stdout, stderr } = folder({ "a.ll": TYPED }).opaquify(["--min-llvm", "13"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "" });
  expect(stderr).toContain("second run");
});

test("--select and --ignore take lists, and may be repeated", () => {
  const dir = folder({ "a.ll": TYPED, "b.td": "def X { code c = [{ builder.CreateLoad($p); }]; }\n" });
  expect(dir.found(["--select", "tablegen-call", "."])).toEqual(["b.td"]);
  expect(dir.found(["--select", "tablegen-call,ir-pointer-type"])).toEqual(["a.ll", "b.td"]);
  expect(dir.found(["--ignore=tablegen-call"])).toEqual(["a.ll"]);
  expect(dir.found(["--ignore", "tablegen-call", "--ignore", "ir-pointer-type"])).toEqual([]);
});

test.each([
  ["--wirte", 'Unknown option --wirte. Did you mean "--write"?'],
  ["--min-llvm 9", "--min-llvm must be an LLVM major version from 10 to 22, not 9."],
  ["--min-llvm 15 --max-llvm 14", "--max-llvm 14 is older than --min-llvm 15."],
  ["--bridge", "only a typed pointer has. Give --min-llvm 14 or lower."],
  ["--bridge --min-llvm 13 --max-llvm 17", "Give --max-llvm 16 or lower."],
  ["--min-llvm 23", "from 10 to 22, not 23."],
  ["--min-llvm 15.5", 'not "15.5"'],
  ["--min-llvm", "--min-llvm needs a value."],
  ["--select ir-pointer-typ", 'Did you mean "ir-pointer-type"?'],
  ["--select=", "--select"],
  ["--explain zzz", "--list-rules shows them all."],
  ["--format xml", "one of json, sarif, github"],
  ["--jobs 0", "--jobs must be a whole number"],
  ["--define VERSION", "--define must be NAME=VALUE"],
  ["--exclude !keep", "--exclude must be a pattern"],
  ["--drop-ir-casts=yes", "--drop-ir-casts takes no value"],
  ["--check", "--write and --check cannot be used together."],
  ["--dry-run", "--write and --dry-run cannot be used together."],
  ["-", "needs --stdin-filename"],
  ["- a.ll --stdin-filename b.ll", "and no other"],
  ["- --stdin-filename b.ll --format json", "both need stdout"],
])("wrong usage is one line and exit 2, and nothing is written: %s", (args, message) => {
  const dir = folder({ "a.ll": TYPED });
  const { code, stdout, stderr } = dir.opaquify(["--write", ...args.split(" ")]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(/^opaquify: error: .*\n$/);
  expect(stderr).toContain(message);
  expect(dir.read("a.ll")).toBe(TYPED);
});

test("--help fits 80 columns and has examples, and the manual has each of its flags", () => {
  const { code, stdout } = folder().opaquify(["--help"]);
  expect(code).toBe(0);
  expect(stdout).toContain("opaquify --write lib test");
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
  const manual = readFileSync("docs/command.md", "utf8");
  expect(stdout.match(/--[a-z-]+/g).filter((flag) => !manual.includes(`\`${flag}`))).toEqual([]);
});

test("--version is the package's", () => {
  expect(folder().opaquify(["--version"]).stdout).toBe(`${JSON.parse(readFileSync("package.json", "utf8")).version}\n`);
});

test("--list-rules has a line for each rule, and --explain its reason, example and versions", () => {
  const dir = folder();
  expect(dir.opaquify(["--list-rules"]).stdout.match(/^\S+/gm)).toEqual([...RULES.keys()]);
  const { reason, example } = RULES.get("ir-pointer-type");
  const text = dir.opaquify(["--explain", "ir-pointer-type"]).stdout.replace(/\s+/g, " ");
  for (const part of [reason, example.before, example.after, "--min-llvm 15 to 22"]) {
    expect(text).toContain(part.replace(/\s+/g, " ").trim());
  }
});

describe("stdin", () => {
  const named = (name, ...args) => ["-", "--stdin-filename", name, ...args];

  test("gives a diff, or with --write the result, and leaves the named file alone", () => {
    const dir = folder({ "a.ll": "; on disk\n" });
    expect(dir.opaquify(named("a.ll"), { input: TYPED })).toMatchObject({ code: 1, stdout: DIFF });
    expect(dir.opaquify(named("a.ll", "--write"), { input: TYPED })).toMatchObject({ code: 0, stdout: OPAQUE });
    expect(dir.found(named("not/yet/saved.ll"), { input: TYPED })).toEqual(["not/yet/saved.ll"]);
    expect(dir.read("a.ll")).toBe("; on disk\n");
  });

  test.each([
    ["needs no edit", "a.ll", OPAQUE, 0],
    ["is excluded", "vendor/a.ll", TYPED, 0],
    ["is of an unknown kind", "a.txt", TYPED, 0],
    ["has a conflict", "a.ll", `<<<<<<< ours\n${TYPED}=======\n>>>>>>> theirs\n`, 1],
    ["is past the limit", "a.cpp", " ".repeat(17 * 2 ** 20), 2],
  ])("comes back as it is when it %s", (_, name, input, code) => {
    const result = folder({ "opaquify.json": { exclude: ["vendor"] } }).opaquify(named(name, "--write"), { input });
    expect([result.code, result.stdout === input]).toEqual([code, true]);
  });
});

describe("a closed pipe", () => {
  const piped = (dir, flags) =>
    dir.exec("sh", ["-c", `("$0" "$1" ${flags}; echo "exit $?" >&2) | head -c 5`, process.execPath, CLI]);
  const files = () => ({ "a.ll": TYPED.repeat(50_000), ...manyFiles() });

  test("is no error", () => {
    expect(piped(folder(files()), "")).toMatchObject({ stdout: "--- a", stderr: "exit 1\n" });
  });

  test("does not stop --write", () => {
    const dir = folder(files());
    expect(piped(dir, "--write --format json").stderr).toMatch(/exit 0\n$/);
    expect(dir.found()).toEqual([]);
  });
});

test.runIf(process.platform === "linux")("output that cannot be stored is an error", () => {
  const result = folder({ "a.ll": TYPED }).exec("sh", ["-c", '"$0" "$1" > /dev/full', process.execPath, CLI]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot write to stdout: no space left") });
});

test.each([
  ["stdout", "--write - --stdin-filename a.ll < a.ll >"],
  ["stdout", "a.ll >"],
  ["stderr", "--write many 2>"],
])("%s that a file takes only in part gives exit code 2: %s", (_, words) => {
  const dir = folder({ "a.ll": TYPED.repeat(100), "many/a.cpp": cpp(...Array(20).fill("B.CreateLoad(P);")) });
  const script = `ulimit -f 1; exec "$0" "$1" ${words} out`;
  expect([dir.exec("sh", ["-c", script, process.execPath, CLI]).code, dir.bytes("out").length]).toEqual([2, 512]);
});

test("a missing clang-format is said before anything is written or printed", () => {
  const dir = folder({ "a.ll": TYPED });
  const result = dir.opaquify(["--write", "--clang-format", "--format", "json"], { env: { PATH: dir.path() } });
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("clang-format was not found") });
  expect(dir.read("a.ll")).toBe(TYPED);
});

test("the command starts from its stored bytecode, and runs the same where V8 turns that down", () => {
  const dir = folder({ "a.ll": TYPED });
  const preload = `const vm = require("vm");
    vm.Script = class extends vm.Script {
      runInThisContext() { console.error("rejected:", this.cachedDataRejected); return super.runInThisContext(); }
    };`;
  for (const [NODE_OPTIONS, rejected] of [
    ["", false],
    ["--max-old-space-size=999", true],
  ]) {
    const { stdout, stderr } = dir.opaquify([], { preload, env: { NODE_OPTIONS } });
    expect([stderr.split("\n")[0], stdout]).toEqual([`rejected: ${rejected}`, DIFF]);
  }
});
