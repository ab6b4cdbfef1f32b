import { spawnSync } from "node:child_process";

// A hook inherits these, relative to the top level; they would mislead git in any other directory.
const HOOK_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"];

export class GitFailure extends Error {}

function git(directory: string, args: readonly string[], success: readonly number[] = [0]) {
  const env = { ...process.env };
  for (const name of HOOK_VARIABLES) delete env[name];
  const result = spawnSync("git", args, { cwd: directory, env, maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "pipe"] });
  if (result.error) throw new GitFailure("git could not be run");
  if (!success.includes(result.status ?? -1)) {
    throw new GitFailure(result.stderr.toString().split("\n")[0] || "git was stopped");
  }
  return result;
}

/** Reads git's index once, and then gives the names in it, relative to `directory`, that start with a prefix. */
export function trackedFiles(directory: string): (prefix: string) => Generator<string> {
  const index = `\0${git(directory, ["ls-files", "-z"]).stdout}`;
  // The index is sorted, so the names with one prefix stand together.
  return function* (prefix) {
    let start = index.indexOf(`\0${prefix}`) + 1;
    while (start > 0 && start < index.length && index.startsWith(prefix, start)) {
      const end = index.indexOf("\0", start);
      yield index.slice(start, end);
      start = end + 1;
    }
  };
}

const STAGE_FIELDS = /^(\d{6}) [0-9a-f]{40,64} \d\t/;
const SUBMODULE_MODE = "160000";

/** Tracked and untracked files that are not ignored. The name of a repository inside this one ends in a slash. */
export function unignoredFiles(directory: string): string[] {
  const output = git(directory, ["ls-files", "-z", "--stage", "--others", "--exclude-standard"]).stdout;
  return output
    .toString()
    .split("\0")
    .slice(0, -1)
    .map((entry) => {
      if (!STAGE_FIELDS.test(entry)) return entry;
      const name = entry.slice(entry.indexOf("\t") + 1);
      return entry.startsWith(SUBMODULE_MODE) ? `${name}/` : name;
    });
}

export function isIgnored(directory: string): boolean {
  return git(directory, ["check-ignore", "-q", "."], [0, 1]).status === 0;
}
