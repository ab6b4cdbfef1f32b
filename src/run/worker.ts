import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { Handler } from "./handler.js";
import type { Assignment, Outcome, Task } from "./job.js";
import { settle } from "./settle.js";
import { sizeOf, transferablesIn } from "./transfer.js";

const REPLY_BYTES = 2 ** 20;

const port = parentPort as MessagePort;
const { job, code } = workerData as Assignment;
const handler = new Handler(job);

/** Answers every task in order, in as few messages as keep memory small. */
function answer(tasks: readonly Task[]): void {
  let outcomes: Outcome[] = [];
  let size = 0;
  for (const [index, task] of tasks.entries()) {
    const outcome = handler.handle(task);
    outcomes.push(outcome);
    size += sizeOf(outcome);
    if (size > REPLY_BYTES || index === tasks.length - 1) {
      port.postMessage(outcomes, transferablesIn(outcomes));
      outcomes = [];
      size = 0;
    }
  }
}

if (code) void settle(job, code).then((settlement) => port.postMessage(settlement));
else port.on("message", answer);
