import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { expectMigrated, SAMPLES, writeSamples } from "./samples.js";
import { folder, publishedRepository, ROOT } from "./support.js";

const repository = publishedRepository();
const gitUrl = `git+${pathToFileURL(repository.path)}`;
const tarball = join(repository.path, repository.run("npm", "pack").trim());

const PROGRAM = `import { listRules, migratePaths, migrateText, type TextResult } from "opaquify";

const result: TextResult = migrateText("declare void @f(i8*)", { filename: "f.ll" });
const { summary } = await migratePaths(${JSON.stringify(Object.keys(SAMPLES))}, { write: true });
const ids: string[] = listRules().map((rule) => rule.id);
console.log(result.text, summary.changed, ids.includes(result.findings[0]?.rule ?? ""));

// @ts-expect-error The declarations are real: a wrong option does not compile.
export const wrong = () => migrateText("", { filename: "f.ll", minLlvm: "17" });
`;

test("the tarball holds only what runs, with its declarations", () => {
  const files = repository.run("tar", "--list", "--file", tarball).trim().split("\n");
  expect(files).toContain("package/dist/index.d.ts");
  const needed = /^package\/(?:package\.json|README\.md|dist\/.*\.(?:[cm]?js|d\.[cm]?ts|cache|h|hpp|wasm|LICENSE))$/;
  expect(files.filter((file) => !needed.test(file))).toEqual([]);
});

function expectMigration(project, ...command) {
  writeSamples(project);
  expect(project.attempt(...command, "--check").status).toBe(1);
  project.run(...command, "--write");
  expectMigrated(project);
  project.run(...command, "--check");
}

/** The probe's header has to come with the package. */
function expectTrace(project, ...command) {
  project.write("probed.c", 'void f(void *b, void *p) { LLVMBuildLoad(b, p, ""); }\n');
  const { stdout } = project.attempt(...command, "record", "--out", "t.trace", "--", "gcc", "-E", "probed.c");
  expect(stdout).toContain("opaquify_examine");
  expect(stdout).toContain("probed.c:1: never reached: LLVMBuildLoad");
  project.run("rm", "probed.c");
}

describe.each([
  { from: "tarball", spec: tarball, globalFlags: [] },
  { from: "git URL", spec: gitUrl, globalFlags: ["--install-links"] },
])("installed from a $from", ({ from, spec, globalFlags }) => {
  test("into an empty folder, the command and the library work", () => {
    const project = folder(`local ${from}`);
    project.write("package.json", JSON.stringify({ type: "module" }));
    project.run("npm", "install", spec);
    expectMigration(project, "npx", "--no", "--", "opaquify");
    expectTrace(project, "npx", "--no", "--", "opaquify-trace");

    project.write("program.ts", PROGRAM);
    project.run(join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "program.ts");
    writeSamples(project);
    expect(project.run("node", "program.js")).toBe("declare void @f(ptr) 3 true\n");
    expectMigrated(project);
  });

  test("with no prebuilt parser and no compiler, they work too", () => {
    // Node's headers are taken from its own folder, so that nothing is downloaded.
    const nodedir = dirname(dirname(process.execPath));
    const env = { npm_config_build_from_source: "true", npm_config_nodedir: nodedir, CC: "false", CXX: "false" };
    const project = folder(`uncompiled ${from}`, env);
    project.write("package.json", JSON.stringify({ type: "module" }));
    project.run("npm", "install", spec);
    expect(existsSync(join(project.path, "node_modules/tree-sitter/package.json"))).toBe(false);
    expectMigration(project, "npx", "--no", "--", "opaquify");

    const { before, after } = SAMPLES["emit.cpp"];
    project.write(
      "program.js",
      `import { migrateText } from "opaquify";
      process.stdout.write(migrateText(${JSON.stringify(before)}, { filename: "emit.cpp" }).text);`,
    );
    expect(project.run("node", "program.js")).toBe(after);
  });

  test("with -g, the command works", () => {
    const prefix = folder(`prefix ${from}`).path;
    const project = folder(`global ${from}`);
    project.run("npm", "install", "-g", "--prefix", prefix, ...globalFlags, spec);
    expectMigration(project, join(prefix, "bin/opaquify"));
    expectTrace(project, join(prefix, "bin/opaquify-trace"));
    expect(readdirSync(join(prefix, "lib/node_modules/opaquify/node_modules"))).not.toContain("vitest");
  });
});
