import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Configurations } from "../config/config-file.js";
import type { Checkout, ProjectMigration, Target } from "../engine/project.js";
import { migrateCode } from "../migrate.js";
import { DiskCheckout } from "../workspace/checkout.js";
import { causeOf } from "../workspace/problem.js";
import { CHANGED, requireWritable } from "../workspace/write.js";
import { columnLimitFinder } from "./column-limits.js";
import { Handler } from "./handler.js";
import type { Job, Outcome, Project, Settlement, Task } from "./job.js";

async function migrateInTurns(targets: readonly Target[], checkout: Checkout): Promise<ProjectMigration> {
  const steps = migrateCode(targets, checkout);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await setImmediate();
  }
}

/** The outcome of a file that keeps its findings, but is not written. */
export function unwritten(outcome: Outcome, cause: string): Outcome {
  const problem = { kind: "error", message: `cannot write: ${cause}` } as const;
  return { ...outcome, problem, changed: false, replacement: undefined };
}

function unlessReadOnly(path: string, outcome: Outcome): Outcome {
  try {
    if (outcome.replacement) requireWritable(path);
    return outcome;
  } catch (error) {
    return unwritten(outcome, causeOf(error));
  }
}

/**
 * Migrates the project, and takes each file of the result as far as it goes without writing. Other files may rely
 * on the edits of one that fails there, so that one is frozen and the project is migrated again.
 */
export async function settle(job: Job, tasks: readonly Task[], input?: Buffer): Promise<Settlement> {
  const paths = tasks.map(({ path }) => path);
  const checkout = new DiskCheckout(job.extent, job.cwd, paths, input, new Configurations(job.cwd).languageOf);
  const handler = new Handler(job);
  const frozen = new Map<string, Outcome>();
  const columnLimitIn = columnLimitFinder();
  for (;;) {
    const targets = tasks.map(({ path, project }) => ({
      path,
      options: (job.projects[project] as Project).options,
      isFrozen: frozen.has(path),
      columnLimit: columnLimitIn(dirname(path)),
    }));
    const { files, incomplete } = await migrateInTurns(targets, checkout);
    const outcomes = new Map(frozen);
    const frozenBefore = frozen.size;
    for (const task of tasks) {
      const { path } = task;
      const code = files.get(path);
      if (!code || frozen.has(path)) continue;
      let outcome = unlessReadOnly(path, handler.handle(task, input, code));
      if (checkout.hasChanged(path)) outcome = { problem: { kind: "error", message: CHANGED } };
      outcomes.set(path, outcome);
      if (code.edits.length > 0 && !outcome.changed) frozen.set(path, outcome);
    }
    if (frozen.size === frozenBefore) return { outcomes, incomplete };
  }
}
