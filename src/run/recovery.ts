import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { Configurations } from "../config/config-file.js";
import { counted } from "../report/style.js";
import { recover } from "../workspace/commit.js";
import { JOURNAL_NAME, type Journal, readJournal } from "../workspace/journal.js";
import { isWithin, nameFrom, parentOf } from "../workspace/paths.js";
import { causeOf, codeOf, type Problem } from "../workspace/problem.js";
import { betweenSignals } from "../workspace/signals.js";
import type { Job, Task } from "./job.js";

interface Recovery {
  /** Why the sources are still half written, and so are no evidence. */
  readonly problem?: Problem;
  readonly remark?: string;
  /** The files that got their edits now. */
  readonly completed?: readonly string[];
}

const BY_HAND = "restore the files that it lists and delete it";

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function journalsAbove(tasks: readonly Task[]): string[] {
  const directories = new Set(tasks.map(({ path }) => dirname(path)));
  for (const directory of directories) directories.add(parentOf(directory) ?? directory);
  return [...directories].map((directory) => join(directory, JOURNAL_NAME)).filter(exists);
}

/** No commit takes this long. After that, a live process with the journal's number has only inherited it. */
const LONGEST_COMMIT_MS = 60_000;

function isUnderWay({ pid, writtenAt = 0 }: Journal): boolean {
  if (pid === undefined || pid === process.pid || Math.abs(Date.now() - writtenAt) > LONGEST_COMMIT_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Looks for a commit that a killed run left unfinished. A run that writes finishes it. */
export async function recoverCommit({ cwd, extent, writes }: Job, tasks: readonly Task[]): Promise<Recovery> {
  const isInCheckout = (path: string) => [...extent.roots, ...extent.rootless].some((root) => isWithin(root, path));
  const blocked = (path: string, why: string): Recovery => ({
    problem: { kind: "error", path: nameFrom(cwd, path), message: `${why}; until then, C and C++ are not migrated` },
  });
  const journals: Journal[] = [];
  for (const path of journalsAbove(tasks)) {
    try {
      const journal = readJournal(path, new Configurations(cwd).languageOf);
      if (isInCheckout(path) || journal.entries.some((entry) => isInCheckout(entry.path))) journals.push(journal);
    } catch (error) {
      if (isInCheckout(path)) return blocked(path, `cannot read: ${causeOf(error)}: ${BY_HAND}`);
    }
  }
  const [first] = journals;
  if (!first) return {};
  for (const journal of journals) {
    const { path, pid } = journal;
    if (isUnderWay(journal)) return blocked(path, `process ${pid} is writing: run again in a minute`);
    if (!writes || !isInCheckout(path)) {
      return blocked(path, "a run with --write was interrupted: run opaquify --write in this directory to complete it");
    }
  }
  try {
    const recovered = await betweenSignals(async () => recover(journals));
    if (!recovered) return blocked(first.path, `files of an interrupted run were edited since: ${BY_HAND}`);
    const files = counted(recovered.paths.length, "file");
    return recovered.version === "after"
      ? { remark: `Completed an interrupted run, in ${files}.`, completed: recovered.paths }
      : { remark: `Undid an interrupted run, in ${files}, and started again.` };
  } catch (error) {
    return blocked(first.path, `cannot complete an interrupted run: ${causeOf(error)}: mend that and run again`);
  }
}
