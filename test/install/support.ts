import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

// A user's shell has none of the variables that `npm run` sets, nor our tools on its PATH.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(?!config_(registry|cafile|cache)$)/.test(name) && name !== "NODE_ENV",
);
const USER_ENV = {
  ...Object.fromEntries(inherited),
  PATH: process.env.PATH.split(":")
    .filter((directory) => !directory.includes("node_modules"))
    .join(":"),
  npm_config_prefer_offline: "true",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

const scratch = mkdtempSync(join(tmpdir(), "opaquify-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A new folder outside the checkout, and a way to work in it as a user would. */
export function folder(name, env = {}) {
  const path = join(scratch, name);
  mkdirSync(path);
  const attempt = (command, ...args) => {
    const result = spawnSync(command, args, { cwd: path, env: { ...USER_ENV, ...env }, encoding: "utf8" });
    if (result.error) throw result.error;
    return { status: result.status, stdout: result.stdout, output: result.stdout + result.stderr };
  };
  return {
    path,
    attempt,
    run(command, ...args) {
      const { status, stdout, output } = attempt(command, ...args);
      expect(status, `${command} ${args.join(" ")}\n${output}`).toBe(0);
      return stdout;
    },
    read: (file) => readFileSync(join(path, file), "utf8"),
    write: (file, text, options) => writeFileSync(join(path, file), text, options),
  };
}

/** The work tree as a repository of one commit, with nothing built or installed. */
export function publishedRepository() {
  const repository = folder("repository");
  const files = repository.run("git", "-C", ROOT, "ls-files", "-coz", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository.path, file));
  }
  repository.run("git", "init", "--quiet");
  repository.run("git", "add", ".");
  repository.run("git", "commit", "--quiet", "--message=Release");
  return repository;
}
