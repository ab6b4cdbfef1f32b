import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { GitFailure, type GitListing, isIgnored, unignoredFiles } from "./git.js";
import { absentSubmodules, IgnoreRules, isSparseCheckout } from "./git-files.js";
import { isWithin, parentOf, withSeparator } from "./paths.js";
import { causeOf, codeOf, type Problem } from "./problem.js";

const NEVER_WALKED = /(?:^|[\\/])(?:\.git|\.hg|\.svn|node_modules)(?:[\\/]|$)/;

interface Listing {
  /** Absolute and sorted. */
  readonly files: string[];
  readonly problems: Problem[];
  /** The submodules and other repositories inside a repository, which are not entered. */
  readonly repositories: string[];
  /** Whether git tracks a wanted file that is not checked out. */
  readonly isSparse: boolean;
  /** Why git was not asked, although there is a repository. */
  readonly gitFailure: string | undefined;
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

class Lister {
  readonly files: string[] = [];
  readonly problems: Problem[] = [];
  readonly repositories: string[] = [];
  isSparse = false;
  gitFailure: string | undefined;

  constructor(
    private readonly isWanted: (path: string) => boolean,
    private readonly prefersMore: boolean,
  ) {}

  list(directory: string): void {
    const topLevel = gitTopLevel(directory);
    const entries = this.entriesOf(directory);
    if (!entries) return;
    if (topLevel) this.askGit(directory, entries, topLevel);
    else this.walk(directory, entries);
  }

  private askGit(directory: string, entries: readonly Dirent[], topLevel: string): void {
    try {
      const listed = unignoredFiles(directory);
      // Whoever names an ignored directory wants what is in it.
      if (listed.names.length === 0 && isIgnored(directory)) this.walk(directory, entries);
      else this.take(listed, directory, topLevel);
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      this.gitFailure ??= error.message;
      this.listWithoutGit(directory, entries, topLevel);
    }
  }

  private take({ names, sparse, unreadable }: GitListing, directory: string, topLevel: string): void {
    const prefix = withSeparator(directory);
    for (const [name, cause] of unreadable) {
      const path = join(topLevel, name);
      if (!NEVER_WALKED.test(path.slice(prefix.length))) this.complain(path, cause);
    }
    let last = { directory, isReal: true };
    for (const name of names) {
      const isRepository = name.endsWith("/");
      const path = prefix + (sep === "/" ? name : name.replaceAll("/", sep));
      if ((!isRepository && !this.isWanted(path)) || NEVER_WALKED.test(name)) continue;
      if (sparse.has(name) && !existsSync(prefix + name)) this.isSparse = true;
      else if (isRepository) this.repositories.push(join(directory, name.slice(0, -1)));
      else {
        if (dirname(path) !== last.directory)
          last = { directory: dirname(path), isReal: isRealDirectory(dirname(path)) };
        if (last.isReal) this.files.push(path);
      }
    }
  }

  private listWithoutGit(directory: string, entries: readonly Dirent[], topLevel: string): void {
    try {
      this.isSparse ||= isSparseCheckout(topLevel);
      this.repositories.push(...absentSubmodules(topLevel).filter((path) => isWithin(directory, path)));
      this.walk(directory, entries, this.prefersMore ? undefined : IgnoreRules.inside(directory, topLevel));
    } catch (error) {
      this.complain(directory, `git's files: ${causeOf(error)}`);
    }
  }

  private walk(directory: string, entries: readonly Dirent[], rules?: IgnoreRules): void {
    const prefix = withSeparator(directory);
    for (const entry of entries) {
      const path = prefix + entry.name;
      const isDirectory = entry.isDirectory();
      if (isDirectory ? NEVER_WALKED.test(entry.name) : !this.isWanted(path)) continue;
      if (rules?.ignores(path, isDirectory)) continue;
      if (isDirectory) this.descend(path, rules);
      else this.files.push(path);
    }
  }

  private descend(directory: string, rules: IgnoreRules | undefined): void {
    const entries = this.entriesOf(directory);
    if (!entries) return;
    if (entries.some(({ name }) => name === ".git")) {
      if (rules) this.repositories.push(directory);
      else this.list(directory);
      return;
    }
    try {
      this.walk(directory, entries, rules?.entering(directory));
    } catch (error) {
      this.complain(directory, `its .gitignore: ${causeOf(error)}`);
    }
  }

  private entriesOf(directory: string): Dirent[] | undefined {
    try {
      return readdirSync(directory, { withFileTypes: true });
    } catch (error) {
      this.complain(directory, causeOf(error));
      return undefined;
    }
  }

  private complain(path: string, cause: string): void {
    this.problems.push({ kind: "error", path, message: `cannot read: ${cause}` });
  }
}

/**
 * The wanted files under a directory, without those that git ignores. Only git knows which files it tracks although
 * an ignore rule matches them: where it fails, all that match are left out, or with `prefersMore` none.
 */
export function listFiles(
  directory: string,
  isWanted: (path: string) => boolean,
  { prefersMore = false } = {},
): Listing {
  const lister = new Lister(isWanted, prefersMore);
  lister.list(directory);
  const { files, problems, repositories, isSparse, gitFailure } = lister;
  // During a merge, git lists a file once for each side.
  const distinct = files.sort().filter((file, index) => file !== files[index - 1]);
  return { files: distinct, problems, repositories, isSparse, gitFailure };
}
