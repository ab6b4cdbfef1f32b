import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CLI, cpp, folder, manyFiles } from "../support/command.js";

/** A copy of the package, as npm installs it where the native parser does not compile. */
function withoutNativeParser(dependencies = ["web-tree-sitter"]) {
  const copy = folder({ "package.json": { type: "module" } });
  cpSync(dirname(CLI), copy.path("dist"), { recursive: true });
  mkdirSync(copy.path("node_modules"));
  for (const name of dependencies) symlinkSync(resolve("node_modules", name), copy.path(`node_modules/${name}`));
  return { cli: copy.path("dist/cli.cjs"), library: pathToFileURL(copy.path("dist/index.js")).href };
}

test.each([0, 250])("WebAssembly gives the native parser's output, among %d other files", (count) => {
  const dir = folder({
    ...manyFiles(count),
    "broken.cpp": cpp("use(B.getInt8PtrTy() 1 +;", 'say("h\u00e9");', "use(B.getInt8PtrTy())", "B.CreateLoad(P);"),
    "deep.cpp": cpp(`use(${"f(".repeat(990)}B.getInt8PtrTy()${")".repeat(990)});`),
  });
  cpSync("test/llvm/programs", dir.path("programs"), { recursive: true });
  const native = dir.opaquify();
  expect(native.stdout).toContain("getPtrTy()");
  expect(dir.opaquify([], withoutNativeParser())).toEqual(native);
});

test("migrateText is synchronous with it too, and its thread keeps no process alive", () => {
  const script = `import { migrateText } from "${withoutNativeParser().library}";
    process.stdout.write(migrateText(${JSON.stringify(cpp("use(B.getInt8PtrTy());"))}, { filename: "a.cpp" }).text);`;
  const result = folder().exec(process.execPath, ["--input-type=module", "-e", script]);
  expect(result).toMatchObject({ code: 0, stdout: cpp("use(B.getPtrTy());"), stderr: "" });
});

test("with neither parser, C++ gets an error that names the cause", () => {
  const { code, stderr } = folder({ "a.cpp": cpp("use(B.getInt8PtrTy());") }).opaquify([], withoutNativeParser([]));
  expect([code, stderr]).toEqual([2, expect.stringContaining("Cannot find module 'web-tree-sitter'")]);
});
