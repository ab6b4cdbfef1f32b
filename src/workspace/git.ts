import { builtin } from "./builtins.js";
import { causeOf } from "./problem.js";

/** Without the variables that a hook inherits, which would lead git from any other directory back to the hook's. */
export function environmentOutsideHook(): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, GIT_PREFIX, ...others } = process.env;
  return others;
}

export class GitFailure extends Error {}

function git(directory: string, args: readonly string[], success: readonly number[] = [0]) {
  // Its warnings are read, so they must not be translated.
  const env = { ...environmentOutsideHook(), LC_ALL: "C" };
  const result = builtin("child_process").spawnSync("git", args, {
    cwd: directory,
    env,
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (result.error) throw new GitFailure(`git could not be run: ${causeOf(result.error)}`);
  if (!success.includes(result.status ?? -1)) {
    throw new GitFailure(result.stderr.toString().split("\n")[0] || "git was stopped");
  }
  return result;
}

const TRACKED = /^. (\d{6}) [0-9a-f]{40,64} \d\t/;
const SUBMODULE_MODE = "160000";
const NOT_CHECKED_OUT = "S";
const UNREADABLE = /^warning: could not open directory '(.*?)\/?': ([^'\n]*)$/gms;

/** Names are relative to the directory that was asked about. That of a repository inside this one ends in a slash. */
export interface GitListing {
  /** Tracked and untracked files that are not ignored. */
  readonly names: readonly string[];
  /** Those of them that git does not keep in the working tree, as in a sparse checkout. */
  readonly sparse: ReadonlySet<string>;
  /** The directories that git passed over, relative to the top level, each with the cause. */
  readonly unreadable: ReadonlyMap<string, string>;
}

export function unignoredFiles(directory: string): GitListing {
  const { stdout, stderr } = git(directory, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"]);
  const sparse = new Set<string>();
  const names = stdout
    .toString()
    .split("\0")
    .slice(0, -1)
    .map((entry) => {
      const [fields = "? ", mode] = TRACKED.exec(entry) ?? [];
      const name = entry.slice(fields.length) + (mode === SUBMODULE_MODE ? "/" : "");
      if (entry.startsWith(NOT_CHECKED_OUT)) sparse.add(name);
      return name;
    });
  const warnings = [...stderr.toString().matchAll(UNREADABLE)];
  return {
    names,
    sparse,
    unreadable: new Map(warnings.map(([, name = "", cause = ""]) => [name, cause.toLowerCase()])),
  };
}

export function isIgnored(directory: string): boolean {
  return git(directory, ["check-ignore", "-q", "."], [0, 1]).status === 0;
}

export function commitOf(directory: string, revision: string): string {
  return git(directory, ["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`])
    .stdout.toString()
    .trim();
}

/** A file as a commit has it, if it has. The name is relative to the top level. */
export function bytesAt(topLevel: string, commit: string, name: string): Buffer | undefined {
  const { status, stdout } = git(topLevel, ["cat-file", "blob", `${commit}:${name}`], [0, 128]);
  return status === 0 ? stdout : undefined;
}
