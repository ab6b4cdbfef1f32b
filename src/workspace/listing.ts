import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { GitFailure, type GitListing, isIgnored, unignoredFiles } from "./git.js";
import { parentOf, withSeparator } from "./paths.js";
import { causeOf, codeOf, type Problem } from "./problem.js";

const NEVER_WALKED = new Set([".git", ".hg", ".svn", "node_modules"]);

export interface Listing {
  /** Absolute and sorted. */
  readonly files: string[];
  readonly problems: Problem[];
  /** The submodules and other repositories inside a repository, which are not entered. */
  readonly repositories: string[];
  /** Whether git tracks a wanted file that is not checked out. */
  readonly isSparse: boolean;
}

/** `known` holds earlier answers, for a caller that asks about a whole tree. */
export function gitTopLevel(directory: string, known = new Map<string, string | undefined>()): string | undefined {
  if (!known.has(directory)) {
    const parent = parentOf(directory);
    known.set(directory, existsSync(join(directory, ".git")) ? directory : parent && gitTopLevel(parent, known));
  }
  return known.get(directory);
}

/** Git's index may name files under a directory that has since become a link, or is gone. */
function isRealDirectory(directory: string): boolean {
  try {
    return realpathSync.native(directory) === directory;
  } catch (error) {
    // Where it is only closed to us, reading each file says so.
    return codeOf(error) === "EACCES";
  }
}

/** The wanted files under a directory, without those that git ignores. */
export function listFiles(directory: string, isWanted: (name: string) => boolean): Listing {
  const files: string[] = [];
  const problems: Problem[] = [];
  const repositories: string[] = [];
  let isSparse = false;

  function askGit(parent: string): boolean {
    let listed: GitListing;
    try {
      listed = unignoredFiles(parent);
      // Whoever names an ignored directory wants what is in it.
      if (listed.names.length === 0 && isIgnored(parent)) return false;
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      problems.push({ kind: "skipped", path: parent, message: `its ignore rules, since ${error.message}` });
      return false;
    }
    const prefix = withSeparator(parent);
    let last = { directory: parent, isReal: true };
    for (const [name, cause] of listed.unreadable) {
      problems.push({ kind: "error", path: join(parent, name), message: `cannot read: ${cause}` });
    }
    for (const name of listed.names) {
      const isRepository = name.endsWith("/");
      if (!isRepository && !isWanted(name)) continue;
      if (listed.sparse.has(name) && !existsSync(prefix + name)) isSparse = true;
      else if (isRepository) repositories.push(join(parent, name.slice(0, -1)));
      else {
        const path = prefix + (sep === "/" ? name : name.replaceAll("/", sep));
        if (dirname(path) !== last.directory)
          last = { directory: dirname(path), isReal: isRealDirectory(dirname(path)) };
        if (last.isReal) files.push(path);
      }
    }
    return true;
  }

  function walk(parent: string): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(parent, { withFileTypes: true });
    } catch (error) {
      problems.push({ kind: "error", path: parent, message: `cannot read: ${causeOf(error)}` });
      return;
    }
    if (parent !== directory && entries.some(({ name }) => name === ".git") && askGit(parent)) return;
    const prefix = withSeparator(parent);
    for (const entry of entries) {
      if (NEVER_WALKED.has(entry.name)) continue;
      if (entry.isDirectory()) walk(prefix + entry.name);
      else if (isWanted(entry.name)) files.push(prefix + entry.name);
    }
  }

  if (!gitTopLevel(directory) || !askGit(directory)) walk(directory);
  // During a merge, git lists a file once for each side.
  return { files: files.sort().filter((file, index) => file !== files[index - 1]), problems, repositories, isSparse };
}
