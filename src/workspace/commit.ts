/**
 * Replaces files whose edits are right only together. No order of renames is safe by itself, so a journal is
 * written first, then both versions of each file are staged, and only then renamed. From the journal and what is
 * on the disk, a later run can go forward or back.
 */
import { lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Entry, hashOf, JOURNAL_NAME, type Journal, stagedPath, type Version, writeJournal } from "./journal.js";
import { isWithin } from "./paths.js";
import { causeOf, codeOf } from "./problem.js";
import { type Replacement, randomId, replaceFile, requireUnchanged, requireWritable, stage } from "./write.js";

interface CommitFailure {
  /** The file or journal that could not be written. */
  readonly path: string;
  readonly cause: string;
  /** Whether going back failed too. The journal then stays. */
  readonly isUnfinished?: boolean;
}

function cleanUp(journals: readonly Journal[]): void {
  try {
    for (const entry of journals.flatMap(({ entries }) => entries)) {
      for (const version of ["before", "after"] as const) rmSync(stagedPath(entry, version), { force: true });
    }
    for (const { path } of journals) rmSync(path, { force: true });
  } catch {
    // The sources are whole. The journal stays, so the next run reports it or clears up.
  }
}

function install(entry: Entry, version: Version): void {
  renameSync(stagedPath(entry, version), entry.path);
}

/** One for each outermost root that holds some of the files. */
function journalsFor(entries: readonly Entry[], roots: readonly string[]): Journal[] {
  const outermostFirst = roots.toSorted();
  const rootOf = ({ path }: Entry) => outermostFirst.find((root) => isWithin(root, path)) as string;
  return [...new Set(entries.map(rootOf))].map((root) => ({
    path: join(root, JOURNAL_NAME),
    pid: process.pid,
    entries: entries.filter((entry) => rootOf(entry) === root),
  }));
}

/** Replaces all of the files or none. Each lies under one of the roots. */
export function commit(
  replacements: ReadonlyMap<string, Replacement>,
  roots: readonly string[],
): CommitFailure | undefined {
  const begun: Journal[] = [];
  const renamed: Entry[] = [];
  let current = "";
  const forEach = <T extends { readonly path: string }>(items: readonly T[], step: (item: T) => void) => {
    for (const item of items) {
      current = item.path;
      step(item);
    }
  };
  const versionsOf = ({ path }: Entry) => replacements.get(path) as Replacement;
  const entries = [...replacements].map(([path, { before, after }]) => ({
    path,
    id: randomId(),
    before: hashOf(before),
    after: hashOf(after),
  }));
  try {
    if (entries.length === 1) {
      forEach(entries, (entry) => replaceFile(entry.path, versionsOf(entry)));
      return undefined;
    }
    forEach(journalsFor(entries, roots), (journal) => {
      begun.push(journal);
      try {
        writeJournal(journal);
      } catch (error) {
        // That one is another run's.
        if (codeOf(error) === "EEXIST") begun.pop();
        throw error;
      }
    });
    forEach(entries, (entry) => {
      requireWritable(entry.path);
      const stats = lstatSync(entry.path);
      // In this order, `before` alone means that `after` was renamed.
      for (const version of ["after", "before"] as const)
        stage(stagedPath(entry, version), versionsOf(entry)[version], stats);
    });
    forEach(entries, (entry) => {
      requireUnchanged(entry.path, versionsOf(entry).before);
      install(entry, "after");
      renamed.push(entry);
    });
  } catch (error) {
    const failure = { path: current, cause: causeOf(error) };
    try {
      for (const entry of renamed) install(entry, "before");
    } catch {
      return { ...failure, isUnfinished: true };
    }
    cleanUp(begun);
    return failure;
  }
  cleanUp(begun);
  return undefined;
}

function hashAt(path: string): string | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? hashOf(readFileSync(path)) : undefined;
}

/** The version that a file holds, or that someone has edited since; and whether the other can take its place. */
function stateOf(entry: Entry): { entry: Entry; holds: Version; canSwitch: boolean } {
  const hash = hashAt(entry.path);
  const isStaged = (version: Version) => hashAt(stagedPath(entry, version)) === entry[version];
  if (hash === entry.before) return { entry, holds: "before", canSwitch: isStaged("after") };
  if (hash === entry.after) return { entry, holds: "after", canSwitch: isStaged("before") };
  const wasRenamed = isStaged("before") && !isStaged("after");
  return { entry, holds: wasRenamed ? "after" : "before", canSwitch: false };
}

/**
 * Completes an interrupted commit, or undoes it where that would overwrite an edit. It gives the version that all
 * the files then hold and the paths that it replaced; or nothing, with all as it was, if edits block both ways.
 */
export function recover(journals: readonly Journal[]): { version: Version; paths: string[] } | undefined {
  const states = journals.flatMap(({ entries }) => entries.map(stateOf));
  for (const version of ["after", "before"] as const) {
    const behind = states.filter(({ holds }) => holds !== version);
    if (!behind.every(({ canSwitch }) => canSwitch)) continue;
    for (const { entry } of behind) requireWritable(entry.path);
    for (const { entry } of behind) install(entry, version);
    cleanUp(journals);
    return { version, paths: behind.map(({ entry }) => entry.path) };
  }
  return undefined;
}
