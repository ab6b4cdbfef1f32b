import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cpp, folder, HONOURS_MODES, manyFiles, OPAQUE } from "../support/command.js";
import { sabotagedCommand } from "../support/sabotaged-build.js";

const cli = await sabotagedCommand();

const HEADER = `#include "llvm/IR/IRBuilder.h"
using namespace llvm;
inline Value *words(IRBuilder<> &B, Value *V) { return B.CreateBitCast(V, B.getInt32Ty()->getPointerTo()); }
inline Type *bytes(IRBuilder<> &B) { return B.getInt8PtrTy(); }
`;
const USER = '#include "a.h"\nValue *read(IRBuilder<> &B, Value *V) { return B.CreateLoad(words(B, V)); }\n';

describe.each([
  ["in this thread", {}],
  ["in a worker", manyFiles()],
])("%s, a header keeps its record for a file that", (_, others) => {
  function written(user, { args = [], prepare = () => {}, ...options } = {}) {
    const dir = folder({ "a.h": HEADER, "z.cpp": user, ...others });
    prepare(dir);
    const report = dir.report(["--write", ...args], { cli, ...options });
    expect(dir.read("a.h")).toContain("getPtrTy()");
    const isUserFixed = dir.read("z.cpp").includes("CreateLoad(B.getInt32Ty()");
    return { ...report, isUserFixed, hasRecord: dir.read("a.h").includes("CreateBitCast") };
  }
  const kept = (list, words) => ({
    isUserFixed: false,
    hasRecord: true,
    [list]: [{ path: "z.cpp", message: expect.stringContaining(words) }],
  });

  test("cannot be fixed, and for no other", () => {
    expect(written(USER)).toMatchObject({ isUserFixed: true, hasRecord: false, errors: [] });
  });

  test("is binary", () => expect(written(`${USER}// \0\n`)).toMatchObject(kept("skipped", "binary")));

  test("has conflict markers", () => {
    expect(written(`${USER}/*\n<<<<<<< a\n=======\n>>>>>>> b\n*/\n`)).toMatchObject(kept("skipped", "conflict"));
  });

  test("fails in a later pass", () =>
    expect(written(`${USER}// THROW\n`)).toMatchObject(kept("errors", "throwing-rule")));

  test("changes during the run", () =>
    expect(written(`${USER}// MEDDLE\n`)).toMatchObject(kept("errors", "changed since")));

  test("is read-only", () => {
    const prepare = (dir) => {
      chmodSync(dir.path("z.cpp"), 0o444);
      dir.put("modes.hook", HONOURS_MODES);
    };
    // This way of preloading reaches worker threads too.
    expect(written(USER, { prepare, env: { NODE_OPTIONS: "-r ./modes.hook" } })).toMatchObject(
      kept("errors", "read-only"),
    );
  });

  test("cannot be formatted", () => {
    const prepare = (dir) => {
      dir.put(
        "bin/clang-format",
        '#!/bin/sh\ncase "$*" in --version) ;; *z.cpp*) exit 1 ;; *) while read -r _; do :; done ;; esac\n',
      );
      chmodSync(dir.path("bin/clang-format"), 0o755);
    };
    expect(written(USER, { prepare, args: ["--clang-format"], env: { PATH: "bin" } })).toMatchObject(
      kept("errors", "clang-format failed"),
    );
  });
});

test("the diff of a project with a failing file equals --write", () => {
  const files = { "a.h": HEADER, "z.cpp": `${USER}// THROW\n` };
  const [patched, written] = [folder(files), folder(files)];
  expect(patched.exec("patch", ["-p1"], { input: patched.opaquify([], { cli }).stdout }).code).toBe(0);
  written.opaquify(["--write"], { cli });
  expect(Object.keys(files).map(patched.read)).toEqual(Object.keys(files).map(written.read));
});

test("a crash of the project's thread is an error for each of its files, and for no other", () => {
  const dir = folder({ "a.h": HEADER, "z.cpp": `${USER}// DIE\n`, ...manyFiles() });
  const message = "internal error in the analysis of C and C++: its thread was stopped";
  expect(dir.report(["--write"], { cli }).errors).toEqual(["a.h", "z.cpp"].map((path) => ({ path, message })));
  expect([dir.read("a.h"), dir.read("many/1000.ll")]).toEqual([HEADER, OPAQUE]);
});

test.each([0, 250])("Ctrl-C ends the project phase of a run with %d other files", (count) => {
  const dir = folder({ "a.h": `${HEADER}// HANG\n`, ...manyFiles(count) });
  expect(dir.opaquify(["--write"], { cli })).toMatchObject({ signal: "SIGINT", stderr: "" });
});

test("IR in a C++ file is migrated on top of its code, and reported at its place in the original", () => {
  const ir = (type) => `parse("declare void @f(${type})");`;
  const dir = folder({ "a.cpp": cpp(`use(B.getInt8PtrTy()); ${ir("i8*")}`) });
  const { findings } = dir.report(["--write"]).files[0];
  expect(findings.map(({ rule, line, column }) => [rule, line, column])).toEqual([
    ["pointer-getter", 4, 9],
    ["ir-pointer-type", 4, 49],
  ]);
  expect(dir.read("a.cpp")).toBe(cpp(`use(B.getPtrTy()); ${ir("ptr")}`));
});

test("each file of a project follows its nearest configuration", () => {
  const text = cpp("use(B.getInt8PtrTy());");
  const dir = folder({ "a.cpp": text, "old/b.cpp": text, "old/opaquify.json": { minLlvm: 13 } });
  expect(dir.found()).toEqual(["a.cpp"]);
});

test("a writer beyond a nested configuration counts as evidence", () => {
  const header = '#include "llvm/IR/IRBuilder.h"\nusing namespace llvm;\nstruct Gen { Value *Slot; };\n';
  const source = `#include "gen.h"
void init(IRBuilder<> &B, Gen &G) { G.Slot = B.CreateAlloca(B.getInt32Ty()); }
Value *read(IRBuilder<> &B, Gen &G) { return B.CreateLoad(G.Slot); }
`;
  const written = (others) => {
    const dir = folder({
      "opaquify.json": {},
      "core/opaquify.json": {},
      "core/gen.h": header,
      "core/gen.cpp": source,
      ...others,
    });
    dir.report(["--write", "core"]);
    return dir.read("core/gen.cpp");
  };
  expect(written({})).toContain("CreateLoad(B.getInt32Ty(), G.Slot)");
  const writer = '#include "core/gen.h"\nvoid widen(Gen &G, Function *F) { G.Slot = F->getArg(0); }\n';
  expect(written({ "plugin/wide.cpp": writer })).toBe(source);
});
