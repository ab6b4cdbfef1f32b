import { describe, expect, test } from "vitest";
import { conditionHolds } from "../../src/cpp/syntax/conditions.js";
import { changes, inFunction, leaves, migrateText, reports } from "./support.js";

test.each([
  ["LLVM_VERSION_MAJOR >= 14", true],
  ["LLVM_VERSION_MAJOR < 12 || (LLVM_VERSION_MAJOR == 12 && LLVM_VERSION_MINOR < 1)", false],
  ["LLVM_VERSION < 130", false],
  ["LLVM_VERSION >= 180", false],
  ["MY_LLVM >= 1300", true],
  ["1300 > MY_LLVM", false],
  ["LLVM_VERSION_CODE >= LLVM_VERSION(13, 0)", true],
  ["LLVM_VERSION_AT_LEAST(18, 0)", false],
  ["defined(LLVM_OLDER_THAN_11_0)", false],
  ["!defined LLVM_OLDER_THAN_11_0", true],
  ["LLVM_VERSION_MAJOR * 10 + LLVM_VERSION_MINOR < 150", false],
  ["LLVM_VERSION_MAJOR < 12 && defined(OTHER)", false],
  ["LLVM_VERSION_MAJOR > 12 && defined(OTHER)", undefined],
  ["__clang_major__ < 12", undefined],
  ["LLVM_ENABLE_THREADS", undefined],
  ["BACKEND < 12", undefined],
])("on LLVM 17, %s is %s", (condition, truth) => expect(conditionHolds(condition, 17, () => undefined)).toBe(truth));

describe("guards", () => {
  const old = "#if BACKEND < 12\nB.CreateLoad(P);\n#endif";
  leaves(inFunction, [["a branch that --define rules out", old]], { define: { BACKEND: "17" } });
  reports(inFunction, "manual", [
    ["the same without it", old, "loaded type"],
    ["a type that only some builds pass", "B.CreateLoad(\n#ifdef TYPED\nT,\n#endif\nP);", "loaded type"],
  ]);
  changes(inFunction, [
    [
      "both branches of another guard, though each is half a statement",
      "#ifdef A\nif (use(B.getInt8PtrTy())) {\n#else\nif (use(B.getInt8PtrTy(1))) {\n#endif\n}",
      "#ifdef A\nif (use(B.getPtrTy())) {\n#else\nif (use(B.getPtrTy(1))) {\n#endif\n}",
    ],
    [
      "a guard among the arguments",
      "Value *A = B.CreateAlloca(T);\nB.CreateAlignedLoad(A,\n#if LLVM_VERSION_MAJOR < 10\n4\n#else\nAlign(4)\n#endif\n);",
      "Value *A = B.CreateAlloca(T);\nB.CreateAlignedLoad(T,\nA,\n#if LLVM_VERSION_MAJOR < 10\n4\n#else\nAlign(4)\n#endif\n);",
    ],
  ]);
});

describe("--min-llvm 13", () => {
  const options = { minLlvm: 13 };
  const cast = "P = B.CreateBitCast(P, T->getPointerTo()->getPointerTo());";
  changes(
    inFunction,
    [
      [
        "writes types that hold in both modes, and keeps the casts",
        `${cast}\nB.CreateLoad(P);`,
        `${cast}\nB.CreateLoad(T->getPointerTo(), P);`,
      ],
    ],
    options,
  );
  leaves(
    inFunction,
    [
      ["a call that a guard gives its type", "B.CreateLoad(\n#if LLVM_VERSION_MAJOR >= 14\nT,\n#endif\nP);"],
      ["what only LLVM 14 can spell", "B.CreatePtrDiff(B.CreateAlloca(T), P);"],
    ],
    options,
  );
  test("counts what waits", () => {
    expect(migrateText(inFunction("use(B.getInt8PtrTy());"), options)).toMatchObject({
      edits: [],
      hints: { deferred: 1 },
    });
  });
});
