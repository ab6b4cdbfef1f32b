import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, OPAQUE, TYPED } from "../support/command.js";

const REFUSAL = "fatal: detected dubious ownership in repository";

function repository(files) {
  const dir = folder({ ...files, "refusing/git": `#!/bin/sh\necho "${REFUSAL}" >&2\nexit 128\n` });
  chmodSync(dir.path("refusing/git"), 0o755);
  dir.git("init", "-q");
  return dir;
}

test.each([
  ["refusing", REFUSAL],
  ["missing", "git could not be run: no such file or directory"],
])("with git %s, no ignored file is edited, and the summary says why", (bin, reason) => {
  const dir = repository({ ".gitignore": "build/\n", "a.ll": TYPED, "build/b.ll": TYPED });
  const { code, stderr } = dir.opaquify(["--write"], { env: { PATH: dir.path(bin) } });
  expect([code, dir.read("a.ll"), dir.read("build/b.ll")]).toEqual([0, OPAQUE, TYPED]);
  expect(stderr).toContain(`1 file changed.\nThe ignore files were read without git (${reason}).`);
});

test("the same files are found as with git", () => {
  const stems = "a top gen-1 gen-keep Upper local global out/a deep/out/a deep/top deep/here deep/er/here deep/x/y";
  const names = [".", "lib", "odd [1]*"].flatMap((parent) => stems.split(" ").map((stem) => `${parent}/${stem}.ll`));
  const inner = "\ufeff# a.ll\r\n!out/\r\n/deep/here.ll\r\nx/  \r\n\r\n!gen-keep.ll\r\n";
  const dir = repository({
    ...Object.fromEntries([...names, "nested/a.ll"].map((name) => [name, TYPED])),
    ".gitignore": "/top.ll\ngen-*\nout/\nupper.ll\n",
    "lib/.gitignore": inner,
    "odd [1]*/.gitignore": inner,
    "home/.gitconfig": "[core]\n\texcludesfile = ~/my ignores ; a comment\n",
    "home/my ignores": "global.ll\n",
  });
  dir.put(".git/info/exclude", "local.ll\n");
  dir.git("init", "-q", "nested");
  const env = { HOME: dir.path("home") };
  for (const path of [".", "lib/deep", "deep/out"]) {
    const withGit = dir.report([path], { env });
    expect(withGit.files.length).toBeGreaterThan(0);
    expect(dir.report([path], { env: { ...env, PATH: dir.path("refusing") } })).toEqual(withGit);
  }
});
