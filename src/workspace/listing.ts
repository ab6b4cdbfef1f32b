import { type Dirent, existsSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { GitFailure, isIgnored, unignoredFiles } from "./git.js";
import { causeOf, type Problem } from "./problem.js";

const NEVER_WALKED = new Set([".git", ".hg", ".svn", "node_modules"]);

export interface Listing {
  /** Absolute and sorted. */
  readonly files: string[];
  readonly problems: Problem[];
}

export function gitTopLevel(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : gitTopLevel(dirname(directory));
}

export function withSeparator(directory: string): string {
  return directory.endsWith(sep) ? directory : directory + sep;
}

/** The wanted files under a directory, without those that git ignores. It may stop early past `limit` files. */
export function listFiles(directory: string, isWanted: (name: string) => boolean, limit = Infinity): Listing {
  const files: string[] = [];
  const problems: Problem[] = [];

  function askGit(parent: string): boolean {
    let names: string[];
    try {
      names = unignoredFiles(parent);
      // Whoever names an ignored directory wants what is in it.
      if (names.length === 0 && isIgnored(parent)) return false;
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      problems.push({ kind: "skipped", path: parent, message: `its ignore rules, since ${error.message}` });
      return false;
    }
    const prefix = withSeparator(parent);
    for (const name of names) {
      if (name.endsWith("/")) {
        problems.push({
          kind: "skipped",
          path: join(parent, name),
          message: "another repository; name it to migrate it",
        });
      } else if (isWanted(name)) files.push(prefix + (sep === "/" ? name : name.replaceAll("/", sep)));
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
      if (files.length > limit) return;
      if (NEVER_WALKED.has(entry.name)) continue;
      if (entry.isDirectory()) walk(prefix + entry.name);
      else if (isWanted(entry.name)) files.push(prefix + entry.name);
    }
  }

  if (!gitTopLevel(directory) || !askGit(directory)) walk(directory);
  // During a merge, git lists a file once for each side.
  return { files: files.sort().filter((file, index) => file !== files[index - 1]), problems };
}
