import { describe, expect, test } from "vitest";
import { expectMigrated, SAMPLES, writeSamples } from "./samples.js";
import { folder, publishedRepository } from "./support.js";

const { before, after } = SAMPLES["kernel.ll"];

describe("the real pre-commit", () => {
  const hooks = publishedRepository();
  const env = { PRE_COMMIT_HOME: folder("cache").path };

  function projectWith(name, hook) {
    const project = folder(name, env);
    const rev = hooks.run("git", "rev-parse", "HEAD").trim();
    // "system" keeps pre-commit from downloading a Node of its own.
    const repos = [{ repo: hooks.path, rev, hooks: [{ language_version: "system", ...hook }] }];
    project.write(".pre-commit-config.yaml", JSON.stringify({ repos }));
    project.run("git", "init", "--quiet");
    project.run("pre-commit", "install");
    project.commit = () => {
      project.run("git", "add", ".");
      return project.attempt("git", "commit", "--message=Change");
    };
    return project;
  }

  test("fails a commit while it fixes the staged files, and passes the next", () => {
    const project = projectWith("fixing", { id: "opaquify" });
    const files = { ...SAMPLES, "my kernel.ll": { before, after }, "-dash.LL": { before, after } };
    writeSamples(project, files);

    const first = project.commit();
    expect(first.output).toContain("files were modified by this hook");
    expect(first.status).toBe(1);
    expectMigrated(project, files);

    expect(project.commit()).toMatchObject({ status: 0 });
    expect(project.run("git", "show", "HEAD:my kernel.ll")).toBe(after);
  });

  test("opaquify-check reports and changes nothing", () => {
    const project = projectWith("checking", { id: "opaquify-check" });
    project.write("my kernel.ll", before);
    expect(project.commit()).toMatchObject({ status: 1, output: expect.stringContaining("my kernel.ll:1:") });
    expect(project.read("my kernel.ll")).toBe(before);

    project.write("my kernel.ll", after);
    expect(project.commit()).toMatchObject({ status: 0 });
  });

  test("leaves excluded files and unknown kinds alone, though the hook names them", () => {
    const project = projectWith("excluding", { id: "opaquify", files: "" });
    project.write("opaquify.json", JSON.stringify({ exclude: ["old-*.ll"] }));
    project.write("old-format.ll", before);
    project.write("notes.txt", before);
    expect(project.commit()).toMatchObject({ status: 0, output: expect.stringContaining("Passed") });
    expect([project.read("old-format.ll"), project.read("notes.txt")]).toEqual([before, before]);
  });

  test("passes a hook's arguments on", () => {
    const project = projectWith("first-step", { id: "opaquify", args: ["--min-llvm", "14", "--"] });
    project.write("kernel.ll", before);
    expect(project.commit()).toMatchObject({ status: 0, output: expect.stringContaining("Passed") });
    expect(project.read("kernel.ll")).toBe(before);
  });
});
