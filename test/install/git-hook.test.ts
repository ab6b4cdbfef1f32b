import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXTENSIONS } from "../../src/engine/source.js";
import { SAMPLES } from "./samples.js";
import { folder, ROOT } from "./support.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

test("the documented git hook stops a commit for its staged files only", () => {
  const { before, after } = SAMPLES["kernel.ll"];
  const bin = folder("bin").path;
  symlinkSync(join(ROOT, "dist/cli.cjs"), join(bin, "opaquify"));
  const project = folder("project", { PATH: `${bin}:${process.env.PATH}` });
  project.run("git", "init", "--quiet");
  project.write(".git/hooks/pre-commit", /#!\/bin\/sh[^`]*/.exec(read("docs/installation.md"))[0], { mode: 0o755 });
  project.write("not staged.ll", before);
  project.write("notes.txt", before);

  const commit = (text) => {
    project.write("-my kernel.ll", text);
    project.run("git", "add", "--", "-my kernel.ll", "notes.txt");
    return project.attempt("git", "commit", "--message=Change");
  };
  expect(commit(before)).toMatchObject({ status: 1, output: expect.stringContaining("-my kernel.ll:1:") });
  expect(commit(after).status).toBe(0);
  project.run("git", "rm", "notes.txt");
  project.run("git", "commit", "--message=Only delete");

  project.run("git", "init", "--quiet", "sub");
  project.write("sub/typed.ll", before);
  project.run("git", "-C", "sub", "commit", "--allow-empty", "--message=Start");
  symlinkSync("sub", join(project.path, "link"));
  project.run("git", "add", "sub", "link");
  project.run("git", "commit", "--message=Only a submodule and a link to it");
});

test("pre-commit's hooks name every kind of file that the command reads", () => {
  const files = new RegExp(/files: &sources \(\?i\)(.*)/.exec(read(".pre-commit-hooks.yaml"))[1]);
  const extensions = Object.values(EXTENSIONS).join(" ").split(" ");
  expect(extensions.filter((extension) => !files.test(`file.${extension}`))).toEqual([]);
  expect(files.test("notes.txt")).toBe(false);
});
