import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import type { Job, Outcome, Task } from "./job.js";
import { startThread } from "./thread.js";
import { sizeOf } from "./transfer.js";

const LARGEST_BATCH = 32;
/** More would only take memory. */
const THREADS_PER_CORE = 4;
/** How much output may wait for an earlier file before the threads pause. */
const WAITING_BYTES = 32 * 2 ** 20;

interface Thread {
  readonly worker: Worker;
  /** The tasks that it has been given and has not answered, in order. */
  readonly owed: number[];
}

/** Spreads tasks over worker threads. A thread that dies costs the one file that kills it. */
class Pool {
  private readonly threads = new Set<Thread>();
  private readonly done = new Map<number, Outcome>();
  /** Tasks of a thread that died. Each is tried again alone, to find the one at fault. */
  private suspects: number[] = [];
  private readonly retried = new Set<number>();
  private next = 0;
  private waitingBytes = 0;
  private wake = () => {};

  constructor(
    private readonly job: Job,
    private readonly tasks: readonly Task[],
    private readonly size: number,
  ) {}

  async take(index: number): Promise<Outcome> {
    this.dispatch();
    while (!this.done.has(index)) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      this.dispatch();
    }
    const outcome = this.done.get(index) as Outcome;
    this.done.delete(index);
    this.waitingBytes -= sizeOf(outcome);
    return outcome;
  }

  async close(): Promise<void> {
    const threads = [...this.threads];
    this.threads.clear();
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }

  private dispatch(): void {
    while (this.threads.size < this.size && (this.suspects.length > 0 || this.next < this.tasks.length)) this.start();
    for (const thread of this.threads) {
      const batch = this.batchFor(thread.owed);
      if (batch.length === 0) continue;
      thread.owed.push(...batch);
      thread.worker.postMessage(batch.map((index) => this.tasks[index]));
    }
  }

  private batchFor(owed: readonly number[]): number[] {
    if (this.suspects.length > 0) return owed.length === 0 ? this.suspects.splice(0, 1) : [];
    const left = this.tasks.length - this.next;
    // Batches shrink towards the end, so that the threads finish together.
    const length = Math.min(LARGEST_BATCH, Math.ceil(left / (this.size * 16)));
    if (owed.length > length || this.waitingBytes > WAITING_BYTES) return [];
    return Array.from({ length }, () => this.next++);
  }

  private start(): void {
    const worker = startThread({ job: this.job }, (cause) => {
      if (!this.threads.delete(thread)) return;
      const [first] = thread.owed;
      if (first !== undefined && this.retried.has(first)) {
        this.finish(thread.owed.shift() as number, { problem: { kind: "error", message: `internal error: ${cause}` } });
      }
      for (const index of thread.owed) this.retried.add(index);
      this.suspects = [...this.suspects, ...thread.owed].sort((a, b) => a - b);
      this.wake();
    });
    const thread: Thread = { worker, owed: [] };
    worker.on("message", (outcomes: readonly Outcome[]) => {
      for (const outcome of outcomes) this.finish(thread.owed.shift() as number, outcome);
      this.wake();
    });
    this.threads.add(thread);
  }

  private finish(index: number, outcome: Outcome): void {
    this.done.set(index, outcome);
    this.waitingBytes += sizeOf(outcome);
  }
}

/** The outcomes of the tasks, in their order. */
export async function* inThreads(job: Job, tasks: readonly Task[], threads: number): AsyncGenerator<Outcome> {
  const pool = new Pool(job, tasks, Math.min(threads, tasks.length, THREADS_PER_CORE * availableParallelism()));
  try {
    for (const index of tasks.keys()) yield await pool.take(index);
  } finally {
    await pool.close();
  }
}
