import { statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { languageOf } from "../engine/source.js";
import type { Presentation, Rendering } from "../report/render.js";
import { Tally } from "../report/tally.js";
import { requireClangFormat } from "../workspace/clang-format.js";
import { nameFrom } from "../workspace/paths.js";
import { causeOf, type Problem } from "../workspace/problem.js";
import { betweenSignals } from "../workspace/signals.js";
import { type Replacement, replaceFile } from "../workspace/write.js";
import { Handler } from "./handler.js";
import type { Job, Outcome, Task } from "./job.js";
import type { Plan } from "./plan.js";

export interface Request {
  readonly writes: boolean;
  readonly presentation: Presentation;
  /** Stands in for the bytes of the plan's one file. */
  readonly input?: Buffer;
}

/** Hears of every file in a fixed order, whatever the number of threads. */
export interface Listener {
  /** Called once nothing can turn out to be wrong usage. */
  begin?(): void;
  /** Gives `false` if nobody reads any more, which ends a run that writes nothing. */
  file(rendering: Rendering): Promise<boolean> | boolean;
  problem?(problem: Problem): void;
}

// Below these, starting threads takes longer than it saves.
const SMALL_RUN = { files: 200, bytes: 2 * 2 ** 20 };

function isSmall(tasks: readonly Task[]): boolean {
  const sizeOf = ({ path }: Task) => {
    try {
      return statSync(path).size;
    } catch {
      return 0;
    }
  };
  return tasks.length <= SMALL_RUN.files && tasks.reduce((sum, task) => sum + sizeOf(task), 0) <= SMALL_RUN.bytes;
}

async function* outcomesOf(job: Job, { tasks, jobs }: Plan, input?: Buffer): AsyncGenerator<Outcome> {
  if (!input && !isSmall(tasks)) return yield* (await import("./pool.js")).inThreads(job, tasks, jobs);
  const handler = new Handler(job);
  for (const task of tasks) {
    yield handler.handle(task, input);
    await setImmediate();
  }
}

async function perform(plan: Plan, { writes, presentation, input }: Request, listener: Listener): Promise<Tally> {
  const { cwd, diffDirectory, projects, tasks } = plan;
  const tally = new Tally();
  const complain = (problem: Problem) => {
    tally.addProblem(problem);
    listener.problem?.(problem);
  };
  // Only this thread writes, so a worker that dies leaves nothing behind.
  const write = (path: string, replacement: Replacement) => {
    try {
      replaceFile(path, replacement);
      tally.summary.changed++;
    } catch (error) {
      complain({ kind: "error", path: nameFrom(cwd, path), message: `cannot write: ${causeOf(error)}` });
    }
  };

  for (const problem of plan.problems) complain(problem);
  const heldBack = new Map<string, Replacement>();
  let index = 0;
  for await (const outcome of outcomesOf({ cwd, diffDirectory, projects, writes, presentation }, plan, input)) {
    const { path } = tasks[index++] as Task;
    const { problem, analysed, counts, changed, replacement } = outcome;
    if (problem) complain({ ...problem, path: nameFrom(cwd, path) });
    if (analysed) tally.summary.files++;
    if (counts) tally.add(nameFrom(cwd, path), counts);
    if (!replacement) tally.summary.changed += Number(changed ?? false);
    // Other files still need the types that a C or C++ file records.
    else if (languageOf(path) === "cpp") heldBack.set(path, replacement);
    else write(path, replacement);
    if (!(await listener.file(outcome)) && !writes) break;
  }
  // Their edits may depend on each other, so no signal is let in between them.
  for (const [path, replacement] of heldBack) write(path, replacement);
  return tally;
}

export async function run(plan: Plan, request: Request, listener: Listener): Promise<Tally> {
  if (plan.projects.some((project) => project.clangFormat)) requireClangFormat();
  listener.begin?.();
  const work = () => perform(plan, request, listener);
  return request.writes ? betweenSignals(work) : work();
}
