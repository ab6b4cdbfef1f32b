import { commit } from "../workspace/commit.js";
import { asUnicode } from "../workspace/content.js";
import { nameFrom } from "../workspace/paths.js";
import { causeOf, type Problem } from "../workspace/problem.js";
import { betweenSignals } from "../workspace/signals.js";
import type { Job, Outcome, Settlement, Task } from "./job.js";
import { recoverCommit } from "./recovery.js";
import { settle, unwritten } from "./settle.js";

interface ProjectResult {
  /** By path, for the files that are done with. None of them is left to write. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
  /** The files that got the edits of an interrupted run. */
  readonly completed: ReadonlySet<string>;
  readonly problems: readonly Problem[];
  readonly remarks: readonly string[];
}

const forAll = (tasks: readonly Task[], outcome: Outcome) => new Map(tasks.map(({ path }) => [path, outcome]));

async function committed({ cwd, extent }: Job, outcomes: Settlement["outcomes"]): Promise<Settlement["outcomes"]> {
  const replacements = new Map(
    [...outcomes].flatMap(([path, { replacement }]) => (replacement ? [[path, replacement]] : [])),
  );
  if (replacements.size === 0) return outcomes;
  const failure = await betweenSignals(async () => commit(replacements, [...extent.roots, ...extent.rootless]));
  const after = (path: string, outcome: Outcome): Outcome => {
    if (!failure) return { ...outcome, replacement: undefined };
    const together = `it changes together with ${nameFrom(cwd, failure.path)}: `;
    const advice = failure.isUnfinished ? "; undoing the others failed too, so run again with --write" : "";
    return unwritten(outcome, (path === failure.path ? "" : together) + failure.cause + advice);
  };
  return new Map([...outcomes].map(([path, outcome]) => [path, outcome.replacement ? after(path, outcome) : outcome]));
}

/** Migrates the C and C++ of a run as one project and, in a run that writes, commits it as one. */
export async function projectPhase(
  job: Job,
  tasks: readonly Task[],
  { usesThreads, input }: { usesThreads: boolean; input?: Buffer },
): Promise<ProjectResult> {
  const nothing: ProjectResult = { outcomes: new Map(), completed: new Set(), problems: [], remarks: [] };
  if (tasks.length === 0) return nothing;
  const { problem, remark, completed } = await recoverCommit(job, tasks);
  if (problem) return { ...nothing, outcomes: forAll(tasks, {}), problems: [problem] };

  const settling = usesThreads ? (await import("./thread.js")).settleInThread(job, tasks) : settle(job, tasks, input);
  const { outcomes, incomplete } = await settling.catch((error): Settlement => {
    const message = `internal error in the analysis of C and C++: ${causeOf(error)}`;
    return { outcomes: forAll(tasks, { problem: { kind: "error", message } }) };
  });
  const gap = incomplete && `Some types are not proven because sources may be out of sight: ${asUnicode(incomplete)}.`;
  return {
    outcomes: await committed(job, outcomes),
    completed: new Set(completed),
    problems: [],
    remarks: [remark, gap].filter((sentence) => sentence !== undefined),
  };
}
