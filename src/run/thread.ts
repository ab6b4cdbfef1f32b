import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { causeOf, codeOf } from "../workspace/problem.js";
import type { Assignment, Job, Settlement, Task } from "./job.js";

/** Node's default heap of 2 to 4 GB is too small for an IR file near the limit, on a machine that has more. */
function resourceLimits() {
  const megabytes = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;
  return {
    maxOldGenerationSizeMb: Math.floor(megabytes * 0.75),
    maxYoungGenerationSizeMb: 48,
  };
}

export function startThread(assignment: Assignment, onExit: (cause: string) => void): Worker {
  const worker = new Worker(new URL("./worker.cjs", import.meta.url), {
    workerData: assignment,
    execArgv: [],
    resourceLimits: resourceLimits(),
  });
  let cause = "its thread was stopped";
  worker.on("error", (error) => {
    cause = codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "out of memory" : `its thread failed: ${causeOf(error)}`;
  });
  return worker.on("exit", () => onExit(cause));
}

/** Settles the project in a thread that has ended, and given its memory back, by the time of the answer. */
export function settleInThread(job: Job, code: readonly Task[]): Promise<Settlement> {
  return new Promise((resolve, reject) => {
    let answer: Settlement | undefined;
    const worker = startThread({ job, code }, (cause) => (answer ? resolve(answer) : reject(new Error(cause))));
    worker.on("message", (settlement: Settlement) => {
      answer = settlement;
      void worker.terminate();
    });
  });
}
