import { expect, test } from "vitest";
import { folder, TYPED } from "../support/command.js";

test("annotations name files from the workspace, or else from the top of the repository", () => {
  const dir = folder({ "repo/lib/a.ll": TYPED });
  dir.git("init", "-q", "repo");
  const named = (env) =>
    dir.opaquify(["--format", "github", "a.ll", "gone.ll"], { cwd: "repo/lib", env }).stdout.match(/(?<=file=)[^,]*/g);
  expect(named({ GITHUB_WORKSPACE: dir.path() })).toEqual(["repo/lib/a.ll", "repo/lib/gone.ll"]);
  expect(named({})).toEqual(["lib/a.ll", "lib/gone.ll"]);
});

test.each([[["--check"]], [["--format", "json"]]])("with %j, no name is a command to a runner", (args) => {
  const names = ["::error::a.ll", " ::error::b.ll", "c##[error].ll", "d##vso[task.complete].ll"];
  const dir = folder({ ...Object.fromEntries(names.map((name) => [name, TYPED])), "::error::binary.ll": "\0" });
  const { stdout, stderr } = dir.opaquify(args);
  expect(stdout + stderr).not.toMatch(/^\s*::|##\w*\[/m);
  expect(stdout).toContain("::error::a.ll");
  expect(dir.found()).toEqual(names.toSorted());
});
