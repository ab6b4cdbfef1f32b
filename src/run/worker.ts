import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { languageOf } from "../engine/source.js";
import { Handler } from "./handler.js";
import type { Job, Outcome, Task } from "./job.js";
import { sizeOf, transferablesIn } from "./transfer.js";

const REPLY_BYTES = 2 ** 20;

const port = parentPort as MessagePort;
const handler = new Handler(workerData as Job);

/** Answers every task in order, in as few messages as keep memory small. */
async function answer(tasks: readonly Task[]): Promise<void> {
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
    // Syntax trees are freed by finalizers, which run only between turns of the event loop.
    if (languageOf(task.path) !== "ir") await setImmediate();
  }
}

let previous = Promise.resolve();
port.on("message", (tasks: readonly Task[]) => {
  previous = previous.then(() => answer(tasks));
});
