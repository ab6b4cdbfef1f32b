// Migrates programs that build and print a module, and compares what they print on real LLVM before and after.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { folder } from "../support/command.js";

const programs = new URL("programs/", import.meta.url);
const read = (name) => readFileSync(new URL(name, programs), "utf8");
const scratch = mkdtempSync(join(tmpdir(), "opaquify-programs-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const STRICT = ["-Wall", "-Werror"];
/** Debian has no LLVM 11, so the tests with it run only where this variable names an installation. */
const LLVM_11 = process.env.LLVM_11_PREFIX;
const prefix = (version) => (version === 11 ? LLVM_11 : `/usr/lib/llvm-${version}`);

/** What a command prints. If it fails, the error holds its stderr. */
const output = async (command, ...args) => (await promisify(execFile)(command, args)).stdout;

function saved(name, text) {
  const path = join(mkdtempSync(join(scratch, "step-")), name);
  writeFileSync(path, text);
  return path;
}

function compile(version, path, ...flags) {
  const compiler = path.endsWith(".c") ? ["gcc"] : ["g++", "-std=c++17"];
  return output(...compiler, "-isystem", `${prefix(version)}/include`, path, ...flags);
}

const expectNoWarning = (version, name, text) =>
  expect(compile(version, saved(name, text), ...STRICT, "-fsyntax-only")).resolves.toBe("");

const builds = new Map();

/** The module that a program prints when it is built against one release. */
function printed(version, name, text, flags = ["-w"]) {
  async function build() {
    const path = saved(name, text);
    const libraries = `${prefix(version)}/lib`;
    const linking = [`-L${libraries}`, `-Wl,-rpath,${libraries}`, `-lLLVM-${version}`];
    await compile(version, path, ...flags, ...linking, "-o", `${path}.out`);
    return output(`${path}.out`);
  }
  const key = JSON.stringify([version, text, flags]);
  if (!builds.has(key)) builds.set(key, build());
  return builds.get(key);
}

/** A function without its no-op casts, and with its values numbered in order: a cast takes a name or a number. */
function withoutCasts(definition) {
  const value = /%[\w.]+/g;
  const names = new Map();
  for (const [, name] of definition.matchAll(/(%[\w.]+)(?= = (?!bitcast ptr)|[,)].*\{$)/gm)) {
    names.set(name, `%v${names.size}`);
  }
  const cast = /^ +(%[\w.]+) = bitcast (ptr(?: addrspace\(\d+\))?) (\S+) to \2\n/gm;
  for (const [, name, , operand] of definition.matchAll(cast)) names.set(name, names.get(operand) ?? operand);
  return definition.replace(cast, "").replace(value, (name) => names.get(name) ?? name);
}

/** A module of either kind as LLVM 16 reads and verifies it with opaque pointers. */
async function canonical(module) {
  const path = saved("module.ll", module);
  const text = await output(`${prefix(16)}/bin/opt`, "-opaque-pointers", "-passes=verify", "-S", path);
  return text.replace(/^; ModuleID.*\n/, "").replace(/^define .*?^\}$/gms, withoutCasts);
}

/** The text after one run for each list of flags. None may leave work for a person, or for itself. */
function migrated(name, ...runs) {
  const dir = folder({ [name]: read(name) });
  for (const flags of runs) {
    const before = dir.read(name);
    expect(dir.report(["--write", ...flags]).summary).toMatchObject({ manual: 0, errors: 0 });
    expect(dir.opaquify(flags)).toMatchObject({ code: 0, stdout: "" });
    if (flags.length === 0) expect(dir.read(name)).not.toBe(before);
  }
  return dir.read(name);
}

async function expectSameModule(name, text) {
  const [before, after] = await Promise.all([
    printed(13, name, read(name)).then(canonical),
    printed(16, name, text).then(canonical),
  ]);
  expect(after).toBe(before);
}

const FIRST_STEP = ["--min-llvm", "13"];

describe.each(readdirSync(programs))("%s", (name) => {
  test("compiles without a warning on LLVM 22, and builds the same module with opaque pointers", async () => {
    const text = migrated(name, []);
    expect(text).not.toMatch(/getPointerTo|get(?:Int\d+|Float|Double)PtrTy/);
    await Promise.all([expectNoWarning(22, name, text), expectSameModule(name, text)]);
  });

  test("after a first step, compiles without a warning on LLVM 13 and 14, and prints the same text", async () => {
    const text = migrated(name, FIRST_STEP);
    const [after] = await Promise.all([printed(13, name, text, STRICT), expectNoWarning(14, name, text)]);
    expect(after).toBe(await printed(13, name, read(name)));
  });

  test("after both steps, is as right as after one", async () => {
    const text = migrated(name, FIRST_STEP, []);
    if (text === migrated(name, [])) return;
    await Promise.all([expectNoWarning(22, name, text), expectSameModule(name, text)]);
  });
});

describe.each(["c-flow.c", "element-types.cpp"])("%s, for several releases", (name) => {
  test("from 14 to 19, builds the same instructions with typed pointers and with opaque ones", async () => {
    const text = migrated(name, ["--min-llvm", "14", "--max-llvm", "19"]);
    const [before, typed, opaque] = await Promise.all([
      printed(13, name, read(name)),
      printed(14, name, text),
      printed(19, name, text),
    ]);
    expect(typed).toMatch(/\w\*/);
    expect(opaque).not.toMatch(/\w\*/);
    const expected = await canonical(before);
    expect(await canonical(typed)).toBe(expected);
    expect(await canonical(opaque)).toBe(expected);
  });

  test.runIf(LLVM_11)("from 11, compiles on LLVM 11 and prints the same text there", async () => {
    const text = migrated(name, ["--min-llvm", "11"]);
    expect(text).not.toBe(read(name));
    const [before, after] = await Promise.all([printed(11, name, read(name)), printed(11, name, text)]);
    expect(after).toBe(before);
  });
});

test("the comparison sees a wrong type that compiles and verifies", async () => {
  const name = "c-flow.c";
  const wrong = migrated(name, []).replace("LLVMBuildLoad2(c.b, i32, words", "LLVMBuildLoad2(c.b, i8, words");
  expect(await canonical(await printed(16, name, wrong))).toContain("load i8");
  await expect(expectSameModule(name, wrong)).rejects.toMatchObject({ name: "AssertionError" });
});
