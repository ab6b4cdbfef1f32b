// Rules that the product does not have, written as a contributor would write them.
import { expect, test } from "vitest";
import { cppRules } from "../../rules/registry.generated.js";
import { fixed } from "../../src/cpp/api.js";
import { migrateProject } from "../../src/cpp/migrate.js";
import { migrateAll } from "../support/migrate.js";
import { inFunction } from "./support.js";

const replacing = (text) => ({
  id: "new-rule",
  summary: "Replace an old call.",
  reason: "It is gone.",
  minLlvm: 10,
  example: { file: "emit.cpp", before: "B.CreateOld(P);", after: `${text};` },
  triggers: ["CreateOld"],
  visitCall: (call, { editor }) => fixed("Replaced it.", [editor.replace(call, text)]),
});

/** Migrates all the files, and gives the result of one. */
function migrateWith(rule, files, path) {
  const core = ([target], checkout) =>
    migrateProject(
      Object.keys(files).map((each) => ({ ...target, path: each })),
      checkout,
      [...cppRules, rule],
    );
  return migrateAll(files, {}, [path], core)[path];
}

const load = "B.CreateLoad(B.CreateAlloca(T));";
const typedLoad = "B.CreateLoad(T, B.CreateAlloca(T));";

test("one object makes a rule, which sees calls and no comment or string", () => {
  const before = inFunction('B.CreateOld(P);\n// B.CreateOld(P);\nputs("B.CreateOld(P)");');
  const { text, findings } = migrateWith(replacing("B.CreateNew(P)"), { "/p/a.cpp": before }, "/p/a.cpp");
  expect(text).toBe(before.replace("CreateOld", "CreateNew"));
  expect(findings).toMatchObject([{ rule: "new-rule", status: "fixed", offset: before.indexOf("CreateOld") }]);
});

test.each([
  ["an open parenthesis", "B.CreateNew(P"],
  ["a stray brace", "B.CreateNew(P); }"],
  ["half an expression", "B.CreateNew(P) + * /"],
])("an edit that leaves %s fails its file, and no other", (_, broken) => {
  const files = { "/p/a.cpp": inFunction(`B.CreateOld(P);\n${load}`), "/p/b.cpp": inFunction(load) };
  expect(() => migrateWith(replacing(broken), files, "/p/a.cpp")).toThrow(
    "internal error in rule new-rule: its edit leaves a syntax error",
  );
  expect(migrateWith(replacing(broken), files, "/p/b.cpp").text).toBe(inFunction(typedLoad));
});

test("a syntax error that was there before is not blamed on an edit", () => {
  const before = inFunction("B.CreateOld(P);\nn = + * /;");
  const { text } = migrateWith(replacing("B.CreateNew(P)"), { "/p/a.cpp": before }, "/p/a.cpp");
  expect(text).toBe(before.replace("CreateOld", "CreateNew"));
});
