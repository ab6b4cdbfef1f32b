// Migrates the IR fixtures, and lets real LLVM judge the result.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";

const folder = new URL("../fixtures/ir/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "latin1");
const modules = readdirSync(folder).filter((name) => /^[\w-]+\.ll$/.test(name));
const litTests = modules.filter((name) => read(name).includes("| FileCheck"));
const scratch = mkdtempSync(join(tmpdir(), "opaquify-ir-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function saved(name, text) {
  const path = join(scratch, name);
  writeFileSync(path, text, "latin1");
  return path;
}

/** Runs a shell command with the tools of one LLVM release first on the path. */
function withLlvm(version, command) {
  const env = { ...process.env, PATH: `/usr/lib/llvm-${version}/bin:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("bash", ["-o", "pipefail", "-c", command], { env, encoding: "latin1" });
  return { status, stdout, stderr };
}

/** The failures of a test's `RUN` lines. */
function lit(version, name, text, flags = "") {
  const path = saved(name, text);
  const commands = [...text.replace(/\\\n; RUN:/g, "").matchAll(/RUN:(.*)/g)].map(([, command]) => command);
  return commands
    .map((command) => withLlvm(version, command.replaceAll("%s", path).replace(/^ opt /, ` opt ${flags} `)))
    .flatMap(({ status, stderr }) => (status === 0 ? [] : [stderr]));
}

describe.each([false, true])("with dropIrCasts: %s", (dropIrCasts) => {
  const migrated = (name) => run(name, read(name), { dropIrCasts }).text;

  test.each(modules)("%s verifies", (name) => {
    const text = migrated(name);
    // LLVM still reads a star, so verifying is not enough.
    expect(text.replace(/"[^"]*"|;.*/g, "")).not.toContain("*");
    // A kernel's arguments must not be in the stack's address space, which is 5 on AMDGPU.
    const layout = text.includes("amdgpu_kernel") ? "-data-layout=A5" : "";
    const result = withLlvm(16, `opt -opaque-pointers ${layout} -passes=verify -disable-output ${saved(name, text)}`);
    expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test.each(litTests.flatMap((name) => [15, 16].map((version) => [name, version])))(
    "%s passes on LLVM %i",
    (name, version) => {
      expect(lit(version, name, migrated(name), "-opaque-pointers")).toEqual([]);
    },
  );

  test("machine IR still loads", () => {
    const name = "embedded-module-and-operands.mir";
    expect(lit(16, name, migrated(name))).toEqual([]);
  });
});

test.each(litTests.filter((name) => !read(name).includes("opaque-pointers")))("%s needs the migration", (name) => {
  expect(lit(14, name, read(name))).toEqual([]);
  expect(lit(16, name, read(name), "-opaque-pointers")).not.toEqual([]);
});

// LLVM's bitcode reader upgrades typed pointers by itself, which makes it a second opinion.
test.each([
  "asm-indirect-operands.ll",
  "casts-and-numbering-kept.ll",
  "exclusive-access-width.ll",
  "function-pointer-or-call-type.ll",
  "intrinsic-suffix-with-dots.ll",
  "preserve-access-index.ll",
])("%s is the module that LLVM makes of the old bitcode", (name) => {
  const bitcode = join(scratch, `${name}.bc`);
  expect(withLlvm(13, `llvm-as -disable-verify ${saved(name, read(name))} -o ${bitcode}`).status).toBe(0);
  const printed = (path) =>
    withLlvm(16, `opt -opaque-pointers -S ${path}`)
      .stdout.split("\n")
      .filter((line) => line && !/^(?:;|source_filename)/.test(line))
      .sort();
  const upgraded = printed(bitcode);
  expect(upgraded.join()).toContain("ptr");
  expect(printed(saved(name, run(name, read(name)).text))).toEqual(upgraded);
});
