import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs work that a signal may end only between two turns of the event loop. A write is synchronous,
 * so none is cut short and no temporary file stays.
 */
export async function betweenSignals<T>(work: () => Promise<T>): Promise<T> {
  const stopListening = () => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  function onSignal(signal: NodeJS.Signals) {
    // A program that uses the library and handles the signal itself decides what happens.
    if (process.listenerCount(signal) > 1) return;
    stopListening();
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  try {
    return await work();
  } finally {
    // A signal that came during the last write is delivered within two turns.
    await setImmediate();
    await setImmediate();
    stopListening();
  }
}

/** Runs work that has to clear up after itself. A signal tells it to stop, and ends the process once it has. */
export async function abortingOnSignal<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  // Every tool that is running listens.
  setMaxListeners(0, controller.signal);
  const onSignal = (signal: NodeJS.Signals) => controller.abort(signal);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
  }
}
