import type { Presentation, Rendering } from "../report/render.js";
import { Tally } from "../report/tally.js";
import { requireClangFormat } from "../workspace/clang-format.js";
import { nameFrom } from "../workspace/paths.js";
import { causeOf, type Problem } from "../workspace/problem.js";
import { sizeOfFile } from "../workspace/read.js";
import { betweenSignals } from "../workspace/signals.js";
import { type Replacement, replaceFile } from "../workspace/write.js";
import { Handler } from "./handler.js";
import type { Job, Outcome, Task } from "./job.js";
import type { Plan } from "./plan.js";
import { projectPhase } from "./project-phase.js";
import type { RepairRequest } from "./repair-phase.js";

interface Request {
  readonly writes: boolean;
  readonly presentation: Presentation;
  /** Stands in for the bytes of the plan's one file. */
  readonly input?: Buffer;
  readonly trace?: Job["trace"];
  readonly repair?: RepairRequest;
}

/** Hears of every file in a fixed order, whatever the number of threads. */
export interface Listener {
  /** Called as the tests of a repair are run, before any file is heard of. */
  tested?(done: number, total: number): void;
  /** Called once nothing can turn out to be wrong usage. */
  begin?(): void;
  /** Gives `false` if nobody reads any more, which ends a run that writes nothing. */
  file(rendering: Rendering): Promise<boolean> | boolean;
  problem?(problem: Problem): void;
}

// Below these, starting threads takes longer than it saves.
const SMALL_RUN = { files: 200, bytes: 2 * 2 ** 20 };

function isSmall(tasks: readonly Task[]): boolean {
  return (
    tasks.length <= SMALL_RUN.files && tasks.reduce((sum, task) => sum + sizeOfFile(task.path), 0) <= SMALL_RUN.bytes
  );
}

async function* inThisThread(job: Job, tasks: readonly Task[], input?: Buffer): AsyncGenerator<Outcome, void> {
  const handler = new Handler(job);
  for (const task of tasks) yield handler.handle(task, input);
}

/** First C and C++ are migrated as one project. Then the other files stream through one at a time, and all are reported. */
export async function run(
  plan: Plan,
  { writes, presentation, input, trace, repair }: Request,
  listener: Listener,
): Promise<Tally> {
  const { cwd, diffDirectory, extent, projects } = plan;
  if (projects.some((project) => project.clangFormat)) requireClangFormat();
  const tested = (done: number, total: number) => listener.tested?.(done, total);
  const repaired = repair && (await (await import("./repair-phase.js")).repairPhase(plan, repair, tested));
  const { tasks } = repaired ?? plan;
  const job: Job = { cwd, diffDirectory, extent, projects, writes, presentation, trace };
  const usesThreads = !input && !isSmall(tasks);
  const tally = new Tally();
  const changedPaths = new Set<string>();
  // While this thread analyses, Ctrl-C has to work at once; so it then writes nothing until the end.
  const heldBack = new Map<string, Replacement>();

  function complain(problem: Problem): void {
    tally.addProblem(problem);
    listener.problem?.(problem);
  }

  // Only this thread writes, so a worker that dies leaves nothing behind.
  function write(path: string, replacement: Replacement): void {
    try {
      replaceFile(path, replacement);
      changedPaths.add(path);
    } catch (error) {
      complain({ kind: "error", path: nameFrom(cwd, path), message: `cannot write: ${causeOf(error)}` });
    }
  }

  async function streamAll(settled: ReadonlyMap<string, Outcome>): Promise<void> {
    const rest = tasks.filter(({ path }) => !settled.has(path));
    const streamed = usesThreads
      ? (await import("./pool.js")).inThreads(job, rest, plan.jobs)
      : inThisThread(job, rest, input);
    try {
      for (const { path } of tasks) {
        const outcome = settled.get(path) ?? ((await streamed.next()).value as Outcome);
        const { problem, analysed, counts, changed, replacement } = outcome;
        if (problem) complain({ ...problem, path: nameFrom(cwd, path) });
        if (analysed) tally.summary.files++;
        if (counts) tally.add(nameFrom(cwd, path), counts);
        if (replacement && usesThreads) write(path, replacement);
        else if (replacement) heldBack.set(path, replacement);
        else if (changed) changedPaths.add(path);
        if (!(await listener.file(outcome)) && !writes) break;
      }
    } finally {
      await streamed.return(undefined);
    }
  }

  listener.begin?.();
  for (const problem of plan.problems) complain(problem);
  const code = tasks.filter(({ language }) => language === "cpp");
  const { outcomes, completed, problems, remarks } = await projectPhase(job, code, { usesThreads, input });
  for (const problem of problems) complain(problem);
  tally.remarks.push(...plan.remarks, ...remarks, ...(repaired ? [repaired.remark] : []));
  await (writes && usesThreads ? betweenSignals(() => streamAll(outcomes)) : streamAll(outcomes));
  if (heldBack.size > 0) {
    await betweenSignals(async () => {
      for (const [path, replacement] of heldBack) write(path, replacement);
    });
  }
  tally.summary.changed = new Set([...completed, ...changedPaths]).size;
  return tally;
}
