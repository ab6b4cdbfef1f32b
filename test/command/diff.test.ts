import { spawnSync } from "node:child_process";
import { applyPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unifiedDiff } from "../../src/report/diff.js";
import { applyEdits } from "../../src/text/edits.js";
import { cpp, folder, OPAQUE, TYPED } from "../support/command.js";

const APPLIERS = [["git", "apply"], ...(spawnSync("patch", ["--version"]).error ? [] : [["patch", "-p1"]])];

const latin1 = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
// Both bytes of U+8868 in Shift-JIS; the second is a backslash.
const SHIFT_JIS = "\x95\x5c";

/** Each turns a clean text, where WORD stands for a word in some script, into a file as someone saved it. */
const SAVED = {
  crlf: (text) => latin1(text.replaceAll("\n", "\r\n")),
  "mixed line ends": (text) => latin1(text.replace(/\n(.*\n)?/g, "\r\n$1")),
  bom: (text) => Buffer.from(`\ufeff${text}`),
  "utf-8": (text) => Buffer.from(text.replaceAll("WORD", "naïve 表 🙂")),
  "latin-1": (text) => latin1(text.replaceAll("WORD", "caf\xe9")),
  "shift-jis": (text) => latin1(text.replaceAll("WORD", SHIFT_JIS)),
  "utf-16le": (text) => utf16(text.replaceAll("WORD", "表 🙂 \u0a0a").replaceAll("\n", "\r\n")),
  "utf-16be": (text) => utf16(text.replaceAll("WORD", "é")).swap16(),
  tabs: (text) => latin1(text.replace(/^ +/gm, "\t")),
  "no final newline": (text) => latin1(text.trimEnd()),
};

const SAMPLES = {
  ll: (pointer) =>
    `@g = global ${pointer} null ; WORD\ndefine void @"WORD"(${pointer} %p) {\n  ret void\n}\n@h = global ${pointer} null\n`,
  cpp: (pointer) => {
    const getter = pointer === "ptr" ? "getPtrTy" : "getInt8PtrTy";
    return cpp("// WORD", `use(B.${getter}());`, `use("WORD", B.${getter}(1));`);
  },
};

function savedFiles(pointer) {
  const entries = Object.entries(SAVED).flatMap(([name, save]) =>
    Object.entries(SAMPLES).map(([extension, sample]) => [`${name}.${extension}`, save(sample(pointer))]),
  );
  return Object.fromEntries(entries);
}

function expectMigrated(dir) {
  for (const [name, bytes] of Object.entries(savedFiles("ptr"))) {
    expect(dir.bytes(name).toString("latin1"), name).toBe(bytes.toString("latin1"));
  }
}

test("files as people save them get the same edits, and keep every other byte", () => {
  const dir = folder(savedFiles("i8*"));
  expect(dir.opaquify(["--write"]).code).toBe(0);
  expectMigrated(dir);
});

test("UTF-16 that would not survive decoding is refused", () => {
  const broken = Buffer.concat([utf16(TYPED), Buffer.from([0x00, 0xd8])]);
  const dir = folder({ "a.ll": broken });
  expect(dir.report(["--write"]).errors).toEqual([
    { path: "a.ll", message: expect.stringContaining("not valid UTF-16") },
  ]);
  expect(dir.bytes("a.ll")).toEqual(broken);
});

describe.each(APPLIERS)("%s applies the diff", (command, ...args) => {
  const apply = (dir, input, cwd = ".") => expect(dir.exec(command, args, { input, cwd })).toMatchObject({ code: 0 });

  test("of files as people save them", () => {
    const dir = folder(savedFiles("i8*"));
    apply(dir, dir.opaquify().bytes);
    expectMigrated(dir);
  });

  test("for any name", () => {
    const names = [
      "a b.ll",
      "d e/f.ll",
      'q"uote.ll',
      "it's.ll",
      "-dash.ll",
      "naïve 表.ll",
      "back\\slash.ll",
      "t\tab.ll",
      "new\nline.ll",
      "1e3/010.ll",
    ];
    const dir = folder(Object.fromEntries(names.map((name) => [name, TYPED])));
    apply(dir, dir.opaquify(["--", ...names.slice(0, -1), "1e3"]).bytes);
    expect(names.map(dir.read)).toEqual(names.map(() => OPAQUE));
  });

  test("in a subdirectory of a repository", () => {
    const dir = folder({ "sub/a.ll": TYPED });
    dir.git("init", "-q");
    apply(dir, dir.opaquify([], { cwd: "sub" }).bytes, "sub");
    expect(dir.read("sub/a.ll")).toBe(OPAQUE);
  });

  test("at the project's root, when a path is outside the working directory", () => {
    const dir = folder({ "here/a.ll": TYPED, "there/b.ll": TYPED });
    dir.git("init", "-q");
    const { bytes, stderr } = dir.opaquify([".", "../there"], { cwd: "here" });
    expect(stderr).toContain(`relative to ${dir.path()}: apply it there`);
    apply(dir, bytes);
    expect([dir.read("here/a.ll"), dir.read("there/b.ll")]).toEqual([OPAQUE, OPAQUE]);
  });

  test("with a hunk of many thousand lines", () => {
    const dir = folder({ "a.ll": TYPED.repeat(5000) });
    apply(dir, dir.opaquify().bytes);
    expect(dir.read("a.ll")).toBe(OPAQUE.repeat(5000));
  });
});

test("the diff of any edits gives what applying them gives", () => {
  const piece = (maxLength) => fc.string({ unit: fc.constantFrom("a", "b", "\n", "\n", " "), maxLength, size: "max" });
  const plans = fc.array(fc.tuple(fc.nat(25), fc.nat(5), piece(4)), { minLength: 1, maxLength: 6 });
  const property = fc.property(piece(90), plans, (text, plan) => {
    let end = 0;
    const edits = plan.map(([gap, length, replacement]) => {
      const start = Math.min(text.length, end + gap);
      end = Math.min(text.length, start + length);
      return { start, end, text: replacement };
    });
    expect(applyPatch(text, [...unifiedDiff("a", text, edits)].join(""))).toBe(applyEdits(text, edits));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
