import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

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
